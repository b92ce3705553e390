// Lists each placement under the command of its shape and LOD, in every view that it touches.
// Each command's list has room for every placement of its shape.
#include "scenery/layout.wgsl"

// In allowed errors. The shadow of a thing with a smaller radius is lost in the bias.
const SMALLEST_CASTER = 5.0;

var<uniform> scenery: SceneryUniforms;
var<storage> shapes: ShapeRows;
var<storage> placements: Placements;
var<storage, read_write> commands: GrowingCommands;
var<storage, read_write> visible: Words;

@compute @workgroup_size(SCENERY_GROUP)
fn cull_scenery(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= scenery.moving + scenery.statics {
        return;
    }
    let index = select(id.x - scenery.moving + 2u * MOVING, id.x, id.x < scenery.moving);
    let placement = placements.at[index];
    let shape = shapes.at[placement.shape];
    let centre =
        vec4(placement.position + rotate(placement.rotation, shape.centre * placement.scale), 1.0);
    let half = shape.half_size * placement.scale;
    let reach = abs(rotate(placement.rotation, vec3(half.x, 0.0, 0.0)))
        + abs(rotate(placement.rotation, vec3(0.0, half.y, 0.0)))
        + abs(rotate(placement.rotation, vec3(0.0, 0.0, half.z)));
    let errors = shape.errors * max(placement.scale.x, max(placement.scale.y, placement.scale.z));

    let is_ground = index >= MOVING && centre.y + reach.y < scenery.ground;

    var lod = 0u;
    var camera_lod = 0u;
    var covered = false;
    for (var view = 0u; view < scenery.view_count; view++) {
        let allowed = abs(dot(scenery.views[view].allowed_error, centre));
        let within = vec4u(errors <= vec4(allowed));
        lod = clamp(within.y + within.z + within.w, camera_lod, shape.lods - 1u);
        camera_lod = select(camera_lod, lod, view == 0u);

        let too_small = view > 0u && index >= MOVING && length(half) < SMALLEST_CASTER * allowed;
        var touches = !covered && !too_small;
        var well_inside = true;
        for (var side = 0u; side < 6u; side++) {
            let plane = scenery.views[view].planes[side];
            let inside = dot(plane, centre);
            let radius = dot(abs(plane.xyz), reach);
            touches &= inside >= -radius;
            well_inside &= side < FIRST_SIDE || inside > radius + scenery.views[view].border;
        }
        covered |= well_inside || is_ground;
        let list = view + select(0u, scenery.most_cascades, view > 0u && index < MOVING);
        let command = list * scenery.commands_per_list + shape.first_command + lod;
        if touches && atomicLoad(&commands.at[command].index_count) > 0u {
            let rank = atomicAdd(&commands.at[command].instance_count, 1u);
            visible.at[commands.at[command].first_instance + rank] = index;
        }
    }
}
