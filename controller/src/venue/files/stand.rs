//! `[[stand]]`: a few numbers that give a straight stand its seats, aisles, concourse and exits.

use glam::Vec3;
use serde::Deserialize;

use super::description::{Point, USUAL_WIDTHS, point};
use super::layout::{Draft, Listed, aisle_up};
use super::rear::{Frontage, Rear};
use super::sections::{Name, accommodation};
use super::{ReadOptions, seat_list};
use crate::catalogue::Team;
use crate::decimal::{Decimal, rounded};
use crate::error::in_range;
use crate::venue::treads::BEHIND_SEAT;
use crate::venue::{Accommodation, Cause, PassageKind, Row, Seat};

const RISE: f32 = 0.35;
pub const AISLE_WIDTH: f32 = USUAL_WIDTHS[PassageKind::Aisle as usize];
/// A stand's front must pass the middle of the field by this much to have a side that faces it.
const LEAST_CLEARANCE: f32 = 0.5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandEntry {
    sections: Vec<Name>,
    from: Point,
    to: Point,
    rows: u32,
    rise: Option<f64>,
    row_depth: Option<f64>,
    seat_width: Option<f64>,
    aisle_width: Option<f64>,
    team: Option<String>,
    deck: Option<u8>,
    standing: Option<bool>,
    terrace: Option<bool>,
    concourse: Option<f64>,
    exits: Option<u16>,
    exit_width: Option<f64>,
    #[serde(default)]
    concessions: u16,
}

pub struct Stand {
    sections: Vec<String>,
    frontage: Frontage,
    rows: u32,
    rise: f32,
    row_depth: f32,
    seat_width: f32,
    aisle_width: f32,
    team: Option<Team>,
    accommodation: Option<Accommodation>,
    rear: Option<Rear>,
}

impl Stand {
    /// It faces `middle`.
    pub fn new(entry: &StandEntry, middle: Vec3, options: ReadOptions) -> Result<Self, Cause> {
        let refuse = |why: &str| Err(Cause::Value(why.to_owned()));
        let metres = |key, typed, usual, limits| options.length_or(key, typed, usual, limits);
        let (start, end) = (point(&entry.from, options)?, point(&entry.to, options)?);
        if rounded(start.y - end.y).abs() > 0.01 {
            return refuse(
                "`from` and `to` are the ends of the first row, so give them one height",
            );
        }
        let (along, length) = (end - start).with_y(0.0).normalize_and_length();
        in_range("the stand's length in metres", rounded(length), [2.0, 2000.0])?;
        let across = along.cross(Vec3::Y);
        let clearance = (start - middle).dot(across);
        if rounded(clearance).abs() < LEAST_CLEARANCE {
            return refuse(
                "this stand is in line with the middle of the field, so it has no side to face; \
                 give a `field`, or put the origin on it",
            );
        }
        let sections: Vec<String> = entry.sections.iter().map(Name::text).collect();
        if sections.is_empty() || sections.iter().any(String::is_empty) {
            return refuse("`sections` needs a name for each section, as in [\"A\", \"B\"]");
        }
        let row_depth = metres("row_depth", entry.row_depth, Row::DEPTH, [0.65, 1.5])?;
        let (back, level) = (across * clearance.signum(), entry.deck.unwrap_or(0));
        Ok(Self {
            sections,
            frontage: Frontage { start, along, back, length, level },
            rows: in_range("`rows`", entry.rows, [1.0, 200.0])?,
            rise: metres("rise", entry.rise, RISE, [0.0, row_depth.typed().min(0.9)])?,
            row_depth,
            seat_width: metres("seat_width", entry.seat_width, Seat::PITCH, [0.4, 1.0])?,
            aisle_width: metres("aisle_width", entry.aisle_width, AISLE_WIDTH, [0.9, 6.0])?,
            team: seat_list::team(entry.team.as_deref().unwrap_or(""))?,
            accommodation: accommodation(entry.standing, entry.terrace)?,
            rear: Rear::new(
                [entry.concourse, entry.exit_width],
                (entry.exits, entry.concessions),
                options,
            )?,
        })
    }

    /// The height of its first row.
    pub fn height(&self) -> f32 {
        self.frontage.start.y
    }

    /// Its exits lead down to the height `ground`.
    pub fn build(&self, draft: &mut Draft, ground: f32, line: usize) -> Result<(), Cause> {
        // From one aisle to the next.
        let bay = (self.frontage.length - self.aisle_width) / self.sections.len() as f32;
        self.add_seats(draft, bay, line)?;
        let aisles = (0..=self.sections.len()).map(|index| {
            let foot =
                self.frontage.at(self.aisle_width / 2.0 + bay * index as f32, 0.0, self.height());
            let row = self.frontage.back * self.row_depth + Vec3::Y * self.rise;
            aisle_up(foot, row, self.rows, self.aisle_width, self.frontage.level)
        });
        let aisles: Vec<_> = aisles.collect();
        let top = aisles[0].ends[1].y;
        draft.venue.passages.extend(aisles);
        let Some(rear) = &self.rear else { return Ok(()) };
        rear.build(
            &mut draft.venue,
            self.frontage,
            self.rows as f32 * self.row_depth,
            [top, ground],
        )
    }

    fn add_seats(&self, draft: &mut Draft, bay: f32, line: usize) -> Result<(), Cause> {
        let count = ((bay - self.aisle_width) / self.seat_width + 1e-3) as u32;
        if count == 0 {
            let (length, sections) = (rounded(self.frontage.length), self.sections.len());
            let why = format!("{length} m is too short for {sections} sections and their aisles");
            return Err(Cause::Value(why));
        }
        for (index, section) in self.sections.iter().enumerate() {
            let label = draft.venue.labels.intern(section);
            draft.accommodation.extend(self.accommodation.map(|it| (label, it)));
            let middle = self.aisle_width / 2.0 + bay * (index as f32 + 0.5);
            for (row, seat) in (0..self.rows).flat_map(|r| (0..count).map(move |seat| (r, seat))) {
                let along = middle + (seat as f32 - (count - 1) as f32 / 2.0) * self.seat_width;
                let back = (row + 1) as f32 * self.row_depth - BEHIND_SEAT;
                let labels = [section, &(row + 1).to_string(), &(seat + 1).to_string()]
                    .map(|text| draft.venue.labels.intern(text));
                draft.add_seat(Listed {
                    labels,
                    position: self.frontage.at(along, back, self.height() + row as f32 * self.rise),
                    yaw: Some(self.frontage.yaw()),
                    team: self.team,
                    level: Some(self.frontage.level),
                    file: draft.file,
                    line,
                })?;
            }
        }
        Ok(())
    }
}
