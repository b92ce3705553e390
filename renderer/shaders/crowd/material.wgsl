// From a vertex of the pack to a pixel's surface. Both rasterisers shade with this.
#include "crowd/inputs.wgsl"
#include "crowd/skinning.wgsl"
#include "surface.wgsl"

// Where a pixel covers more metres than this, the normal map is too fine to see.
const COARSEST_BUMP = 0.02;
// Half a mip level.
const ART_SHARPENING = 0.70710678;
const NO_ART = 0xffffu;
// The source of a swatch that gives off light, and how many times its albedo that light is.
const LIGHT_SWATCH = 4u;
const GLOW = 6.0;
const PAGE_MASK = 0x1fffu;

var shade: Table;
var swatches: Table;
var patterns: Table;
var people: Table;
var labels: Table;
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
    // 13 bits, 2 for its matter, whether it glows, and 16 bits.
    @location(5) @interpolate(flat) page_art: u32,
}

// How things change from a pixel to the next one across, and to the next one down.
struct Gradients { offset: mat2x3f, uv_pattern_uv: mat2x4f }

// What all of a chunk's vertices share.
struct Look {
    record: Record,
    person: Person,
    first_swatch: u32,
    debug_color: vec3f,
}

fn rest_normal(word: u32) -> vec3f {
    let folded = vec2f(vec2(word, word >> 11u) & vec2(2047u)) / 1023.0 - 1.0;
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3(folded - sign(folded) * max(-z, 0.0), z));
}

fn paint_of(look: Look, swatch: u32) -> vec3f {
    let team = texel(patterns, 2u * (look.record.props_palette_pattern >> 24u));
    return linear_color(vec4(swatch, team.xy, look.record.card_flags)[(swatch >> 24u) & 3u]);
}

fn art_of(record: Record, panel: u32) -> u32 {
    let word = 2u + select(panel, 0u, panel == NO_PANEL) / 2u;
    let pair = texel(patterns, 2u * (record.props_palette_pattern >> 24u) + word / 4u)[word % 4u];
    return select((pair >> (16u * (panel % 2u))) & 0xffffu, NO_ART, panel == NO_PANEL);
}

fn debug_color(slot: Slot, record: Record, person: Person) -> vec3f {
    let show = crowd.show;
    let label = select(texel(labels, slot.person).x, slot.chunk, show == SHOW_CHUNK);
    // Neighbouring numbers get far-apart hues.
    var turns = f32((label * 40503u) & 0xffffu) / 65536.0;
    turns = select(turns, 0.8 * f32(lod_in(person.lods, 0u)) / f32(LODS - 1u), show == SHOW_LOD);
    turns = select(turns, f32(5u - person.bones / BONE_BLOCK) / 6.0, show == SHOW_BONE_TIER);
    turns = select(turns, 0.66 - 0.66 * unpack4x8unorm(record.weights_excitement).z,
        show == SHOW_EXCITEMENT);
    let is_label = (show == SHOW_CHUNK) | (show == SHOW_LABEL);
    let strength = select(1.0, select(0.45, 0.9, label % 3u != 0u), is_label);
    return select(mix(vec3(0.04), hue(turns), strength), paint_of_id(record.id), show == SHOW_ID);
}

fn look_of(slot: Slot) -> Look {
    let record = record_at(slot.person);
    let person = person_in(people, slot.person);
    let model = model_at(model_of(record));
    let palette =
        model.first_palette + ((record.props_palette_pattern >> 16u) & 255u) % model.palettes;
    return Look(record, person, palette * PALETTE_SLOTS, debug_color(slot, record, person));
}

fn velocity_of(view: CrowdView, slot: Slot, person: Person, vertex: vec4u, world: vec3f) -> vec2f {
    let before = skin_by(vertex, vec3(0.0), person.previous_first_bone,
        person.previous_bones_row & 255u, slot.first_bone);
    let then = crowd.previous_clip_from_world * vec4(person.previous_position + before.offset, 1.0);
    let now = view.clip_from_world * vec4(world, 1.0);
    return 0.5 * (now.xy / max(now.w, 1e-3) - then.xy / max(then.w, 1e-3));
}

