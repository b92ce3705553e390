//! Runs a frame's tasks as jobs on other threads, and brings the frame back by channel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar};
use std::time::Duration;

use crossbeam::channel::{Receiver, Sender, bounded};
use crossbeam::queue::ArrayQueue;
use parking_lot::RwLock;

use super::{Scheduler, Simulation, Task};
use crate::frame::TableSlot;
use crate::lock::{Mutex, MutexGuard};
use crate::state::TimedState;
use crate::time::Stopwatch;
use crate::zone::World;

/// A host that has waited this long for a frame runs the tasks that a rayon pool has not started.
const PATIENCE: Duration = Duration::from_millis(20);

/// A frame is done, or this was the message of its panic.
type Outcome = Result<(), String>;

/// A share of a frame's work, for the host's job system. See
/// [`CrowdBuilder::jobs`](crate::CrowdBuilder::jobs).
///
/// It runs whichever tasks are ready and then returns, so it never waits for another job. Jobs may
/// run on any thread and in any order. One that comes late, even after its crowd has been dropped,
/// finds nothing to do.
#[must_use = "a job does nothing until it is run"]
pub struct Job {
    shared: Arc<Shared>,
    /// Whether it is the one that the host's step asked for, and has yet to run.
    is_first: bool,
}

impl Job {
    /// Runs it on this thread. A task's panic does not come out here, but from the next step.
    pub fn run(mut self) {
        if std::mem::take(&mut self.is_first) {
            self.shared.queued.store(false, SeqCst);
            self.shared.jobs.fetch_add(1, SeqCst);
        }
        self.shared.work(self.shared.scheduler.threads());
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.is_first {
            self.shared.queued.store(false, SeqCst);
        } else {
            self.shared.jobs.fetch_sub(1, SeqCst);
        }
    }
}

/// Jobs own a share of this, so the crowd can be dropped while they run.
struct Shared {
    world: Arc<World>,
    scheduler: Scheduler,
    simulation: Mutex<Simulation>,
    table: TableSlot,
    /// The frame's changes, while records are made of them.
    changes: RwLock<Vec<TimedState>>,
    /// Whether a frame waits to be started.
    frame_requested: AtomicBool,
    /// Tasks wait here until the locks that they will take are free.
    handed_out: ArrayQueue<Task>,
    ready: ArrayQueue<Task>,
    /// Whether the job that starts a frame is still in the scheduler's queue.
    queued: AtomicBool,
    /// That job while it runs, and those that help it, queued or running. Any of them may be the
    /// last of a stage, and must then call the others back.
    jobs: AtomicUsize,
    dropped: AtomicBool,
    done: Sender<Outcome>,
    /// Wakes a host that waits for `done`. A blocking receive would leave a thread-local on its
    /// thread, which [`Mutex`] explains.
    arrival: (Mutex<()>, Condvar),
}

impl Shared {
    /// Runs tasks until none is ready. Other jobs join in, up to `most_jobs` in all.
    fn work(self: &Arc<Self>, most_jobs: usize) {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if !self.dropped.load(SeqCst) && self.frame_requested.swap(false, SeqCst) {
                self.table.catch_up();
                self.next_stage(self.simulation.lock(), most_jobs);
            }
            while let Some(mut task) = self.ready.pop().filter(|_| !self.dropped.load(SeqCst)) {
                let (stopwatch, round) = (Stopwatch::start(), self.world.round.read());
                match &mut task {
                    Task::Batch(batch) => batch.run(&self.world, &round),
                    Task::Records(it) => {
                        it.run(&self.changes.read(), &round.environment, self.world.dispatcher)
                    }
                }
                drop(round);
                let (spent, mut simulation) = (stopwatch.elapsed(), self.simulation.lock());
                if simulation.finish(task, spent) {
                    self.next_stage(simulation, most_jobs);
                }
            }
        }));
        if let Err(panic) = outcome {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            self.report(Err(text.to_owned()));
        }
    }

    fn next_stage(self: &Arc<Self>, mut simulation: MutexGuard<Simulation>, most_jobs: usize) {
        let start = |task| drop(self.handed_out.force_push(task));
        let is_done = simulation.next_stage(&self.world, &mut self.changes.write(), start);
        while let Some(task) = self.handed_out.pop() {
            drop(self.ready.force_push(task));
        }
        drop(simulation);
        if is_done {
            return self.report(Ok(()));
        }
        for _ in self.jobs.load(SeqCst)..most_jobs.min(self.ready.len()) {
            self.jobs.fetch_add(1, SeqCst);
            self.scheduler.submit(Job { shared: Arc::clone(self), is_first: false });
        }
    }

    fn report(&self, outcome: Outcome) {
        // Nobody listens once the crowd is dropped.
        drop(self.done.try_send(outcome));
        drop(self.arrival.0.lock());
        self.arrival.1.notify_one();
    }
}

pub struct Workers {
    shared: Arc<Shared>,
    done: Receiver<Outcome>,
    /// Whether the scheduler has not got round to an earlier frame either.
    is_backlogged: bool,
}

impl Workers {
    pub fn new(
        world: Arc<World>,
        simulation: Simulation,
        table: TableSlot,
        scheduler: Scheduler,
    ) -> Self {
        let (sender, done) = bounded(1);
        let (changes, frame_requested, queued, jobs, dropped, arrival) = Default::default();
        let [handed_out, ready] = [(); 2].map(|()| ArrayQueue::new(simulation.batches.len()));
        let shared = Shared {
            world,
            scheduler,
            simulation: Mutex::new(simulation),
            table,
            changes,
            frame_requested,
            handed_out,
            ready,
            queued,
            jobs,
            dropped,
            done: sender,
            arrival,
        };
        Self { shared: Arc::new(shared), done, is_backlogged: false }
    }

    pub fn threads(&self) -> usize {
        self.shared.scheduler.threads()
    }

    /// While a frame is in flight, it holds up the workers.
    pub fn simulation(&self) -> MutexGuard<'_, Simulation> {
        self.shared.simulation.lock()
    }

    /// Starts the frame that the simulation's plan describes.
    pub fn start(&mut self) {
        self.shared.frame_requested.store(true, SeqCst);
        // A job that is still queued serves this frame as well, so a busy scheduler's queue does not grow.
        self.is_backlogged = self.shared.queued.swap(true, SeqCst);
        if !self.is_backlogged {
            // The host starts one job and that starts the rest, so the host wakes one thread at most.
            self.shared.scheduler.submit(Job { shared: Arc::clone(&self.shared), is_first: true });
        }
    }

    pub fn poll(&self) -> Option<Outcome> {
        self.done.try_recv().ok()
    }

    /// A host that steps from one of its own workers may be the only thread that could run the
    /// tasks, so this runs those that nobody has started.
    pub fn wait(&self) -> Outcome {
        let (lock, arrival) = &self.shared.arrival;
        let is_late = |(): &mut ()| self.done.is_empty();
        if let Scheduler::Rayon(pool) = &self.shared.scheduler {
            while self.done.is_empty() && pool.yield_now() == Some(rayon::Yield::Executed) {}
            if !self.is_backlogged {
                drop(arrival.wait_timeout_while(lock.lock(), PATIENCE, is_late));
            }
        }
        if self.done.is_empty() {
            self.shared.work(self.threads());
        }
        loop {
            drop(arrival.wait_while(lock.lock(), is_late));
            if let Some(outcome) = self.poll() {
                return outcome;
            }
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.dropped.store(true, SeqCst);
    }
}
