//! The sculptor's tools: curves through tables, skin weights, and smooth sheets of quads.

mod curve;
mod rng;
mod shapes;
mod skin;
mod surface;

pub use curve::{bell, lerp, ramp, share, spline};
pub use rng::NameRng;
pub use shapes::Ring;
pub use skin::Skin;
pub use surface::{Finish, Point, Print, Surface, both_sides, joined, placed, two_sided};
