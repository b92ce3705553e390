//! Crowd packs.

pub mod figure;
pub mod image;
pub mod pack;
pub mod skeleton;
pub mod teams;
