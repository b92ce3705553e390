//! The subcommands. Each has a file with its `Args` and its `run`.

mod simulate;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// A ballpark of 40,000 spectators, each of them an individual.
#[derive(Parser)]
#[command(name = "stadium", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the controller alone, as fast as it goes. Needs no Vulkan
    Simulate(simulate::Args),
}

/// Reads the process's arguments.
pub fn parse() -> Result<Command, clap::Error> {
    Ok(CommandLine::try_parse()?.command)
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Simulate(args) => simulate::run(args),
        }
    }
}
