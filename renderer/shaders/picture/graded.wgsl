// What a sky map, an exposure and linear output change in `lighting.wgsl`.
#include "picture/lighting.wgsl"
#include "picture/tone.wgsl"

const LARGEST_HALF = 65504.0;

var<uniform> photo: Photo;

// Adds how the map's light differs from an even sky over even ground. `SkyLight` has the terms.
fn with_sky_map(ambient: vec3f, n: vec3f, open: f32) -> vec3f {
    let it = photo.sky_light;
    let sum = it[0] + it[1] * n.x + it[2] * n.y + it[3] * n.z + it[4] * (n.x * n.y)
        + it[5] * (n.y * n.z) + it[6] * (n.x * n.z) + it[7] * (3.0 * n.y * n.y - 1.0)
        + it[8] * (n.x * n.x - n.z * n.z);
    return max(ambient + sum.rgb * mix(0.2, 1.0, open), vec3(0.0));
}

fn air() -> f32 {
    return photo.air;
}

fn graded(light: vec3f) -> vec3f {
    let exposed = clamp(light * photo.gain, vec3(0.0), vec3(LARGEST_HALF));
    return select(tone_map(exposed), exposed, photo.is_linear != 0u);
}
