//! A crowd's own worker threads, which are joined when it is destroyed.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex};

use stadium_controller::Job;

/// Nothing that can panic runs under its lock.
const UNPOISONED: &str = "the queue's lock is not poisoned";

pub struct Queue {
    /// None once the threads are to end.
    jobs: Mutex<Option<VecDeque<Job>>>,
    changed: Condvar,
}

impl Queue {
    pub fn submit(&self, job: Job) {
        if let Some(jobs) = &mut *self.jobs.lock().expect(UNPOISONED) {
            jobs.push_back(job);
        }
        self.changed.notify_one();
    }

    fn next(&self) -> Option<Job> {
        let is_idle =
            |jobs: &mut Option<VecDeque<Job>>| jobs.as_ref().is_some_and(VecDeque::is_empty);
        let jobs = self.changed.wait_while(self.jobs.lock().expect(UNPOISONED), is_idle);
        jobs.expect(UNPOISONED).as_mut()?.pop_front()
    }

    fn serve(&self) {
        std::iter::from_fn(|| self.next()).for_each(Job::run);
    }
}

pub struct Threads {
    pub queue: Arc<Queue>,
    threads: Vec<os::Thread>,
}

impl Threads {
    pub fn start(count: usize) -> io::Result<Self> {
        let queue = Queue { jobs: Mutex::new(Some(VecDeque::new())), changed: Condvar::new() };
        let mut all = Self { queue: Arc::new(queue), threads: Vec::new() };
        for _ in 0..count {
            all.threads.push(os::spawn(&all.queue)?);
        }
        Ok(all)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        let unstarted = self.queue.jobs.lock().expect(UNPOISONED).take();
        self.queue.changed.notify_all();
        self.threads.drain(..).for_each(os::join);
        drop(unstarted);
    }
}

/// `std::thread::spawn` leaves a thread-local with a destructor on the calling thread, and uses up
/// one of the process's thread keys each time that the library is loaded.
#[cfg(unix)]
mod os {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;
    use std::ptr::{null, null_mut};

    use super::{Arc, Queue, io};

    pub type Thread = libc::pthread_t;

    pub fn spawn(queue: &Arc<Queue>) -> io::Result<Thread> {
        extern "C" fn main(queue: *mut c_void) -> *mut c_void {
            // SAFETY: `Threads` keeps the queue until it has joined this thread.
            unsafe { &*queue.cast::<Queue>() }.serve();
            null_mut()
        }
        let (mut thread, queue) = (MaybeUninit::uninit(), Arc::as_ptr(queue).cast_mut().cast());
        // SAFETY: `main` takes what it is given, and `thread` is written if the call succeeds.
        let thread = unsafe {
            match libc::pthread_create(thread.as_mut_ptr(), null(), main, queue) {
                0 => thread.assume_init(),
                code => return Err(io::Error::from_raw_os_error(code)),
            }
        };
        // SAFETY: the thread has not been joined, and the name is under 16 bytes.
        #[cfg(target_os = "linux")]
        let _ = unsafe { libc::pthread_setname_np(thread, c"crowd worker".as_ptr()) };
        Ok(thread)
    }

    pub fn join(thread: Thread) {
        // SAFETY: it came from `spawn`, and is joined once.
        unsafe { libc::pthread_join(thread, null_mut()) };
    }
}

#[cfg(not(unix))]
mod os {
    use super::{Arc, Queue, io};

    pub type Thread = std::thread::JoinHandle<()>;

    pub fn spawn(queue: &Arc<Queue>) -> io::Result<Thread> {
        let queue = Arc::clone(queue);
        std::thread::Builder::new().name("crowd worker".to_owned()).spawn(move || queue.serve())
    }

    pub fn join(thread: Thread) {
        drop(thread.join());
    }
}
