// The scenery's buffers. build/mirror.rs writes the Rust definition of everything here.
#include "geometry.wgsl"

const SCENERY_VIEWS = 5u;
const SCENERY_GROUP = 64u;
const SHAPE_LODS = 4u;
// The placements start with the moving ones, then the same a frame ago, then those that stay.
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
// For a shape whose triangles differ.
const SURFACE_MIXED = 9u;

struct SceneryUniforms {
    views: array<CullView, SCENERY_VIEWS>,
    previous_clip_from_world: mat4x4f,
    view_count: u32,
    moving: u32,
    statics: u32,
    // The lists are the camera's occluders, each cascade's static scenery, each cascade's moving
    // scenery, and then all that the camera sees.
    commands_per_list: u32,
    most_cascades: u32,
    // How bright lamps are, from 0 to 1.
    lamps: f32,
    // Static scenery below this height has nothing to cast a shadow on.
    ground: f32,
    // 0 leaves the noise out of every surface.
    surface_noise: u32,
}

struct SceneryView {
    clip_from_world: mat4x4f,
    jitter: vec2f,
    size: vec2f,
    tests_hi_z: u32,
}

struct ShapeRow {
    errors: vec4f,
    centre: vec3f,
    first_command: u32,
    half_size: vec3f,
    lods: u32,
}

struct Placement {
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
    unused: u32,
}

fn placement_in(table: Table, index: u32) -> Placement {
    let b = texel(table, 3u * index + 1u);
    let c = texel(table, 3u * index + 2u);
    return Placement(bitcast<vec4f>(texel(table, 3u * index)), bitcast<vec3f>(b.xyz), b.w,
        bitcast<vec3f>(c.xyz), c.w);
}
