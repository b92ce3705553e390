//! `stadium bake`: writes a crowd pack.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use stadium_assets::bake::Selection;
use stadium_controller::venue::Venue;
use stadium_controller::{Catalogue, Crowd};

use crate::flags::{Format, Inputs, Outputs, Pick, SportChoice, UsageError};
use crate::output::{OutputFile, StatsArgs, note};
use crate::people::{self, Description, ImportArgs, Reports, names_a_file};

#[derive(clap::Args)]
pub struct Args {
    /// glTF, GLB, VRM and FBX files, and folders of them. Or else built-in models: names, numbers, or
    /// the start of a name and * [default: all the built-in models]
    #[arg(value_name = "MODEL")]
    models: Vec<PathBuf>,

    /// The pack to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Whose built-in people, motions and props
    #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
    sport: SportChoice,

    /// Make the light set: a third of the models, without the finest LODs, with half-size textures
    #[arg(long)]
    lite: bool,

    #[command(flatten)]
    stats: StatsArgs,

    #[command(flatten)]
    import: ImportArgs,
}

#[derive(Serialize)]
struct Stats {
    #[serde(flatten)]
    pack: Description,
    #[serde(flatten)]
    files: Reports,
}

pub fn run(args: Args) -> Result<()> {
    let outputs =
        Outputs::default().with("--out", Format::Pack, [&args.out]).with_stats(&args.stats);
    // Reading many models takes long, so what the flags alone show is refused first.
    let named = Inputs::default().with("MODEL", args.models.iter().filter(|model| model.exists()));
    outputs.check(&named.with("--manifest", &args.import.manifest))?;
    args.stats.check()?;
    OutputFile::check(&args.out)?;
    let from_files = args.import.manifest.is_some() || args.models.iter().any(|m| names_a_file(m));
    let (pack, files) = if from_files {
        let import = args.import.read(&args.models, args.sport.into())?;
        outputs.check(&Inputs::default().with("a model", import.files()))?;
        args.import.bake(import, args.lite)?
    } else {
        (people::bake(&builtin(&args)?)?, Reports::default())
    };

    let mut file = OutputFile::create(&args.out)?;
    pack.write(&mut file)?;
    file.finish()?;
    note!("Wrote {}.", args.out.display());
    // A clip that replaces a built-in motion can leave someone with no way to sit or stand.
    let trial = Crowd::builder(Venue::ballpark(1)).catalogue(pack.catalogue.clone()).threads(0);
    if let Err(error) = trial.build() {
        note!("warning: this pack can be inspected, but a crowd cannot use it: {error}");
    }
    let figures = Stats { pack: Description::of(&pack), files };
    args.stats.print_beside(&format!("{}{}", figures.files, figures.pack))?;
    args.stats.write(&figures)
}

fn builtin(args: &Args) -> Result<Selection> {
    let mut selection = Selection::all(people::set(args.lite)).for_sport(args.sport.into());
    let models = Catalogue::for_sport(selection.sport).models;
    let names: Vec<_> = models.into_iter().map(|model| model.name).collect();
    for model in &args.models {
        let pick: Pick = model.to_string_lossy().parse().map_err(|e: &str| UsageError(e.into()))?;
        let rows = pick.rows("file, folder or built-in model", &names)?;
        selection.models.extend(rows.into_iter().map(|row| names[row].clone()));
    }
    Ok(selection)
}
