// Poses everyone who is in some view. `Pose::of_record` in stadium-pack is the reference implementation.
//
// The first pass leaves each bone relative to its parent. The second replaces it with the
// transform that takes a vertex from the rest pose to its place around the person, in world axes.
#include "crowd/inputs.wgsl"
#include "crowd/bone.wgsl"

const PEOPLE_PER_GROUP = GROUP / BONE_BLOCK;

var<storage> joints: Joints;
var<storage> tracks: Tracks;
var<storage> keys: Quads;
var<storage> allocation: Allocation;
var<storage> people: People;
var<storage> bone_owners: Words;
var<storage> posed: Words;
var<storage, read_write> bones: Quads;

var<workgroup> local_bones: array<vec4u, PEOPLE_PER_GROUP * BONES>;

// The rotation goes the short way round.
fn blend(a: Bone, b: Bone, share: f32) -> Bone {
    let toward = select(share, -share, dot(a.rotation, b.rotation) < 0.0);
    let rotation = normalize(a.rotation * (1.0 - share) + b.rotation * toward);
    return Bone(rotation, mix(a.translation, b.translation, share));
}

fn key(row: u32) -> Bone {
    let words = keys.at[row];
    return Bone(unpack_rotation(words.xy), unpack_position(words.zw));
}

// Phase 1 is the track's own last key, so the next track never bleeds in.
fn sample_track(row: u32, phase: f32) -> Bone {
    let track = tracks.at[row];
    let at = phase * f32(track.keys - 1u);
    let before = min(u32(at), track.keys - 2u);
    return blend(key(track.first_key + before), key(track.first_key + before + 1u),
        at - f32(before));
}

fn blend_motions(person: u32, bone: u32) -> Bone {
    let weights = unpack4x8unorm(records.at[person].weights_excitement);
    let body = records.at[person].body;
    var clips = vec2(body & 0xffffu, body >> 16u);
    var phases = unpack2x16unorm(records.at[person].body_phase);
    var weight = weights.x;
    if ((crowd.face_bones[bone / 32u] >> (bone % 32u)) & 1u) != 0u {
        let face = records.at[person].face_phase_face;
        clips = crowd.body_clips + vec2((face >> 16u) & 255u, face >> 24u);
        phases = unpack4x8unorm(face).xy;
        weight = weights.y;
    }
    let rows = (models.at[model_of(person)].skeleton * crowd.clips + clips) * BONES + bone;

    // Most people are not in a cross-fade, and need one sample.
    let faded_out = weight == 0.0;
    let leading =
        sample_track(select(rows.y, rows.x, faded_out), select(phases.y, phases.x, faded_out));
    if faded_out || weight == 1.0 {
        return leading;
    }
    return blend(sample_track(rows.x, phases.x), leading, weight);
}

@compute @workgroup_size(GROUP)
fn pose_local(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let at = unfold(group) * GROUP + lane;
    if at >= allocation.pose_local.w {
        return;
    }
    let person = bone_owners.at[at / BONE_BLOCK];
    let bone = crowd.first_bone + at - people.at[person].first_bone;
    if bone >= BONES {
        return;
    }
    var local = blend_motions(person, bone);
    if bone == 0u {
        let yaw = yaw_of(person);
        local = Bone(compose(yaw, local.rotation), rotate(yaw, local.translation));
    } else if bone == crowd.head_bone || bone == crowd.neck_bone {
        let share = select(vec2(crowd.neck_share, 0.0), vec2(1.0), bone == crowd.head_bone);
        let gaze = halves(records.at[person].gaze) * (PI / 32768.0) * share;
        let look = compose(turn(vec3(0.0, 1.0, 0.0), gaze.x), turn(vec3(1.0, 0.0, 0.0), -gaze.y));
        local.rotation = compose(look, local.rotation);
    }
    bones.at[crowd.first_bone + at] = pack_bone(local);
}

// Each thread walks from its bones up to the root, which needs only the one barrier.
@compute @workgroup_size(GROUP)
fn pose_hierarchy(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let at = unfold(group) * PEOPLE_PER_GROUP + lane / BONE_BLOCK;
    let locals = lane / BONE_BLOCK * BONES;
    var count = 0u;
    var first_bone = 0u;
    var first_joint = 0u;
    if at < allocation.pose_hierarchy.w {
        let person = posed.at[at];
        count = min(people.at[person].bones, BONES);
        first_bone = people.at[person].first_bone;
        first_joint = models.at[model_of(person)].skeleton * BONES;
    }
    for (var bone = lane % BONE_BLOCK; bone < count; bone += BONE_BLOCK) {
        local_bones[locals + bone] = bones.at[first_bone + bone];
    }
    workgroupBarrier();

    for (var bone = lane % BONE_BLOCK; bone < count; bone += BONE_BLOCK) {
        var whole = unpack_bone(local_bones[locals + bone]);
        var ancestor = bone;
        while ancestor != 0u {
            ancestor = joints.at[first_joint + ancestor].parent;
            let above = unpack_bone(local_bones[locals + ancestor]);
            whole = Bone(compose(above.rotation, whole.rotation), carry(above, whole.translation));
        }
        whole.rotation = normalize(whole.rotation);
        whole.translation = carry(whole, -joints.at[first_joint + bone].position);
        bones.at[first_bone + bone] = pack_bone(whole);
    }
}
