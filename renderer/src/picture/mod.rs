//! From surfaces to a picture: the lens, the light, the cascades, and the passes over the screen.

mod cascades;
mod effort;
mod lens;
mod lights;
mod screen;
mod temporal;

pub use cascades::Cascades;
pub use effort::Effort;
pub use lens::Lens;
pub use lights::Sky;
#[cfg(feature = "egui")]
pub use screen::PICTURE_FORMAT;
pub use screen::{Screen, Targets};
pub use temporal::Temporal;
