//! Runs a frame's tasks on a rayon pool, and brings the frame back by channel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use crossbeam::channel::{Receiver, Sender, bounded};
use crossbeam::queue::ArrayQueue;
use parking_lot::{Mutex, MutexGuard, RwLock};
use rayon::ThreadPool;

use super::{Simulation, Task};
use crate::error::Error;
use crate::frame::TableSlot;
use crate::state::TimedState;
use crate::time::Stopwatch;
use crate::zone::World;

/// A host that has waited this long for a frame runs the tasks that its pool has not started.
const PATIENCE: Duration = Duration::from_millis(20);

/// Tasks own a share of this, so the crowd can be dropped while they run.
struct Shared {
    world: Arc<World>,
    simulation: Mutex<Simulation>,
    table: TableSlot,
    /// The frame's changes, while records are made of them.
    changes: RwLock<Vec<TimedState>>,
    /// Whether a frame waits to be started.
    frame_requested: AtomicBool,
    ready: ArrayQueue<Task>,
    /// Whether the job that starts a frame is still in the pool's queue.
    queued: AtomicBool,
    /// That job while it runs, and those that help it, queued or running. Any of them may be the
    /// last of a stage, and must then call the others back.
    jobs: AtomicUsize,
    dropped: AtomicBool,
    /// A frame is done, or this was the message of its panic. Crossbeam's bounded channel, since a
    /// blocking `flume` receive allocates.
    done: Sender<Result<(), String>>,
}

impl Shared {
    /// Runs tasks until none is ready. On a pool, other threads join in, up to `most_jobs` in all.
    fn work(self: &Arc<Self>, most_jobs: usize) {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if self.frame_requested.swap(false, SeqCst) {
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
            drop(self.done.try_send(Err(text.to_owned())));
        }
    }

    fn next_stage(self: &Arc<Self>, mut simulation: MutexGuard<Simulation>, most_jobs: usize) {
        let start = |task| drop(self.ready.force_push(task));
        let is_done = simulation.next_stage(&self.world, &mut self.changes.write(), start);
        drop(simulation);
        if is_done {
            // Nobody listens once the crowd is dropped.
            return drop(self.done.try_send(Ok(())));
        }
        for _ in self.jobs.load(SeqCst)..most_jobs.min(self.ready.len()) {
            self.jobs.fetch_add(1, SeqCst);
            let shared = Arc::clone(self);
            rayon::spawn(move || {
                shared.work(most_jobs);
                shared.jobs.fetch_sub(1, SeqCst);
            });
        }
    }
}

pub struct Workers {
    /// Without one, tasks run on the calling thread.
    pool: Option<Arc<ThreadPool>>,
    shared: Arc<Shared>,
    done: Receiver<Result<(), String>>,
    /// Whether the pool has not got round to an earlier frame either.
    is_backlogged: bool,
}

impl Workers {
    pub fn new(
        world: Arc<World>,
        simulation: Simulation,
        table: TableSlot,
        pool: Option<Arc<ThreadPool>>,
    ) -> Self {
        let (sender, done) = bounded(1);
        let (changes, frame_requested, queued, jobs, dropped) = Default::default();
        let (ready, simulation) =
            (ArrayQueue::new(simulation.batches.len()), Mutex::new(simulation));
        let shared = Shared {
            world,
            simulation,
            table,
            changes,
            frame_requested,
            ready,
            queued,
            jobs,
            dropped,
            done: sender,
        };
        Self { pool, shared: Arc::new(shared), done, is_backlogged: false }
    }

    pub fn pool(threads: usize) -> Result<Arc<ThreadPool>, Error> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let name = |index| format!("crowd worker {index}");
        let pool = builder
            .thread_name(name)
            .start_handler(move |index| stadium_profiling::name_thread(&name(index)))
            .build();
        pool.map(Arc::new).map_err(|error| Error::Threads(error.to_string()))
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(0, |pool| pool.current_num_threads())
    }

    /// While a frame is in flight, it holds up the workers.
    pub fn simulation(&self) -> MutexGuard<'_, Simulation> {
        self.shared.simulation.lock()
    }

    /// Starts the frame that the simulation's plan describes.
    pub fn start(&mut self) {
        self.shared.frame_requested.store(true, SeqCst);
        let Some(pool) = &self.pool else { return self.shared.work(0) };
        // A job that is still queued serves this frame as well, so a busy pool's queue does not grow.
        self.is_backlogged = self.shared.queued.swap(true, SeqCst);
        if !self.is_backlogged {
            // The host starts one job and that starts the rest, so the host wakes one thread at most.
            let (shared, most_jobs) = (Arc::clone(&self.shared), self.threads());
            pool.spawn(move || {
                shared.queued.store(false, SeqCst);
                shared.jobs.fetch_add(1, SeqCst);
                shared.work(most_jobs);
                shared.jobs.fetch_sub(1, SeqCst);
            });
        }
    }

    pub fn poll(&self) -> Option<Result<(), String>> {
        self.done.try_recv().ok()
    }

    pub fn wait(&self) -> Result<(), String> {
        // A host that steps from inside its pool may be the only thread that could run the tasks.
        let help = |pool: &Arc<ThreadPool>| pool.yield_now() == Some(rayon::Yield::Executed);
        while self.done.is_empty() && self.pool.as_ref().is_some_and(help) {}
        let patience = if self.is_backlogged { Duration::ZERO } else { PATIENCE };
        self.done.recv_timeout(patience).unwrap_or_else(|_| {
            self.shared.work(0);
            self.done.recv().unwrap_or_else(|error| Err(error.to_string()))
        })
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.shared.dropped.store(true, SeqCst);
    }
}
