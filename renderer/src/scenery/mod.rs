//! The stands, the field and whatever else is not a spectator.

mod batch_passes;
mod batches;
mod buffers;
mod camera_pass;
mod folding;
mod meshes;
mod passes;
mod textures;
mod visibility_grid;

pub use passes::{Casters, SceneryRenderer};
use stadium_scenery::*;
pub use visibility_grid::{Block, Street, VisibilityGrid};
