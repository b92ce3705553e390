// The scenery's buffers. build/mirror.rs writes the Rust definition of everything here.
#include "geometry.wgsl"

const SCENERY_VIEWS = 5u;
const SCENERY_GROUP = 64u;
const SHAPE_LODS = 4u;
// The placements start with the moving ones, then the same a frame ago, then those that stay.
const MOVING = 1024u;

// See batches.rs. A group of batches shares a draw.
const PART_TRIANGLES = 32u;
// The bytes of a triangle's row that hold its second and third corners.
const IN_ORDER = vec2(8u, 16u);
const BATCH_GROUP = 128u;
// An index names a batch and one of this many vertices.
const BATCH_VERTICES = 128u;
const SHAPE_MASK = 0xffffffu;
const NO_PART = 0xffffffffu;
// With a batch's set of parts, says that the compute rasteriser can shade its surface.
const COMPUTE_SHADED = 0x80000000u;

// In texels.
const NOISE_SIDE = 256u;

const SURFACE_PLAIN = 0u;
const SURFACE_TINTED = 1u;
const SURFACE_GRASS = 2u;
const SURFACE_DIRT = 3u;
const SURFACE_CONCRETE = 4u;
const SURFACE_PANELS = 5u;
const SURFACE_BRICKS = 6u;
const SURFACE_SLABS = 7u;
const SURFACE_PICTURE = 8u;
const SURFACE_TEXTURED = 9u;
// For a shape whose triangles differ.
const SURFACE_MIXED = 10u;

struct SceneryUniforms {
    views: array<CullView, SCENERY_VIEWS>,
    previous_clip_from_world: mat4x4f,
    view_count: u32,
    moving: u32,
    statics: u32,
    // The lists are the camera's, each cascade's static scenery, then each cascade's moving
    // scenery.
    commands_per_list: u32,
    most_cascades: u32,
    // How bright lamps are, from 0 to 1.
    lamps: f32,
    // Static scenery below this height has nothing to cast a shadow on.
    ground: f32,
    // 0 leaves the noise out of every surface.
    surface_noise: u32,
    // The y and z of the seats' hinge, how far a pan turns about it, and the pan's material.
    hinge: vec2f,
    fold_angle: f32,
    fold_material: u32,
}

struct SceneryView {
    clip_from_world: mat4x4f,
    jitter: vec2f,
    size: vec2f,
    // See `Samples`.
    winding: f32,
    sample_reach: f32,
    // Of a triangle that is kept, in pixels.
    least_area: f32,
    tests_hi_z: u32,
    // The most pixels across a triangle that is rasterised in compute.
    compute_raster: f32,
}

struct ShapeRow {
    errors: vec4f,
    centre: vec3f,
    first_command: u32,
    half_size: vec3f,
    // 16 bits each: its LODs, and how many of the finest the camera draws instanced where it stays.
    lods_instanced: u32,
}

struct Placement {
    rotation: vec4f,
    position: vec3f,
    // 24 bits, and then in 255ths how far a seat's pan is down.
    shape_lowered: u32,
    scale: vec3f,
    // sRGB, then how much darker its foot is than its top.
    tint_shade: u32,
}

struct Part {
    centre: vec3f,
    first_vertex: u32,
    half_size: vec3f,
    // 6 bits, and then the first of them.
    triangles_first: u32,
}

struct PartVertex {
    position: vec3f,
    material: u32,
    uv: vec2f,
    // 16 bits each, signed.
    normal_xy: u32,
    normal_z: u32,
}

struct MaterialRow {
    color_surface: u32,
    roughness_metallic_lamp: u32,
    emissive: f32,
    texture: u32,
}

fn placement_in(table: Table, index: u32) -> Placement {
    let b = texel(table, 3u * index + 1u);
    let c = texel(table, 3u * index + 2u);
    return Placement(bitcast<vec4f>(texel(table, 3u * index)), bitcast<vec3f>(b.xyz), b.w,
        bitcast<vec3f>(c.xyz), c.w);
}

fn part_vertex_in(table: Table, index: u32) -> PartVertex {
    let a = texel(table, 2u * index);
    let b = texel(table, 2u * index + 1u);
    return PartVertex(bitcast<vec3f>(a.xyz), a.w, bitcast<vec2f>(b.xy), b.z, b.w);
}

fn normal_of(vertex: PartVertex) -> vec3f {
    return vec3(unpack2x16snorm(vertex.normal_xy), unpack2x16snorm(vertex.normal_z).x);
}

fn place(placement: Placement, point: vec3f) -> vec4f {
    return vec4(placement.position + rotate(placement.rotation, point * placement.scale), 1.0);
}

fn jittered(view: SceneryView, clip: vec4f) -> vec4f {
    return vec4(clip.xy + view.jitter * clip.w, clip.zw);
}

fn corners_in(part_triangles: Table, triangle: u32, shifts: vec2u) -> vec3u {
    return (vec3(texel(part_triangles, triangle).x) >> vec3(0u, shifts)) & vec3(255u);
}
