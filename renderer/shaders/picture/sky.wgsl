// The sky, and the glare around the floodlights.
#include "picture/screen.wgsl"

var noise: texture_2d<f32>;
var repeating: sampler;

fn clear_sky(direction: vec3f) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    let band = low * low * low * low * low;
    let toward = saturate(0.5 + 0.5 * dot(direction, lighting.to_key));
    let near_sun = toward * toward * toward;
    let sky =
        mix(lighting.zenith, lighting.horizon, band) + lighting.glow * near_sun * (0.15 + band);
    return mix(sky, lighting.horizon, lighting.plain);
}

fn cloudy_sky(direction: vec3f) -> vec3f {
    let at = direction.xz / (max(direction.y, 0.0) + 0.16) * 0.085 + vec2(0.31, 0.12);
    let broad = textureSampleLevel(noise, repeating, at, 0.0);
    let fine = textureSampleLevel(noise, repeating, at * 3.7, 0.0);
    let density = 0.62 * broad.r + 0.24 * broad.g + 0.1 * fine.g + 0.04 * fine.b;
    // Rain closes the gaps, and darkens more of the cloud.
    let cover = smoothstep(0.52, 0.64, density + 0.4 * lighting.rain) * smoothstep(0.0, 0.12, direction.y)
        * (1.0 - lighting.plain);
    let belly = smoothstep(0.58 - 0.2 * lighting.rain, 0.78 - 0.2 * lighting.rain, density);
    let sky = clear_sky(direction);
    return mix(sky, mix(lighting.cloud, (0.45 * lighting.cloud + 0.3 * sky) * (1.0 - 0.55 * lighting.rain), belly), 0.9 * cover);
}

// Light scattered toward the eye by the air around each bank, up to `reach` metres along the ray.
fn glare(direction: vec3f, reach: f32) -> vec3f {
    var sum = 0.0;
    for (var bank = 0u; bank < lighting.floodlight_count; bank++) {
        let to_bank = lighting_uniforms.floodlights[bank].xyz - lighting.eye;
        let along = dot(to_bank, direction);
        let miss = dot(to_bank, to_bank) - along * along;
        let glow = 40.0 / (miss + 40.0);
        let unhidden = saturate((reach - along) / 12.0 + 1.0) * saturate(along / 12.0);
        // The lamps are aimed at the middle of the field, and hooded behind.
        let aim = (lighting.pool_centre - lighting_uniforms.floodlights[bank].xyz).xz;
        let facing = -dot(aim, to_bank.xz) / max(length(aim) * length(to_bank), 1e-3);
        sum += unhidden * glow * sqrt(glow) * smoothstep(0.0, 0.8, facing);
    }
    return lighting.flood * (0.3 * sum);
}
