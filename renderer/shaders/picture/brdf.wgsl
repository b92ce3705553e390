// How a surface reflects one light.

// How far past the terminator light seeps through skin and cloth, as a cosine.
const SEEP = 0.35;

struct Brdf {
    diffuse: vec3f,
    // The reflectance head on.
    specular: vec3f,
    roughness: f32,
    softness: f32,
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

// GGX over Lambert, for a light that makes a white surface that faces it 1.
fn reflected(brdf: Brdf, normal: vec3f, to_eye: vec3f, to_light: vec3f) -> vec3f {
    let facing = dot(normal, to_light);
    let incident = saturate(facing);
    let half = normalize(to_eye + to_light);
    let seen = abs(dot(normal, to_eye)) + 1e-3;
    let alpha = max(brdf.roughness * brdf.roughness, 0.03);
    let aligned = saturate(dot(normal, half));
    let spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    let unmasked = 0.5 / mix(2.0 * incident * seen, incident + seen, alpha);
    let fresnel = mix(brdf.specular, vec3(1.0 - 0.8 * brdf.roughness),
        fifth_power(1.0 - saturate(dot(half, to_eye))));
    // In skin and cloth, light seeps past the terminator, and takes more of their colour
    // on the way.
    let seeped = brdf.softness * max(saturate((facing + SEEP) / (1.0 + SEEP)) - incident, 0.0);
    let deeper =
        brdf.diffuse / max(max(brdf.diffuse.r, brdf.diffuse.g), max(brdf.diffuse.b, 0.02));
    return brdf.diffuse * (incident + 0.7 * seeped * deeper)
        + fresnel * (spread * spread * unmasked * incident);
}
