//! Draws a crowd.

mod frame;
mod scenery;
mod settings;
mod statistics;

pub use frame::{Camera, Detail, Frame, Light, Show};
pub use scenery::{
    Instance, Material, MaterialId, Mesh, Picture, Scenery, Shape, ShapeId, ShapeLod, Surface,
    Vertex,
};
pub use settings::{Budgets, Path, Quality, Settings};
pub use statistics::{BufferUse, LodStatistics, Statistics, ViewStatistics};
