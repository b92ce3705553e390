//! The cross-section of a deck, and its seats and aisles.

use std::ops::Range;

use glam::Vec3;

use super::ring::Ring;
use crate::catalogue::Team;
use crate::venue::{Label, Passage, PassageKind, Row, Seat, Venue, plan};

pub const AISLE_WIDTH: f32 = 1.4;
pub const VOMITORY_WIDTH: f32 = 2.4;
/// The run of a flight of stairs for each metre that it climbs.
pub const STAIR_RUN: f32 = 1.9;
const VOMITORY_WALL: f32 = 0.15;
/// Rows lower than this over a vomitory's floor are cut by it.
const VOMITORY_HEADROOM: f32 = 2.7;
/// A bay that is longer than this half way up an upper deck gets more aisles.
const LONGEST_BLOCK: f32 = 13.0;
/// The lower bowl starts this many rows higher in the outfield, behind the fence.
const FENCE_ROWS: usize = 4;
/// The rows of an upper deck that lie below its walkway.
const BALCONY_ROWS: usize = 4;
const WALKWAY_WIDTH: f32 = 2.6;
/// From the front of an upper deck to its concourse.
const CONCOURSE_SETBACK: f32 = 24.2;

/// An even slope of rows.
#[derive(Clone, Copy)]
pub struct Rake {
    front: f32,
    height: f32,
    rise: f32,
    rows: usize,
}

impl Rake {
    pub fn out(&self, row: usize) -> f32 {
        self.front + Row::DEPTH * row as f32
    }

    /// The height of an aisle at the front edge of a row. It has two steps to a row, and the
    /// first is level with the row.
    pub fn aisle_height(&self, row: usize) -> f32 {
        self.height + self.rise * (row as f32 - 0.25)
    }
}

/// A band of floor that follows the ring.
#[derive(Clone, Copy)]
pub struct Band {
    pub inner: f32,
    pub outer: f32,
    pub height: f32,
}

pub struct Deck {
    pub level: u8,
    pub bays: Range<usize>,
    /// The rows in front of the walkway. The lower bowl has neither.
    pub balcony: Option<Rake>,
    pub main: Rake,
    pub concourse: Band,
}

impl Deck {
    pub fn lower_bowl(rows: usize, bays: Range<usize>) -> Self {
        let main = Rake { front: 0.0, height: 1.0, rise: 0.32, rows };
        let inner = main.out(rows);
        let concourse = Band { inner, outer: inner + 10.0, height: main.aisle_height(rows) };
        Self { level: 0, bays, balcony: None, main, concourse }
    }

    /// The deck over this one. The first overhangs the lower bowl.
    pub fn next(&self, rows: usize, bays: Range<usize>) -> Self {
        const RISE: f32 = 0.52;
        let (overhang, clearance) = if self.level == 0 { (2.5, 4.4) } else { (0.0, 1.5) };
        let height = self.top() + clearance;
        let floor = height + RISE * (BALCONY_ROWS as f32 - 0.25);
        let past_stairs = self.concourse.outer + (floor - self.concourse.height) * STAIR_RUN;
        let inner = past_stairs.max(self.back() - overhang + CONCOURSE_SETBACK);
        let front = inner - CONCOURSE_SETBACK;
        let balcony = Rake { front, height, rise: RISE, rows: BALCONY_ROWS };
        let main = Rake {
            front: balcony.out(BALCONY_ROWS) + WALKWAY_WIDTH,
            height: floor + RISE / 4.0,
            rise: RISE,
            rows: rows - BALCONY_ROWS,
        };
        let concourse = Band { inner, outer: inner + 9.0, height: floor };
        Self { level: self.level + 1, bays, balcony: Some(balcony), main, concourse }
    }

    pub fn back(&self) -> f32 {
        self.main.out(self.main.rows)
    }

    pub fn top(&self) -> f32 {
        self.main.aisle_height(self.main.rows)
    }

    /// The walkway across the seats, which the vomitories open onto.
    pub fn walkway(&self) -> Option<Band> {
        let band = |inner| Band { inner, outer: self.main.front, height: self.concourse.height };
        self.balcony.map(|balcony| band(balcony.out(balcony.rows)))
    }

    /// The blocks of seats, each from one aisle to the next.
    pub fn blocks(&self, ring: &Ring) -> Vec<Block> {
        let middle = self.main.out(self.main.rows / 2);
        let mut blocks = Vec::new();
        for bay in self.bays.clone() {
            let length = ring.bay_length(bay as f32, middle);
            let count = if self.level == 0 { 1 } else { (length / LONGEST_BLOCK).ceil() as usize };
            let fenced = self.level == 0 && ring.is_outfield(bay) && self.main.rows > FENCE_ROWS;
            for i in 0..count {
                let aisles = [i, i + 1].map(|i| bay as f32 + i as f32 / count as f32);
                let first_row = if fenced { FENCE_ROWS } else { 0 };
                blocks.push(Block { aisles, first_row, index: blocks.len() });
            }
        }
        blocks
    }

    pub fn capacity(&self, ring: &Ring) -> usize {
        let treads = |block: &Block| self.treads(ring, block);
        self.blocks(ring).iter().flat_map(treads).map(|tread| tread.seats()).sum()
    }

