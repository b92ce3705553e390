//! A vendor works up and down an aisle, and stops for the nearest person who calls.

use glam::Vec2;

use super::{PassageModel, StepContext};
use crate::navigation::Corridor;
use crate::record::SpectatorId;
use crate::walking::grid::{Agent, Kind};
use crate::walking::steering::STEP;
use crate::walking::{Across, Goal, InPassage, LaneStage, Walker};
use crate::zone::Message;

/// How far a call carries, and how long it lasts.
const EARSHOT: f32 = 4.0;
const CALL_SECONDS: f32 = 9.0;
const SALE_SECONDS: f32 = 3.5;
/// A vendor cries their wares this often, to the row this far ahead.
const CRY_SECONDS: [f32; 2] = [7.0, 16.0];
const CRY_AHEAD: f32 = 2.5;
/// They turn this far from the ends, clear of those who come and go there.
const TURNING_ROOM: f32 = 2.2;
/// They walk on until they are this far from a row that someone waits to enter, but stay this far
/// from the end.
const GIVING_WAY: [f32; 2] = [0.6, 0.8];

#[derive(Clone)]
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

impl PassageModel {
    pub(super) fn show_customers(&mut self, step: &mut StepContext) {
        self.customers.retain_mut(|customer| {
            let Customer { id, position, .. } = *customer;
            step.grid.add(Agent { position, id: id.0, kind: Kind::Customer, ..Agent::default() });
            customer.seconds_left -= STEP;
            customer.seconds_left > 0.0
        });
    }

    /// The speed at which a vendor in their own aisle may go on.
    pub(super) fn sell(
        &mut self,
        vendor: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) -> f32 {
        let (network, toward) = (&step.walking.network, usize::from(vendor.state.toward));
        let (point, heading) = (vendor.point(), corridor.heading(toward));
        if step.context.round.conditions.gates.are_leaving() {
            if network.portals_of(self.walkway).any(|p| network.portals[p].mouth == Some(toward)) {
                vendor.errand.goal = Goal::Street;
                return 0.0;
            }
            return self.turn_round(vendor, corridor, step);
        }
        if vendor.state.sale > 0.0 {
            return 0.0;
        }
        if (corridor.end(toward) - corridor.place(point).0).abs() < TURNING_ROOM {
            return self.turn_round(vendor, corridor, step);
        }
        if vendor.state.cry == 0.0 {
            vendor.state.cry = vendor.random.between(CRY_SECONDS);
            let ahead = point + heading * CRY_AHEAD + corridor.right() * vendor.random.signed();
            let distance = |door: &usize| network.doors[*door].point.distance(ahead).to_bits();
            if let Some(door) = corridor.doors.clone().min_by_key(distance) {
                step.tell_section(door as u32, Message::VendorCry { door: door as u32 });
            }
        }

        let Some(&caller) = step.grid.nearest(point, EARSHOT, Kind::Customer) else {
            return f32::INFINITY;
        };
        let left = (caller.position - point).dot(heading);
        if left > 0.1 {
            return 0.3 + 2.0 * left;
        }
        if let Some(index) = self.customers.iter().position(|customer| customer.id.0 == caller.id) {
            let seat = self.customers.remove(index).seat;
            step.send(step.walking.section_of(seat), Message::Served { seat });
            vendor.state.sale = SALE_SECONDS;
            vendor.stride.facing = caller.position - point;
        }
        0.0
    }

    /// Stops to turn round unless that would bar a row. Gives the speed at which they may go on.
    fn turn_round(
        &self,
        vendor: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &StepContext,
    ) -> f32 {
        if self.must_give_way(vendor, corridor, step) {
            return f32::INFINITY;
        }
        vendor.enter(LaneStage::Waiting(Across::UTurn));
        0.0
    }

    /// A vendor who turns abreast of someone who waits to enter a row needs that person's place,
    /// and they need the vendor's.
    pub(super) fn must_give_way(
        &self,
        vendor: &Walker<InPassage>,
        corridor: &Corridor,
        step: &StepContext,
    ) -> bool {
        let along = corridor.place(vendor.point()).0;
        let mut rows = step.walking.network.doors[corridor.doors.clone()].iter().zip(&self.locks);
        (corridor.end(vendor.state.toward.into()) - along).abs() > GIVING_WAY[1]
            && rows.any(|(door, lock)| lock.awaited && (door.along - along).abs() < GIVING_WAY[0])
    }
}
