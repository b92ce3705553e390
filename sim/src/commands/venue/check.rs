//! `stadium venue check`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glam::Vec3;
use serde::Serialize;
use stadium_assets::import::BuildingReport;
use stadium_controller::venue::{Fault, PassageKind, SeatId, Venue};
use stadium_pack::canvas::Colour;

use crate::building;
use crate::faults::{
    NO_WALKWAYS, by_section, counted, describe, facing_away, of_walkways, shut_in, worth_telling,
};
use crate::flags::{Format, Inputs, Outputs, SpaceArgs};
use crate::output::{OutputFile, StatsArgs};
use crate::plot::Plot;

/// The report lists this many faults, and `--stats` all of them.
const LISTED_FAULTS: usize = 20;
/// The names of more sections than this would hide the plan.
const NAMED_SECTIONS: usize = 150;
const SHUT_IN: Colour = [216, 60, 50];
const FACING_AWAY: Colour = [240, 140, 20];
const WALKWAY: Colour = [150, 30, 160];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A venue.toml, or a seat CSV alone
    file: PathBuf,

    /// Draw the plan as a PNG, with its faults marked
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    stats: StatsArgs,
}

#[derive(Serialize)]
struct Stats {
    seats: usize,
    sections: usize,
    rows: usize,
    decks: usize,
    aisles: usize,
    concourses: usize,
    exits: usize,
    concessions: usize,
    unreachable_seats: usize,
    faults: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<BuildingReport>,
}

pub fn run(args: Args) -> Result<()> {
    let (venue, mut files) = args.space.read(&args.file)?;
    let model = building::read(&venue, &mut files)?.map(|imported| imported.report);
    let outputs = Outputs::default().with("--plot", Format::Png, &args.plot);
    outputs.with_stats(&args.stats).check(&Inputs::default().with("the venue", files))?;
    args.stats.check()?;
    let picture = args.plot.as_deref().map(OutputFile::create).transpose()?;
    let faults = venue.faults()?;
    let unreachable_seats = shut_in(&venue, &faults).count();
    let faults = worth_telling(&venue, faults);
    if let Some(file) = picture {
        plot(&venue, &faults)?.save(file)?;
    }

    let mut levels: Vec<_> = venue.sections.iter().map(|section| section.level).collect();
    levels.dedup();
    let figures = Stats {
        seats: venue.seats.len(),
        sections: by_section(&venue, SeatId::range(0..venue.seats.len())).len(),
        rows: venue.rows.len(),
        decks: levels.len(),
        aisles: venue.passages.iter().filter(|way| way.kind == PassageKind::Aisle).count(),
        concourses: venue.concourses.len(),
        exits: venue.exits().count(),
        concessions: venue.concessions.len(),
        unreachable_seats,
        faults: describe(&venue, &faults),
        model,
    };
    args.stats.write(&figures)?;
    args.stats.print_beside(&report(&figures))?;
    let count = counted(figures.faults.len(), "fault");
    let outlook = match faults.iter().any(|fault| fault.is_fatal()) {
        true => "no crowd can be run in it",
        false => "a crowd can still be run in it",
    };
    ensure!(faults.is_empty(), "{} has {count}; {outlook}", args.file.display());
    Ok(())
}

fn report(figures: &Stats) -> String {
    let counts = [
        (figures.seats, "seat"),
        (figures.sections, "section"),
        (figures.rows, "row"),
        (figures.decks, "deck"),
        (figures.aisles, "aisle"),
        (figures.concourses, "concourse"),
        (figures.exits, "exit"),
        (figures.concessions, "concession"),
    ];
    let mut lines = vec![counts.map(|(count, noun)| counted(count, noun)).join(", ")];
    lines.push(match figures.unreachable_seats {
        _ if figures.exits == 0 => NO_WALKWAYS.to_owned(),
        0 => "Every seat has a way to an exit.".to_owned(),
        count => format!("No exit can be reached from {}.", counted(count, "seat")),
    });
    lines.extend(figures.model.as_ref().map(building::describe));
    lines.extend(figures.faults.iter().take(LISTED_FAULTS).map(|fault| format!("fault: {fault}")));
    if let Some(more @ 1..) = figures.faults.len().checked_sub(LISTED_FAULTS) {
        lines.push(format!("and {more} more, which --stats lists"));
    }
    lines.join("\n")
}

fn plot(venue: &Venue, faults: &[Fault]) -> Result<Plot> {
    let mut plot = Plot::of(venue)?;
    for seat in shut_in(venue, faults) {
        plot.dot(venue.seats[seat.index()].position, 0.3, SHUT_IN);
    }
    for seat in facing_away(venue, faults) {
        plot.dot(venue.seats[seat.index()].position, 0.3, FACING_AWAY);
    }
    let sections = by_section(venue, SeatId::range(0..venue.seats.len()));
    for (name, seats) in sections.iter().filter(|_| sections.len() <= NAMED_SECTIONS) {
        let sum: Vec3 = seats.iter().map(|&seat| venue.seats[seat.index()].position).sum();
        plot.label(sum / seats.len() as f32, name);
    }
    for fault in of_walkways(faults) {
        plot.ring(fault.position(venue), WALKWAY);
    }
    if !faults.is_empty() {
        plot.key("seats with no way out", SHUT_IN);
        plot.key("seats facing away", FACING_AWAY);
        plot.key("a walkway's fault", WALKWAY);
    }
    if venue.exits().next().is_none() {
        plot.key("no exits: all stay seated", SHUT_IN);
    }
    Ok(plot)
}
