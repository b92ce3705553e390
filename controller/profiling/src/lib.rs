//! Tracy zones and plots for Stadium's crates. Without the `tracy` feature they compile to nothing.

#[cfg(feature = "tracy")]
pub use tracy_client;

/// Opens a zone that lasts to the end of the enclosing block.
#[macro_export]
macro_rules! profile {
    ($name:literal) => {
        let _zone = $crate::with_tracy!(
            |client| client.span($crate::tracy_client::span_location!($name), 0)
        );
    };
}

/// Adds a point to a plot.
#[macro_export]
macro_rules! plot {
    ($name:literal, $value:expr) => {
        let _value = || f64::from($value);
        $crate::with_tracy!(|client| client.plot($crate::tracy_client::plot_name!($name), _value()));
    };
}

/// Marks a frame of a set of its own, which leaves the host's frame marks alone.
#[macro_export]
macro_rules! mark_secondary_frame {
    ($name:literal) => {
        $crate::with_tracy!(
            |client| client.secondary_frame_mark($crate::tracy_client::frame_name!($name))
        );
    };
}

/// Calls a closure with Tracy's client, if that is running.
#[cfg(feature = "tracy")]
#[macro_export]
macro_rules! with_tracy {
    ($call:expr) => {
        $crate::tracy_client::Client::running().map($call)
    };
}

/// Calls a closure with Tracy's client, which this build has none of.
#[cfg(not(feature = "tracy"))]
#[macro_export]
macro_rules! with_tracy {
    ($call:expr) => {
        std::convert::identity(())
    };
}

/// Starts the profiler's client, unless the host has.
pub fn start() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start();
}

/// Names the calling thread on the timeline.
pub fn name_thread(_name: &str) {
    with_tracy!(|client| client.set_thread_name(_name));
}

/// Marks the end of one of the host's frames.
pub fn mark_frame() {
    with_tracy!(|client| client.frame_mark());
}
