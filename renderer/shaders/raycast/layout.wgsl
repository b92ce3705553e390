// The buffers of segment casts. build/mirror.rs writes the Rust definition of everything here.

const CAST_GROUP = 64u;
// No BVH is deeper.
const CAST_DEPTH = 40u;
// Boxes are widened by this share of the coordinates, which covers the triangle test's rounding.
const CAST_SLACK: f32 = 2e-6;
// A segment that spans less on every axis has no length.
const CAST_SHORTEST: f32 = 1e-12;
const CAST_NOTHING = 0xffffffffu;

// A leaf holds `count` things from `first` on. Any other node has its two children there, the
// lower along `axis` first.
struct CastNode {
    low: vec3f,
    first: u32,
    high: vec3f,
    // 2 bits, then the count.
    axis_count: u32,
}

struct CastTriangle {
    a: vec3f,
    // In its own mesh.
    row: u32,
    b: vec3f,
    c: vec3f,
}

// One placement of a mesh. The first is the fixed mesh. The triangles of all the parts are numbered
// in a row, and of two hits that are as near, the lower number wins.
struct CastPart {
    rotation: vec4f,
    position: vec3f,
    instance: u32,
    scale: vec3f,
    root: u32,
    first_triangle: u32,
    triangles: u32,
    first_number: u32,
}

struct CastSegment { start: vec3f, end: vec3f }

struct CastHit {
    point: vec3f,
    share: f32,
    normal: vec3f,
    triangle: u32,
    instance: u32,
}

struct CastBatch {
    segments: u32,
    parts: u32,
    // Of the BVH over the parts after the first.
    root: u32,
    numbers: u32,
    // Where this dispatch starts, since an axis ends at 65,535 groups.
    first_segment: u32,
    first_number: u32,
}

struct CastNodes { at: array<CastNode> }
struct CastTriangles { at: array<CastTriangle> }
struct CastParts { at: array<CastPart> }
struct CastSegments { at: array<CastSegment> }
struct CastHits { at: array<CastHit> }
