//! The frame that the host holds, and the one in flight.

use std::sync::Arc;

use glam::Vec3;

use super::frame::{Frame, Stamp};
use crate::behaviour::Conditions;
use crate::error::Error;
use crate::event::GazeTarget;
use crate::ids::ZoneId;
use crate::people::Step;
use crate::tasks::Scheduler;
use crate::view::View;
use crate::zone::{Commands, Tick};

/// The longest step. Time that `try_step` saves up is also spent at most this fast.
pub const LONGEST_STEP_SECONDS: f64 = 3600.0;

/// What the host gives a frame, beside its time.
pub struct Inputs {
    pub targets: [Vec3; GazeTarget::COUNT],
    pub conditions: Conditions,
    pub view: Option<View>,
    pub commands: Commands,
}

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
    pub scheduler: Scheduler,
    /// The sum of all steps.
    pub time: f64,
    sections: usize,
    shown: Stamp,
    shown_view: Option<View>,
    /// The newest frame that was started, and its inputs.
    started: Stamp,
    tick: Tick,
    in_flight: bool,
}

impl Pipeline {
    pub fn new(scheduler: Scheduler, sections: usize) -> Self {
        let (shown, shown_view, started, tick) = Default::default();
        Self { scheduler, time: 0.0, sections, shown, shown_view, started, tick, in_flight: false }
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.shown, self.scheduler.parts(), self.sections)
    }

    /// The frame to start next.
    pub fn next(&self) -> Stamp {
        let time = self.time.min(self.started.time + LONGEST_STEP_SECONDS);
        Stamp { number: self.started.number + 1, time }
    }

    /// The view that the host's frame was thinned for.
    pub fn shown_view(&self) -> Option<View> {
        self.shown_view
    }

    pub fn catch_up(&mut self, zone: ZoneId) {
        self.scheduler.catch_up(zone, &self.tick);
    }

    pub fn collect(&mut self, wait: bool) -> Result<Collected, Error> {
        if !self.scheduler.collect(wait)? {
            return Ok(Collected::Late);
        }
        (self.shown, self.shown_view) = (self.started, self.tick.view);
        Ok(if std::mem::take(&mut self.in_flight) { Collected::New } else { Collected::Idle })
    }

    pub fn start(&mut self, stamp: Stamp, Inputs { targets, conditions, view, commands }: Inputs) {
        self.tick = Tick {
            number: stamp.number,
            time: self.started.time,
            step: Step::new((stamp.time - self.started.time) as f32, targets),
            conditions,
            view,
            commands: (!commands.people().is_empty()).then(|| Arc::new(commands.sorted())),
        };
        self.scheduler.start(&self.tick);
        (self.started, self.in_flight) = (stamp, true);
    }
}
