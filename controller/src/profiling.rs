//! Tracy zones and plots for all of Stadium's crates. Without the `tracy` feature they compile to
//! nothing. This is no part of the public API.

#[cfg(feature = "tracy")]
pub use tracy_client;

/// Opens a zone that lasts to the end of the enclosing block.
#[cfg(feature = "tracy")]
#[doc(hidden)]
#[macro_export]
macro_rules! __profile {
    ($name:literal) => {
        let _zone = $crate::profiling::tracy_client::Client::running()
            .map(|client| client.span($crate::profiling::tracy_client::span_location!($name), 0));
    };
}

/// Adds a point to a plot.
#[cfg(feature = "tracy")]
#[doc(hidden)]
#[macro_export]
macro_rules! __plot {
    ($name:literal, $value:expr) => {
        if let Some(client) = $crate::profiling::tracy_client::Client::running() {
            client.plot($crate::profiling::tracy_client::plot_name!($name), f64::from($value));
        }
    };
}

#[cfg(not(feature = "tracy"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __profile {
    ($name:literal) => {};
}

#[cfg(not(feature = "tracy"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __plot {
    ($name:literal, $value:expr) => {
        let _ = || f64::from($value);
    };
}

pub use {__plot as plot, __profile as profile};

/// Starts the profiler's client, unless the host has.
pub fn start() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start();
}

/// Names the calling thread on the timeline.
pub fn name_thread(_name: &str) {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.set_thread_name(_name);
    }
}

/// Names the threads of rayon's global pool, which bakes and paints. Only a program may, and only
/// before it has used the pool.
pub fn name_global_pool() {
    #[cfg(feature = "tracy")]
    let _ = rayon::ThreadPoolBuilder::new()
        .start_handler(|index| name_thread(&format!("baker {index}")))
        .build_global();
}

/// Marks the end of one of the host's frames.
pub fn mark_frame() {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.frame_mark();
    }
}

/// Marks a frame of the crowd's own set, which leaves the host's frame marks alone.
pub(crate) fn mark_crowd_frame() {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.secondary_frame_mark(tracy_client::frame_name!("crowd"));
    }
}
