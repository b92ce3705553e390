// The crowd's depth and base passes, for both paths. Vertices are pulled from the pack's tables.
diagnostic(off, derivative_uniformity);
#include "crowd/inputs.wgsl"
#include "crowd/skinning.wgsl"
#include "surface.wgsl"

// A hidden prop's vertices all go here, outside every view.
const NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
// Where a pixel covers more metres than this, the normal map is too fine to see.
const COARSEST_BUMP = 0.02;
const NO_ART = 0xffffu;

var<storage> shade: Quads;
var<storage> swatches: Words;
var<storage> patterns: PatternRows;
var<storage> people: People;
var<storage> labels: Words;
var atlas_color: texture_2d_array<f32>;
var atlas_normal: texture_2d_array<f32>;
var atlas_orm: texture_2d_array<f32>;
var art: texture_2d_array<f32>;
var clamped: sampler;

struct Corner {
    @builtin(position) @invariant clip: vec4f,
    @location(0) normal_occlusion: vec4f,
    @location(1) uv_pattern_uv: vec4f,
    @location(2) paint_velocity_x: vec4f,
    @location(3) tint_velocity_y: vec4f,
    @location(4) offset: vec3f,
    @location(5) @interpolate(flat) page_art: u32,
}

fn is_shown(slot: u32, vertex: u32) -> bool {
    let object = (skin.at[vertex].y >> 16u) & 255u;
    return ((slots.at[slot].objects_vertices_triangles >> object) & 1u) != 0u;
}

// An index of the culled path names a slot and one of its chunk's vertices.
fn vertex_of(index: u32) -> u32 {
    return slots.at[index / CHUNK_VERTICES].first_vertex + index % CHUNK_VERTICES;
}

fn depth_corner(slot: u32, vertex: u32) -> vec4f {
    let skinned = skin_vertex(skin.at[vertex], vec3(0.0), slots.at[slot].first_bone);
    return to_clip(slots.at[slot].position + skinned.offset);
}

@vertex
fn culled_depth(@builtin(vertex_index) index: u32) -> @builtin(position) @invariant vec4f {
    return depth_corner(index / CHUNK_VERTICES, vertex_of(index));
}

@vertex
fn instanced_depth(
    @builtin(instance_index) slot: u32,
    @builtin(vertex_index) vertex: u32,
) -> @builtin(position) @invariant vec4f {
    if !is_shown(slot, vertex) {
        return NOWHERE;
    }
    return depth_corner(slot, vertex);
}

fn rest_normal(word: u32) -> vec3f {
    let folded = vec2f(vec2(word, word >> 11u) & vec2(2047u)) / 1023.0 - 1.0;
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3(folded - sign(folded) * max(-z, 0.0), z));
}

fn paint_of(person: u32, palette_slot: u32) -> vec3f {
    let look = records.at[person].props_palette_pattern;
    let model = model_of(person);
    let palette =
        models.at[model].first_palette + ((look >> 16u) & 255u) % models.at[model].palettes;
    var swatch = swatches.at[palette * PALETTE_SLOTS + palette_slot];
    switch swatch >> 24u {
        case 1u: { swatch = patterns.at[look >> 24u].primary; }
        case 2u: { swatch = patterns.at[look >> 24u].secondary; }
        case 3u: { swatch = records.at[person].card_flags; }
        default: {}
    }
    return linear_color(swatch);
}

fn art_of(person: u32, panel: u32) -> u32 {
    if panel == NO_PANEL {
        return NO_ART;
    }
    let pair = patterns.at[records.at[person].props_palette_pattern >> 24u].layers[panel / 2u];
    return (pair >> (16u * (panel % 2u))) & 0xffffu;
}

// Neighbouring numbers get far-apart hues.
fn label_color(label: u32) -> vec3f {
    let turns = f32((label * 40503u) & 0xffffu) / 65536.0;
    return mix(vec3(0.04), hue(turns), select(0.45, 0.9, label % 3u != 0u));
}

fn debug_color(person: u32, vertex: u32) -> vec3f {
    let lod = lod_in(people.at[person].lods, 0u);
    switch crowd.show {
        case SHOW_LOD: { return hue(0.8 * f32(lod) / f32(LODS - 1u)); }
        case SHOW_BONE_TIER: { return hue(f32(5u - people.at[person].bones / BONE_BLOCK) / 6.0); }
        case SHOW_EXCITEMENT: {
            return hue(0.66 - 0.66 * unpack4x8unorm(records.at[person].weights_excitement).z);
        }
        case SHOW_CHUNK: {
            let mesh = model_of(person) * LODS + lod;
            var chunk = lods.at[mesh].first_chunk + lods.at[mesh].chunks - 1u;
            while chunk > lods.at[mesh].first_chunk && chunks.at[chunk].first_vertex > vertex {
                chunk--;
            }
            return label_color(chunk);
        }
        default: { return label_color(labels.at[person]); }
    }
}

fn velocity_of(person: u32, vertex: vec4u, first_bone: u32, world: vec3f) -> vec2f {
    let first_before = people.at[person].previous_first_bone;
    let before =
        skin_by(vertex, vec3(0.0), first_before, people.at[person].previous_bones, first_bone);
    let then = crowd.previous_clip_from_world
        * vec4(people.at[person].previous_position + before.offset, 1.0);
    let now = view.clip_from_world * vec4(world, 1.0);
    return 0.5 * (now.xy / max(now.w, 1e-3) - then.xy / max(then.w, 1e-3));
}

