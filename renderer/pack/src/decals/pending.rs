//! Work that is done off the calling thread, and polled for.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

/// A result that a worker is still making. Dropping this abandons it.
#[must_use = "the result is lost unless it is polled or waited for"]
pub struct Pending<T>(Receiver<thread::Result<T>>);

impl<T: Send + 'static> Pending<T> {
    /// Starts `work` on `rayon`'s pool, and returns at once.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(1);
        // A panic goes to whoever asks for the result; in the pool it would end the process.
        rayon::spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(work)))));
        Self(receiver)
    }

    /// The result, the first time that it is asked for after it is ready. It never waits.
    pub fn poll(&mut self) -> Option<T> {
        self.0.try_recv().ok().map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)))
    }

    /// Waits for the result. None if it was taken before.
    pub fn wait(&mut self) -> Option<T> {
        self.0.recv().ok().map(|result| result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}
