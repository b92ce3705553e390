// Selects the people who may show in a view, and queues those who have no pose yet.
#include "crowd/selection.wgsl"

var people: Table;
// By skeleton, body motion and object: a box in the person's space that holds the whole motion.
var motion_boxes: Table;
// By id: a bit for each chunk that the camera saw last time.
var seen_chunks: Table;
var<storage, read_write> selections: Words;
// There is room for everyone in this frame and in the last.
var<storage, read_write> pose_jobs: Quads;

// A cross-fade can leave both of its motions' boxes, so it gets the model's sphere.
fn bounds_of(record: Record, body_clips: u32) -> Bounds {
    let model = model_at(model_of(record));
    let weight = record.weights_excitement & 255u;
    if weight != 0u && weight != 255u {
        return widened(NO_BOUNDS, model.centre, vec3(model.radius));
    }
    let motion = select(record.body >> 16u, record.body & 0xffffu, weight == 0u);
    let first = (model.skeleton * body_clips + motion) * OBJECTS;
    var bounds = NO_BOUNDS;
    var objects = objects_of(record);
    loop {
        let at = 2u * (first + firstTrailingBit(objects));
        bounds.low = min(bounds.low, bitcast<vec3f>(texel(motion_boxes, at).xyz));
        bounds.high = max(bounds.high, bitcast<vec3f>(texel(motion_boxes, at + 1u).xyz));
        objects &= objects - 1u;
        if objects == 0u { break; }
    }
    return bounds;
}

fn queue_pose(row: u32, first_bone: u32, bones: u32) {
    let selection = selections.at[row];
    if (selection & POSED) == 0u {
        selections.at[row] = selection | POSED;
        pose_jobs.at[atomicAdd(&queue.length, 1u)] = vec4(row, first_bone, bones, 0u);
    }
}

@compute @workgroup_size(GROUP)
fn select_people(@builtin(global_invocation_id) id: vec3u) {
    let view = current_view;
    let row = crowd.first_row + id.x;
    let body_clips = crowd.body_clips;
    let person = person_in(people, id.x);
    if lod_in(person.lods, view.index) == HIDDEN {
        return;
    }
    let record = record_at(id.x);
    var is_selected = view.phase != PHASE_EARLY || any(texel(seen_chunks, record.id) != vec4(0u));
    if is_selected && view.tests_hi_z != 0u {
        let axes = rotation_matrix(yaw_of(record));
        let footprint = footprint_in(view, record.position, axes, bounds_of(record, body_clips));
        is_selected = may_show(pyramid_of(view), footprint);
    }
    let bit = 1u << view.index;
    selections.at[row] = (selections.at[row] & ~bit) | select(0u, bit, is_selected);
    if is_selected {
        queue_pose(row, person.first_bone, person.bones);
        // Someone who was hidden a frame ago gets that pose now, for their velocity.
        if view.index == 0u {
            queue_pose(person.previous_bones_row >> 8u, person.previous_first_bone,
                person.previous_bones_row & 255u);
        }
    }
}
