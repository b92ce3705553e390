// Blends falling rain over the picture. The drops are on cylinders round the eye, one to a cell,
// so they stay in place as the camera turns, and what is nearer hides them.
#include "picture/graded.wgsl"

// In metres a second, and the drift to the side for each metre down.
const FALL_SPEED = 8.0;
const SLANT = 0.13;

fn hashed(cell: vec2i, layer: u32) -> vec4f {
    var bits = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u)
        ^ (layer * 0xc2b2ae3du);
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    return unpack4x8unorm(bits ^ (bits >> 15u));
}

// The share of a pixel that one layer covers. `it` has the metres that 1/450 of the picture's height
// spans there, and in those units a cell's width, a streak's length and its width.
fn layer_of_rain(layer: u32, it: vec4f, ray: vec3f, bearing: vec2f, depth: f32) -> f32 {
    let pixels = lighting.size.y / 450.0;
    let distance = it.x / (lighting.pixel * pixels);
    let across = (bearing.x + SLANT * bearing.y) / it.y;
    let column = hashed(vec2(i32(floor(across)), 0), layer + 8u);
    let down = (bearing.y + photo.seconds * FALL_SPEED * (0.8 + 0.4 * column.x) / it.x) / (3.0 * it.z) + column.y;
    let drop = hashed(vec2i(floor(vec2(across, down))), layer);

    let aside = abs(fract(across) - mix(0.2, 0.8, drop.x)) * it.y * pixels;
    let along = (fract(down) - mix(0.2, 0.8, drop.y)) * 6.0;
    let streak = saturate(0.5 * it.w * pixels + 0.5 - aside) * saturate(1.0 - along * along);
    // With this for a normal, the sky is looked up at the drop itself, and not above a ceiling.
    let point = Point(lighting.eye + ray * distance, vec3(0.0, -0.4, 0.0), vec2(0.0), 0.0, vec2(0.0), 0.0);
    let falls = (drop.z < lighting.rain) & (distance < depth);
    // In a close shot, only the nearest layers are before the people.
    let opacity = mix(0.15, 0.5, drop.w * drop.w) * select(1.0, 1.7, layer < 2u);
    return select(0.0, streak * opacity * smoothstep(0.4, 0.62, sky_visibility(point)), falls);
}

// The drops' light, and their share of the pixel.
fn rain_at(pixel: vec2f) -> vec4f {
    read_uniforms();
    sample.jitter = vec2(0.0);
    let ray = ray_at(pixel);
    let depth = lighting.near / max(depth_at(floor(pixel)), 1e-7);
    let bearing = vec2(atan2(ray.x, ray.z + 1e-20), ray.y / max(length(ray.xz), 1e-3))
        * (450.0 / (lighting.pixel * lighting.size.y));
    let covered = layer_of_rain(0u, vec4(0.0016, 15.0, 60.0, 1.4), ray, bearing, depth)
        + layer_of_rain(1u, vec4(0.0034, 11.0, 45.0, 1.0), ray, bearing, depth)
        + layer_of_rain(2u, vec4(0.007, 9.0, 34.0, 0.7), ray, bearing, depth)
        + layer_of_rain(3u, vec4(0.016, 5.0, 20.0, 0.45), ray, bearing, depth)
        + layer_of_rain(4u, vec4(0.038, 3.5, 12.0, 0.25), ray, bearing, depth);
    return vec4(graded(0.9 * lighting.from_above + 0.5 * (lighting.flood + lighting.key)), min(covered, 0.7));
}

@vertex
fn whole_picture(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

// On the finished picture, since temporal anti-aliasing would average the drops away.
@fragment
fn rain_on_picture(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let rain = rain_at(place.xy);
    return vec4(to_srgb(rain.rgb), 1.0) * rain.a;
}

@fragment
fn rain_on_film(@builtin(position) place: vec4f) -> @location(0) vec4f {
    let rain = rain_at(place.xy);
    return vec4(rain.rgb, 1.0) * (rain.a * 0.6);
}
