// A person's `Surface` in 16 bytes, on its way from the shading pass to the attachments.
#include "surface.wgsl"

fn pack_thirds(shares: vec3f) -> u32 {
    let steps = vec3u(vec3i(saturate(shares) * 1023.0 + 0.5));
    return steps.x | (steps.y << 10u) | (steps.z << 20u);
}

fn unpack_thirds(word: u32) -> vec3f {
    return vec3f(vec3i(vec3(word, word >> 10u, word >> 20u) & vec3(1023u))) * (1.0 / 1023.0);
}

fn pack_surface(surface: Surface) -> vec4u {
    return vec4(pack_thirds(sqrt(surface.albedo.rgb)), pack_thirds(surface.normal.xyz),
        pack_thirds(vec3(surface.material.xy, surface.albedo.a)), pack2x16float(surface.velocity));
}

fn unpack_surface(words: vec4u) -> Surface {
    let root = unpack_thirds(words.x);
    let finish = unpack_thirds(words.z);
    return Surface(vec4(root * root, finish.z), vec4(unpack_thirds(words.y), 1.0),
        vec4(finish.xy, 1.0, 0.0), unpack2x16float(words.w));
}
