// Tips every seat up, and then lowers those that someone sits on. It follows from this frame's
// records alone, so it is right after a cut, in a replay and in a still.
#include "crowd/inputs.wgsl"

// A placement's words, and the one whose top byte says how far its pan is down.
const PLACEMENT_WORDS = 12u;
const LOWERED_WORD = 7u;

var<immediate> search: SeatSearch;
// An open hash table: a cell's hash, and the placement of the seat in it or 0.
var seats: Table;
// By body motion: bit 0 if it starts on a seat, and bit 1 if it ends on one.
var sits: Table;
var<storage, read_write> placements: Words;

fn lower(placement: u32, share: f32) {
    let word = PLACEMENT_WORDS * placement + LOWERED_WORD;
    placements.at[word] = (placements.at[word] & 0xffffffu) | (u32(share * 255.0 + 0.5) << 24u);
}

// The pan is down before a person lands on it, and stays down until they are clear of it.
fn lowered_in(motion: u32, phase: f32) -> f32 {
    let ends = texel(sits, motion).x;
    let moved = select(smoothstep(0.0, 0.4, phase), smoothstep(0.4, 0.85, phase), (ends & 1u) != 0u);
    return mix(f32(ends & 1u), f32(ends >> 1u), moved);
}

@compute @workgroup_size(GROUP)
fn fold_seats(@builtin(global_invocation_id) id: vec3u) {
    if id.x < search.count {
        lower(id.x, 0.0);
    }
}

@compute @workgroup_size(GROUP)
fn lower_seats(@builtin(global_invocation_id) id: vec3u) {
    let it = search;
    let record = record_at(min(id.x, it.count - 1u));
    if id.x >= it.count || ((record.card_flags >> 24u) & (ABSENT | UNDER_WAY)) != 0u {
        return;
    }
    let phases = unpack2x16unorm(record.body_phase);
    let share = mix(lowered_in(record.body & 0xffffu, phases.x), lowered_in(record.body >> 16u, phases.y),
        unpack4x8unorm(record.weights_excitement).x);
    let key = dot(bitcast<vec3u>(vec3i(floor(record.position * it.cells + it.shift))), it.hash);
    var row = key ^ (key >> 16u);
    loop {
        let entry = texel(seats, row & it.mask).xy;
        if entry.y == 0u { return; }
        if entry.x == key {
            lower(entry.y, share);
            return;
        }
        row++;
    }
}
