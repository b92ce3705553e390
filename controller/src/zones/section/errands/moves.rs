//! A change of seats that the host has ordered.
//!
//! Both sections hear of it in one tick. The new one keeps the seat as if its owner were away, and
//! the old one lets go of theirs as they set off.

use super::{Bidding, Errands, Owner, Trip};
use crate::behaviour::Situated;
use crate::walking::Goal;
use crate::zones::{Move, SectionZone};

impl SectionZone {
    pub(in crate::zones::section) fn move_people(&mut self, moves: &[Move], at: Situated) {
        let Some(mut errands) = self.errands.take() else { return };
        let seats = errands.first_seat..errands.first_seat + errands.owners.len();
        for &Move { from, ref spectator, seed } in moves {
            if seats.contains(&from) {
                self.give_up_seat(from - seats.start, spectator.seat.index(), &mut errands, at);
            }
            if seats.contains(&spectator.seat.index()) {
                let slot = spectator.seat.index() - seats.start;
                self.seat(slot, spectator, seed, at);
                self.vacate(slot, at);
                self.minds[slot].orders.stays = true;
                errands.set(slot, Owner::Away);
            }
        }
        self.errands = Some(errands);
    }

    fn give_up_seat(&mut self, slot: usize, seat: usize, errands: &mut Errands, at: Situated) {
        let (Some(door), Some(home_door)) = (errands.door_of(slot), errands.walking.door_of(seat))
        else {
            return;
        };
        errands.cancel_trip(slot);
        let bidding = Some(Bidding::Move { seat: seat as u32, home_door });
        self.get_up(Trip { bidding, ..Trip::new(slot, door, Goal::Home) }, errands, at);
    }
}

impl Errands {
    /// Whether the person in this slot is getting up to leave it for good.
    pub(super) fn is_given_up(&self, slot: usize) -> bool {
        let moves = |trip: &Trip| matches!(trip.bidding, Some(Bidding::Move { .. }));
        self.trips.iter().any(|trip| trip.slot == slot && moves(trip))
    }
}
