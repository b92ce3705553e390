//! `[[stand]]`: a few numbers that give a straight stand its seats, aisles, concourse and exits.

use std::f32::consts::FRAC_PI_6;

use glam::Vec3;
use serde::Deserialize;

use super::description::{COUNTER_WIDTH, Point, USUAL_WIDTHS, point};
use super::layout::{Draft, Listed, aisle_up, exit_run};
use super::{ReadOptions, seat_list};
use crate::catalogue::Team;
use crate::decimal::{Decimal, rounded};
use crate::error::in_range;
use crate::venue::Cause;
use crate::venue::check::PASSAGE_WIDTHS;
use crate::venue::treads::BEHIND_SEAT;
use crate::venue::{Concession, Concourse, Passage, PassageKind, Post, Row, Seat};

const RISE: f32 = 0.35;
const AISLE_WIDTH: f32 = USUAL_WIDTHS[PassageKind::Aisle as usize];
const EXIT_WIDTH: f32 = USUAL_WIDTHS[PassageKind::Exit as usize];
/// The wall that each exit or concession needs besides its own width.
const PIER: f32 = 2.0;
/// A stand's front must pass the middle of the field by this much to have a side that faces it.
const LEAST_CLEARANCE: f32 = 0.5;

#[derive(Deserialize)]
#[serde(untagged, expecting = "a section's name, in quotes")]
enum Name {
    Text(String),
    Number(i64),
}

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
    concourse: Option<f64>,
    exits: Option<u16>,
    exit_width: Option<f64>,
    #[serde(default)]
    concessions: u16,
}

