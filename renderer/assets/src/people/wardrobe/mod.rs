//! Who looks like what: the choice of faces, hair and clothes, and their colours.

mod dress_codes;
mod looks;
#[rustfmt::skip]
pub mod colours;
mod palette;

pub use looks::{Look, looks};
pub use palette::{Scheme, Slot, palettes};
