// The crowd's buffers. build/mirror.rs writes the Rust definition of everything here.
#include "dispatch.wgsl"
#include "geometry.wgsl"
#include "occlusion/layout.wgsl"
#include "raster/layout.wgsl"

// The camera, then the cascades.
const VIEWS = 5u;
const LODS = 16u;
const BONES = 78u;
const PALETTE_SLOTS = 32u;
const CHUNK_VERTICES = 128u;
const CHUNK_TRIANGLES = 192u;
const POSITION_STEPS: f32 = 8192.0;
const PATTERN_STEPS: f32 = 4096.0;
const NO_PANEL = 31u;
// A record's flags: two, those of walkers, and those of people who are not in a row.
const ABSENT = 1u;
const TELEPORTED = 2u;
const UNDER_WAY = 24u;
const OUT_OF_THE_ROWS = 156u;

// Bones are allocated in blocks of this many.
const BONE_BLOCK = 16u;
// 512 would reach index 0xffff, which some drivers take for a restart.
const CHUNKS_PER_DRAW = 511u;

// What a person asks of the buffers is a row of these columns.
const BONES_COLUMN = 0u;
const CHUNKS_COLUMN = 1u;
const TRIANGLES_COLUMN = CHUNKS_COLUMN + VIEWS;
const COLUMNS = TRIANGLES_COLUMN + VIEWS;

// The LOD of someone who is not in a view.
const HIDDEN = 31u;

// Bit `n` of a person's selection says that they passed the last test of view `n`.
const POSED = 1u << VIEWS;

// A view is drawn in one phase or in two: first what showed last time, and then all the rest.
const PHASE_ONLY = 0u;
const PHASE_EARLY = 1u;
const PHASE_LATE = 2u;

// A thread marks the receivers in a block of this many pixels each way.
const RECEIVER_BLOCK = 4u;

// A person is the body and up to 15 props.
const OBJECTS = 16u;
// With a slot's objects, says that only its chunk's trunk is drawn.
const TRUNK_ONLY = 1u << OBJECTS;
// With the objects of a chunk or of a LOD, says that it needs an alpha test.
const CUT_OUT = 0x80000000u;

const DETAIL_BY_ERROR = LODS;
const DETAIL_PER_PERSON = LODS + 1u;

const SHOW_SHADED = 0u;
const SHOW_LOD = 1u;
const SHOW_CHUNK = 2u;
const SHOW_BONE_TIER = 3u;
const SHOW_EXCITEMENT = 4u;
const SHOW_LABEL = 5u;
const SHOW_ID = 6u;

// The controller's record, and the pack's rows.
// A field of two names holds the first in its low bits.
struct Record {
    position: vec3f,
    id: u32,
    yaw_model: u32,
    body: u32,
    props_palette_pattern: u32,
    card_flags: u32,
    body_phase: u32,
    face_phase_face: u32,
    gaze: u32,
    weights_excitement: u32,
}

struct ModelRow {
    centre: vec3f,
    radius: f32,
    skeleton: u32,
    first_palette: u32,
    palettes: u32,
    height: f32,
}

struct Lod {
    error: f32,
    bones: u32,
    first_chunk: u32,
    body_chunks: u32,
    chunks: u32,
    first_triangle: u32,
    body_triangles: u32,
    triangles: u32,
    first_vertex: u32,
    body_vertices: u32,
    vertices: u32,
    objects: u32,
}

struct Chunk {
    first_vertex: u32,
    first_triangle: u32,
    vertices_triangles: u32,
    objects: u32,
}

struct Joint { position: vec3f, parent: u32 }
struct Track { first_key: u32, keys: u32 }
struct PatternRow { primary: u32, secondary: u32, layers: array<u32, 6> }

// What the culls read of a chunk. Each has two rows: the whole, and then its trunk, which in the
// last LODs of a body is all but the limbs.
struct WeldedChunk {
    first_vertex: u32,
    first_triangle: u32,
    first_box: u32,
    // 8 bits each. The last is how many of the pack's vertices its triangles use.
    vertices_boxes_triangles_unwelded: u32,
}

// In POSITION_STEPS, as 16-bit numbers.
struct PackedBox {
    centre_xy: u32,
    centre_z_bone: u32,
    half_size_xy: u32,
    half_size_z: u32,
}

struct CrowdUniforms {
    views: array<CullView, VIEWS>,
    previous_clip_from_world: mat4x4f,
    face_bones: vec4u,
    head_bone: u32,
    neck_bone: u32,
    neck_share: f32,
    // The first of four: the eyes, and then the lids.
    eye_bone: u32,
    eye_shares: vec2f,
    body_clips: u32,
    clips: u32,
    meshes: u32,
    people: u32,
    // Workgroups that cover the people.
    groups: u32,
    view_count: u32,
    // A LOD, or one of DETAIL_*.
    detail: u32,
    show: u32,
    // Counts up by one from frame to frame, and by more across a cut.
    frame: u32,
    // Where this frame's half of the bone buffer starts.
    first_bone: u32,
    // The same for the kept records and the selections.
    first_row: u32,
    bone_budget: u32,
    chunk_budget: u32,
    triangle_budget: u32,
    // Room for draw commands in each view.
    commands_per_view: u32,
    instanced: u32,
    // A bit for each view that may draw only the trunks of chunks.
    trunk_views: u32,
    row_shade: f32,
    // 0 and 1 in turn.
    turn: u32,
    // 1 where the last frame's biases count, which after a cut they never do.
    keeps_biases: u32,
}

