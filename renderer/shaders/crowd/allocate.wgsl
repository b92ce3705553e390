// Gives each person their bones and their chunk slots, in the order of the records.
// Nothing here can overrun: the biases were chosen so that every column's sum fits its budget.
#include "crowd/demand.wgsl"

var<storage> wanted_lods: Words;
var<storage> group_starts: Words;
var<storage> allocation: Allocation;
var<storage, read_write> people: People;
var<storage, read_write> histories: Histories;
// The person of each block of bones.
var<storage, read_write> bone_owners: Words;
// Everyone who is in some view.
var<storage, read_write> posed: Words;
var<storage, read_write> slots: Slots;
// Where each draw's triangles start in its view's index buffer.
var<storage, read_write> draw_starts: Words;

fn start_of(column: u32, lane: u32) -> u32 {
    return demand[column * COLUMN_STRIDE + lane];
}

// Pairs the new bones with last frame's. Without any, the person is taken to have kept still.
fn give_bones(person: u32, start: u32, bones: u32, packed_lods: u32) {
    for (var bone = start; bone < start + bones; bone += BONE_BLOCK) {
        bone_owners.at[bone / BONE_BLOCK] = person;
    }
    let id = records.at[person].id;
    let now = History(records.at[person].position, crowd.first_bone + start, bones, crowd.frame);
    var then = histories.at[id];
    if then.frame + 1u != crowd.frame
        || ((records.at[person].card_flags >> 24u) & TELEPORTED) != 0u {
        then = now;
    }
    histories.at[id] = now;
    people.at[person] =
        Person(then.position, then.first_bone, then.bones, now.first_bone, bones, packed_lods);
}

fn list_chunks(person: u32, lane: u32, view: u32, mesh: u32) {
    let position = records.at[person].position;
    let first_bone = crowd.first_bone + start_of(BONES_COLUMN, lane);
    let objects = objects_at(person, bias_of(allocation.biases, view));
    var slot = start_of(CHUNKS_COLUMN + view, lane);
    var triangle = start_of(TRIANGLES_COLUMN + view, lane);

    let first = lods.at[mesh].first_chunk;
    let body = lods.at[mesh].body_chunks;
    let count = select(body, lods.at[mesh].chunks, objects > 1u);
    for (var at = 0u; at < count; at++) {
        let chunk = chunks.at[first + at];
        if at < body || (chunk.objects & objects) != 0u {
            if slot % CHUNKS_PER_DRAW == 0u {
                draw_starts.at[view * crowd.commands_per_view + slot / CHUNKS_PER_DRAW] = triangle;
            }
            let triangles = chunk.vertices_triangles >> 16u;
            let sizes = objects | (chunk.vertices_triangles << 16u) | (triangles << 24u);
            slots.at[view * crowd.chunk_budget + slot] =
                Slot(position, first_bone, chunk.first_vertex, chunk.first_triangle, sizes, person);
            slot++;
            triangle += triangles;
        }
    }
}

@compute @workgroup_size(GROUP)
fn allocate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let person = group.x * GROUP + lane;
    let wanted = wanted_lods.at[person];
    let biases = allocation.biases;
    let bones = enter_demand(lane, person, wanted, biases);
    workgroupBarrier();
    if lane < COLUMNS {
        scan_column(lane, group_starts.at[lane * crowd.groups + group.x]);
    }
    workgroupBarrier();
    if bones == 0u {
        people.at[person].lods = ~0u;
        return;
    }

    var packed_lods = 0u;
    for (var view = 0u; view < VIEWS; view++) {
        let lod = coarsen(lod_in(wanted, view), bias_of(biases, view));
        packed_lods |= lod << (5u * view);
        if lod != HIDDEN && crowd.instanced == 0u {
            list_chunks(person, lane, view, model_of(person) * LODS + lod);
        }
    }
    give_bones(person, start_of(BONES_COLUMN, lane), bones, packed_lods);
    posed.at[start_of(POSED_COLUMN, lane)] = person;
}
