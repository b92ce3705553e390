// Tests a box against a view's Hi-Z. The test is conservative: what it hides changes no pixel.
#include "geometry.wgsl"
#include "occlusion/layout.wgsl"

// More than a rasteriser moves a vertex by snapping it, in pixels.
const SNAPPING = 0.1;

var hi_z: Table;

struct HiZView {
    clip_from_world: mat4x4f,
    jitter: vec2f,
    size: vec2f,
    is_standard: bool,
}

// The pixels whose centres a box may cover, and its nearest depth.
struct Footprint { first: vec2u, last: vec2u, nearness: u32, is_empty: bool }

// Each column of `half_axes` goes from the box's centre to a face.
fn footprint_of(view: HiZView, centre: vec3f, half_axes: mat3x3f) -> Footprint {
    let middle = view.clip_from_world * vec4(centre, 1.0);
    let x = view.clip_from_world * vec4(half_axes[0], 0.0);
    let y = view.clip_from_world * vec4(half_axes[1], 0.0);
    let z = view.clip_from_world * vec4(half_axes[2], 0.0);
    var low = vec3(1e30);
    var high = vec3(-1e30);
    for (var corner = 0u; corner < 8u; corner++) {
        let signs = select(vec3(-1.0), vec3(1.0), (vec3(corner) & vec3(1u, 2u, 4u)) != vec3(0u));
        let clip = middle + x * signs.x + y * signs.y + z * signs.z;
        let at = clip.xyz * (1.0 / clip.w);
        low = min(low, at);
        high = max(high, at);
    }
    // A box that reaches behind the eye may cover anything.
    let is_around = middle.w - abs(x.w) - abs(y.w) - abs(z.w) < 1e-4;
    let first = ceil(((low.xy + view.jitter) * 0.5 + 0.5) * view.size - (0.5 + SNAPPING));
    let last = floor(((high.xy + view.jitter) * 0.5 + 0.5) * view.size - (0.5 - SNAPPING));
    let end = view.size - 1.0;
    let nearest = nearness_of(select(high.z, low.z, view.is_standard), view.is_standard);
    return Footprint(
        vec2u(select(clamp(first, vec2(0.0), end), vec2(0.0), is_around)),
        vec2u(select(clamp(last, vec2(0.0), end), end, is_around)),
        // A few steps more, for rounding.
        select(nearest + 8u, ONE_BITS, is_around),
        !is_around & any(max(first, vec2(0.0)) > min(last, end)),
    );
}

fn may_show(pyramid: Pyramid, footprint: Footprint) -> bool {
    let first = footprint.first >> vec2(pyramid.shift);
    let last = max(footprint.last >> vec2(pyramid.shift), first);
    var level = firstLeadingBit(max(max(last.x - first.x, last.y - first.y), 2u)) - 1u;
    level += u32(any((last >> vec2(level)) - (first >> vec2(level)) >= vec2(TESTED_CELLS)));

    var farthest = ~0u;
    for (var at = 0u; at < TESTED_CELLS * TESTED_CELLS; at++) {
        let step = vec2(at % TESTED_CELLS, at / TESTED_CELLS);
        let cell = min((first >> vec2(level)) + step, last >> vec2(level));
        farthest = min(farthest, texel(hi_z, cell_index(pyramid, level, cell)).x);
    }
    return !footprint.is_empty & (footprint.nearness >= farthest);
}