fn corner_of(view: CrowdView, slot: Slot, look: Look, vertex: u32) -> Corner {
    let skin_words = texel(skin, vertex);
    let words = texel(shade, vertex);
    let skinned = skin_vertex(skin_words, rest_normal(words.x), slot.first_bone);
    let world = slot.position + skinned.offset;
    let velocity = velocity_of(view, slot, look.person, skin_words, world);

    let swatch = texel(swatches, look.first_swatch + (skin_words.y >> 24u)).x;
    let paint = select(look.debug_color, paint_of(look, swatch), crowd.show == SHOW_SHADED);
    let glows = u32((swatch >> 24u) == LIGHT_SWATCH);
    // Sources 8 and 12 are skin and hair.
    let matter = max(swatch >> 26u, 1u) - 1u;
    let tint_occlusion = unpack4x8unorm(words.w);
    // Neighbours and seats hide the sky from legs and laps, even where they are too small to draw.
    let in_a_row = ((look.record.card_flags >> 24u) & OUT_OF_THE_ROWS) == 0u;
    let among_rows = 1.0 - crowd.row_shade * select(0.3, 1.0, in_a_row)
        * (1.0 - smoothstep(0.3, 1.2, skinned.offset.y));
    return Corner(
        to_clip(view, world),
        vec4(skinned.normal, tint_occlusion.a * among_rows),
        vec4(unpack2x16unorm(words.y), halves(words.z) / PATTERN_STEPS),
        vec4(paint, velocity.x),
        vec4(tint_occlusion.rgb * tint_occlusion.rgb, velocity.y),
        skinned.offset,
        (words.x >> 27u) | (matter << 13u) | (glows << 15u)
            | (art_of(look.record, (words.x >> 22u) & 31u) << 16u),
    );
}

// The tangents come from how position and UV change across the pixel.
fn bump(normal: vec3f, across: mat2x3f, uv_across: mat2x2f, stored: vec3f) -> vec3f {
    let side = sign(dot(cross(across[0], across[1]), normal));
    let dual = mat2x3f(cross(across[1], normal) * side, cross(normal, across[0]) * side);
    let along_u = dual * vec2(uv_across[0].x, uv_across[1].x);
    let along_v = dual * vec2(uv_across[0].y, uv_across[1].y);
    let tilt = stored * 2.0 - 1.0;
    let tangent = along_u * inverseSqrt(max(dot(along_u, along_u), 1e-30));
    let bitangent = along_v * inverseSqrt(max(dot(along_v, along_v), 1e-30));
    // A compressed atlas holds only the first two channels.
    let outward = sqrt(max(1.0 - dot(tilt.xy, tilt.xy), 0.0025));
    return normalize(tangent * tilt.x - bitangent * tilt.y + normal * outward);
}

fn surface_of(in: Corner, gradients: Gradients) -> Surface {
    let is_shaded = crowd.show == SHOW_SHADED;
    let page = in.page_art & PAGE_MASK;
    let uv = in.uv_pattern_uv.xy;
    let uv_across = mat2x2f(gradients.uv_pattern_uv[0].xy, gradients.uv_pattern_uv[1].xy);
    let tile = textureSampleGrad(atlas_color, clamped, uv, page, uv_across[0], uv_across[1]);
    let orm = textureSampleGrad(atlas_orm, clamped, uv, page, uv_across[0], uv_across[1]).rgb;

    var paint = in.paint_velocity_x.rgb;
    if (in.page_art >> 16u) != NO_ART {
        let at = in.uv_pattern_uv.zw;
        let across = gradients.uv_pattern_uv * ART_SHARPENING;
        let ink = textureSampleGrad(art, clamped, at, in.page_art >> 16u, across[0].zw,
            across[1].zw)
            * f32(all(at == saturate(at)));
        paint = ink.rgb + paint * (1.0 - ink.a);
    }
    let albedo = select(0.8 * in.paint_velocity_x.rgb,
        tile.rgb * in.tint_velocity_y.rgb * mix(vec3(1.0), paint, tile.a), is_shaded);

    var normal = in.normal_occlusion.xyz
        * inverseSqrt(max(dot(in.normal_occlusion.xyz, in.normal_occlusion.xyz), 1e-12));
    let across = gradients.offset;
    let strength = saturate(2.0 - 2.0 * min(length(across[0]), length(across[1])) / COARSEST_BUMP);
    if strength > 0.0 {
        let stored =
            textureSampleGrad(atlas_normal, clamped, uv, page, uv_across[0], uv_across[1]).rgb;
        normal = bump(normal, across, uv_across, mix(vec3(0.5, 0.5, 1.0), stored, strength));
    }
    return Surface(
        vec4(albedo, in.normal_occlusion.w * orm.r),
        vec4(normal * 0.5 + 0.5, stored_matter((in.page_art >> 13u) & 3u)),
        vec4(orm.g, orm.b, 1.0, sqrt(GLOW / BRIGHTEST_EMISSIVE) * f32((in.page_art >> 15u) & 1u)),
        vec2(in.paint_velocity_x.w, in.tint_velocity_y.w),
    );
}
