// Finds each decal's wearer among the records, and writes the draw for the LOD that they have.
#include "crowd/inputs.wgsl"
#include "decals/layout.wgsl"

var<immediate> placement: DecalPlacement;
var<storage> people: People;
var<storage> selections: Words;
var<storage> allocation: Allocation;
var<storage> decal_rows: DecalRows;
// By id. It is never cleared, so an entry holds only if that record still has the id.
var<storage, read_write> record_rows: Words;
var<storage, read_write> decal_slots: Slots;
var<storage, read_write> decal_commands: DrawCommands;

@compute @workgroup_size(GROUP)
fn find_wearers(@builtin(global_invocation_id) id: vec3u) {
    if id.x < crowd.people {
        record_rows.at[record_at(id.x).id] = id.x;
    }
}

// The LOD of a decal that is to be drawn, after filling its slot; or else HIDDEN.
fn place_on_wearer(decal: u32, wearer: u32) -> u32 {
    let person = record_rows.at[wearer];
    if person >= crowd.people {
        return HIDDEN;
    }
    let model = decal_rows.at[decal].model;
    let lod = lod_in(people.at[person].lods, 0u);
    let record = record_at(person);
    let position = record.position;
    // The decal may be nearer than their feet are.
    let wide = 1.5 * pixels_across(decal_rows.at[decal].width, position, placement.clip_from_world,
        placement.height);
    let is_selected = (selections.at[crowd.first_row + person] & 1u) != 0u;
    if record.id != wearer || model_of(record) != model || !is_selected
        || wide < DECAL_GONE || crowd.show != SHOW_SHADED {
        return HIDDEN;
    }
    // The greatest bias drops the props.
    let objects = select(objects_of(record), 1u, (allocation.biases & 15u) == LODS - 1u);
    decal_slots.at[decal] = Slot(position, people.at[person].first_bone,
        lod_at(model * LODS + lod).first_vertex, 0u, objects, person);
    return lod;
}

@compute @workgroup_size(GROUP)
fn place_decals(@builtin(global_invocation_id) id: vec3u) {
    let decal = id.x;
    if decal >= placement.decals {
        return;
    }
    var lod = 0u;
    if decal_rows.at[decal].wearer != ON_SCENERY {
        lod = place_on_wearer(decal, decal_rows.at[decal].wearer);
    }
    var command = DrawCommand();
    if lod != HIDDEN {
        let first = decal_rows.at[decal].first_indices[lod];
        let end = decal_rows.at[decal].first_indices[lod + 1u];
        command = DrawCommand(end - first, 1u, first, 0u, decal);
    }
    decal_commands.at[decal] = command;
}