/// A place in a stand is so far `along` its front from `start`, and so far `back` from it.
pub struct Stand {
    sections: Vec<String>,
    start: Vec3,
    along: Vec3,
    back: Vec3,
    length: f32,
    rows: u32,
    rise: f32,
    row_depth: f32,
    seat_width: f32,
    aisle_width: f32,
    team: Option<Team>,
    level: Option<u8>,
    /// The depth of the floor behind the last row, if there is one.
    concourse: Option<f32>,
    exits: u16,
    exit_width: f32,
    concessions: u16,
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
        if entry.concourse.is_none() && entry.exits.unwrap_or(0).max(entry.concessions) > 0 {
            return refuse("exits and concessions need a concourse: add `concourse = 6`");
        }
        let text = |name: &Name| match name {
            Name::Text(text) => text.trim().to_owned(),
            Name::Number(number) => number.to_string(),
        };
        let sections: Vec<String> = entry.sections.iter().map(text).collect();
        if sections.is_empty() || sections.iter().any(String::is_empty) {
            return refuse("`sections` needs a name for each section, as in [\"A\", \"B\"]");
        }
        let row_depth = metres("row_depth", entry.row_depth, Row::DEPTH, [0.65, 1.5])?;
        let concourse = entry.concourse.map(|it| metres("concourse", Some(it), 0.0, [1.5, 100.0]));
        Ok(Self {
            sections,
            start,
            along,
            back: across * clearance.signum(),
            length,
            rows: in_range("`rows`", entry.rows, [1.0, 200.0])?,
            rise: metres("rise", entry.rise, RISE, [0.0, row_depth.typed().min(0.9)])?,
            row_depth,
            seat_width: metres("seat_width", entry.seat_width, Seat::PITCH, [0.4, 1.0])?,
            aisle_width: metres("aisle_width", entry.aisle_width, AISLE_WIDTH, [0.9, 6.0])?,
            team: seat_list::team(entry.team.as_deref().unwrap_or(""))?,
            level: entry.deck,
            concourse: concourse.transpose()?,
            exits: entry.exits.unwrap_or(1),
            exit_width: metres("exit_width", entry.exit_width, EXIT_WIDTH, PASSAGE_WIDTHS)?,
            concessions: entry.concessions,
        })
    }

    /// The height of its first row.
    pub fn height(&self) -> f32 {
        self.start.y
    }

    /// Its exits lead down to the height `ground`.
    pub fn build(&self, draft: &mut Draft, ground: f32, line: usize) -> Result<(), Cause> {
        // From one aisle to the next.
        let bay = (self.length - self.aisle_width) / self.sections.len() as f32;
        self.add_seats(draft, bay, line)?;
        let aisles = (0..=self.sections.len()).map(|index| {
            let foot = self.at(self.aisle_width / 2.0 + bay * index as f32, 0.0, self.start.y);
            let row = self.back * self.row_depth + Vec3::Y * self.rise;
            aisle_up(foot, row, self.rows, self.aisle_width, self.level.unwrap_or(0))
        });
        let aisles: Vec<_> = aisles.collect();
        let top = aisles[0].ends[1].y;
        draft.venue.passages.extend(aisles);
        self.concourse.map_or(Ok(()), |depth| self.add_concourse(draft, depth, top, ground))
    }

    fn at(&self, along: f32, back: f32, height: f32) -> Vec3 {
        (self.start + self.along * along + self.back * back).with_y(height)
    }

    fn yaw(&self) -> f32 {
        libm::atan2f(-self.back.x, -self.back.z)
    }

    fn add_seats(&self, draft: &mut Draft, bay: f32, line: usize) -> Result<(), Cause> {
        let count = ((bay - self.aisle_width) / self.seat_width + 1e-3) as u32;
        if count == 0 {
            let (length, sections) = (rounded(self.length), self.sections.len());
            let why = format!("{length} m is too short for {sections} sections and their aisles");
            return Err(Cause::Value(why));
        }
        for (index, section) in self.sections.iter().enumerate() {
            let middle = self.aisle_width / 2.0 + bay * (index as f32 + 0.5);
            for (row, seat) in (0..self.rows).flat_map(|r| (0..count).map(move |seat| (r, seat))) {
                let along = middle + (seat as f32 - (count - 1) as f32 / 2.0) * self.seat_width;
                let back = (row + 1) as f32 * self.row_depth - BEHIND_SEAT;
                let labels = [section, &(row + 1).to_string(), &(seat + 1).to_string()]
                    .map(|text| draft.venue.labels.intern(text));
                draft.add_seat(Listed {
                    labels,
                    position: self.at(along, back, self.start.y + row as f32 * self.rise),
                    yaw: Some(self.yaw()),
                    team: self.team,
                    level: Some(self.level.unwrap_or(0)),
                    file: draft.file,
                    line,
                })?;
            }
        }
        Ok(())
    }

    /// A floor behind the last row, with exits and concessions spread along its back wall.
    fn add_concourse(
        &self,
        draft: &mut Draft,
        depth: f32,
        height: f32,
        ground: f32,
    ) -> Result<(), Cause> {
        let (venue, level, yaw) = (&mut draft.venue, self.level.unwrap_or(0), self.yaw());
        let front = self.rows as f32 * self.row_depth;
        let wall = front + depth;
        let corners = [(0.0, front), (self.length, front), (self.length, wall), (0.0, wall)];
        let outline = corners.map(|(along, back)| self.at(along, back, height)).to_vec();
        venue.concourses.push(Concourse { outline, level, indoors: true });

        let spread = |count: u16, is_exit: bool| {
            (0..count).map(move |index| ((f32::from(index) + 0.5) / f32::from(count), is_exit))
        };
        let mut doors: Vec<_> =
            spread(self.exits, true).chain(spread(self.concessions, false)).collect();
        doors.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spacing = self.length / doors.len() as f32;
        for (index, &(_, is_exit)) in doors.iter().enumerate() {
            let width = if is_exit { self.exit_width } else { COUNTER_WIDTH };
            if rounded(spacing - width) < PIER {
                let (length, count) = (rounded(self.length), doors.len());
                let why = format!("{length} m is too short for {count} exits and concessions");
                return Err(Cause::Value(why));
            }
            let along = spacing * (index as f32 + 0.5);
            let position = self.at(along, wall, height);
            if !is_exit {
                venue.concessions.push(Concession { position, yaw, width });
                continue;
            }
            let run = exit_run(height - ground);
            let ends = [position, self.at(along, wall + run, ground)];
            venue.passages.push(Passage { level, ..Passage::new(PassageKind::Exit, ends, width) });
            let position = self.at(along + width / 2.0 + PIER / 3.0, wall - 0.4, height);
            venue.posts.push(Post { position, yaw: yaw - FRAC_PI_6 });
        }
        Ok(())
    }
}
