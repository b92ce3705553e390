// Lights each pixel of the base pass, and maps it to what a screen can show.
#include "picture/light_column.wgsl"
#include "picture/tone.wgsl"

fn with_sky_map(ambient: vec3f, normal: vec3f, open: f32) -> vec3f {
    return ambient;
}

fn air() -> f32 {
    return 1.0;
}

fn backdrop(direction: vec3f) -> vec3f {
    return cloudy_sky(direction);
}

// The alpha is the distance, which saves the resolve from reading the depth.
fn lit_pixel(light: vec3f, distance: f32, of_person: bool) -> vec4f {
    return vec4(tone_map(light), distance);
}

@compute @workgroup_size(TILE, TILE)
fn light(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_OFF, false));
}

@compute @workgroup_size(TILE, TILE)
fn light_occluded(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_OFF, true));
}

@compute @workgroup_size(TILE, TILE)
fn light_floodlit(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_FLOOD, false));
}

@compute @workgroup_size(TILE, TILE)
fn light_floodlit_occluded(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_FLOOD, true));
}

@compute @workgroup_size(TILE, TILE)
fn light_staged(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_STAGE, false));
}

@compute @workgroup_size(TILE, TILE)
fn light_staged_occluded(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_STAGE, true));
}
