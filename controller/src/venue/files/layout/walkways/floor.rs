//! The piece of concourse at one end of an aisle, and what can be set into its walls.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec3Swizzles};

use super::clearance::{Footprint, HEADROOM, Obstacles, ROOFED_HEADROOM, SEAM};
use crate::venue::treads::{BEHIND_SEAT, rightward};
use crate::venue::{Concourse, Passage, Row, Venue, plan};

const LEAST_DEPTH: f32 = 1.2;
/// A shallower floor has no room for a queue or a guard, and gets no roof.
const ROOMY_DEPTH: f32 = 3.5;
/// A floor that is lower than this over the ground gets no roof.
const LOWEST_ROOFED: f32 = 1.5;
/// The front edge follows a curved row at every so many seats, where it has turned by this cosine.
const SEATS_A_CORNER: usize = 4;
const STRAIGHT_ON: f32 = 0.9995;
const BISECTIONS: u32 = 6;

/// A corner of the front edge, and how far the back edge is from it for each metre of depth.
#[derive(Clone, Copy)]
struct Rib {
    front: Vec2,
    outward: Vec2,
}

/// The middle of a place in a wall.
#[derive(Clone, Copy)]
pub struct Site {
    pub point: Vec2,
    pub outward: Vec2,
    pub width: f32,
}

pub struct Floor {
    pub aisle: usize,
    pub height: f32,
    pub level: u8,
    /// From one side to the other.
    ribs: Vec<Rib>,
    /// The first of the two ribs that the aisle lies between.
    mouth: usize,
    depth: f32,
    indoors: bool,
}

impl Floor {
    /// A floor of no depth yet, as wide as the aisle.
    pub fn at(passage: &Passage, aisle: usize, end: usize) -> Self {
        let ribs = passage.mouth(end).map(|front| Rib { front, outward: passage.outward(end) });
        let (height, level) = (passage.ends[end].y, passage.level);
        Self { aisle, height, level, ribs: ribs.into(), mouth: 0, depth: 0.0, indoors: false }
    }

    /// Runs on behind a last row, from its `end` at the aisle to its middle. The floor of the
    /// aisle at its other end meets it there.
    pub fn follow(&mut self, venue: &Venue, row: &Row, end: usize) {
        let (seats, along_aisle) = (&venue.seats[row.seats.clone()], self.ribs[self.mouth].outward);
        let behind = |seat: usize| {
            let outward = rightward(seats, seat).perp();
            Rib { front: seats[seat].position.xz() + outward * BEHIND_SEAT, outward }
        };
        let (first, middle) = (end * (seats.len() - 1), seats.len() / 2);
        let mut facing = behind(first).outward;
        let mitre = along_aisle / along_aisle.dot(facing).max(FRAC_1_SQRT_2);
        let mut ribs = vec![Rib { front: row.tread[3 - end].xz(), outward: mitre }];
        for step in (SEATS_A_CORNER..first.abs_diff(middle)).step_by(SEATS_A_CORNER) {
            let rib = behind(first.abs_diff(step));
            if rib.outward.dot(facing) < STRAIGHT_ON {
                facing = rib.outward;
                ribs.push(rib);
            }
        }
        ribs.push(behind(middle));

        let gap = |rib: usize| self.ribs[rib].front.distance(ribs[0].front);
        if gap(self.mouth) < gap(self.mouth + 1) {
            let mouth = std::mem::replace(&mut self.mouth, ribs.len() - 1);
            self.ribs.splice(..=mouth, ribs.into_iter().rev());
        } else {
            self.ribs.splice(self.mouth + 1.., ribs);
        }
    }

    /// As deep as there is room for, up to `deepest`, and with a roof where that fits.
    pub fn fitted(self, deepest: f32, ground: f32, obstacles: &Obstacles) -> Option<Self> {
        let fits = |depth, headroom| {
            self.pieces(depth, headroom).all(|piece| obstacles.have_room_for(&piece))
        };
        let mut depth = deepest;
        if !fits(depth, HEADROOM) {
            let mut free = Some(LEAST_DEPTH).filter(|&least| fits(least, HEADROOM))?;
            for _ in 0..BISECTIONS {
                let middle = free.midpoint(depth);
                *(if fits(middle, HEADROOM) { &mut free } else { &mut depth }) = middle;
            }
            depth = free - SEAM;
        }
        let indoors = depth >= ROOMY_DEPTH
            && self.height - ground >= LOWEST_ROOFED
            && fits(depth, ROOFED_HEADROOM);
        Some(Self { depth, indoors, ..self })
    }

    fn pieces(&self, depth: f32, headroom: f32) -> impl Iterator<Item = Footprint> {
        self.ribs.windows(2).map(move |pair| {
            let back = |rib: Rib| rib.front + rib.outward * depth;
            let corners = [pair[0].front, pair[1].front, back(pair[1]), back(pair[0])];
            Footprint::floor(corners, self.height, headroom, self.aisle)
        })
    }

    pub fn footprints(&self) -> impl Iterator<Item = Footprint> {
        self.pieces(self.depth, if self.indoors { ROOFED_HEADROOM } else { HEADROOM })
    }

    pub fn is_roomy(&self) -> bool {
        self.depth >= ROOMY_DEPTH
    }

    fn back(&self, rib: usize) -> Vec2 {
        self.ribs[rib].front + self.ribs[rib].outward * self.depth
    }

    pub fn concourse(&self) -> Concourse {
        let backs = (0..self.ribs.len()).rev().map(|rib| self.back(rib));
        let corners = self.ribs.iter().map(|rib| rib.front).chain(backs);
        let outline = corners.map(|corner| plan::at_height(corner, self.height)).collect();
        Concourse { outline, level: self.level, indoors: self.indoors }
    }

    /// The stretch of the back wall that follows a rib.
    fn wall(&self, rib: usize) -> Site {
        site([self.back(rib), self.back(rib + 1)], self.ribs[rib].outward)
    }

    /// In the back wall, opposite the aisle.
    pub fn gateway(&self) -> Site {
        let point = self.wall(self.mouth).point;
        let reach = |rib: usize| self.back(rib).distance(point);
        let outward =
            (self.ribs[self.mouth].outward + self.ribs[self.mouth + 1].outward).normalize();
        Site { point, outward, width: 2.0 * reach(0).min(reach(self.ribs.len() - 1)) }
    }

    pub fn longest_wall(&self) -> Option<Site> {
        (0..self.ribs.len() - 1).map(|rib| self.wall(rib)).max_by_key(|it| it.width.to_bits())
    }

    /// The walls at its two sides.
    pub fn sides(&self) -> [Site; 2] {
        let last = self.ribs.len() - 1;
        [(0, 1), (last, last - 1)].map(|(rib, inner)| {
            let front = self.ribs[rib].front;
            site([front, self.back(rib)], front - self.ribs[inner].front)
        })
    }
}

/// A whole wall, whose outside is on the side that `away` points to.
fn site([start, end]: [Vec2; 2], away: Vec2) -> Site {
    let (along, width) = (end - start).normalize_and_length();
    Site {
        point: start.midpoint(end),
        outward: along.perp() * along.perp_dot(away).signum(),
        width,
    }
}
