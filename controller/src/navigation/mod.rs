//! Turns a venue's geometry into what people can walk on. `README.md`, beside this file, says how.

mod boundary;
mod faults;
mod floors;
mod navmesh;
mod region;
mod slabs;

pub use floors::{Floors, ON_MESH, PATH_CLEARANCE, lanes_in, longest_run};
pub use navmesh::{Corner, NavMesh, Place};
