//! How far long work has come: for another thread to show, or on standard error.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use stadium_game::Show;

use crate::output::note;

/// Where standard error is no terminal, how long a [`Meter`] waits before its first line, and the most
/// that it waits between two. The wait doubles, so that hours of work do not flood a log.
const QUIET: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(60)];
const BAR_STEPS: u64 = 100_000;

/// What is being done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub name: &'static str,
    /// `None` for a step whose length is not known.
    pub percent: Option<u8>,
}

impl Default for Step {
    fn default() -> Self {
        Self { name: "Starting", percent: None }
    }
}

/// The latest [`Step`]. Clones share it.
#[derive(Clone, Default)]
pub struct Reporter(Arc<Mutex<Step>>);

impl Reporter {
    /// Reports a step whose length is not known.
    pub fn begin(&self, name: &'static str) {
        *self.lock() = Step { name, percent: None };
    }

    /// Reports the share of a step that is done. It never falls, since workers report out of order.
    pub fn advance(&self, name: &'static str, share: f64) {
        let mut step = self.lock();
        let reached = step.percent.filter(|_| step.name == name);
        *step = Step { name, percent: reached.max(Some((share * 100.0) as u8)) };
    }

    pub fn step(&self) -> Step {
        *self.lock()
    }

    fn lock(&self) -> MutexGuard<'_, Step> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A bar on a terminal, which is cleared on drop. Elsewhere, a line now and then.
pub struct Meter {
    bar: ProgressBar,
    start: Instant,
    /// When the next line is due, from the start.
    due: Cell<Duration>,
}

impl Meter {
    pub fn start() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear);
        let bar = bar.with_style(style.expect("the template is well formed"));
        Self { bar, start: Instant::now(), due: Cell::new(QUIET[0]) }
    }

    /// Says what is being done, and what share of all the work is done.
    pub fn show(&self, doing: String, share: f64) {
        let spent = self.start.elapsed();
        if self.bar.is_hidden() && spent >= self.due.get() && share > 0.0 && share < 1.0 {
            let left = Duration::try_from_secs_f64(spent.as_secs_f64() * (1.0 - share) / share);
            let left = HumanDuration(left.unwrap_or_default().max(Duration::from_secs(1)));
            note!("{doing}: {:.0}% done, about {left} left.", (100.0 * share).floor());
            self.due.set(spent + spent.min(QUIET[1]));
        }
        self.bar.set_message(doing);
        self.bar.set_position((share * BAR_STEPS as f64) as u64);
    }
}

/// Plays the game up to its first frame, with a [`Meter`].
pub fn play_to(show: &mut Show, start: f64) -> Result<()> {
    let (meter, from) = (Meter::start(), show.frame().time());
    Ok(show.play_to_with(start, |time| {
        let doing = format!("Playing the game, at {time:.0} s of {start:.0} s");
        meter.show(doing, (time - from) / (start - from));
    })?)
}
