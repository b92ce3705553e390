//! Sending people to other seats.

use super::{Crowd, Selection};
use crate::error::Error;
use crate::record::SpectatorId;
use crate::venue::SeatId;
use crate::walking::Walking;
use crate::zones::{Message, Move, ZoneId};

/// What someone still has of their old seat, until they are out of it.
#[derive(Clone, Copy)]
pub struct OldSeat {
    ticket: usize,
    pub zone: ZoneId,
    slot: usize,
}

impl Crowd {
    /// Gives `first` and the free seats after it in its section to these people, in their order.
    pub(super) fn move_people(
        &mut self,
        people: Selection,
        first: SeatId,
        walking: &Walking,
    ) -> Result<(), Error> {
        let taken = Err(Error::SeatTaken(first));
        if self.holder(first)?.is_some() {
            return taken;
        }
        self.select(people)?;
        // Two sections must agree on a move, so it is decided on the newest frame.
        self.collect_frame(true)?;
        if !self.is_free(first.index()) {
            return taken;
        }
        let section = self.venue.row_of(first).map(|row| row.section.index());
        let first = first.index();
        let end = section.map_or(first, |section| self.venue.sections[section].seats.end);
        let (mut people, mut moves, mut next) = (std::mem::take(&mut self.chosen), vec![], first);
        people.retain(|&id| {
            let free = (next..end).find(|&seat| self.is_free(seat));
            let Some(moved) = free.and_then(|seat| self.move_one(id, seat, walking)) else {
                return false;
            };
            next = moves.push_mut(moved).spectator.seat.index() + 1;
            true
        });
        self.chosen = people;
        self.scheduler.post(None, Message::Moves(moves.into()));
        Ok(())
    }

    /// Frees the old seats of those who have left them in the frame that has just come back.
    pub(super) fn free_old_seats(&mut self) {
        let frame = super::Frame::new(self.shown, self.scheduler.parts(), 0);
        self.old_seats.retain(|&id, old| {
            let is_there = frame.zone(old.zone)[old.slot].id == id;
            if !is_there {
                self.holders[old.ticket] = SpectatorId::NOBODY;
            }
            is_there
        });
    }

    /// Takes someone out of the seat that they were about to leave.
    pub(super) fn dismiss_from_old_seat(&mut self, person: SpectatorId) {
        if let Some(old) = self.old_seats.remove(&person) {
            self.holders[old.ticket] = SpectatorId::NOBODY;
            self.scheduler.post(Some(old.zone), Message::Dismiss(person));
        }
    }

    /// Whether nobody has a seat's ticket, and nobody has taken it without one.
    fn is_free(&self, seat: usize) -> bool {
        let sitter = self.venue.row_of(SeatId::at(seat)).map(|row| {
            let first = self.venue.sections[row.section.index()].seats.start;
            self.frame().zone(ZoneId(row.section.0))[seat - first].id
        });
        self.holders[seat] == SpectatorId::NOBODY && sitter == Some(SpectatorId::NOBODY)
    }

    /// None if they are not in their seat, or cannot get to the new one.
    fn move_one(&mut self, id: SpectatorId, seat: usize, walking: &Walking) -> Option<Move> {
        let (who, (zone, _)) = (self.spectators[id.index()], self.seat_of(id));
        let records = self.frame().zone(zone);
        let slot = records.iter().position(|record| record.id == id && record.is_present())?;
        let from = self.venue.sections[who.section.index()].seats.start + slot;
        let aisle = walking.network.doors[walking.door_of(seat)? as usize].aisle;
        let is_settled = !self.old_seats.contains_key(&id) && !self.newcomers.contains(&id);
        if !is_settled || !walking.can_walk(who.model, from, Some(aisle)) {
            return None;
        }
        let spectator = who.moved_to(self.venue.row_of(SeatId::at(seat))?.section, seat);
        (self.spectators[id.index()], self.holders[seat]) = (spectator, id);
        self.old_seats.insert(id, OldSeat { ticket: who.seat.index(), zone, slot });
        self.spots.remove(&id);
        Some(Move { from, spectator, seed: self.seed })
    }
}
