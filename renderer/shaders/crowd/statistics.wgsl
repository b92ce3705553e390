// Counts what the other passes left behind, so that they need count nothing.
#include "crowd/inputs.wgsl"

var<storage> people: People;
var<storage> allocation: Allocation;
var<storage> commands: DrawCommands;
var<storage, read_write> counts: CrowdCounts;

// A thread for each person, and for each view's command of that number.
@compute @workgroup_size(GROUP)
fn count_crowd(@builtin(global_invocation_id) id: vec3u) {
    var packed_lods = ~0u;
    if id.x < crowd.people {
        packed_lods = people.at[id.x].lods;
    }
    let lod = lod_in(packed_lods, 0u);
    if lod != HIDDEN {
        atomicAdd(&counts.lod_people[lod], 1u);
        atomicAdd(&counts.lod_bones[lod], people.at[id.x].bones);
    }
    for (var view = 0u; view < crowd.view_count; view++) {
        if lod_in(packed_lods, view) != HIDDEN {
            atomicAdd(&counts.people[view], 1u);
        }
        if id.x < allocation.draw_counts[view] {
            let command = commands.at[view * crowd.commands_per_view + id.x];
            atomicAdd(&counts.triangles_drawn[view],
                command.index_count / 3u * command.instance_count);
        }
    }
    if id.x < VIEWS {
        counts.chunks[id.x] = allocation.cull_triangles[id.x].w;
        counts.triangles_in[id.x] = allocation.triangles[id.x];
    }
    if id.x == 0u {
        counts.bones = allocation.pose_local.w;
        counts.biases = allocation.biases;
    }
}
