//! The host's side of the crowd: one call a frame, whose cost does not follow the number of people.

mod builder;
mod cut;
mod directing;
mod events;
mod history;
mod patching;
mod pipeline;
mod saving;
mod selection;
mod status;
#[cfg(test)]
mod tests;
mod tickets;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::{Mat4, Vec3};
use stadium_profiling::{mark_secondary_frame, plot, profile};

pub use self::builder::CrowdBuilder;
pub use self::cut::Cut;
use self::events::Inputs;
pub use self::history::Checkpoint;
use self::pipeline::{Collected, LONGEST_STEP_SECONDS, Pipeline};
pub use self::selection::Selection;
use self::selection::Selector;
pub use self::status::{Activity, Status};
use self::tickets::Tickets;
use crate::behaviour::ReactionTable;
use crate::catalogue::Catalogue;
use crate::error::{Error, in_range, nearby};
use crate::event::Event;
use crate::frame::Frame;
use crate::gaze::GazeTarget;
use crate::ids::SeatId;
use crate::instructions::InstructionSet;
use crate::playbook::Playbook;
use crate::population::Spectator;
use crate::section_tree::SectionTree;
use crate::time::Stopwatch;
use crate::venue::Venue;
use crate::view::View;
use crate::walking::Walking;
use crate::zone::World;

/// Everyone in a venue, and the workers that keep them up to date.
///
/// What is posted before step N first shows in the frame that step N + 1 returns.
pub struct Crowd {
    venue: Arc<Venue>,
    tree: SectionTree,
    world: Arc<World>,
    /// The same as the rounds', for the host to read while they run.
    reactions: Arc<ReactionTable>,
    /// None in a crowd that does not walk.
    walking: Option<Arc<Walking>>,
    pipeline: Pipeline,
    tickets: Tickets,
    staff_ids: Range<usize>,
    /// What the next frame starts with.
    inputs: Inputs,
    view: Option<View>,
    seed: u64,
    instruction_set: InstructionSet,
    caller_time: Duration,
}

impl Crowd {
    /// Starts setting up a crowd in this venue.
    pub fn builder(venue: impl Into<Arc<Venue>>) -> CrowdBuilder {
        CrowdBuilder::new(venue.into())
    }

