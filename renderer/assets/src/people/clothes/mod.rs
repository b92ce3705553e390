//! Clothes, fitted to a physique in its own unit. No skin is made where they would hide it.

mod collar;
pub mod cuts;
pub mod legwear;
mod top;
mod trimmings;

pub use cuts::Cut;
pub use legwear::Legwear;
pub use top::Top;
