//! Motion capture often starts with one frame of the pose that the actor was calibrated in.

use glam::{Vec3, vec3};

use super::performance::Frame;
use crate::skeleton::{Bone, Side, TIERS};

/// In degrees a frame: a jump that no actor makes from standing still, and one that shows at all.
const JUMP: f32 = 20.0;
const SLIGHT: f32 = 3.0;
/// In degrees: the most that an elbow or a knee is bent in a T-pose or an A-pose.
const STRAIGHT: f32 = 25.0;
/// One frame of the file may be spread over this many of ours.
const SPREAD: usize = 3;
/// The pace of the motion is taken from so many frames after those.
const PACED_BY: usize = 5;

/// How many frames at the start belong to a calibration pose: one with straight limbs, or the
/// file's rest pose, which is left far faster than the motion goes on.
pub fn frames_to_drop(frames: &[Frame], starts_at_rest: bool) -> usize {
    let steps = frames.windows(2).take(SPREAD + PACED_BY).map(|it| degrees(&it[0], &it[1]));
    let steps = Vec::from_iter(steps);
    let Some((first, later @ [_, ..])) = steps.split_at_checked(SPREAD) else { return 0 };
    let pace = later.iter().copied().fold(0.0, f32::max);
    // A pose that is left gradually, however fast, is part of the motion.
    let jumps = first.iter().any(|&step| step > JUMP.max(3.0 * pace));
    if !(jumps && (starts_at_rest || has_straight_limbs(&frames[0]))) {
        return 0;
    }
    first.iter().rposition(|&step| step > SLIGHT.max(2.0 * pace)).map_or(0, |last| last + 1)
}

/// The most that a bone of the trunk or of a limb turns.
fn degrees(from: &Frame, to: &Frame) -> f32 {
    let pairs = from.turns.iter().zip(&to.turns).take(TIERS[0]);
    let angles = pairs.filter_map(|(from, to)| Some((*from)?.angle_between((*to)?)));
    angles.fold(0.0, f32::max).to_degrees()
}

fn has_straight_limbs(frame: &Frame) -> bool {
    Side::BOTH.into_iter().all(|side| {
        let arm = ([Bone::UPPER_ARM_L, Bone::FOREARM_L], vec3(side.sign(), -1.0, 0.0));
        [arm, ([Bone::THIGH_L, Bone::SHIN_L], Vec3::NEG_Y)].into_iter().all(|(bones, line)| {
            let [upper, lower] =
                bones.map(|bone| frame.turns[bone.on(side).index()].unwrap_or_default() * line);
            upper.angle_between(lower).to_degrees() < STRAIGHT
        })
    })
}
