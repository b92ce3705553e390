//! A venue as walkers know it: walkways, the portals between them, and the doors of the rows.

mod doors;
mod routes;
mod shapes;
mod standing;

use std::ops::Range;

pub use doors::{Door, standing_spot};
use glam::Vec2;
pub use routes::{Costs, LocalRoutes, RouteSearch};
pub use shapes::{Area, Barrier, Corridor, Counter};
pub use standing::spiral;

use super::navmesh::Place;
use super::{Floors, SIGHT};
use crate::ids::WalkwayId;
use crate::prefetch::prefetch;
use crate::venue::{PassageKind, Venue, plan};

/// Someone who has stepped over a border is no farther past it than this.
const OVERSHOOT: f32 = 0.7;

/// One direction of an opening between two walkways.
#[derive(Clone, Debug)]
pub struct Portal {
    pub from: WalkwayId,
    pub to: WalkwayId,
    pub ends: [Vec2; 2],
    pub middle: Vec2,
    pub outward: Vec2,
    half_width: f32,
    /// The end of the passage that it is at. Between two floors, none.
    pub mouth: Option<usize>,
    /// The index of the other direction.
    pub reverse: usize,
    /// People a second.
    pub capacity: f32,
    /// Its middle on the mesh of the area that it leads out of, if that is one.
    pub place: Place,
}

impl Portal {
    /// How far past it a point is, and how far to the side of it.
    #[inline]
    fn offset(&self, point: Vec2) -> (f32, f32) {
        let offset = point - self.middle;
        (offset.dot(self.outward), offset.perp_dot(self.outward).abs() - self.half_width)
    }

    #[inline]
    pub fn is_within(&self, reach: f32, point: Vec2) -> bool {
        let (past, aside) = self.offset(point);
        (past.abs() < reach) & (aside < reach)
    }

    /// The length of the path to its middle, from a place in the area that it leads out of.
    pub fn metres_from(&self, from: Place, area: &Area) -> f32 {
        area.mesh.distance(from, self.place) + self.place.point.distance(self.middle)
    }

    pub fn nearest_to(&self, point: Vec2) -> Vec2 {
        let side = self.outward.perp();
        self.middle
            + side * (point - self.middle).dot(side).clamp(-self.half_width, self.half_width)
    }

    /// Whether someone here has stepped over a border.
    #[inline]
    pub fn has_been_crossed_at(&self, point: Vec2) -> bool {
        let (past, aside) = self.offset(point);
        self.mouth.is_none() & (0.02..OVERSHOOT).contains(&past) & (aside < 0.1)
    }

    /// Where someone at a point means to pass through: straight on, but clear of its ends by their
    /// own `spread`, from 0 to 1, so that not everyone cuts the same corner.
    pub fn spot_for(&self, point: Vec2, spread: f32) -> Vec2 {
        let side = self.outward.perp();
        let (free, aside) = ((self.half_width - 0.35).max(0.0), (point - self.middle).dot(side));
        // Through a border most keep their line. From beside a mouth they spread right across it.
        let spread = if self.mouth.is_some() && aside.abs() > self.half_width {
            1.7 * spread
        } else {
            spread * spread
        };
        self.middle + side * (aside.abs().min(free * (1.0 - spread)) * aside.signum())
    }
}

#[derive(Debug)]
pub struct Network {
    pub corridors: Vec<Corridor>,
    pub areas: Vec<Area>,
    /// In the order of the walkways that they lead out of.
    pub portals: Vec<Portal>,
    /// In the order of their aisles. Only those with a way out of the venue.
    pub doors: Vec<Door>,
    /// For each row, the doors at its first and last seat.
    pub row_doors: Vec<[Option<u32>; 2]>,
    first_portals: Vec<usize>,
}

impl Network {
    pub fn new(venue: &Venue, floors: &Floors) -> Self {
        let corridors: Vec<Corridor> = floors.passages.iter().map(Corridor::new).collect();
        let portals = portals(&corridors, floors);
        let walkways = (corridors.len() + floors.floors.len()) as u32;
        let first = |walkway| portals.partition_point(|portal| portal.from.0 < walkway);
        let mut network = Self {
            first_portals: (0..=walkways).map(first).collect(),
            areas: Area::all(venue, floors),
            corridors,
            portals,
            doors: Vec::new(),
            row_doors: Vec::new(),
        };
        network.add_barriers(floors);
        network.measure_areas();
        let exit_costs = Costs::when_empty(&network).to_exit;
        let leads_out =
            |aisle| network.portals_of(aisle).any(|portal| exit_costs[portal].is_finite());
        let doors = doors::find(venue, &network.corridors, leads_out);
        network.row_doors = vec![[None; 2]; venue.rows.len()];
        for (index, door) in doors.iter().enumerate() {
            network.row_doors[door.row][door.end] = Some(index as u32);
            network.corridors[door.aisle.index()].add_door(index, venue.rows[door.row].seats.len());
        }
        network.doors = doors;
        network
    }

    pub fn walkways(&self) -> impl ExactSizeIterator<Item = WalkwayId> + use<> {
        (0..self.first_portals.len() as u32 - 1).map(WalkwayId)
    }

    pub fn corridor(&self, walkway: WalkwayId) -> Option<&Corridor> {
        self.corridors.get(walkway.index())
    }

