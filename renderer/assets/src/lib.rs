//! Stadium's offline tools: the baker, the built-in people and motions, import and export.
//! A game that only loads a pack needs just `stadium-pack`, whose modules this re-exports.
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
pub mod cache;
mod coverage;
mod curve;
pub mod description;
pub mod export;
pub mod figure;
#[cfg(feature = "import")]
pub mod import;
mod motions;
mod people;
mod union_find;

pub use stadium_pack::{self as pack, decals, image, skeleton, teams};
