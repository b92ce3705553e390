// Turns what was added to the queue into the next pass's dispatch, and empties it.
#include "dispatch.wgsl"

var<immediate> per_group: u32;
var<storage, read_write> queue: Queue;

@compute @workgroup_size(1)
fn close_queue() {
    queue.dispatch = dispatch_for(atomicExchange(&queue.length, 0u), per_group);
}
