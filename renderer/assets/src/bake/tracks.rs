//! Clips as tracks of quantised keys.

use rustc_hash::FxHashMap;

use crate::pack::{Key, Tables, Track};
use crate::skeleton::{BONES, Clip};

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
    let mut keys: Vec<Key> = locals
        .map(|mut local| {
            if local.rotation.dot(previous) < 0.0 {
                local.rotation = -local.rotation;
            }
            previous = local.rotation;
            local.into()
        })
        .collect();
    if keys.iter().all(|key| *key == keys[0]) {
        keys.truncate(2);
    }
    keys
}
