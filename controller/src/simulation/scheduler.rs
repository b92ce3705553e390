//! Whose threads run the jobs.

use std::sync::Arc;

use rayon::ThreadPool;

use super::Job;
use crate::error::Error;

#[derive(Clone)]
pub enum Scheduler {
    /// Tasks run on the thread that steps.
    Caller,
    Rayon(Arc<ThreadPool>),
    Host {
        workers: usize,
        submit: Arc<dyn Fn(Job) + Send + Sync>,
    },
}

impl Scheduler {
    pub fn own_pool(threads: usize) -> Result<Self, Error> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let name = |index| format!("crowd worker {index}");
        let pool = builder
            .thread_name(name)
            .start_handler(move |index| stadium_profiling::name_thread(&name(index)))
            .build();
        pool.map(|it| Self::Rayon(Arc::new(it))).map_err(|error| Error::Threads(error.to_string()))
    }

    pub fn threads(&self) -> usize {
        match self {
            Self::Caller => 0,
            Self::Rayon(pool) => pool.current_num_threads(),
            Self::Host { workers, .. } => *workers,
        }
    }

    pub fn submit(&self, job: Job) {
        match self {
            Self::Caller => job.run(),
            Self::Rayon(pool) => pool.spawn(|| job.run()),
            Self::Host { submit, .. } => submit(job),
        }
    }
}
