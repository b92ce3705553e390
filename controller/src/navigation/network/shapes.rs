//! The two shapes of walkway: a corridor of lanes, and an open area.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::navigation::floors::{lanes_in, longest_run};
use crate::navigation::navmesh::Place;
use crate::navigation::{Floors, NavMesh, ON_MESH, PATH_CLEARANCE, USUAL_SPEED};
use crate::venue::{Concession, Passage, PassageKind, Venue, plan};

/// The Green Guide's greatest flows, in people a second for each metre of width.
pub const LEVEL_FLOW: f32 = 82.0 / 60.0;
const STEPPED_FLOW: f32 = 66.0 / 60.0;
/// The share of their free speed that people keep on steps, measured on the plan: down, then up.
const STAIR_PACE: [f32; 2] = [0.62, 0.56];
const MOST_LANES: usize = 32;

const TILL_WIDTH: f32 = 1.5;
/// From the front of a counter to its server.
const BEHIND_COUNTER: f32 = 0.88;
const LONGEST_LINE: usize = 7;
/// A line stops this far short of the opposite wall, so that others can pass.
const ROOM_BEHIND_LINE: f32 = 2.0;

/// A passage. A place in it is so far `along` from its first end, and so far `across` to the right.
/// Its ends are numbered 0 and 1, and a direction is named by the end that it leads to.
#[derive(Clone, Debug)]
pub struct Corridor {
    pub kind: PassageKind,
    pub length: f32,
    pub width: f32,
    /// Lane 0 is the leftmost on the way to end 1.
    pub lanes: usize,
    pub stepped: bool,
    /// The depth of a tread, where it is stepped.
    pub going: f32,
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

impl Corridor {
    pub fn new(passage: &Passage) -> Self {
        let (length, stepped) = (passage.length(), passage.steps > 0);
        Self {
            kind: passage.kind,
            length,
            width: passage.width,
            lanes: lanes_in(passage.width).min(MOST_LANES),
            stepped,
            going: length / passage.steps.max(1) as f32,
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

    /// The same on the treads, whose middles [`Self::height`] runs through.
    pub fn tread_height(&self, along: f32) -> f32 {
        match self.stepped && (0.0..self.length).contains(&along) {
            true => self.height(((along / self.going).floor() + 0.5) * self.going),
            false => self.height(along),
        }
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

/// A line that walkers keep off.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub ends: [Vec2; 2],
    pub inward: Vec2,
    /// A wall, and not the mouth of a passage.
    pub solid: bool,
}

/// A connected floor.
#[derive(Clone, Debug)]
pub struct Area {
    pub height: f32,
    pub mesh: Arc<NavMesh>,
    pub barriers: Vec<Barrier>,
    pub counters: Vec<Counter>,
    /// The metres between each pair of its portals.
    pub(super) crossings: Vec<f32>,
}

impl Area {
    pub(super) fn all(venue: &Venue, floors: &Floors) -> Vec<Self> {
        let areas = floors.floors.iter().map(|floor| Self {
            height: floor.height,
            mesh: Arc::clone(&floor.mesh),
            barriers: Vec::new(),
            counters: Vec::new(),
            crossings: Vec::new(),
        });
        let mut areas: Vec<Self> = areas.collect();
        for concession in &venue.concessions {
            if let Some(area) = floors.at(concession.position).map(|floor| &mut areas[floor]) {
                area.counters.extend(Counter::new(concession, &area.mesh));
            }
        }
        areas
    }
}

/// A concession, with a straight line in front of each till.
#[derive(Clone, Debug)]
pub struct Counter {
    pub middle: Vec2,
    /// From the counter toward the lines.
    pub facing: Vec2,
    pub tills: usize,
    /// The most people in one line.
    pub line_length: usize,
    /// The middle of the counter, on the mesh.
    pub place: Place,
    /// How far the counter stands back from `middle`.
    setback: f32,
}

impl Counter {
    /// With the tills that have floor in front of them, if any have.
    pub fn new(concession: &Concession, mesh: &NavMesh) -> Option<Self> {
        let (middle, facing) = (concession.position.xz(), plan::forward(concession.yaw));
        let is_floor = |point: Vec2| mesh.locate(point).point.distance(point) < ON_MESH;
        let tills = ((concession.width / TILL_WIDTH) as usize).max(1);
        let place = mesh.locate(middle);
        // Where the counter stands back from the floor's edge, people are served at that edge.
        let setback = ((place.point - middle).dot(facing) - PATH_CLEARANCE).max(0.0);
        let whole = Self {
            middle: middle + facing * setback,
            facing,
            tills,
            line_length: 1,
            place,
            setback,
        };
        let ((), open) = longest_run(0..tills, |till| is_floor(whole.spot(till, 0)).then_some(()))?;
        let has_room = |&place: &usize| {
            let behind = facing * (ROOM_BEHIND_LINE - PATH_CLEARANCE);
            let mut spots = open.clone().map(|till| whole.spot(till, place));
            spots.all(|spot| is_floor(spot) && is_floor(spot + behind))
        };
        let first_and_last = [open.start, open.end - 1].map(|till| whole.spot(till, 0));
        Some(Self {
            middle: first_and_last[0].midpoint(first_and_last[1]) - facing * Self::depth(0),
            tills: open.len(),
            line_length: (0..LONGEST_LINE).take_while(has_room).count().max(1),
            ..whole
        })
    }

    /// How far from the counter a place in a line is.
    pub fn depth(place: usize) -> f32 {
        0.5 + 0.65 * place as f32
    }

    /// From the middle of the counter to the outer lines.
    pub fn half_width(&self) -> f32 {
        TILL_WIDTH * (self.tills - 1) as f32 / 2.0
    }

    /// Where a till's server stands.
    pub fn post(&self, till: usize) -> Vec2 {
        self.spot(till, 0) - self.facing * (Self::depth(0) + self.setback + BEHIND_COUNTER)
    }

    pub fn spot(&self, till: usize, place: usize) -> Vec2 {
        let across = TILL_WIDTH * till as f32 - self.half_width();
        self.middle + self.facing * Self::depth(place) + self.facing.perp() * across
    }
}
