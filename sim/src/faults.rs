//! A venue's faults in words, for `venue check` and for every command that loads a venue.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use stadium_controller::venue::{Fault, Label, SeatId, Venue};

use crate::output::note;

/// A command that only loads the venue names this many faults.
const NAMED_FAULTS: usize = 5;

pub const NO_WALKWAYS: &str = "This venue has no exits, so nobody can arrive, leave, or go to a \
    concession, and there are no staff: people start in their seats and stay there. They still \
    cheer, chant, do the wave and hold up cards. To let them walk, add concourses and exits in a \
    venue.toml. A seat CSV alone gets them from --walkways auto, if it has room for an aisle, and \
    `stadium venue export --venue SEATS.csv` writes those as a venue.toml to go on from.";

/// Fails for a venue that cannot be walked, and warns of its other faults.
pub fn refuse_or_warn(venue: &Venue, path: &Path) -> Result<()> {
    let faults = worth_telling(venue, venue.faults()?);
    let (path, fatal) = (path.display(), faults.iter().filter(|fault| fault.is_fatal()));
    let fatal = Vec::from_iter(fatal.take(NAMED_FAULTS).map(|fault| fault.describe(venue)));
    ensure!(
        fatal.is_empty(),
        "{path}: {}. `stadium venue check --plot` marks each fault",
        fatal.join("; ")
    );
    let lines = describe(venue, &faults);
    for line in lines.iter().take(NAMED_FAULTS) {
        note!("warning: {path}: {line}");
    }
    if let Some(more @ 1..) = lines.len().checked_sub(NAMED_FAULTS) {
        note!(
            "warning: {path} has {}, which `stadium venue check` lists",
            counted(more, "more fault")
        );
    }
    Ok(())
}

/// With no walkways everything is cut off, for the one reason that [`NO_WALKWAYS`] gives.
pub fn worth_telling(venue: &Venue, mut faults: Vec<Fault>) -> Vec<Fault> {
    if venue.concourses.is_empty() && venue.exits().next().is_none() {
        faults.retain(|fault| fault.is_fatal() || matches!(fault, Fault::FacingAway { .. }));
    }
    faults
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The seats with no way out.
pub fn shut_in(venue: &Venue, faults: &[Fault]) -> impl Iterator<Item = SeatId> {
    faults.iter().flat_map(|fault| match *fault {
        Fault::NoWayOut { row } => SeatId::range(venue.rows[row].seats.clone()),
        _ => SeatId::range(0..0),
    })
}

/// The seats that turn away from the field.
pub fn facing_away(venue: &Venue, faults: &[Fault]) -> impl Iterator<Item = SeatId> {
    faults.iter().flat_map(|fault| match *fault {
        Fault::FacingAway { row } => SeatId::range(venue.rows[row].seats.clone()),
        _ => SeatId::range(0..0),
    })
}

/// Seats by their section as the file labels it, in the venue's order.
pub fn by_section(venue: &Venue, seats: impl Iterator<Item = SeatId>) -> Vec<(&str, Vec<SeatId>)> {
    let mut sections: HashMap<Label, Vec<SeatId>> = HashMap::new();
    for (seat, row) in seats.filter_map(|seat| Some((seat, venue.row_of(seat)?))) {
        sections.entry(venue.sections[row.section.index()].label).or_default().push(seat);
    }
    let mut sections: Vec<_> =
        sections.into_iter().map(|(label, seats)| (venue.labels.text(label), seats)).collect();
    sections.sort_by_key(|(_, seats)| seats[0]);
    sections
}

/// Those of rows are many, and are told section by section.
pub fn of_walkways(faults: &[Fault]) -> impl Iterator<Item = &Fault> {
    faults
        .iter()
        .filter(|fault| !matches!(fault, Fault::NoWayOut { .. } | Fault::FacingAway { .. }))
}

pub fn describe(venue: &Venue, faults: &[Fault]) -> Vec<String> {
    let loose = of_walkways(faults).map(|fault| fault.describe(venue));
    let groups = [
        (by_section(venue, facing_away(venue, faults)), "facing away from the field"),
        (by_section(venue, shut_in(venue, faults)), "with no way out"),
    ];
    let seated = groups.iter().flat_map(|(sections, how)| {
        sections.iter().map(move |(section, seats)| {
            let [_, row, _] = venue.seat_labels(seats[0]).unwrap_or_default();
            let seats = counted(seats.len(), "seat");
            format!("section {section} has {seats} {how}, the first in row {row}")
        })
    });
    loose.chain(seated).collect()
}
