//! A venue as walkers know it: ways, the portals between them, and the doors of the rows.

mod doors;
mod routes;
mod shapes;

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

pub use doors::{Door, standing_spot};
pub use routes::{Costs, Search, Signposts};
pub use shapes::{Area, Course, Stand, USUAL_SPEED};

use super::grid::SIGHT;
use super::steering::Barrier;
use crate::prefetch::prefetch;
use crate::venue::joins::Joins;
use crate::venue::{PassageKind, Venue, plan};

/// Nobody fits through a narrower gap between walls, in metres.
const SLIP_GAP: f32 = 0.25;

/// A passage or a concourse. Passages come first, each at its index in the venue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WayId(pub u32);

impl WayId {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One direction of an opening between two ways.
#[derive(Clone, Debug)]
pub struct Portal {
    pub from: WayId,
    pub to: WayId,
    pub ends: [Vec2; 2],
    pub middle: Vec2,
    pub outward: Vec2,
    half_width: f32,
    /// The end of the passage that it is at. Between two concourses, none.
    pub mouth: Option<usize>,
    /// The index of the other direction.
    pub reverse: usize,
    /// People a second.
    pub capacity: f32,
}

impl Portal {
    /// How far past it a point is, and how far to the side of it.
    #[inline]
    fn place(&self, point: Vec2) -> (f32, f32) {
        let offset = point - self.middle;
        (offset.dot(self.outward), offset.perp_dot(self.outward).abs() - self.half_width)
    }

    #[inline]
    pub fn is_within(&self, reach: f32, point: Vec2) -> bool {
        let (past, aside) = self.place(point);
        (past.abs() < reach) & (aside < reach)
    }

    pub fn nearest_to(&self, point: Vec2) -> Vec2 {
        let side = self.outward.perp();
        self.middle
            + side * (point - self.middle).dot(side).clamp(-self.half_width, self.half_width)
    }

    /// Whether someone here has stepped over a border.
    #[inline]
    pub fn has_been_crossed_at(&self, point: Vec2) -> bool {
        let (past, aside) = self.place(point);
        self.mouth.is_none() & (0.02..SIGHT).contains(&past) & (aside < 0.1)
    }

    /// Where someone at a point means to pass through: straight on, but clear of its ends by their
    /// own `berth`, from 0 to 1, so that not everyone cuts the same corner.
    pub fn spot_for(&self, point: Vec2, berth: f32) -> Vec2 {
        let side = self.outward.perp();
        let (free, aside) = ((self.half_width - 0.35).max(0.0), (point - self.middle).dot(side));
        // Through a border most keep their line. From beside a mouth they spread right across it.
        let berth = if self.mouth.is_some() && aside.abs() > self.half_width {
            1.7 * berth
        } else {
            berth * berth
        };
        self.middle + side * (aside.abs().min(free * (1.0 - berth)) * aside.signum())
    }
}

#[derive(Debug)]
pub struct Network {
    pub courses: Vec<Course>,
    pub areas: Vec<Area>,
    /// In the order of the ways that they lead out of.
    pub portals: Vec<Portal>,
    /// In the order of their aisles. Only those with a way out of the venue.
    pub doors: Vec<Door>,
    /// For each row, the doors at its first and last seat.
    pub row_doors: Vec<[Option<u32>; 2]>,
    first_portals: Vec<usize>,
}

impl Network {
    pub fn new(venue: &Venue, joins: &Joins) -> Self {
        let courses: Vec<Course> = venue.passages.iter().map(Course::new).collect();
        let portals = portals(&courses, joins);
        let ways = (courses.len() + venue.concourses.len()) as u32;
        let first = |way| portals.partition_point(|portal| portal.from.0 < way);
        let mut network = Self {
            first_portals: (0..=ways).map(first).collect(),
            areas: Area::all(venue, joins),
            courses,
            portals,
            doors: Vec::new(),
            row_doors: Vec::new(),
        };
        network.complete_barriers();
        let exit_costs = Costs::when_empty(&network).to_exit;
        let leads_out =
            |aisle| network.portals_of(aisle).any(|portal| exit_costs[portal].is_finite());
        let doors = doors::find(venue, &network.courses, leads_out);
        network.row_doors = vec![[None; 2]; venue.rows.len()];
        for (index, door) in doors.iter().enumerate() {
            network.row_doors[door.row][door.end] = Some(index as u32);
            network.courses[door.aisle.index()].add_door(index, venue.rows[door.row].seats.len());
        }
        network.doors = doors;
        network
    }

    pub fn ways(&self) -> impl ExactSizeIterator<Item = WayId> + use<> {
        (0..self.first_portals.len() as u32 - 1).map(WayId)
    }

    pub fn course(&self, way: WayId) -> Option<&Course> {
        self.courses.get(way.index())
    }

    pub fn area(&self, way: WayId) -> Option<&Area> {
        self.areas.get(way.index().checked_sub(self.courses.len())?)
    }

