//! Runs batches as rayon tasks and brings them back by channel.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossbeam::channel::{Receiver, Sender, bounded};
use crossbeam::queue::ArrayQueue;
use rayon::ThreadPool;

use super::batch::Batch;
use crate::error::Error;
use crate::zone::{Tick, World};

/// A host that has waited this long for a task runs those that its pool has not started.
const PATIENCE: Duration = Duration::from_millis(20);

/// A batch that has run, or the message of its panic.
pub type Returned = Result<Box<Batch>, String>;

/// Tasks own a share of this and their batch, so the crowd can be dropped while they run.
struct Shared {
    world: Arc<World>,
    ready: ArrayQueue<(Box<Batch>, Tick)>,
    /// Whether the task that starts the others is still in the pool's queue.
    queued: AtomicBool,
    /// Crossbeam's bounded channel, since a blocking `flume` receive allocates.
    done: Sender<Returned>,
}

impl Shared {
    fn run_one(&self) {
        let Some((mut batch, tick)) = self.ready.pop() else { return };
        let outcome = catch_unwind(AssertUnwindSafe(|| batch.run(&self.world, &tick)));
        let returned = outcome.map(|()| batch).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message").to_owned()
        });
        // Nobody listens once the crowd is dropped.
        drop(self.done.send(returned));
    }
}

pub struct Workers {
    /// Without one, tasks run on the calling thread.
    pool: Option<Arc<ThreadPool>>,
    shared: Arc<Shared>,
    returned: Receiver<Returned>,
    /// Whether the pool has not got round to an earlier frame either.
    neglected: bool,
}

impl Workers {
    pub fn new(world: Arc<World>, pool: Option<Arc<ThreadPool>>, batches: usize) -> Self {
        let (done, returned) = bounded(batches);
        let (ready, queued) = (ArrayQueue::new(batches), AtomicBool::new(false));
        let shared = Arc::new(Shared { world, ready, queued, done });
        Self { pool, shared, returned, neglected: false }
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

    pub fn start(&mut self, batches: impl Iterator<Item = Box<Batch>>, tick: &Tick) {
        let count = self.shared.ready.capacity();
        for batch in batches {
            self.shared.ready.force_push((batch, tick.clone()));
        }
        let Some(pool) = &self.pool else {
            return (0..count).for_each(|_| self.shared.run_one());
        };
        // A task that is still queued serves this frame as well, so a busy pool's queue does not grow.
        self.neglected = self.shared.queued.swap(true, SeqCst);
        if self.neglected {
            return;
        }
        // The host starts one task and that starts the rest, so the host wakes one thread at most.
        let shared = Arc::clone(&self.shared);
        pool.spawn(move || {
            shared.queued.store(false, SeqCst);
            for _ in 1..count {
                let shared = Arc::clone(&shared);
                rayon::spawn(move || shared.run_one());
            }
            shared.run_one();
        });
    }

    pub fn poll(&self) -> Option<Returned> {
        self.returned.try_recv().ok()
    }

    pub fn wait(&self) -> Returned {
        // A host that steps from inside its pool may be the only thread that could run the tasks.
        let help = |pool: &Arc<ThreadPool>| pool.yield_now() == Some(rayon::Yield::Executed);
        while self.returned.is_empty() && self.pool.as_ref().is_some_and(help) {}
        let patience = if self.neglected { Duration::ZERO } else { PATIENCE };
        if let Ok(returned) = self.returned.recv_timeout(patience) {
            return returned;
        }
        while !self.shared.ready.is_empty() {
            self.shared.run_one();
        }
        self.returned.recv().unwrap_or_else(|error| Err(error.to_string()))
    }
}
