//! Who looks like what: the casting of faces, hair and clothes, and their colours.

mod casting;
#[rustfmt::skip]
pub mod colours;
mod palette;

pub use casting::{Look, looks};
pub use palette::{Scheme, Slot, palettes};
