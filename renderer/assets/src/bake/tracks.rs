//! Clips as tracks of quantised keys.

use rustc_hash::FxHashMap;

use crate::pack::{Key, Tables, Track};
use crate::skeleton::{BONES, Clip, Transform};

/// How far a track with fewer keys may stray: in a quaternion's parts, which is 0.06°, and in metres.
const ROTATION_ERROR: f32 = 0.0005;
const TRANSLATION_ERROR: f32 = 0.0002;

/// Adds a track for each bone of each clip, in order.
pub fn add_clips<'a>(tables: &mut Tables, clips: impl Iterator<Item = &'a Clip>) {
    let mut known: FxHashMap<Vec<Key>, Track> = FxHashMap::default();
    for (clip, bone) in clips.flat_map(|clip| (0..BONES).map(move |bone| (clip, bone))) {
        let track = known.entry(keys(clip, bone)).or_insert_with_key(|keys| {
            let track = Track { first_key: tables.keys.len() as u32, keys: keys.len() as u32 };
            tables.keys.extend(keys);
            track
        });
        tables.tracks.push(*track);
    }
}

fn keys(clip: &Clip, bone: usize) -> Vec<Key> {
    let mut previous = glam::Quat::IDENTITY;
    let locals = clip.frames.iter().map(|frame| frame[bone]);
    let locals = Vec::from_iter(locals.map(|mut local| {
        if local.rotation.dot(previous) < 0.0 {
            local.rotation = -local.rotation;
        }
        previous = local.rotation;
        local
    }));
    let spans = locals.len() - 1;
    let mut steps = (2..=spans).rev().filter(|&step| spans.is_multiple_of(step));
    let step = steps.find(|&step| can_skip(&locals, step)).unwrap_or(1);
    locals.into_iter().step_by(step).map(Key::from).collect()
}

/// Whether one frame in every `step` gives all the others.
fn can_skip(locals: &[Transform], step: usize) -> bool {
    locals.iter().enumerate().filter(|(frame, _)| frame % step != 0).all(|(frame, local)| {
        let (before, share) = (frame - frame % step, (frame % step) as f32 / step as f32);
        let (from, to) = (locals[before], locals[before + step]);
        from.rotation.dot(to.rotation) > 0.0
            && from.rotation.lerp(to.rotation, share).abs_diff_eq(local.rotation, ROTATION_ERROR)
            && from
                .translation
                .lerp(to.translation, share)
                .abs_diff_eq(local.translation, TRANSLATION_ERROR)
    })
}
