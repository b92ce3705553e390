//! What a Stadium crowd is drawn from: people, motions and team art. It needs no GPU.
//!
//! [`people`] and [`motions`] make the built-in [figures](figure::Figure) and clips, on the one
//! [`skeleton`] layout. [`bake`] turns those, or any other [source](bake::Source), into a
//! [`Pack`](pack::Pack), and [`cache`] keeps the built-in one. [`teams`] paints the art that a pack's
//! people wear, at run time.
//!
//! ```no_run
//! use stadium_assets::{cache::Cache, teams::Teams};
//!
//! let pack = Cache::default().builtin(false, &|_event| {})?;
//! let art = Teams::default().paint(&pack.catalogue);
//! // The controller takes `pack.catalogue`; the renderer takes `pack` and `art`.
//! # Ok::<(), stadium_assets::bake::BakeError>(())
//! ```

pub mod bake;
mod blocks;
pub mod cache;
pub mod decals;
pub mod export;
pub mod figure;
pub mod image;
#[cfg(feature = "import")]
pub mod import;
pub mod lettering;
pub mod motions;
pub mod pack;
pub mod people;
pub mod png_file;
pub mod skeleton;
pub mod teams;
