//! A section's part in the host's orders, and in filling and emptying seats.

use glam::Vec2;

use super::{Bidding, Errands, Owner, Trip};
use crate::behaviour::Situated;
use crate::casting::Spectator;
use crate::order::{Destination, Order};
use crate::record::SpectatorId;
use crate::walking::Goal;
use crate::zones::SectionZone;

impl SectionZone {
    /// Someone who is on foot gets the order there too. Here it only changes what they come back to.
    pub(in crate::zones::section) fn take_order(
        &mut self,
        person: SpectatorId,
        order: Order,
        at: Situated,
    ) {
        let is_theirs = |&slot: &usize| {
            self.people.identities()[slot].id == person
                && !self.errands.as_ref().is_some_and(|errands| errands.is_given_up(slot))
        };
        let Some(slot) = (0..self.minds.len()).find(is_theirs) else { return };
        match order {
            Order::Walk(destination) => self.change_plans(slot, destination, at),
            Order::Resume => self.change_plans(slot, Destination::Seat, at),
            _ => {}
        }
        if self.errands.as_ref().is_some_and(|errands| errands.owners[slot] != Owner::Here) {
            return;
        }
        match order {
            Order::Play(motion, face) => self.direct(slot, at, |actor| actor.play(motion, face)),
            Order::Look(point) => self.direct(slot, at, |actor| actor.look_at(point)),
            Order::Hold(props) => self.direct(slot, at, |actor| actor.hold(props)),
            Order::Resume => self.direct(slot, at, |actor| actor.resume()),
            Order::Walk(_) => {}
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

    /// Drops any walk that someone is getting up for, and starts the one that is asked.
    fn change_plans(&mut self, slot: usize, destination: Destination, at: Situated) {
        let Some(mut errands) = self.errands.take() else { return };
        self.minds[slot].orders.stays = false;
        self.minds[slot].sent_away = destination == Destination::Exit;
        if errands.owners[slot] == Owner::Rising {
            errands.cancel_trip(slot);
            errands.set(slot, Owner::Here);
            if destination == Destination::Seat {
                self.direct(slot, at, |actor| actor.resume());
            }
        }
        let goal = errands.walking.goal_of(destination).filter(|(goal, _)| *goal != Goal::Home);
        if let Some(goal) = goal.filter(|_| errands.owners[slot] == Owner::Here) {
            self.send_off(slot, goal, &mut errands, at);
        }
        self.errands = Some(errands);
    }

    pub(super) fn send_off(
        &mut self,
        slot: usize,
        (goal, spot): (Goal, Vec2),
        errands: &mut Errands,
        at: Situated,
    ) {
        if let Some(door) = errands.door_of(slot) {
            self.minds[slot].orders = Default::default();
            let bidding = Some(Bidding::Visit { spot });
            self.get_up(Trip { bidding, ..Trip::new(slot, door, goal) }, errands, at);
        }
    }
}

impl Errands {
    pub(super) fn cancel_trip(&mut self, slot: usize) {
        if let Some(index) = self.trips.iter().position(|trip| trip.slot == slot) {
            let door = self.trips.swap_remove(index).door;
            *self.leaving_by(door) -= 1;
        }
    }
}
