// Lists each placement under the command of its shape and LOD, in every view that it touches.
// Each command's list has room for every placement of its shape.
#include "scenery/layout.wgsl"
#include "occlusion/test.wgsl"

// In allowed errors. The shadow of a thing with a smaller radius is lost in the bias.
const SMALLEST_CASTER = 5.0;
// For the rounding of positions far from the origin, in metres.
const ROUNDING = 0.002;

var<immediate> camera: SceneryView;
var<uniform> scenery: SceneryUniforms;
var shapes: Table;
var placements: Table;
var<storage, read_write> commands: GrowingCommands;
var<storage, read_write> visible: Words;

// A placement's box in the world.
struct Placed {
    index: u32,
    centre: vec4f,
    half_axes: mat3x3f,
    // The same box's reach along the world's axes.
    reach: vec3f,
    radius: f32,
    errors: vec4f,
    first_command: u32,
    lods: u32,
}

fn placed(number: u32) -> Placed {
    let at = min(number, scenery.moving + scenery.statics - 1u);
    let index = select(at - scenery.moving + 2u * MOVING, at, at < scenery.moving);
    let it = placement_in(placements, index);
    let b = texel(shapes, 3u * it.shape + 1u);
    let c = texel(shapes, 3u * it.shape + 2u);
    let shape = ShapeRow(bitcast<vec4f>(texel(shapes, 3u * it.shape)), bitcast<vec3f>(b.xyz), b.w,
        bitcast<vec3f>(c.xyz), c.w);
    let half = shape.half_size * it.scale + ROUNDING;
    let axes = mat3x3f(rotate(it.rotation, vec3(half.x, 0.0, 0.0)),
        rotate(it.rotation, vec3(0.0, half.y, 0.0)), rotate(it.rotation, vec3(0.0, 0.0, half.z)));
    return Placed(index, vec4(it.position + rotate(it.rotation, shape.centre * it.scale), 1.0), axes,
        abs(axes[0]) + abs(axes[1]) + abs(axes[2]), length(half),
        shape.errors * max(it.scale.x, max(it.scale.y, it.scale.z)), shape.first_command, shape.lods);
}

fn lod_within(it: Placed, allowed: f32) -> u32 {
    let within = vec4u(it.errors <= vec4(allowed));
    return min(within.y + within.z + within.w, it.lods - 1u);
}

// How far the box is from leaving the view, and from touching its sides.
fn depths_inside(it: Placed, view: CullView) -> vec2f {
    var depths = vec2(1e30);
    for (var side = 0u; side < 6u; side++) {
        let inside = dot(view.planes[side], it.centre);
        let radius = dot(abs(view.planes[side].xyz), it.reach);
        depths = min(depths, vec2(inside + radius, select(inside - radius, 1e30, side < FIRST_SIDE)));
    }
    return depths;
}

fn list(index: u32, command: u32) {
    if atomicLoad(&commands.at[command].index_count) > 0u {
        let rank = atomicAdd(&commands.at[command].instance_count, 1u);
        visible.at[commands.at[command].first_instance + rank] = index;
    }
}

// For the camera's occluders, and for the cascades.
@compute @workgroup_size(SCENERY_GROUP)
fn cull_scenery(@builtin(global_invocation_id) id: vec3u) {
    let it = placed(id.x);
    let is_static = it.index >= MOVING;
    let is_ground = is_static & (it.centre.y + it.reach.y < scenery.ground);

    var camera_lod = 0u;
    var covered = id.x >= scenery.moving + scenery.statics;
    for (var index = 0u; index < SCENERY_VIEWS; index++) {
        let view = scenery.views[index];
        let allowed = abs(dot(view.allowed_error, it.centre));
        let lod = max(lod_within(it, allowed), camera_lod);
        camera_lod = select(camera_lod, lod, index == 0u);

        let too_small = (index > 0u) & is_static & (it.radius < SMALLEST_CASTER * allowed);
        let depths = depths_inside(it, view);
        let own_list = index + select(0u, scenery.most_cascades, (index > 0u) & !is_static);
        let command = own_list * scenery.commands_per_list + it.first_command + lod;
        if (index < scenery.view_count) & !covered & !too_small & (depths.x >= 0.0) {
            list(it.index, command);
        }
        covered |= (depths.y > view.border) | is_ground;
    }
}

// For the camera, once the crowd has built its Hi-Z.
@compute @workgroup_size(SCENERY_GROUP)
fn cull_camera_scenery(@builtin(global_invocation_id) id: vec3u) {
    let it = placed(id.x);
    let lod = lod_within(it, abs(dot(scenery.views[0].allowed_error, it.centre)));
    let command = (1u + 2u * scenery.most_cascades) * scenery.commands_per_list + it.first_command + lod;
    let view = HiZView(camera.clip_from_world, camera.jitter, camera.size, false);
    let tests_hi_z = camera.tests_hi_z != 0u;
    if (id.x < scenery.moving + scenery.statics) & (depths_inside(it, scenery.views[0]).x >= 0.0) {
        let pyramid = pyramid(vec2u(view.size), CAMERA_CELL_SHIFT);
        if !tests_hi_z || may_show(pyramid, footprint_of(view, it.centre.xyz, it.half_axes)) {
            list(it.index, command);
        }
    }
}
