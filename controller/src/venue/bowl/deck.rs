//! The cross-section of a deck, and its seats and aisles.

use std::ops::Range;

use glam::Vec3;

use super::ring::Ring;
use crate::venue::{Passage, PassageKind, Row, plan};

pub const AISLE_WIDTH: f32 = 1.4;
pub const VOMITORY_WIDTH: f32 = 2.4;
/// The run of a flight of stairs for each metre that it climbs.
pub const STAIR_RUN: f32 = 1.9;
const VOMITORY_WALL: f32 = 0.15;
/// Rows lower than this over a vomitory's floor are cut by it.
const VOMITORY_HEADROOM: f32 = 2.7;
/// A bay that is longer than this half way up an upper deck gets more aisles.
const LONGEST_BLOCK: f32 = 13.0;
/// The rows of an upper deck that lie below its walkway.
const BALCONY_ROWS: usize = 4;
const WALKWAY_WIDTH: f32 = 2.6;
/// The most that the second deck reaches over the first.
const OVERHANG: f32 = 2.5;
/// The first row of an upper deck is this far over the concourse below, and over the last row.
const CLEARANCE: [f32; 2] = [4.4, 1.5];

/// What a deck is asked to be.
#[derive(Clone, Copy)]
pub struct Tier {
    pub rows: usize,
    pub rise: f32,
    /// The depth of its concourse.
    pub concourse: f32,
}

/// An even slope of rows.
#[derive(Clone, Copy)]
pub struct Rake {
    front: f32,
    height: f32,
    rise: f32,
    pub rows: usize,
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
    /// The rows in front of the walkway. The lowest deck has neither.
    pub balcony: Option<Rake>,
    pub main: Rake,
    pub concourse: Band,
    /// A bay is divided into blocks that are no longer than this at `measured_at` metres out.
    pub longest_block: f32,
    pub measured_at: f32,
    /// Its exits run at least this far out.
    pub gates_at: f32,
    /// Whether guards stand behind its last row, besides those at its exits.
    pub is_watched: bool,
}

impl Deck {
    /// Its first row is `height` over the field.
    pub fn lowest(Tier { rows, rise, concourse }: Tier, height: f32, bays: Range<usize>) -> Self {
        let main = Rake { front: 0.0, height, rise, rows };
        let inner = main.out(rows);
        let concourse = Band { inner, outer: inner + concourse, height: main.aisle_height(rows) };
        let (longest_block, measured_at) = (f32::MAX, 0.0);
        Self {
            level: 0,
            bays,
            balcony: None,
            main,
            concourse,
            longest_block,
            measured_at,
            gates_at: 0.0,
            is_watched: false,
        }
    }

    /// The deck over this one, whose concourse is `setback` behind its front. With none, the
    /// concourse is as near to the last row as the stairs from this deck and the overhang allow.
    pub fn next(&self, tier: Tier, setback: Option<f32>, bays: Range<usize>) -> Self {
        let Tier { rows, rise, concourse } = tier;
        let overhang = if self.level == 0 { OVERHANG } else { 0.0 };
        let height = (self.concourse.height + CLEARANCE[0]).max(self.top() + CLEARANCE[1]);
        let floor = height + rise * (BALCONY_ROWS as f32 - 0.25);
        let past_stairs = self.concourse.outer + (floor - self.concourse.height) * STAIR_RUN;
        let (depth, run) = (Row::DEPTH * rows as f32 + WALKWAY_WIDTH, past_stairs - self.back());
        let setback = setback.unwrap_or(depth.clamp(run, run + overhang));
        let inner = past_stairs.max(self.back() - overhang + setback);
        let front = inner - setback;
        let balcony = Rake { front, height, rise, rows: BALCONY_ROWS };
        let main = Rake {
            front: balcony.out(BALCONY_ROWS) + WALKWAY_WIDTH,
            height: floor + rise / 4.0,
            rise,
            rows: rows - BALCONY_ROWS,
        };
        Self {
            level: self.level + 1,
            bays,
            balcony: Some(balcony),
            main,
            concourse: Band { inner, outer: inner + concourse, height: floor },
            longest_block: LONGEST_BLOCK,
            measured_at: main.out(main.rows / 2),
            gates_at: 0.0,
            is_watched: false,
        }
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
        let mut blocks = Vec::new();
        for bay in self.bays.clone() {
            let length = ring.bay_length(bay as f32, self.measured_at);
            let count = ((length / self.longest_block).ceil() as usize).max(1);
            let missing = ring.missing_rows[bay % ring.bays()];
            let first_row = if self.level == 0 && self.main.rows > missing { missing } else { 0 };
            for i in 0..count {
                let aisles = [i, i + 1].map(|i| bay as f32 + i as f32 / count as f32);
                blocks.push(Block { aisles, first_row, index: blocks.len() });
            }
        }
        blocks
    }

    /// From 101 on the lowest deck and from 201 on the next, or from 1001 if it has 100 blocks.
    pub fn section_number(&self, block: usize, blocks: usize) -> usize {
        (usize::from(self.level) + 1) * if blocks < 100 { 100 } else { 1000 } + block + 1
    }

    pub fn aisles(&self, ring: &Ring) -> Vec<Passage> {
        let (blocks, mut aisles) = (self.blocks(ring), Vec::new());
        // Where the deck closes on itself, its last aisle is its first.
        for i in 0..blocks.len() + usize::from(self.bays.len() < ring.bays()) {
            let (before, after) = (&blocks[i.saturating_sub(1)], &blocks[i.min(blocks.len() - 1)]);
            let around = after.aisles[usize::from(i == blocks.len())];
            let first = before.first_row.min(after.first_row);
            aisles.extend(self.rakes().map(|rake| {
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
        aisles
    }

    fn rakes(&self) -> impl Iterator<Item = Rake> {
        self.balcony.into_iter().chain([self.main])
    }

    /// Front to back. A row that a vomitory cuts has two.
    pub fn treads(&self, ring: &Ring, block: &Block) -> Vec<Tread> {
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

pub struct Tread {
    pub row: usize,
    pub corners: [Vec3; 4],
}

impl Tread {
    pub fn seats(&self, pitch: f32) -> usize {
        (self.corners[0].distance(self.corners[1]) / pitch) as usize
    }

    pub fn positions(&self, yaw: f32, pitch: f32) -> impl Iterator<Item = Vec3> {
        let [first, last, ..] = self.corners;
        let middle = first.midpoint(last) - plan::at_height(plan::forward(yaw), 0.0) * Row::LEGROOM;
        let step = (last - first).normalize() * pitch;
        let count = self.seats(pitch);
        (0..count).map(move |i| middle + step * (i as f32 - (count - 1) as f32 / 2.0))
    }
}
