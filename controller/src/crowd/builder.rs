//! Sets a crowd up.

use std::sync::Arc;

use glam::Vec3;
use rayon::ThreadPool;

use super::pipeline::Pipeline;
use super::{Crowd, Tickets};
use crate::behaviour::{Conditions, Gates, ReactionTable};
use crate::catalogue::Catalogue;
use crate::error::{Error, in_range};
use crate::event::Event;
use crate::frame::{FrontFrame, Output, Table, TableSlot};
use crate::gaze::GazeTarget;
use crate::ids::SectionId;
use crate::instructions::{Dispatcher, InstructionSet};
use crate::playbook::Playbook;
use crate::population::{Audience, Mix, Population, Spectator};
use crate::router::Router;
use crate::saved::{SavedGame, Start};
use crate::section::{Occupancy, Resident, SectionZone};
use crate::section_tree::SectionTree;
use crate::simulation::{Job, Moods, Scheduler, Simulation, Workers};
use crate::tasks::Batches;
use crate::time::GameTime;
use crate::venue::Venue;
use crate::walking::{Pedestrian, Roster, Walking};
use crate::walkway;
use crate::zone::{Context, World, Zone, ZoneOutput};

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
    Lent(Scheduler),
}

/// The settings of a [`Crowd`]. Every one has a default.
#[must_use]
pub struct CrowdBuilder {
    venue: Arc<Venue>,
    catalogue: Option<Catalogue>,
    /// Whether the playbook's placards replace the catalogue's.
    takes_placards: bool,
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
    output: Output,
    saved: Option<SavedGame>,
}