    /// The area of a way that is known to be one.
    pub fn floor(&self, way: WayId) -> &Area {
        &self.areas[way.index() - self.courses.len()]
    }

    pub fn way_of_concourse(&self, concourse: usize) -> WayId {
        WayId((self.courses.len() + concourse) as u32)
    }

    /// Asks for the memory of a way's shape and portals.
    pub fn prefetch(&self, way: WayId) {
        prefetch(&self.portals[self.portals_of(way)]);
        self.course(way).into_iter().for_each(prefetch);
        self.area(way).into_iter().for_each(prefetch);
    }

    /// The indices of the portals out of a way.
    pub fn portals_of(&self, way: WayId) -> Range<usize> {
        self.first_portals[way.index()]..self.first_portals[way.index() + 1]
    }

    pub fn exits(&self) -> impl Iterator<Item = WayId> {
        self.ways().filter(|&way| self.course(way).is_some_and(|c| c.kind == PassageKind::Exit))
    }

    /// Adds to each area the mouths in its edge, and the walls that carry on past its borders.
    fn complete_barriers(&mut self) {
        let mut more = vec![Vec::new(); self.areas.len()];
        for portal in self.portals.iter().filter(|portal| self.area(portal.from).is_some()) {
            let more = &mut more[portal.from.index() - self.courses.len()];
            let Some(beyond) = self.area(portal.to) else {
                more.push(Barrier { ends: portal.ends, inward: -portal.outward, solid: false });
                if self.courses[portal.to.index()].kind != PassageKind::Aisle {
                    more.extend(tunnel_sides(portal, &self.floor(portal.from).barriers));
                }
                continue;
            };
            let near = |wall: &&Barrier| {
                portal
                    .ends
                    .iter()
                    .any(|&end| plan::nearest_on(wall.ends, end).distance(end) < SIGHT)
            };
            more.extend(beyond.barriers.iter().filter(near));
        }
        for (area, more) in self.areas.iter_mut().zip(more) {
            area.barriers.extend(more);
        }
    }
}

/// A tunnel that meets a floor's edge at a slant juts out on one side. On the other it stands back
/// from the `walls`, and a body could slip out through the gap.
fn tunnel_sides(mouth: &Portal, walls: &[Barrier]) -> impl Iterator<Item = Barrier> {
    let inward = mouth.outward.perp();
    let wall = move |ends| Barrier { ends, inward, solid: true };
    let across_gap = move |end: Vec2| {
        let corners = walls.iter().flat_map(|wall| wall.ends);
        let corner = corners.min_by_key(|corner| corner.distance(end).to_bits())?;
        let setback = (end - corner).dot(mouth.outward);
        (setback > SLIP_GAP && corner.distance(end) < SIGHT).then(|| wall([corner, end]))
    };
    let sides = mouth.ends.map(|end| wall([end, end + mouth.outward * 0.8]));
    sides.into_iter().chain(mouth.ends.into_iter().filter_map(across_gap))
}

fn portals(courses: &[Course], joins: &Joins) -> Vec<Portal> {
    let area = |concourse: usize| WayId((courses.len() + concourse) as u32);
    let mut portals = Vec::new();
    let mut join = |from, to, ends: [Vec2; 2], outward: Vec2, mouth, capacity| {
        let (middle, reverse) = (ends[0].midpoint(ends[1]), portals.len());
        let half_width = middle.distance(ends[0]);
        let portal =
            Portal { from, to, ends, middle, outward, half_width, mouth, reverse, capacity };
        portals.push(Portal { reverse: reverse + 1, ..portal });
        portals.push(Portal { from: to, to: from, outward: -outward, ..portal });
    };
    for border in joins.borders.iter().filter(|border| border.from < border.to) {
        let capacity = border.ends[0].distance(border.ends[1]) * shapes::LEVEL_FLOW;
        join(area(border.from), area(border.to), border.ends, -border.inward, None, capacity);
    }
    for (way, (course, mouths)) in (0..).map(WayId).zip(courses.iter().zip(&joins.mouths)) {
        let inside = if course.kind == PassageKind::Exit { 1 } else { 2 };
        for (end, concourse) in mouths.iter().enumerate().take(inside) {
            let Some(concourse) = *concourse else { continue };
            let side = |sign: f32| course.point(course.end(end), sign * course.width / 2.0);
            let ends = [side(-1.0), side(1.0)].map(Vec3::xz);
            let outward = course.heading(end);
            join(way, area(concourse), ends, outward, Some(end), course.capacity);
        }
    }
    let mut order: Vec<usize> = (0..portals.len()).collect();
    order.sort_by_key(|&portal| portals[portal].from);
    let mut place = vec![0; portals.len()];
    order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
    let moved = |old: usize| Portal { reverse: place[portals[old].reverse], ..portals[old] };
    order.into_iter().map(moved).collect()
}
