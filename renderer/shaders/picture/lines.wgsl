// Blends markings and cords over the lit picture, by the share of each pixel that they cover.
//
// Each is a flat strip: on the ground, or for a cord facing the eye. A pixel's distance from the
// strip's two edges gives its coverage, however thin the strip is.
#include "picture/graded.wgsl"

// A quad reaches this many pixels beyond its strip.
const MARGIN = 0.55;
const ROUGHNESS = 0.9;

var lines: Table;

struct Strip {
    @builtin(position) place: vec4f,
    // From the eye.
    @location(0) @interpolate(flat) start: vec3f,
    @location(1) @interpolate(flat) along: vec3f,
    // From its middle to an edge.
    @location(2) @interpolate(flat) side: vec3f,
    @location(3) @interpolate(flat) color_painted: vec4f,
}

@vertex
fn line_corner(@builtin(vertex_index) vertex: u32) -> Strip {
    read_uniforms();
    let first = bitcast<vec4f>(texel(lines, vertex / 6u * 2u));
    let second = texel(lines, vertex / 6u * 2u + 1u);
    let line = LineRow(first.xyz, first.w, bitcast<vec3f>(second.xyz), second.w);
    let is_painted = (line.color_painted >> 24u) != 0u;
    let start = line.start - lighting.eye;
    let along = line.end - line.start;
    let across = cross(along, select(start, vec3(0.0, 1.0, 0.0), is_painted));
    let side = across * (line.half_width / max(length(across), 1e-12));

    // All of this is linear in clip space, so it holds for a line that passes behind the eye.
    // The quad runs on past each end, which may be aslant on screen.
    let overrun = along * (2.0 * line.half_width / max(length(along), 1e-6));
    let a = photo.clip_from_world * vec4(line.start - overrun, 1.0);
    let b = photo.clip_from_world * vec4(line.end + overrun, 1.0);
    let toward = photo.clip_from_world * vec4(along, 0.0);
    let aside = photo.clip_from_world * vec4(side, 0.0);
    let forward = normalize((toward.xy * a.w - a.xy * toward.w) * lighting.size + vec2(1e-9, 0.0));
    let is_to_the_left = dot(cross(a.xyw, toward.xyw), aside.xyw) >= 0.0;
    let corner = vec2f((vec2(0x32u, 0x2cu) >> vec2(vertex % 6u)) & vec2(1u)) * 2.0 - 1.0;
    let end = select(a, b, corner.x > 0.0) + aside * select(-corner.y, corner.y, is_to_the_left);
    let outward = (forward * corner.x + vec2(-forward.y, forward.x) * corner.y) * MARGIN;
    let place = end.xy + (sample.jitter + outward * lighting.pixel_in_clip) * end.w;
    return Strip(vec4(place, end.zw), start, along, side,
        vec4(linear_color(line.color_painted), f32(is_painted)));
}

// The way into the strip from one of its edges, and how many pixels inside that edge a ray is.
fn inside_edge(it: Strip, edge: vec3f, ray: vec3f) -> vec3f {
    let normal = cross(it.start + edge, it.along);
    let inward = normal * -sign(dot(edge, normal));
    let slope = vec2(dot(lighting.right, inward), dot(lighting.down, inward)) * lighting.pixel_in_clip;
    return vec3(slope, dot(ray, inward)) / max(length(slope), 1e-20);
}

// The nearest point of the strip to a pixel, and the strip's width there in pixels.
struct Touch { coverage: f32, ray: vec3f, distance: f32, width: f32 }

fn touch_of(it: Strip) -> Touch {
    let pixel = it.place.xy;
    let own = ray_at(pixel);
    let left = inside_edge(it, it.side, own);
    let right = inside_edge(it, -it.side, own);
    let ray = ray_at(pixel + left.xy * max(-left.z, 0.0) + right.xy * max(-right.z, 0.0));
    let normal = cross(it.along, it.side);
    let distance = dot(it.start, normal) / dot(ray, normal);
    let share = dot(ray * distance - it.start, it.along) / dot(it.along, it.along);
    // The ground under a marking is nearer or farther at the pixel's own place.
    let own_distance = dot(it.start, normal) / dot(own, normal);
    let shows = (distance > lighting.near) & (share >= 0.0) & (share < 1.0)
        & (own_distance * depth_at(floor(pixel)) <= 1.0001 * lighting.near);
    let coverage = saturate(left.z + 0.5) + saturate(right.z + 0.5) - 1.0;
    return Touch(select(0.0, coverage, shows), ray, distance, left.z + right.z);
}

// A cord is round where it is wide enough to show it. Elsewhere it takes its mean light.
fn cord_normal(it: Strip, touch: Touch) -> vec3f {
    let round = saturate(touch.width - 1.0);
    let offset = dot(touch.ray * touch.distance - it.start, it.side) / dot(it.side, it.side);
    let turn = clamp(offset, -1.0, 1.0) * round;
    let facing = normalize(cross(it.along, it.side));
    return normalize(normalize(it.side) * turn + facing * sqrt(1.0 - turn * turn)
        + lighting.to_key * (0.5 - 0.5 * round));
}

fn line_color(it: Strip, lamps: u32) -> vec4f {
    read_uniforms();
    // So thin a thing shows no soft shadow.
    lighting.shadow_taps = 1u;
    let touch = touch_of(it);
    if !(touch.coverage > 0.0) {
        discard;
    }
    let is_painted = it.color_painted.a > 0.0;
    let normal = select(cord_normal(it, touch), vec3(0.0, 1.0, 0.0), is_painted);
    var point = point_at(it.place.xy, touch.ray, touch.distance, normal);
    // Out of the cord's own shadow.
    point.world += normal * select(length(it.side), 0.0, is_painted);

    let variant = Variant(lamps, false);
    let direction = normalize(touch.ray);
    let color = light_surface(point, -direction, vec4(it.color_painted.rgb, 1.0),
        vec4(ROUGHNESS, 0.0, 0.0, 0.0), PLAIN_MATTER, variant);
    let seen = with_glare(hazed(color, direction, touch.distance), touch.ray, touch.distance, variant);
    return vec4(graded(seen), 1.0) * touch.coverage;
}

@fragment fn line_lit(it: Strip) -> @location(0) vec4f { return line_color(it, LAMPS_OFF); }
@fragment fn line_floodlit(it: Strip) -> @location(0) vec4f { return line_color(it, LAMPS_FLOOD); }
@fragment fn line_staged(it: Strip) -> @location(0) vec4f { return line_color(it, LAMPS_STAGE); }

// In a plate, a net hides the people behind it and is not drawn.
@fragment
fn line_holdout(it: Strip) -> @location(0) vec4f {
    read_uniforms();
    let coverage = touch_of(it).coverage;
    return vec4(0.0, 0.0, 0.0, select(0.0, coverage, coverage > 0.0));
}
