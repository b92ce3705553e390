//! The body under the clothes. Lengths are shares of the height of the neck's base.

mod arm;
mod physique;
mod shoe;

pub use arm::{bare_arm, watch};
pub use physique::{Physique, Shape, shapes};
pub use shoe::shoe;
