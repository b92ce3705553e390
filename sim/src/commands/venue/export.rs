//! `stadium venue export`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::flags::values::whole;
use crate::flags::{DEFAULT_SPECTATORS, MOST_SPECTATORS, VenueArgs, WrongCall};
use crate::output::{OutputFile, print};

const DESCRIPTION: &str = "venue.toml";
const SEATS: &str = "seats.csv";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to write venue.toml and seats.csv in. It is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// How many people the ballpark is sized to seat
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SPECTATORS))]
    #[arg(default_value_t = DEFAULT_SPECTATORS, allow_negative_numbers = true)]
    #[arg(conflicts_with = "venue")]
    spectators: u32,

    #[command(flatten)]
    source: VenueArgs,
}

pub fn run(args: Args) -> Result<()> {
    let venue = args.source.load(args.spectators as usize)?;
    let paths = [DESCRIPTION, SEATS].map(|name| args.out.join(name));
    // What is written has none of the comments, stands and extra columns of what was read.
    let source = args.source.venue.and_then(|path| fs::canonicalize(path).ok());
    let mut targets = paths.iter().chain([&args.out]).filter_map(|it| fs::canonicalize(it).ok());
    let why = "--out would replace the files that --venue reads; name another folder";
    ensure!(!targets.any(|it| Some(&it) == source.as_ref()), WrongCall(why.to_owned()));

    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot create the folder {}", args.out.display()))?;
    let (mut description, mut seats) =
        (OutputFile::create(&paths[0])?, OutputFile::create(&paths[1])?);
    venue.write_description(&mut description, SEATS)?;
    venue.write_seats(&mut seats)?;
    // A full disk must not leave new seats beside an old description.
    description.flush()?;
    seats.finish()?;
    description.finish()?;
    let [description, seats] = paths.each_ref().map(|path| path.display());
    print(&format!("wrote {description} and {seats}, with {} seats", venue.seats.len()))
}
