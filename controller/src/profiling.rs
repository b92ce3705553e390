//! Tracy zones, which compile to nothing without the `tracy` feature.

/// Opens a zone that lasts to the end of the enclosing block.
macro_rules! profile {
    ($name:literal) => {
        #[cfg(feature = "tracy")]
        let _zone = tracy_client::Client::running()
            .map(|client| client.span(tracy_client::span_location!($name), 0));
    };
}
pub(crate) use profile;

/// Starts the profiler's client, unless the host has.
pub fn start() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start();
}

/// Marks a frame of the crowd's own set, which leaves the host's main frame marks alone.
pub fn mark_frame() {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.secondary_frame_mark(tracy_client::frame_name!("crowd"));
    }
}
