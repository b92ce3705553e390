//! `stadium venue export`

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::building;
use crate::flags::values::whole;
use crate::flags::{Format, Inputs, MOST_SPECTATORS, Outputs, UsageError, VenueArgs};
use crate::output::{OutputFile, print};

const DESCRIPTION: &str = "venue.toml";
const SEATS: &str = "seats.csv";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write venue.toml and seats.csv in. It is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Replace a venue.toml or a seats.csv that has other contents, unless --venue reads it
    #[arg(long)]
    force: bool,

    /// How many people the built-in venue is sized to seat [default: its usual size]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SPECTATORS))]
    #[arg(allow_negative_numbers = true)]
    #[arg(conflicts_with = "venue")]
    spectators: Option<u32>,

    #[command(flatten)]
    source: VenueArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (mut venue, mut files) = args.source.load(args.spectators)?;
    // The export is in another folder and perhaps other units, so nothing is left to be worked out.
    venue.model = building::read(&venue, &mut files)?.map(|imported| imported.model);
    if let Some(model) = &mut venue.model {
        model.file = std::path::absolute(&model.file)?;
    }
    let paths = [DESCRIPTION, SEATS].map(|name| args.out.join(name));
    Outputs::default()
        .with("--out", Format::Folder, [&args.out])
        .with("--out", Format::Toml, [&paths[0]])
        .with("--out", Format::Csv, [&paths[1]])
        .check(&Inputs::default().with("--venue", files))?;
    let mut contents = [Vec::new(), Vec::new()];
    venue.write_description(&mut contents[0], SEATS)?;
    venue.write_seats(&mut contents[1])?;
    if !args.force {
        refuse_other_contents(&paths, &contents)?;
    }

    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot create the folder {}", args.out.display()))?;
    let (mut description, mut seats) =
        (OutputFile::create(&paths[0])?, OutputFile::create(&paths[1])?);
    description.write_all(&contents[0])?;
    seats.write_all(&contents[1])?;
    // A full disk must not leave new seats beside an old description.
    description.flush()?;
    seats.finish()?;
    description.finish()?;
    let [description, seats] = paths.each_ref().map(|path| path.display());
    print(&format!("wrote {description} and {seats}, with {} seats", venue.seats.len()))
}

/// A file that differs from the export may hold the user's edits.
fn refuse_other_contents(paths: &[PathBuf], contents: &[Vec<u8>]) -> Result<()> {
    let mut differing = Vec::new();
    for (path, bytes) in paths.iter().zip(contents) {
        if path.is_file() && !holds(path, bytes)? {
            differing.push(path.display().to_string());
        }
    }
    ensure!(
        differing.is_empty(),
        UsageError(format!(
            "the export would replace other contents in {}; name another folder, or give --force",
            differing.join(" and ")
        ))
    );
    Ok(())
}

fn holds(path: &Path, bytes: &[u8]) -> Result<bool> {
    let unread = || format!("cannot compare {} with the export", path.display());
    let length = fs::metadata(path).with_context(unread)?.len();
    Ok(length == bytes.len() as u64 && fs::read(path).with_context(unread)? == bytes)
}
