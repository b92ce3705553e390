// Stage lighting: coloured spots, their beams in the haze, and the bloom round what glows.
#include "picture/brdf.wgsl"
#include "picture/shade.wgsl"
#include "surface.wgsl"

// The radius of a spot's cone a metre from it, and at the lamp.
const SPOT_SPREAD = 0.16;
const LAMP_RADIUS = 0.25;
// The share of a spot's light that spills all round it.
const SPOT_SPILL = 0.035;
// A beam is narrower than the pool that it lights, so that it reads as a shaft.
const BEAM_SPREAD = 0.06;
// How bright a beam is where it is a metre in radius.
const BEAM_DENSITY = 0.045;
// In metres, and then its least and most in pixels.
const BLOOM_RADIUS = vec3(0.05, 2.0, 8.0);
const BLOOM_TAPS = 16u;
const BLOOM_SHARE = 0.3;

var albedos: texture_2d<f32>;
var materials: texture_2d<f32>;

// 1 on a cone's axis, and falling to 0 at its side.
fn within_cone(miss_squared: f32, radius: f32) -> f32 {
    let inside = saturate(1.0 - miss_squared / (2.0 * radius * radius));
    return inside * inside;
}

fn spot_light(point: Point, brdf: Brdf, to_eye: vec3f) -> vec3f {
    var sum = vec3(0.0);
    for (var bank = 0u; bank < lighting.floodlight_count; bank++) {
        let spot = lighting_uniforms.spots[bank];
        let to_lamp = lighting_uniforms.floodlights[bank].xyz - point.world;
        let along = max(-dot(to_lamp, spot.aim), 0.0);
        let cone = within_cone(dot(to_lamp, to_lamp) - along * along,
            LAMP_RADIUS + SPOT_SPREAD * along);
        sum += reflected(brdf, point.normal, to_eye, normalize(to_lamp)) * spot.color
            * (cone + SPOT_SPILL);
    }
    return sum;
}

// Each beam is taken where the ray passes nearest to its axis, within `reach` metres of the eye.
fn beams(direction: vec3f, reach: f32) -> vec3f {
    var sum = vec3(0.0);
    for (var bank = 0u; bank < lighting.floodlight_count; bank++) {
        let spot = lighting_uniforms.spots[bank];
        let from_lamp = lighting.eye - lighting_uniforms.floodlights[bank].xyz;
        let cosine = dot(direction, spot.aim);
        let sine_squared = max(1.0 - cosine * cosine, 0.02);
        let nearest = (cosine * dot(from_lamp, spot.aim) - dot(from_lamp, direction)) / sine_squared;
        let point = from_lamp + direction * clamp(nearest, 0.0, reach);
        let along = max(dot(point, spot.aim), 0.0);
        let radius = LAMP_RADIUS + BEAM_SPREAD * along;
        let unhidden = smoothstep(-radius, radius, reach - nearest);
        sum += spot.color * (within_cone(dot(point, point) - along * along, radius) * unhidden
            * BEAM_DENSITY * inverseSqrt(sine_squared) / radius);
    }
    return sum;
}

// The light of glowing surfaces nearby on screen, which a lens spreads.
fn bloom(point: Point) -> vec3f {
    let radius = clamp(BLOOM_RADIUS.x / (lighting.pixel * point.distance), BLOOM_RADIUS.y,
        BLOOM_RADIUS.z);
    var direction = point.spin;
    var sum = vec3(0.0);
    for (var tap = 0u; tap < BLOOM_TAPS; tap++) {
        let share = (f32(tap) + point.dither) / f32(BLOOM_TAPS);
        let pixel = inside(vec2i(point.pixel + direction * radius * share));
        let emissive = pixel_in(materials, pixel).a;
        sum += pixel_in(albedos, pixel).rgb * (emissive * emissive);
        direction = spiral_step(direction);
    }
    return sum * (BRIGHTEST_EMISSIVE * BLOOM_SHARE / f32(BLOOM_TAPS));
}
