//! `stadium bake`: writes a crowd pack.

use std::path::PathBuf;

use anyhow::Result;
use stadium_assets::bake::Selection;
use stadium_controller::Catalogue;

use crate::flags::Pick;
use crate::output::{OutputFile, StatsArgs, note};
use crate::people::{self, Description};

#[derive(clap::Args)]
pub struct Args {
    /// Built-in models: names, numbers, or the start of a name and * [default: all]
    #[arg(value_name = "MODEL")]
    models: Vec<Pick>,

    /// The pack to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Make the light set: a third of the models, without the finest LODs, with half-size textures
    #[arg(long)]
    lite: bool,

    #[command(flatten)]
    stats: StatsArgs,
}

pub fn run(args: Args) -> Result<()> {
    let names: Vec<_> = Catalogue::builtin().models.into_iter().map(|model| model.name).collect();
    let mut selection = Selection::all(args.lite);
    for pick in &args.models {
        let rows = pick.rows("built-in model", &names)?;
        selection.models.extend(rows.into_iter().map(|row| names[row].clone()));
    }
    args.stats.check()?;
    OutputFile::check(&args.out)?;

    let pack = people::bake(&selection)?;
    let mut file = OutputFile::create(&args.out)?;
    pack.write(&mut file)?;
    file.finish()?;
    note!("Wrote {}.", args.out.display());
    let description = Description::of(&pack);
    args.stats.print_beside(&description.to_string())?;
    args.stats.write(&description)
}
