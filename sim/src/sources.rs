//! The files that a show is made from. All are read first, so that a command can check its outputs
//! against them before it does any long work.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use stadium_controller::SavedGame;
use stadium_controller::venue::Venue;
use stadium_game::Game;

use crate::flags::{CrowdArgs, FacePaint, Inputs};
use crate::people::PeopleFiles;

pub struct Sources {
    pub people: PeopleFiles,
    pub occasion: Occasion,
}

/// What happens where, and how far it has got.
pub struct Occasion {
    pub game: Game,
    pub venue: Venue,
    pub saved: Option<SavedGame>,
}

impl Sources {
    /// The pictures of `decals` are only listed: they are read once there are faces to paint.
    pub fn read(args: &CrowdArgs, decals: &[FacePaint]) -> Result<(Self, Inputs)> {
        args.check()?;
        let (people, inputs) = PeopleFiles::read(args.pack.as_deref(), args.teams.as_deref())?;
        let (game, game_files) = match &args.events {
            Some(path) => Game::read(path, args.game.as_deref())?,
            None => (Game::builtin(args.seed), Vec::new()),
        };
        let (venue, venue_files) = args.place.load(args.spectators() as usize)?;
        let read_saved = |path: &Path| {
            SavedGame::read(open(path)?).with_context(|| format!("cannot load {}", path.display()))
        };
        let saved = args.load.as_deref().map(read_saved).transpose()?;
        let inputs = inputs
            .with("--load", &args.load)
            .with("--events", game_files)
            .with("--venue", venue_files)
            .with("--decal", decals.iter().map(|decal| &decal.image));
        Ok((Self { people, occasion: Occasion { game, venue, saved } }, inputs))
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}
