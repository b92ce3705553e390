// How a surface reflects one light.

// How far past the terminator light seeps through skin and cloth, as a cosine.
const SEEP = 0.45;
// What has come that way through skin has lost its green and its blue to the blood.
const FLESH = vec3(1.05, 0.62, 0.52);

struct Brdf {
    diffuse: vec3f,
    // The reflectance head on.
    specular: vec3f,
    roughness: f32,
    softness: f32,
    // Each is 0 or 1.
    skin: f32,
    hair: f32,
    // The colour of the fibres or the down that catch the light at an outline.
    sheen: vec3f,
}

fn fifth_power(x: f32) -> f32 {
    return x * x * x * x * x;
}

// After Kajiya and Kay (1989), for strands that run from the crown down. Each has its highlight
// shifted by its roughness: a white one off its surface, and a broad one in its own colour.
fn hair_highlights(brdf: Brdf, normal: vec3f, half: vec3f) -> vec3f {
    let down = normal * normal.y - vec3(0.0, 1.0, 0.01);
    let along = dot(down, half) * inverseSqrt(dot(down, down) + 1e-4) + 1.3 * (brdf.roughness - 0.6);
    let broad = saturate(1.0 - 2.2 * along * along);
    let narrow = fifth_power(broad * broad);
    return (0.9 - brdf.roughness) * (vec3(0.12, 0.1, 0.08) * narrow + 1.3 * brdf.diffuse * broad * broad);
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
    let gloss = mix(fresnel * (spread * spread * unmasked), hair_highlights(brdf, normal, half), brdf.hair);

    // In skin and cloth, light seeps past the terminator, and takes more of their colour on the way.
    let wrapped = saturate((facing + SEEP) / (1.0 + SEEP));
    let seeped = brdf.softness * max(wrapped - incident, 0.0);
    let deeper =
        brdf.diffuse / max(max(brdf.diffuse.r, brdf.diffuse.g), max(brdf.diffuse.b, 0.02));
    let grazing = (1.0 - seen) * (1.0 - seen);
    return brdf.diffuse * (incident * (1.0 - 0.12 * brdf.skin) + seeped * mix(0.5 * deeper, FLESH, brdf.skin))
        + gloss * incident + brdf.sheen * (grazing * wrapped);
}
