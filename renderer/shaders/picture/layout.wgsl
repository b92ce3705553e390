// What turns surfaces into a picture. build/mirror.rs writes the Rust definition of everything
// here.

// A workgroup has this many threads each way, and each works down a column of this many pixels.
const TILE = 8u;
const COLUMN = 8u;
// The distance that the lit picture gives for the sky. A half float holds it exactly.
const SKY_DISTANCE: f32 = 65024.0;
const CASCADES = 4u;
// The share of a map's width at each edge that is left for the filter.
const CASCADE_RIM: f32 = 0.01;
// A shadow is looked up this many texels off the surface, plus this share of how far a caster's LOD
// may stray. Its taps lie within this many texels.
const NORMAL_LIFT: f32 = 1.6;
const STRAY_LIFT: f32 = 0.5;
const FILTER_RADIUS: f32 = 1.3;
const FLOODLIGHTS = 8u;

struct Cascade {
    // From light space to the map: u, v and depth.
    scale: vec3f,
    // In metres.
    texel: f32,
    offset: vec3f,
}

// What a floodlight does as a stage light.
struct Spot { aim: vec3f, color: vec3f }

struct Lighting {
    light_from_world: mat4x4f,
    cascades: array<Cascade, CASCADES>,
    floodlights: array<vec4f, FLOODLIGHTS>,
    spots: array<Spot, FLOODLIGHTS>,
    eye: vec3f,
    near: f32,
    // A pixel's ray, with a depth of 1, is forward + right * x + down * y for x and y from -1 to 1.
    forward: vec3f,
    // The width of a pixel at a depth of 1.
    pixel: f32,
    right: vec3f,
    cascade_count: u32,
    down: vec3f,
    floodlight_count: u32,
    to_key: vec3f,
    occlusion_taps: u32,
    key: vec3f,
    shadow_taps: u32,
    flood: vec3f,
    haze: f32,
    zenith: vec3f,
    // 1 where the backdrop is the horizon's colour alone.
    plain: f32,
    horizon: vec3f,
    // How far a shadow caster's LOD may stray, in pixels or texels.
    shadow_error: f32,
    glow: vec3f,
    // 1 where the key light is a floodlight, which does not reach beyond the venue.
    key_is_flood: f32,
    cloud: vec3f,
    // 1 where the lights hang under the roof, so that it hides none of them.
    is_indoors: f32,
    from_above: vec3f,
    // How hard it rains, from 0 to 1.
    rain: f32,
    from_below: vec3f,
    from_camera: vec3f,
    // From the world to the volume of sky visibility.
    volume_scale: vec3f,
    volume_cell: f32,
    volume_offset: vec3f,
    // The middle of the floodlights, and how far they stand from it.
    pool_centre: vec3f,
    pool_radius: f32,
    size: vec2f,
    // 2 over the size.
    pixel_in_clip: vec2f,
}

const SKY_TERMS = 9u;

// What only the optional passes read.
struct Photo {
    clip_from_world: mat4x4f,
    sky_light: array<vec4f, SKY_TERMS>,
    // In radians.
    sky_yaw: f32,
    // From the sky map's texels to light, or 0 where there is no map.
    sky_scale: f32,
    // The exposure, as a factor.
    gain: f32,
    // 1 where the air scatters light, or else 0.
    air: f32,
    // Each is 0 or 1.
    is_linear: u32,
    is_film: u32,
    is_plate: u32,
    // The radius of the circle of confusion in pixels, at one dioptre from the focus.
    defocus: f32,
    // In dioptres.
    focus: f32,
    // The share of a frame for which the shutter is open.
    shutter: f32,
    // The time, wrapped to keep it exact.
    seconds: f32,
    // The side of a tile in pixels, which is also the farthest that the blur reaches.
    blur_tile: u32,
}

struct LineRow {
    start: vec3f,
    half_width: f32,
    end: vec3f,
    // sRGB, and then 1 if it is painted.
    color_painted: u32,
}

// What lights a picture besides the key and the sky. Each has an entry point of its own.
const LAMPS_OFF = 0u;
const LAMPS_FLOOD = 1u;
const LAMPS_STAGE = 2u;

// Push constants.
struct Sample {
    // From this frame's clip space to the last's, for what is infinitely far.
    previous_from_current: mat4x4f,
    jitter: vec2f,
    // Picks the noise.
    number: u32,
    // This sample's share of the result.
    weight: f32,
    // One of RESOLVE_*. Each has an entry point of its own.
    mode: u32,
}

const RESOLVE_AVERAGE = 0u;
const RESOLVE_REPROJECT = 1u;
const RESOLVE_VELOCITY = 2u;
