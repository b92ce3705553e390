//! `stadium export`: people and motions as glTF.

use std::path::PathBuf;

use anyhow::Result;
use stadium_assets::export::{Choice, write_glb};
use stadium_assets::pack::LODS;
use stadium_controller::{ModelId, Team};

use crate::flags::values::whole;
use crate::flags::{Format, Outputs, Pick, SportChoice};
use crate::output::{OutputFile, note};
use crate::people::PeopleFiles;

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

    /// Whose built-in people and teams
    #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
    sport: SportChoice,

    /// The light set of the built-in people
    #[arg(long, conflicts_with = "pack")]
    lite: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (people, inputs) =
        PeopleFiles::read(args.pack.as_deref(), args.teams.as_deref(), None, args.sport.into())?;
    Outputs::default().with("--out", Format::Glb, [&args.out]).check(&inputs)?;
    let mut file = OutputFile::create(&args.out)?;
    let rows = |pick: &Pick, kind: &str, names: Vec<String>| {
        let mut rows = pick.rows(kind, &names)?;
        rows.sort_unstable();
        rows.dedup();
        anyhow::Ok(rows)
    };
    let lods = rows(&args.lod, "LOD", (0..LODS).map(|lod| lod.to_string()).collect())?;
    let teams = people.teams();
    let pack = people.into_pack(args.lite, &Default::default())?;
    let names = pack.catalogue.models.iter().map(|model| model.name.clone()).collect();
    let models = rows(&args.model, "model", names)?;

    let mut choice = Choice::all(&pack, &teams[Team::Home]);
    choice.models = models.into_iter().map(|row| ModelId(row as u16)).collect();
    (choice.lods, choice.palette) = (lods, args.palette);
    write_glb(&pack, &choice, &mut file)?;
    file.finish()?;
    note!("Wrote {}.", args.out.display());
    Ok(())
}
