// Shades each of the scenery's pixels in the visibility buffer once.
#include "raster/layout.wgsl"
#include "raster/shading.wgsl"
#include "scenery/material.wgsl"

var part_triangles: Table;

// The mip level of noise that repeats every metre.
var<private> noise_level: f32;

fn sample_noise(flat: vec2f, metres: f32, bias: f32) -> vec4f {
    return textureSampleLevel(noise, repeating, flat / metres, noise_level - log2(metres) + bias);
}

@compute @workgroup_size(GROUP)
fn shade_scenery(id: Folded) {
    let view = current_view;
    let job = pixel_job(id, view.size, true);
    let slot = texel(batch_slots, (job.id % SCENERY_ID) >> 8u);
    let corners = slot.y + corners_in(part_triangles, slot.z + (job.id & 255u), IN_ORDER);
    let a = part_vertex_in(part_vertices, corners.x);
    let b = part_vertex_in(part_vertices, corners.y);
    let c = part_vertex_in(part_vertices, corners.z);
    let it = placement_in(placements, slot.x);
    let pan = pan_of(it);
    let world = mat3x4f(place(it, folded(pan, a.material, a.position)),
        place(it, folded(pan, a.material, b.position)), place(it, folded(pan, a.material, c.position)));
    let clip = view.clip_from_world * world;
    let shares = barycentrics(jittered(view, clip[0]), jittered(view, clip[1]),
        jittered(view, clip[2]), job.pixel, view.size);

    // The scenery is rigid, so its vertices can be interpolated before they are placed.
    let uvs = mat3x2f(a.uv, b.uv, c.uv);
    var in = base_corner(view, slot.x, false,
        mat3x3f(a.position, b.position, c.position) * shares.at,
        mat3x3f(normal_of(a), normal_of(b), normal_of(c)) * shares.at, uvs * shares.at, a.material);
    // All but this, which is not linear.
    in.now_occlusion.w = dot(shares.at, vec3(foot_occlusion(it, a.position),
        foot_occlusion(it, b.position), foot_occlusion(it, c.position)));

    let normal = normalize(in.normal_v.xyz);
    // From one corner, since the shares sum to 0 and the positions may be far from the origin.
    let sides = mat2x4f(world[1] - world[0], world[2] - world[0]);
    let across = flattened((sides * shares.across.yz).xyz, normal);
    let down = flattened((sides * shares.down.yz).xyz, normal);
    noise_level = 0.5 * log2(max(dot(across, across), dot(down, down)) + 1e-20)
        + log2(f32(NOISE_SIDE));
    has_noise = in.surface_noise_texture.y != 0u;
    let surface = in.surface_noise_texture.x;
    let variation = masonry(surface, flattened(in.world_u.xyz, normal), uvs * shares.at,
        abs(uvs * shares.across) + abs(uvs * shares.down));
    store_surface(job, surface_with(in, select(vec3(1.0), variation, surface >= SURFACE_CONCRETE)));
}
