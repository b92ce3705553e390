// Rasterises one small triangle by Vulkan's rules, so that it meets the hardware's with no gap:
// vertices on a grid of 8 subpixel bits, samples at pixel centres, and the top-left rule.
// Whoever includes this defines `plot`, and `is_covered` for the alpha test.
#include "occlusion/layout.wgsl"
#include "raster/layout.wgsl"

const SUBPIXELS = f32(1u << SUBPIXEL_BITS);
// In place of the depth of a vertex that needs clipping.
const PAST_A_PLANE = -1.0;
const BEHIND_THE_EYE = -2.0;

struct RasterView {
    size: vec2f,
    // The most pixels across a triangle that is rasterised here.
    largest: f32,
    is_standard: bool,
}

// Whether a triangle covered a pixel here, and whether it is left for the hardware.
struct Outcome { covers: bool, is_left: bool }

// In subpixels from the centre of the first pixel, and the depth.
fn snap(view: RasterView, clip: vec4f) -> vec3f {
    let at = clip.xyz * (1.0 / clip.w);
    let half = 0.5 * view.size;
    let depth = select(PAST_A_PLANE, at.z, (at.z >= 0.0) & (at.z <= 1.0));
    return select(vec3(0.0, 0.0, BEHIND_THE_EYE),
        vec3(round((at.xy * half + half - 0.5) * SUBPIXELS), depth), clip.w > 1e-4);
}

// Which bytes of a triangle's row are its second and third corners, clockwise for a front face.
fn corner_shifts(winding: f32) -> vec2u {
    return select(vec2(16u, 8u), vec2(8u, 16u), winding > 0.0);
}

// Culls a triangle of snapped corners, and rasterises it if it is small.
fn draw_triangle(
    view: RasterView,
    a: vec3f,
    b: vec3f,
    c: vec3f,
    is_shown: bool,
    id: u32,
) -> Outcome {
    let low = min(a, min(b, c));
    let high = max(a, max(b, c));
    // The pixel centres within the bounds. None is left of one that is tiny or off screen.
    let first = max(ceil(low.xy / SUBPIXELS), vec2(0.0));
    let last = min(floor(high.xy / SUBPIXELS), view.size - 1.0);
    let may_cover = all(first <= last) & ((b.x - a.x) * (c.y - a.y) >= (b.y - a.y) * (c.x - a.x));
    let is_small = (low.z >= 0.0) & all(high.xy - low.xy <= vec2(view.largest * SUBPIXELS));
    var covers = false;
    if is_shown & may_cover & is_small {
        covers = rasterise(view, a, b, c, first, last, id);
    }
    // One that crosses the eye's plane has no shape on screen, so the clipper decides.
    let is_left = select(may_cover & !is_small, high.z != BEHIND_THE_EYE, low.z == BEHIND_THE_EYE);
    return Outcome(covers, is_shown & is_left);
}

// The corners are in subpixels, clockwise. `first` and `last` bound the pixels to try. Says whether
// any was covered.
fn rasterise(
    view: RasterView,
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
        if at.x <= right && is_covered(first + at) {
            let depth = clamp(a.z + dot(plane, vec3(at, 1.0)), depths.x, depths.y);
            plot(u32(start + i32(at.y) * pitch + i32(at.x)),
                nearness_of(depth, view.is_standard), id);
            covers = true;
        }
        at = select(vec2(0.0, at.y + 1.0), vec2(at.x + 1.0, at.y), at.x + 1.0 <= right);
        if at.y > end.y { break; }
    }
    return covers;
}
