// Marks the cells of the cascades in which the camera's pixels look their shadows up (Bittner et
// al., "Shadow Caster Culling for Efficient Shadow Mapping", I3D 2011). A pixel that the host's own
// casters shade wholly marks nothing.
#include "occlusion/host_depth.wgsl"

const CELL = f32(1u << CASCADE_CELL_SHIFT);
// In reaches. See `CrowdFrame::shadow_reach`.
const TOWARD_THE_LIGHT = 4.0;
// A mark is this many reaches deeper than it need be, so that it serves the next pixels too.
const SPARE_DEPTH = 1.0;

var<uniform> marking: ReceiverUniforms;
// See measure_casters.wgsl.
var casters: Table;
// By cascade and cell: the complement of the farthest receiver's nearness, or 0 for none.
var<storage, read_write> receivers: Counters;

// The last cell that this thread marked, and with what.
var<private> marked: vec2u;

// `place` is the texel, the depth, and how far the lookup reaches in metres.
fn mark(place: vec4f, scale: vec4f, start: u32) {
    // The Hi-Z widens the marks by a cell, which is usually all that is needed.
    let beyond = max(place.w * scale.z - CELL, 0.0);
    let first = vec2i(clamp(place.xy - beyond, vec2(0.0), scale.xy - 1.0) * (1.0 / CELL));
    let last = vec2i(clamp(place.xy + beyond, vec2(0.0), scale.xy - 1.0) * (1.0 / CELL));
    let pitch = i32((scale.x - 1.0) * (1.0 / CELL)) + 1;
    let is_standard = scale.w > 0.0;
    let reach = place.w * scale.w;
    let highest = nearness_of(place.z - TOWARD_THE_LIGHT * reach, is_standard);
    let needed = ~nearness_of(place.z + reach, is_standard);
    let farness = ~nearness_of(place.z + (1.0 + SPARE_DEPTH) * reach, is_standard);

    var cell = first;
    loop {
        let at = start + u32(cell.y * pitch + cell.x);
        if (highest >= texel(casters, at).y) & ((at != marked.x) | (needed > marked.y)) {
            atomicMax(&receivers.at[at], farness);
            marked = vec2(at, farness);
        }
        cell = select(vec2(cell.x + 1, cell.y), vec2(first.x, cell.y + 1), cell.x == last.x);
        if cell.y > last.y { break; }
    }
}

fn of_cascade(cascade: u32, all: array<vec4f, 4>) -> vec4f {
    let odd = (cascade & 1u) != 0u;
    return select(select(all[0], all[1], odd), select(all[2], all[3], odd), cascade > 1u);
}

fn mark_pixel(view: CrowdView, it: ReceiverUniforms, pixel: vec2u, depth: f32) {
    let point = vec4(vec2f(vec2i(pixel)) + 0.5, depth, 1.0);
    // A cascade is orthographic, so all of them give the same w.
    let w = 1.0 / (it.cascade_from_pixel[0] * point).w;
    var places: array<vec4f, 4>;
    var wanted = 0u;
    var is_served = nearness_of(depth, view.standard_depth != 0u) == 0u;
    for (var cascade = 0u; cascade < 4u; cascade++) {
        let at = (it.cascade_from_pixel[cascade] * point).xyz * w;
        let reach = it.reaches[cascade] + it.reach_per_w * w;
        let size = it.scales[cascade].xy;
        let inside = min(at.xy, size - at.xy);
        let touches =
            (cascade < it.cascades) & (min(inside.x, inside.y) >= -reach * it.scales[cascade].z);
        wanted |= u32(touches & !is_served) << cascade;
        is_served |= all(inside > it.border * size);
        places[cascade] = vec4(at, reach);
    }
    if wanted != 0u {
        loop {
            let cascade = firstTrailingBit(wanted);
            mark(of_cascade(cascade, places), of_cascade(cascade, it.scales), cascade * it.cells);
            wanted &= wanted - 1u;
            if wanted == 0u { break; }
        }
    }
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn mark_receivers(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let uniforms = marking;
    let last = vec2u(view.size) - 1u;
    marked = vec2(~0u, 0u);
    var at = 0u;
    loop {
        let pixel =
            min(id.xy * RECEIVER_BLOCK + vec2(at % RECEIVER_BLOCK, at / RECEIVER_BLOCK), last);
        mark_pixel(view, uniforms, pixel, host_depth_at(view, pixel));
        at++;
        if at == RECEIVER_BLOCK * RECEIVER_BLOCK { break; }
    }
}
