// A `Surface` in 16 bytes, on its way from the shading pass to the attachments.
#include "surface.wgsl"

fn pack_thirds(shares: vec3f) -> u32 {
    let steps = vec3u(vec3i(saturate(shares) * 1023.0 + 0.5));
    return steps.x | (steps.y << 10u) | (steps.z << 20u);
}

fn unpack_thirds(word: u32) -> vec3f {
    return vec3f(vec3i(vec3(word, word >> 10u, word >> 20u) & vec3(1023u))) * (1.0 / 1023.0);
}

// Softness is 0 or 1, so it takes a bit.
fn pack_surface(surface: Surface) -> vec4u {
    return vec4(
        pack_thirds(sqrt(surface.albedo.rgb)) | (matter_of(surface.normal.w) << 30u),
        pack_thirds(surface.normal.xyz) | (u32(surface.material.z > 0.5) << 30u),
        pack4x8unorm(vec4(surface.material.xyw, surface.albedo.a)),
        pack2x16float(surface.velocity),
    );
}

fn unpack_surface(words: vec4u) -> Surface {
    let root = unpack_thirds(words.x);
    let finish = unpack4x8unorm(words.z);
    return Surface(vec4(root * root, finish.w),
        vec4(unpack_thirds(words.y), stored_matter(words.x >> 30u)),
        vec4(finish.xy, f32(i32(words.y >> 30u)), finish.z), unpack2x16float(words.w));
}
