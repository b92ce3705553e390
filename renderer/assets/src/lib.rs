//! Crowd packs.

pub mod figure;
pub mod image;
pub mod motions;
pub mod pack;
pub mod skeleton;
pub mod teams;
