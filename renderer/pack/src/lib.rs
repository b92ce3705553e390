//! What a game loads to draw a Stadium crowd. It needs no GPU and no C or C++ compiler.
//!
//! A [`Pack`] holds every model, LOD, clip and texture, and `stadium-assets` bakes it. [`skeleton`]
//! poses its people on the CPU, [`teams`] paints the art that they wear, and [`decals`] cuts meshes
//! that lie on them.
//!
//! ```no_run
//! use stadium_pack::{Pack, teams::Teams};
//!
//! let pack = Pack::load("people.pack".as_ref())?;
//! let art = Teams::default().paint(&pack.catalogue);
//! // The controller takes `pack.catalogue`; the renderer takes `pack` and `art`.
//! # Ok::<(), stadium_pack::PackError>(())
//! ```
//!
//! Painting needs the default feature `art`, which links a font and a 2D rasteriser. A game that
//! ships finished art turns it off, and uses [`teams::PatternSheets::new`].

mod blocks;
#[cfg(feature = "art")]
pub mod canvas;
pub mod decals;
pub mod image;
#[cfg(feature = "art")]
pub mod lettering;
pub mod mesh;
mod pack;
#[cfg(feature = "png")]
mod png_file;
pub mod skeleton;
pub mod teams;

pub use self::pack::*;
