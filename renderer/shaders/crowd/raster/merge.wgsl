// Draws what the compute rasteriser left in its buffers into the attachments, through their depth
// test. Each tile that it touched is a quad.
#include "crowd/view.wgsl"
#include "raster/packed_surface.wgsl"

var tiles: Table;
// The camera's visibility buffer, and a cascade's depths.
var pixels: Table;
var depths: Table;
var surfaces: Table;

struct TileCorner {
    @builtin(position) place: vec4f,
    // The buffers' pitch, the viewport's origin in terms of it, and whether near is 0.
    @location(0) @interpolate(flat) addressing: vec3u,
}

struct MergedSurface {
    @builtin(frag_depth) depth: f32,
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) material: vec4f,
    @location(3) velocity: vec2f,
}

fn corner_of_tile(vertex: u32) -> TileCorner {
    let view = current_view;
    let tile = vertex / 6u;
    // Two triangles, or for a tile that was not touched two points.
    let corner = (vec2(0x32u, 0x2cu) >> vec2(vertex % 6u)) & vec2(texel(tiles, tile).x);
    let pixel = (vec2(tile % tiles_across(view), tile / tiles_across(view)) + corner) * MERGE_TILE;
    let pitch = u32(view.size.x);
    return TileCorner(vec4(min(vec2f(pixel) / view.size, vec2(1.0)) * 2.0 - 1.0, 0.5, 1.0),
        vec3(pitch, view.origin.y * pitch + view.origin.x, view.standard_depth));
}

@vertex
fn tile_corner(@builtin(vertex_index) vertex: u32) -> TileCorner {
    return corner_of_tile(vertex);
}

fn index_of(in: TileCorner) -> u32 {
    return u32(i32(in.place.y)) * in.addressing.x + u32(i32(in.place.x)) - in.addressing.y;
}

// An empty pixel is at the far plane, so it changes nothing.
@fragment
fn merge_cascade(in: TileCorner) -> @builtin(frag_depth) f32 {
    return depth_of(texel(depths, index_of(in)).x, in.addressing.z != 0u);
}

@fragment
fn merge_depth(in: TileCorner) -> @builtin(frag_depth) f32 {
    return depth_of(texel(pixels, index_of(in)).y, in.addressing.z != 0u);
}

@fragment
fn merge_surface(in: TileCorner) -> MergedSurface {
    let nearness = texel(pixels, index_of(in)).y;
    if nearness == 0u {
        discard;
    }
    let surface = unpack_surface(texel(surfaces, index_of(in)));
    return MergedSurface(depth_of(nearness, in.addressing.z != 0u), surface.albedo, surface.normal,
        surface.material, surface.velocity);
}
