// The compute rasteriser's alpha test. Its triangles are so small that their UVs are taken to be
// linear on the screen.
#include "crowd/coverage.wgsl"

// The thread's triangle: its first corner in pixels, the UV there, and how that changes.
struct UvPlane { page: u32, corner: vec2f, uv: vec2f, across: mat2x2f }

var<private> uv_plane: UvPlane;

fn needs_alpha_test(job: ChunkJob) -> bool {
    return has_cut_outs(chunk_at(job.slot.chunk).objects);
}

// For the triangle of this row of a chunk, whose corners are as `draw_triangle` takes them.
fn start_alpha_test(
    is_cut_out: bool,
    job: ChunkJob,
    at: u32,
    shifts: vec2u,
    a: vec3f,
    b: vec3f,
    c: vec3f,
) {
    uv_plane.page = SOLID;
    if is_cut_out && at < job.triangles {
        let triangle = texel(triangles, job.chunk.first_triangle + at).x;
        let rows = job.slot.first_vertex + ((vec3(triangle) >> vec3(0u, shifts)) & vec3(255u));
        let first = texel(shade, rows.x);
        let uv = unpack2x16unorm(first.y);
        let rises = mat2x2f(unpack2x16unorm(texel(shade, rows.y).y) - uv,
            unpack2x16unorm(texel(shade, rows.z).y) - uv);
        let to_b = b.xy - a.xy;
        let to_c = c.xy - a.xy;
        let area = max(to_b.x * to_c.y - to_b.y * to_c.x, 1.0);
        let shares = mat2x2f(to_c.y, -to_b.y, -to_c.x, to_b.x) * (SUBPIXELS / area);
        uv_plane = UvPlane(first.x >> 27u, a.xy / SUBPIXELS, uv, rises * shares);
    }
}

fn is_covered(pixel: vec2f) -> bool {
    let uv = uv_plane.uv + uv_plane.across * (pixel - uv_plane.corner);
    return passes_alpha_test(uv_plane.page, uv, uv_plane.across);
}
