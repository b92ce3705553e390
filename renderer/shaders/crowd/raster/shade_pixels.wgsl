// Shades each queued pixel of the visibility buffer once. Its triangle's corners are found again,
// and interpolated as the hardware would, with gradients that are worked out in closed form.
#include "crowd/material.wgsl"
#include "crowd/raster/packed_surface.wgsl"

var triangles: Table;
var pixels: Table;
var pixel_jobs: Table;
var<storage> queue: ClosedQueue;
// By pixel.
var<storage, read_write> surfaces: Quads;

// Each corner's share of a pixel, and how that changes to the next pixel across and down.
struct Barycentrics { at: vec3f, across: vec3f, down: vec3f }

fn barycentrics(a: vec4f, b: vec4f, c: vec4f, pixel: vec2u, size: vec2f) -> Barycentrics {
    let step = 2.0 / size;
    let centre = (vec2f(pixel) + 0.5) * step - 1.0;
    let w = vec3(a.w, b.w, c.w);
    let x = vec3(a.x, b.x, c.x) - centre.x * w;
    let y = vec3(a.y, b.y, c.y) - centre.y * w;
    let areas = cross(x, y);
    let sum = dot(areas, vec3(1.0));
    let per_sum = select(0.0, 1.0 / sum, abs(sum) > 1e-30);
    // Snapping can cover a centre that is just outside, which for a sliver is many widths outside.
    let inside = max(areas * per_sum, vec3(1e-9));
    let at = inside / dot(inside, vec3(1.0));
    let across = cross(y, w) * (step.x * per_sum);
    let down = cross(w, x) * (step.y * per_sum);
    return Barycentrics(at, across - at * dot(across, vec3(1.0)), down - at * dot(down, vec3(1.0)));
}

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
    let at = unfold(id) * GROUP + id.lane;
    let job = texel(pixel_jobs, min(at, queue.dispatch.w - 1u)).x;
    let pixel = vec2(job & 0xffffu, job >> 16u);
    let index = pixel.y * u32(view.size.x) + pixel.x;
    let seen = texel(pixels, index).x;

    let slot = slot_in(slots, seen >> 8u);
    let triangle = texel(triangles, chunk_at(slot.chunk).first_triangle + (seen & 255u)).x;
    let look = look_of(slot);
    let a = corner_of(view, slot, look, slot.first_vertex + (triangle & 255u));
    let b = corner_of(view, slot, look, slot.first_vertex + ((triangle >> 8u) & 255u));
    let c = corner_of(view, slot, look, slot.first_vertex + ((triangle >> 16u) & 255u));

    let shares = barycentrics(a.clip, b.clip, c.clip, pixel, view.size);
    let across = mixed(a, b, c, shares.across);
    let down = mixed(a, b, c, shares.down);
    let gradients = Gradients(mat2x3f(across.offset, down.offset),
        mat2x4f(across.uv_pattern_uv, down.uv_pattern_uv));
    let surface = pack_surface(surface_of(mixed(a, b, c, shares.at), gradients));
    if at < queue.dispatch.w {
        surfaces.at[index] = surface;
    }
}
