//! `[[standing]]`: an outline that people stand in, at a density.
//!
//! It is filled with rows of places, between aisles that run from front to back.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};
use serde::Deserialize;

use super::description::{Point, points};
use super::layout::{Draft, Listed, aisle_up};
use super::rear::{Frontage, Rear};
use super::sections::Name;
use super::stand::AISLE_WIDTH;
use super::{ReadOptions, seat_list};
use crate::catalogue::Team;
use crate::decimal::rounded;
use crate::error::in_range;
use crate::venue::treads::{BEHIND_SEAT, level};
use crate::venue::{Accommodation, Cause, Concourse, plan};

/// People to a square metre.
pub const USUAL_DENSITY: f64 = 2.5;
/// Rows are about this many times as far apart as the people in them, and within these depths.
const ROW_ASPECT: f32 = 1.5;
const ROW_DEPTHS: [f32; 2] = [0.65, 1.0];
/// The narrowest that a seat list's neighbours may be, with a little to spare.
const LEAST_PITCH: f32 = 0.36;
const AISLE_SPACING: f32 = 12.0;
/// A place is at least this far inside the sides of the outline.
const MARGIN: f32 = 0.15;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandingEntry {
    name: Name,
    outline: Vec<Point>,
    density: Option<f64>,
    #[serde(default)]
    rake: f64,
    aisle_spacing: Option<f64>,
    aisle_width: Option<f64>,
    team: Option<String>,
    #[serde(default)]
    deck: u8,
    concourse: Option<f64>,
    exits: Option<u16>,
    exit_width: Option<f64>,
    #[serde(default)]
    concessions: u16,
}

pub struct StandingArea {
    name: String,
    frontage: Frontage,
    /// Each corner is so far along and so far back.
    outline: Vec<Vec2>,
    rows: u32,
    row_depth: f32,
    /// From one place to the next in a row.
    pitch: f32,
    rise: f32,
    aisles: usize,
    aisle_width: f32,
    team: Option<Team>,
    rear: Option<Rear>,
}

impl StandingArea {
    /// It faces out across the first edge of its outline.
    pub fn new(entry: &StandingEntry, options: ReadOptions) -> Result<Self, Cause> {
        let name = entry.name.text();
        seat_list::check_label("`name`", &name)?;
        let floor = Concourse::new(points(&entry.outline, options)?);
        floor.check("this standing area")?;
        let (corners, height) = (floor.plan(), floor.height());
        let (along, front) = (corners[1] - corners[0]).normalize_and_length();
        in_range(
            "the length of the outline's first edge, its front,",
            rounded(front),
            [0.5, 500.0],
        )?;
        let back = along.perp() * plan::signed_area(&corners).signum();
        let in_axes =
            |corner: &Vec2| vec2((corner - corners[0]).dot(along), (corner - corners[0]).dot(back));
        let [low, high] = plan::bounds(corners.iter().map(in_axes));
        let length =
            in_range("the standing area's width in metres", rounded(high.x - low.x), [2.0, 500.0])?;
        let depth =
            in_range("the standing area's depth in metres", rounded(high.y - low.y), [2.0, 130.0])?;

        let density =
            in_range("`density`", entry.density.unwrap_or(USUAL_DENSITY), [1.0, 4.0])? as f32;
        // Whole rows fill the depth, so that a floor which is typed along the back meets the aisles.
        let rows =
            (depth / (ROW_ASPECT / density).sqrt().clamp(ROW_DEPTHS[0], ROW_DEPTHS[1])).floor();
        let row_depth = depth / rows;
        let spacing =
            options.length_or("aisle_spacing", entry.aisle_spacing, AISLE_SPACING, [8.0, 30.0])?;
        let rear = Rear::new(
            [entry.concourse, entry.exit_width],
            (entry.exits, entry.concessions),
            options,
        )?;
        let start = plan::at_height(corners[0] + along * low.x + back * low.y, height);
        Ok(Self {
            name,
            frontage: Frontage {
                start,
                along: level(along),
                back: level(back),
                length,
                level: entry.deck,
            },
            outline: corners.iter().map(|corner| in_axes(corner) - low).collect(),
            rows: rows as u32,
            row_depth,
            pitch: (density * row_depth).recip().max(LEAST_PITCH),
            rise: in_range("`rake`", entry.rake, [0.0, 0.6])? as f32 * row_depth,
            aisles: ((length / spacing).round() as usize).max(1),
            aisle_width: options.length_or(
                "aisle_width",
                entry.aisle_width,
                AISLE_WIDTH,
                [1.2, 4.0],
            )?,
            team: seat_list::team(entry.team.as_deref().unwrap_or(""))?,
            rear: rear.map(|rear| rear.roofed(entry.rake > 0.0)),
        })
    }

