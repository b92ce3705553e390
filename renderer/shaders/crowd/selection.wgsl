// What the selection of people and that of chunks share.
#include "crowd/inputs.wgsl"
#include "crowd/bone.wgsl"
#include "crowd/view.wgsl"
#include "occlusion/test.wgsl"

var<storage, read_write> queue: Queue;

struct Bounds { low: vec3f, high: vec3f }

const NO_BOUNDS = Bounds(vec3(1e30), vec3(-1e30));

fn widened(bounds: Bounds, centre: vec3f, half_size: vec3f) -> Bounds {
    return Bounds(min(bounds.low, centre - half_size), max(bounds.high, centre + half_size));
}

fn rotation_matrix(rotation: vec4f) -> mat3x3f {
    return mat3x3f(rotate(rotation, vec3(1.0, 0.0, 0.0)), rotate(rotation, vec3(0.0, 1.0, 0.0)),
        rotate(rotation, vec3(0.0, 0.0, 1.0)));
}

// The bounds are around `origin`, along the columns of `axes`.
fn footprint_in(view: CrowdView, origin: vec3f, axes: mat3x3f, bounds: Bounds) -> Footprint {
    let half = 0.5 * (bounds.high - bounds.low);
    return footprint_of(
        HiZView(view.clip_from_world, view.jitter, view.size, view.standard_depth != 0u),
        origin + axes * (bounds.low + half),
        mat3x3f(axes[0] * half.x, axes[1] * half.y, axes[2] * half.z));
}
