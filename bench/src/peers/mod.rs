//! The other side of each comparison, written as its own users would write it.

pub mod bevy_crowd;
pub mod dodgy_crowd;
