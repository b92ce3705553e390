// The instanced path: a counting sort of each view's people by mesh, which is model and LOD.
// A person has at least one chunk, so the slots that the chunk budget gives are enough.
#include "crowd/inputs.wgsl"

var<storage> people: People;
// By view and mesh: first how many people have it, then the next free slot.
var<storage, read_write> mesh_counters: Counters;
var<storage, read_write> commands: DrawCommands;
var<storage, read_write> allocation: Allocation;
var<storage, read_write> slots: Slots;

var<workgroup> partial_sums: array<vec2u, GROUP>;

fn counter_of(person: u32, view: u32, lod: u32) -> u32 {
    return view * crowd.meshes + model_of(record_at(person)) * LODS + lod;
}

@compute @workgroup_size(GROUP)
fn count_instances(@builtin(global_invocation_id) id: vec3u) {
    let packed_lods = people.at[id.x].lods;
    for (var view = 0u; view < crowd.view_count; view++) {
        let lod = lod_in(packed_lods, view);
        if lod != HIDDEN {
            atomicAdd(&mesh_counters.at[counter_of(id.x, view, lod)], 1u);
        }
    }
}

// A workgroup for each view writes a command for each mesh in use. The rest were cleared.
@compute @workgroup_size(GROUP)
fn write_commands(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let view = group.x;
    let share = (crowd.meshes + GROUP - 1u) / GROUP;
    let end = min((lane + 1u) * share, crowd.meshes);
    // Commands, then instances.
    var own = vec2(0u);
    for (var mesh = lane * share; mesh < end; mesh++) {
        let count = atomicLoad(&mesh_counters.at[view * crowd.meshes + mesh]);
        own += vec2(min(count, 1u), count);
    }
    partial_sums[lane] = own;
    workgroupBarrier();

    var next = vec2(0u, view * crowd.chunk_budget);
    for (var before = 0u; before < lane; before++) {
        next += partial_sums[before];
    }
    for (var mesh = lane * share; mesh < end; mesh++) {
        let count = atomicExchange(&mesh_counters.at[view * crowd.meshes + mesh], next.y);
        if count > 0u {
            let lod = lod_at(mesh);
            commands.at[view * crowd.commands_per_view + next.x] =
                DrawCommand(3u * lod.triangles, count, 3u * lod.first_triangle, lod.first_vertex,
                    next.y);
            next += vec2(1u, count);
        }
    }
    if lane == GROUP - 1u {
        allocation.draw_counts[view] = next.x;
    }
}

@compute @workgroup_size(GROUP)
fn list_instances(@builtin(global_invocation_id) id: vec3u) {
    let packed_lods = people.at[id.x].lods;
    for (var view = 0u; view < crowd.view_count; view++) {
        let lod = lod_in(packed_lods, view);
        if lod != HIDDEN {
            let slot = atomicAdd(&mesh_counters.at[counter_of(id.x, view, lod)], 1u);
            let record = record_at(id.x);
            let is_far = is_too_far_for_limbs(record.position);
            let objects = objects_of(record) | trunk_bit(crowd.trunk_views, view, is_far);
            slots.at[slot] =
                Slot(record.position, people.at[id.x].first_bone, 0u, 0u, objects, id.x);
        }
    }
}
