// Queues the pixels of the visibility buffer that the host's depth does not hide.
#include "occlusion/host_depth.wgsl"

var pixels: Table;
var<storage, read_write> queue: Queue;
// x and y in 16 bits each. There is room for every pixel.
var<storage, read_write> pixel_jobs: Words;

fn pixel_of(block: vec2u, bit: u32) -> vec2u {
    return block * vec2(LIST_BLOCK_WIDTH, LIST_BLOCK_HEIGHT)
        + vec2(bit % LIST_BLOCK_WIDTH, bit / LIST_BLOCK_WIDTH);
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn list_pixels(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let size = vec2u(view.size);
    var shown = 0u;
    var bit = 0u;
    loop {
        let pixel = min(pixel_of(id.xy, bit), size - 1u);
        let own = texel(pixels, pixel.y * size.x + pixel.x).y;
        let is_inside = all(pixel == pixel_of(id.xy, bit));
        shown |= u32(is_inside & (own >= max(host_nearness(view, pixel), 1u))) << bit;
        bit++;
        if bit == LIST_BLOCK_WIDTH * LIST_BLOCK_HEIGHT { break; }
    }
    if shown == 0u {
        return;
    }
    var at = atomicAdd(&queue.length, countOneBits(shown));
    loop {
        let pixel = pixel_of(id.xy, firstTrailingBit(shown));
        pixel_jobs.at[at] = pixel.x | (pixel.y << 16u);
        at++;
        shown &= shown - 1u;
        if shown == 0u { break; }
    }
}
