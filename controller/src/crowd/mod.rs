//! The host's side of the crowd: one call a frame, whose cost does not follow the number of people.

mod builder;
mod cut;
mod directing;
mod events;
mod frame;
mod patch;
mod pipeline;
mod selection;
mod status;
#[cfg(test)]
mod tests;
mod thinning;
mod tickets;

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Mat4, Vec3};
use stadium_profiling::{mark_secondary_frame, plot, profile};

pub use self::builder::CrowdBuilder;
pub use self::cut::Cut;
use self::events::Events;
pub use self::frame::Frame;
use self::patch::Patcher;
use self::pipeline::{Collected, Inputs, LONGEST_STEP_SECONDS, Pipeline};
pub use self::selection::Selection;
use self::selection::Selector;
pub use self::status::{Activity, Status};
use self::tickets::Tickets;
use crate::catalogue::Catalogue;
use crate::error::{Error, in_range, nearby};
use crate::event::{Event, GazeTarget};
use crate::ids::SeatId;
use crate::people::InstructionSet;
use crate::population::Spectator;
use crate::section_tree::SectionTree;
use crate::venue::Venue;
use crate::view::View;
use crate::walking::Walking;
use crate::zone::{Commands, World};

/// Everyone in a venue, and the workers that keep them up to date.
///
/// What is posted before step N first shows in the frame that step N + 1 returns.
pub struct Crowd {
    venue: Arc<Venue>,
    tree: SectionTree,
    world: Arc<World>,
    /// None in a crowd that does not walk.
    walking: Option<Arc<Walking>>,
    pipeline: Pipeline,
    tickets: Tickets,
    staff_ids: Range<usize>,
    /// What the next frame starts with.
    events: Events,
    commands: Commands,
    targets: [Vec3; GazeTarget::COUNT],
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
    /// last frame. A step of 0 pauses the crowd exactly.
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
        self.pipeline.frame()
    }

    /// Has something happen at the end of the next step.
    ///
    /// A frame takes 4,096 events, and refuses more. Of those that come within 0.2 s people heed the
    /// 8 that matter most, and at most 8 waves start in one frame.
    pub fn post(&mut self, event: Event) -> Result<(), Error> {
        self.events.post(event, &self.venue, &self.tree, &self.world.reactions)
    }

    /// For weak devices: sections outside this view are updated only five times a second. `None`,
    /// the default, updates everyone in every frame. The matrix leads from the world to clip space.
    ///
    /// Call it before the [`Self::step`] whose frame is drawn with that view. Sections that have
    /// come into it are then up to date in that very frame, at a camera cut too: the calling thread
    /// catches them up, at about the cost of their share of a frame. To change the view after the
    /// step, follow it with [`Self::finish`]. [`Self::try_step`] waits if it must for this.
    ///
    /// Records outside the view are up to 0.2 s old, so include in it whoever casts a shadow that
    /// matters. Walkers are never thinned. The views become part of what decides
    /// [`Frame::state_hash`].
    pub fn thin_outside(&mut self, view_projection: Option<Mat4>) -> Result<(), Error> {
        self.view = view_projection.map(View::new).transpose()?;
        Ok(())
    }

    /// Moves a point that people watch.
    pub fn aim(&mut self, target: GazeTarget, position: Vec3) -> Result<(), Error> {
        self.targets[target as usize] = nearby("a gaze target", position)?;
        Ok(())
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
        &self.world.reactions.catalogue
    }

    /// The number of worker threads.
    pub fn threads(&self) -> usize {
        self.pipeline.scheduler.threads()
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
        let (began, waited) = (Instant::now(), self.pipeline.scheduler.waited);
        in_range("the step in seconds", seconds, [0.0, LONGEST_STEP_SECONDS])?;
        let is_behind = thinning::is_behind(&self.pipeline, self.view, &self.tree);
        let collected = self.collect_frame(wait || is_behind)?;
        self.pipeline.time += seconds;
        self.events.set_time(self.pipeline.time);
        if collected != Collected::Late {
            self.start_frame();
        }
        self.caller_time = began.elapsed().saturating_sub(self.pipeline.scheduler.waited - waited);
        Ok(self.frame())
    }

    fn collect_frame(&mut self, wait: bool) -> Result<Collected, Error> {
        let collected = self.pipeline.collect(wait)?;
        if collected != Collected::Late {
            thinning::catch_up(&mut self.pipeline, self.view, &self.tree);
        }
        if collected == Collected::New {
            self.tickets.expire(self.frame().number());
            self.patch_frame(0);
            plot!("walkers", self.frame().walking_counts().walking);
        }
        Ok(collected)
    }

    fn start_frame(&mut self) {
        mark_secondary_frame!("crowd");
        let stamp = self.pipeline.next();
        for event in self.events.due(stamp.time) {
            let selector =
                Selector::of(&self.pipeline, &self.tickets, &self.tree, &self.venue, &self.world);
            for (zone, message) in event.messages(&selector, self.walking.as_deref(), self.seed) {
                self.pipeline.scheduler.post(zone, message);
            }
        }
        let (conditions, commands) = (self.events.conditions, std::mem::take(&mut self.commands));
        self.pipeline
            .start(stamp, Inputs { targets: self.targets, conditions, view: self.view, commands });
    }

    /// Shows the commands from this one on in the frame that the host holds, if they are cuts.
    fn patch_frame(&mut self, first: usize) {
        let (time, sections) = (self.frame().time(), self.venue.sections.len() as u32);
        let (tickets, reactions) = (&self.tickets, &self.world.reactions);
        let parts = self.pipeline.scheduler.parts_mut();
        Patcher { parts, time, sections, tickets, reactions }.apply(self.commands.since(first));
    }

    fn selector(&self) -> Selector<'_> {
        Selector::of(&self.pipeline, &self.tickets, &self.tree, &self.venue, &self.world)
    }
}
