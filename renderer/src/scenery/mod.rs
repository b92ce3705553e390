//! The stands, the field and whatever else is not a spectator.

mod check;
mod description;
mod meshes;
mod passes;
mod textures;
mod volume;

pub use description::*;
pub use passes::{Casters, SceneryRenderer};
pub use volume::{Block, Volume};
