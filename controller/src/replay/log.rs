//! A log of changes that can be played in either direction.
//!
//! Each change is stored as the exclusive or of the old state and the new, less its zero bytes.
//! Applying it again undoes it, so one table of states anywhere in the log reaches every other
//! moment, and no key frames are needed.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::frame::SectionMood;
use crate::record::SpectatorId;
use crate::state::{GAZE_POINTS, TimedState};

const WORDS: usize = size_of::<TimedState>() / 8;

/// What led to one tick.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    pub tick: u64,
    pub gaze_points: [[f32; 4]; GAZE_POINTS],
    /// For each section, the two moods of an environment.
    pub moods: Box<[u8]>,
    /// Each section's [`SectionMood`].
    pub sections: Box<[[u8; 9]]>,
    pub changes: Box<[u8]>,
}

impl Entry {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.moods.len() + size_of_val(&*self.sections) + self.changes.len()
    }

    /// Gives `flip` each change: an id, and what to combine with that state. None if it is damaged.
    pub fn for_each_change(
        &self,
        flip: impl FnMut(usize, [u64; WORDS]) -> Option<()>,
    ) -> Option<()> {
        decode(&self.changes, flip)
    }
}

fn encode(id: usize, difference: [u64; WORDS], log: &mut Vec<u8>) {
    let words = difference.iter().rfold(0, |mask, &word| mask << 1 | u16::from(word != 0));
    log.extend_from_slice(&id.to_le_bytes()[..3]);
    log.extend(words.to_le_bytes());
    for bytes in bits(words).map(|word| difference[word].to_le_bytes()) {
        log.push(bytes.iter().rfold(0, |mask, &byte| mask << 1 | u8::from(byte != 0)));
        log.extend(bytes.into_iter().filter(|&byte| byte != 0));
    }
}

fn decode(mut log: &[u8], mut flip: impl FnMut(usize, [u64; WORDS]) -> Option<()>) -> Option<()> {
    while !log.is_empty() {
        let &[a, b, c, low, high] = log.split_off(..5)? else { return None };
        let mut difference = [0; WORDS];
        for word in bits(u16::from_le_bytes([low, high])) {
            let mut bytes = [0; 8];
            for byte in bits((*log.split_off_first()?).into()) {
                bytes[byte] = *log.split_off_first()?;
            }
            *difference.get_mut(word)? = u64::from_le_bytes(bytes);
        }
        flip(u32::from_le_bytes([a, b, c, 0]) as usize, difference)?;
    }
    Some(())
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
        let difference = bytemuck::cast(flipped(&old, bytemuck::cast(*state)));
        encode(state.id().index(), difference, &mut self.since);
    }

    /// Moves these people's changes since a tick back into its entry. The host showed their cut then,
    /// before their zones knew of it. `people` are in order.
    pub fn backdate(&mut self, people: &[SpectatorId], tick: u64) {
        let mut moved = Vec::new();
        let mut without_theirs = |log: &[u8]| {
            let mut rest = Vec::with_capacity(log.len());
            decode(log, |id, difference| {
                let is_theirs = people.binary_search(&SpectatorId(id as u32)).is_ok();
                encode(id, difference, if is_theirs { &mut moved } else { &mut rest });
                Some(())
            });
            rest
        };
        let first = self.entries.partition_point(|entry| entry.tick <= tick).max(1) - 1;
        self.since = without_theirs(&self.since);
        for entry in self.entries.range_mut(first + 1..).map(Arc::make_mut) {
            let rest = without_theirs(&entry.changes);
            self.bytes -= entry.changes.len() - rest.len();
            entry.changes = rest.into();
        }
        let entry = Arc::make_mut(&mut self.entries[first]);
        entry.changes = [&entry.changes[..], &moved].concat().into();
        self.bytes += moved.len();
    }

    /// Ends the entry of a tick, and forgets those that are too old.
    pub fn seal(
        &mut self,
        tick: u64,
        gaze_points: &[[[f32; 4]; GAZE_POINTS]; 2],
        moods: &[u8],
        sections: &[SectionMood],
    ) {
        let sections = sections.iter().map(|it| it.to_bytes());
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
        let mut states = self.states.clone();
        decode(&self.since, |id, it| states.get_mut(id).map(|state| *state = flipped(state, it)));
        (self.entries.iter().cloned().collect(), states)
    }
}
