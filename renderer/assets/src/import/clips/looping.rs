//! What makes a recording into a loop.

use glam::{FloatExt, Quat};

use super::performance::Frame;
use super::retarget;
use crate::skeleton::{Bone, Build, Side, Skeleton};

/// The ends are blended over this many frames, half a second, and one more for each degree between
/// them, so that no limb has to hurry.
const BLEND_FRAMES: f32 = 15.0;

/// Eases each bone toward the first frame, so that the last equals it. Returns the widest gap that
/// this closed, in degrees.
pub fn blend_ends(frames: &mut [Frame]) -> f32 {
    let last = frames.len() - 1;
    let gap = |bone: Bone| {
        let [first, last] = [0, last].map(|frame| frames[frame].turns[bone.index()]);
        first.zip(last).map_or(Quat::IDENTITY, |(first, last)| first * last.inverse())
    };
    let gaps = Vec::from_iter(Bone::all().map(gap));
    let degrees = gaps.iter().map(|gap| gap.angle_between(Quat::IDENTITY).to_degrees());
    let degrees = degrees.fold(0.0, f32::max);
    let start = (last as f32 - BLEND_FRAMES - degrees).max(0.0);
    // The body turns as one, or after a half turn its parts would each take their own way back.
    let body = gaps[Bone::PELVIS.index()];
    for (at, frame) in frames.iter_mut().enumerate() {
        let share = f32::inverse_lerp(start, last as f32, at as f32).max(0.0);
        let eased = |gap| Quat::IDENTITY.slerp(gap, share * share * (3.0 - 2.0 * share));
        for (turn, &gap) in frame.turns.iter_mut().zip(&gaps) {
            *turn = turn.map(|turn| eased(body) * eased(body.inverse() * gap) * turn);
        }
    }
    degrees
}

/// Takes the travel out of a loop, since the controller moves the person.
pub fn keep_in_place(frames: &mut [Frame]) {
    let spans = frames.len() - 1;
    let travel = frames[spans].hips - frames[0].hips;
    for (at, frame) in frames.iter_mut().enumerate() {
        frame.hips -= travel * at as f32 / spans as f32;
    }
}

/// Turns a gait's loop to start as the left foot lands, like every other, and gives its stride:
/// how far the ground under the lower foot slides back, in heights.
pub fn start_on_the_left_foot(frames: &mut Vec<Frame>) -> f32 {
    let skeleton = Skeleton::new(1.76, Build::Man);
    let poses: Vec<_> = frames.iter().map(|frame| retarget::free_pose(frame, &skeleton)).collect();
    let ankle = |frame: usize, side| poses[frame][Bone::FOOT_L.on(side).index()].translation;
    let spans = frames.len() - 1;
    let slide = |frame: usize| {
        let [left, right] = Side::BOTH.map(|side| retarget::lowest(&poses[frame], &skeleton, side));
        let side = if left < right { Side::Left } else { Side::Right };
        (ankle(frame + 1, side) - ankle(frame, side)).with_y(0.0).length()
    };
    // The median, since the lower foot is now and then the one that swings.
    let mut slides: Vec<f32> = (0..spans).map(slide).collect();
    slides.sort_by(f32::total_cmp);

    let ahead = |&frame: &usize| ankle(frame, Side::Left).z - ankle(frame, Side::Right).z;
    let landing = (0..spans).max_by(|a, b| ahead(a).total_cmp(&ahead(b))).unwrap_or(0);
    frames.pop();
    frames.rotate_left(landing);
    frames.push(frames[0].clone());
    slides[spans / 2] * spans as f32 / skeleton.height
}
