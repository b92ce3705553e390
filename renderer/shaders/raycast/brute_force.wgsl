// Casts with a thread for each triangle and segment.
#include "raycast/intersect.wgsl"

// By segment: one more than the number of its nearest triangle so far. It starts at zero.
var<storage, read_write> nearest: Counters;

fn share_of(world: Ray, number: u32) -> f32 {
    let part = part_of(number);
    return crossing(ray_in(part, world), triangle_of(part, number));
}

// A share and a number do not fit one atomic, so a hit works the holder's share out again.
@compute @workgroup_size(CAST_GROUP)
fn cast_every_pair(@builtin(global_invocation_id) id: vec3u) {
    let number = batch.first_number + id.x;
    let segment = batch.first_segment + id.y;
    if number >= batch.numbers || !has_length(segment) {
        return;
    }
    let world = world_ray(segment);
    let share = share_of(world, number);
    var contending = share >= 0.0 && share <= 1.0;
    while contending {
        let holder = atomicLoad(&nearest.at[segment]);
        if holder != 0u {
            let held = share_of(world, holder - 1u);
            contending = share < held || (share == held && number < holder);
        }
        if contending {
            contending =
                !atomicCompareExchangeWeak(&nearest.at[segment], holder, number + 1u).exchanged;
        }
    }
}

@compute @workgroup_size(CAST_GROUP)
fn report_nearest(@builtin(global_invocation_id) id: vec3u) {
    if id.x < batch.segments {
        report(id.x, atomicLoad(&nearest.at[id.x]) - 1u);
    }
}
