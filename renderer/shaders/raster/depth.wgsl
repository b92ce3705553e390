// Plots into a cascade's buffer. Depth alone needs only 32-bit atomics.
#include "geometry.wgsl"

var<storage, read_write> pixels: Counters;

fn plot(pixel: u32, nearness: u32, id: u32) {
    atomicMax(&pixels.at[pixel], nearness);
}
