//! A stadium crowd of individuals, simulated off the host's thread.
//!
//! The host owns the loop. Each [`Crowd::step`] hands back the last frame's people as slices of
//! [`Record`]s, and starts the next frame on worker threads.
//!
//! ```
//! use stadium_controller::{Crowd, Event, Team, venue::Venue};
//!
//! let mut crowd = Crowd::builder(Venue::ballpark(2_000)).spectators(2_000).build()?;
//! crowd.post(Event::play("home_run", Team::Home))?;
//! for _ in 0..120 {
//!     let frame = crowd.step(1.0 / 60.0)?;
//!     assert!(frame.people().count() >= 2_000); // There are staff too.
//! }
//! # Ok::<(), stadium_controller::Error>(())
//! ```

mod behaviour;
mod bounds;
mod casting;
pub mod catalogue;
mod crowd;
mod decimal;
mod error;
mod event;
mod navigation;
mod order;
mod people;
pub mod playbook;
mod prefetch;
mod presets;
mod random;
mod record;
mod section_tree;
mod tasks;
mod time;
pub mod venue;
mod view;
mod walking;
mod zones;

/// The crate of the API's vectors and matrices, for a host that has another version of it.
pub use glam;
/// The crate of [`CrowdBuilder::pool`], likewise.
pub use rayon;

pub use bounds::Bounds;
pub use casting::{Audience, Spectator};
pub use catalogue::{Catalogue, FaceId, ModelId, MotionId, PatternId, PropSet, Team};
pub use crowd::{Activity, Crowd, CrowdBuilder, Cut, Frame, Selection, Status};
pub use error::Error;
pub use event::{CardPicture, Event, GazeTarget};
pub use order::{Destination, Order};
pub use people::InstructionSet;
#[doc(hidden)]
pub use people::SWEPT_BYTES;
pub use playbook::Playbook;
pub use record::{Flags, Record, SpectatorId};
#[doc(hidden)]
pub use walking::open_floor::{OpenFloor, Stroller};
#[doc(hidden)]
pub use walking::trials::Trial;
pub use walking::{Pedestrian, WalkingCounts};
pub use zones::SectionMood;
