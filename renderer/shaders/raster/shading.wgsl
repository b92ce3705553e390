// What the passes that shade the visibility buffer share. A thread shades one queued pixel.
#include "dispatch.wgsl"
#include "geometry.wgsl"
#include "raster/packed_surface.wgsl"

var pixels: Table;
var pixel_jobs: Table;
var<storage> queue: ClosedQueue;
// By pixel.
var<storage, read_write> surfaces: Quads;

struct PixelJob {
    pixel: vec2u,
    index: u32,
    // What the visibility buffer has there.
    id: u32,
    // False for a thread that is past the end of the queue, and repeats the last job.
    is_own: bool,
}

// See list_pixels.wgsl for `from_the_end`.
fn pixel_job(id: Folded, size: vec2f, from_the_end: bool) -> PixelJob {
    let pitch = u32(size.x);
    let at = unfold(id) * GROUP + id.lane;
    let nth = min(at, queue.dispatch.w - 1u);
    let job = texel(pixel_jobs, select(nth, pitch * u32(size.y) - 1u - nth, from_the_end)).x;
    let pixel = vec2(job & 0xffffu, job >> 16u);
    let index = pixel.y * pitch + pixel.x;
    return PixelJob(pixel, index, texel(pixels, index).x, at == nth);
}

fn store_surface(job: PixelJob, surface: Surface) {
    let words = pack_surface(surface);
    if job.is_own {
        surfaces.at[job.index] = words;
    }
}

// Each corner's share of a pixel, and how that changes to the next pixel across and down.
struct Barycentrics { at: vec3f, across: vec3f, down: vec3f }

fn barycentrics(a: vec4f, b: vec4f, c: vec4f, pixel: vec2u, size: vec2f) -> Barycentrics {
    let step = 2.0 / size;
    let centre = (vec2f(pixel) + 0.5) * step - 1.0;
    let w = vec3(a.w, b.w, c.w);
    let x = vec3(a.x, b.x, c.x) - centre.x * w;
    let y = vec3(a.y, b.y, c.y) - centre.y * w;
    let areas = cross(x, y);
    let sum = dot(areas, vec3(1.0));
    let per_sum = select(0.0, 1.0 / sum, abs(sum) > 1e-30);
    // Snapping can cover a centre that is just outside, which for a sliver is many widths outside.
    let inside = max(areas * per_sum, vec3(1e-9));
    let at = inside / dot(inside, vec3(1.0));
    let across = cross(y, w) * (step.x * per_sum);
    let down = cross(w, x) * (step.y * per_sum);
    return Barycentrics(at, across - at * dot(across, vec3(1.0)), down - at * dot(down, vec3(1.0)));
}
