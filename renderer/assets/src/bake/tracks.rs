//! Clips as tracks of quantised keys.

use rustc_hash::FxHashMap;

use super::Set;
use crate::pack::{Key, Tables, Track};
use crate::skeleton::{BONES, Bone, Clip, Finger, Side, Transform};

/// How far a track with fewer keys may stray, in a quaternion's parts: 0.014° for a bone that carries a
/// limb or cloth, and 0.17° for the short ones of the hands and the face.
const ROTATION_ERRORS: [f32; 2] = [0.00012, 0.0015];
/// The same in metres.
const TRANSLATION_ERROR: f32 = 0.0001;
/// The lite set's may stray this many times as far.
const LITE_SLACK: f32 = 8.0;

/// Adds a track for each bone of each clip, in order.
pub fn add_clips<'a>(tables: &mut Tables, clips: impl Iterator<Item = &'a Clip>, set: Set) {
    let slack = if set == Set::Lite { LITE_SLACK } else { 1.0 };
    let mut known: FxHashMap<Vec<Key>, Track> = FxHashMap::default();
    for (clip, bone) in clips.flat_map(|clip| (0..BONES).map(move |bone| (clip, bone))) {
        let track = known.entry(keys(clip, bone, slack)).or_insert_with_key(|keys| {
            let track = Track { first_key: tables.keys.len() as u32, keys: keys.len() as u32 };
            tables.keys.extend(keys);
            track
        });
        tables.tracks.push(*track);
    }
}

fn keys(clip: &Clip, bone: usize, slack: f32) -> Vec<Key> {
    let mut previous = glam::Quat::IDENTITY;
    let locals = clip.frames.iter().map(|frame| frame[bone]);
    let locals = Vec::from_iter(locals.map(|mut local| {
        if local.rotation.dot(previous) < 0.0 {
            local.rotation = -local.rotation;
        }
        previous = local.rotation;
        local
    }));
    let (spans, bone) = (locals.len() - 1, Bone(bone as u8));
    let is_finger = |side| Finger::ALL.iter().any(|it| it.bones(side).contains(&bone));
    let error =
        ROTATION_ERRORS[usize::from(bone.is_face() || Side::BOTH.into_iter().any(is_finger))];
    let mut steps = (2..=spans).rev().filter(|&step| spans.is_multiple_of(step));
    let step = steps
        .find(|&step| can_skip(&locals, step, [error, TRANSLATION_ERROR].map(|it| it * slack)))
        .unwrap_or(1);
    locals.into_iter().step_by(step).map(Key::from).collect()
}

/// Whether one frame in every `step` gives all the others.
fn can_skip(locals: &[Transform], step: usize, [turn, shift]: [f32; 2]) -> bool {
    locals.iter().enumerate().filter(|(frame, _)| frame % step != 0).all(|(frame, local)| {
        let (before, share) = (frame - frame % step, (frame % step) as f32 / step as f32);
        let (from, to) = (locals[before], locals[before + step]);
        from.rotation.dot(to.rotation) > 0.0
            && from.rotation.lerp(to.rotation, share).abs_diff_eq(local.rotation, turn)
            && from.translation.lerp(to.translation, share).abs_diff_eq(local.translation, shift)
    })
}
