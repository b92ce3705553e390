// The scenery's depth and base passes.
diagnostic(off, derivative_uniformity);
#include "scenery/layout.wgsl"
#include "surface.wgsl"

// In units of `uv`.
const BRICK = vec2(0.125, 0.0417);
const SLAB = 0.5;

var<immediate> view: SceneryView;
var<uniform> scenery: SceneryUniforms;
var placements: Table;
var visible: Table;
var materials: Table;
var batch_slots: Table;
var part_vertices: Table;
var noise: texture_2d<f32>;
var picture: texture_2d<f32>;
var textures: texture_2d_array<f32>;
var repeating: sampler;
var clamped: sampler;

struct Corner {
    @builtin(position) @invariant clip: vec4f,
    @location(0) world_u: vec4f,
    @location(1) normal_v: vec4f,
    // Clip space x, y and w, without jitter.
    @location(2) now_occlusion: vec4f,
    @location(3) then: vec3f,
    @location(4) @interpolate(flat) color: vec3f,
    @location(5) @interpolate(flat) material: vec4f,
    @location(6) @interpolate(flat) surface_noise_texture: vec3u,
}

var<private> has_noise: bool;

fn depth_corner(index: u32, position: vec3f) -> vec4f {
    return jittered(view, view.clip_from_world * place(placement_in(placements, index), position));
}

fn base_corner(
    index: u32,
    may_move: bool,
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    material_id: u32,
) -> Corner {
    let placement = placement_in(placements, index);
    let world = place(placement, position);
    var before = world;
    if may_move && index < MOVING {
        before = place(placement_in(placements, index + MOVING), position);
    }
    let now = view.clip_from_world * world;

    let words = texel(materials, material_id);
    let material = MaterialRow(words.x, words.y, bitcast<f32>(words.z), words.w);
    let surface = material.color_surface >> 24u;
    let finish = unpack4x8unorm(material.roughness_metallic_lamp);
    let emissive = material.emissive * mix(1.0, scenery.lamps, finish.z);
    let tint_shade = placement.tint_shade;
    let tint = select(vec3(1.0), linear_color(tint_shade), surface == SURFACE_TINTED);
    let occlusion = 1.0 - unpack4x8unorm(tint_shade).a * saturate(1.0 - position.y);
    return Corner(
        jittered(view, now),
        vec4(world.xyz, uv.x),
        vec4(rotate(placement.rotation, normal / placement.scale), uv.y),
        vec4(now.xyw, occlusion),
        (scenery.previous_clip_from_world * before).xyw,
        linear_color(material.color_surface) * tint,
        vec4(finish.xy, 0.0, sqrt(emissive / BRIGHTEST_EMISSIVE)),
        vec3(surface, scenery.surface_noise, material.texture),
    );
}

@vertex
fn scenery_depth(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
) -> @builtin(position) vec4f {
    return depth_corner(texel(visible, instance).x, position);
}

@vertex
fn scenery_base(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) material_id: u32,
) -> Corner {
    return base_corner(texel(visible, instance).x, true, position, normal, uv, material_id);
}

@vertex
fn batch_depth(@builtin(vertex_index) index: u32) -> @builtin(position) @invariant vec4f {
    let slot = texel(batch_slots, index / BATCH_VERTICES);
    return depth_corner(slot.x, part_vertex_in(part_vertices, slot.y
        + index % BATCH_VERTICES).position);
}

@vertex
fn batch_base(@builtin(vertex_index) index: u32) -> Corner {
    let slot = texel(batch_slots, index / BATCH_VERTICES);
    let vertex = part_vertex_in(part_vertices, slot.y + index % BATCH_VERTICES);
    let normal = vec3(unpack2x16snorm(vertex.normal_xy), unpack2x16snorm(vertex.normal_z).x);
    return base_corner(slot.x, false, vertex.position, normal, vertex.uv, vertex.material);
}

// A square wave from -1 to 1 with a period of 2, averaged over the pixel.
fn stripes(at: vec2f, footprint: vec2f) -> vec2f {
    let width = footprint + 0.03;
    return 2.0 * (abs(fract(0.5 * (at - 0.5 * width)) - 0.5)
        - abs(fract(0.5 * (at + 0.5 * width)) - 0.5)) / width;
}

// Four sizes of noise about 0, which repeat every so many metres.
fn mottle(flat: vec2f, metres: f32, bias: f32) -> vec4f {
    if !has_noise {
        return vec4(0.0);
    }
    return textureSampleBias(noise, repeating, flat / metres, bias) - 0.5;
}

// Blades and clods stand up from the ground, so a low camera sees more of them than mips keep.
fn grain(flat: vec2f) -> vec4f {
    return mottle(flat, 3.7, -1.25);
}

