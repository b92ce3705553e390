// Darkens the floor under everyone who is on foot. Indoors nothing else ties them to it, since legs
// are too thin for the occlusion's few taps.
#include "picture/graded.wgsl"

// The flags of people who are not in a row, and of a record with nobody.
const ON_FOOT = 156u;
const NOBODY = 1u;
// In metres: across the body, and along it.
const RADII = vec2(0.42, 0.58);
const DARKEST = 0.5;

var records: Table;

struct Blob {
    @builtin(position) place: vec4f,
    @location(0) @interpolate(flat) centre: vec3f,
    @location(1) @interpolate(flat) facing: vec2f,
}

// One triangle for each record. It has no area unless it is needed.
@vertex
fn contact_corner(@builtin(vertex_index) vertex: u32) -> Blob {
    let words = texel(records, vertex / 3u * 3u + 1u);
    let flags = words.w >> 24u;
    if (flags & ON_FOOT) == 0u || (flags & NOBODY) != 0u {
        return Blob(vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), vec2(0.0));
    }
    let centre = bitcast<vec3f>(texel(records, vertex / 3u * 3u).xyz);
    let yaw = f32(bitcast<i32>(words.x << 16u) >> 16u) * (PI / 32768.0);
    let around = f32(i32(vertex % 3u) - 1) * (2.0 * PI / 3.0);
    let corner = centre + vec3(sin(around), 0.0, cos(around)) * (2.0 * RADII.y);
    return Blob(photo.clip_from_world * vec4(corner, 1.0), centre, vec2(sin(yaw), cos(yaw)));
}

@fragment
fn contact_shadow(it: Blob) -> @location(0) vec4f {
    read_uniforms();
    let distance = lighting.near / max(depth_at(floor(it.place.xy)), 1e-7);
    let away = lighting.eye + ray_at(it.place.xy) * distance - it.centre;
    let flat = vec2(dot(away.xz, vec2(it.facing.y, -it.facing.x)), dot(away.xz, it.facing)) / RADII;
    let share = saturate(1.0 - dot(flat, flat));
    let on_the_floor = saturate(1.2 - 12.0 * abs(away.y));
    return vec4(0.0, 0.0, 0.0, DARKEST * share * share * on_the_floor);
}
