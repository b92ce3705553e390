//! What a Stadium crowd is drawn from: people, motions and team art. It needs no GPU.
//!
//! [`bake`] turns a [source](bake::Source) of [figures](figure::Figure) and clips, all on the one
//! [`skeleton`] layout, into a [`Pack`](pack::Pack). The sources here are the
//! [built-in people](bake::Builtin), whose pack [`cache`] keeps, and `import`'s characters from
//! files. [`teams`] paints the art that a pack's people wear, at run time.
//!
//! ```no_run
//! use stadium_assets::{bake::Set, cache::Cache, teams::Teams};
//!
//! let pack = Cache::default().builtin(Set::Full, &|_event| {})?;
//! let art = Teams::default().paint(&pack.catalogue);
//! // The controller takes `pack.catalogue`; the renderer takes `pack` and `art`.
//! # Ok::<(), stadium_assets::bake::BakeError>(())
//! ```

pub mod bake;
mod blocks;
pub mod cache;
pub mod decals;
mod disjoint;
#[doc(hidden)]
pub mod draft;
pub mod export;
pub mod figure;
pub mod image;
#[cfg(feature = "import")]
pub mod import;
#[doc(hidden)]
pub mod lettering;
mod motions;
pub mod pack;
mod people;
#[doc(hidden)]
pub mod png_file;
pub mod skeleton;
pub mod teams;
