//! The host's job system.

use std::ffi::c_void;
use std::sync::{Arc, Condvar, Mutex};

use stadium_controller::Job;

use crate::error::{StadiumResult, guard};
use crate::pointers::take;

/// Nothing that can panic runs under its lock.
const UNPOISONED: &str = "the gate's lock is not poisoned";

/// A share of a frame's work. It never waits for another job.
pub struct StadiumJob(Job);

type Submit = unsafe extern "C" fn(user: *mut c_void, job: *mut StadiumJob);

/// Calls the host's `submit` until its crowd is destroyed.
pub(crate) struct Gate {
    submit: Submit,
    /// The address of the host's data, which by the contract any thread may pass to `submit`.
    user: usize,
    state: Mutex<GateState>,
    idle: Condvar,
}

#[derive(Default)]
struct GateState {
    is_closed: bool,
    calls: usize,
}

impl Gate {
    pub(crate) fn submit(&self, job: Job) {
        let mut state = self.state.lock().expect(UNPOISONED);
        if state.is_closed {
            return;
        }
        state.calls += 1;
        // The host may run the job at once, and that may submit more.
        drop(state);
        let user = std::ptr::with_exposed_provenance_mut(self.user);
        // SAFETY: the host keeps both valid until its crowd is destroyed, which waits for this call.
        unsafe { (self.submit)(user, Box::into_raw(Box::new(StadiumJob(job)))) };
        let mut state = self.state.lock().expect(UNPOISONED);
        state.calls -= 1;
        if state.is_closed {
            self.idle.notify_all();
        }
    }
}

/// Once it is dropped, the host's `submit` is not running and is never called again.
pub(crate) struct OpenGate(pub(crate) Arc<Gate>);

impl OpenGate {
    pub(crate) fn new(submit: Submit, user: *mut c_void) -> Self {
        let (user, state, idle) = (user.expose_provenance(), Mutex::default(), Condvar::new());
        Self(Arc::new(Gate { submit, user, state, idle }))
    }
}

impl Drop for OpenGate {
    fn drop(&mut self) {
        let mut state = self.0.state.lock().expect(UNPOISONED);
        state.is_closed = true;
        drop(self.0.idle.wait_while(state, |state| state.calls > 0));
    }
}

/// Runs a job on this thread, and frees it. Run each job once, even after its crowd is destroyed: it
/// then only frees its share of the crowd's memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stadium_job_run(job: *mut StadiumJob) -> StadiumResult {
    guard(|| take(job, "job").map(|job| job.0.run()))
}
