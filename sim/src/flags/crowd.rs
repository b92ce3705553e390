//! The flags of `view`, `render`, `bench` and `simulate`: who comes, and what happens.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use stadium_controller::venue::Venue;
use stadium_controller::{Audience, Catalogue, Crowd, Error, Output, Sport};
use stadium_game::{Show, ShowError};

use super::values::{number, whole};
use super::{UsageError, VenueArgs};
use crate::faults::NO_WALKWAYS;
use crate::output::{StatsArgs, note};
use crate::sources::{Occasion, cannot_use};

/// In the built-in ballpark.
const DEFAULT_SPECTATORS: u32 = 40_000;
pub const MOST_SPECTATORS: u32 = 1_000_000;
const MOST_THREADS: usize = 256;
/// The share of the seats that is taken in any other venue.
const USUAL_ATTENDANCE: f64 = 0.97;

choice!(AudienceChoice => Audience {
    /// A professional league's fans.
    League,
    /// A high-school tournament's.
    School,
    /// An international game's.
    International,
});

choice!(OutputChoice => Output {
    /// Everyone's record, in every frame
    Records,
    /// Only the states that have changed, which costs far less
    Changes,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    #[default]
    On,
    Off,
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Crowd")]
pub struct CrowdArgs {
    /// How many people come. A built-in venue is sized to seat them [default: 40000 in the
    /// ballpark, or 97% of the seats of any other venue]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SPECTATORS))]
    #[arg(allow_negative_numbers = true)]
    pub spectators: Option<u32>,

    /// The share of the seats that is taken, from 0 to 1. --spectators then only sizes the
    /// built-in venue
    #[arg(long, value_name = "F", value_parser = number(0.0..=1.0f32))]
    #[arg(allow_negative_numbers = true)]
    pub attendance: Option<f32>,

    /// The share of the fans who follow the visitors, from 0 to 1
    #[arg(long, value_name = "F", value_parser = number(0.0..=1.0f32))]
    #[arg(allow_negative_numbers = true)]
    pub away_share: Option<f32>,

    /// Who comes
    #[arg(long, value_enum, default_value_t = AudienceChoice::League)]
    pub crowd: AudienceChoice,

    /// A TOML file with each team's name, colours, logo and placards [default: two invented teams]
    #[arg(long, value_name = "FILE")]
    pub teams: Option<PathBuf>,

    /// The same seed and events give the same crowd
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = whole(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    pub seed: u64,

    /// Worker threads; 0 runs the tasks on the calling thread [default: cores less one, at least 1]
    #[arg(long, value_name = "N", value_parser = whole(0..=MOST_THREADS))]
    #[arg(allow_negative_numbers = true)]
    pub threads: Option<usize>,

    #[command(flatten)]
    pub place: VenueArgs,

    /// What happens on the field: an events CSV or a Retrosheet file [default: the sport's built-in show]
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,

    /// The plays and the reactions to them, as TOML. The window reads it again whenever it is saved
    /// [default: the sport's]
    #[arg(long, value_name = "FILE")]
    pub playbook: Option<PathBuf>,

    /// Which game of a Retrosheet file: its id, or its number in the file [default: the first]
    #[arg(long, value_name = "ID", requires = "events")]
    pub game: Option<String>,

    /// Start from what `simulate --save` wrote, which then says who comes. Give the --spectators
    /// or --venue, the --pack and the --events of that run
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,

    /// Whether walkers heed each other. Turn it off only to compare
    #[arg(long, value_enum, default_value_t)]
    pub avoidance: Switch,

    /// The people, as `stadium bake` wrote them [default: the built-in people]
    #[arg(long, value_name = "FILE")]
    pub pack: Option<PathBuf>,

    #[command(flatten)]
    pub stats: StatsArgs,
}

impl CrowdArgs {
    /// Refuses flags that disagree.
    pub fn check(&self) -> Result<(), UsageError> {
        if self.place.venue.is_some() && self.spectators.is_some() && self.attendance.is_some() {
            let why =
                "with --venue, --spectators and --attendance both say how many come; give one";
            return Err(UsageError(why.to_owned()));
        }
        Ok(())
    }

    /// Seats the crowd that the flags ask for.
    pub fn show(&self, catalogue: Catalogue, occasion: Occasion, output: Output) -> Result<Show> {
        let Occasion { game, venue, playbook, saved } = occasion;
        let spectators = self.spectators_in(&venue)?;
        let mut settings = Crowd::builder(venue)
            .catalogue(catalogue)
            .playbook(playbook)
            .audience(self.crowd.into());
        settings = match self.attendance {
            Some(share) => settings.attendance(share),
            None => settings.spectators(spectators),
        };
        // A concert has no visitors.
        if let Some(share) = self.away_share.or((self.sport() == Sport::Concert).then_some(0.0)) {
            settings = settings.away_share(share);
        }
        if let Some(saved) = saved {
            settings = settings.load(saved);
        }
        let settings = settings.seed(self.seed).threads(self.threads()).output(output);
        let show = match Show::new(game, settings.avoidance(self.avoidance == Switch::On)) {
            Err(ShowError::Crowd(error)) => return Err(self.blamed(error)),
            show => show?,
        };
        if show.crowd().venue().exits().next().is_none() {
            note!("{NO_WALKWAYS}");
        }
        Ok(show)
    }

    /// Names the file that kept the crowd from being built.
    fn blamed(&self, error: Error) -> anyhow::Error {
        match (&error, &self.load, &self.playbook) {
            (Error::Stored(_) | Error::MadeForAnother(_), Some(path), _) => cannot_use(path, error),
            (Error::Catalogue(_), _, Some(path)) => anyhow!("{}: {error}", path.display()),
            _ => error.into(),
        }
    }

    /// How many come, unless `--attendance` says.
    fn spectators_in(&self, venue: &Venue) -> Result<usize> {
        let seats = venue.seats.len();
        let usual = match (&self.place.venue, self.sport()) {
            (None, Sport::Baseball) => DEFAULT_SPECTATORS,
            _ => (seats as f64 * USUAL_ATTENDANCE).ceil() as u32,
        };
        let count = self.spectators.unwrap_or(usual) as usize;
        let Some(path) = &self.place.venue else { return Ok(count) };
        ensure!(
            count <= seats,
            "{} has {seats} seats, too few for --spectators {count}; ask for fewer, or leave it out",
            path.display()
        );
        Ok(count)
    }

    pub fn sport(&self) -> Sport {
        self.place.sport()
    }

    /// `--threads`, or its default.
    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or_else(|| (cores() - 1).max(1))
    }
}
