// The light pass of a frame with a sky map, an exposure or a film. Other frames do not pay for those.
#include "picture/graded.wgsl"
#include "picture/light_column.wgsl"

var sky_map: texture_2d<f32>;

fn backdrop(direction: vec3f) -> vec3f {
    if photo.sky_scale == 0.0 {
        return cloudy_sky(direction);
    }
    let across = 0.5 + (atan2(direction.z, direction.x + 1e-20) + photo.sky_yaw) / (2.0 * PI);
    // The sampler repeats, which must not join the poles.
    let pole = 0.5 / f32(textureDimensions(sky_map).y);
    let down = clamp(acos(clamp(direction.y, -1.0, 1.0)) / PI, pole, 1.0 - pole);
    return textureSampleLevel(sky_map, repeating, vec2(across, down), 0.0).rgb * photo.sky_scale;
}

// For a film, the alpha is coverage. Otherwise it is the distance, as the resolve expects.
fn lit_pixel(light: vec3f, distance: f32, of_person: bool) -> vec4f {
    let pixel = vec4(graded(light), select(distance, 1.0, photo.is_film != 0u));
    return select(vec4(0.0), pixel, of_person | (photo.is_plate == 0u));
}

@compute @workgroup_size(TILE, TILE)
fn light_graded(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_OFF, lighting_uniforms.occlusion_taps > 0u));
}

@compute @workgroup_size(TILE, TILE)
fn light_graded_floodlit(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_FLOOD, lighting_uniforms.occlusion_taps > 0u));
}

@compute @workgroup_size(TILE, TILE)
fn light_graded_staged(@builtin(global_invocation_id) id: vec3u) {
    light_column(id, Variant(LAMPS_STAGE, lighting_uniforms.occlusion_taps > 0u));
}
