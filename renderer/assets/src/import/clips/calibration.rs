//! Motion capture often starts or ends with the pose that the actor was calibrated in.

use glam::{Vec3, vec3};

use super::performance::Frame;
use crate::skeleton::{Bone, Side, TIERS};

/// In degrees a frame: a jump that no actor makes from standing still, and one that shows at all.
const JUMP: f32 = 20.0;
const SLIGHT: f32 = 3.0;
/// In degrees a frame. No actor keeps so still, and rounding moves a held pose less.
const STILL: f32 = 0.1;
/// In degrees: the most that an elbow or a knee is bent in a T-pose or an A-pose.
const STRAIGHT: f32 = 25.0;
/// One frame of the file may be spread over this many of ours.
const SPREAD: usize = 3;
/// The pace of the motion is taken from so many frames after those.
const PACED_BY: usize = 5;

/// Drops a calibration pose from either end: one with straight limbs, or at the start the file's rest
/// pose, which is left far faster than the motion goes on.
pub fn drop_from(frames: &mut Vec<Frame>, starts_at_rest: bool) {
    frames.drain(..leading(frames, starts_at_rest, false));
    frames.reverse();
    frames.drain(..leading(frames, false, true));
    frames.reverse();
}

/// How many frames at the start are of such a pose.
fn leading(frames: &[Frame], is_at_rest: bool, is_reversed: bool) -> usize {
    let steps = Vec::from_iter(frames.windows(2).map(|it| degrees(&it[0], &it[1])));
    let held = steps.iter().take_while(|&&step| step < STILL).count();
    let Some((first, later @ [_, ..])) = steps[held..].split_at_checked(SPREAD) else { return 0 };
    let pace = later.iter().take(PACED_BY).copied().fold(0.0, f32::max);
    // A pose that is left gradually, however fast, is part of the motion.
    let jumps = first.iter().any(|&step| step > JUMP.max(3.0 * pace));
    // So is a jump from one held pose to the next, as stepped keys make.
    let is_stepped = pace < STILL && (held > 0 || is_reversed);
    if !jumps || is_stepped || !(is_at_rest || has_straight_limbs(&frames[0])) {
        return 0;
    }
    first.iter().rposition(|&step| step > SLIGHT.max(2.0 * pace)).map_or(0, |last| held + last + 1)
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
