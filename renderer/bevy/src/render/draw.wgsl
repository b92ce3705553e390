// The entry points that draw the crowd into Bevy's passes. It follows crowd/draw.wgsl and
// crowd/raster/merge.wgsl, and pipelines.rs sets its definitions.

#ifdef SURFACES
#import bevy_pbr::{mesh_types, pbr_functions, pbr_types}
#ifdef FORWARD
#import bevy_pbr::{mesh_view_bindings, view_transformations}
#else ifdef DEFERRED_PREPASS
#import bevy_pbr::pbr_deferred_functions
#endif
#endif

fn bevy_depth(depth: f32) -> f32 {
#ifdef CASCADE
    return min(depth * f32(#{DEPTH_RANGE}), 1.0);
#else
    return depth;
#endif
}

fn bevy_clip(clip: vec4f) -> vec4f {
    return vec4(clip.x, -clip.y, bevy_depth(clip.z), clip.w);
}

#ifdef MERGED
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> TileCorner {
    let corner = corner_of_tile(index);
    return TileCorner(bevy_clip(corner.place), corner.addressing);
}
#else ifdef SURFACES
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    var corner = culled_corner(index);
    corner.clip = bevy_clip(corner.clip);
    return corner;
}
#else ifdef CUT_OUTS
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> CutOutCorner {
    let corner = culled_cut_out_corner(index);
    return CutOutCorner(bevy_clip(corner.clip), corner.uv, corner.page);
}
#else
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) @invariant vec4f {
    return bevy_clip(culled_position(index));
}
#endif

#ifdef SURFACES
struct Output {
#ifdef MERGED
    @builtin(frag_depth) depth: f32,
#endif
#ifdef FORWARD
    @location(0) colour: vec4f,
#else
#ifdef NORMAL_PREPASS
    @location(0) normal: vec4f,
#endif
#ifdef MOTION_VECTOR_PREPASS
    @location(1) motion: vec2f,
#endif
#ifdef DEFERRED_PREPASS
    @location(2) deferred: vec4u,
    @location(3) lighting_pass: u32,
#endif
#endif
}

fn pbr_input_of(surface: Surface, place: vec4f) -> pbr_types::PbrInput {
    var pbr = pbr_types::pbr_input_new();
    let glow = BRIGHTEST_EMISSIVE * surface.material.w * surface.material.w;
    pbr.material.base_color = vec4(surface.albedo.rgb, 1.0);
    pbr.material.emissive = vec4(surface.albedo.rgb * glow, 0.0);
    pbr.material.perceptual_roughness = surface.material.x;
    pbr.material.metallic = surface.material.y;
    pbr.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    pbr.flags = mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT;
    pbr.diffuse_occlusion = vec3(surface.albedo.a);
    pbr.specular_occlusion = surface.albedo.a;
    pbr.frag_coord = place;
    pbr.N = normalize(surface.normal.xyz * 2.0 - 1.0);
    pbr.world_normal = pbr.N;
    return pbr;
}

#ifdef FORWARD
fn lit(unplaced: pbr_types::PbrInput) -> vec4f {
    var pbr = unplaced;
    let ndc = view_transformations::frag_coord_to_ndc(pbr.frag_coord);
    pbr.world_position = vec4(view_transformations::position_ndc_to_world(ndc), 1.0);
    pbr.is_orthographic = mesh_view_bindings::view.clip_from_view[3].w == 1.0;
    pbr.V = pbr_functions::calculate_view(pbr.world_position, pbr.is_orthographic);
#ifdef SCREEN_SPACE_AMBIENT_OCCLUSION
    let open = textureLoad(mesh_view_bindings::screen_space_ambient_occlusion_texture,
        vec2i(pbr.frag_coord.xy), 0).r;
    pbr.diffuse_occlusion = min(pbr.diffuse_occlusion, vec3(open));
    pbr.specular_occlusion = min(pbr.specular_occlusion, open);
#endif
    return pbr_functions::main_pass_post_lighting_processing(pbr,
        pbr_functions::apply_pbr_lighting(pbr));
}
#endif

fn output_of(surface: Surface, place: vec4f) -> Output {
    let pbr = pbr_input_of(surface, place);
    var out: Output;
#ifdef MERGED
    out.depth = place.z;
#endif
#ifdef FORWARD
    out.colour = lit(pbr);
#else
#ifdef NORMAL_PREPASS
    out.normal = surface.normal;
#endif
#ifdef MOTION_VECTOR_PREPASS
    out.motion = surface.velocity;
#endif
#ifdef DEFERRED_PREPASS
    out.deferred = pbr_deferred_functions::deferred_gbuffer_from_pbr_input(pbr);
    out.lighting_pass = pbr.material.deferred_lighting_pass_id;
#endif
#endif
    return out;
}

#ifdef MERGED
@fragment
fn fragment(in: TileCorner) -> Output {
    let nearness = texel(pixels, index_of(in)).y;
    if nearness == 0u {
        discard;
    }
    return output_of(unpack_surface(texel(surfaces, index_of(in))),
        vec4(in.place.xy, depth_of(nearness, false), 1.0));
}
#else
@fragment
fn fragment(in: Corner) -> Output {
    let surface = drawn_surface(in);
#ifdef CUT_OUTS
    discard_if_clear(in.page_art & PAGE_MASK, in.uv_pattern_uv.xy);
#endif
    return output_of(surface, in.clip);
}
#endif

#else ifdef MERGED
@fragment
fn fragment(in: TileCorner) -> @builtin(frag_depth) f32 {
#ifdef SHADOW
    return bevy_depth(depth_of(texel(depths, index_of(in)).x, false));
#else
    return depth_of(texel(pixels, index_of(in)).y, false);
#endif
}
#else ifdef CUT_OUTS
@fragment
fn fragment(in: CutOutCorner) {
    discard_if_clear(in.page, in.uv);
}
#endif
