//! Nothing jumps: within a clip, round a loop, or in a fade.

use super::*;

#[test]
fn loops_close_with_no_jump() {
    at_most(
        1.5,
        |case| case.motion.looping,
        |case| {
            assert_eq!(case.clip.frames.first(), case.clip.frames.last());
            let spans = case.clip.frames.len() - 1;
            let poses: Vec<_> =
                (0..=spans).map(|n| Pose::of_clip(&case.clip, n as f32 / spans as f32)).collect();
            let step = |pair: &[Pose]| {
                max(body()
                    .map(|bone| pair[0][bone].translation.distance(pair[1][bone].translation)))
            };
            step(&poses[spans - 1..]) / max(poses[..spans].windows(2).map(step))
        },
    );
}

#[test]
fn a_change_of_posture_starts_and_ends_near_the_idle_pose() {
    at_most(
        0.12,
        |case| !case.motion.looping,
        |case| {
            let ends = [(case.motion.from, &case.poses[0]), (case.motion.to, &case.poses[SAMPLES])];
            // A leap ends in a cheer, with the arms up.
            let ends = &ends[..if case.motion.mood == "leap" { 1 } else { 2 }];
            max(ends.iter().map(|&(posture, pose)| {
                let idle = &case.idle(posture).poses[0];
                let gap = |bone| pose[bone].translation.distance(idle[bone].translation);
                // A board is out of sight until it has been picked up.
                let is_shown = |bone: &Bone| *bone != Bone::PROP || case.motion.mood != "fetch";
                max(Bone::all().take(TIERS[0]).filter(is_shown).map(gap))
            }))
        },
    );
}

#[test]
fn no_bone_of_the_body_snaps_between_frames() {
    at_most(
        60.0,
        // Where a grown neighbour is, a child cannot reach.
        |case| {
            !case.motion.mood.starts_with("pair_") || case.skeleton.height > 1.5 || case.is_cast()
        },
        |case| {
            max(case.clip.frames.windows(2).flat_map(|pair| {
                let bones = body().map(Bone::index);
                bones.map(|bone| {
                    pair[0][bone].rotation.angle_between(pair[1][bone].rotation).to_degrees()
                })
            }))
        },
    );
}

/// A blend takes the short way round, so near half a turn it would jump from one way to the other.
#[test]
fn a_fade_from_the_idle_pose_never_turns_a_limb_half_way_round() {
    at_most(
        170.0,
        |case| case.motion.looping,
        |case| {
            let idle = &case.idle(case.motion.from).clip.frames[0];
            max(case.clip.frames.iter().flat_map(|frame| {
                let limbs = Bone::all().take(Bone::PROP.index()).map(Bone::index);
                limbs.map(|bone| {
                    frame[bone].rotation.angle_between(idle[bone].rotation).to_degrees()
                })
            }))
        },
    );
}
