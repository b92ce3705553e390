// The crowd's buffers. build/mirror.rs writes the Rust definition of everything here.
#include "geometry.wgsl"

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
// A record's flags: two, and those of people who are not in a row.
const ABSENT = 1u;
const TELEPORTED = 2u;
const OUT_OF_THE_ROWS = 156u;

// Threads in a workgroup.
const GROUP = 64u;
// Bones are allocated in blocks of this many, and this many threads share a person's hierarchy.
const BONE_BLOCK = 16u;
// 512 would reach index 0xffff, which some drivers take for a restart.
const CHUNKS_PER_DRAW = 511u;
// Long dispatches are folded into rows of this many groups, since an axis ends at 65,535.
const DISPATCH_ROW = 1024u;

// What a person asks of the buffers is a row of these columns.
const BONES_COLUMN = 0u;
const POSED_COLUMN = 1u;
const CHUNKS_COLUMN = 2u;
const TRIANGLES_COLUMN = CHUNKS_COLUMN + VIEWS;
const COLUMNS = TRIANGLES_COLUMN + VIEWS;

// The LOD of someone who is not in a view.
const HIDDEN = 31u;

const DETAIL_BY_ERROR = LODS;
const DETAIL_PER_PERSON = LODS + 1u;

const SHOW_SHADED = 0u;
const SHOW_LOD = 1u;
const SHOW_CHUNK = 2u;
const SHOW_BONE_TIER = 3u;
const SHOW_EXCITEMENT = 4u;
const SHOW_LABEL = 5u;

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

struct CrowdUniforms {
    views: array<CullView, VIEWS>,
    previous_clip_from_world: mat4x4f,
    face_bones: vec4u,
    head_bone: u32,
    neck_bone: u32,
    neck_share: f32,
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
    bone_budget: u32,
    chunk_budget: u32,
    triangle_budget: u32,
    // Room for draw commands in each view.
    commands_per_view: u32,
    instanced: u32,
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
}

// What the allocation decided. In each dispatch, w is the number of things to work on.
struct Allocation {
    pose_local: vec4u,
    pose_hierarchy: vec4u,
    cull_triangles: array<vec4u, VIEWS>,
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
    previous_bones: u32,
    first_bone: u32,
    bones: u32,
    // Five bits for each view.
    lods: u32,
}

// By id: where someone was when they were last posed.
struct History {
    position: vec3f,
    first_bone: u32,
    bones: u32,
    frame: u32,
}

// One chunk of one person in one view; on the instanced path, the whole person.
struct Slot {
    position: vec3f,
    first_bone: u32,
    first_vertex: u32,
    first_triangle: u32,
    // 16, 8 and 8 bits.
    objects_vertices_triangles: u32,
    person: u32,
}

struct CrowdCounts {
    people: array<atomic<u32>, VIEWS>,
    chunks: array<u32, VIEWS>,
    triangles_in: array<u32, VIEWS>,
    triangles_drawn: array<atomic<u32>, VIEWS>,
    lod_people: array<atomic<u32>, LODS>,
    lod_bones: array<atomic<u32>, LODS>,
    bones: u32,
    biases: u32,
}

struct Records { at: array<Record> }
struct ModelRows { at: array<ModelRow> }
struct Lods { at: array<Lod> }
struct Chunks { at: array<Chunk> }
struct Joints { at: array<Joint> }
struct Tracks { at: array<Track> }
struct PatternRows { at: array<PatternRow> }
struct People { at: array<Person> }
struct Histories { at: array<History> }
struct Slots { at: array<Slot> }
struct Quads { at: array<vec4u> }

fn lod_in(packed_lods: u32, view: u32) -> u32 {
    return (packed_lods >> (5u * view)) & 31u;
}

fn unfold(group: vec3u) -> u32 {
    return group.y * DISPATCH_ROW + group.x;
}
