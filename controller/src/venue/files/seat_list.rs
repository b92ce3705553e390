//! The seat CSV: `section,row,seat,x,y,z`, and optionally `yaw`, `team` and `deck`.

use std::path::Path;

use stadium_table::{NO_BREAK_SPACE, Row, for_each_row, keyword, unguarded};

use super::layout::{Draft, Listed};
use super::space;
use crate::catalogue::Team;
use crate::venue::{Cause, FileError};

pub const COLUMNS: [&str; 9] = ["section", "row", "seat", "x", "y", "z", "yaw", "team", "deck"];
const REQUIRED: usize = 6;
const LONGEST_LABEL_BYTES: usize = 200;

pub fn read<'a>(file: &'a Path, text: &str, draft: &mut Draft<'a>) -> Result<(), FileError> {
    let listed = for_each_row(text, COLUMNS, REQUIRED, |row| {
        // A section may well be named `#1`, so a row with a position is a seat.
        if row.hashed && row.cells[3..REQUIRED].iter().any(|cell| row.number(cell, "").is_err()) {
            return Ok(());
        }
        let seat = seat(&row, file, draft);
        seat.and_then(|seat| draft.add_seat(seat)).map_err(|cause| cause.on_line(row.line))
    });
    listed.map_err(|error| error.in_file(file))
}

fn seat<'a>(row: &Row<9>, file: &'a Path, draft: &mut Draft) -> Result<Listed<'a>, Cause> {
    if let Some(place) = row.cells[..REQUIRED].iter().position(|cell| cell.is_empty()) {
        return Err(Cause::Value(format!("this seat has no `{}`", COLUMNS[place])));
    }
    let [section, row_label, label, x, y, z, yaw, side, deck] = row.cells;
    for (cell, name) in row.cells.iter().zip(["`section`", "`row`", "`seat`"]) {
        check_label(name, cell)?;
    }
    let position = [row.number(x, "x")?, row.number(y, "y")?, row.number(z, "z")?];
    let optional =
        |cell: &str, what| (!cell.is_empty()).then(|| row.number(cell, what)).transpose();
    Ok(Listed {
        labels: [section, row_label, label]
            .map(|cell| draft.venue.labels.intern(&unguarded(cell).replace(NO_BREAK_SPACE, " "))),
        position: draft.options.point(position),
        yaw: optional(yaw.trim_end_matches('°'), "the yaw")?.map(space::yaw),
        team: team(side)?,
        level: optional(deck, "the deck")?.map(level).transpose()?,
        file,
        line: row.line,
    })
}

pub fn check_label(name: &str, text: &str) -> Result<(), Cause> {
    match text.len() {
        0..=LONGEST_LABEL_BYTES => Ok(()),
        _ => Err(Cause::Value(format!(
            "the {name} is over the limit of {LONGEST_LABEL_BYTES} bytes"
        ))),
    }
}

pub fn team(name: &str) -> Result<Option<Team>, Cause> {
    let word = keyword(name);
    match Team::ALL.into_iter().find(|team| team.name() == word) {
        None if !word.is_empty() => Err(Cause::Value(format!(
            "`{name}` is no team; write `home`, `away`, `neutral` or nothing"
        ))),
        team => Ok(team),
    }
}

fn level(deck: f64) -> Result<u8, Cause> {
    let wrong = || Cause::Value(format!("the deck is {deck}, but must be whole and from 0 to 255"));
    Some(deck as u8).filter(|&level| f64::from(level) == deck).ok_or_else(wrong)
}
