// Where a segment crosses a triangle. `src/raycast/intersect.rs` is the reference, and says why no
// segment slips between two triangles.
#include "raycast/layout.wgsl"
#include "geometry.wgsl"

var<immediate> batch: CastBatch;
var<storage> cast_triangles: CastTriangles;
var<storage> cast_parts: CastParts;
var<storage> segments: CastSegments;
var<storage, read_write> hits: CastHits;

struct Ray {
    start: vec3f,
    way: vec3f,
    // Takes the segment, from its start, to the Z axis from 0 to 1.
    shear: mat3x3f,
}

fn largest(v: vec3f) -> f32 {
    return max(abs(v.x), max(abs(v.y), abs(v.z)));
}

fn has_length(segment: u32) -> bool {
    return largest(segments.at[segment].end - segments.at[segment].start) >= CAST_SHORTEST;
}

fn ray_of(start: vec3f, way: vec3f) -> Ray {
    var z = vec3(0.0, 0.0, 1.0);
    if abs(way.x) == largest(way) {
        z = vec3(1.0, 0.0, 0.0);
    } else if abs(way.y) == largest(way) {
        z = vec3(0.0, 1.0, 0.0);
    }
    let depth = z / dot(way, z);
    let x = z.zxy - depth * dot(way, z.zxy);
    let y = z.yzx - depth * dot(way, z.yzx);
    return Ray(start, way, transpose(mat3x3f(x, y, depth)));
}

fn world_ray(segment: u32) -> Ray {
    return ray_of(segments.at[segment].start, segments.at[segment].end - segments.at[segment].start);
}

fn ray_in(part: u32, world: Ray) -> Ray {
    if part == 0u {
        return world;
    }
    let back = cast_parts.at[part].rotation * vec4(-1.0, -1.0, -1.0, 1.0);
    let scale = cast_parts.at[part].scale;
    return ray_of(rotate(back, world.start - cast_parts.at[part].position) / scale,
        rotate(back, world.way) / scale);
}

// A triangle's corners as the ray sees them, by axis.
fn seen_by(ray: Ray, triangle: u32) -> mat3x3f {
    return transpose(mat3x3f(
        ray.shear * (cast_triangles.at[triangle].a - ray.start),
        ray.shear * (cast_triangles.at[triangle].b - ray.start),
        ray.shear * (cast_triangles.at[triangle].c - ray.start),
    ));
}

fn share_along(seen: mat3x3f) -> f32 {
    let weights = abs(seen[0].yzx * seen[1].zxy - seen[1].yzx * seen[0].zxy);
    return dot(weights, seen[2]) / max(weights.x + weights.y + weights.z, 1e-37);
}

// Negative for a miss.
fn crossing(ray: Ray, triangle: u32) -> f32 {
    let seen = seen_by(ray, triangle);
    let p = seen[0].yzx * seen[1].zxy;
    let q = seen[1].yzx * seen[0].zxy;
    let astride = any(seen[0] <= vec3(0.0)) && any(seen[0] >= vec3(0.0))
        && any(seen[1] <= vec3(0.0)) && any(seen[1] >= vec3(0.0));
    if !astride || any(p > q) == any(p < q) {
        return -1.0;
    }
    return share_along(seen);
}

fn part_of(number: u32) -> u32 {
    if number < cast_parts.at[0].triangles {
        return 0u;
    }
    var low = 1u;
    var high = batch.parts;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if cast_parts.at[middle].first_number <= number {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

fn triangle_of(part: u32, number: u32) -> u32 {
    return cast_parts.at[part].first_triangle + number - cast_parts.at[part].first_number;
}

fn report(segment: u32, number: u32) {
    if number == CAST_NOTHING {
        hits.at[segment].triangle = CAST_NOTHING;
        return;
    }
    let part = part_of(number);
    let row = triangle_of(part, number);
    let world = world_ray(segment);
    let share = saturate(share_along(seen_by(ray_in(part, world), row)));
    let triangle = cast_triangles.at[row];
    let across = cross(triangle.b - triangle.a, triangle.c - triangle.a);
    let normal =
        normalize(rotate(cast_parts.at[part].rotation, across / cast_parts.at[part].scale));
    hits.at[segment] = CastHit(world.start + world.way * share, share,
        select(normal, -normal, dot(normal, world.way) > 0.0), triangle.row,
        cast_parts.at[part].instance);
}
