// Finds the farthest depth in each cell of the host's shadow maps.
#include "occlusion/host_depth.wgsl"

var host_shadow_maps: texture_depth_2d_array;
var<uniform> marking: ReceiverUniforms;
// By cascade and cell: the farthest in it, and the farthest in it and the cells around it.
var<storage, read_write> casters: Words;

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn measure_casters(@builtin(global_invocation_id) id: vec3u) {
    const SIDE = 1u << CASCADE_CELL_SHIFT;
    let view = current_view;
    let pyramid = pyramid_of(view);
    let first = (view.index - 1u) * marking.cells;
    // What stands in for maps that were not given is one texel.
    let layer = min(view.index, textureNumLayers(host_shadow_maps)) - 1u;
    let last = view.origin + vec2u(view.size) - 1u;
    let texel_size = 1.0 / vec2f(textureDimensions(host_shadow_maps));

    var range = vec2(1.0, 0.0);
    var row = 0u;
    loop {
        for (var column = 0u; column < SIDE; column++) {
            let at = min(view.origin + id.xy * SIDE + vec2(column, row), last);
            let depth = textureSampleLevel(host_shadow_maps, nearest,
                (vec2f(vec2i(at)) + 0.5) * texel_size, layer, 0);
            range = vec2(min(range.x, depth), max(range.y, depth));
        }
        row++;
        if row == SIDE { break; }
    }
    if all(id.xy < pyramid.cells) {
        casters.at[2u * (first + cell_index(pyramid, 0u, id.xy))] =
            slack_nearness(view, select(range.x, range.y, view.standard_depth != 0u));
    }
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn widen_casters(@builtin(global_invocation_id) id: vec3u) {
    let pyramid = pyramid_of(current_view);
    let first = (current_view.index - 1u) * marking.cells;
    var farthest = ~0u;
    for (var at = 0u; at < 9u; at++) {
        farthest = min(farthest, casters.at[2u * (first + neighbour_index(pyramid, id.xy, at))]);
    }
    if all(id.xy < pyramid.cells) {
        casters.at[2u * (first + cell_index(pyramid, 0u, id.xy)) + 1u] = farthest;
    }
}
