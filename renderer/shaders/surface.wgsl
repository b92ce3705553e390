// What the base pass writes for each pixel. `BaseFormats` documents it for hosts.

const BRIGHTEST_EMISSIVE = 64.0;

// What a surface is made of. Whatever else is soft and rough is cloth.
const PLAIN_MATTER = 0u;
const SKIN = 1u;
const HAIR = 2u;

struct Surface {
    // The linear albedo, and the share of ambient light that arrives.
    @location(0) albedo: vec4f,
    // In world space, scaled to the range 0 to 1, and then the matter.
    @location(1) normal: vec4f,
    // Roughness, metalness, softness, and the root of the emissive share.
    @location(2) material: vec4f,
    // The place in the picture now, less the place a frame ago, in pictures.
    @location(3) velocity: vec2f,
}

fn stored_matter(matter: u32) -> f32 {
    return 1.0 - f32(i32(matter)) * (1.0 / 3.0);
}

fn matter_of(stored: f32) -> u32 {
    return u32(i32(3.5 - 3.0 * stored));
}
