// The scenery's depth and base passes.
diagnostic(off, derivative_uniformity);
#include "scenery/material.wgsl"

var visible: Table;
var picture: texture_2d<f32>;
var textures: texture_2d_array<f32>;
var clamped: sampler;

fn sample_noise(flat: vec2f, metres: f32, bias: f32) -> vec4f {
    return textureSampleBias(noise, repeating, flat / metres, bias);
}

fn depth_corner(placement: Placement, position: vec3f) -> vec4f {
    let view = current_view;
    return jittered(view, view.clip_from_world * place(placement, position));
}

// Every seat casts its shadow folded, so that the static shadows can be cached. One that is down
// has somebody on it, who casts their own.
@vertex
fn scenery_shadow(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) material_id: u32,
) -> @builtin(position) vec4f {
    return depth_corner(placement_in(placements, texel(visible, instance).x),
        folded(pan_lowered_by(0.0), material_id, position));
}

@vertex
fn scenery_base(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) material_id: u32,
) -> Corner {
    let index = texel(visible, instance).x;
    return base_corner(current_view, index, true, position, normal, uv, material_id);
}

@vertex
fn batch_depth(@builtin(vertex_index) index: u32) -> @builtin(position) @invariant vec4f {
    let slot = texel(batch_slots, index / BATCH_VERTICES);
    let vertex = part_vertex_in(part_vertices, slot.y + index % BATCH_VERTICES);
    let placement = placement_in(placements, slot.x);
    return depth_corner(placement, folded(pan_of(placement), vertex.material, vertex.position));
}

@vertex
fn batch_base(@builtin(vertex_index) index: u32) -> Corner {
    let slot = texel(batch_slots, index / BATCH_VERTICES);
    let vertex = part_vertex_in(part_vertices, slot.y + index % BATCH_VERTICES);
    return base_corner(current_view, slot.x, false, vertex.position, normal_of(vertex), vertex.uv,
        vertex.material);
}

// A square wave from -1 to 1 with a period of 2, averaged over the pixel.
fn stripes(at: vec2f, footprint: vec2f) -> vec2f {
    let width = footprint + 0.03;
    return 2.0 * (abs(fract(0.5 * (at - 0.5 * width)) - 0.5)
        - abs(fract(0.5 * (at + 0.5 * width)) - 0.5)) / width;
}

// Blades and clods stand up from the ground, so a low camera sees more of them than mips keep.
fn grain(flat: vec2f) -> vec4f {
    return mottle(flat, 3.7, -1.25);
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
    let flat = flattened(world, normal);
    if surface > SURFACE_DIRT {
        return masonry(surface, flat, uv, footprint);
    }
    let broad = mottle(flat, 41.0, 0.0);
    let fine = mottle(flat, 2.3, 0.0);
    switch surface {
        case SURFACE_GRASS: {
            let mown = stripes(uv, footprint);
            let lean = 0.15 * mown.x + 0.09 * mown.y;
            let blades = grain(flat);
            let dry = 0.4 * broad.r + 0.15 * broad.b + 0.3 * fine.g + 0.5 * blades.b + lean;
            return (1.0 + lean + 0.1 * broad.g + 0.1 * fine.r + 0.6 * blades.b + 0.9 * blades.a)
                * (1.0 + dry * vec3(0.6, 0.1, 0.0));
        }
        default: {
            let trodden = saturate(uv.x * (1.0 + 2.0 * fine.r + broad.a));
            let damp = 0.35 * broad.r + 0.2 * broad.b + 0.1 * broad.a + 0.3 * trodden;
            let clods = dot(grain(flat), vec4(0.1, 0.3, 0.45, 0.5));
            return (1.0 + clods * (0.7 + 1.5 * trodden)) * (1.0 - damp * vec3(0.8, 1.0, 1.1));
        }
    }
}

fn surface_of(in: Corner, surface: u32) -> Surface {
    has_noise = in.surface_noise_texture.y != 0u;
    let normal = normalize(in.normal_v.xyz);
    let uv = vec2(in.world_u.w, in.normal_v.w);
    let texture = in.surface_noise_texture.z;
    return surface_with(in, variation(surface, texture, in.world_u.xyz, normal, uv));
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
