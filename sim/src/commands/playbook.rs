//! `stadium playbook`: writes a built-in playbook, and checks one of the user's.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Subcommand;
use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, Playbook};

use crate::flags::{Format, Inputs, Outputs, SportChoice, UsageError};
use crate::output::{OutputFile, note, print};
use crate::people::PeopleFiles;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write a built-in playbook, to start your own from
    Export {
        /// Whose playbook
        #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
        sport: SportChoice,

        /// The TOML file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,

        /// Replace a file that has other contents
        #[arg(long)]
        force: bool,
    },
    /// Read a playbook, and name the line of each mistake. Fails if there is any
    Check {
        /// The playbook
        file: PathBuf,

        /// The sport whose built-in people it is for
        #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
        sport: SportChoice,

        /// The people whom it is for [default: the built-in people]
        #[arg(long, value_name = "FILE")]
        pack: Option<PathBuf>,
    },
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Export { sport, out, force } => {
            let text = Playbook::file_for(sport.into());
            Outputs::default().with("--out", Format::Toml, [&out]).check(&Inputs::default())?;
            let has_edits = out.is_file() && fs::read(&out)? != text.as_bytes();
            let why = format!(
                "the export would replace other contents in {}; name another file, or give --force",
                out.display()
            );
            ensure!(force || !has_edits, UsageError(why));
            let mut file = OutputFile::create(&out)?;
            file.write_all(text.as_bytes())?;
            file.finish()?;
            note!("Wrote {}.", out.display());
            Ok(())
        }
        Command::Check { file, sport, pack } => {
            let (people, _) = PeopleFiles::read(pack.as_deref(), None, Some(&file), sport.into())?;
            let playbook = people.playbook.unwrap_or_default();
            let summary = format!(
                "{} plays and {} rows of reactions, with no mistakes",
                playbook.plays.len(),
                playbook.reactions.len()
            );
            // Only a crowd finds out whether everyone has something to do while nothing happens.
            let builder =
                Crowd::builder(Venue::ballpark(1)).catalogue(people.catalogue).playbook(playbook);
            builder
                .threads(0)
                .walking(false)
                .build()
                .with_context(|| file.display().to_string())?;
            print(&summary)
        }
    }
}
