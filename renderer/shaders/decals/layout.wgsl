// The decals' buffers. build/mirror.rs writes the Rust definition of everything here.
#include "crowd/layout.wgsl"

const ON_SCENERY = 0xffffffffu;
// A decal starts to fade when it is this many pixels wide, and is gone at this many.
const DECAL_FADES: f32 = 8.0;
const DECAL_GONE: f32 = 3.0;

struct DecalRow {
    // An id, or ON_SCENERY.
    wearer: u32,
    model: u32,
    layer: u32,
    width: f32,
    roughness: f32,
    relief: f32,
    // Where each LOD's indices start, and then where the last one's end.
    first_indices: array<u32, LODS + 1>,
}

struct DecalPoint {
    // Vertices of the wearer's LOD. On scenery, the bits of a position.
    corners: array<u32, 3>,
    // Of the second corner and the third.
    shares: u32,
    uv: u32,
    normal_facing: u32,
    tangent: u32,
    bones: u32,
    weights: u32,
}

struct DecalPlacement {
    clip_from_world: mat4x4f,
    height: f32,
    decals: u32,
}

struct DecalRows { at: array<DecalRow> }
struct DecalPoints { at: array<DecalPoint> }

// How wide something looks from the front. A long lens makes it wide however far off it is.
fn pixels_across(width: f32, point: vec3f, clip_from_world: mat4x4f, height: f32) -> f32 {
    let rows = transpose(clip_from_world);
    return 0.5 * width * height * length(rows[1].xyz) / max(dot(rows[3], vec4(point, 1.0)), 1e-6);
}
