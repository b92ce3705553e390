//! A walker's whole route, for a host to show. Walkers themselves only ever choose the next portal.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Walking;
use crate::ids::WalkwayId;
use crate::navigation::{Door, ON_MESH, PATH_CLEARANCE, USUAL_SPEED, standing_spot};
use crate::order::Destination;
use crate::venue::{PassageKind, plan};

/// How far above or below a floor someone can be, and still be on it.
const ON_THE_FLOOR: f32 = 0.6;

impl Walking {
    /// The corners of the quickest way through the empty venue, for the holder of `seat` who is at
    /// `from`.
    pub fn itinerary(&self, from: Vec3, seat: usize, bound: Destination) -> Vec<Vec3> {
        let mut points = vec![from];
        let Some(door) = self.door_of(seat) else { return points };
        let (door, home) = (&self.network.doors[door as usize], standing_spot(&self.venue, seat));
        let mut walkway = match self.way_at(from) {
            Some(walkway) => walkway,
            None if bound == Destination::Seat => return vec![from, home],
            None => {
                points.push(self.doorstep(door));
                door.aisle
            }
        };
        let (last_way, last_points) = match bound {
            Destination::Point(spot) => (self.floor_at(spot).unwrap_or(walkway), vec![spot]),
            _ => (door.aisle, vec![self.doorstep(door), home]),
        };
        let onward = match bound {
            Destination::Concession => &self.costs_when_empty.to_concession[..],
            Destination::Exit => &self.costs_when_empty.to_exit[..],
            _ => self.route(last_way),
        };

        let mut way_back = None;
        for _ in self.network.walkways() {
            let here = points[points.len() - 1].xz();
            let walk = |to: Vec2| {
                let path = self.corners(walkway, here, to).map(Vec3::xz).chain([to]);
                path.fold((here, 0.0), |(at, sum), next| (next, sum + at.distance(next))).1
                    / USUAL_SPEED
            };
            let next = (self.network.portals_of(walkway))
                .filter(|&portal| Some(portal) != way_back)
                .map(|index| (&self.network.portals[index], onward[index]))
                .map(|(portal, onward)| (portal, walk(portal.middle) + onward))
                .filter(|(_, seconds)| seconds.is_finite())
                .min_by_key(|(_, seconds)| seconds.to_bits());
            let end = match bound {
                Destination::Exit => Vec::from_iter(self.street_beyond(walkway)),
                Destination::Concession => {
                    Vec::from_iter(self.nearest_counter(walkway, here).filter(|counter| {
                        next.is_none_or(|(_, seconds)| walk(counter.xz()) <= seconds)
                    }))
                }
                _ if walkway == last_way => last_points.clone(),
                _ => Vec::new(),
            };
            let Some((portal, _)) = next.filter(|_| end.is_empty()) else {
                points.extend(
                    end.first().into_iter().flat_map(|to| self.corners(walkway, here, to.xz())),
                );
                points.extend(end);
                break;
            };
            points.extend(self.corners(walkway, here, portal.middle));
            let floor = self.network.area(walkway).or(self.network.area(portal.to));
            points.extend(floor.map(|floor| portal.middle.extend(floor.height).xzy()));
            (walkway, way_back) = (portal.to, Some(portal.reverse));
        }
        points
    }

    /// Where the path between two points of a walkway bends.
    fn corners(&self, walkway: WalkwayId, from: Vec2, to: Vec2) -> impl Iterator<Item = Vec3> {
        self.network.area(walkway).into_iter().flat_map(move |area| {
            let corners = area.mesh.corners(area.mesh.locate(from), area.mesh.locate(to));
            corners.map(|corner| plan::at_height(corner.place.point, area.height))
        })
    }

    /// None in a row.
    fn way_at(&self, point: Vec3) -> Option<WalkwayId> {
        self.network.walkways().find(|&walkway| match self.network.corridor(walkway) {
            Some(corridor) => {
                let (along, across) = corridor.place(point.xz());
                (-0.05..corridor.length + 0.05).contains(&along)
                    && across.abs() < corridor.width / 2.0 + 0.05
                    && (corridor.height(along) - point.y).abs() < ON_THE_FLOOR
            }
            None => {
                self.floor_at(point) == Some(walkway) && {
                    let nearest = self.network.floor(walkway).mesh.locate(point.xz()).point;
                    nearest.distance(point.xz()) < PATH_CLEARANCE + ON_MESH
                }
            }
        })
    }

    /// The middle of the aisle, beside a door.
    fn doorstep(&self, door: &Door) -> Vec3 {
        self.network.corridors[door.aisle.index()].point(door.along, 0.0)
    }

    fn street_beyond(&self, walkway: WalkwayId) -> Option<Vec3> {
        let exit =
            self.network.corridor(walkway).filter(|corridor| corridor.kind == PassageKind::Exit)?;
        Some(exit.point(exit.length, 0.0))
    }

    fn nearest_counter(&self, walkway: WalkwayId, to: Vec2) -> Option<Vec3> {
        let area = self.network.area(walkway)?;
        let counters = area.counters.iter().map(|counter| counter.middle);
        Some(counters.min_by_key(|it| it.distance(to).to_bits())?.extend(area.height).xzy())
    }
}
