// Writes the empty draws that the triangle cull adds to. Those past a view's last chunk draw
// nothing, so that plain multi-draw can run them all.
#include "crowd/inputs.wgsl"

// The first view, and how many.
var<immediate> views: vec2u;
var<storage> allocation: Allocation;
var<storage> draw_starts: Words;
// A list for each view, and then one of what the camera's last phase added to its list.
var<storage, read_write> commands: DrawCommands;

@compute @workgroup_size(GROUP)
fn start_draws(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= views.y * crowd.commands_per_view {
        return;
    }
    let view = views.x + id.x / crowd.commands_per_view;
    let draw = id.x % crowd.commands_per_view;
    let at = view * crowd.commands_per_view + draw;
    var command = DrawCommand();
    if draw < allocation.draw_counts[view] {
        let first_slot = view * crowd.chunk_budget + draw * CHUNKS_PER_DRAW;
        command = DrawCommand(0u, 1u, 3u * draw_starts.at[at], first_slot * CHUNK_VERTICES, 0u);
    }
    commands.at[at] = command;
    if view == 0u {
        commands.at[VIEWS * crowd.commands_per_view + draw] = command;
    }
}

@compute @workgroup_size(GROUP)
fn list_added_draws(@builtin(global_invocation_id) id: vec3u) {
    if id.x < crowd.commands_per_view {
        let whole = commands.at[id.x];
        let added = &commands.at[VIEWS * crowd.commands_per_view + id.x];
        added.first_index += added.index_count;
        added.index_count = whole.first_index + whole.index_count - added.first_index;
    }
}
