//! What zones hand back.

use glam::Vec4;

use crate::behaviour::{Chant, Noise};
use crate::ids::SectionId;
use crate::state::TimedState;

/// What the zones of one batch make in one round.
#[derive(Clone, Debug, Default)]
pub struct ZoneOutput {
    pub changes: Vec<TimedState>,
    pub moods: Vec<MoodReport>,
    pub squeezes: u32,
}

/// How a section's people have changed.
#[derive(Clone, Copy, Debug)]
pub struct MoodReport {
    pub section: SectionId,
    /// For the home side and the away side, what is added to the sums of arousal, shortfall and
    /// sympathy, and to the number of people.
    pub added: [Vec4; 2],
    pub noise: Noise,
    /// One that is for a place in this section.
    pub chant: Option<Chant>,
}
