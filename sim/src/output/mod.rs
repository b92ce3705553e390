//! Everything that leaves the process: results on standard output, messages on standard error,
//! and files that appear whole or not at all.

mod file;
pub mod frames;
mod layers;
mod stats;
mod video;

use std::io::{self, ErrorKind, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

pub use self::file::{OutputFile, write_png, write_png_with_alpha};
pub use self::layers::Layers;
pub use self::stats::{StatsArgs, Summary};
pub use self::video::{Codec, Video};

/// Like `eprintln!`, but a closed stream is no panic.
macro_rules! note {
    ($($arguments:tt)*) => {{
        use std::io::Write as _;
        let _ = writeln!(std::io::stderr(), $($arguments)*);
    }};
}
pub(crate) use note;

/// Whether standard output is one of the command's files, and so must hold nothing else.
static STDOUT_TAKEN: AtomicBool = AtomicBool::new(false);

fn take_stdout() -> Stdout {
    STDOUT_TAKEN.store(true, Ordering::Relaxed);
    io::stdout()
}

/// Writes a result and a newline to standard output. A reader that has left, as `head` does, has
/// had all it wanted.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}
