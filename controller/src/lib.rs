//! A stadium crowd of individuals, simulated off the host's thread.

pub mod catalogue;
mod presets;
mod record;
pub mod venue;

pub use catalogue::{Catalogue, FaceId, ModelId, MotionId, PatternId, PropSet, Team};
pub use record::{Flags, Record, SpectatorId};
