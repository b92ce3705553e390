//! One frame of the crowd, as the host reads it.

mod front;
mod summary;
mod table;

use std::time::Duration;

pub use self::front::{FrameOutput, FrontFrame, GROUP, RecordPart, interpolated_constants};
pub use self::summary::{SectionMood, WalkingCounts};
pub use self::table::{ChangeCursor, Table, TableSlot};
use crate::random::mix;
use crate::record::{Flags, Record, SpectatorId};
use crate::state::{Environment, TimedState};

/// What the workers hand back in each frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Everyone's [`Record`], ready to upload, and the changes too.
    #[default]
    Records,
    /// Only the [`TimedState`]s that have changed, which costs far less. The host evaluates them,
    /// on the GPU or for the people it needs.
    Changes,
}

/// Everyone at one moment, in a live crowd or a replay. It borrows their buffers: nothing is copied.
#[derive(Clone, Copy)]
pub struct Frame<'a>(&'a FrontFrame);

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "frame {} at {} s", self.number(), self.time())
    }
}

impl<'a> Frame<'a> {
    /// How many frames came before it.
    pub fn number(&self) -> u64 {
        self.0.number
    }

    /// The sum of the steps that led to it, in seconds.
    pub fn time(&self) -> f64 {
        self.0.time
    }

    /// The records in order of id, in one slice for each task, ready to upload. Some are flagged
    /// absent. With [`Output::Changes`] and in a replay, the first call evaluates everyone.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = &'a [Record]> + Clone + use<'a> {
        self.0.records().iter().map(|part| &part.records[..part.len])
    }

    /// The record of everyone who is in the venue, or [in the street](crate::Flags::IN_STREET).
    pub fn people(&self) -> impl Iterator<Item = &'a Record> + Clone + use<'a> {
        self.slices().flatten().filter(|record| record.is_present())
    }

    /// The records of those who are not at a seat: walkers, people in line and staff, but nobody
    /// in the street. It reads no others.
    pub fn walkers(&self) -> impl Iterator<Item = &'a Record> + Clone + use<'a> {
        self.0.walkers().iter()
    }

    /// One person's record, if they are in the venue or the street. It reads no others.
    pub fn record(&self, id: SpectatorId) -> Option<Record> {
        let state = self.states().get(id.index()).filter(|state| state.is_present())?;
        Some(state.record(self.environment()))
    }

    /// Everyone's timed state, by id.
    pub fn states(&self) -> &'a [TimedState] {
        self.0.table().states()
    }

    /// The states that have changed since `cursor` was last given to a frame, cuts included. One may
    /// come twice. A cursor that is new, far behind, or from another crowd gets everyone.
    ///
    /// ```
    /// # use stadium_controller::{ChangeCursor, Crowd, Output, venue::Venue};
    /// let mut crowd = Crowd::builder(Venue::ballpark(2_000)).output(Output::Changes).build()?;
    /// let (mut mine, mut cursor) = (crowd.frame().states().to_vec(), ChangeCursor::default());
    /// for _ in 0..60 {
    ///     for state in crowd.step(1.0 / 60.0)?.changes(&mut cursor) {
    ///         mine[state.id().index()] = *state;
    ///     }
    /// }
    /// let first = mine[0].record(crowd.frame().environment());
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn changes(
        &self,
        cursor: &mut ChangeCursor,
    ) -> impl ExactSizeIterator<Item = &'a TimedState> + Clone + use<'a> {
        self.0.table().changes(cursor)
    }

    /// What it takes, beside a state, to evaluate someone in this frame.
    pub fn environment(&self) -> &'a Environment {
        &self.0.output.environment
    }

    /// How many are on the move. It reads no records.
    pub fn walking_counts(&self) -> WalkingCounts {
        self.0.table().counts(self.0.output.squeezes)
    }

    /// How each section feels and sounds, in the venue's order.
    pub fn sections(&self) -> impl Iterator<Item = &'a SectionMood> + use<'a> {
        self.0.output.sections.iter()
    }

    /// How long each task took to compute it.
    pub fn task_times(&self) -> impl ExactSizeIterator<Item = Duration> + use<'a> {
        self.0.output.task_times.iter().copied()
    }

    /// The task that runs the section in which someone sits. None for anyone else, and in a replay.
    pub fn task_of(&self, id: SpectatorId) -> Option<usize> {
        let section = self.states().get(id.index())?.section()?;
        self.0.output.task_ends.iter().position(|&end| section < end)
    }

    /// A digest of everyone's record, which the frame rate, the platform, threads, thinning and the
    /// kind of output never change. It reads the whole crowd, and leaves out the teleported flag,
    /// which belongs to a frame and not to a time.
    pub fn state_hash(&self) -> u64 {
        let digest = |state: &TimedState| {
            let mut record = state.record(self.environment());
            record.flags.set(Flags::TELEPORTED, false);
            bytemuck::cast::<_, [u64; 6]>(record).into_iter().fold(1, |hash, word| mix(hash ^ word))
        };
        self.states()
            .iter()
            .filter(|state| state.is_present())
            .map(digest)
            .fold(0, u64::wrapping_add)
    }
}
