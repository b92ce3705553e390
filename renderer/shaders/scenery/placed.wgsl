// What the scenery's culls share: a placement's box, its LOD, and the camera's tests.
#include "scenery/layout.wgsl"
#include "occlusion/test.wgsl"

// For the rounding of positions far from the origin, in metres.
const ROUNDING = 0.002;

var<immediate> camera: SceneryView;
var<uniform> scenery: SceneryUniforms;
var shapes: Table;
var placements: Table;

struct Box { centre: vec4f, half_axes: mat3x3f }

fn shape_at(shape: u32) -> ShapeRow {
    let b = texel(shapes, 3u * shape + 1u);
    let c = texel(shapes, 3u * shape + 2u);
    return ShapeRow(bitcast<vec4f>(texel(shapes, 3u * shape)), bitcast<vec3f>(b.xyz), b.w,
        bitcast<vec3f>(c.xyz), c.w);
}

fn placed_box(it: Placement, centre: vec3f, half_size: vec3f) -> Box {
    let half = half_size * it.scale + ROUNDING;
    return Box(place(it, centre), mat3x3f(rotate(it.rotation, vec3(half.x, 0.0, 0.0)),
        rotate(it.rotation, vec3(0.0, half.y, 0.0)), rotate(it.rotation, vec3(0.0, 0.0, half.z))));
}

// Along the world's axes.
fn reach_of(box: Box) -> vec3f {
    return abs(box.half_axes[0]) + abs(box.half_axes[1]) + abs(box.half_axes[2]);
}

// How far a box is from leaving a view, and from touching its sides.
fn depths_inside(box: Box, view: CullView) -> vec2f {
    var depths = vec2(1e30);
    for (var side = 0u; side < 6u; side++) {
        let inside = dot(view.planes[side], box.centre);
        let radius = dot(abs(view.planes[side].xyz), reach_of(box));
        depths =
            min(depths, vec2(inside + radius, select(inside - radius, 1e30, side < FIRST_SIDE)));
    }
    return depths;
}

fn camera_may_see(box: Box) -> bool {
    let view = camera;
    let footprint =
        footprint_of(HiZView(view.clip_from_world, view.jitter, view.size, false), box.centre.xyz,
        box.half_axes);
    let area = f32(footprint.last.x + 1u - footprint.first.x)
        * f32(footprint.last.y + 1u - footprint.first.y);
    let pyramid = pyramid(vec2u(view.size), CAMERA_CELL_SHIFT);
    return (depths_inside(box, scenery.views[0]).x >= 0.0) & !footprint.is_empty
        & (area >= view.least_area) & (view.tests_hi_z == 0u || may_show(pyramid, footprint));
}
