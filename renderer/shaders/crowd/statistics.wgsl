// Counts what the other passes left behind, so that they need count nothing.
#include "crowd/inputs.wgsl"

var people: Table;
var selections: Table;
var slots: Table;
var drawn: Table;
var<storage> allocation: Allocation;
var<storage> commands: DrawCommands;
var<storage, read_write> counts: CrowdCounts;

// Each thread sums a share of the people, slots and commands of one view.
@compute @workgroup_size(GROUP)
fn count_crowd(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    let view = group.y;
    let first = group.x * GROUP + lane;
    let stride = groups.x * GROUP;
    let people_count = crowd.people;
    let first_row = crowd.first_row;
    let first_slot = view * crowd.chunk_budget;
    let slot_count = select(0u, allocation.chunks[view].w, crowd.instanced == 0u);

    // People in the view, and people who were posed.
    var heads = vec2(0u);
    for (var at = first; at < people_count; at += stride) {
        let person = person_in(people, at);
        let lod = lod_in(person.lods, view);
        heads += vec2(u32(lod != HIDDEN), u32((texel(selections, first_row + at).x & POSED) != 0u));
        if view == 0u && lod != HIDDEN {
            atomicAdd(&counts.lod_people[lod], 1u);
            atomicAdd(&counts.lod_bones[lod], person.bones);
        }
    }
    // Chunks, vertices, triangles in, and triangles rasterised in compute.
    var work = vec4(0u);
    for (var at = first; at < slot_count; at += stride) {
        let slot = slot_in(slots, first_slot + at);
        let state = texel(drawn, first_slot + at).x;
        let sizes = counts_of(welded_chunk_at(slot.chunk, slot.objects));
        work += (state & 1u) * vec4(1u, sizes.xz, state >> 1u);
    }
    var hardware = 0u;
    for (var at = first; at < allocation.draw_counts[view]; at += stride) {
        let command = commands.at[view * crowd.commands_per_view + at];
        hardware += command.index_count / 3u * command.instance_count;
    }
    atomicAdd(&counts.people[view], heads.x);
    atomicAdd(&counts.posed, select(0u, heads.y, view == 0u));
    atomicAdd(&counts.chunks[view], work.x);
    atomicAdd(&counts.vertices[view], work.y);
    atomicAdd(&counts.triangles_in[view], work.z);
    atomicAdd(&counts.triangles_compute[view], work.w);
    atomicAdd(&counts.triangles_hardware[view], hardware);
    if first == 0u {
        counts.chunk_slots[view] = allocation.chunks[view].w;
        counts.triangle_room[view] = allocation.triangles[view];
    }
    if first == 0u && view == 0u {
        counts.bones = allocation.bones;
        counts.biases = allocation.biases;
    }
}
