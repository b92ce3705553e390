//! Sets a crowd up.

use std::sync::Arc;

use glam::Vec3;
use rayon::ThreadPool;

use super::events::Events;
use super::frame::Stamp;
use super::pipeline::{Inputs, Pipeline};
use super::{Crowd, Tickets};
use crate::behaviour::{Conditions, DecisionContext, Gates, ReactionTable};
use crate::catalogue::Catalogue;
use crate::error::{Error, in_range};
use crate::event::GazeTarget;
use crate::ids::SectionId;
use crate::people::{InstructionSet, Sweeper};
use crate::playbook::Playbook;
use crate::population::{Audience, Mix, Population, Spectator};
use crate::router::Router;
use crate::section::SectionZone;
use crate::section_tree::SectionTree;
use crate::tasks::{Scheduler, Workers};
use crate::time::Moment;
use crate::venue::Venue;
use crate::walking::{Pedestrian, Roster, Walking};
use crate::walkway;
use crate::zone::{World, Zone};

const DEFAULT_ATTENDANCE: f32 = 0.97;
const MOST_THREADS: f64 = 1024.0;
const FEWEST_TASKS: usize = 8;
/// With fewer sections to a task, the tasks could not be made equal.
const SECTIONS_PER_TASK: usize = 12;

enum Size {
    Spectators(usize),
    Attendance(f32),
}

enum Threads {
    Own(usize),
    Lent(Arc<ThreadPool>),
}

/// The settings of a [`Crowd`]. Every one has a default.
#[must_use]
pub struct CrowdBuilder {
    venue: Arc<Venue>,
    catalogue: Option<Catalogue>,
    playbook: Option<Playbook>,
    size: Size,
    away_share: Option<f32>,
    audience: Audience,
    seed: u64,
    threads: Threads,
    tasks: Option<usize>,
    instruction_set: InstructionSet,
    walking: bool,
    avoidance: bool,
    gates: Gates,
    pedestrians: Vec<Pedestrian>,
}

