// How much light reaches a point: the cascades, the sky's visibility, and nearby occluders.
#include "picture/screen.wgsl"

// How far occluders count, in metres: about the gap between two rows.
const OCCLUSION_REACH = 0.7;

var depth: texture_depth_2d;
var shadow_maps: texture_depth_2d_array;
var shadow_test: sampler_comparison;
// Visibility times openness, and openness. Their ratio leaves solid cells out of the filter.
var sky_volume: texture_3d<f32>;

struct Point {
    world: vec3f,
    normal: vec3f,
    pixel: vec2f,
    // Along the camera's axis.
    distance: f32,
    // A direction and a number from 0 to 1 that differ between neighbours and between samples.
    spin: vec2f,
    dither: f32,
}

// Whether the pixel above was open to the key light or wholly shaded, and whether nothing occluded
// it. Where a pixel of the scenery starts out the same, half of its taps are enough.
var<private> key_above: f32 = 0.5;
var<private> was_open: bool;

fn depth_at(pixel: vec2f) -> f32 {
    return textureSampleLevel(depth, nearest, uv_of(pixel), 0);
}

// `softness` is 1 on people, whose casters are coarser than what the camera sees.
fn key_visibility(point: Point, softness: f32) -> f32 {
    let in_light = (lighting.light_from_world * vec4(point.world, 1.0)).xyz;
    var layer = CASCADES;
    var cascade = lighting.cascades[0];
    for (var n = CASCADES; n > 0u; n--) {
        let next = lighting.cascades[n - 1u];
        let at = in_light * next.scale + next.offset;
        if (n <= lighting.cascade_count) & all(abs(at.xy - 0.5) < vec2(0.5 - CASCADE_RIM))
            & (at.z > 0.0) {
            layer = n - 1u;
            cascade = next;
        }
    }
    if layer == CASCADES {
        return 1.0;
    }
    let stray =
        softness * lighting.shadow_error * max(cascade.texel, lighting.pixel * point.distance);
    let lift = point.normal * (NORMAL_LIFT * cascade.texel + STRAY_LIFT * stray)
        + lighting.to_key * (cascade.texel + stray);
    let at = (in_light + (lighting.light_from_world * vec4(lift, 0.0)).xyz) * cascade.scale
        + cascade.offset;

    let radius = FILTER_RADIUS * cascade.texel * cascade.scale.xy;
    let per_tap = 1.0 / f32(lighting.shadow_taps);
    var direction = point.spin;
    var lit = 0.0;
    var tap = 0u;
    let expected = select(-1.0, 2.0 * key_above, (softness == 0.0) & (fract(key_above) == 0.0));
    // From the rim inward.
    loop {
        tap++;
        let reach = sqrt((f32(lighting.shadow_taps - tap) + point.dither) * per_tap);
        lit += textureSampleCompareLevel(shadow_maps, shadow_test,
            at.xy + direction * reach * radius, layer, at.z);
        direction = spiral_step(direction);
        if (tap == 2u) & (lit == expected) { return key_above; }
        if tap >= lighting.shadow_taps { break; }
    }
    key_above = lit * per_tap;
    return key_above;
}

// The share of the sky that roofs, decks and walls leave open.
fn sky_visibility(point: Point) -> f32 {
    let lifted = point.world
        + (point.normal + vec3(0.0, 0.3 + 0.3 * point.normal.y, 0.0)) * lighting.volume_cell;
    let at = lifted * lighting.volume_scale + lighting.volume_offset;
    let cell = textureSampleLevel(sky_volume, clamped, at, 0.0);
    return select(1.0, (cell.r + 0.004 * (1.0 + point.normal.y)) / (cell.g + 0.016),
        all(abs(at.xz - 0.5) < vec2(0.5)));
}

// A point and its normal along the camera's axes, and where its occluders are looked for.
struct Horizon {
    pixel: vec2f,
    // From a pixel's corner to where it was sampled.
    pixel_shift: vec2f,
    place: vec3f,
    normal: vec3f,
    radius: f32,
    per_reach: f32,
}

// A point of the picture along the camera's axes, at a depth of 1.
fn in_view(point: vec2f) -> vec3f {
    return vec3((point - 0.5 * lighting.size) * lighting.pixel, 1.0);
}

// How much the surface that lies this share of the way out hides.
fn occlusion_at(it: Horizon, direction: vec2f, share: f32) -> f32 {
    let away = 1.0 + it.radius * share * (0.4 + 0.6 * share);
    let pixel = floor(clamp(it.pixel + direction * away, vec2(0.0), lighting.size - 1.0));
    let distance = lighting.near / max(depth_at(pixel), 1e-7);
    let to_it = in_view(pixel + it.pixel_shift) * distance - it.place;
    let gap = length(to_it) + 1e-4;
    return saturate(dot(to_it, it.normal) / gap - 0.15) * saturate(2.0 - gap * it.per_reach);
}

// The share of ambient light that nearby surfaces on screen let through.
fn nearby_visibility(point: Point, softness: f32) -> f32 {
    let pixel_width = lighting.pixel * point.distance;
    let axes = mat3x3f(normalize(lighting.right), normalize(lighting.down), lighting.forward);
    let unjittered = sample.jitter / lighting.pixel_in_clip;
    let it = Horizon(point.pixel, 0.5 - unjittered,
        in_view(point.pixel - unjittered) * point.distance, point.normal * axes,
        clamp(OCCLUSION_REACH / pixel_width, 2.0, 0.12 * lighting.size.y),
        1.0 / max(OCCLUSION_REACH, 2.0 * pixel_width));
    let per_tap = 1.0 / f32(lighting.occlusion_taps);
    var direction = point.spin;
    var first = point.dither * per_tap;
    var hidden = 0.0;
    // Each batch has a tap in each quarter and at each distance.
    loop {
        let square = vec2(-direction.y, direction.x);
        hidden += occlusion_at(it, direction, first) + occlusion_at(it, -direction, first + 0.5)
            + occlusion_at(it, square, first + 0.25) + occlusion_at(it, -square, first + 0.75);
        direction = spiral_step(direction);
        first += per_tap;
        if (first >= 0.25) | (was_open & (hidden + softness == 0.0)) { break; }
    }
    was_open = hidden == 0.0;
    return 1.0 / (1.0 + 4.5 * hidden * per_tap);
}
