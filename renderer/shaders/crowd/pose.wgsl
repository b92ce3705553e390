// Poses those who were selected. `Pose::of_record` in stadium-pack is the reference implementation.
//
// Each bone is first found relative to its parent. It then becomes the transform that takes a
// vertex from the rest pose to its place around the person, in world axes.
#include "crowd/inputs.wgsl"
#include "crowd/bone.wgsl"

const PEOPLE_PER_GROUP = GROUP / BONE_BLOCK;

var joints: Table;
var tracks: Table;
var keys: Table;
// This frame's and the last's.
var kept_records: Table;
// A row of those, the first bone, and the number of bones.
var pose_jobs: Table;
var<storage> queue: ClosedQueue;
var<storage, read_write> bones: Quads;

var<workgroup> local_bones: array<vec4u, PEOPLE_PER_GROUP * BONES>;

// Two motions, as rows of the tracks, and how far the second has faded in.
struct Fade { rows: vec2u, phases: vec2f, weight: f32 }

// The rotation goes the short way round.
fn blend(a: Bone, b: Bone, share: f32) -> Bone {
    let toward = select(share, -share, dot(a.rotation, b.rotation) < 0.0);
    let rotation = normalize(a.rotation * (1.0 - share) + b.rotation * toward);
    return Bone(rotation, mix(a.translation, b.translation, share));
}

fn key(row: u32) -> Bone {
    let words = texel(keys, row);
    return Bone(unpack_rotation(words.xy), unpack_position(words.zw));
}

// Phase 1 is the track's own last key, so the next track never bleeds in.
fn sample_track(row: u32, phase: f32) -> Bone {
    let track = Track(texel(tracks, row).x, texel(tracks, row).y);
    let at = phase * f32(track.keys - 1u);
    let before = min(u32(at), track.keys - 2u);
    return blend(key(track.first_key + before), key(track.first_key + before + 1u),
        at - f32(before));
}

// Most people are not in a cross-fade, and need one sample.
fn sample_fade(fade: Fade, bone: u32) -> Bone {
    var from_second = fade.weight == 1.0;
    var first = Bone();
    var last: Bone;
    loop {
        last = sample_track(select(fade.rows.x, fade.rows.y, from_second) + bone,
            select(fade.phases.x, fade.phases.y, from_second));
        if from_second || fade.weight == 0.0 { break; }
        first = last;
        from_second = true;
    }
    if fade.weight > 0.0 && fade.weight < 1.0 {
        return blend(first, last, fade.weight);
    }
    return last;
}

fn fade_of(record: Record, first_clips: vec2u, is_face: bool) -> Fade {
    let weights = unpack4x8unorm(record.weights_excitement);
    let face = record.face_phase_face;
    let clips = select(first_clips.x + vec2(record.body & 0xffffu, record.body >> 16u),
        first_clips.y + vec2((face >> 16u) & 255u, face >> 24u), is_face);
    return Fade(clips * BONES,
        select(unpack2x16unorm(record.body_phase), unpack4x8unorm(face).xy, is_face),
        select(weights.x, weights.y, is_face));
}

// Turns a bone by its share of the gaze, or the root by the person's yaw.
fn turned(local: Bone, record: Record, gaze_share: vec2f, is_root: bool) -> Bone {
    let gaze = halves(record.gaze) * (PI / 32768.0) * gaze_share;
    let yaw = turn(vec3(0.0, 1.0, 0.0), select(gaze.x, yaw_angle(record), is_root));
    let look = compose(yaw, turn(vec3(1.0, 0.0, 0.0), -gaze.y));
    return Bone(compose(look, local.rotation),
        select(local.translation, rotate(yaw, local.translation), is_root));
}

// Each thread walks from its bone up to the root, which needs only the one barrier.
fn resolve(locals: u32, first_joint: u32, bone: u32) -> Bone {
    var whole = unpack_bone(local_bones[locals + bone]);
    let joint = texel(joints, first_joint + bone);
    var ancestor = joint.w;
    if bone != 0u {
        loop {
            let above = unpack_bone(local_bones[locals + ancestor]);
            whole = Bone(compose(above.rotation, whole.rotation), carry(above, whole.translation));
            if ancestor == 0u { break; }
            ancestor = texel(joints, first_joint + ancestor).w;
        }
    }
    whole.rotation = normalize(whole.rotation);
    return Bone(whole.rotation, carry(whole, -bitcast<vec3f>(joint.xyz)));
}

@compute @workgroup_size(GROUP)
fn pose(id: Folded) {
    let at = unfold(id) * PEOPLE_PER_GROUP + id.lane / BONE_BLOCK;
    let job = texel(pose_jobs, min(at, queue.dispatch.w - 1u));
    let count = select(0u, min(job.z, BONES), at < queue.dispatch.w);
    let record = record_in(kept_records, job.x);
    let skeleton = model_at(model_of(record)).skeleton;
    let first_clips = skeleton * crowd.clips + vec2(0u, crowd.body_clips);
    let locals = id.lane / BONE_BLOCK * BONES;
    let face_bones = crowd.face_bones;
    let looking = vec2(crowd.head_bone, crowd.neck_bone);
    let neck_share = crowd.neck_share;

    var bone = id.lane % BONE_BLOCK;
    loop {
        let is_face = ((face_bones[bone / 32u] >> (bone % 32u)) & 1u) != 0u;
        var local = sample_fade(fade_of(record, first_clips, is_face), bone);
        if bone == 0u || any(looking == vec2(bone)) {
            let share = f32(bone == looking.x) + vec2(neck_share * f32(bone == looking.y), 0.0);
            local = turned(local, record, share, bone == 0u);
        }
        local_bones[locals + bone] = pack_bone(local);
        bone += BONE_BLOCK;
        if bone >= count { break; }
    }
    workgroupBarrier();

    bone = id.lane % BONE_BLOCK;
    if count > 0u {
        loop {
            bones.at[job.y + bone] = pack_bone(resolve(locals, skeleton * BONES, bone));
            bone += BONE_BLOCK;
            if bone >= count { break; }
        }
    }
}
