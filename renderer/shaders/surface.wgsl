// What the base pass writes for each pixel. `BaseFormats` documents it for hosts.

const BRIGHTEST_EMISSIVE = 64.0;

struct Surface {
    // The linear albedo, and the share of ambient light that arrives.
    @location(0) albedo: vec4f,
    // In world space, scaled to the range 0 to 1.
    @location(1) normal: vec4f,
    // Roughness, metalness, softness, and the root of the emissive share.
    @location(2) material: vec4f,
    // The place in the picture now, less the place a frame ago, in pictures.
    @location(3) velocity: vec2f,
}
