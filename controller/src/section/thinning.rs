//! A section that is out of the host's view sleeps through most ticks.
//!
//! Its clocks stand still meanwhile. They are run on before anything reads them: on its next turn,
//! when mail comes, or by the host when the view turns to it.

use super::SectionZone;
use crate::bounds::Bounds;
use crate::people::{Records, Step, Sweeper};
use crate::record::Record;
use crate::time::Moment;
use crate::zone::{Context, Message, Tick};

/// A section that nobody sees has a turn this often.
const TURN_MILLIS: i32 = 200;
/// A section this close to the view stays awake, so that a pan seldom finds one asleep.
const MARGIN: f32 = 2.0;
/// A wave would slow down among sections that sleep between its risers.
const AWAKE_FOR_A_WAVE_SECONDS: f32 = 1.5;

pub struct Thinning {
    bounds: Bounds,
    /// How far the clocks are behind.
    lag_seconds: f32,
    next_turn: Moment,
    awake_until: f64,
    /// Whether only one of the two output buffers has the newest records.
    half_shown: bool,
}

impl Thinning {
    /// Turns come at a `share` of their period, from 0 to 1, which spreads them over the frames.
    pub fn new(bounds: Bounds, share: f32) -> Self {
        Self {
            bounds: Bounds { min: bounds.min - MARGIN, max: bounds.max + MARGIN },
            lag_seconds: 0.0,
            next_turn: Moment::default().plus_millis((share * TURN_MILLIS as f32) as i32),
            awake_until: 0.0,
            half_shown: true,
        }
    }

    /// Says whether the section sleeps through this tick.
    pub fn sleeps(&mut self, context: &Context) -> bool {
        let half_shown = std::mem::replace(&mut self.half_shown, true);
        let Some(view) = &context.tick.view else { return false };
        let late = context.now().after(context.tick.step.seconds).millis_since(self.next_turn);
        if late >= 0 {
            self.next_turn = self.next_turn.plus_millis((late / TURN_MILLIS + 1) * TURN_MILLIS);
        }
        let awake = late >= 0 || context.tick.time < self.awake_until;
        let sleeps = !awake && view.depth(self.bounds).is_none();
        if sleeps {
            self.lag_seconds += context.tick.step.seconds;
            self.half_shown = half_shown;
        }
        sleeps
    }

    pub fn is_likely_asleep(&self, tick: &Tick) -> bool {
        self.lags() && !Moment::at(tick.time).after(tick.step.seconds).has_reached(self.next_turn)
    }

    pub fn lags(&self) -> bool {
        self.lag_seconds > 0.0
    }
}

impl SectionZone {
    /// Shows everyone as they were when the section fell asleep.
    pub(super) fn sleep(&mut self, context: &Context, records: &mut Records) {
        if std::mem::take(&mut self.thinning.half_shown) || !records.is_intact() {
            let no_time = Step::new(0.0, context.tick.step.targets);
            self.people.sweep(context.world.sweeper, &no_time, records);
        } else {
            self.people.skip(records);
        }
    }

    /// Runs the clocks on to the end of the last tick, and shows that in `records` if there are any.
    pub(super) fn make_up_lag(&mut self, sweeper: Sweeper, tick: &Tick, records: &mut [Record]) {
        if self.thinning.lags() {
            let lag = std::mem::take(&mut self.thinning.lag_seconds);
            let step = Step { ambient: self.ambient, ..Step::new(lag, tick.step.targets) };
            self.people.catch_up(sweeper, &step, records);
            self.thinning.half_shown = true;
        }
    }

    pub(super) fn wake_for(&mut self, message: &Message, context: &Context) {
        let seconds = match message {
            // It is only queued, until the next turn.
            Message::News { .. } => return,
            Message::Rose(_) | Message::StartWave { .. } => AWAKE_FOR_A_WAVE_SECONDS,
            _ => 0.0,
        };
        self.wake_for_a_while(seconds, context);
    }

    /// Stays awake for this long, and at least into the next tick.
    pub(super) fn wake_for_a_while(&mut self, seconds: f32, context: &Context) {
        let seconds = seconds.max(context.tick.step.seconds + 0.05);
        let until = context.tick.time + f64::from(seconds);
        self.thinning.awake_until = self.thinning.awake_until.max(until);
        self.make_up_lag(context.world.sweeper, context.tick, &mut []);
    }
}
