//! The host's side of the crowd: one call a frame, which never loops over the people.

mod builder;
mod cut;
mod frame;
mod moving;
mod orders;
mod posting;
mod recall;
mod route;
mod seating;
mod selection;
mod status;
#[cfg(test)]
mod tests;
mod thinning;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec3;

pub use builder::CrowdBuilder;
pub use cut::Cut;
pub use frame::Frame;
use frame::Stamp;
pub use selection::Selection;
pub use status::{Activity, Status};

use crate::behaviour::{Conditions, Direction};
use crate::casting::{Casting, Spectator};
use crate::catalogue::Catalogue;
use crate::error::{Error, in_range, nearby};
use crate::event::GazeTarget;
use crate::people::{InstructionSet, Step};
use crate::record::SpectatorId;
use crate::section_tree::{Ranked, Search, SectionTree};
use crate::tasks::Scheduler;
use crate::venue::{SeatId, Venue};
use crate::view::View;
use crate::walking::Walking;
use crate::zones::{Tick, World, ZoneId};
use stadium_profiling::{mark_secondary_frame, plot, profile};

/// The longest step. Time that [`Crowd::try_step`] saves up is also spent at most this fast.
const LONGEST_STEP_SECONDS: f64 = 3600.0;

/// Everyone in a venue, and the workers that keep them up to date.
///
/// What is posted before step N first shows in the frame that step N + 1 returns.
pub struct Crowd {
    world: Arc<World>,
    scheduler: Scheduler,
    venue: Arc<Venue>,
    tree: SectionTree,
    spectators: Vec<Spectator>,
    /// By seat: who has its ticket, or nobody.
    holders: Vec<SpectatorId>,
    /// For newcomers, who take the last: the ids never used, falling, then those that were freed.
    spare_ids: Vec<SpectatorId>,
    /// Those who were given seats since the last frame started.
    newcomers: Vec<SpectatorId>,
    /// Of those who are getting up to change seats.
    old_seats: BTreeMap<SpectatorId, moving::OldSeat>,
    /// Where those who were sent to a point are to stand.
    spots: BTreeMap<SpectatorId, Vec3>,
    casting: Casting,
    seed: u64,
    instruction_set: InstructionSet,
    targets: [Vec3; GazeTarget::COUNT],
    conditions: Conditions,
    /// The frame that the host has.
    shown: Stamp,
    /// The newest frame that was started. It is in flight if it differs from `shown`.
    started: Stamp,
    last_tick: Tick,
    /// For thinning: the host's newest view, the one that `shown` was computed for, and scratch.
    view: Option<View>,
    shown_view: Option<View>,
    behind: Vec<ZoneId>,
    /// The sum of all steps.
    time: f64,
    /// Events for the next frame.
    pending: Vec<posting::Pending>,
    /// Cuts that the frame in flight does not know of.
    directed: Vec<(ZoneId, u8, Direction)>,
    recalled: Vec<Arc<[SpectatorId]>>,
    /// None in a crowd that does not walk.
    walking: Option<Arc<Walking>>,
    first_staff_id: usize,
    id_count: usize,
    search: Search,
    /// The people that the last cut or wave picked.
    chosen: Vec<SpectatorId>,
    /// Those whom a selection has found.
    ranked: Vec<Ranked>,
    caller_time: Duration,
}

impl Crowd {
    /// Starts setting up a crowd in this venue.
    pub fn builder(venue: impl Into<Arc<Venue>>) -> CrowdBuilder {
        CrowdBuilder::new(venue.into())
    }

    /// Waits for the last frame's tasks, starts a frame that is `seconds` later, and returns the
    /// last frame.
    ///
    /// A step of over a second, up to an hour, is fast-forwarded: whatever falls due within it has
    /// happened by its end.
    pub fn step(&mut self, seconds: impl Into<f64>) -> Result<Frame<'_>, Error> {
        self.advance(seconds.into(), true)
    }

    /// Like [`Self::step`], but never waits. If the tasks are late it returns the older frame
    /// again, and `seconds` and any events go to the next frame that starts. The events keep
    /// their time.
    pub fn try_step(&mut self, seconds: impl Into<f64>) -> Result<Frame<'_>, Error> {
        self.advance(seconds.into(), false)
    }

    /// Waits for the frame in flight and returns it, without starting another.
    pub fn finish(&mut self) -> Result<Frame<'_>, Error> {
        self.collect_frame(true)?;
        Ok(self.frame())
    }

    /// The frame that was returned last, with any cut since.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.shown, self.scheduler.parts(), self.venue.sections.len())
    }

    /// Moves a point that people watch.
    pub fn aim(&mut self, target: GazeTarget, position: Vec3) -> Result<(), Error> {
        self.targets[target as usize] = nearby("a gaze target", position)?;
        Ok(())
    }

    /// Every spectator, by id, whether or not they are in the venue.
    pub fn spectators(&self) -> &[Spectator] {
        &self.spectators
    }

    /// One more than the greatest id that a present record can have.
    pub fn id_count(&self) -> usize {
        self.id_count
    }

    /// The seats from which no exit can be reached. Their owners never leave them.
    pub fn unreachable_seats(&self) -> impl Iterator<Item = SeatId> {
        self.walking.iter().flat_map(|walking| walking.unreachable_seats()).map(SeatId::at)
    }

    /// Where the crowd is.
    pub fn venue(&self) -> &Venue {
        &self.venue
    }

    /// What the ids in a record stand for.
    pub fn catalogue(&self) -> &Catalogue {
        &self.world.repertoire.catalogue
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.scheduler.threads()
    }

    /// The instruction set in use.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    /// How long the last step kept the calling thread, waiting aside.
    pub fn caller_time(&self) -> Duration {
        self.caller_time
    }

    fn advance(&mut self, seconds: f64, wait: bool) -> Result<Frame<'_>, Error> {
        profile!("crowd step");
        let (began, waited) = (Instant::now(), self.scheduler.waited);
        in_range("the step in seconds", seconds, [0.0, LONGEST_STEP_SECONDS])?;
        let idle = self.collect_frame(wait || self.is_behind_in_view())?;
        self.time += seconds;
        if idle {
            mark_secondary_frame!("crowd");
            let time = self.time.min(self.started.time + LONGEST_STEP_SECONDS);
            self.start_frame(Stamp { number: self.started.number + 1, time });
        } else {
            self.hold_events();
        }
        self.caller_time = began.elapsed().saturating_sub(self.scheduler.waited - waited);
        Ok(self.frame())
    }

    /// Says whether the workers are idle, and so `shown` is the newest frame.
    fn collect_frame(&mut self, wait: bool) -> Result<bool, Error> {
        let idle = self.scheduler.collect(wait)?;
        if idle {
            (self.shown, self.shown_view) = (self.started, self.last_tick.view);
            self.catch_up_in_view();
            self.repeat_recalls();
            self.free_old_seats();
            plot!("walkers", self.frame().walking_counts().walking);
            self.repeat_cuts();
        }
        Ok(idle)
    }

    fn start_frame(&mut self, stamp: Stamp) {
        self.deliver_events(stamp);
        self.newcomers.clear();
        let step = Step::new((stamp.time - self.started.time) as f32, self.targets);
        self.last_tick = Tick {
            number: stamp.number,
            time: self.started.time,
            step,
            conditions: self.conditions,
            view: self.view,
        };
        self.scheduler.start(&self.last_tick);
        self.started = stamp;
    }
}
