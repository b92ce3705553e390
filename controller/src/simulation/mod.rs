//! The workers' side of a frame: a round for each tick and each input, and then the records.
//!
//! Between two rounds one thread takes in what the batches made and sets up the next. That is
//! whichever worker finished last, so no thread ever waits for another.

mod gaze;
mod inputs;
mod moods;
mod records;
mod scheduler;
mod workers;

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec3;
use stadium_profiling::profile;

use self::gaze::GazePoints;
pub use self::inputs::{CheckedEvent, Hearers, Input};
pub use self::moods::Moods;
use self::records::Evaluator;
pub use self::scheduler::Scheduler;
pub use self::workers::{Job, Workers};
use crate::frame::{FrameOutput, interpolated_constants};
use crate::gaze::GazeTarget;
use crate::ids::ZoneId;
use crate::replay::Recorder;
use crate::state::TimedState;
use crate::tasks::{Batch, Batches};
use crate::time::{GameTime, TICK_SECONDS};
use crate::view::View;
use crate::zone::{Envelope, Round, RoundKind, World, ZoneOutput};

/// A stretch of over a minute with no input is skipped, but for its last 20 s, in which the
/// concourses come alive again.
const SKIPPED_FROM_TICKS: u64 = 60 * 60;
const SETTLING_TICKS: u64 = 20 * 60;

/// A piece of work that can run beside the others of its stage.
pub enum Task {
    Batch(Box<Batch>),
    Records(Box<Evaluator>),
}

/// What a frame is to be.
#[derive(Clone, Default)]
pub struct Plan {
    pub end: GameTime,
    /// In order of time.
    pub inputs: VecDeque<(GameTime, Input)>,
    /// Records outside it may be left as they are.
    pub view: Option<View>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Round,
    Records,
}

#[derive(Clone)]
pub struct Simulation {
    pub batches: Batches,
    #[expect(clippy::vec_box, reason = "they travel")]
    evaluators: Vec<Box<Evaluator>>,
    moods: Moods,
    gaze: GazePoints,
    pub recorder: Option<Recorder>,
    pub plan: Plan,
    /// The frame so far.
    pub frame: Box<FrameOutput>,
    stage: Stage,
    /// The tasks of this stage that are not back.
    tasks_in_flight: usize,
    previous_tick: u64,
    people: usize,
    squeezes: u32,
    seed: u64,
}

impl Simulation {
    /// `first` is what the zones made when they were set up. It makes records if `with_records`.
    pub fn new(
        (batches, mut first): (Batches, ZoneOutput),
        (moods, targets): (Moods, [Vec3; GazeTarget::COUNT]),
        (people, with_records): (usize, bool),
        seed: u64,
        round: &Round,
    ) -> Self {
        let mut simulation = Self {
            evaluators: if with_records {
                Evaluator::all(people, batches.len())
            } else {
                Vec::new()
            },
            batches,
            moods,
            gaze: GazePoints::at(targets),
            recorder: None,
            plan: Plan::default(),
            frame: Box::default(),
            stage: Stage::Starting,
            tasks_in_flight: 0,
            previous_tick: round.tick,
            people,
            squeezes: 0,
            seed,
        };
        simulation.frame.changes = std::mem::take(&mut first.changes);
        simulation.merge_output(&mut first);
        simulation
    }

    /// The gaze points of a crowd that has watched these targets for a while.
    pub fn first_gaze_points(
        targets: [Vec3; GazeTarget::COUNT],
    ) -> [[f32; 4]; crate::state::GAZE_POINTS] {
        GazePoints::at(targets).points[1]
    }

    /// Starts keeping the last `ticks`. `states` are everyone's at the newest tick.
    pub fn start_recording(&mut self, ticks: u64, states: &[TimedState], round: &Round) {
        let mut recorder = Recorder::new(ticks, states);
        recorder.seal(
            round.tick,
            &self.gaze.points,
            &round.environment.moods,
            self.moods.publish(&round.conditions, round.time()),
        );
        self.recorder = Some(recorder);
    }

    /// Takes back a task that has run. Says whether it was the last of its stage.
    fn finish(&mut self, task: Task, spent: Duration) -> bool {
        let index = match task {
            Task::Batch(batch) => self.batches.put_back(batch),
            Task::Records(evaluator) => self.evaluators.push_mut(evaluator).index,
        };
        self.frame.task_times[index] += spent;
        self.tasks_in_flight -= 1;
        self.tasks_in_flight == 0
    }

    /// Hands out the tasks of the next stage. Says whether the frame is done instead.
    fn next_stage(
        &mut self,
        world: &World,
        changes: &mut Vec<TimedState>,
        start: impl FnMut(Task),
    ) -> bool {
        profile!("between rounds");
        let round = &mut *world.round.write();
        match self.stage {
            Stage::Starting => {
                self.frame.task_times.resize(self.batches.len(), Duration::ZERO);
                // A big play reaches at most this many in one tick.
                let changes = &mut self.frame.changes;
                changes.reserve((self.people / 8).saturating_sub(changes.len()));
            }
            Stage::Round => self.end_round(round, world),
            Stage::Records => {
                self.evaluators.sort_unstable_by_key(|evaluator| evaluator.index);
                self.frame
                    .records
                    .extend(self.evaluators.iter_mut().map(|it| std::mem::take(&mut it.part)));
                std::mem::swap(changes, &mut self.frame.changes);
                self.end_frame(round);
                return true;
            }
        }
        if self.begin_round(round, world) {
            (self.stage, self.tasks_in_flight) = (Stage::Round, self.batches.len());
            self.batches.hand_out().map(Task::Batch).for_each(start);
            return false;
        }
        self.write_frame_header(round);
        if self.evaluators.is_empty() {
            self.end_frame(round);
            return true;
        }
        (self.stage, self.tasks_in_flight) = (Stage::Records, self.evaluators.len());
        std::mem::swap(changes, &mut self.frame.changes);
        Evaluator::deal(&mut self.evaluators, changes);
        round.environment.constants = self.frame.environment.constants;
        let mut parts = self.frame.records.drain(..);
        self.evaluators
            .iter_mut()
            .for_each(|it| (it.part, it.view) = (parts.next().unwrap_or_default(), self.plan.view));
        self.evaluators.drain(..).map(Task::Records).for_each(start);
        false
    }

