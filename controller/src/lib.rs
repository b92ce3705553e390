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

#![cfg_attr(test, allow(clippy::disallowed_methods))]

// Modules depend one way, toward the top of this list. `tests/layers.rs` checks that.

// Plain data.
mod bounds;
pub mod catalogue;
mod decimal;
mod error;
mod event;
mod gaze;
mod ids;
mod instructions;
mod lock;
mod order;
mod place;
pub mod playbook;
mod prefetch;
mod presets;
mod random;
mod record;
mod sport;
mod time;
mod view;

// The place, and who comes to it.
mod navigation;
mod population;
mod section_tree;
pub mod venue;

// What one person does.
mod behaviour;
mod state;
mod walking;

// What the host reads.
mod frame;
mod replay;

// Zones, and how they are run.
mod router;
mod section;
mod simulation;
mod tasks;
mod walkway;
mod zone;

// The host's side.
mod crowd;
mod saved;
#[cfg(feature = "files")]
mod stored;
pub mod trials;

/// The crate of the API's vectors and matrices, for a host that has another version of it.
pub use glam;
/// The crate of [`CrowdBuilder::pool`], likewise.
pub use rayon;

pub use bounds::Bounds;
pub use catalogue::{Catalogue, FaceId, ModelId, MotionId, PatternId, PropSet, Team};
pub use crowd::{Activity, Checkpoint, Crowd, CrowdBuilder, Cut, Selection, Status};
pub use error::Error;
pub use event::{CardPicture, Event};
pub use frame::{ChangeCursor, Frame, Output, SectionMood, WalkingCounts};
pub use gaze::GazeTarget;
pub use instructions::InstructionSet;
pub use order::{Destination, Order};
pub use place::Place;
pub use playbook::{Playbook, Sound};
pub use population::{Audience, Spectator};
pub use record::{Flags, Record, SpectatorId};
pub use replay::Replay;
pub use saved::SavedGame;
pub use simulation::Job;
pub use sport::Sport;
pub use state::{Constants, Environment, TimedState};
pub use walking::Pedestrian;
