// Dispatches whose length an earlier pass decides.

// Threads in a workgroup.
const GROUP = 64u;
// Long dispatches are folded into rows of up to this many groups, since an axis ends at 65,535.
const DISPATCH_ROW = 1024u;
// Runs of this many groups are dealt to the rows in turn, so that the rows cost alike. A software
// device gives each of its threads whole rows.
const DISPATCH_RUN = 32u;

// One pass adds things to a list, and then the next is dispatched over them.
struct Queue {
    // Its w is the number of things.
    dispatch: vec4u,
    length: atomic<u32>,
}

struct ClosedQueue { dispatch: vec4u }

fn dispatch_for(things: u32, per_group: u32) -> vec4u {
    let groups = (things + per_group - 1u) / per_group;
    let rows = max((groups + DISPATCH_ROW - 1u) / DISPATCH_ROW, 1u);
    let runs = (groups + rows * DISPATCH_RUN - 1u) / (rows * DISPATCH_RUN);
    return vec4(min(runs * DISPATCH_RUN, groups), rows, 1u, things);
}

struct Folded {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
}

// The workgroup's number.
fn unfold(id: Folded) -> u32 {
    return (id.group.x / DISPATCH_RUN * id.groups.y + id.group.y) * DISPATCH_RUN
        + id.group.x % DISPATCH_RUN;
}
