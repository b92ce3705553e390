// Without the compute rasteriser: keeps the batches' triangles that can reach a pixel.
#include "scenery/batch.wgsl"
#include "triangle_test.wgsl"

fn cull_part(view: SceneryView, batch: Batch) -> u32 {
    let samples = Samples(view.size, view.winding, view.sample_reach);
    var kept = 0u;
    var triangle = 0u;
    loop {
        let corners = corners_of(batch.part, triangle, IN_ORDER);
        let a = place_on_screen(clip_position(view, batch, corners.x), view.size);
        let b = place_on_screen(clip_position(view, batch, corners.y), view.size);
        let c = place_on_screen(clip_position(view, batch, corners.z), view.size);
        kept |= u32(reaches_a_pixel(samples, a, b, c, view.least_area)) << triangle;
        triangle++;
        if triangle == (batch.part.triangles_first & 63u) { break; }
    }
    return kept;
}

@compute @workgroup_size(BATCH_GROUP)
fn cull_batches(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    cull_batch(group.x, lane);
}