    /// Adds the deck's sections and aisles.
    pub fn seat(&self, ring: &Ring, venue: &mut Venue) {
        let numbers: Vec<Label> = (1..=64).map(|n| venue.labels.intern(&n.to_string())).collect();
        let blocks = self.blocks(ring);
        let hundreds = if blocks.len() < 100 { 100 } else { 1000 };
        for block in &blocks {
            let label = ((usize::from(self.level) + 1) * hundreds + block.index + 1).to_string();
            let (mut next_seat, mut last_row) = (0, None);
            for tread in self.treads(ring, block) {
                let below_walkway = self.balcony.is_some() && tread.row == BALCONY_ROWS;
                if last_row.is_none() || (below_walkway && last_row != Some(tread.row)) {
                    venue.add_section(&label, self.level, self.team(ring, block));
                }
                if last_row.replace(tread.row) != Some(tread.row) {
                    next_seat = 0;
                }
                let yaw = ring.facing(block.middle());
                let seats: Vec<Seat> = (tread.positions(yaw).zip(&numbers[next_seat..]))
                    .map(|(position, &label)| Seat { position, yaw, label })
                    .collect();
                next_seat += seats.len();
                venue.add_row(&(tread.row + 1).to_string(), tread.corners, &seats);
            }
        }
        for i in 0..=blocks.len() {
            let (before, after) = (&blocks[i.saturating_sub(1)], &blocks[i.min(blocks.len() - 1)]);
            let around = after.aisles[usize::from(i == blocks.len())];
            let first = before.first_row.min(after.first_row);
            venue.passages.extend(self.rakes().map(|rake| {
                Passage {
                    kind: PassageKind::Aisle,
                    ends: [first, rake.rows]
                        .map(|r| ring.point(around, rake.out(r), rake.aisle_height(r))),
                    width: AISLE_WIDTH,
                    steps: 2 * (rake.rows - first) as u32,
                    level: self.level,
                }
            }));
        }
    }

    /// The home side sings from right field and the visitors from left field.
    fn team(&self, ring: &Ring, block: &Block) -> Option<Team> {
        let bay = block.middle() as usize;
        match bay {
            _ if self.level > 0 || !ring.is_outfield(bay) => None,
            _ if bay > Ring::BAYS / 2 => Some(Team::Home),
            _ => (bay > 2).then_some(Team::Away),
        }
    }

    fn rakes(&self) -> impl Iterator<Item = Rake> {
        self.balcony.into_iter().chain([self.main])
    }

    fn treads(&self, ring: &Ring, block: &Block) -> Vec<Tread> {
        let rows = self.rakes().flat_map(|rake| (0..rake.rows).map(move |row| (rake, row)));
        let mut treads = Vec::new();
        for (row, (rake, step)) in rows.enumerate().skip(block.first_row) {
            let height = rake.height + rake.rise * step as f32;
            let cut = self.level > 0
                && block.has_vomitory()
                && row >= BALCONY_ROWS
                && height < self.concourse.height + VOMITORY_HEADROOM;
            let [first, last] = block.aisles.map(|around| (around, AISLE_WIDTH / 2.0));
            let tunnel = (block.middle(), VOMITORY_WIDTH / 2.0 + VOMITORY_WALL);
            let spans: &[_] =
                if cut { &[[first, tunnel], [tunnel, last]] } else { &[[first, last]] };
            let along = (ring.point(last.0, 0.0, 0.0) - ring.point(first.0, 0.0, 0.0)).normalize();
            // A passage meets the row at a slant, so it takes more of the row than its width.
            let corner = |(around, clear): (f32, f32), step: usize, sign: f32| {
                let radial = ring.point(around, 1.0, 0.0) - ring.point(around, 0.0, 0.0);
                ring.point(around, rake.out(step), height)
                    + along * (sign * clear * radial.length())
            };
            treads.extend(spans.iter().map(|&[from, to]| {
                let front = [corner(from, step, 1.0), corner(to, step, -1.0)];
                let back = [corner(to, step + 1, -1.0), corner(from, step + 1, 1.0)];
                Tread { row, corners: [front[0], front[1], back[0], back[1]] }
            }));
        }
        treads
    }
}

/// The seats between two aisles.
pub struct Block {
    pub aisles: [f32; 2],
    pub first_row: usize,
    pub index: usize,
}

impl Block {
    pub fn middle(&self) -> f32 {
        self.aisles[0].midpoint(self.aisles[1])
    }

    /// Stairs lie behind every third block of an upper deck, and the others have a vomitory.
    pub fn has_vomitory(&self) -> bool {
        self.index % 3 != 1
    }
}

struct Tread {
    row: usize,
    corners: [Vec3; 4],
}

impl Tread {
    fn seats(&self) -> usize {
        (self.corners[0].distance(self.corners[1]) / Seat::PITCH) as usize
    }

    fn positions(&self, yaw: f32) -> impl Iterator<Item = Vec3> {
        let [first, last, ..] = self.corners;
        let middle = first.midpoint(last) - plan::at_height(plan::forward(yaw), 0.0) * Row::LEGROOM;
        let step = (last - first).normalize() * Seat::PITCH;
        let count = self.seats();
        (0..count).map(move |i| middle + step * (i as f32 - (count - 1) as f32 / 2.0))
    }
}
