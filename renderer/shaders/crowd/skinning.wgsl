// From a vertex of the pack to clip space. The triangle cull and every draw go through here.
#include "crowd/bone.wgsl"
#include "crowd/view.wgsl"

var slots: Table;
var skin: Table;
var bones: Table;

struct Skinned {
    // From the person's origin, in world axes.
    offset: vec3f,
    normal: vec3f,
}

// Bones from `count` on are taken from `fallback`: last frame may have had a smaller tier.
fn skin_by(vertex: vec4u, normal: vec3f, first_bone: u32, count: u32, fallback: u32) -> Skinned {
    let rest = unpack_position(vertex.xy);
    var sum = Skinned();
    var names = vertex.z;
    var weights = vertex.w;
    loop {
        let name = names & 255u;
        let bone = unpack_bone(texel(bones, select(fallback, first_bone, name < count) + name));
        let weight = f32(i32(weights & 255u)) * (1.0 / 255.0);
        sum.offset += weight * carry(bone, rest);
        sum.normal += weight * rotate(bone.rotation, normal);
        names >>= 8u;
        weights >>= 8u;
        // Weights are sorted, so the loop ends at the first zero.
        if weights == 0u { break; }
    }
    return sum;
}

fn skin_vertex(vertex: vec4u, normal: vec3f, first_bone: u32) -> Skinned {
    return skin_by(vertex, normal, first_bone, 256u, 0u);
}
