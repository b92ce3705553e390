// How much light reaches a point: the cascades, the sky's visibility, and nearby occluders.
#include "picture/screen.wgsl"

// How far occluders count, in metres: about the gap between two rows.
const OCCLUSION_REACH = 0.7;
const GOLDEN_TURN = vec2(-0.7373688, 0.6754903);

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

fn spiral_step(direction: vec2f) -> vec2f {
    return direction * GOLDEN_TURN.x + vec2(-direction.y, direction.x) * GOLDEN_TURN.y;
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
    var direction = point.spin;
    var lit = 0.0;
    var tap = 0u;
    loop {
        let reach = sqrt((f32(tap) + point.dither) / f32(lighting.shadow_taps));
        lit += textureSampleCompareLevel(shadow_maps, shadow_test,
            at.xy + direction * reach * radius, layer, at.z);
        direction = spiral_step(direction);
        tap++;
        if tap >= lighting.shadow_taps { break; }
    }
    return lit / f32(lighting.shadow_taps);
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

// The share of ambient light that nearby surfaces on screen let through.
fn nearby_visibility(point: Point) -> f32 {
    if lighting.occlusion_taps == 0u {
        return 1.0;
    }
    let pixel_width = lighting.pixel * point.distance;
    let radius = clamp(OCCLUSION_REACH / pixel_width, 2.0, 0.12 * lighting.size.y);
    let per_reach = 1.0 / max(OCCLUSION_REACH, 2.0 * pixel_width);
    let per_tap = 1.0 / f32(lighting.occlusion_taps);
    var direction = point.spin;
    var hidden = 0.0;
    var tap = 0u;
    loop {
        let share = (f32(tap) + point.dither) * per_tap;
        let pixel =
            inside(vec2i(point.pixel + direction * (1.0 + radius * share * (0.4 + 0.6 * share))));
        let distance = lighting.near / max(textureLoad(depth, pixel, 0), 1e-7);
        let to_it = lighting.eye + ray_at(vec2f(pixel) + 0.5) * distance - point.world;
        let gap = length(to_it) + 1e-4;
        hidden += saturate(dot(to_it, point.normal) / gap - 0.15) * saturate(2.0 - gap * per_reach);
        direction = spiral_step(direction);
        tap++;
        if tap >= lighting.occlusion_taps { break; }
    }
    return 1.0 / (1.0 + 4.5 * hidden * per_tap);
}
