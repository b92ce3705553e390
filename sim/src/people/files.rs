//! The files of `--pack` and `--teams`.

use std::path::Path;

use anyhow::{Context, Result};
use stadium_assets::bake::Set;
use stadium_assets::cache::Cache;
use stadium_assets::pack::Pack;
use stadium_assets::teams::Teams;
use stadium_controller::Catalogue;

use crate::flags::Inputs;
use crate::progress::Reporter;

/// Each is `None` where the built-in one is wanted, so that reading never waits for a bake.
pub struct PeopleFiles {
    pack: Option<Pack>,
    teams: Option<Teams>,
}

impl PeopleFiles {
    pub fn read(pack: Option<&Path>, teams: Option<&Path>) -> Result<(Self, Inputs)> {
        let inputs = Inputs::default();
        let inputs = match pack {
            Some(path) => inputs.with("--pack", [path]),
            None => {
                inputs.with("the cache", [Set::Full, Set::Lite].map(|it| Cache::default().path(it)))
            }
        };
        let pack = pack.map(Pack::load).transpose().context("cannot use the pack")?;
        let builtin = Catalogue::builtin();
        let catalogue = pack.as_ref().map_or(&builtin, |pack| &pack.catalogue);
        let teams = teams.map(|path| Teams::load_with_files(path, catalogue));
        let (teams, files) = teams.transpose().context("cannot use the teams")?.unzip();
        Ok((Self { pack, teams }, inputs.with("--teams", files.unwrap_or_default())))
    }

    /// The pack's catalogue, which needs no bake.
    pub fn into_catalogue(self) -> Catalogue {
        self.pack.map_or_else(Catalogue::builtin, |pack| pack.catalogue.clone())
    }

    /// The teams in the file, or else the invented ones.
    pub fn teams(&self) -> Teams {
        self.teams.clone().unwrap_or_default()
    }

    /// The pack in the file, or else the built-in one, which may first have to be baked.
    pub fn into_pack(self, lite: bool, reporter: &Reporter) -> Result<Pack> {
        self.pack.map_or_else(|| super::builtin_pack(lite, reporter), Ok)
    }
}
