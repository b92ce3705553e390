// What the passes over the whole picture share.
#include "geometry.wgsl"
#include "picture/layout.wgsl"

const GOLDEN_TURN = vec2(-0.7373688, 0.6754903);

var<immediate> pushed_sample: Sample;
var<uniform> lighting_uniforms: Lighting;
var clamped: sampler;
var nearest: sampler;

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

fn uv_of(pixel: vec2f) -> vec2f {
    return (pixel + 0.5) * (0.5 * lighting.pixel_in_clip);
}

// Past an edge, it is the pixel at the edge.
fn pixel_in(image: texture_2d<f32>, pixel: vec2i) -> vec4f {
    return textureSampleLevel(image, nearest, uv_of(vec2f(pixel)), 0.0);
}

fn top_of_column(id: vec3u) -> vec2i {
    return vec2i(id.xy * vec2(1u, COLUMN));
}

fn rows_of_column(top: vec2i) -> i32 {
    return min(i32(COLUMN), i32(lighting.size.y) - top.y);
}

// The ray through a point of the picture, in pixels.
fn ray_at(point: vec2f) -> vec3f {
    let at = point * lighting.pixel_in_clip - 1.0 - sample.jitter;
    return lighting.forward + lighting.right * at.x + lighting.down * at.y;
}

// The velocity of what is infinitely far, in pictures a frame.
fn sky_velocity(pixel: vec2i) -> vec2f {
    let now = (vec2f(pixel) + 0.5) * lighting.pixel_in_clip - 1.0;
    let then = sample.previous_from_current * vec4(now, 0.0, 1.0);
    return 0.5 * (now - then.xy / max(then.w, 1e-6));
}

// Only people are soft.
fn is_person(material: vec4f) -> bool {
    return material.b > 0.5;
}

fn spiral_step(direction: vec2f) -> vec2f {
    return direction * GOLDEN_TURN.x + vec2(-direction.y, direction.x) * GOLDEN_TURN.y;
}
