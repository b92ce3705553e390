// The scenery's buffers. build/mirror.rs writes the Rust twin of everything here.
#include "geometry.wgsl"

const SCENERY_VIEWS = 5u;
const SCENERY_GROUP = 64u;
const SHAPE_LODS = 4u;
// The placings start with the moving ones, then the same a frame ago, then those that stay.
const MOVING = 1024u;

const SURFACE_PLAIN = 0u;
const SURFACE_TINTED = 1u;
const SURFACE_GRASS = 2u;
const SURFACE_DIRT = 3u;
const SURFACE_CONCRETE = 4u;
const SURFACE_PANELS = 5u;
const SURFACE_BRICKS = 6u;
const SURFACE_SLABS = 7u;
const SURFACE_PICTURE = 8u;

struct SceneryUniforms {
    views: array<CullView, SCENERY_VIEWS>,
    previous_clip_from_world: mat4x4f,
    view_count: u32,
    moving: u32,
    staying: u32,
    // The lists are the camera's, each cascade's of what stays, then each cascade's of what moves.
    commands_per_list: u32,
    most_cascades: u32,
    // How bright lamps are, from 0 to 1.
    lamps: f32,
    // What stays below this height has nothing to cast a shadow on.
    ground: f32,
    // 0 leaves the noise out of every surface.
    mottled: u32,
}

struct SceneryView {
    clip_from_world: mat4x4f,
    jitter: vec2f,
}

struct ShapeRow {
    errors: vec4f,
    centre: vec3f,
    first_command: u32,
    half_size: vec3f,
    lods: u32,
}

struct Placing {
    rotation: vec4f,
    position: vec3f,
    shape: u32,
    scale: vec3f,
    // sRGB, then how much darker its foot is than its top.
    tint_shade: u32,
}

struct MaterialRow {
    color_surface: u32,
    roughness_metallic_lamp: u32,
    emissive: f32,
}

struct ShapeRows { at: array<ShapeRow> }
struct Placings { at: array<Placing> }
struct MaterialRows { at: array<MaterialRow> }
