//! The stands, the field and whatever else is not a spectator.

mod description;

pub use description::*;
