// The crowd's depth and base passes through the hardware rasteriser, for both paths. Vertices are
// pulled from the pack's tables.
#include "crowd/coverage.wgsl"
#include "crowd/material.wgsl"

// A hidden prop's vertices all go here, outside every view.
const NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

fn is_shown(slot: Slot, vertex: u32) -> bool {
    return shows(slot, (texel(skin, vertex).y >> 16u) & 255u);
}

fn depth_corner(slot: Slot, vertex: u32) -> vec4f {
    let skinned = skin_vertex(texel(skin, vertex), vec3(0.0), slot.first_bone);
    return to_clip(current_view, slot.position + skinned.offset);
}

// An index of the culled path names a slot and one of its chunk's vertices.
fn culled_position(index: u32) -> vec4f {
    let slot = slot_in(slots, index / CHUNK_VERTICES);
    return depth_corner(slot, slot.first_vertex + index % CHUNK_VERTICES);
}

fn culled_corner(index: u32) -> Corner {
    let slot = slot_in(slots, index / CHUNK_VERTICES);
    return corner_of(current_view, slot, look_of(slot), slot.first_vertex + index % CHUNK_VERTICES);
}

fn drawn_surface(in: Corner) -> Surface {
    return surface_of(in, Gradients(mat2x3f(dpdx(in.offset), dpdy(in.offset)),
        mat2x4f(dpdx(in.uv_pattern_uv), dpdy(in.uv_pattern_uv))));
}

@vertex
fn culled_depth(@builtin(vertex_index) index: u32) -> @builtin(position) @invariant vec4f {
    return culled_position(index);
}

@vertex
fn culled_base(@builtin(vertex_index) index: u32) -> Corner {
    return culled_corner(index);
}

fn instanced_position(slot: Slot, vertex: u32) -> vec4f {
    // Only a body of one chunk has a trunk that is less than the whole.
    let mesh = mesh_of(slot.person, current_view.index);
    let own = vertex - mesh.first_vertex;
    let is_left_out = (mesh.body_chunks == 1u) & (own < mesh.body_vertices)
        & (own >= counts_of(welded_chunk_at(mesh.first_chunk, slot.objects)).w);
    return select(NOWHERE, depth_corner(slot, vertex), is_shown(slot, vertex) & !is_left_out);
}

@vertex
fn instanced_depth(
    @builtin(instance_index) instance: u32,
    @builtin(vertex_index) vertex: u32,
) -> @builtin(position) @invariant vec4f {
    return instanced_position(slot_in(slots, instance), vertex);
}

fn mesh_of(person: u32, view: u32) -> Lod {
    return lod_at(model_of(record_at(person)) * LODS
        + lod_in(person_in(people, person).lods, view));
}

fn chunk_of(person: u32, vertex: u32) -> u32 {
    let mesh = mesh_of(person, 0u);
    var chunk = mesh.first_chunk + mesh.chunks - 1u;
    while chunk > mesh.first_chunk && chunk_at(chunk).first_vertex > vertex {
        chunk--;
    }
    return chunk;
}

@vertex
fn instanced_base(
    @builtin(instance_index) instance: u32,
    @builtin(vertex_index) vertex: u32,
) -> Corner {
    var slot = slot_in(slots, instance);
    if crowd.show == SHOW_CHUNK {
        slot.chunk = chunk_of(slot.person, vertex);
    }
    var corner = corner_of(current_view, slot, look_of(slot), vertex);
    corner.clip = select(NOWHERE, corner.clip, is_shown(slot, vertex));
    return corner;
}

@fragment
fn crowd_surface(in: Corner) -> Surface {
    return drawn_surface(in);
}

// The rest is for a pack with cut-outs.

struct CutOutCorner {
    @builtin(position) @invariant clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) page: u32,
}

fn cut_out_corner(clip: vec4f, vertex: u32, objects: u32) -> CutOutCorner {
    let words = texel(shade, vertex);
    return CutOutCorner(clip, unpack2x16unorm(words.y),
        select(SOLID, words.x >> 27u, has_cut_outs(objects)));
}

fn culled_cut_out_corner(index: u32) -> CutOutCorner {
    let slot = slot_in(slots, index / CHUNK_VERTICES);
    return cut_out_corner(culled_position(index), slot.first_vertex + index % CHUNK_VERTICES,
        chunk_at(slot.chunk).objects);
}

fn discard_if_clear(page: u32, uv: vec2f) {
    if !passes_alpha_test(page, uv, mat2x2f(dpdx(uv), dpdy(uv))) {
        discard;
    }
}

@vertex
fn culled_cut_out_depth(@builtin(vertex_index) index: u32) -> CutOutCorner {
    return culled_cut_out_corner(index);
}

@vertex
fn instanced_cut_out_depth(
    @builtin(instance_index) instance: u32,
    @builtin(vertex_index) vertex: u32,
) -> CutOutCorner {
    let slot = slot_in(slots, instance);
    return cut_out_corner(instanced_position(slot, vertex), vertex,
        mesh_of(slot.person, current_view.index).objects);
}

@fragment
fn cut_out_depth(in: CutOutCorner) {
    discard_if_clear(in.page, in.uv);
}

// After a prepass the test for equal depth does this, and `crowd_surface` serves.
@fragment
fn cut_out_surface(in: Corner) -> Surface {
    let surface = drawn_surface(in);
    discard_if_clear(in.page_art & PAGE_MASK, in.uv_pattern_uv.xy);
    return surface;
}