// Push constants of the passes that work on one view.
struct CrowdView {
    clip_from_world: mat4x4f,
    jitter: vec2f,
    size: vec2f,
    // The sign of a front face's area on screen.
    winding: f32,
    // How near a pixel's centre a triangle must come to be kept, in pixels.
    sample_reach: f32,
    index: u32,
    first_slot: u32,
    // The viewport's corner in its attachment.
    origin: vec2u,
    // The most pixels across a triangle that is rasterised in compute.
    compute_raster: f32,
    // 1 where near is 0.
    standard_depth: u32,
    // One of PHASE_*.
    phase: u32,
    tests_hi_z: u32,
    // How much farther the host's depth is taken to be. Where it gives none, all the way.
    depth_slack: f32,
    // The level of the Hi-Z that is being built.
    level: u32,
}

// The cascades, as the receivers that the camera sees are marked in them.
struct ReceiverUniforms {
    // From the camera's pixels and depth, to a cascade's texels and depth.
    cascade_from_pixel: array<mat4x4f, 4>,
    // Its width and height, then its texels in a metre, and its depth in a metre from the light.
    scales: array<vec4f, 4>,
    // How far from a point the host looks a shadow up, in metres: in each cascade, and how much
    // farther at a clip space w of 1.
    reaches: vec4f,
    reach_per_w: f32,
    // See `CrowdFrame::cascade_border`. 1 where there is none.
    border: f32,
    cascades: u32,
    // The room that each cascade has among the receivers, and among the host's casters.
    cells: u32,
}

// Push constants of the passes that fold the scenery's seats. A seat is found by the hash of the
// cell of a grid that it is in.
struct SeatSearch {
    hash: vec3u,
    // The rows of the hash table, less one.
    mask: u32,
    // Cells to a metre, and the grid's shift in cells.
    cells: f32,
    shift: f32,
    // Of placements or of people.
    count: u32,
}

// What the allocation decided. In each dispatch, w is the number of things to work on.
struct Allocation {
    chunks: array<vec4u, VIEWS>,
    bones: u32,
    draw_counts: array<u32, VIEWS>,
    triangles: array<u32, VIEWS>,
    // How many LODs coarser than wanted: four bits for each view, then four for the bones.
    biases: u32,
    // The same for this frame and the last, by their turns.
    biases_by_turn: array<u32, 2>,
}

// By record. Only `lods` is written for someone who is in no view.
struct Person {
    previous_position: vec3f,
    previous_first_bone: u32,
    // 8 bits, and then their row of the kept records.
    previous_bones_row: u32,
    first_bone: u32,
    bones: u32,
    // Five bits for each view.
    lods: u32,
}

// By id: where someone was when they were last in some view.
struct History {
    position: vec3f,
    first_bone: u32,
    bones: u32,
    frame: u32,
    row: u32,
}

// One chunk of one person in one view; on the instanced path, the whole person.
struct Slot {
    position: vec3f,
    first_bone: u32,
    first_vertex: u32,
    chunk: u32,
    objects: u32,
    person: u32,
}

struct CrowdCounts {
    people: array<atomic<u32>, VIEWS>,
    chunks: array<atomic<u32>, VIEWS>,
    vertices: array<atomic<u32>, VIEWS>,
    triangles_in: array<atomic<u32>, VIEWS>,
    triangles_compute: array<atomic<u32>, VIEWS>,
    triangles_hardware: array<atomic<u32>, VIEWS>,
    chunk_slots: array<u32, VIEWS>,
    triangle_room: array<u32, VIEWS>,
    posed: atomic<u32>,
    lod_people: array<atomic<u32>, LODS>,
    lod_bones: array<atomic<u32>, LODS>,
    bones: u32,
    biases: u32,
}

struct Records { at: array<Record> }
struct People { at: array<Person> }
struct Histories { at: array<History> }
struct Slots { at: array<Slot> }

fn lod_in(packed_lods: u32, view: u32) -> u32 {
    return (packed_lods >> (5u * view)) & 31u;
}

fn person_in(people: Table, person: u32) -> Person {
    let a = texel(people, 2u * person);
    let b = texel(people, 2u * person + 1u);
    return Person(bitcast<vec3f>(a.xyz), a.w, b.x, b.y, b.z, b.w);
}

fn slot_in(slots: Table, slot: u32) -> Slot {
    let a = texel(slots, 2u * slot);
    let b = texel(slots, 2u * slot + 1u);
    return Slot(bitcast<vec3f>(a.xyz), a.w, b.x, b.y, b.z, b.w);
}

fn shows(slot: Slot, object: u32) -> bool {
    return ((slot.objects >> object) & 1u) != 0u;
}
