//! The two shapes of way: a course of lanes, and an open area.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::venue::joins::Joins;
use crate::venue::{Concession, Passage, PassageKind, Venue, plan};
use crate::walking::steering::Barrier;

/// The mean free speed on the level, in metres a second (Weidmann).
pub const USUAL_SPEED: f32 = 1.34;
/// The Green Guide's greatest flows, in people a second for each metre of width.
pub const LEVEL_FLOW: f32 = 82.0 / 60.0;
const STEPPED_FLOW: f32 = 66.0 / 60.0;
/// The share of their free speed that people keep on steps, measured on the plan: down, then up.
const STAIR_PACE: [f32; 2] = [0.62, 0.56];
const NARROWEST_LANE: f32 = 0.6;
const MOST_LANES: usize = 32;

const TILL_WIDTH: f32 = 1.5;
const LONGEST_LINE: usize = 7;
/// A line stops this far short of the opposite wall, so that others can pass.
const ROOM_BEHIND_LINE: f32 = 2.0;

/// A passage. A place in it is so far `along` from its first end, and so far `across` to the right.
/// Its ends are numbered 0 and 1, and a direction is named by the end that it leads to.
#[derive(Clone, Debug)]
pub struct Course {
    pub kind: PassageKind,
    pub length: f32,
    pub width: f32,
    /// Lane 0 is the leftmost on the way to end 1.
    pub lanes: usize,
    pub stepped: bool,
    /// The rise for each metre along.
    pub slope: f32,
    /// People a second, in all lanes.
    pub capacity: f32,
    /// Its part of the network's doors.
    pub doors: Range<usize>,
    /// The seats of the rows that open onto it.
    pub seats: usize,
    start: Vec3,
    axis: Vec2,
}

impl Course {
    pub fn new(passage: &Passage) -> Self {
        let (length, stepped) = (passage.length(), passage.steps > 0);
        Self {
            kind: passage.kind,
            length,
            width: passage.width,
            lanes: ((passage.width / NARROWEST_LANE + 0.01) as usize).clamp(1, MOST_LANES),
            stepped,
            slope: (passage.ends[1].y - passage.ends[0].y) / length,
            capacity: passage.width * if stepped { STEPPED_FLOW } else { LEVEL_FLOW },
            doors: 0..0,
            seats: 0,
            start: passage.ends[0],
            axis: passage.direction(),
        }
    }

    pub(super) fn add_door(&mut self, door: usize, seats: usize) {
        self.doors = if self.doors.is_empty() { door } else { self.doors.start }..door + 1;
        self.seats += seats;
    }

    /// How far along an end is.
    pub fn end(&self, end: usize) -> f32 {
        self.length * end as f32
    }

    pub fn heading(&self, toward: usize) -> Vec2 {
        if toward == 1 { self.axis } else { -self.axis }
    }

    pub fn right(&self) -> Vec2 {
        self.axis.perp()
    }

    pub fn point(&self, along: f32, across: f32) -> Vec3 {
        let point = self.start.xz() + self.axis * along + self.right() * across;
        Vec3::new(point.x, self.height(along), point.y)
    }

    pub fn height(&self, along: f32) -> f32 {
        self.start.y + self.slope * along.clamp(0.0, self.length)
    }

    /// How far along and across a point is.
    pub fn place(&self, point: Vec2) -> (f32, f32) {
        let offset = point - self.start.xz();
        (offset.dot(self.axis), offset.dot(self.right()))
    }

    /// How far across the middle of a lane is.
    pub fn lane_middle(&self, lane: usize) -> f32 {
        self.width * ((lane as f32 + 0.5) / self.lanes as f32 - 0.5)
    }

    /// The lane of a bit set that is nearest to a place across.
    pub fn nearest_lane(&self, lanes: u32, across: f32) -> Option<usize> {
        let distance = |lane: &usize| (self.lane_middle(*lane) - across).abs().to_bits();
        (0..self.lanes).filter(|lane| lanes >> lane & 1 == 1).min_by_key(distance)
    }

    pub fn climbs(&self, toward: usize) -> bool {
        (self.slope > 0.0) == (toward == 1)
    }

    /// The share of their free speed that people keep.
    pub fn pace(&self, toward: usize) -> f32 {
        if self.stepped { STAIR_PACE[usize::from(self.climbs(toward))] } else { 1.0 }
    }

    /// The time to walk it when it is empty.
    pub fn seconds(&self) -> f32 {
        self.length / (USUAL_SPEED * self.pace(1))
    }
}

/// A concourse.
#[derive(Clone, Debug)]
pub struct Area {
    pub height: f32,
    pub barriers: Vec<Barrier>,
    pub stands: Vec<Stand>,
}

impl Area {
    pub(super) fn all(venue: &Venue, joins: &Joins) -> Vec<Self> {
        let area = |concourse: &crate::venue::Concourse| Self {
            height: concourse.outline[0].y,
            barriers: Vec::new(),
            stands: Vec::new(),
        };
        let mut areas: Vec<Self> = venue.concourses.iter().map(area).collect();
        for wall in &joins.walls {
            let barrier =
                Barrier { ends: wall.ends.map(Vec3::xz), inward: wall.inward, solid: true };
            areas[wall.concourse].barriers.push(barrier);
        }
        for concession in &venue.concessions {
            if let Some(concourse) = joins.concourse_at(concession.position) {
                areas[concourse].stands.push(Stand::new(concession, &joins.outlines[concourse]));
            }
        }
        areas
    }
}

/// A concession, with a straight line in front of each till.
#[derive(Clone, Debug)]
pub struct Stand {
    pub counter: Vec2,
    /// From the counter toward the lines.
    pub facing: Vec2,
    pub tills: usize,
    /// The most people in one line.
    pub line_length: usize,
}

impl Stand {
    fn new(concession: &Concession, outline: &[Vec2]) -> Self {
        let (counter, facing) = (concession.position.xz(), plan::forward(concession.yaw));
        let fits = |place: &usize| {
            plan::contains(outline, counter + facing * (Self::depth(*place) + ROOM_BEHIND_LINE))
        };
        let line_length = (0..LONGEST_LINE).take_while(fits).count().max(1);
        Self {
            counter,
            facing,
            tills: ((concession.width / TILL_WIDTH) as usize).max(1),
            line_length,
        }
    }

    /// How far from the counter a place in a line is.
    pub fn depth(place: usize) -> f32 {
        0.5 + 0.65 * place as f32
    }

    /// From the middle of the counter to the outer lines.
    pub fn half_width(&self) -> f32 {
        TILL_WIDTH * (self.tills - 1) as f32 / 2.0
    }

    pub fn spot(&self, till: usize, place: usize) -> Vec2 {
        let across = TILL_WIDTH * till as f32 - self.half_width();
        self.counter + self.facing * Self::depth(place) + self.facing.perp() * across
    }
}
