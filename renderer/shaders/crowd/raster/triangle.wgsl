// Rasterises one small triangle by Vulkan's rules, so that it meets the hardware's with no gap:
// vertices on a grid of 8 subpixel bits, samples at pixel centres, and the top-left rule.
#include "crowd/view.wgsl"

const SUBPIXELS = f32(1u << SUBPIXEL_BITS);

// The corners are in subpixels, clockwise. `first` and `last` bound the pixels to try. Says whether
// any was covered.
fn rasterise(
    view: CrowdView,
    a: vec3f,
    b: vec3f,
    c: vec3f,
    first: vec2f,
    last: vec2f,
    id: u32,
) -> bool {
    // The edges opposite a, b and c, from the first pixel's centre.
    let tail_x = vec3(b.x, c.x, a.x) - first.x * SUBPIXELS;
    let tail_y = vec3(b.y, c.y, a.y) - first.y * SUBPIXELS;
    let dx = tail_x.yzx - tail_x;
    let dy = tail_y.yzx - tail_y;
    let edges = vec3i(dy) * vec3i(tail_x) - vec3i(dx) * vec3i(tail_y);
    let area = f32(edges.x + edges.y + edges.z);

    // A pixel is inside where `inside + dx * y - dy * x` is positive. The half keeps that from ever
    // being 0, so rounding cannot move the end of a row's span past a pixel.
    let is_left = dy < vec3(0.0);
    let is_flat = dy == vec3(0.0);
    let excluded = vec3i(!(is_left | (is_flat & (dx > vec3(0.0)))));
    let inside = vec3f((edges - excluded) >> vec3(SUBPIXEL_BITS)) + 0.5;
    let per_dy = 1.0 / select(dy, vec3(1e-6), is_flat);
    let unless_left = select(vec3(-1e30), vec3(0.0), is_left);
    let unless_right = select(vec3(0.0), vec3(1e30), is_left);

    let rise = vec2(b.z - a.z, c.z - a.z) / max(area, 1.0);
    let plane = vec3(-SUBPIXELS * dot(dy.yz, rise), SUBPIXELS * dot(dx.yz, rise),
        dot(vec2f(edges.yz), rise));
    let depths = vec2(min(a.z, min(b.z, c.z)), max(a.z, max(b.z, c.z)));
    let end = last - first;
    let pitch = i32(view.size.x);
    let start = i32(first.y) * pitch + i32(first.x);

    // One loop over rows and pixels alike, so that threads with different shapes keep in step.
    var at = vec2(0.0);
    var covers = false;
    loop {
        let crossings = (inside + dx * at.y) * per_dy;
        let lefts = crossings + unless_left;
        let rights = crossings + unless_right;
        at.x = max(at.x, ceil(max(lefts.x, max(lefts.y, lefts.z))));
        let right = min(end.x, min(rights.x, min(rights.y, rights.z)));
        if at.x <= right {
            let depth = clamp(a.z + dot(plane, vec3(at, 1.0)), depths.x, depths.y);
            plot(u32(start + i32(at.y) * pitch + i32(at.x)),
                nearness_of(depth, view.standard_depth != 0u), id);
            covers = true;
        }
        at = select(vec2(0.0, at.y + 1.0), vec2(at.x + 1.0, at.y), at.x + 1.0 <= right);
        if at.y > end.y { break; }
    }
    return covers;
}
