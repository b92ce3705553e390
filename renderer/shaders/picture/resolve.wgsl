// Blends a jittered sample into the history: temporal anti-aliasing, or a plain average for stills.
#include "picture/screen.wgsl"
#include "picture/tone.wgsl"

// In pixels. No sampler places a tap more finely.
const STILL = 1.0 / 256.0;

var lit: texture_2d<f32>;
var velocities: texture_2d<f32>;
// The colour, and how fast the pixel moved in pixels a frame.
var history: texture_2d<f32>;
var next_history: texture_storage_2d<rgba16float, write>;
var picture: texture_storage_2d<rgba8unorm, write>;

// Three lit pixels side by side.
struct Row { middle: vec4f, sum: vec3f, squares: vec3f, side_distances: vec2f }

fn row_at(pixel: vec2i) -> Row {
    let left = pixel_in(lit, pixel - vec2(1, 0));
    let middle = pixel_in(lit, pixel);
    let right = pixel_in(lit, pixel + vec2(1, 0));
    return Row(middle, left.rgb + middle.rgb + right.rgb,
        left.rgb * left.rgb + middle.rgb * middle.rgb + right.rgb * right.rgb,
        vec2(left.a, right.a));
}

// The velocity of the nearest thing around, so that an arm's soft edge moves with the arm.
fn velocity_near(pixel: vec2i, own_distance: f32, corner_distances: vec4f) -> vec2f {
    var closest = pixel;
    var nearest_distance = own_distance;
    for (var corner = 0; corner < 4; corner++) {
        let other = pixel + vec2(corner & 1, corner >> 1u) * 2 - 1;
        closest = select(closest, other, corner_distances[corner] < nearest_distance);
        nearest_distance = min(nearest_distance, corner_distances[corner]);
    }
    return select(pixel_in(velocities, closest).xy, sky_velocity(pixel),
        nearest_distance == SKY_DISTANCE);
}

// A Catmull-Rom filter in five bilinear taps, which keeps moving things sharp. On a pixel's
// centre the first is enough.
fn history_at(point: vec2f) -> vec4f {
    let centre = floor(point - 0.5) + 0.5;
    let t = point - centre;
    let before = t * (t * (1.0 - 0.5 * t) - 0.5);
    let after = t * t * (0.5 * t - 0.5);
    let middle = 1.0 - before - after;
    let step = 0.5 * lighting.pixel_in_clip;
    let mid = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / middle) * step;
    let low = (centre - 1.0) * step;
    let high = (centre + 2.0) * step;
    let arms = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    var taps = mat3x4f(vec4(low.x, high.x, mid.xx), vec4(mid.yy, low.y, high.y), arms);
    var tap = vec3(mid, middle.x * middle.y);
    let is_still = all(abs(t - round(t)) < vec2(STILL));
    let per_weight = 1.0 / (tap.z + dot(arms, vec4(1.0)));
    var left = 4u;
    var sum = vec4(0.0);
    loop {
        let color = textureSampleLevel(history, clamped, tap.xy, 0.0);
        if is_still { return color; }
        sum += color * tap.z;
        if left == 0u { break; }
        tap = vec3(taps[0].x, taps[1].x, taps[2].x);
        taps = mat3x4f(taps[0].yzwx, taps[1].yzwx, taps[2].yzwx);
        left--;
    }
    return max(sum * per_weight, vec4(0.0));
}

fn reproject(pixel: vec2i, above: Row, own: Row, below: Row) -> vec4f {
    let current = own.middle.rgb;
    let corners = vec4(above.side_distances, below.side_distances);
    let motion = velocity_near(pixel, own.middle.a, corners) * lighting.size;
    let speed = min(length(motion), 16.0);
    let then = vec2f(pixel) + 0.5 - motion;
    if any(then < vec2(0.0)) || any(then > lighting.size) {
        return vec4(current, speed);
    }
    let past = history_at(then);

    let mean = (above.sum + own.sum + below.sum) * (1.0 / 9.0);
    let squares = (above.squares + own.squares + below.squares) * (1.0 / 9.0);
    let deviation = sqrt(max(squares - mean * mean, vec3(0.0)));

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
    let motion = pixel_in(velocities, pixel).xy * lighting.size;
    let speed = length(motion);
    return select(vec3(0.0), hue(atan2(motion.y, motion.x) / (2.0 * PI)) * (speed / (speed + 1.0)),
        speed > 0.004);
}

fn store(pixel: vec2i, remembered: vec4f, shown: vec3f) {
    // A device may truncate to half floats, which would darken a mean of many samples.
    let rounded = (bitcast<vec4u>(remembered) + vec4(0x1000u)) & vec4(0xffffe000u);
    textureStore(next_history, pixel, bitcast<vec4f>(rounded));
    textureStore(picture, pixel, vec4(to_srgb(shown), 1.0));
}

fn resolve_column(id: vec3u, mode: u32) {
    read_uniforms();
    let top = top_of_column(id);
    if any(top != inside(top)) {
        return;
    }
    var above = row_at(top - vec2(0, 1));
    var own = row_at(top);
    var pixel = top;
    loop {
        let below = row_at(pixel + vec2(0, 1));
        var result = vec4(own.middle.rgb, 0.0);
        if mode == RESOLVE_REPROJECT {
            result = reproject(pixel, above, own, below);
        } else if mode == RESOLVE_AVERAGE && sample.weight < 1.0 {
            // At a weight of 1 the history may never have been written.
            result = mix(pixel_in(history, pixel), result, sample.weight);
        }
        store(pixel, result, select(result.rgb, velocity_color(pixel), mode == RESOLVE_VELOCITY));
        above = own;
        own = below;
        pixel.y++;
        if pixel.y == top.y + rows_of_column(top) { break; }
    }
}

// The history shows the same moment, and is averaged in as it is.
@compute @workgroup_size(TILE, TILE)
fn resolve_averaged(@builtin(global_invocation_id) id: vec3u) {
    resolve_column(id, RESOLVE_AVERAGE);
}

// The history is a frame old.
@compute @workgroup_size(TILE, TILE)
fn resolve_reprojected(@builtin(global_invocation_id) id: vec3u) {
    resolve_column(id, RESOLVE_REPROJECT);
}

@compute @workgroup_size(TILE, TILE)
fn show_velocity(@builtin(global_invocation_id) id: vec3u) {
    resolve_column(id, RESOLVE_VELOCITY);
}
