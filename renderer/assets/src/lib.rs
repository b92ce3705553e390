//! Crowd packs.

pub mod bake;
pub mod cache;
pub mod figure;
pub mod image;
pub mod lettering;
pub mod motions;
pub mod pack;
pub mod people;
pub mod png_file;
pub mod skeleton;
pub mod teams;
