// What the passes over the whole picture share.
#include "geometry.wgsl"
#include "picture/layout.wgsl"

var<immediate> pushed_sample: Sample;
var<uniform> lighting_uniforms: Lighting;
var depth: texture_depth_2d;
var clamped: sampler;

var<private> sample: Sample;
var<private> lighting: Lighting;

// An entry point calls this before its first branch. See README.md.
fn read_uniforms() {
    sample = pushed_sample;
    lighting = lighting_uniforms;
}

fn inside(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2(0), vec2i(lighting.size) - 1);
}

// The ray through a point of the picture, in pixels.
fn ray_at(point: vec2f) -> vec3f {
    let at = point / lighting.size * 2.0 - 1.0 - sample.jitter;
    return lighting.forward + lighting.right * at.x + lighting.down * at.y;
}
