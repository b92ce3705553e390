//! Crowd packs.

pub mod skeleton;