impl CrowdBuilder {
    pub(super) fn new(venue: Arc<Venue>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            venue,
            catalogue: None,
            playbook: None,
            size: Size::Attendance(DEFAULT_ATTENDANCE),
            away_share: None,
            audience: Audience::default(),
            seed: 1,
            threads: Threads::Own((cores - 1).max(1)),
            tasks: None,
            instruction_set: InstructionSet::best(),
            walking: true,
            avoidance: true,
            gates: Gates::default(),
            pedestrians: Vec::new(),
        }
    }

    /// The models, motions and props. The default is [`Catalogue::builtin`].
    pub fn catalogue(self, catalogue: Catalogue) -> Self {
        Self { catalogue: Some(catalogue), ..self }
    }

    /// The events and reactions. The default is [`Playbook::baseball`].
    pub fn playbook(self, playbook: Playbook) -> Self {
        Self { playbook: Some(playbook), ..self }
    }

    /// Exactly this many people come. It replaces [`Self::attendance`].
    pub fn spectators(self, spectators: usize) -> Self {
        Self { size: Size::Spectators(spectators), ..self }
    }

    /// The share of seats taken. It replaces [`Self::spectators`]. The default is 0.97.
    pub fn attendance(self, share: f32) -> Self {
        Self { size: Size::Attendance(share), ..self }
    }

    /// The share of those with a side who follow the visitors. By default they fill their own
    /// sections and a few seats elsewhere.
    pub fn away_share(self, share: f32) -> Self {
        Self { away_share: Some(share), ..self }
    }

    /// Who comes.
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// The same seed, steps and events give the same crowd, bit for bit. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts this many worker threads. With 0, tasks run inside [`Crowd::step`].
    /// The default is the cores less one, and at least 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Own(threads), ..self }
    }

    /// Runs the tasks in the host's own pool. A step from one of its threads runs the pool's work
    /// while it waits. A step that has waited 20 ms for a busy pool runs the tasks itself, and
    /// later ones do so at once until the pool is free again.
    pub fn pool(self, pool: Arc<ThreadPool>) -> Self {
        Self { threads: Threads::Lent(pool), ..self }
    }

    /// The number of tasks in a frame, which never changes a result. The default is two for each
    /// thread, and at least 8.
    pub fn tasks(self, tasks: usize) -> Self {
        Self { tasks: Some(tasks), ..self }
    }

    /// The instruction set, which never changes a result. The default is the best there is.
    pub fn instruction_set(self, instruction_set: InstructionSet) -> Self {
        Self { instruction_set, ..self }
    }

    /// Whether people leave their seats, as they do by default. Without it there are no staff
    /// either, and the venue's walkways are not read.
    pub fn walking(self, walking: bool) -> Self {
        Self { walking, ..self }
    }

    /// Whether walkers heed each other, as they do by default. Turn it off only to compare.
    pub fn avoidance(self, avoidance: bool) -> Self {
        Self { avoidance, ..self }
    }

    /// Whether people wait outside for [`Event::GatesOpen`](crate::Event::GatesOpen). By default
    /// they start in their seats.
    pub fn start_outside(self, outside: bool) -> Self {
        Self { gates: if outside { Gates::Unopened } else { Gates::default() }, ..self }
    }

    /// People who start on the concourses and walk out. Their ids follow the staff's.
    pub fn pedestrians(self, pedestrians: Vec<Pedestrian>) -> Self {
        Self { pedestrians, ..self }
    }

    /// Seats everyone and computes frame 0.
    pub fn build(self) -> Result<Crowd, Error> {
        stadium_profiling::start();
        self.venue.check_seating()?;
        let mix = self.mix()?;
        let sweeper = Sweeper::new(self.instruction_set)
            .ok_or(Error::InstructionSet(self.instruction_set.name()))?;
        let playbook = self.playbook.unwrap_or_else(Playbook::baseball);
        let reactions =
            ReactionTable::new(self.catalogue.unwrap_or_else(Catalogue::builtin), &playbook)?;
        let pool = match self.threads {
            Threads::Own(0) => None,
            Threads::Own(threads) => {
                in_range("the number of threads", threads as f64, [0.0, MOST_THREADS])?;
                Some(Workers::pool(threads)?)
            }
            Threads::Lent(pool) => Some(pool),
        };

        let venue = self.venue;
        let tree = SectionTree::new(&venue);
        let population = Population::new(&reactions.catalogue, &playbook, mix);
        let catalogue = &reactions.catalogue;
        let tickets = Tickets::new(Arc::clone(&venue), population, catalogue);
        let spectators = tickets.spectators();
        let walking =
            self.walking.then(|| Walking::new(Arc::clone(&venue), catalogue, self.avoidance));
        let walking = walking.transpose()?.map(Arc::new);
        let conditions = Conditions { gates: self.gates, ..Conditions::default() };
        let at = DecisionContext {
            reactions: &reactions,
            conditions: &conditions,
            time: 0.0,
            now: Moment::at(0.0),
        };
        let mut zones = section_zones((&venue, &tree), spectators, walking.as_ref(), at, self.seed);
        let spectator_ids = venue.seats.len();
        let mut id_count = spectator_ids;
        if let Some(walking) = &walking {
            let mut roster = Roster::new(spectator_ids, spectators.len(), self.seed);
            roster.hire_staff(walking, catalogue, self.gates);
            roster.add_pedestrians(&self.pedestrians, walking, catalogue)?;
            id_count = roster.id_count();
            zones.extend(walkway::zones(walking, roster.people, catalogue));
            zones.push(Box::new(Router::new(Arc::clone(walking))));
        }
        let threads = pool.as_ref().map_or(0, |pool| pool.current_num_threads());
        let usual = (2 * threads).min(venue.sections.len() / SECTIONS_PER_TASK).max(FEWEST_TASKS);
        let tasks = self.tasks.unwrap_or(usual);
        in_range("the number of tasks", tasks as f64, [1.0, 2.0 * MOST_THREADS])?;
        let tasks = tasks.min(zones.len());
        let world = Arc::new(World::new(reactions, sweeper, zones.len(), tasks));

        let scheduler = Scheduler::new(Arc::clone(&world), zones, tasks, pool);
        let (mut pipeline, targets) =
            (Pipeline::new(scheduler, venue.sections.len()), first_targets(&venue));
        pipeline.start(
            Stamp::default(),
            Inputs { targets, conditions, view: None, commands: Default::default() },
        );
        let mut crowd = Crowd {
            venue,
            tree,
            world,
            walking,
            pipeline,
            tickets,
            staff_ids: spectator_ids..id_count,
            events: Events::new(conditions),
            commands: Default::default(),
            targets,
            view: None,
            seed: self.seed,
            instruction_set: self.instruction_set,
            caller_time: Default::default(),
        };
        crowd.finish()?;
        Ok(crowd)
    }

    fn mix(&self) -> Result<Mix, Error> {
        let seats = self.venue.seats.len() as f64;
        let spectators = match self.size {
            Size::Spectators(count) => {
                in_range("the number of spectators", count as f64, [0.0, seats])?
            }
            Size::Attendance(share) => {
                seats * f64::from(in_range("attendance", share, [0.0, 1.0])?)
            }
        };
        let away_share = self.away_share.map(|share| in_range("the away share", share, [0.0, 1.0]));
        Ok(Mix {
            spectators: spectators.round() as usize,
            away_share: away_share.transpose()?,
            audience: self.audience,
            seed: self.seed,
        })
    }
}

fn section_zones(
    (venue, tree): (&Venue, &SectionTree),
    mut spectators: &[Spectator],
    walking: Option<&Arc<Walking>>,
    at: DecisionContext,
    seed: u64,
) -> Vec<Box<dyn Zone>> {
    let sections = (0..venue.sections.len() as u32).map(SectionId);
    let zone = |id: SectionId| {
        let own;
        (own, spectators) =
            spectators.split_at(spectators.partition_point(|who| who.section == id));
        let zone = SectionZone::new(id, (venue, tree), own, seed, at);
        Box::new(match walking {
            Some(walking) => zone.with_errands(walking, seed, at),
            None => zone,
        }) as Box<dyn Zone>
    };
    sections.map(zone).collect()
}

/// Until the host aims them, people watch the venue's focus.
fn first_targets(venue: &Venue) -> [Vec3; GazeTarget::COUNT] {
    let middle = venue.focus();
    let mut targets = [middle; GazeTarget::COUNT];
    targets[GazeTarget::Aside as usize] = venue.point("scoreboard").unwrap_or(middle);
    targets
}
