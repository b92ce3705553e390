//! The subcommands. Each has a file with its `Args` and its `run`.

mod bake;
mod bench;
mod completions;
mod doctor;
mod export;
mod inspect;
mod playbook;
mod render;
mod simulate;
mod trial;
mod venue;
mod view;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// A ballpark of 40,000 spectators, each of them an individual. Or a football ground, an arena or a
/// concert hall: see --sport.
///
/// With no subcommand this is `stadium view`.
#[derive(Parser)]
#[command(name = "stadium", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    view: view::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Open the show in a window. With no display, write stadium.png
    View(view::Args),
    /// Draw pictures without a window
    Render(render::Args),
    /// Run the controller alone, as fast as it goes. Needs no Vulkan
    Simulate(simulate::Args),
    /// Run the walking model in a standard test layout
    Trial(trial::Args),
    /// Build a crowd pack from the built-in people, or from glTF and FBX characters
    Bake(bake::Args),
    /// Show a pack's models, motions, props and LODs: as a contact sheet, or in a window
    Inspect(inspect::Args),
    /// Write people, their LODs and their motions as glTF, for a host with its own renderer
    Export(export::Args),
    /// Write a venue as files, or check one
    #[command(subcommand)]
    Venue(venue::Command),
    /// Write a playbook of plays and reactions, or check one
    #[command(subcommand)]
    Playbook(playbook::Command),
    /// Time each pass from the built-in cameras on this device, and print a table
    Bench(bench::Args),
    /// Say which Vulkan devices exist, what each lacks, and how to fix it
    Doctor,
    /// Print a script that completes these commands and flags in your shell
    Completions(completions::Args),
}

/// Reads the process's arguments.
pub fn parse() -> Result<Command, clap::Error> {
    let CommandLine { command, view } = CommandLine::try_parse()?;
    Ok(command.unwrap_or(Command::View(view)))
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::View(args) => view::run(args),
            Self::Render(args) => render::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Trial(args) => trial::run(args),
            Self::Bake(args) => bake::run(args),
            Self::Inspect(args) => inspect::run(args),
            Self::Export(args) => export::run(args),
            Self::Venue(command) => venue::run(command),
            Self::Playbook(command) => playbook::run(command),
            Self::Bench(args) => bench::run(args),
            Self::Doctor => doctor::run(),
            Self::Completions(args) => completions::run(args),
        }
    }
}
