//! The inspector: any model, motion, prop, placard, palette and LOD, drawn by the real renderer.

mod picks;
mod sheet;
mod studio;
mod subject;
mod window;

pub use self::picks::{Grid, Picks};
pub use self::sheet::SheetArgs;
pub use self::window::Inspector;
