//! The place that a Stadium crowd is in, as plain data. It needs no GPU.
//!
//! [`Scenery::of_venue`] builds the stands, the field and all round them from a venue.
//! `stadium-renderer` draws the result, and [`raycast`] finds what a segment hits in it.
//!
//! ```
//! use glam::Vec3;
//! use stadium_controller::venue::Venue;
//! use stadium_scenery::Scenery;
//! use stadium_scenery::raycast::{CastMesh, Segment};
//!
//! let venue = Venue::ballpark(300);
//! let mesh = CastMesh::new(&Scenery::of_venue(&venue))?;
//! let seat = venue.seats[0].position;
//! assert!(mesh.cast(Segment { start: seat + Vec3::Y, end: seat - Vec3::Y }).is_some());
//! # Ok::<(), stadium_scenery::SceneryError>(())
//! ```
//!
//! The default feature `art` adds `ballpark::Ballpark`, which letters the signs and the scoreboard
//! and poses the players. It links a font.

pub mod ballpark;
mod camera;
pub mod cameras;
mod check;
mod description;
pub mod ground;
pub mod raycast;

pub use self::ballpark::Building;
pub use self::camera::Camera;
pub use self::check::SceneryError;
pub use self::description::*;
