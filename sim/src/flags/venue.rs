//! Which venue, and how to read its file.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use stadium_controller::Sport;
use stadium_controller::venue::{Cause, FileError, ReadOptions, Unit, UpAxis, Venue, Walkways};

use super::{SportChoice, UsageError};
use crate::faults;

#[derive(Clone, Debug, clap::Args)]
pub struct VenueArgs {
    /// Picks the playbook, the built-in show, the clothes, and the venue unless --venue is given
    #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
    sport: SportChoice,

    /// A venue.toml, or a seat CSV alone [default: the sport's built-in venue]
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
    pub fn sport(&self) -> Sport {
        self.sport.into()
    }

    /// The venue in the file, or else the sport's own for this many people, with the files that were read.
    pub fn load(&self, spectators: Option<u32>) -> Result<(Venue, Vec<PathBuf>)> {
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
            return Ok((self.builtin(spectators)?, Vec::new()));
        };
        let (mut venue, files) = self.space.read(path)?;
        faults::refuse_or_warn(&venue, path)?;
        stadium_game::lay_surface(&mut venue, self.sport());
        Ok((venue, files))
    }

    /// The unit and the up axis of the venue's file.
    pub fn space(&self) -> Result<(Unit, UpAxis)> {
        let space = self.venue.as_ref().map(|path| self.space.options().space_of(path));
        Ok(space.transpose()?.unwrap_or_default())
    }

    fn builtin(&self, spectators: Option<u32>) -> Result<Venue> {
        let Some(people) = spectators else { return Ok(Venue::for_sport(self.sport())) };
        let venue = Venue::for_sport_seating(self.sport(), people as usize);
        let (sport, seats) = (self.sport().name(), venue.seats.len());
        let why = format!(
            "the built-in {sport} venue holds at most {seats}, too few for --spectators {people}; \
             ask for fewer, or give a --venue"
        );
        ensure!(seats >= people as usize, UsageError(why));
        Ok(venue)
    }
}

impl SpaceArgs {
    pub fn read(&self, path: &Path) -> Result<(Venue, Vec<PathBuf>)> {
        Venue::read_with_files(path, self.options()).map_err(with_fix)
    }

    fn options(&self) -> ReadOptions {
        let options = ReadOptions::default().walkways(self.walkways.unwrap_or_default());
        let options = self.venue_units.map_or(options, |units| options.units(units));
        self.venue_up.map_or(options, |up| options.up(up))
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