    /// The height of its first row.
    pub fn height(&self) -> f32 {
        self.frontage.start.y
    }

    /// Its exits lead down to the height `ground`.
    pub fn build(&self, draft: &mut Draft, ground: f32, line: usize) -> Result<(), Cause> {
        // The first row that needs each aisle.
        let mut first_rows = vec![self.rows; self.aisles];
        for row in 0..self.rows {
            let inside = self.stretches(row);
            for block in 0..=self.aisles {
                let places = self.places(block);
                let is_inside = |along: &&f32| inside.iter().any(|it| it.contains(along));
                // A place is of use only if its row leads to an aisle.
                let from_start =
                    places.iter().take_while(is_inside).count() * usize::from(block > 0);
                let from_end = places.iter().rev().take_while(is_inside).count()
                    * usize::from(block < self.aisles);
                for (aisle, count) in [(block.wrapping_sub(1), from_start), (block, from_end)] {
                    if count > 0 {
                        first_rows[aisle] = first_rows[aisle].min(row);
                    }
                }
                let kept = (0..places.len())
                    .filter(|&it| it < from_start || it >= places.len() - from_end);
                for (number, place) in kept.enumerate() {
                    self.add_place(draft, (block, row, number), places[place], line)?;
                }
            }
        }
        let needed = first_rows.into_iter().enumerate().filter(|&(_, first)| first < self.rows);
        let aisles = Vec::from_iter(needed.map(|(aisle, first)| {
            let (back, height) = (first as f32 * self.row_depth, self.row_height(first));
            let foot = self.frontage.at(self.aisle_middle(aisle), back, height);
            let row = self.frontage.back * self.row_depth + Vec3::Y * self.rise;
            aisle_up(foot, row, self.rows - first, self.aisle_width, self.frontage.level)
        }));
        let no_room =
            || Cause::Value("the outline has no room to stand beside an aisle".to_owned());
        let top = aisles.first().ok_or_else(no_room)?.ends[1].y;
        draft.venue.passages.extend(aisles);
        let Some(rear) = &self.rear else { return Ok(()) };
        rear.build(
            &mut draft.venue,
            self.frontage,
            self.rows as f32 * self.row_depth,
            [top, ground],
        )
    }

    fn row_height(&self, row: u32) -> f32 {
        self.height() + row as f32 * self.rise
    }

    fn aisle_middle(&self, aisle: usize) -> f32 {
        self.frontage.length * (aisle as f32 + 0.5) / self.aisles as f32
    }

    /// How far along each place of a whole row of a block is. The outer blocks have one aisle.
    fn places(&self, block: usize) -> Vec<f32> {
        let side =
            |aisle: usize, sign: f32| self.aisle_middle(aisle) + sign * self.aisle_width / 2.0;
        let start = block.checked_sub(1).map_or(0.0, |aisle| side(aisle, 1.0));
        let end = if block < self.aisles { side(block, -1.0) } else { self.frontage.length };
        let count = ((end - start) / self.pitch) as usize;
        let along = |place: usize| {
            start.midpoint(end) + (place as f32 + 0.5 - count as f32 / 2.0) * self.pitch
        };
        (0..count).map(along).collect()
    }

    /// The parts of a row that are inside the outline.
    fn stretches(&self, row: u32) -> Vec<Range<f32>> {
        let back = (row as f32 + 0.5) * self.row_depth;
        let crossing = plan::edges(&self.outline).filter(|[a, b]| (a.y > back) != (b.y > back));
        let mut crossings =
            Vec::from_iter(crossing.map(|[a, b]| a.lerp(b, (back - a.y) / (b.y - a.y)).x));
        crossings.sort_by(f32::total_cmp);
        crossings.as_chunks().0.iter().map(|[start, end]| start + MARGIN..end - MARGIN).collect()
    }

    fn add_place(
        &self,
        draft: &mut Draft,
        (block, row, number): (usize, u32, usize),
        along: f32,
        line: usize,
    ) -> Result<(), Cause> {
        let section = format!("{} {}", self.name, block + 1);
        let labels = [section.trim_start(), &(row + 1).to_string(), &(number + 1).to_string()]
            .map(|text| draft.venue.labels.intern(text));
        draft.accommodation.insert(labels[0], Accommodation::Terrace);
        let back = (row + 1) as f32 * self.row_depth - BEHIND_SEAT;
        draft.add_seat(Listed {
            labels,
            position: self.frontage.at(along, back, self.row_height(row)),
            yaw: Some(self.frontage.yaw()),
            team: self.team,
            level: Some(self.frontage.level),
            file: draft.file,
            line,
        })
    }
}