    /// Waits for the last frame's tasks, starts a frame that is `seconds` later, and returns the
    /// last frame. A step of 0 pauses the crowd exactly, and one of over a minute [skips](Self::skip).
    pub fn step(&mut self, seconds: impl Into<f64>) -> Result<Frame<'_>, Error> {
        self.advance(seconds.into(), true)
    }

    /// Like [`Self::step`], but never waits. If the tasks are late it returns the older frame
    /// again, and `seconds` and any events go to the next frame that starts. The events keep
    /// their time.
    pub fn try_step(&mut self, seconds: impl Into<f64>) -> Result<Frame<'_>, Error> {
        self.advance(seconds.into(), false)
    }

    /// Jumps up to an hour ahead, waits, and returns a crowd that has settled. What was posted
    /// happens first. A stretch of over a minute costs as much as 20 s of play, whatever its length.
    pub fn skip(&mut self, seconds: f64) -> Result<Frame<'_>, Error> {
        in_range("the step in seconds", seconds, [0.0, LONGEST_STEP_SECONDS])?;
        self.inputs.set_time(self.pipeline.time);
        self.step(seconds)?;
        self.finish()
    }

    /// Waits for the frame in flight and returns it, without starting another.
    pub fn finish(&mut self) -> Result<Frame<'_>, Error> {
        self.collect_frame(true)?;
        Ok(self.frame())
    }

    /// The frame that was returned last, with any cut since.
    pub fn frame(&self) -> Frame<'_> {
        self.pipeline.front.frame()
    }

    /// Has something happen at the end of the next step.
    ///
    /// A frame takes 4,096 events, and refuses more. Of those that come within 0.2 s people heed the
    /// 8 that matter most, and at most 8 waves start in one frame.
    pub fn post(&mut self, event: Event) -> Result<(), Error> {
        self.post_event(event, None)
    }

    /// Has something happen at a game time within the next step, or else at its nearer end. A host
    /// that gives each input its own time gets the same crowd at any frame rate.
    pub fn post_at(&mut self, event: Event, time: f64) -> Result<(), Error> {
        self.post_event(event, Some(checked(time)?))
    }

    /// For weak devices: the records of people in their seats outside this view are evaluated only
    /// five times a second. `None`, the default, evaluates everyone in every frame. The matrix leads
    /// from the world to clip space. It changes nothing that happens, and nothing at all with
    /// [`Output::Changes`](crate::Output::Changes).
    ///
    /// Call it before the [`Self::step`] whose frame is drawn with that view. Those who have come into
    /// it are then up to date in that very frame, at a camera cut too: the calling thread evaluates
    /// them. To change the view after the step, follow it with [`Self::finish`].
    ///
    /// Records outside the view are up to 0.2 s old, so include in it whoever casts a shadow that
    /// matters.
    pub fn thin_outside(&mut self, view_projection: Option<Mat4>) -> Result<(), Error> {
        self.view = view_projection.map(View::new).transpose()?;
        Ok(())
    }

    /// Moves a point that people watch. Heads start to follow a sixtieth of a second later.
    pub fn aim(&mut self, target: GazeTarget, position: Vec3) -> Result<(), Error> {
        self.aim_at(target, position, self.pipeline.time)
    }

    /// Like [`Self::aim`], from a game time within the next step on.
    pub fn aim_at(&mut self, target: GazeTarget, position: Vec3, time: f64) -> Result<(), Error> {
        self.inputs.aim(target, nearby("a gaze target", position)?, checked(time)?)
    }

    /// Every spectator, by id, whether or not they are in the venue.
    pub fn spectators(&self) -> &[Spectator] {
        self.tickets.spectators()
    }

    /// One more than the greatest id that a present record can have.
    pub fn id_count(&self) -> usize {
        self.staff_ids.end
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
        &self.reactions.catalogue
    }

    /// What people react to, and how.
    pub fn playbook(&self) -> &Playbook {
        &self.reactions.playbook
    }

    /// Has people follow another playbook from their next decision on. They keep the props that they
    /// brought, and the catalogue keeps its placards. It waits for the frame in flight.
    pub fn set_playbook(&mut self, playbook: &Playbook) -> Result<(), Error> {
        let reactions = Arc::new(self.reactions.successor(playbook)?);
        self.finish()?;
        self.world.round.write().reactions = Arc::clone(&reactions);
        self.reactions = reactions;
        Ok(())
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.pipeline.workers.threads()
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
        let (stopwatch, waited) = (Stopwatch::start(), self.pipeline.waited);
        in_range("the step in seconds", seconds, [0.0, LONGEST_STEP_SECONDS])?;
        let collected = self.collect_frame(wait)?;
        self.pipeline.time += seconds;
        self.inputs.set_time(self.pipeline.time);
        if collected != Collected::Late {
            mark_secondary_frame!("crowd");
            self.pipeline.start(self.inputs.drain(self.venue.sections.len()), self.view);
        }
        self.caller_time = stopwatch.elapsed().saturating_sub(self.pipeline.waited - waited);
        Ok(self.frame())
    }

    fn collect_frame(&mut self, wait: bool) -> Result<Collected, Error> {
        let collected = self.pipeline.collect(wait)?;
        self.pipeline.front.catch_up(self.view, self.world.dispatcher);
        if collected == Collected::New {
            self.repeat_cuts();
            plot!("walkers", self.frame().walking_counts().walking);
        }
        Ok(collected)
    }

    fn selector(&self) -> Selector<'_> {
        let models = &self.catalogue().models;
        Selector {
            tickets: &self.tickets,
            frame: self.frame(),
            tree: &self.tree,
            venue: &self.venue,
            models,
        }
    }
}

fn checked(time: f64) -> Result<f64, Error> {
    in_range("the game time in seconds", time, [0.0, 1e9])
}
