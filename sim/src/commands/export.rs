//! `stadium export`: people and motions as glTF.

use std::path::PathBuf;

use anyhow::{Context, Result};
use stadium_assets::export::write_glb;
use stadium_assets::pack::LODS;
use stadium_controller::{ModelId, Team};

use crate::flags::Pick;
use crate::flags::values::whole;
use crate::output::{OutputFile, note};
use crate::people;

#[derive(clap::Args)]
pub struct Args {
    /// The GLB file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Models: names, numbers, the start of a name and *, or all
    #[arg(long, default_value = "all")]
    model: Pick,

    /// LODs: numbers from 0, the finest, to 15, or all
    #[arg(long, default_value = "all")]
    lod: Pick,

    /// The palette that the vertex colours hold
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole(0..=u8::MAX))]
    #[arg(allow_negative_numbers = true)]
    palette: u8,

    /// A TOML file whose home team gives the team colours [default: an invented team]
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,

    /// The people, as `stadium bake` wrote them [default: the built-in people]
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut file = OutputFile::create(&args.out)?;
    let rows = |pick: &Pick, kind: &str, names: Vec<String>| {
        let mut rows = pick.rows(kind, &names)?;
        rows.sort_unstable();
        rows.dedup();
        anyhow::Ok(rows)
    };
    let lods = rows(&args.lod, "LOD", (0..LODS).map(|lod| lod.to_string()).collect())?;
    let pack = people::load_pack(args.pack.as_deref(), false)?;
    let teams = people::load_teams(args.teams.as_deref(), &pack.catalogue)?;
    let names = pack.catalogue.models.iter().map(|model| model.name.clone()).collect();
    let models: Vec<_> =
        rows(&args.model, "model", names)?.into_iter().map(|row| ModelId(row as u16)).collect();

    write_glb(&pack, &models, &lods, (args.palette, &teams[Team::Home]), &mut file)
        .with_context(|| format!("cannot write {}", args.out.display()))?;
    file.finish()?;
    note!("Wrote {}.", args.out.display());
    Ok(())
}
