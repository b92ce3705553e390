//! Instant replay: any moment of the last seconds, at any speed and in either direction.

mod log;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::log::{Entry, Recorder, flipped};
use crate::error::{Error, in_range};
use crate::frame::{Frame, FrontFrame, SectionMood, Table, interpolated_constants};
use crate::ids::SectionId;
use crate::state::TimedState;
use crate::time::GameTime;

/// A stretch of a crowd's past. It needs nothing more of the crowd, which can go on or be dropped.
///
/// ```
/// # use stadium_controller::{Crowd, venue::Venue};
/// let mut crowd = Crowd::builder(Venue::ballpark(500)).build()?;
/// crowd.keep_replay(10.0)?;
/// for _ in 0..120 {
///     crowd.step(1.0 / 60.0)?;
/// }
/// let mut replay = crowd.replay().unwrap();
/// let frame = replay.at(0.7531)?; // Draw it as you would a live frame.
/// # Ok::<(), stadium_controller::Error>(())
/// ```
pub struct Replay {
    pub(crate) entries: Vec<Arc<Entry>>,
    /// Its table is everyone after the entry at `position`.
    pub(crate) front: FrontFrame,
    pub(crate) position: usize,
    pub(crate) span: [f64; 2],
}

impl Replay {
    /// `states` are everyone after the entry at `position`.
    pub(crate) fn new(
        entries: Vec<Arc<Entry>>,
        position: usize,
        states: Vec<TimedState>,
        span: [f64; 2],
    ) -> Self {
        let mut front = FrontFrame::new(Table::new(states), Default::default());
        front.time = GameTime::of_tick(entries[position].tick).seconds();
        Self { entries, front, position, span }
    }

    /// The game times that it covers, in seconds.
    pub fn span(&self) -> RangeInclusive<f64> {
        self.span[0]..=self.span[1]
    }

    /// The memory that it holds. Most is shared with the crowd, for as long as that keeps it too.
    pub fn bytes(&self) -> usize {
        size_of_val(self.front.table().states())
            + self.entries.iter().map(|it| it.bytes()).sum::<usize>()
    }

    /// The crowd at a game time in its span. The cost follows the changes since the last call's time.
    pub fn at(&mut self, seconds: f64) -> Result<Frame<'_>, Error> {
        const ROUNDING: f64 = 1e-4;
        let clamped = seconds.clamp(self.span[0], self.span[1]);
        let seconds = if (seconds - clamped).abs() < ROUNDING { clamped } else { seconds };
        let time = GameTime::at(in_range("the time in the replay", seconds, self.span)?);
        let (previous, goal) =
            (self.position, self.entries.partition_point(|it| it.tick <= time.tick()).max(1) - 1);
        let table = self.front.table_mut();
        for entry in &self.entries[previous.min(goal) + 1..=previous.max(goal)] {
            entry.for_each_change(|id, it| {
                table.set(id, flipped(&table.states()[id], it));
                Some(())
            });
        }
        (self.position, self.front.time, self.front.number) =
            (goal, seconds, self.front.number + 1);

        let (entry, frame) = (&self.entries[goal], &mut *self.front.output);
        // After a skip, and within one, the crowd is as the entry left it.
        let before =
            self.entries[goal.saturating_sub(1)..].iter().find(|it| it.tick + 1 >= entry.tick);
        let points = [before.unwrap_or(entry).gaze_points, entry.gaze_points];
        let fraction = if entry.tick == time.tick() { time.fraction() } else { 0.0 };
        let previous_tick = self.entries[previous.min(goal)].tick;
        frame.environment.constants =
            interpolated_constants(entry.tick, fraction, previous_tick, &points);
        frame.environment.moods = entry.moods.to_vec();
        let mood = |(section, &bytes)| SectionMood::from_bytes(SectionId(section), bytes);
        frame.sections = (0..).zip(&entry.sections).map(mood).collect();
        Ok(self.frame())
    }

    /// The frame that [`Self::at`] returned last.
    pub fn frame(&self) -> Frame<'_> {
        self.front.frame()
    }
}
