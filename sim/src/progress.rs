//! How far a start-up has come, for another thread to show.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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
