// Reads each pixel's depth, motion and id from a base pass that coloured people by id.
#include "picture/screen.wgsl"

var depth: texture_depth_2d;
var albedos: texture_2d<f32>;
var materials: texture_2d<f32>;
var velocities: texture_2d<f32>;
// Motion in pixels; metres along the camera's axis, or 0 in the sky; an id, or -1.
var measurements: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(TILE, TILE)
fn measure_pixels(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = vec2i(id.xy);
    if any(pixel != inside(pixel)) {
        return;
    }
    let stored = textureSampleLevel(depth, nearest, uv_of(vec2f(pixel)), 0);
    let velocity = select(sky_velocity(pixel), pixel_in(velocities, pixel).xy, stored > 0.0);
    let person = f32(id_of_albedo(pixel_in(albedos, pixel).rgb));
    textureStore(measurements, pixel, vec4(velocity * lighting.size,
        select(0.0, lighting.near / stored, stored > 0.0),
        select(-1.0, person, is_person(pixel_in(materials, pixel)))));
}
