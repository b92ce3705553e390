// Blends a jittered sample into the history: temporal anti-aliasing, or a plain average for stills.
#include "picture/screen.wgsl"

var lit: texture_2d<f32>;
var velocities: texture_2d<f32>;
// The colour, and how fast the pixel moved in pixels a frame.
var history: texture_2d<f32>;
var next_history: texture_storage_2d<rgba16float, write>;
var picture: texture_storage_2d<rgba8unorm, write>;

// The velocity of the nearest thing around, so that an arm's soft edge moves with the arm.
fn velocity_near(pixel: vec2i, uv: vec2f) -> vec2f {
    var nearest = pixel;
    var nearest_depth = textureLoad(depth, pixel, 0);
    for (var corner = 0; corner < 4; corner++) {
        let other = inside(pixel + vec2(corner & 1, corner >> 1u) * 2 - 1);
        let other_depth = textureLoad(depth, other, 0);
        nearest = select(nearest, other, other_depth > nearest_depth);
        nearest_depth = max(nearest_depth, other_depth);
    }
    let sky_then = sample.previous_from_current * vec4(uv * 2.0 - 1.0, 0.0, 1.0);
    let sky_velocity = uv - (sky_then.xy / max(sky_then.w, 1e-6) * 0.5 + 0.5);
    return select(textureLoad(velocities, nearest, 0).xy, sky_velocity, nearest_depth == 0.0);
}

// A Catmull-Rom filter in five bilinear taps, which keeps moving things sharp.
fn history_at(point: vec2f) -> vec4f {
    let centre = floor(point - 0.5) + 0.5;
    let t = point - centre;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let middle = 1.0 - before - after;
    let step = 1.0 / lighting.size;
    let mid = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) * step;
    let low = (centre - 1.0) * step;
    let high = (centre + 2.0) * step;
    let arms = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    let sum = textureSampleLevel(history, clamped, mid, 0.0) * (middle.x * middle.y)
        + textureSampleLevel(history, clamped, vec2(low.x, mid.y), 0.0) * arms.x
        + textureSampleLevel(history, clamped, vec2(high.x, mid.y), 0.0) * arms.y
        + textureSampleLevel(history, clamped, vec2(mid.x, low.y), 0.0) * arms.z
        + textureSampleLevel(history, clamped, vec2(mid.x, high.y), 0.0) * arms.w;
    return max(sum / (middle.x * middle.y + dot(arms, vec4(1.0))), vec4(0.0));
}

fn reproject(at: vec2f, current: vec3f) -> vec4f {
    let pixel = vec2i(at);
    let motion = velocity_near(pixel, at / lighting.size) * lighting.size;
    let speed = min(length(motion), 16.0);
    let then = at - motion;
    if any(then < vec2(0.0)) || any(then > lighting.size) {
        return vec4(current, speed);
    }
    let past = history_at(then);

    var sum = current;
    var squares = current * current;
    for (var n = 0; n < 8; n++) {
        let place = n + i32(n >= 4);
        let color = textureLoad(lit, inside(pixel + vec2(place % 3, place / 3) - 1), 0).rgb;
        sum += color;
        squares += color * color;
    }
    let mean = sum / 9.0;
    let deviation = sqrt(max(squares / 9.0 - mean * mean, vec3(0.0)));

    // A still history is trusted far, which keeps a distant crowd from shimmering, and one in a
    // steady pan nearly as far. Where the speed has changed, something has come or gone, and the
    // history must look like what is there now.
    let moving = saturate(speed);
    let changed = saturate(2.0 * abs(speed - past.a) - 0.2);
    let trust = deviation * mix(mix(2.75, 1.6, moving), 0.8, changed) + 0.002;
    let kept = clamp(past.rgb, min(mean - trust, current), max(mean + trust, current));
    return vec4(mix(kept, current, max(sample.weight, max(0.12 * moving, 0.3 * changed))), speed);
}

fn velocity_color(pixel: vec2i) -> vec3f {
    let motion = textureLoad(velocities, pixel, 0).xy * lighting.size;
    let speed = length(motion);
    return select(vec3(0.0), hue(atan2(motion.y, motion.x) / (2.0 * PI)) * (speed / (speed + 1.0)),
        speed > 0.004);
}

fn to_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(max(color, vec3(1e-6)), vec3(1.0 / 2.4)) - 0.055, 12.92 * color,
        color < vec3(0.0031308));
}

fn store(pixel: vec2i, remembered: vec4f, shown: vec3f) {
    if all(pixel == inside(pixel)) {
        // A device may truncate to half floats, which would darken a mean of many samples.
        let rounded = (bitcast<vec4u>(remembered) + vec4(0x1000u)) & vec4(0xffffe000u);
        textureStore(next_history, pixel, bitcast<vec4f>(rounded));
        textureStore(picture, pixel, vec4(to_srgb(shown), 1.0));
    }
}

// The history shows the same moment, and is averaged in as it is.
@compute @workgroup_size(TILE, TILE)
fn resolve_averaged(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = inside(vec2i(id.xy));
    var result = vec4(textureLoad(lit, pixel, 0).rgb, 0.0);
    // At a weight of 1 the history may never have been written.
    if sample.weight < 1.0 {
        result = mix(textureLoad(history, pixel, 0), result, sample.weight);
    }
    store(vec2i(id.xy), result, result.rgb);
}

// The history is a frame old.
@compute @workgroup_size(TILE, TILE)
fn resolve_reprojected(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = inside(vec2i(id.xy));
    let result = reproject(vec2f(pixel) + 0.5, textureLoad(lit, pixel, 0).rgb);
    store(vec2i(id.xy), result, result.rgb);
}

@compute @workgroup_size(TILE, TILE)
fn show_velocity(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = inside(vec2i(id.xy));
    store(vec2i(id.xy), vec4(textureLoad(lit, pixel, 0).rgb, 0.0), velocity_color(pixel));
}
