//! The files that a show is made from. All are read first, so that a command can check its outputs
//! against them before it does any long work.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use stadium_controller::venue::Venue;
use stadium_controller::{Error, Playbook, SavedGame, Sport, Team};
use stadium_game::Game;
use stadium_scenery::Building;

use crate::building;
use crate::flags::{CrowdArgs, FacePaint, Inputs, UsageError};
use crate::people::PeopleFiles;
use crate::tifo;

pub struct Sources {
    pub people: PeopleFiles,
    pub occasion: Occasion,
    /// The venue's own, which even a run that draws nothing needs, since balls land on it.
    pub building: Option<Building>,
}

/// What happens where, and how far it has got.
pub struct Occasion {
    pub game: Game,
    pub venue: Venue,
    pub playbook: Playbook,
    pub saved: Option<SavedGame>,
}

impl Sources {
    /// The pictures of `decals` are only listed: they are read once there are faces to paint.
    pub fn read(args: &CrowdArgs, decals: &[FacePaint]) -> Result<(Self, Inputs)> {
        args.check()?;
        let sport = args.sport();
        let [pack, teams, playbook] =
            [&args.pack, &args.teams, &args.playbook].map(Option::as_deref);
        let (people, inputs) = PeopleFiles::read(pack, teams, playbook, sport)?;
        let playbook = people.playbook.clone().unwrap_or_else(|| Playbook::for_sport(sport));
        let (venue, mut venue_files) = args.place.load(args.spectators)?;
        let (mut game, game_files) = match &args.events {
            Some(path) => {
                let (game, files) = Game::read(path, args.game.as_deref(), &playbook, &venue)?;
                (game.for_sport(sport, &venue), files)
            }
            None => (Game::programme(sport, args.seed, &venue, &playbook), Vec::new()),
        };
        if let Some(play) = game.play_missing_from(&playbook) {
            bail!(UsageError(format!(
                "the built-in game is {}, and --playbook has no play `{play}`; give your own --events, or another --sport",
                sport.name()
            )));
        }
        if sport != Sport::Baseball {
            game.set_cards(&tifo::paint(&people.teams()[Team::Home])?);
        }
        let building = building::read(&venue, &mut venue_files)?.map(|it| it.building);
        let read_saved =
            |path| SavedGame::read(open(path)?).map_err(|error| cannot_use(path, error));
        let saved = args.load.as_deref().map(read_saved).transpose()?;
        let inputs = inputs
            .with("--load", &args.load)
            .with("--events", game_files)
            .with("--venue", venue_files)
            .with("--decal", decals.iter().map(|decal| &decal.image));
        Ok((Self { people, building, occasion: Occasion { game, venue, playbook, saved } }, inputs))
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The refusal of a replay or a saved game.
pub fn cannot_use(path: &Path, error: Error) -> anyhow::Error {
    let fix = match error {
        Error::MadeForAnother(_) => {
            ". Give the --sport, the --spectators or --venue, the --pack and the --playbook of the run that wrote it"
        }
        _ => "",
    };
    anyhow!("cannot use {}: {error}{fix}", path.display())
}
