//! Support for the end-to-end tests: the real `stadium` binary, run in a scratch folder,
//! and the properties of the file readers that the fuzzers also try.

mod binary;
mod desktop;
mod pack;
mod picture;
mod readers;
mod scratch;

pub use binary::stadium_binary;
pub use desktop::Desktop;
pub use picture::Picture;
pub use readers::Readers;
pub use scratch::{Outcome, Printed, Scratch};
