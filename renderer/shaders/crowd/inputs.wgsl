// What every pass of the crowd may read: the frame, the records and the pack's small tables.
#include "crowd/layout.wgsl"

var<uniform> crowd: CrowdUniforms;
var records: Table;
var models: Table;
var lods: Table;
var chunks: Table;
var welded_chunks: Table;

// Only the texels whose fields are used get fetched.
fn record_in(table: Table, row: u32) -> Record {
    let a = texel(table, 3u * row);
    let b = texel(table, 3u * row + 1u);
    let c = texel(table, 3u * row + 2u);
    return Record(bitcast<vec3f>(a.xyz), a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w);
}

fn record_at(person: u32) -> Record {
    return record_in(records, person);
}

fn model_at(model: u32) -> ModelRow {
    let a = bitcast<vec4f>(texel(models, 2u * model));
    let b = texel(models, 2u * model + 1u);
    return ModelRow(a.xyz, a.w, b.x, b.y, b.z, bitcast<f32>(b.w));
}

fn lod_at(mesh: u32) -> Lod {
    let a = texel(lods, 3u * mesh);
    let b = texel(lods, 3u * mesh + 1u);
    let c = texel(lods, 3u * mesh + 2u);
    return Lod(bitcast<f32>(a.x), a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, c.w);
}

fn chunk_at(chunk: u32) -> Chunk {
    let a = texel(chunks, chunk);
    return Chunk(a.x, a.y, a.z, a.w);
}

fn welded_chunk_at(chunk: u32, objects: u32) -> WeldedChunk {
    let a = texel(welded_chunks, 2u * chunk + objects / TRUNK_ONLY);
    return WeldedChunk(a.x, a.y, a.z, a.w);
}

// Its vertices, boxes, triangles and unwelded vertices.
fn counts_of(chunk: WeldedChunk) -> vec4u {
    return (vec4(chunk.vertices_boxes_triangles_unwelded) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
}

// TRUNK_ONLY where neither the view nor the camera could make a limb out, and otherwise 0.
fn trunk_bit(trunk_views: u32, view: u32, is_far: bool) -> u32 {
    return select(0u, TRUNK_ONLY, is_far & (((trunk_views >> view) & 1u) != 0u));
}

fn is_too_far_for_limbs(position: vec3f) -> bool {
    const LIMB_ERROR = 0.12;
    return abs(dot(crowd.views[0].allowed_error, vec4(position, 1.0))) >= LIMB_ERROR;
}

fn model_of(record: Record) -> u32 {
    return record.yaw_model >> 16u;
}

// The object ids that a person shows: the body and their props.
fn objects_of(record: Record) -> u32 {
    return (record.props_palette_pattern & 0xffffu) | 1u;
}

// A signed angle, since a GPU's sine is only accurate near zero.
fn yaw_angle(record: Record) -> f32 {
    return f32(bitcast<i32>(record.yaw_model << 16u) >> 16u) * (PI / 32768.0);
}

fn yaw_of(record: Record) -> vec4f {
    return turn(vec3(0.0, 1.0, 0.0), yaw_angle(record));
}
