// The light that reaches the eye from a surface. Whoever includes it defines `with_sky_map` and `air`.
#include "picture/brdf.wgsl"
#include "picture/shade.wgsl"
#include "picture/sky.wgsl"
#include "picture/stage.wgsl"
#include "surface.wgsl"

// Wherever no sky is seen, there are taken to be ceiling lamps.
const INDOOR_LIGHT = vec3(0.62, 0.52, 0.39);
const LAMP_SPACING = 5.0;
// The share of the floodlights that spills onto the higher rows.
const SPILL = 0.36;
// How bright an outline is that a bank lights from behind, as a share of all the floodlights.
const RIM = 52.0;

// What an entry point knows beforehand: one of LAMPS_*, and whether there is occlusion to sample.
struct Variant { lamps: u32, has_occlusion: bool }

// Light that bounces in a crease makes it brighter, and richer in colour, than its visibility.
fn with_bounces(visibility: f32, albedo: vec3f) -> vec3f {
    return visibility / (1.0 - 0.85 * albedo * (1.0 - visibility));
}

// The banks in front of a surface act as one light, from their mean direction. Those behind it
// light its outline.
struct FloodLight { front: vec3f, rim: vec3f }

fn flood_light(point: Point, brdf: Brdf, to_eye: vec3f) -> FloodLight {
    var toward = vec3(0.0, 1e-4, 0.0);
    var rim = 0.0;
    for (var bank = 0u; bank < lighting.floodlight_count; bank++) {
        let to_bank = lighting_uniforms.floodlights[bank].xyz - point.world;
        // The banks aim at the field, so the seats under one get little of it, and floors much.
        let across = length(to_bank.xz);
        let aimed = smoothstep(0.0, 1.5, across / max(to_bank.y, 1.0));
        let way = normalize(to_bank + vec3(0.0, 0.4 * across, 0.0));
        let facing = dot(point.normal, way);
        toward += way * (aimed * saturate(0.5 + 2.0 * facing));
        rim += saturate(0.45 - dot(way, to_eye)) * saturate(facing + 0.15);
    }
    let each = lighting.flood / f32(max(lighting.floodlight_count, 1u));
    let grazing = 1.0 - saturate(dot(point.normal, to_eye));
    let fibres = 0.09 + 0.4 * brdf.diffuse;
    // Far off, an outline is thinner than a pixel.
    let near = 1.0 / (1.0 + 30.0 * lighting.pixel * point.distance);
    return FloodLight(reflected(brdf, point.normal, to_eye, normalize(toward)) * length(toward) * each,
        fibres * each * (RIM * rim * grazing * grazing * grazing * brdf.softness * near));
}

fn brdf_of(albedo: vec3f, material: vec4f, matter: u32, wet: f32) -> Brdf {
    let skin = f32(matter == SKIN);
    let hair = f32(matter == HAIR);
    let cloth = material.b * (1.0 - skin - hair) * saturate(5.0 * material.r - 3.2);
    // Rain soaks into what is rough, and darkens it.
    let diffuse = albedo * ((1.0 - material.g) * (1.0 - 0.35 * wet * material.r * (1.0 - skin)));
    let sheen = (0.025 + 0.5 * sqrt(diffuse) * (0.2 + 0.8 * sqrt(diffuse))) * (cloth + 0.3 * skin + 0.3 * hair);
    let roughness = mix(material.r, min(material.r, 0.5), wet * (1.0 - cloth) * (1.0 - hair));
    return Brdf(diffuse, mix(vec3(0.035), albedo, material.g), roughness, material.b,
        skin, hair, sheen);
}

// How much of the key light arrives, before the surface's slant is counted.
fn key_share(point: Point, brdf: Brdf, ambient: vec3f) -> vec3f {
    if dot(point.normal, lighting.to_key) <= -SEEP * brdf.softness {
        return vec3(0.0);
    }
    // Far off, a cascade is too coarse for one fan's shadow on the next, and occlusion stands in.
    let coarse = saturate(0.35 + 9.0 * lighting.pixel * point.distance);
    let lit = key_visibility(point, brdf.softness);
    // Red goes farthest under skin, so the edge of a shadow is warm.
    let bled = lit + brdf.skin * lit * (1.0 - lit) * vec3(0.6, 0.0, -0.05);
    return bled * mix(vec3(1.0), ambient, 0.9 * coarse);
}