// Blocks of 1 by 1, with each course shifted by `bond`. Gives the share of the pixel that is joint,
// and the block's own shade about 0. Both fade to their means as the blocks shrink to a pixel.
fn courses(place: vec2f, footprint: vec2f, joint: vec2f, bond: f32) -> vec2f {
    let at = place + vec2(bond * floor(place.y), 0.0);
    let width = max(footprint, joint);
    let near = saturate(1.0 - abs(fract(at + 0.5) - 0.5) / width) * joint / width;
    let blurred = saturate(2.0 * footprint - 0.5);
    let share = mix(near, joint, blurred);
    let shade = textureLoad(noise, (vec2i(floor(at)) * vec2(37, 61)) & vec2(255), 0).a - 0.5;
    return vec2(max(share.x, share.y), shade * (1.0 - max(blurred.x, blurred.y)));
}

// The factor on a material's colour. Each branch is the same for a whole triangle.
fn variation(surface: u32, texture: u32, world: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    let footprint = fwidth(uv);
    if surface == SURFACE_PICTURE {
        return textureSampleBias(picture, clamped, uv, -0.5).rgb;
    }
    if surface == SURFACE_TEXTURED {
        return textureSampleBias(textures, repeating, uv, texture, -0.5).rgb;
    }
    if surface < SURFACE_GRASS {
        return vec3(1.0);
    }
    let on_wall = vec2(select(world.x, world.z, abs(normal.x) > abs(normal.z)), 0.4 * world.y);
    let flat = select(on_wall, world.xz, abs(normal.y) > 0.6);
    let broad = mottle(flat, 41.0, 0.0);
    let fine = mottle(flat, 2.3, 0.0);
    let weathered = 1.0 + 0.3 * broad.g + 0.18 * broad.b + 0.16 * fine.g + 0.14 * fine.a;
    switch surface {
        case SURFACE_GRASS: {
            let mown = stripes(uv, footprint);
            let lean = 0.15 * mown.x + 0.09 * mown.y;
            let blades = grain(flat);
            let dry = 0.4 * broad.r + 0.15 * broad.b + 0.3 * fine.g + 0.5 * blades.b + lean;
            return (1.0 + lean + 0.1 * broad.g + 0.1 * fine.r + 0.6 * blades.b + 0.9 * blades.a)
                * (1.0 + dry * vec3(0.6, 0.1, 0.0));
        }
        case SURFACE_DIRT: {
            let trodden = saturate(uv.x * (1.0 + 2.0 * fine.r + broad.a));
            let damp = 0.35 * broad.r + 0.2 * broad.b + 0.1 * broad.a + 0.3 * trodden;
            let clods = dot(grain(flat), vec4(0.1, 0.3, 0.45, 0.5));
            return (1.0 + clods * (0.7 + 1.5 * trodden)) * (1.0 - damp * vec3(0.8, 1.0, 1.1));
        }
        case SURFACE_BRICKS: {
            let laid = courses(uv / BRICK, footprint / BRICK, vec2(0.05, 0.15), 0.5);
            return weathered * (1.0 + 0.45 * laid.y) * mix(vec3(1.0), vec3(1.4, 3.4, 5.0), laid.x);
        }
        case SURFACE_SLABS: {
            let laid = courses(uv / SLAB, footprint / SLAB, vec2(0.025), 0.0);
            return vec3(weathered * (1.0 + 0.22 * laid.y) * (1.0 - 0.55 * laid.x));
        }
        case SURFACE_PANELS: {
            let from_seam = abs(fract(uv.x + 0.5) - 0.5);
            let width = max(footprint.x, 0.012);
            let seam = saturate(1.0 - from_seam / width) * 0.012 / width;
            return vec3((1.0 - 0.7 * seam) * (1.0 + 0.2 * broad.g + 0.08 * fine.r));
        }
        default: {
            return vec3(weathered);
        }
    }
}

fn surface_of(in: Corner, surface: u32) -> Surface {
    has_noise = in.surface_noise_texture.y != 0u;
    let normal = normalize(in.normal_v.xyz);
    let uv = vec2(in.world_u.w, in.normal_v.w);
    let albedo =
        in.color * variation(surface, in.surface_noise_texture.z, in.world_u.xyz, normal, uv);
    return Surface(
        vec4(albedo, in.now_occlusion.w),
        vec4(normal * 0.5 + 0.5, 1.0),
        in.material,
        0.5 * (in.now_occlusion.xy / in.now_occlusion.z - in.then.xy / max(in.then.z, 1e-3)),
    );
}

// A pipeline for each kind of surface, so that none pays for the code of the others.
@fragment fn plain_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_PLAIN); }
@fragment fn grass_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_GRASS); }
@fragment fn dirt_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_DIRT); }
@fragment fn concrete_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_CONCRETE); }
@fragment fn panels_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_PANELS); }
@fragment fn bricks_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_BRICKS); }
@fragment fn slabs_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_SLABS); }
@fragment fn picture_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_PICTURE); }
@fragment fn textured_surface(in: Corner) -> Surface { return surface_of(in, SURFACE_TEXTURED); }
@fragment fn mixed_surface(in: Corner) -> Surface {
    return surface_of(in, in.surface_noise_texture.x);
}
