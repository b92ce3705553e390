// From a vertex of the scenery to a pixel's surface. Both rasterisers shade with this. Whoever
// includes it defines `sample_noise`.
#include "scenery/pan.wgsl"
#include "surface.wgsl"

// In units of `uv`.
const BRICK = vec2(0.125, 0.0417);
const SLAB = 0.5;

var<immediate> current_view: SceneryView;
var<uniform> scenery: SceneryUniforms;
var placements: Table;
var materials: Table;
var batch_slots: Table;
var part_vertices: Table;
var noise: texture_2d<f32>;
var repeating: sampler;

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

fn foot_occlusion(placement: Placement, position: vec3f) -> f32 {
    return 1.0 - unpack4x8unorm(placement.tint_shade).a * saturate(1.0 - position.y);
}

fn base_corner(
    view: SceneryView,
    index: u32,
    may_move: bool,
    at_rest: vec3f,
    normal_at_rest: vec3f,
    uv: vec2f,
    material_id: u32,
) -> Corner {
    let placement = placement_in(placements, index);
    let pan = pan_of(placement);
    let position = folded(pan, material_id, at_rest);
    let normal = folded_normal(pan, material_id, normal_at_rest);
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
    return Corner(
        jittered(view, now),
        vec4(world.xyz, uv.x),
        vec4(rotate(placement.rotation, normal / placement.scale), uv.y),
        vec4(now.xyw, foot_occlusion(placement, at_rest)),
        (scenery.previous_clip_from_world * before).xyw,
        linear_color(material.color_surface) * tint,
        vec4(finish.xy, 0.0, sqrt(emissive / BRIGHTEST_EMISSIVE)),
        vec3(surface, scenery.surface_noise, material.texture),
    );
}

// Four sizes of noise about 0, which repeat every so many metres.
fn mottle(flat: vec2f, metres: f32, bias: f32) -> vec4f {
    if !has_noise {
        return vec4(0.0);
    }
    return sample_noise(flat, metres, bias) - 0.5;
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

// Where a point lies in the plane that noise is laid on: the floor, or the nearest wall.
fn flattened(world: vec3f, normal: vec3f) -> vec2f {
    let on_wall = vec2(select(world.x, world.z, abs(normal.x) > abs(normal.z)), 0.4 * world.y);
    return select(on_wall, world.xz, abs(normal.y) > 0.6);
}

// The factor on the colour of concrete, panels, bricks and slabs.
fn masonry(surface: u32, flat: vec2f, uv: vec2f, footprint: vec2f) -> vec3f {
    let broad = mottle(flat, 41.0, 0.0);
    let fine = mottle(flat, 2.3, 0.0);
    let weathered = 1.0 + 0.3 * broad.g + 0.18 * broad.b + 0.16 * fine.g + 0.14 * fine.a;
    switch surface {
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

// `variation` is the factor on the material's colour.
fn surface_with(in: Corner, variation: vec3f) -> Surface {
    return Surface(
        vec4(in.color * variation, in.now_occlusion.w),
        vec4(normalize(in.normal_v.xyz) * 0.5 + 0.5, 1.0),
        in.material,
        0.5 * (in.now_occlusion.xy / in.now_occlusion.z - in.then.xy / max(in.then.z, 1e-3)),
    );
}
