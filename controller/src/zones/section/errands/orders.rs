//! A section's part in the host's orders, and in filling and emptying seats.

use super::{Errands, Owner, Trip};
use crate::behaviour::Situated;
use crate::casting::Spectator;
use crate::order::{Destination, Order};
use crate::record::SpectatorId;
use crate::walking::Goal;
use crate::zones::SectionZone;

impl SectionZone {
    /// Only someone who is in their seat, and not already getting up to go, takes an order.
    pub(in crate::zones::section) fn take_order(
        &mut self,
        person: SpectatorId,
        order: Order,
        at: Situated,
    ) {
        let Some(slot) = self.slot_of(person).filter(|&slot| self.is_present(slot)) else { return };
        if self.errands.as_ref().is_some_and(|errands| errands.owners[slot] != Owner::Here) {
            return;
        }
        match order {
            Order::Play(motion, face) => self.direct(slot, at, |actor| actor.play(motion, face)),
            Order::Look(point) => self.direct(slot, at, |actor| actor.look_at(point)),
            Order::Hold(props) => self.direct(slot, at, |actor| actor.hold(props)),
            Order::Resume => self.direct(slot, at, |actor| actor.resume()),
            Order::Walk(Destination::Seat) => {}
            Order::Walk(Destination::Concession) => self.send_off(slot, Goal::Stand, at),
            Order::Walk(Destination::Exit) => self.send_off(slot, Goal::Street, at),
        }
    }

    /// Takes someone out of the venue. If they were walking, a recall has just seated them.
    pub(in crate::zones::section) fn dismiss(&mut self, person: SpectatorId, at: Situated) {
        let Some(slot) = self.slot_of(person) else { return };
        if self.is_present(slot) {
            self.vacate(slot, at);
        }
        self.people.body(slot).identity.id = SpectatorId::NOBODY;
        if let Some(errands) = &mut self.errands {
            errands.cancel_trip(slot);
            errands.set(slot, Owner::Nobody);
        }
    }

    /// Seats a newcomer in `slot` or, if someone has moved there, in any free one. A section never
    /// has more ticket holders than seats.
    pub(in crate::zones::section) fn admit(
        &mut self,
        spectator: &Spectator,
        slot: usize,
        seed: u64,
        at: Situated,
    ) {
        self.dismiss(spectator.id, at);
        let is_free = self.people.identities()[slot].id == SpectatorId::NOBODY;
        let Some(slot) = is_free.then_some(slot).or_else(|| self.slot_of(SpectatorId::NOBODY))
        else {
            return;
        };
        self.seat(slot, spectator, seed, at);
        if let Some(errands) = &mut self.errands {
            errands.set(slot, Owner::Here);
        }
    }

    fn slot_of(&self, person: SpectatorId) -> Option<usize> {
        self.people.identities().iter().position(|identity| identity.id == person)
    }

    fn send_off(&mut self, slot: usize, goal: Goal, at: Situated) {
        let Some(mut errands) = self.errands.take() else { return };
        if let Some(door) = errands.door_of(slot) {
            self.minds[slot].orders = Default::default();
            self.minds[slot].sent_away = goal == Goal::Street;
            self.get_up(Trip { slot, door, goal, home: slot }, &mut errands, at);
        }
        self.errands = Some(errands);
    }
}

impl Errands {
    fn cancel_trip(&mut self, slot: usize) {
        if let Some(index) = self.trips.iter().position(|trip| trip.slot == slot) {
            let door = self.trips.swap_remove(index).door;
            *self.leaving_by(door) -= 1;
        }
    }
}
