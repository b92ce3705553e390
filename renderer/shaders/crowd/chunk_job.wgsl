// What the two triangle culls share. A workgroup works on one chunk.
// Each draw has room for all the triangles of its chunks, so the indices cannot overrun.
#include "crowd/inputs.wgsl"
#include "crowd/skinning.wgsl"

const CULL_THREADS = 32u;

var triangles: Table;
// A chunk's different positions, and its triangles in terms of those.
var welded_vertices: Table;
var welded_triangles: Table;
var chunk_jobs: Table;
var<storage> queue: ClosedQueue;
var<storage, read_write> commands: GrowingCommands;
// Two indices to a word.
var<storage, read_write> indices: Counters;

struct ChunkJob {
    // Among the view's slots.
    number: u32,
    slot: Slot,
    chunk: WeldedChunk,
    vertices: u32,
    // None in a workgroup that is past the end of the queue.
    triangles: u32,
    draw: u32,
    // What the chunk adds to each index.
    index_base: u32,
}

fn job_of(id: Folded, view: CrowdView) -> ChunkJob {
    let number = texel(chunk_jobs, min(unfold(id), queue.dispatch.w - 1u)).x;
    let slot = slot_in(slots, view.first_slot + number);
    let chunk = welded_chunk_at(slot.chunk, slot.objects);
    return ChunkJob(number, slot, chunk, counts_of(chunk).x,
        select(0u, counts_of(chunk).z, unfold(id) < queue.dispatch.w),
        view.index * crowd.commands_per_view + number / CHUNKS_PER_DRAW,
        number % CHUNKS_PER_DRAW * CHUNK_VERTICES);
}

fn clip_position(view: CrowdView, job: ChunkJob, vertex: u32) -> vec4f {
    let words = texel(welded_vertices, job.chunk.first_vertex + vertex);
    return to_clip(view, job.slot.position + skin_vertex(words, vec3(0.0),
        job.slot.first_bone).offset);
}

// The place of the first of so many more indices in the chunk's draw.
fn reserve_indices(job: ChunkJob, count: u32) -> u32 {
    return commands.at[job.draw].first_index + atomicAdd(&commands.at[job.draw].index_count, count);
}

// A neighbour may own the other half of the word.
fn write_half(at: u32, index: u32) {
    let shift = 16u * (at & 1u);
    atomicAnd(&indices.at[at / 2u], ~(0xffffu << shift));
    atomicOr(&indices.at[at / 2u], index << shift);
}
