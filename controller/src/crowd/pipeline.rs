//! The frame that the host holds, and the one in flight.

use std::collections::VecDeque;
use std::time::Duration;

use stadium_profiling::profile;

use crate::error::Error;
use crate::frame::FrontFrame;
use crate::simulation::{Input, Workers};
use crate::time::{GameTime, Stopwatch};
use crate::view::View;

/// The longest step. Time that `try_step` saves up is also spent at most this fast.
pub const LONGEST_STEP_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Collected {
    /// The frame in flight is not back.
    Late,
    /// It has become the frame that the host holds.
    New,
    /// None was in flight.
    Idle,
}

pub struct Pipeline {
    pub workers: Workers,
    pub front: FrontFrame,
    /// The sum of all steps.
    pub time: f64,
    /// The number and the time of the frame in flight.
    in_flight: Option<(u64, f64)>,
    panic: Option<String>,
    /// How long the host has been blocked, in all.
    pub waited: Duration,
}

impl Pipeline {
    /// Starts frame 0, at this time.
    pub fn new(mut workers: Workers, front: FrontFrame, time: f64) -> Self {
        workers.simulation().plan.end = GameTime::at(time);
        workers.start();
        Self {
            workers,
            front,
            time,
            in_flight: Some((0, time)),
            panic: None,
            waited: Duration::ZERO,
        }
    }

    pub fn collect(&mut self, wait: bool) -> Result<Collected, Error> {
        profile!("collect tasks");
        if let Some(message) = &self.panic {
            return Err(Error::TaskPanicked(message.clone()));
        }
        let Some(stamp) = self.in_flight else { return Ok(Collected::Idle) };
        let outcome = match self.workers.poll() {
            Some(outcome) => outcome,
            None if wait => {
                profile!("wait for tasks");
                let (stopwatch, outcome) = (Stopwatch::start(), self.workers.wait());
                self.waited += stopwatch.elapsed();
                outcome
            }
            None => return Ok(Collected::Late),
        };
        outcome.map_err(|message| Error::TaskPanicked(self.panic.insert(message).clone()))?;
        self.front.replace(&mut self.workers.simulation().frame);
        ((self.front.number, self.front.time), self.in_flight) = (stamp, None);
        Ok(Collected::New)
    }

    /// Starts the next frame. The last one must have been collected.
    pub fn start(&mut self, inputs: impl Iterator<Item = (f64, Input)>, view: Option<View>) {
        profile!("start tasks");
        let (start, end) = (self.front.time, self.time.min(self.front.time + LONGEST_STEP_SECONDS));
        let mut simulation = self.workers.simulation();
        let plan = &mut simulation.plan;
        plan.inputs
            .extend(inputs.map(|(time, input)| (GameTime::at(time.clamp(start, end)), input)));
        VecDeque::make_contiguous(&mut plan.inputs)
            .sort_by_key(|(time, input)| (*time, input.rank()));
        (plan.end, plan.view) = (GameTime::at(end), view);
        drop(simulation);
        self.workers.start();
        self.in_flight = Some((self.front.number + 1, end));
    }
}
