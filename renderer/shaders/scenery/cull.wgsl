// Lists each placement under the command of its shape and LOD, in every view that it touches.
// Each command's list has room for every placement of its shape.
#include "scenery/placed.wgsl"

// In allowed errors. The shadow of a thing with a smaller radius is lost in the bias.
const SMALLEST_CASTER = 5.0;

var<storage, read_write> commands: GrowingCommands;
var<storage, read_write> visible: Words;
// By placement.
var<storage, read_write> camera_lods: Words;

// Past the last, it is the first that moves.
fn index_of(number: u32) -> u32 {
    let index = select(number - scenery.moving + 2u * MOVING, number, number < scenery.moving);
    return select(0u, index, number < scenery.moving + scenery.statics);
}

fn list(index: u32, command: u32) {
    if atomicLoad(&commands.at[command].index_count) > 0u {
        let rank = atomicAdd(&commands.at[command].instance_count, 1u);
        visible.at[commands.at[command].first_instance + rank] = index;
    }
}

// Chooses the camera's LODs, and culls for the cascades.
@compute @workgroup_size(SCENERY_GROUP)
fn cull_scenery(@builtin(global_invocation_id) id: vec3u) {
    let index = index_of(id.x);
    let exists = id.x < scenery.moving + scenery.statics;
    let it = placement_in(placements, index);
    let shape = shape_at(it.shape_lowered & SHAPE_MASK);
    let box = placed_box(it, shape.centre, shape.half_size);
    let errors = shape.errors * max(it.scale.x, max(it.scale.y, it.scale.z));
    let is_static = index >= MOVING;
    let is_ground = is_static & (box.centre.y + reach_of(box).y < scenery.ground);

    var camera_lod = 0u;
    var covered = is_ground | !exists;
    for (var number = 0u; number < SCENERY_VIEWS; number++) {
        let view = scenery.views[number];
        let allowed = abs(dot(view.allowed_error, box.centre));
        let within = vec4u(errors <= vec4(allowed));
        let lod = clamp(within.y + within.z + within.w, camera_lod,
            (shape.lods_instanced & 0xffffu) - 1u);
        if number == 0u {
            camera_lod = lod;
        } else {
            let too_small =
                is_static & (length(shape.half_size * it.scale) < SMALLEST_CASTER * allowed);
            let depths = depths_inside(box, view);
            let own_list = number + select(scenery.most_cascades, 0u, is_static);
            let command = own_list * scenery.commands_per_list + shape.first_command + lod;
            if (number < scenery.view_count) & !covered & !too_small & (depths.x >= 0.0) {
                list(index, command);
            }
            covered |= depths.y > view.border;
        }
    }
    if exists {
        camera_lods.at[index] = camera_lod;
    }
}

// Culls what the camera draws instanced, once the crowd has built its Hi-Z.
@compute @workgroup_size(SCENERY_GROUP)
fn cull_camera_scenery(@builtin(global_invocation_id) id: vec3u) {
    let index = index_of(id.x);
    let exists = id.x < scenery.moving + scenery.statics;
    let it = placement_in(placements, index);
    let shape = shape_at(it.shape_lowered & SHAPE_MASK);
    let lod = camera_lods.at[index];
    let is_instanced = (index < MOVING) | (lod < (shape.lods_instanced >> 16u));
    if exists & is_instanced & camera_may_see(placed_box(it, shape.centre, shape.half_size)) {
        list(index, shape.first_command + lod);
    }
}
