//! `stadium inspect`: a pack's people as a contact sheet, in a window or in figures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use stadium_assets::bake::{Selection, Set};
use stadium_assets::cache::Cache;
use stadium_assets::pack::Pack;
use stadium_controller::Catalogue;
use stadium_renderer::Gpu;

use crate::flags::{DeviceArgs, Format, Outputs, SportChoice};
use crate::inspector::{Grid, Inspector, Picks, SheetArgs};
use crate::output::{OutputFile, StatsArgs, note, write_png};
use crate::people::{self, Description, PeopleFiles};
use crate::progress::Reporter;
use crate::window::{Display, Loader};

const WINDOW_SIZE: [u32; 2] = [1280, 720];

#[derive(clap::Args)]
pub struct Args {
    /// The contact sheet to write. With neither this nor --stats, a window opens
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The people, as `stadium bake` wrote them [default: the built-in people]
    #[arg(long, value_name = "FILE")]
    pack: Option<PathBuf>,

    /// Whose built-in people and teams
    #[arg(long, value_enum, default_value_t = SportChoice::Baseball)]
    sport: SportChoice,

    /// The light set of the built-in people
    #[arg(long, conflicts_with = "pack")]
    lite: bool,

    /// A TOML file with each team's name, colours, logo and placards [default: two invented teams]
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,

    #[command(flatten)]
    stats: StatsArgs,

    #[command(flatten)]
    picks: Picks,

    #[command(flatten)]
    sheet: SheetArgs,

    #[command(flatten)]
    device: DeviceArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (people, inputs) =
        PeopleFiles::read(args.pack.as_deref(), args.teams.as_deref(), None, args.sport.into())?;
    let outputs = Outputs::default().with("--out", Format::Png, &args.out);
    outputs.with_stats(&args.stats).check(&inputs)?;
    args.stats.check()?;
    match &args.out {
        Some(out) => sheet(&args, people, out),
        None if args.stats.wanted() => {
            describe(&args, &args.whole_pack(people, &Reporter::default())?.0)
        }
        None => window(args, people),
    }
}

fn sheet(args: &Args, people: PeopleFiles, out: &Path) -> Result<()> {
    OutputFile::check(out)?;
    let gpu = Gpu::headless(&args.device.options())?;
    let whole = args.pack.is_some() || args.lite || args.stats.wanted();
    let teams = people.teams();
    let (pack, grid) = if whole {
        args.whole_pack(people, &Reporter::default())?
    } else {
        args.enough_of_the_pack(people)?
    };
    let mut sheet = args.sheet.draw(gpu, &pack, &teams, &grid)?;
    write_png(OutputFile::create(out)?, sheet.size(), sheet.rgba())?;
    note!("Wrote {}.", out.display());
    if args.stats.wanted() { describe(args, &pack) } else { Ok(()) }
}

fn window(args: Args, people: PeopleFiles) -> Result<()> {
    let display = Display::connect().context("give --out FILE.png for a contact sheet")?;
    let device = args.device.options();
    let load = |_: &Gpu| {
        Loader::spawn(move |reporter| {
            let teams = people.teams();
            let (pack, grid) = args.whole_pack(people, reporter)?;
            Ok((pack, teams, grid.cells[0].subject))
        })
    };
    display.show(WINDOW_SIZE, device, load, |(pack, teams, subject), target| {
        Inspector::open(target, pack, &teams, subject)
    })
}

fn describe(args: &Args, pack: &Pack) -> Result<()> {
    let description = Description::of(pack);
    args.stats.print_beside(&description.to_string())?;
    args.stats.write(&description)
}

impl Args {
    fn whole_pack(&self, people: PeopleFiles, reporter: &Reporter) -> Result<(Pack, Grid)> {
        let pack = people.into_pack(self.lite, reporter)?;
        let grid = self.picks.grid(&pack.catalogue)?;
        Ok((pack, grid))
    }

    /// Where the cache is cold and the sheet shows under half the models, bakes only those models.
    fn enough_of_the_pack(&self, people: PeopleFiles) -> Result<(Pack, Grid)> {
        let sport = self.sport.into();
        let (catalogue, cache) = (Catalogue::for_sport(sport), Cache::default().for_sport(sport));
        let mut grid = self.picks.grid(&catalogue)?;
        let mut rows: Vec<_> = grid.cells.iter().map(|cell| cell.subject.model).collect();
        rows.sort_unstable();
        rows.dedup();
        if rows.len() * 2 > catalogue.models.len() || cache.path(Set::Full).exists() {
            return self.whole_pack(people, &Reporter::default());
        }
        for cell in &mut grid.cells {
            cell.subject.model = rows.partition_point(|&row| row < cell.subject.model);
        }
        let names: Vec<_> = rows.iter().map(|&row| &catalogue.models[row].name).collect();
        Ok((people::bake(&Selection::models(&names).for_sport(sport))?, grid))
    }
}
