// Poses those who were selected. `Pose::of_record` in stadium-pack is the reference implementation.
//
// A thread poses one person, parents first. A bone is the transform that takes a vertex from the
// rest pose to its place around the person, in world axes.
#include "crowd/inputs.wgsl"
#include "crowd/bone.wgsl"

var joints: Table;
var tracks: Table;
var keys: Table;
// This frame's and the last's.
var kept_records: Table;
// A row of those, the first bone, and the number of bones.
var pose_jobs: Table;
var<storage> queue: ClosedQueue;
var<storage, read_write> bones: Quads;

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
    let words = texel(tracks, row);
    let track = Track(words.x, words.y);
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

@compute @workgroup_size(GROUP)
fn pose(id: Folded) {
    const UP = vec3(0.0, 1.0, 0.0);
    let at = unfold(id) * GROUP + id.lane;
    let job = texel(pose_jobs, min(at, queue.dispatch.w - 1u));
    let record = record_in(kept_records, job.x);
    let skeleton = model_at(model_of(record)).skeleton;
    let first_clips = skeleton * crowd.clips + vec2(0u, crowd.body_clips);
    let body = fade_of(record, first_clips, false);
    let face = fade_of(record, first_clips, true);
    let face_bones = crowd.face_bones;

    let gaze = halves(record.gaze) * (PI / 32768.0);
    let head_turn = compose(turn(UP, gaze.x), turn(vec3(1.0, 0.0, 0.0), -gaze.y));
    let neck_turn = turn(UP, gaze.x * crowd.neck_share);
    let lid_turn = turn(vec3(1.0, 0.0, 0.0), -gaze.y * crowd.eye_shares.y);
    let eye_turn = compose(turn(UP, gaze.x * crowd.eye_shares.x), lid_turn);
    let looking = vec3(crowd.head_bone, crowd.neck_bone, crowd.eye_bone);
    let yaw = yaw_of(record);
    if at >= queue.dispatch.w {
        return;
    }

    var bone = 0u;
    loop {
        var fade = body;
        if ((face_bones[bone / 32u] >> (bone % 32u)) & 1u) != 0u {
            fade = face;
        }
        let local = sample_fade(fade, bone);
        var look = select(select(vec4(0.0, 0.0, 0.0, 1.0), neck_turn, bone == looking.y), head_turn,
            bone == looking.x);
        look = select(look, select(lid_turn, eye_turn, bone - looking.z < 2u), bone - looking.z < 4u);

        let joint = texel(joints, skeleton * BONES + bone);
        var parent = Bone(yaw, vec3(0.0));
        var place = local.translation;
        if bone != 0u {
            parent = unpack_bone(bones.at[job.y + joint.w]);
            place += bitcast<vec3f>(texel(joints, skeleton * BONES + joint.w).xyz);
        }
        let rotation = normalize(compose(parent.rotation, compose(look, local.rotation)));
        let translation = carry(parent, place) - rotate(rotation, bitcast<vec3f>(joint.xyz));
        bones.at[job.y + bone] = pack_bone(Bone(rotation, translation));
        bone++;
        if bone >= min(job.z, BONES) { break; }
    }
}
