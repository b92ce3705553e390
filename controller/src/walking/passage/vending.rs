//! A vendor works up and down an aisle, and stops for the nearest person who calls.

use glam::Vec2;

use super::Lanes;
use crate::record::SpectatorId;
use crate::venue::SeatId;
use crate::walking::Note;
use crate::walking::grid::{Kind, Mover};
use crate::walking::network::Course;
use crate::walking::steering::STEP;
use crate::walking::walker::{Across, Goal, Stage, Walker};
use crate::walking::zone::Scene;
use crate::zones::ZoneId;

/// How far a call carries, and how long it lasts.
const EARSHOT: f32 = 4.0;
const CALL_SECONDS: f32 = 9.0;
const SALE_SECONDS: f32 = 3.5;
/// A vendor cries their wares this often, to the row this far ahead.
const CRY_SECONDS: [f32; 2] = [7.0, 16.0];
const CRY_AHEAD: f32 = 2.5;
/// They turn this far from the ends, clear of those who come and go there.
const TURNING_ROOM: f32 = 2.2;

pub struct Customer {
    id: SpectatorId,
    seat: u32,
    position: Vec2,
    seconds_left: f32,
}

impl Customer {
    pub fn new(id: SpectatorId, seat: u32, position: Vec2) -> Self {
        Self { id, seat, position, seconds_left: CALL_SECONDS }
    }
}

impl Lanes {
    pub(super) fn show_customers(&mut self, scene: &mut Scene) {
        self.customers.retain_mut(|customer| {
            let Customer { id, position, .. } = *customer;
            scene.grid.add(Mover { position, id: id.0, kind: Kind::Customer, ..Mover::default() });
            customer.seconds_left -= STEP;
            customer.seconds_left > 0.0
        });
    }

    /// The speed at which a vendor in their own aisle may go on.
    pub(super) fn hawk(&mut self, vendor: &mut Walker, course: &Course, scene: &mut Scene) -> f32 {
        let (network, toward) = (&scene.walking.network, usize::from(vendor.toward));
        let (point, heading) = (vendor.point(), course.heading(toward));
        if scene.context.tick.conditions.gates.are_leaving() {
            if network.portals_of(self.way).any(|p| network.portals[p].mouth == Some(toward)) {
                vendor.goal = Goal::Street;
            } else {
                vendor.enter(Stage::Waiting(Across::About));
            }
            return 0.0;
        }
        if vendor.pause > 0.0 {
            return 0.0;
        }
        if (course.end(toward) - course.place(point).0).abs() < TURNING_ROOM {
            vendor.enter(Stage::Waiting(Across::About));
            return 0.0;
        }
        if vendor.resolve == 0.0 {
            vendor.resolve = vendor.random.between(CRY_SECONDS);
            let ahead = point + heading * CRY_AHEAD + course.right() * vendor.random.signed();
            let distance = |door: &usize| network.doors[*door].point.distance(ahead).to_bits();
            if let Some(door) = course.doors.clone().min_by_key(distance) {
                scene.tell_section(door as u32, Note::Hawk { door: door as u32 });
            }
        }

        let Some(&caller) = scene.grid.nearest(point, EARSHOT, Kind::Customer) else {
            return f32::INFINITY;
        };
        let left = (caller.position - point).dot(heading);
        if left > 0.1 {
            return 0.3 + 2.0 * left;
        }
        if let Some(index) = self.customers.iter().position(|customer| customer.id.0 == caller.id) {
            let seat = self.customers.remove(index).seat;
            if let Some(row) = scene.walking.venue.row_of(SeatId(seat)) {
                scene.send(ZoneId(row.section.0), Note::Served { seat });
            }
            vendor.pause = SALE_SECONDS;
            vendor.stride.facing = caller.position - point;
        }
        0.0
    }
}
