//! The lock for whatever a thread may have to wait for.

pub use std::sync::MutexGuard;
use std::sync::PoisonError;

/// A thread that waits for a `parking_lot` lock gains a thread-local with a destructor, and glibc
/// does not unload a library while one of those lives on a host's thread. So `parking_lot` guards
/// only what the order of the tasks keeps from being contended, and this guards the rest.
#[derive(Default)]
pub struct Mutex<T>(std::sync::Mutex<T>);

impl<T> Mutex<T> {
    pub const fn new(value: T) -> Self {
        Self(std::sync::Mutex::new(value))
    }

    /// A task's panic reaches the host as an error, so poison is passed over.
    pub fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