fn light_surface(
    point: Point,
    to_eye: vec3f,
    albedo: vec4f,
    material: vec4f,
    matter: u32,
    variant: Variant,
) -> vec3f {
    let normal = point.normal;
    // A hem or an elbow faces the floor, but it is in the same light as the rest of the person.
    var probe = point;
    probe.normal.y = max(normal.y, material.b - 1.0);
    let open = saturate(1.15 * sky_visibility(probe) + lighting.is_indoors);
    // The rows in front hide the low sky, so a roof takes more than its own share.
    let exposed = smoothstep(0.45, 0.97, open);
    let wet = lighting.rain * smoothstep(0.4, 0.8, open) * saturate(0.5 + 0.5 * normal.y);
    let brdf = brdf_of(albedo.rgb, material, matter, wet);
    var nearby = albedo.a;
    if variant.has_occlusion {
        nearby *= nearby_visibility(point, brdf.softness);
    }
    let ambient = with_bounces(nearby, mix(brdf.diffuse, vec3(0.78, 0.52, 0.45), brdf.skin));
    // Floodlights are aimed at the field, and fade over the stands.
    let from_middle = distance(point.world.xz, lighting.pool_centre.xz) / lighting.pool_radius;
    let height = point.world.y + lighting.volume_offset.y / lighting.volume_scale.y;
    let pool = (1.0 - smoothstep(0.4, 1.3, from_middle))
        * mix(1.0, SPILL, smoothstep(1.5, 6.0, height));
    let reach = mix(1.0, pool, lighting.key_is_flood);

    // Trusses, rails and other people shade those under a roof, though no cascade resolves them.
    let key = key_share(point, brdf, ambient) * reach * mix(1.0, 0.35 + 0.65 * exposed, brdf.softness);
    var color = reflected(brdf, normal, to_eye, lighting.to_key) * lighting.key * key;
    if variant.lamps == LAMPS_FLOOD {
        let flood = flood_light(point, brdf, to_eye);
        color += (flood.front * ambient + flood.rim * nearby) * pool * mix(0.06, 1.0, exposed);
    } else if variant.lamps == LAMPS_STAGE {
        color += spot_light(point, brdf, to_eye) * ambient + bloom(point);
    }

    let between = 2.0 * abs(fract(point.world.xz / LAMP_SPACING) - 0.5);
    let pool_of_light = 1.4 - 0.8 * smoothstep(0.0, 1.0, dot(between, between));
    let indoors = INDOOR_LIGHT * (pool_of_light * (1.0 - smoothstep(0.05, 0.3, open)));
    let above = lighting.from_above * mix(0.16, 1.0, exposed) + indoors;
    let below = lighting.from_below * mix(0.3, 1.0, exposed) * mix(0.25, 1.0, reach) + 0.4 * indoors;
    // A broadcast lifts faces out of the shade. A soft light from the lens does the same.
    let seen = saturate(dot(normal, to_eye));
    let shaded = 1.0 - key.g * saturate(dot(normal, lighting.to_key));
    let lift =
        seen * shaded * mix(0.6 * reach, 0.4 + 0.6 * reach, brdf.softness) * mix(0.25, 1.0, exposed);
    let around = with_sky_map(mix(below, above, 0.5 + 0.5 * normal.y), normal, open);
    // Dark skin gives little of that back but its gloss, which is what shows a face's form.
    let at_night = lighting.key_is_flood * (1.0 - lighting.is_indoors);
    let of_skin = brdf.diffuse * (0.3 + 1.2 * at_night)
        + vec3(1.0, 0.72, 0.6) * ((0.08 + 0.55 * at_night) * seen * seen * seen);
    let fill = lighting.from_camera * lift * (brdf.diffuse + brdf.skin * of_skin);
    color += ambient * (brdf.diffuse * around + fill
        + brdf.sheen * around * ((1.0 - seen) * (1.0 - seen)));

    let blur = 0.1 + brdf.roughness;
    let mirrored = mix(below, above, smoothstep(-blur, blur, reflect(-to_eye, normal).y));
    let gloss = (1.0 - brdf.roughness) * (1.0 - brdf.roughness);
    color += mirrored * nearby * mix(brdf.specular, vec3(1.0), gloss * fifth_power(1.0 - seen));
    return color + albedo.rgb * (material.a * material.a * BRIGHTEST_EMISSIVE);
}

fn point_at(pixel: vec2f, ray: vec3f, distance: f32, normal: vec3f) -> Point {
    // Two sequences that spread evenly over neighbouring pixels, and over samples.
    let steps = vec3(pixel, f32(sample.number));
    let angle = 2.0 * PI * fract(dot(steps, vec3(0.7548777, 0.5698403, 0.618034))) - PI;
    let dither = fract(dot(steps, vec3(0.5497005, 0.3289564, 0.4142136)));
    return Point(lighting.eye + ray * distance, normal, pixel, distance,
        vec2(cos(angle), sin(angle)), dither);
}

fn hazed(color: vec3f, direction: vec3f, distance: f32) -> vec3f {
    return mix(clear_sky(vec3(direction.x, 0.0, direction.z)), color,
        exp(-lighting.haze * air() * distance));
}

// Adds the lamps' light that the air scatters along a ray.
fn with_glare(color: vec3f, ray: vec3f, distance: f32, variant: Variant) -> vec3f {
    if variant.lamps == LAMPS_FLOOD {
        return color + glare(normalize(ray), distance * length(ray)) * air();
    } else if variant.lamps == LAMPS_STAGE {
        return color + beams(normalize(ray), distance * length(ray)) * air();
    }
    return color;
}
