//! The `stadium` command: a ballpark's crowd in a window, in pictures or in figures.
//!
//! This library is there only for the binary, the benchmark and the fuzzers. None of it is a public
//! API, and any release may change it. To embed a crowd, use `stadium-controller` and
//! `stadium-renderer`.

mod ballpark;
mod broadcast;
mod cameras;
mod commands;
mod decals;
mod faults;
mod flags;
mod game;
mod ground;
mod inspector;
#[cfg(test)]
mod mangled;
mod output;
mod people;
mod plot;
mod progress;
#[doc(hidden)]
pub mod readers;
mod show;
mod sources;
mod tracks;
mod viewer;
mod window;

use std::process::ExitCode;

use stadium_profiling as profiling;

#[doc(hidden)]
pub use crate::ballpark::scenery_of;
use crate::flags::WrongCall;
use crate::output::note;

const FAILURE: u8 = 1;
const WRONG_CALL: u8 = 2;

/// Does what the command line asks.
pub fn run() -> ExitCode {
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
            return ExitCode::from(if error.use_stderr() { WRONG_CALL } else { 0 });
        }
    };
    match command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            note!("error: {error:#}");
            ExitCode::from(if error.is::<WrongCall>() { WRONG_CALL } else { FAILURE })
        }
    }
}
