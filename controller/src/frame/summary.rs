//! A frame in a few numbers.

use crate::ids::SectionId;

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
    /// Vendors and guards.
    pub staff: u32,
    /// How often anyone has been stuck and squeezed past, since the start.
    pub squeezes: u32,
}
