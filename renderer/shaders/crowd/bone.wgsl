// A bone in 16 bytes: a 16-bit quaternion, and a 22/22/20-bit position within 8 m of the person.
#include "crowd/layout.wgsl"

const BONE_REACH = 8.0;
const BONE_STEPS = vec3(262144.0, 262144.0, 65536.0);

struct Bone { rotation: vec4f, translation: vec3f }

fn pack_bone(bone: Bone) -> vec4u {
    let near = clamp(bone.translation, vec3(-BONE_REACH), vec3(BONE_REACH - 0.001));
    let steps = vec3u((near + BONE_REACH) * BONE_STEPS + 0.5);
    return vec4(
        pack2x16snorm(bone.rotation.xy),
        pack2x16snorm(bone.rotation.zw),
        steps.x | (steps.z << 22u),
        steps.y | ((steps.z >> 10u) << 22u),
    );
}

// Two signed 16-bit numbers, the low one first.
fn halves(word: u32) -> vec2f {
    return vec2f(bitcast<vec2i>(vec2(word << 16u, word)) >> vec2(16u));
}

fn unpack_rotation(words: vec2u) -> vec4f {
    return vec4(halves(words.x), halves(words.y)) * (1.0 / 32767.0);
}

fn unpack_position(words: vec2u) -> vec3f {
    return vec3(halves(words.x), halves(words.y).x) * (1.0 / POSITION_STEPS);
}

fn unpack_bone(words: vec4u) -> Bone {
    let steps = vec3(words.z & 0x3fffffu, words.w & 0x3fffffu,
        (words.z >> 22u) | ((words.w >> 22u) << 10u));
    return Bone(unpack_rotation(words.xy), vec3f(vec3i(steps)) * (1.0 / BONE_STEPS) - BONE_REACH);
}

fn carry(bone: Bone, point: vec3f) -> vec3f {
    return rotate(bone.rotation, point) + bone.translation;
}
