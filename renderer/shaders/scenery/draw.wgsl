// The scenery's depth and base passes.
diagnostic(off, derivative_uniformity);
#include "scenery/layout.wgsl"
#include "surface.wgsl"

var<immediate> view: SceneryView;
var<uniform> scenery: SceneryUniforms;
var<storage> placings: Placings;
var<storage> visible: Words;
var<storage> materials: MaterialRows;
var noise: texture_2d<f32>;
var picture: texture_2d<f32>;
var repeating: sampler;
var clamped: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) world_u: vec4f,
    @location(1) normal_v: vec4f,
    // Clip space x, y and w, without jitter.
    @location(2) now_occlusion: vec4f,
    @location(3) then: vec3f,
    @location(4) @interpolate(flat) color: vec3f,
    @location(5) @interpolate(flat) material: vec4f,
    @location(6) @interpolate(flat) surface: u32,
}

fn place(index: u32, point: vec3f) -> vec4f {
    return vec4(placings.at[index].position
        + rotate(placings.at[index].rotation, point * placings.at[index].scale), 1.0);
}

@vertex
fn scenery_depth(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
) -> @builtin(position) vec4f {
    return view.clip_from_world * place(visible.at[instance], position);
}

@vertex
fn scenery_base(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) material_id: u32,
) -> Corner {
    let index = visible.at[instance];
    let world = place(index, position);
    var before = world;
    if index < MOVING {
        before = place(index + MOVING, position);
    }
    let now = view.clip_from_world * world;

    let material = materials.at[material_id];
    let surface = material.color_surface >> 24u;
    let finish = unpack4x8unorm(material.roughness_metallic_lamp);
    let emissive = material.emissive * mix(1.0, scenery.lamps, finish.z);
    let tint_shade = placings.at[index].tint_shade;
    let tint = select(vec3(1.0), linear_color(tint_shade), surface == SURFACE_TINTED);
    let occlusion = 1.0 - unpack4x8unorm(tint_shade).a * saturate(1.0 - position.y);
    return Corner(
        vec4(now.xy + view.jitter * now.w, now.zw),
        vec4(world.xyz, uv.x),
        vec4(rotate(placings.at[index].rotation, normal / placings.at[index].scale), uv.y),
        vec4(now.xyw, occlusion),
        (scenery.previous_clip_from_world * before).xyw,
        linear_color(material.color_surface) * tint,
        vec4(finish.xy, 0.0, sqrt(emissive / BRIGHTEST_EMISSIVE)),
        surface,
    );
}

// A square wave from -1 to 1 with a period of 2, averaged over the pixel.
fn stripes(at: vec2f, footprint: vec2f) -> vec2f {
    let width = footprint + 0.03;
    return 2.0 * (abs(fract(0.5 * (at - 0.5 * width)) - 0.5)
        - abs(fract(0.5 * (at + 0.5 * width)) - 0.5)) / width;
}

// The factor on a material's colour. Each branch is the same for a whole triangle.
fn variation(surface: u32, world: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    let footprint = fwidth(uv);
    if surface == SURFACE_PICTURE {
        return textureSampleBias(picture, clamped, uv, -0.5).rgb;
    }
    if surface < SURFACE_GRASS {
        return vec3(1.0);
    }
    let on_wall = vec2(select(world.x, world.z, abs(normal.x) > abs(normal.z)), 0.4 * world.y);
    let flat = select(on_wall, world.xz, abs(normal.y) > 0.6);
    let broad = textureSample(noise, repeating, flat / 41.0) - 0.5;
    let fine = textureSample(noise, repeating, flat / 2.3) - 0.5;
    switch surface {
        case SURFACE_GRASS: {
            let mown = stripes(uv, footprint);
            let lean = 0.11 * mown.x + 0.07 * mown.y;
            let dry = 0.55 * broad.r + 0.35 * fine.g + lean;
            return (1.0 + lean + 0.2 * broad.g + 0.35 * fine.b + 0.6 * fine.a)
                * (1.0 + dry * vec3(0.6, 0.1, 0.0));
        }
        case SURFACE_DIRT: {
            let damp = 0.45 * broad.r + 0.25 * broad.b;
            return (1.0 + 0.2 * fine.g + 0.2 * fine.b + 0.3 * fine.a)
                * (1.0 - damp * vec3(0.8, 1.0, 1.1));
        }
        case SURFACE_PANELS: {
            let from_seam = abs(fract(uv.x + 0.5) - 0.5);
            let width = max(footprint.x, 0.012);
            let seam = saturate(1.0 - from_seam / width) * 0.012 / width;
            return vec3((1.0 - 0.7 * seam) * (1.0 + 0.2 * broad.g + 0.08 * fine.r));
        }
        default: {
            return vec3(1.0 + 0.3 * broad.g + 0.18 * broad.b + 0.16 * fine.g + 0.14 * fine.a);
        }
    }
}

@fragment
fn scenery_surface(in: Corner) -> Surface {
    let normal = normalize(in.normal_v.xyz);
    let albedo =
        in.color * variation(in.surface, in.world_u.xyz, normal, vec2(in.world_u.w, in.normal_v.w));
    return Surface(
        vec4(albedo, in.now_occlusion.w),
        vec4(normal * 0.5 + 0.5, 1.0),
        in.material,
        0.5 * (in.now_occlusion.xy / in.now_occlusion.z - in.then.xy / max(in.then.z, 1e-3)),
    );
}
