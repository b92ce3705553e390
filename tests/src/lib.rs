//! Support for the end-to-end tests: the real `stadium` binary, run in a scratch folder.

mod binary;
mod desktop;
mod pack;
mod picture;
mod scratch;

pub use binary::stadium_binary;
pub use desktop::Desktop;
pub use picture::Picture;
pub use scratch::{Outcome, Printed, Scratch};
