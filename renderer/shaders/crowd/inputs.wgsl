// What every pass of the crowd may read: the frame, the records and the pack's small tables.
#include "crowd/layout.wgsl"

var<uniform> crowd: CrowdUniforms;
var<storage> records: Records;
var<storage> models: ModelRows;
var<storage> lods: Lods;
var<storage> chunks: Chunks;

fn model_of(person: u32) -> u32 {
    return records.at[person].yaw_model >> 16u;
}

// The object ids that a person shows: the body and their props.
fn objects_of(person: u32) -> u32 {
    return (records.at[person].props_palette_pattern & 0xffffu) | 1u;
}

fn yaw_of(person: u32) -> vec4f {
    // As a signed angle, since a GPU's sine is only accurate near zero.
    let steps = bitcast<i32>(records.at[person].yaw_model << 16u) >> 16u;
    return turn(vec3(0.0, 1.0, 0.0), f32(steps) * (PI / 32768.0));
}
