// Rotations, colours, and what the crowd and the scenery share of a view.

const PI = 3.14159265;

struct CullView {
    // Inside is positive. A cascade has no plane toward the light.
    planes: array<vec4f, 6>,
    // Its dot product with a point is the error allowed there, in metres.
    allowed_error: vec4f,
    // Later cascades leave out whatever lies this many metres inside every plane from
    // FIRST_SIDE on.
    border: f32,
}

// The near and the far plane come before the sides.
const FIRST_SIDE = 2u;

struct DrawCommand {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    vertex_offset: u32,
    first_instance: u32,
}

// A DrawCommand that threads add to.
struct GrowingCommand {
    index_count: atomic<u32>,
    instance_count: atomic<u32>,
    first_index: u32,
    vertex_offset: u32,
    first_instance: u32,
}

// Every buffer is wrapped in a struct, since older validation layers miss writes to a bare array.
struct Words { at: array<u32> }
struct Quads { at: array<vec4u> }
struct Counters { at: array<atomic<u32>> }
struct DrawCommands { at: array<DrawCommand> }
struct GrowingCommands { at: array<GrowingCommand> }

// A buffer that is read as texels of one, two or four words, by the size of its rows. GPUs read
// either kind of buffer as fast, and lavapipe reads this kind three times faster.
alias Table = texture_1d<u32>;

fn texel(table: Table, at: u32) -> vec4u {
    return textureLoad(table, at, 0);
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// `second` after `first`.
fn compose(second: vec4f, first: vec4f) -> vec4f {
    let axis = second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz);
    return vec4(axis, second.w * first.w - dot(second.xyz, first.xyz));
}

fn turn(axis: vec3f, angle: f32) -> vec4f {
    return vec4(axis * sin(0.5 * angle), cos(0.5 * angle));
}

// The low three bytes as a linear colour. The cubic is within 0.002 of the sRGB curve.
fn linear_color(srgb: u32) -> vec3f {
    let c = unpack4x8unorm(srgb).rgb;
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// A full colour, from red at 0 through green and blue to red at 1.
fn hue(turns: f32) -> vec3f {
    let c = saturate(abs(fract(turns + vec3(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return c * c;
}

// An id as a paint, of which the albedo is 0.8. Each channel has six bits, far enough apart to
// survive an 8-bit sRGB attachment.
fn paint_of_id(id: u32) -> vec3f {
    let root = (vec3f((vec3(id) >> vec3(0u, 6u, 12u)) & vec3(63u)) + 17.0) / 80.0;
    return root * root;
}

fn id_of_albedo(albedo: vec3f) -> u32 {
    return dot(vec3u(max(sqrt(albedo / 0.8) * 80.0 - 16.5, vec3(0.0))), vec3(1u, 64u, 4096u));
}
