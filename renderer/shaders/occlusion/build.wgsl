// Builds the Hi-Z of the camera and of the cascades.
#include "crowd/view.wgsl"
#include "occlusion/host_depth.wgsl"

// The camera's visibility buffer.
var pixels: Table;
// By cascade and cell: the farthest receiver.
var receivers: Table;
var casters: Table;
var<uniform> marking: ReceiverUniforms;
var<storage, read_write> hi_z: Words;

// The finest level for the camera, from the host's depth and the compute rasteriser's.
@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn start_camera_hi_z(@builtin(global_invocation_id) id: vec3u) {
    const SIDE = 1u << CAMERA_CELL_SHIFT;
    let view = current_view;
    let size = vec2u(view.size);
    let pyramid = pyramid_of(view);
    let has_pixels = u32(view.compute_raster > 0.0);
    var farthest = ~0u;
    for (var at = 0u; at < SIDE * SIDE; at++) {
        let pixel = min(id.xy * SIDE + vec2(at % SIDE, at / SIDE), size - 1u);
        let own = has_pixels * texel(pixels, has_pixels * (pixel.y * size.x + pixel.x)).y;
        farthest = min(farthest, max(own, host_nearness(view, pixel)));
    }
    if all(id.xy < pyramid.cells) {
        hi_z.at[cell_index(pyramid, 0u, id.xy)] = farthest;
    }
}

// The finest level for a cascade. A caster matters only where it is nearer to the light than a
// receiver that looks there, and than what is in the map already.
@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn start_cascade_hi_z(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let pyramid = pyramid_of(view);
    let first = (view.index - 1u) * marking.cells;
    // A receiver marks its own cell, and looks as far as the next.
    var farthest = ~0u;
    for (var at = 0u; at < 9u; at++) {
        farthest = min(farthest, ~texel(receivers, first + neighbour_index(pyramid, id.xy, at)).x);
    }
    if all(id.xy < pyramid.cells) {
        let at = cell_index(pyramid, 0u, id.xy);
        hi_z.at[at] = max(farthest, texel(casters, first + at).x);
    }
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn reduce_hi_z(@builtin(global_invocation_id) id: vec3u) {
    let pyramid = pyramid_of(current_view);
    let level = current_view.level;
    let last = (pyramid.cells - 1u) >> vec2(level - 1u);
    if all(2u * id.xy <= last) {
        var farthest = ~0u;
        for (var at = 0u; at < 4u; at++) {
            let cell = min(2u * id.xy + vec2(at % 2u, at / 2u), last);
            farthest = min(farthest, hi_z.at[cell_index(pyramid, level - 1u, cell)]);
        }
        hi_z.at[cell_index(pyramid, level, id.xy)] = farthest;
    }
}
