// Queues the pixels of the visibility buffer that the host's depth does not hide.
#include "occlusion/host_depth.wgsl"

var pixels: Table;
var<storage, read_write> queue: Queue;
var<storage, read_write> scenery_queue: Queue;
// x and y in 16 bits each. There is room for every pixel: the crowd's are listed from the start, and
// the scenery's from the end.
var<storage, read_write> pixel_jobs: Words;
var<storage, read_write> tiles: Counters;

fn pixel_of(block: vec2u, bit: u32) -> vec2u {
    return block * vec2(LIST_BLOCK_WIDTH, LIST_BLOCK_HEIGHT)
        + vec2(bit % LIST_BLOCK_WIDTH, bit / LIST_BLOCK_WIDTH);
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn list_pixels(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let size = vec2u(view.size);
    var shown = 0u;
    var scenery = 0u;
    var bit = 0u;
    loop {
        let pixel = min(pixel_of(id.xy, bit), size - 1u);
        let own = texel(pixels, pixel.y * size.x + pixel.x);
        let is_inside = all(pixel == pixel_of(id.xy, bit));
        shown |= u32(is_inside & (own.y >= max(host_nearness(view, pixel), 1u))) << bit;
        scenery |= (own.x / SCENERY_ID) << bit;
        bit++;
        if bit == LIST_BLOCK_WIDTH * LIST_BLOCK_HEIGHT { break; }
    }
    if shown == 0u {
        return;
    }
    let tile = pixel_of(id.xy, 0u) / MERGE_TILE;
    atomicStore(&tiles.at[tile.y * tiles_across(view) + tile.x], 1u);
    var next = vec2(atomicAdd(&queue.length, countOneBits(shown & ~scenery)),
        size.x * size.y - 1u - atomicAdd(&scenery_queue.length, countOneBits(shown & scenery)));
    loop {
        let lowest = firstTrailingBit(shown);
        let pixel = pixel_of(id.xy, lowest);
        let is_scenery = ((scenery >> lowest) & 1u) != 0u;
        pixel_jobs.at[select(next.x, next.y, is_scenery)] = pixel.x | (pixel.y << 16u);
        next = select(vec2(next.x + 1u, next.y), vec2(next.x, next.y - 1u), is_scenery);
        shown &= shown - 1u;
        if shown == 0u { break; }
    }
}