fn base_corner(slot: u32, vertex: u32) -> Corner {
    let person = slots.at[slot].person;
    let first_bone = slots.at[slot].first_bone;
    let skin_words = skin.at[vertex];
    let words = shade.at[vertex];
    let skinned = skin_vertex(skin_words, rest_normal(words.x), first_bone);
    let world = slots.at[slot].position + skinned.offset;
    let velocity = velocity_of(person, skin_words, first_bone, world);

    var paint = paint_of(person, skin_words.y >> 24u);
    if crowd.show != SHOW_SHADED {
        paint = debug_color(person, vertex);
    }
    let tint_occlusion = unpack4x8unorm(words.w);
    // Neighbours and seats hide the sky from legs and laps, even where they are too small to draw.
    let in_a_row = ((records.at[person].card_flags >> 24u) & OUT_OF_THE_ROWS) == 0u;
    let among_rows = 1.0 - crowd.row_shade * select(0.3, 1.0, in_a_row)
        * (1.0 - smoothstep(0.3, 1.2, skinned.offset.y));
    return Corner(
        to_clip(world),
        vec4(skinned.normal, tint_occlusion.a * among_rows),
        vec4(unpack2x16unorm(words.y), halves(words.z) / PATTERN_STEPS),
        vec4(paint, velocity.x),
        vec4(tint_occlusion.rgb * tint_occlusion.rgb, velocity.y),
        skinned.offset,
        (words.x >> 27u) | (art_of(person, (words.x >> 22u) & 31u) << 16u),
    );
}

@vertex
fn culled_base(@builtin(vertex_index) index: u32) -> Corner {
    return base_corner(index / CHUNK_VERTICES, vertex_of(index));
}

@vertex
fn instanced_base(
    @builtin(instance_index) slot: u32,
    @builtin(vertex_index) vertex: u32,
) -> Corner {
    if !is_shown(slot, vertex) {
        var hidden = Corner();
        hidden.clip = NOWHERE;
        return hidden;
    }
    return base_corner(slot, vertex);
}

// The tangents come from how position and UV change across the pixel.
fn bump(normal: vec3f, across: mat2x3f, uv_across: mat2x2f, texel: vec3f) -> vec3f {
    let side = sign(dot(cross(across[0], across[1]), normal));
    let dual = mat2x3f(cross(across[1], normal) * side, cross(normal, across[0]) * side);
    let along_u = dual * vec2(uv_across[0].x, uv_across[1].x);
    let along_v = dual * vec2(uv_across[0].y, uv_across[1].y);
    let tilt = texel * 2.0 - 1.0;
    let tangent = along_u * inverseSqrt(max(dot(along_u, along_u), 1e-30));
    let bitangent = along_v * inverseSqrt(max(dot(along_v, along_v), 1e-30));
    // A compressed atlas holds only the first two channels.
    let outward = sqrt(max(1.0 - dot(tilt.xy, tilt.xy), 0.0025));
    return normalize(tangent * tilt.x - bitangent * tilt.y + normal * outward);
}

@fragment
fn crowd_surface(in: Corner) -> Surface {
    let page = in.page_art & 0xffffu;
    let uv = in.uv_pattern_uv.xy;
    let tile = textureSample(atlas_color, clamped, uv, page);
    let orm = textureSample(atlas_orm, clamped, uv, page).rgb;

    var paint = in.paint_velocity_x.rgb;
    // The branch is the same for a whole triangle, so derivatives hold inside it.
    if (in.page_art >> 16u) != NO_ART {
        let at = in.uv_pattern_uv.zw;
        let ink = textureSampleBias(art, clamped, at, in.page_art >> 16u, -0.5)
            * f32(all(at == saturate(at)));
        paint = ink.rgb + paint * (1.0 - ink.a);
    }
    var albedo = tile.rgb * in.tint_velocity_y.rgb * mix(vec3(1.0), paint, tile.a);
    if crowd.show != SHOW_SHADED {
        albedo = 0.8 * in.paint_velocity_x.rgb;
    }

    var normal = in.normal_occlusion.xyz
        * inverseSqrt(max(dot(in.normal_occlusion.xyz, in.normal_occlusion.xyz), 1e-12));
    let across = mat2x3f(dpdx(in.offset), dpdy(in.offset));
    let uv_across = mat2x2f(dpdx(uv), dpdy(uv));
    let strength = saturate(2.0 - 2.0 * min(length(across[0]), length(across[1])) / COARSEST_BUMP);
    if strength > 0.0 {
        let texel =
            textureSampleGrad(atlas_normal, clamped, uv, page, uv_across[0], uv_across[1]).rgb;
        normal = bump(normal, across, uv_across, mix(vec3(0.5, 0.5, 1.0), texel, strength));
    }
    return Surface(
        vec4(albedo, in.normal_occlusion.w * orm.r),
        vec4(normal * 0.5 + 0.5, 1.0),
        vec4(orm.g, orm.b, 1.0, 0.0),
        vec2(in.paint_velocity_x.w, in.tint_velocity_y.w),
    );
}
