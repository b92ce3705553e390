//! A frame in a few numbers.

use crate::ids::SectionId;
use crate::playbook::Sound;

/// How one section feels and sounds, for a host's audio.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionMood {
    /// Which section.
    pub section: SectionId,
    /// The people in their places.
    pub people: u32,
    /// Their mean excitement, from 0 to 1.
    pub excitement: f32,
    /// Their mean loudness, from 0 to 1, whether they act by themselves or by order. Multiply by
    /// `people` for the section's power.
    pub loudness: f32,
    /// The part of that loudness that is each kind of noise. See [`Self::sound`].
    pub(crate) sounds: [f32; Sound::ALL.len()],
    /// While a chant goes on here, how far it is from one beat to the next: 0 on the beat, up to 1.
    pub beat_phase: Option<f32>,
}

impl SectionMood {
    pub(crate) fn silent(section: SectionId) -> Self {
        Self {
            section,
            people: 0,
            excitement: 0.0,
            loudness: 0.0,
            sounds: Default::default(),
            beat_phase: None,
        }
    }

    /// How much of a kind of noise they make, from 0 to 1. Someone can make several, or only murmur.
    pub fn sound(&self, sound: Sound) -> f32 {
        self.sounds[sound as usize]
    }

    /// As a replay keeps it.
    pub(crate) fn to_bytes(self) -> [u8; 9] {
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let [cheer, groan, boo, clap, chant] = self.sounds.map(byte);
        let beat = self.beat_phase.map_or(0, |phase| 1 + (phase * 254.0) as u8);
        [
            self.people as u8,
            byte(self.excitement),
            byte(self.loudness),
            cheer,
            groan,
            boo,
            clap,
            chant,
            beat,
        ]
    }

    pub(crate) fn from_bytes(section: SectionId, [people, levels @ .., beat]: [u8; 9]) -> Self {
        let [excitement, loudness, sounds @ ..] = levels.map(|byte| f32::from(byte) / 255.0);
        let beat_phase = beat.checked_sub(1).map(|steps| f32::from(steps) / 254.0);
        Self { section, people: people.into(), excitement, loudness, sounds, beat_phase }
    }
}

/// The people who are not in their seats, in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkingCounts {
    /// Spectators and pedestrians on the move, those in line at a concession included.
    pub walking: u32,
    /// Those of them who are in line.
    pub queueing: u32,
    /// Spectators on their feet in the rows and aisles.
    pub among_seats: u32,
    /// Vendors, servers and guards.
    pub staff: u32,
    /// How often anyone has been stuck and squeezed past, since the start.
    pub squeezes: u32,
}