    pub fn area(&self, walkway: WalkwayId) -> Option<&Area> {
        self.areas.get(walkway.index().checked_sub(self.corridors.len())?)
    }

    /// The area of a walkway that is known to be one.
    pub fn floor(&self, walkway: WalkwayId) -> &Area {
        &self.areas[walkway.index() - self.corridors.len()]
    }

    pub fn walkway_of_floor(&self, floor: usize) -> WalkwayId {
        WalkwayId((self.corridors.len() + floor) as u32)
    }

    /// Asks for the memory of a walkway's shape and portals.
    pub fn prefetch(&self, walkway: WalkwayId) {
        prefetch(&self.portals[self.portals_of(walkway)]);
        self.corridor(walkway).into_iter().for_each(prefetch);
        self.area(walkway).into_iter().for_each(prefetch);
    }

    /// The indices of the portals out of a walkway.
    pub fn portals_of(&self, walkway: WalkwayId) -> Range<usize> {
        self.first_portals[walkway.index()]..self.first_portals[walkway.index() + 1]
    }

    pub fn exits(&self) -> impl Iterator<Item = WalkwayId> {
        self.walkways()
            .filter(|&walkway| self.corridor(walkway).is_some_and(|c| c.kind == PassageKind::Exit))
    }

    /// The metres between the middles of two portals out of one area.
    pub fn metres_between(&self, first: usize, second: usize) -> f32 {
        let walkway = self.portals[first].from;
        let own = self.portals_of(walkway);
        self.floor(walkway).crossings[(first - own.start) * own.len() + second - own.start]
    }

    /// Gives each area its walls and mouths, and those that are in sight past its borders.
    fn add_barriers(&mut self, floors: &Floors) {
        let barrier = |ends: [Vec2; 2], solid| Barrier {
            ends,
            inward: (ends[1] - ends[0]).normalize().perp(),
            solid,
        };
        let walls = |walls: &Vec<_>| walls.iter().map(|&ends| barrier(ends, true)).collect();
        let mut by_concourse: Vec<Vec<Barrier>> = floors.walls.iter().map(walls).collect();
        for (passage, mouths) in floors.passages.iter().zip(&floors.mouths) {
            for (end, floor) in mouths.iter().enumerate() {
                let Some(floor) = *floor else { continue };
                by_concourse[floors.floors[floor].concourse]
                    .push(barrier(passage.mouth(end), false));
            }
        }
        for (index, floor) in floors.floors.iter().enumerate() {
            let portals = &self.portals[self.portals_of(self.walkway_of_floor(index))];
            let in_sight = |other: &&Barrier| {
                let mut borders = portals.iter().filter(|portal| portal.mouth.is_none());
                borders.any(|border| plan::gap_between(border.ends, other.ends) < SIGHT)
            };
            let neighbours = floors.slabs.neighbours(floor.concourse).into_iter();
            let beyond = neighbours.flat_map(|other| &by_concourse[other]).filter(in_sight);
            self.areas[index].barriers =
                by_concourse[floor.concourse].iter().chain(beyond).copied().collect();
        }
    }

    fn measure_areas(&mut self) {
        for index in 0..self.areas.len() {
            let own = self.portals_of(self.walkway_of_floor(index));
            let (area, portals) = (&mut self.areas[index], &mut self.portals[own]);
            portals.iter_mut().for_each(|portal| portal.place = area.mesh.locate(portal.middle));
            let pairs = portals.iter().flat_map(|a| portals.iter().map(move |b| (a, b)));
            area.crossings = pairs.map(|(a, b)| b.metres_from(a.place, area)).collect();
        }
    }
}

fn portals(corridors: &[Corridor], floors: &Floors) -> Vec<Portal> {
    let area = |floor: usize| WalkwayId((corridors.len() + floor) as u32);
    let mut portals = Vec::new();
    let mut join = |from, to, ends: [Vec2; 2], outward: Vec2, mouth, capacity| {
        let (middle, reverse) = (ends[0].midpoint(ends[1]), portals.len());
        let (half_width, place) = (middle.distance(ends[0]), Place::default());
        let portal =
            Portal { from, to, ends, middle, outward, half_width, mouth, reverse, capacity, place };
        portals.push(Portal { reverse: reverse + 1, ..portal });
        portals.push(Portal { from: to, to: from, outward: -outward, ..portal });
    };
    for border in &floors.borders {
        let ([from, to], [start, end]) = (border.sides.map(area), border.ends);
        let (along, width) = (end - start).normalize_and_length();
        join(from, to, border.ends, -along.perp(), None, width * shapes::LEVEL_FLOW);
    }
    for (walkway, (passage, mouths)) in
        (0..).map(WalkwayId).zip(floors.passages.iter().zip(&floors.mouths))
    {
        for (end, floor) in mouths.iter().enumerate() {
            let Some(floor) = *floor else { continue };
            let capacity = corridors[walkway.index()].capacity;
            join(
                walkway,
                area(floor),
                passage.mouth(end),
                passage.outward(end),
                Some(end),
                capacity,
            );
        }
    }
    let mut order: Vec<usize> = (0..portals.len()).collect();
    order.sort_by_key(|&portal| portals[portal].from);
    let mut place = vec![0; portals.len()];
    order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
    let moved = |old: usize| Portal { reverse: place[portals[old].reverse], ..portals[old] };
    order.into_iter().map(moved).collect()
}
