// Rasterises the batches' small triangles into the visibility buffer, and keeps the rest.
#include "scenery/batch.wgsl"
#include "raster/solid.wgsl"
#include "raster/triangle.wgsl"
#include "raster/visibility.wgsl"

fn cull_part(view: SceneryView, batch: Batch) -> u32 {
    let largest = select(-1.0, view.compute_raster, batch.is_compute_shaded);
    let raster = RasterView(view.size, largest, false);
    let shifts = corner_shifts(view.winding);
    var kept = 0u;
    var triangle = 0u;
    loop {
        let corners = corners_of(batch.part, triangle, shifts);
        let a = snap(raster, clip_position(view, batch, corners.x));
        let b = snap(raster, clip_position(view, batch, corners.y));
        let c = snap(raster, clip_position(view, batch, corners.z));
        let id = SCENERY_ID | (batch.number << 8u) | triangle;
        kept |= u32(draw_triangle(raster, a, b, c, true, id).is_left) << triangle;
        triangle++;
        if triangle == (batch.part.triangles_first & 63u) { break; }
    }
    return kept;
}

@compute @workgroup_size(BATCH_GROUP)
fn rasterise_batches(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_index) lane: u32,
) {
    cull_batch(group.x, lane);
}
