//! A log of changes that can be played in either direction.
//!
//! Each change is stored as the exclusive or of the old state and the new, less its zero bytes.
//! Applying it again undoes it, so one table of states anywhere in the log reaches every other
//! moment, and no key frames are needed.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::frame::SectionMood;
use crate::state::{GAZE_POINTS, TimedState};

const WORDS: usize = size_of::<TimedState>() / 8;

/// What led to one tick.
#[derive(Debug)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    pub tick: u64,
    pub gaze_points: [[f32; 4]; GAZE_POINTS],
    /// For each section, the two moods of an environment.
    pub moods: Box<[u8]>,
    /// For each section: its people, its excitement and its loudness.
    pub sections: Box<[[u8; 3]]>,
    pub changes: Box<[u8]>,
}

impl Entry {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.moods.len() + 3 * self.sections.len() + self.changes.len()
    }

    /// Gives `flip` each change: an id, and what to combine with that state. None if it is damaged.
    pub fn for_each_change(
        &self,
        mut flip: impl FnMut(usize, [u64; WORDS]) -> Option<()>,
    ) -> Option<()> {
        let mut rest = &self.changes[..];
        while !rest.is_empty() {
            let &[a, b, c, low, high] = rest.split_off(..5)? else { return None };
            let mut difference = [0; WORDS];
            for word in bits(u16::from_le_bytes([low, high])) {
                let mut bytes = [0; 8];
                for byte in bits((*rest.split_off_first()?).into()) {
                    bytes[byte] = *rest.split_off_first()?;
                }
                *difference.get_mut(word)? = u64::from_le_bytes(bytes);
            }
            flip(u32::from_le_bytes([a, b, c, 0]) as usize, difference)?;
        }
        Some(())
    }
}

/// The state before or after a change.
pub fn flipped(state: &TimedState, difference: [u64; WORDS]) -> TimedState {
    let words: [u64; WORDS] = bytemuck::cast(*state);
    bytemuck::cast::<[u64; WORDS], _>(std::array::from_fn(|word| words[word] ^ difference[word]))
}

/// The places of the bits that are set.
fn bits(mut mask: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(place)
    })
}

/// Keeps the newest part of a crowd's log.
#[derive(Clone)]
pub struct Recorder {
    pub ticks: u64,
    /// Everyone after the last entry and the changes since.
    states: Vec<TimedState>,
    entries: VecDeque<Arc<Entry>>,
    since: Vec<u8>,
    pub bytes: usize,
}

impl Recorder {
    pub fn new(ticks: u64, states: &[TimedState]) -> Self {
        let bytes = size_of_val(states);
        Self { ticks, states: states.to_vec(), entries: VecDeque::new(), since: Vec::new(), bytes }
    }

    pub fn note(&mut self, state: &TimedState) {
        let old = std::mem::replace(&mut self.states[state.id().index()], *state);
        let difference: [u64; WORDS] = bytemuck::cast(flipped(&old, bytemuck::cast(*state)));
        let words = difference.iter().rfold(0, |mask, &word| mask << 1 | u16::from(word != 0));
        self.since.extend_from_slice(&state.id().0.to_le_bytes()[..3]);
        self.since.extend(words.to_le_bytes());
        for bytes in bits(words).map(|word| difference[word].to_le_bytes()) {
            self.since.push(bytes.iter().rfold(0, |mask, &byte| mask << 1 | u8::from(byte != 0)));
            self.since.extend(bytes.into_iter().filter(|&byte| byte != 0));
        }
    }

    /// Ends the entry of a tick, and forgets those that are too old.
    pub fn seal(
        &mut self,
        tick: u64,
        gaze_points: &[[[f32; 4]; GAZE_POINTS]; 2],
        moods: &[u8],
        sections: &[SectionMood],
    ) {
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let sections =
            sections.iter().map(|it| [it.people as u8, byte(it.excitement), byte(it.loudness)]);
        let (gaze_points, changes) = (gaze_points[1], self.since.as_slice().into());
        let entry =
            Entry { tick, gaze_points, moods: moods.into(), sections: sections.collect(), changes };
        self.since.clear();
        self.bytes += entry.bytes();
        self.entries.push_back(Arc::new(entry));
        // One more is kept, since a moment needs the gaze of the tick before it.
        while self
            .entries
            .get(1)
            .is_some_and(|second| second.tick.saturating_add(self.ticks) < tick)
        {
            self.bytes -= self.entries.pop_front().map_or(0, |entry| entry.bytes());
        }
    }

    /// The entries, and everyone after the last.
    pub fn copy(&self) -> (Vec<Arc<Entry>>, Vec<TimedState>) {
        let (mut states, changes) = (self.states.clone(), self.since.as_slice().into());
        let unsealed = Entry {
            tick: 0,
            gaze_points: Default::default(),
            moods: [].into(),
            sections: [].into(),
            changes,
        };
        unsealed
            .for_each_change(|id, difference| Some(states[id] = flipped(&states[id], difference)));
        (self.entries.iter().cloned().collect(), states)
    }
}
