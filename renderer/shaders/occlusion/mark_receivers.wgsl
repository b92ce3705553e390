// Marks the cells of the cascades in which the camera's pixels look their shadows up (Bittner et
// al., "Shadow Caster Culling for Efficient Shadow Mapping", I3D 2011).
#include "occlusion/host_depth.wgsl"

const CELL = f32(1u << CASCADE_CELL_SHIFT);

var<uniform> marking: ReceiverUniforms;
// By cascade and cell: the complement of the farthest receiver's nearness, or 0 for none.
var<storage, read_write> receivers: Counters;

// A rectangle of one cascade's cells, and what they are marked with.
struct Mark { first: vec2u, last: vec2u, start: u32, pitch: u32, farness: u32 }

fn mark(it: Mark) {
    var cell = it.first;
    loop {
        atomicMax(&receivers.at[it.start + cell.y * it.pitch + cell.x], it.farness);
        cell = select(vec2(cell.x + 1u, cell.y), vec2(it.first.x, cell.y + 1u), cell.x == it.last.x);
        if cell.y > it.last.y { break; }
    }
}

fn of_cascade(cascade: u32, all: array<vec4f, 4>) -> vec4f {
    let odd = (cascade & 1u) != 0u;
    return select(select(all[0], all[1], odd), select(all[2], all[3], odd), cascade > 1u);
}

@compute @workgroup_size(CELL_GROUP, CELL_GROUP)
fn mark_receivers(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let scales = marking.scales;
    let cells = marking.cells;
    let depth = host_depth_at(view, id.xy);
    let point = vec4(vec2f(id.xy) + 0.5, depth, 1.0);
    // A cascade is orthographic, so all of them give the same w.
    let w = 1.0 / (marking.cascade_from_pixel[0] * point).w;

    // In each cascade: the texel, the depth, and how far the lookup reaches in metres.
    var places: array<vec4f, 4>;
    var wanted = 0u;
    var is_served =
        any(id.xy >= vec2u(view.size)) | (nearness_of(depth, view.standard_depth != 0u) == 0u);
    for (var cascade = 0u; cascade < 4u; cascade++) {
        let at = (marking.cascade_from_pixel[cascade] * point).xyz * w;
        let reach = marking.reaches[cascade] + marking.reach_per_w * w;
        let size = scales[cascade].xy;
        let inside = min(at.xy, size - at.xy);
        let touches = (cascade < marking.cascades) & all(inside >= vec2(-reach * scales[cascade].z));
        wanted |= u32(touches & !is_served) << cascade;
        is_served |= all(inside > marking.border * size);
        places[cascade] = vec4(at, reach);
    }
    if wanted == 0u {
        return;
    }
    loop {
        let cascade = firstTrailingBit(wanted);
        let place = of_cascade(cascade, places);
        let scale = of_cascade(cascade, scales);
        // The Hi-Z widens the marks by a cell, which is usually all that is needed.
        let beyond = max(place.w * scale.z - CELL, 0.0);
        let first = vec2u(clamp(place.xy - beyond, vec2(0.0), scale.xy - 1.0) / CELL);
        let last = vec2u(clamp(place.xy + beyond, vec2(0.0), scale.xy - 1.0) / CELL);
        let nearness = nearness_of(place.z + place.w * scale.w, scale.w > 0.0);
        mark(Mark(first, last, cascade * cells, u32((scale.x - 1.0) / CELL) + 1u, ~nearness));
        wanted &= wanted - 1u;
        if wanted == 0u { break; }
    }
}
