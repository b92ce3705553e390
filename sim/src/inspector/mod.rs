//! The inspector: any model, motion, prop, placard, palette and LOD, drawn by the real renderer.

mod desk;
mod picks;
mod sheet;
mod studio;
mod subject;

pub use self::desk::Desk;
pub use self::picks::{Grid, Picks};
pub use self::sheet::SheetArgs;
