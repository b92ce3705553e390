// Depth of field and motion blur from one sample. Each pixel gathers from the neighbours whose blur
// reaches it. The taps change from frame to frame, and the resolve then smooths their noise.
#include "picture/screen.wgsl"

const DEFOCUS_TAPS = 24u;
const SMEAR_TAPS = 12u;
// A blur of fewer pixels than this does not show.
const SHARP = 0.4;

var<uniform> photo: Photo;
// Each has a colour and a distance.
var source: texture_2d<f32>;
var blurred: texture_storage_2d<rgba16float, write>;
var velocities: texture_2d<f32>;
// The longest smear in each tile, and the largest circle that is in front of the focus.
var tiles: texture_2d<f32>;

// The radius of the circle of confusion in pixels. It is negative in front of the focus.
fn circle_at(distance: f32) -> f32 {
    let most = f32(photo.blur_tile);
    return clamp(photo.defocus * (photo.focus - 1.0 / distance), -most, most);
}

// From a pixel to where it is when the shutter closes.
fn smear_at(pixel: vec2i, distance: f32) -> vec2f {
    let velocity =
        select(pixel_in(velocities, pixel).xy, sky_velocity(pixel), distance == SKY_DISTANCE);
    let smear = velocity * lighting.size * (0.5 * photo.shutter);
    return smear * min(1.0, f32(photo.blur_tile) / max(length(smear), 1e-6));
}

fn larger(a: vec3f, b: vec3f) -> vec3f {
    return vec3(select(a.xy, b.xy, dot(b.xy, b.xy) > dot(a.xy, a.xy)), max(a.z, b.z));
}

fn largest_around(pixel: vec2i) -> vec3f {
    let last = vec2i(textureDimensions(tiles)) - 1;
    var most = vec3(0.0);
    for (var near = 0; near < 9; near++) {
        let tile = pixel / i32(photo.blur_tile) + vec2(near % 3, near / 3) - 1;
        most = larger(most, textureLoad(tiles, clamp(tile, vec2(0), last), 0).xyz);
    }
    return most;
}

fn dither_at(pixel: vec2i) -> f32 {
    return fract(dot(vec3(vec2f(pixel), f32(sample.number)), vec3(0.7548777, 0.5698403, 0.618034)));
}

// Here `blurred` is the tiles.
@compute @workgroup_size(TILE, TILE)
fn measure_blur(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let side = photo.blur_tile;
    if any(id.xy >= textureDimensions(blurred)) {
        return;
    }
    var most = vec3(0.0);
    for (var at = 0u; at < side * side; at++) {
        let pixel = inside(vec2i(id.xy * side + vec2(at % side, at / side)));
        let distance = pixel_in(source, pixel).a;
        most = larger(most, vec3(smear_at(pixel, distance), -circle_at(distance)));
    }
    textureStore(blurred, id.xy, vec4(most, 0.0));
}

// A tap that does not reach the pixel counts as the mean so far, so that nothing sharp gets a halo.
@compute @workgroup_size(TILE, TILE)
fn defocus(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = vec2i(id.xy);
    if any(pixel != inside(pixel)) {
        return;
    }
    let own = pixel_in(source, pixel);
    let own_circle = abs(circle_at(own.a));
    let radius = max(own_circle, largest_around(pixel).z);
    if radius < SHARP {
        textureStore(blurred, pixel, own);
        return;
    }
    let dither = dither_at(pixel);
    var direction = vec2(cos(2.0 * PI * dither), sin(2.0 * PI * dither));
    var sum = own.rgb;
    for (var tap = 1u; tap < DEFOCUS_TAPS; tap++) {
        let reach = radius * sqrt((f32(tap) + 0.5) / f32(DEFOCUS_TAPS));
        let other = pixel_in(source, pixel + vec2i(round(direction * reach)));
        // What is behind cannot spread over what is in front.
        let circle = min(abs(circle_at(other.a)), select(1e9, own_circle, other.a > own.a));
        sum += mix(sum / f32(tap), other.rgb, saturate(circle - reach + 1.0) * saturate(2.0 * circle));
        direction = spiral_step(direction);
    }
    textureStore(blurred, pixel, vec4(sum / f32(DEFOCUS_TAPS), own.a));
}

// A tap counts if it is in front and sweeps over the pixel, or is behind and the pixel moves off it.
@compute @workgroup_size(TILE, TILE)
fn smear(@builtin(global_invocation_id) id: vec3u) {
    read_uniforms();
    let pixel = vec2i(id.xy);
    if any(pixel != inside(pixel)) {
        return;
    }
    let own = pixel_in(source, pixel);
    let longest = largest_around(pixel).xy;
    if length(longest) < SHARP {
        textureStore(blurred, pixel, own);
        return;
    }
    let own_smear = smear_at(pixel, own.a);
    // Something that moves fast itself is smeared its own way.
    let way = select(longest, own_smear, length(own_smear) > 0.5 * length(longest));
    let dither = dither_at(pixel);
    var sum = vec3(0.0);
    for (var tap = 0u; tap < SMEAR_TAPS; tap++) {
        let offset = way * (2.0 * (f32(tap) + dither) / f32(SMEAR_TAPS) - 1.0);
        let at = inside(pixel + vec2i(round(offset)));
        let other = pixel_in(source, at);
        let reach = length(select(smear_at(at, other.a), own_smear, other.a > own.a));
        sum += mix(own.rgb, other.rgb, saturate(reach - length(offset) + 1.0) * saturate(2.0 * reach));
    }
    textureStore(blurred, pixel, vec4(sum / f32(SMEAR_TAPS), own.a));
}