    /// Says whether the frame needs another.
    fn begin_round(&mut self, round: &mut Round, world: &World) -> bool {
        let is_due = |(time, _): &mut (GameTime, Input)| time.tick() <= round.tick;
        round.kind = loop {
            match self.plan.inputs.pop_front_if(is_due) {
                Some((_, Input::Aim(target, point))) => self.gaze.targets[target as usize] = point,
                Some((_, Input::Commands(commands))) => break RoundKind::Commands(commands),
                Some((time, first @ Input::Event(_))) => {
                    let is_with_it = |it: &mut (GameTime, Input)| it.0 == time && it.1.rank() == 1;
                    let more = std::iter::from_fn(|| self.plan.inputs.pop_front_if(is_with_it));
                    let mut order = 0;
                    for input in [first].into_iter().chain(more.map(|it| it.1)) {
                        let Input::Event(event) = input else { continue };
                        event.happen(
                            time.seconds(),
                            self.seed,
                            &mut round.conditions,
                            |to, message| {
                                order += 1;
                                world.mailboxes.send(
                                    round.number + 1,
                                    Envelope { to, from: ZoneId::HOST, order, message },
                                );
                            },
                        );
                    }
                    break RoundKind::Events;
                }
                None if round.tick < self.plan.end.tick() => break self.advance(round),
                None => return false,
            }
        };
        round.number += 1;
        let constants = &mut round.environment.constants;
        (constants.tick, constants.fraction, constants.gaze_points) =
            (round.tick as u32, 0.0, self.gaze.points[0]);
        true
    }

    /// Moves on by a tick, or skips to shortly before the next input.
    fn advance(&mut self, round: &mut Round) -> RoundKind {
        let next_input = self.plan.inputs.front().map_or(self.plan.end, |input| input.0);
        let ticks = next_input.tick() - round.tick;
        if ticks > SKIPPED_FROM_TICKS {
            let seconds = (ticks - SETTLING_TICKS) as f32 * TICK_SECONDS;
            round.tick += ticks - SETTLING_TICKS;
            self.gaze = GazePoints::at(self.gaze.targets);
            self.moods.skip(seconds, &mut round.environment.moods);
            return RoundKind::Skip(seconds);
        }
        round.tick += 1;
        self.gaze.tick();
        self.moods.tick(round.tick, &mut round.environment.moods);
        RoundKind::Tick
    }

    fn end_round(&mut self, round: &Round, world: &World) {
        for index in 0..self.batches.len() {
            let mut output = std::mem::take(self.batches.output(index));
            self.merge_output(&mut output);
            *self.batches.output(index) = output;
        }
        if let (Some(recorder), RoundKind::Commands(commands)) = (&mut self.recorder, &round.kind)
            && let Some((people, shown)) = commands.cuts()
        {
            recorder.backdate(&people, GameTime::at(shown).tick());
        }
        if matches!(round.kind, RoundKind::Tick | RoundKind::Skip(_)) {
            if let Some(recorder) = &mut self.recorder {
                recorder.seal(
                    round.tick,
                    &self.gaze.points,
                    &round.environment.moods,
                    self.moods.publish(&round.conditions, round.time()),
                );
            }
            self.batches.balance(round, &world.mailboxes);
        }
        // A long frame hands back only each person's last change.
        let changes = &mut self.frame.changes;
        if changes.len() > 2 * self.people + 4096 {
            let mut is_newer_kept = vec![false; self.people];
            changes.reverse();
            changes
                .retain(|state| !std::mem::replace(&mut is_newer_kept[state.id().index()], true));
        }
    }

    fn merge_output(&mut self, output: &mut ZoneOutput) {
        if let Some(recorder) = &mut self.recorder {
            output.changes.iter().for_each(|state| recorder.note(state));
        }
        self.frame.changes.append(&mut output.changes);
        output.moods.drain(..).for_each(|report| self.moods.take(&report));
        self.squeezes += std::mem::take(&mut output.squeezes);
    }

    fn write_frame_header(&mut self, round: &Round) {
        let (frame, fraction) = (&mut *self.frame, self.plan.end.fraction());
        frame.environment.moods.clone_from(&round.environment.moods);
        frame.environment.constants =
            interpolated_constants(round.tick, fraction, self.previous_tick, &self.gaze.points);
        self.moods
            .publish(&round.conditions, self.plan.end.seconds())
            .clone_into(&mut frame.sections);
        frame.task_ends.splice(.., self.batches.ends());
        (frame.conditions, frame.squeezes) = (round.conditions, self.squeezes);
    }

    fn end_frame(&mut self, round: &Round) {
        (self.stage, self.previous_tick) = (Stage::Starting, round.tick);
    }
}
