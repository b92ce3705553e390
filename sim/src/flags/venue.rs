//! Which venue, and how to read its file.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use stadium_controller::venue::{Cause, FileError, ReadOptions, Unit, UpAxis, Venue, Walkways};

use super::UsageError;
use crate::faults;

#[derive(Clone, Debug, clap::Args)]
pub struct VenueArgs {
    /// A venue.toml, or a seat CSV alone [default: the built-in ballpark]
    #[arg(long, value_name = "FILE")]
    pub venue: Option<PathBuf>,

    #[command(flatten)]
    space: SpaceArgs,
}

#[derive(Clone, Debug, clap::Args)]
pub struct SpaceArgs {
    /// The venue's unit of length: m, cm, mm, ft or in [default: m]
    #[arg(long, value_name = "UNIT")]
    venue_units: Option<Unit>,

    /// The venue's up axis: y or z [default: y]
    #[arg(long, value_name = "AXIS")]
    venue_up: Option<UpAxis>,

    /// Whether a seat CSV alone gets concourses, stairs and exits: auto or none [default: auto]
    #[arg(long, value_name = "MODE")]
    walkways: Option<Walkways>,
}

impl VenueArgs {
    /// The venue in the file, or else a ballpark for this many people, with the files that were read.
    pub fn load(&self, spectators: usize) -> Result<(Venue, Vec<PathBuf>)> {
        let Some(path) = &self.venue else {
            let SpaceArgs { venue_units, venue_up, walkways } = self.space;
            let why = "--venue-units, --venue-up and --walkways describe a file: add --venue FILE, \
                       or leave them out";
            let space = (
                venue_units.unwrap_or_default(),
                venue_up.unwrap_or_default(),
                walkways.unwrap_or_default(),
            );
            ensure!(space == Default::default(), UsageError(why.to_owned()));
            return Ok((Venue::ballpark(spectators), Vec::new()));
        };
        let (venue, files) = self.space.read(path)?;
        faults::refuse_or_warn(&venue, path)?;
        Ok((venue, files))
    }
}

impl SpaceArgs {
    pub fn read(&self, path: &Path) -> Result<(Venue, Vec<PathBuf>)> {
        let options = ReadOptions::default().walkways(self.walkways.unwrap_or_default());
        let options = self.venue_units.map_or(options, |units| options.units(units));
        let options = self.venue_up.map_or(options, |up| options.up(up));
        Venue::read_with_files(path, options).map_err(with_fix)
    }
}

/// Adds the flags that would mend a refusal for the wrong units or axes.
fn with_fix(error: FileError) -> anyhow::Error {
    let Cause::Scale { units, up, .. } = error.cause else { return error.into() };
    let units = units.map(|units| format!("--venue-units {}", units.symbol()));
    let flags: Vec<_> =
        units.into_iter().chain(up.map(|up| format!("--venue-up {}", up.symbol()))).collect();
    if flags.is_empty() {
        return anyhow!("{error}. Check the coordinates, or state the unit with --venue-units");
    }
    anyhow!("{error}. If so, give {}", flags.join(" "))
}
