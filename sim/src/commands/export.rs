//! `stadium export`: people and motions as glTF.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stadium_assets::export::{Choice, Tables, write_glb};
use stadium_assets::pack::LODS;
use stadium_controller::ModelId;

use crate::flags::values::whole;
use crate::flags::{Format, Outputs, Pick, SportChoice};
use crate::output::{OutputFile, note};
use crate::people::PeopleFiles;

#[derive(clap::Args)]
pub struct Args {
    /// The GLB file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// A folder that also gets the tables and the art, as tables.json and art_N.png
    #[arg(long, value_name = "FOLDER")]
    tables: Option<PathBuf>,

    /// Models: names, numbers, the start of a name and *, or all
    #[arg(long, default_value = "all")]
    model: Pick,

    /// LODs: numbers from 0, the finest, to 15, or all [default: 2,9,14]
    #[arg(long)]
    lod: Option<Pick>,

    /// The palette that COLOR_0 holds, in the home team's colours. Every palette is in the tables
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole(0..=u8::MAX))]
    #[arg(allow_negative_numbers = true)]
    palette: u8,

    /// COLOR_0 holds the tint and no palette, for an importer that drops COLOR_1
    #[arg(long, conflicts_with = "palette")]
    unpainted: bool,

    /// A playbook whose placards are painted [default: the sport's]
    #[arg(long, value_name = "FILE")]
    playbook: Option<PathBuf>,

    /// A TOML file with each team's name, colours, logo and placards [default: two invented teams]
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
    let [pack, teams, playbook] = [&args.pack, &args.teams, &args.playbook].map(Option::as_deref);
    let (people, inputs) = PeopleFiles::read(pack, teams, playbook, args.sport.into())?;
    let outputs = Outputs::default().with("--out", Format::Glb, [&args.out]);
    let outputs = outputs.with("--tables", Format::Folder, &args.tables);
    outputs.check(&inputs)?;
    let mut file = OutputFile::create(&args.out)?;
    let rows = |pick: &Pick, kind: &str, names: Vec<String>| {
        let mut rows = pick.rows(kind, &names)?;
        rows.sort_unstable();
        rows.dedup();
        anyhow::Ok(rows)
    };
    let levels = (0..LODS).map(|lod| lod.to_string()).collect();
    let lods = args.lod.as_ref().map(|pick| rows(pick, "LOD", levels)).transpose()?;
    let teams = people.teams();
    let pack = people.into_pack(args.lite, &Default::default())?;
    let names = pack.catalogue.models.iter().map(|model| model.name.clone()).collect();
    let models = rows(&args.model, "model", names)?;

    let mut choice = Choice::new(&pack, &teams);
    choice.models = models.into_iter().map(|row| ModelId(row as u16)).collect();
    choice.lods = lods.unwrap_or(choice.lods);
    (choice.palette, choice.painted) = (args.palette, !args.unpainted);
    let loose = args.tables.as_ref().map(|it| loose_files(it, Tables::new(&pack, &choice)?));
    let loose = loose.transpose()?.unwrap_or_default();
    let listed = |all: Outputs, it: &LooseFile| all.with("--tables", it.format, [&it.path]);
    loose.iter().fold(outputs, listed).check(&inputs)?;

    write_glb(&pack, &choice, &mut file)?;
    if let Some(folder) = &args.tables {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
    }
    for LooseFile { path, bytes, .. } in loose {
        let mut file = OutputFile::create(&path)?;
        file.write_all(&bytes)?;
        file.finish()?;
    }
    file.finish()?;
    note!("Wrote {}.", args.out.display());
    Ok(())
}

struct LooseFile {
    path: PathBuf,
    format: Format,
    bytes: Vec<u8>,
}

fn loose_files(folder: &Path, tables: Tables) -> Result<Vec<LooseFile>> {
    let file = |name: &str, format, bytes| LooseFile { path: folder.join(name), format, bytes };
    let art = tables.art.into_iter().enumerate();
    let art = art.map(|(index, png)| file(&format!("art_{index}.png"), Format::Png, png));
    Ok(art.chain([file("tables.json", Format::Json, serde_json::to_vec(&tables.json)?)]).collect())
}
