//! From surfaces to a picture: the frustum, the light, the cascades, and the passes over the screen.

mod cascades;
mod effects;
mod frustum;
mod lights;
mod quality;
mod screen;
mod sky_map;
mod spots;
mod temporal;

pub use cascades::Cascades;
pub use effects::{Effect, Effects};
pub use frustum::Frustum;
pub use lights::Sky;
pub use quality::QualitySettings;
#[cfg(feature = "egui")]
pub use screen::PICTURE_FORMAT;
pub use screen::{Screen, Targets};
pub use sky_map::{SkyLight, SkyMap};
pub use temporal::Temporal;
