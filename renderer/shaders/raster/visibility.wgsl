// Plots into the camera's visibility buffer.
#include "geometry.wgsl"

// The nearness in the high word, and an id in the low. 0 is empty.
struct VisibilityBuffer { at: array<atomic<u64>> }

var<storage, read_write> pixels: VisibilityBuffer;
// The same buffer. A read may be out of date, but nearness only grows, so it never hides too much.
var pixels_so_far: Table;

fn plot(pixel: u32, nearness: u32, id: u32) {
    if nearness >= texel(pixels_so_far, pixel).y {
        atomicMax(&pixels.at[pixel], (u64(nearness) << 32u) | u64(id));
    }
}
