//! `stadium venue`: writes venues as files, and reports on them.

mod check;
mod export;

use anyhow::Result;
use clap::Subcommand;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write the built-in ballpark, or any other venue, as venue.toml and seats.csv
    Export(export::Args),
    /// Read a venue, and report what it holds and what does not join up. Fails if anything does not
    Check(check::Args),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Export(args) => export::run(args),
        Command::Check(args) => check::run(args),
    }
}
