// Writes the empty draws that the triangle cull adds to. Those past a view's last chunk draw
// nothing, so that plain multi-draw can run them all.
#include "crowd/inputs.wgsl"

var<immediate> draws: u32;
var<storage> allocation: Allocation;
var<storage> draw_starts: Words;
var<storage, read_write> commands: DrawCommands;

@compute @workgroup_size(GROUP)
fn start_draws(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= draws {
        return;
    }
    let view = id.x / crowd.commands_per_view;
    let draw = id.x % crowd.commands_per_view;
    var command = DrawCommand();
    if draw < allocation.draw_counts[view] {
        let first_slot = view * crowd.chunk_budget + draw * CHUNKS_PER_DRAW;
        command = DrawCommand(0u, 1u, 3u * draw_starts.at[id.x], first_slot * CHUNK_VERTICES, 0u);
    }
    commands.at[id.x] = command;
}
