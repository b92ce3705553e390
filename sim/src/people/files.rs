//! The files of `--pack`, `--teams` and `--playbook`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};
use stadium_assets::bake::Set;
use stadium_assets::cache::Cache;
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::catalogue::Motion;
use stadium_controller::{Catalogue, Playbook, Sport};
use stadium_pack::lettering::Lettering;

use crate::flags::Inputs;
use crate::output::note;
use crate::progress::Reporter;

/// Each is `None` where the built-in one is wanted, so that reading never waits for a bake.
pub struct PeopleFiles {
    sport: Sport,
    pack: Option<Pack>,
    teams: Option<Teams>,
    pub playbook: Option<Playbook>,
    /// The pack's, with the playbook's placards.
    pub catalogue: Catalogue,
}

impl PeopleFiles {
    pub fn read(
        pack: Option<&Path>,
        teams: Option<&Path>,
        playbook: Option<&Path>,
        sport: Sport,
    ) -> Result<(Self, Inputs)> {
        let inputs = Inputs::default();
        let inputs = match pack {
            Some(path) => inputs.with("--pack", [path]),
            None => {
                let cache = Cache::default().for_sport(sport);
                inputs.with("the cache", [Set::Full, Set::Lite].map(|it| cache.path(it)))
            }
        };
        let pack = pack.map(Pack::load).transpose().context("cannot use the pack")?;
        let mut catalogue = pack
            .as_ref()
            .map_or_else(|| Catalogue::for_sport(sport), |pack| pack.catalogue.clone());
        if pack.is_some() {
            warn_of_lacking_moods(&catalogue, sport);
        }
        let inputs = inputs.with("--playbook", playbook);
        let playbook = playbook.map(|path| read_playbook(path, &catalogue)).transpose()?;
        let playbook = with_placards_of(sport, playbook);
        if let Some(playbook) = &playbook {
            playbook.replace_placards(&mut catalogue);
        }
        let teams = teams.map(|path| Teams::for_sport(sport).with_file(path, &catalogue));
        let (teams, files) = teams.transpose().context("cannot use the teams")?.unzip();
        Ok((
            Self { sport, pack, teams, playbook, catalogue },
            inputs.with("--teams", files.unwrap_or_default()),
        ))
    }

    /// The teams in the file, or else the invented ones.
    pub fn teams(&self) -> Teams {
        let teams = self.teams.clone().unwrap_or_else(|| Teams::for_sport(self.sport));
        self.playbook.iter().fold(teams, Teams::with_slogans)
    }

    /// The pack in the file, or else the built-in one, which may first have to be baked.
    pub fn into_pack(self, lite: bool, reporter: &Reporter) -> Result<Pack> {
        let pack = self.pack.map_or_else(|| super::builtin_pack(self.sport, lite, reporter), Ok)?;
        Ok(self.playbook.iter().fold(pack, Pack::with_placards))
    }
}

/// A playbook passes over what a pack lacks, so one of another sport would only seem listless.
fn warn_of_lacking_moods(catalogue: &Catalogue, sport: Sport) {
    let moods = |catalogue: &Catalogue| -> BTreeSet<String> {
        let is_played =
            |it: &&Motion| catalogue.models.iter().any(|who| who.props.contains(it.props));
        catalogue.motions.iter().filter(is_played).map(|it| it.mood.clone()).collect()
    };
    let own = &moods(&Catalogue::for_sport(sport)) - &moods(&Catalogue::builtin());
    let lacking = Vec::from_iter(&own - &moods(catalogue));
    if !lacking.is_empty() {
        let sport = sport.name();
        note!(
            "warning: nobody in the pack can play these moods of --sport {sport}: {}. Bake it with \
             `stadium bake --sport {sport}`.",
            lacking.join(", ")
        );
    }
}

/// Packs come with baseball's placards or with plain ones, so any other sport brings its playbook's.
fn with_placards_of(sport: Sport, playbook: Option<Playbook>) -> Option<Playbook> {
    match playbook {
        _ if sport == Sport::Baseball => playbook,
        Some(mut own) if own.placards.is_empty() => {
            own.placards = Playbook::for_sport(sport).placards;
            Some(own)
        }
        _ => playbook.or_else(|| Some(Playbook::for_sport(sport))),
    }
}

/// Reads a playbook whose slogans can all be lettered.
pub fn read_playbook(path: &Path, catalogue: &Catalogue) -> Result<Playbook> {
    let playbook = Playbook::read(path, catalogue)?;
    for placards in &playbook.placards {
        if let Some(letter) = placards.slogans.iter().find_map(|it| Lettering::missing(it)) {
            bail!(
                "{}: the font has no {letter:?} for the placard `{}`; give it as a PNG in a teams file",
                path.display(),
                placards.kind
            );
        }
    }
    Ok(playbook)
}
