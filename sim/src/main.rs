//! The `stadium` command: a ballpark's crowd in a window, in pictures or in figures.

mod broadcast;
mod building;
mod commands;
mod decals;
mod faults;
mod flags;
mod inspector;
mod output;
mod people;
mod plot;
mod progress;
mod sky;
mod sources;
mod tifo;
mod tracks;
mod viewer;
mod window;

use std::process::ExitCode;

use stadium_profiling as profiling;

use crate::flags::UsageError;
use crate::output::note;

const FAILURE: u8 = 1;
const USAGE_ERROR: u8 = 2;

fn main() -> ExitCode {
    profiling::start();
    profiling::name_thread("main");
    // It fails only if the pool has been used, and then its threads go unnamed.
    #[cfg(feature = "tracy")]
    let _ = rayon::ThreadPoolBuilder::new()
        .start_handler(|index| profiling::name_thread(&format!("baker {index}")))
        .build_global();
    let command = match commands::parse() {
        Ok(command) => command,
        Err(error) => {
            flags::explain(&error);
            return ExitCode::from(if error.use_stderr() { USAGE_ERROR } else { 0 });
        }
    };
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::from(if error.is::<UsageError>() { USAGE_ERROR } else { FAILURE })
        }
    }
}
