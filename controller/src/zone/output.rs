//! What zones hand back to the host.

use glam::Vec3;

use crate::ids::SectionId;
use crate::people::Records;
use crate::record::{Flags, SpectatorId};

/// What the zones of one batch make in one tick.
#[derive(Debug, Default)]
pub struct Output {
    pub records: Records,
    pub moods: Vec<SectionMood>,
    pub walking: WalkingCounts,
    /// Those who were sent to a point, in order, and where each is to stand.
    pub spots: Vec<(SpectatorId, Vec3)>,
}

impl Output {
    pub fn restart(&mut self, same_zones: bool) {
        self.records.restart(same_zones);
        self.moods.clear();
        self.spots.clear();
        self.walking = WalkingCounts::default();
    }

    pub fn seal(&mut self) {
        self.records.seal();
        self.spots.sort_unstable_by_key(|&(person, _)| person);
    }
}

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
    /// Whether thinning has left its records behind.
    pub(crate) lags: bool,
}

/// The people who are not in their seats, in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WalkingCounts {
    /// Spectators and pedestrians on the move, those in line at a concession included.
    pub walking: u32,
    /// Those of them who are in line.
    pub queueing: u32,
    /// Spectators on their feet in the rows and aisles, before any staged cut.
    pub among_seats: u32,
    /// Vendors and guards.
    pub staff: u32,
    /// How often anyone has been stuck and squeezed past, since the start.
    pub squeezes: u32,
}

impl WalkingCounts {
    /// The counts of one person with these flags.
    pub(crate) fn of(flags: Flags) -> Self {
        let is = |flag| flags.contains(flag) && !flags.contains(Flags::ABSENT);
        let walking = (is(Flags::WALKING) || is(Flags::QUEUEING)) && !is(Flags::STAFF);
        let (queueing, staff) = (is(Flags::QUEUEING).into(), is(Flags::STAFF).into());
        Self { walking: walking.into(), queueing, staff, ..Self::default() }
    }

    pub(crate) fn leave_out(&mut self, flags: Flags) {
        let person = Self::of(flags);
        self.walking -= person.walking;
        self.queueing -= person.queueing;
        self.staff -= person.staff;
    }
}

impl std::ops::AddAssign for WalkingCounts {
    fn add_assign(&mut self, other: Self) {
        self.walking += other.walking;
        self.queueing += other.queueing;
        self.among_seats += other.among_seats;
        self.staff += other.staff;
        self.squeezes += other.squeezes;
    }
}
