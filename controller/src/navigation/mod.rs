//! Turns a venue's geometry into what people can walk on. `README.md`, beside this file, says how.

mod boundary;
mod faults;
mod floors;
mod navmesh;
mod network;
mod region;
mod slabs;

pub use floors::{Floors, ON_MESH, PATH_CLEARANCE};
pub use navmesh::{Corner, NavMesh};
pub use network::{
    Area, Barrier, Corridor, Costs, Counter, Door, LocalRoutes, Network, Portal, RouteSearch,
    spiral, standing_spot,
};

/// The distance between the middles of two people who touch.
pub const BODY: f32 = 0.39;
/// How far a walker looks.
pub const SIGHT: f32 = 1.5;
/// The mean free speed on the level, in metres a second (Weidmann).
pub const USUAL_SPEED: f32 = 1.34;