impl CrowdBuilder {
    pub(super) fn new(venue: Arc<Venue>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            venue,
            catalogue: None,
            takes_placards: true,
            playbook: None,
            size: Size::Attendance(DEFAULT_ATTENDANCE),
            away_share: None,
            audience: Audience::default(),
            seed: 1,
            threads: Threads::Own(if cfg!(target_family = "wasm") {
                0
            } else {
                (cores - 1).max(1)
            }),
            tasks: None,
            instruction_set: InstructionSet::best(),
            walking: true,
            avoidance: true,
            gates: Gates::default(),
            pedestrians: Vec::new(),
            output: Output::default(),
            saved: None,
        }
    }

    /// The models, motions and props. The default is [`Catalogue::builtin`], with the playbook's placards.
    pub fn catalogue(self, catalogue: Catalogue) -> Self {
        Self { catalogue: Some(catalogue), takes_placards: false, ..self }
    }

    /// Like [`Self::catalogue`], but a playbook that has placards replaces the catalogue's. Paint the
    /// art for [`Crowd::catalogue`].
    pub fn catalogue_with_placards(self, catalogue: Catalogue) -> Self {
        Self { catalogue: Some(catalogue), takes_placards: true, ..self }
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

    /// The same seed, with the same input at the same game times, gives the same crowd, bit for bit. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Starts this many worker threads. With 0, tasks run inside [`Crowd::step`].
    /// The default is the cores less one, and at least 1, but 0 on WebAssembly.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Threads::Own(threads), ..self }
    }

    /// Runs the tasks in the host's own pool. A step from one of its threads runs the pool's work
    /// while it waits. A step that has waited 20 ms for a busy pool runs the tasks itself, and
    /// later ones do so at once until the pool is free again.
    pub fn pool(self, pool: Arc<ThreadPool>) -> Self {
        Self { threads: Threads::Lent(Scheduler::Rayon(pool)), ..self }
    }

    /// Runs the tasks in the host's own job system, and starts no threads.
    ///
    /// `submit` is called from [`Crowd::step`] and from running jobs, and should see that the
    /// [`Job`] is run: on any thread, at once or later. About `workers` jobs, from 1 to 1,024, are
    /// out at a time. A step that finds the last frame unfinished runs the tasks that no job has
    /// started, so a system that is busy, or has only the stepping thread, cannot hang it.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Job, venue::Venue};
    /// let (queue, jobs) = std::sync::mpsc::channel();
    /// std::thread::spawn(move || jobs.into_iter().for_each(Job::run));
    /// let builder = Crowd::builder(Venue::ballpark(500));
    /// let mut crowd = builder.jobs(1, move |job| drop(queue.send(job))).build()?;
    /// crowd.step(1.0 / 60.0)?;
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn jobs(self, workers: usize, submit: impl Fn(Job) + Send + Sync + 'static) -> Self {
        Self {
            threads: Threads::Lent(Scheduler::Host { workers, submit: Arc::new(submit) }),
            ..self
        }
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

    /// What the workers hand back. The default is [`Output::Records`].
    pub fn output(self, output: Output) -> Self {
        Self { output, ..self }
    }

    /// Starts from a saved game, at its time. It replaces the settings of who comes and where they are.
    pub fn load(self, game: SavedGame) -> Self {
        Self { saved: Some(game), ..self }
    }

    /// Seats everyone and computes frame 0.
    pub fn build(self) -> Result<Crowd, Error> {
        stadium_profiling::start();
        self.venue.check_seating()?;
        let mix = self.mix()?;
        let dispatcher = Dispatcher::new(self.instruction_set)
            .ok_or(Error::InstructionSet(self.instruction_set.name()))?;
        let playbook = self.playbook.unwrap_or_else(Playbook::baseball);
        let mut catalogue = self.catalogue.unwrap_or_else(Catalogue::builtin);
        if self.takes_placards {
            playbook.replace_placards(&mut catalogue);
        }
        let reactions = Arc::new(ReactionTable::new(catalogue, &playbook)?);
        let scheduler = match self.threads {
            Threads::Own(0) => Scheduler::Caller,
            Threads::Own(threads) => {
                in_range("the number of threads", threads as f64, [0.0, MOST_THREADS])?;
                Scheduler::own_pool(threads)?
            }
            Threads::Lent(scheduler) => scheduler,
        };
        if let Scheduler::Host { workers, .. } = scheduler {
            in_range("the number of workers", workers as f64, [1.0, MOST_THREADS])?;
        }

        let (venue, seed, catalogue) = (self.venue, self.seed, &reactions.catalogue);
        let walking =
            self.walking.then(|| Walking::new(Arc::clone(&venue), catalogue, self.avoidance));
        let walking = walking.transpose()?.map(Arc::new);
        let population = Population::new(catalogue, &playbook, mix);
        let start = match &self.saved {
            Some(game) => game.start(&venue, catalogue)?,
            None => {
                new_game(population.everyone(&venue, catalogue), self.gates, walking.as_deref())
            }
        };
        let mut roster = Roster::new(venue.seats.len(), start.residents.len(), seed);
        if let Some(walking) = &walking {
            roster.hire_staff(walking, catalogue, start.conditions.gates);
            roster.hire_servers(walking, catalogue);
            roster.add_pedestrians(&self.pedestrians, walking, catalogue)?;
        }
        let staff_ids = venue.seats.len()..roster.id_count();

        let zones =
            venue.sections.len() + walking.as_ref().map_or(0, |it| it.network.walkways().len() + 1);
        let threads = scheduler.threads();
        let usual = (2 * threads).min(venue.sections.len() / SECTIONS_PER_TASK).max(FEWEST_TASKS);
        let tasks = self.tasks.unwrap_or(usual);
        in_range("the number of tasks", tasks as f64, [1.0, 2.0 * MOST_THREADS])?;
        let world =
            Arc::new(World::new(Arc::clone(&reactions), dispatcher, zones, tasks.min(zones)));
        let (tree, targets) = (SectionTree::new(&venue), first_targets(&venue));

        let mut round = world.round.write();
        (round.tick, round.conditions) = (GameTime::at(start.time).tick(), start.conditions);
        round.environment.moods = vec![0; 2 * venue.sections.len()];
        round.environment.constants.tick = round.tick as u32;
        round.environment.constants.gaze_points = Simulation::first_gaze_points(targets);
        let mut first =
            ZoneOutput { changes: Vec::with_capacity(staff_ids.end), ..Default::default() };
        let context = &mut Context::new(&world, &round, &mut first);
        let mut all =
            section_zones((&venue, &tree), &start.residents, walking.as_ref(), seed, context);
        if let Some(walking) = &walking {
            all.extend(walkway::zones(walking, roster.people, context));
            all.push(Box::new(Router::new(Arc::clone(walking))));
        }
        let simulation = Simulation::new(
            (Batches::new(all, tasks.min(zones), staff_ids.end, &world.mailboxes), first),
            (Moods::new(&venue, &tree), targets),
            (staff_ids.end, self.output == Output::Records),
            seed,
            &round,
        );
        drop(round);

        let slot = TableSlot::default();
        let workers = Workers::new(Arc::clone(&world), simulation, slot.clone(), scheduler);
        let spectators = start.residents.iter().map(|resident| resident.spectator).collect();
        let has_ticket =
            |who: &Spectator| start.residents[who.id.index()].occupancy != Occupancy::Free;
        let mut crowd = Crowd {
            tickets: Tickets::new(Arc::clone(&venue), population, spectators, has_ticket),
            pipeline: Pipeline::new(
                workers,
                FrontFrame::new(Table::nobody(staff_ids.end), slot),
                start.time,
            ),
            venue,
            tree,
            world,
            reactions,
            walking,
            staff_ids,
            inputs: Default::default(),
            view: None,
            seed,
            instruction_set: self.instruction_set,
            caller_time: Default::default(),
        };
        crowd.finish()?;
        // The first frame's changes are everyone, and no later one needs such a buffer.
        crowd.pipeline.front.table_mut().pending = Vec::new();
        for passage in start.closed_exits {
            crowd.post_at(Event::Exit { passage, open: false }, start.time)?;
        }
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

/// Before the gates open, those who can reach their seats are outside.
fn new_game(spectators: Vec<Spectator>, gates: Gates, walking: Option<&Walking>) -> Start {
    let resident = |spectator: Spectator| {
        let seat = spectator.seat.index();
        let is_outside = gates == Gates::Unopened
            && walking.is_some_and(|it| it.can_walk(spectator.model, seat, None));
        let occupancy = if is_outside { Occupancy::Outside } else { Occupancy::Here };
        Resident { spectator, seat, occupancy, excitement: 0.0, stimulus: 0.0 }
    };
    let (residents, conditions) = (
        spectators.into_iter().map(resident).collect(),
        Conditions { gates, ..Conditions::default() },
    );
    Start { time: 0.0, conditions, closed_exits: Vec::new(), residents }
}

fn section_zones(
    (venue, tree): (&Arc<Venue>, &SectionTree),
    residents: &[Resident],
    walking: Option<&Arc<Walking>>,
    seed: u64,
    context: &mut Context,
) -> Vec<Box<dyn Zone>> {
    let mut own = vec![Vec::new(); venue.sections.len()];
    for resident in residents.iter().filter(|resident| resident.occupancy != Occupancy::Free) {
        own[resident.spectator.section.index()].push(*resident);
    }
    let zone = |(id, own): (SectionId, Vec<Resident>)| {
        let zone = SectionZone::new(id, (venue, tree), &own, seed, context);
        Box::new(match walking {
            Some(walking) => zone.with_errands(walking, seed, context.at.now),
            None => zone,
        }) as Box<dyn Zone>
    };
    (0..).map(SectionId).zip(own).map(zone).collect()
}

/// Until the host aims them, people watch the venue's stage or else its focus.
fn first_targets(venue: &Venue) -> [Vec3; GazeTarget::COUNT] {
    let middle = venue.point("stage").unwrap_or_else(|| venue.focus());
    let mut targets = [middle; GazeTarget::COUNT];
    targets[GazeTarget::Aside as usize] = venue.point("scoreboard").unwrap_or(middle);
    targets
}
