// Gives each person their bones and their chunk slots, in the order of the records.
// Nothing here can overrun: the biases were chosen so that every column's sum fits its budget.
#include "crowd/demand.wgsl"

var<storage> wanted_lods: Words;
var<storage> group_starts: Words;
var<storage> allocation: Allocation;
var<storage, read_write> people: People;
var<storage, read_write> histories: Histories;
var<storage, read_write> selections: Words;
var<storage, read_write> slots: Slots;
// Where each draw's triangles start in its view's index buffer.
var<storage, read_write> draw_starts: Words;

fn start_of(column: u32, lane: u32) -> u32 {
    return demand[column * COLUMN_STRIDE + lane];
}

// Pairs the new bones with last frame's. Without any, the person is taken to have kept still.
fn pair_with_history(id: u32, now: History, flags: u32, packed_lods: u32) -> Person {
    var then = histories.at[id];
    if then.frame + 1u != now.frame || (flags & TELEPORTED) != 0u {
        then = now;
    }
    histories.at[id] = now;
    return Person(then.position, then.first_bone, then.bones | (then.row << 8u), now.first_bone,
        now.bones, packed_lods);
}

// `shared_part` has what all of the person's slots share, and `firsts` the view's slot and draw.
fn list_chunks(shared_part: Slot, mesh: Lod, lane: u32, view: u32, firsts: vec2u) {
    let objects = shared_part.objects % TRUNK_ONLY;
    var slot = start_of(CHUNKS_COLUMN + view, lane);
    var triangle = start_of(TRIANGLES_COLUMN + view, lane);
    let count = select(mesh.body_chunks, mesh.chunks, objects > 1u);
    var at = 0u;
    loop {
        let chunk = chunk_at(mesh.first_chunk + at);
        if at < mesh.body_chunks || (chunk.objects & objects) != 0u {
            if slot % CHUNKS_PER_DRAW == 0u {
                draw_starts.at[firsts.y + slot / CHUNKS_PER_DRAW] = triangle;
            }
            slots.at[firsts.x + slot] = Slot(shared_part.position, shared_part.first_bone,
                chunk.first_vertex, mesh.first_chunk + at,
                shared_part.objects, shared_part.person);
            slot++;
            triangle += chunk.vertices_triangles >> 16u;
        }
        at++;
        if at >= count { break; }
    }
}

@compute @workgroup_size(GROUP)
fn allocate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let person = group.x * GROUP + lane;
    let record = record_at(person);
    let wanted = wanted_lods.at[person];
    let biases = allocation.biases;
    let bones = enter_demand(lane, record, wanted, biases);
    workgroupBarrier();
    if lane < COLUMNS {
        scan_column(lane, group_starts.at[lane * crowd.groups + group.x]);
    }
    workgroupBarrier();

    let now = History(record.position, crowd.first_bone + start_of(BONES_COLUMN, lane), bones,
        crowd.frame, crowd.first_row + person);
    let room = vec2(crowd.chunk_budget, crowd.commands_per_view);
    let trunk_views = crowd.trunk_views;
    let is_far = is_too_far_for_limbs(record.position);
    let has_slots = crowd.instanced == 0u;
    selections.at[now.row] = 0u;
    if bones == 0u {
        people.at[person].lods = ~0u;
        return;
    }
    var packed_lods = ~0u;
    var views = views_in(wanted);
    loop {
        let view = firstTrailingBit(views);
        let bias = bias_of(biases, view);
        let lod = coarsen(lod_in(wanted, view), bias);
        packed_lods ^= (HIDDEN ^ lod) << (5u * view);
        if has_slots {
            let objects = objects_at(record, bias) | trunk_bit(trunk_views, view, is_far);
            let slot = Slot(now.position, now.first_bone, 0u, 0u, objects, person);
            list_chunks(slot, lod_at(model_of(record) * LODS + lod), lane, view, view * room);
        }
        views &= views - 1u;
        if views == 0u { break; }
    }
    people.at[person] = pair_with_history(record.id, now, record.card_flags >> 24u, packed_lods);
}
