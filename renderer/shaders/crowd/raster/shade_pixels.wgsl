// Shades each of the crowd's pixels in the visibility buffer once. Its triangle's corners are found
// again, and interpolated as the hardware would, with gradients in closed form.
#include "crowd/material.wgsl"
#include "raster/shading.wgsl"

var triangles: Table;

fn mixed(a: Corner, b: Corner, c: Corner, shares: vec3f) -> Corner {
    return Corner(
        a.clip,
        mat3x4f(a.normal_occlusion, b.normal_occlusion, c.normal_occlusion) * shares,
        mat3x4f(a.uv_pattern_uv, b.uv_pattern_uv, c.uv_pattern_uv) * shares,
        mat3x4f(a.paint_velocity_x, b.paint_velocity_x, c.paint_velocity_x) * shares,
        mat3x4f(a.tint_velocity_y, b.tint_velocity_y, c.tint_velocity_y) * shares,
        mat3x3f(a.offset, b.offset, c.offset) * shares,
        a.page_art,
    );
}

@compute @workgroup_size(GROUP)
fn shade_pixels(id: Folded) {
    let view = current_view;
    let job = pixel_job(id, view.size, false);
    let slot = slot_in(slots, job.id >> 8u);
    let triangle = texel(triangles, chunk_at(slot.chunk).first_triangle + (job.id & 255u)).x;
    let look = look_of(slot);
    let a = corner_of(view, slot, look, slot.first_vertex + (triangle & 255u));
    let b = corner_of(view, slot, look, slot.first_vertex + ((triangle >> 8u) & 255u));
    let c = corner_of(view, slot, look, slot.first_vertex + ((triangle >> 16u) & 255u));

    let shares = barycentrics(a.clip, b.clip, c.clip, job.pixel, view.size);
    let across = mixed(a, b, c, shares.across);
    let down = mixed(a, b, c, shares.down);
    let gradients = Gradients(mat2x3f(across.offset, down.offset),
        mat2x4f(across.uv_pattern_uv, down.uv_pattern_uv));
    store_surface(job, surface_of(mixed(a, b, c, shares.at), gradients));
}
