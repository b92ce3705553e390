// Blends decals into what the base pass wrote. Occlusion and velocity stay those of the surface.
diagnostic(off, derivative_uniformity);
#include "crowd/skinning.wgsl"
#include "decals/layout.wgsl"

// Off the surface, in metres: more than a position 1 km from the origin is rounded by.
const LIFT = 0.0002;
// The width of a picture's raised rim, in pictures.
const RIM = 0.006;

var<storage> decal_rows: DecalRows;
var<storage> decal_points: DecalPoints;
var<storage> decal_slots: Slots;
var decal_pictures: texture_2d_array<f32>;
var clamped: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) normal_u: vec4f,
    @location(1) tangent_v: vec4f,
    @location(2) facing_fade: vec2f,
    // Roughness, relief, softness and the picture's layer.
    @location(3) @interpolate(flat) finish: vec4f,
}

// As `Surface`, but each is premultiplied by its alpha, which is how much of it applies.
struct Blended {
    @location(0) albedo: vec4f,
    @location(1) normal: vec4f,
    @location(2) material: vec4f,
    @location(3) velocity: vec4f,
}

// A mix of the skinned corners is on the drawn triangle in any pose, which a vertex with a mix of
// their weights is not.
fn on_the_skin(point: DecalPoint, slot: Slot) -> vec3f {
    let shares = unpack2x16unorm(point.shares);
    let rows = slot.first_vertex + vec3(point.corners[0], point.corners[1], point.corners[2]);
    let a = skin_vertex(texel(skin, rows.x), vec3(0.0), slot.first_bone).offset;
    if point.shares == 0u {
        return a;
    }
    let b = skin_vertex(texel(skin, rows.y), vec3(0.0), slot.first_bone).offset;
    let c = skin_vertex(texel(skin, rows.z), vec3(0.0), slot.first_bone).offset;
    return a + (b - a) * shares.x + (c - a) * shares.y;
}

@vertex
fn decal_corner(@builtin(instance_index) decal: u32, @builtin(vertex_index) index: u32) -> Corner {
    let view = current_view;
    let point = decal_points.at[index];
    let normal_facing = unpack4x8snorm(point.normal_facing);
    let is_worn = decal_rows.at[decal].wearer != ON_SCENERY;
    var world = bitcast<vec3f>(vec3(point.corners[0], point.corners[1], point.corners[2]));
    var normal = normal_facing.xyz;
    var tangent = unpack4x8snorm(point.tangent).xyz;
    var is_shown = true;
    if is_worn {
        let slot = decal_slots.at[decal];
        let own = vec4(0u, 0u, point.bones, point.weights);
        let object = (texel(skin, slot.first_vertex + point.corners[0]).y >> 16u) & 255u;
        is_shown = shows(slot, object);
        world = slot.position + on_the_skin(point, slot);
        normal = skin_vertex(own, normal, slot.first_bone).normal;
        tangent = skin_vertex(own, tangent, slot.first_bone).normal;
    }
    let wide = pixels_across(decal_rows.at[decal].width, world, view.clip_from_world, view.size.y);
    let uv = unpack2x16unorm(point.uv);
    return Corner(
        select(vec4(2.0, 2.0, 2.0, 1.0), to_clip(view, world + normal * LIFT), is_shown),
        vec4(normal, uv.x),
        vec4(tangent, uv.y),
        vec2(normal_facing.w, smoothstep(DECAL_GONE, DECAL_FADES, wide)),
        vec4(decal_rows.at[decal].roughness, decal_rows.at[decal].relief, f32(is_worn),
            f32(decal_rows.at[decal].layer)),
    );
}

fn ink_at(uv: vec2f, layer: f32) -> vec4f {
    return textureSampleBias(decal_pictures, clamped, uv, u32(layer), -0.5);
}

@fragment
fn decal_coat(in: Corner) -> Blended {
    let uv = vec2(in.normal_u.w, in.tangent_v.w);
    let layer = in.finish.w;
    // Where the surface runs along the box, the picture would be a smear.
    let strength = in.facing_fade.y * smoothstep(0.0, 0.3, in.facing_fade.x);
    let ink = ink_at(uv, layer) * strength;

    // The picture's alpha is its height, so only its edges turn the normal.
    var rim = vec4(0.0);
    if in.finish.y > 0.0 {
        let tilt = in.finish.y * vec2(
            ink_at(uv - vec2(RIM, 0.0), layer).a - ink_at(uv + vec2(RIM, 0.0), layer).a,
            ink_at(uv + vec2(0.0, RIM), layer).a - ink_at(uv - vec2(0.0, RIM), layer).a);
        let normal = in.normal_u.xyz;
        let turned = normal + in.tangent_v.xyz * tilt.x + cross(normal, in.tangent_v.xyz) * tilt.y;
        let unit = turned * inverseSqrt(max(dot(turned, turned), 1e-12));
        rim = vec4(unit * 0.5 + 0.5, 1.0) * saturate(4.0 * length(tilt)) * strength;
    }
    return Blended(ink, rim, vec4(in.finish.x, 0.0, in.finish.z, 1.0) * ink.a, vec4(0.0));
}
