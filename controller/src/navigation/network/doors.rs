//! Where rows open onto aisles.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Corridor, WalkwayId};
use crate::navigation::BODY;
use crate::venue::plan::{self, PlanIndex};
use crate::venue::{PassageKind, Venue};

/// People edge along a row this far in front of the seats.
const CLEAR_OF_KNEES: f32 = 0.15;
/// A row's last seat is within this distance of the aisle's side, and this height of its floor.
const REACH: [f32; 2] = [1.3, 0.6];

/// The end of a row, at the side of an aisle.
#[derive(Clone, Debug)]
pub struct Door {
    pub aisle: WalkwayId,
    pub row: usize,
    /// 0 at the row's first seat, and 1 at its last.
    pub end: usize,
    /// The seat at that end.
    pub seat: usize,
    /// Where people wait to step into the aisle, just clear of those in it.
    pub point: Vec2,
    pub along: f32,
    pub across: f32,
}

/// The point in front of a seat that people in its row pass through.
pub fn standing_spot(venue: &Venue, seat: usize) -> Vec3 {
    let seat = venue.in_line(seat);
    let forward = plan::forward(seat.yaw);
    seat.position + Vec3::new(forward.x, 0.0, forward.y) * CLEAR_OF_KNEES
}

/// The doors onto the aisles that are of use, by aisle and then along it.
pub fn find(
    venue: &Venue,
    corridors: &[Corridor],
    of_use: impl Fn(WalkwayId) -> bool,
) -> Vec<Door> {
    let mut aisles = PlanIndex::default();
    for (index, passage) in venue.passages.iter().enumerate() {
        if passage.kind == PassageKind::Aisle && of_use(WalkwayId(index as u32)) {
            aisles.insert(index, passage.corners().map(Vec3::xz));
        }
    }
    let mut doors = Vec::new();
    for (row, seats) in venue.rows.iter().map(|row| &row.seats).enumerate() {
        let ends = [seats.start, seats.end - 1];
        let spots = ends.map(|seat| standing_spot(venue, seat));
        let mut taken = None;
        for (end, spot) in spots.into_iter().enumerate() {
            let door = |&aisle: &usize| {
                let corridor = &corridors[aisle];
                let (along, across) = corridor.place(spot.xz());
                let gap = across.abs() - corridor.width / 2.0;
                let beside = (-0.3..corridor.length + 0.3).contains(&along)
                    && (0.0..REACH[0]).contains(&gap)
                    && (spot.y - corridor.height(along)).abs() < REACH[1];
                let nearer_end = across.abs() <= corridor.place(spots[1 - end].xz()).1.abs();
                let along = along.min(corridor.length - 0.2).max(0.2);
                let across =
                    (corridor.lane_middle(corridor.lanes - 1) + BODY + 0.04).copysign(across);
                let (point, seat) = (corridor.point(along, across).xz(), ends[end]);
                let aisle = WalkwayId(aisle as u32);
                (beside && nearer_end && taken != Some(aisle)).then_some(Door {
                    aisle,
                    row,
                    end,
                    seat,
                    point,
                    along,
                    across,
                })
            };
            let nearest = |door: &Door| door.point.distance(spot.xz()).to_bits();
            if let Some(door) = aisles.near(spot.xz()).iter().filter_map(door).min_by_key(nearest) {
                taken = Some(door.aisle);
                doors.push(door);
            }
        }
    }
    doors.sort_by_key(|door| (door.aisle, door.along.to_bits()));
    doors
}
