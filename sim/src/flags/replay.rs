//! The flags that write a replay, and those that draw from one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stadium_controller::{Crowd, Replay};
use stadium_game::Show;

use super::values::number;
use super::{Format, Inputs, Outputs};
use crate::output::{OutputFile, note};
use crate::sources::{cannot_use, open};

const LONGEST_SECONDS: f64 = 86_400.0;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Replay")]
pub struct ReplayArgs {
    /// Draw from what --record wrote. Give the --spectators or --venue, the --pack, the --events and the
    /// --seed of that run
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    pub replay: Option<PathBuf>,

    /// Seconds of the replay to a second of the picture. Below 0, it plays backward [default: 1]
    #[arg(long, value_name = "F", requires = "replay", value_parser = number(-1000.0..=1000.0))]
    #[arg(allow_negative_numbers = true)]
    speed: Option<f64>,
}

impl ReplayArgs {
    pub fn speed(&self) -> f64 {
        self.speed.unwrap_or(1.0)
    }

    pub fn add_to(&self, inputs: Inputs) -> Inputs {
        inputs.with("--replay", &self.replay)
    }

    /// Has the show watch the file, if one is named, from the end at which it starts to play.
    pub fn open(&self, show: &mut Show) -> Result<()> {
        let Some(path) = &self.replay else { return Ok(()) };
        let (venue, catalogue) = (show.crowd().venue(), show.crowd().catalogue());
        let mut replay =
            Replay::read(open(path)?, venue, catalogue).map_err(|error| cannot_use(path, error))?;
        if self.speed() < 0.0 {
            replay.at(*replay.span().end())?;
        }
        Ok(show.watch(Some(replay))?)
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Replay")]
pub struct RecordArgs {
    /// Write a replay of the run, for --replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Record only the last so many seconds [default: the whole run]
    #[arg(long, value_name = "SECONDS", requires = "record")]
    #[arg(value_parser = number(0.1..=LONGEST_SECONDS), allow_negative_numbers = true)]
    record_last: Option<f64>,
}

impl RecordArgs {
    pub fn file(&self) -> Option<&Path> {
        self.record.as_deref()
    }

    pub fn add_to(&self, outputs: Outputs) -> Outputs {
        outputs.with("--record", Format::Stored, &self.record)
    }

    /// How much to keep, if anything is recorded.
    pub fn seconds(&self) -> Option<f64> {
        self.file().map(|_| self.record_last.unwrap_or(LONGEST_SECONDS))
    }

    /// Whether much more would be too much for a file.
    pub fn is_full(&self, crowd: &Crowd) -> bool {
        self.record.is_some() && crowd.replay_bytes() > Replay::LARGEST_FILE / 20 * 19
    }

    /// Fails now if the file could not be written after the run.
    pub fn check(&self) -> Result<()> {
        self.file().map_or(Ok(()), OutputFile::check)
    }

    pub fn write(&self, crowd: &Crowd) -> Result<()> {
        let Some(path) = self.file() else { return Ok(()) };
        let replay = crowd.replay().context("nothing was recorded")?;
        let mut file = OutputFile::create(path)?;
        replay.write(&mut file, crowd.venue(), crowd.catalogue())?;
        file.finish()?;
        let (start, end) = replay.span().into_inner();
        note!("Wrote {}, from {start:.2} s to {end:.2} s.", path.display());
        Ok(())
    }
}
