//! Those who came together: who they are, and the motions that two of them share.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::{Occupancy, SectionZone};
use crate::ids::SeatId;
use crate::venue::{Seat, plan};
use crate::zone::Context;

/// A motion for two is made for neighbouring seats, and bears places this far off, in metres.
const PAIR_TOLERANCE: f32 = 0.14;
/// No other two within this many seats play the same motion.
const UNLIKE_SEATS: usize = 6;
/// In one section and one tick. Any more go without, so that nothing is allocated.
pub const MOST_INVITATIONS: usize = 16;

impl SectionZone {
    /// The slots of someone's party, from its left to its right. They may be away.
    pub(super) fn party_of(&self, slot: usize) -> Range<usize> {
        let row = self.venue.row_of(SeatId::at(self.first_seat + slot));
        let row =
            row.map_or(0..0, |it| it.seats.start - self.first_seat..it.seats.end - self.first_seat);
        let are_together = |left: usize| {
            self.minds[left].traits.company()[1]
                && self.minds[left + 1].traits.company()[0]
                && [left, left + 1].iter().all(|&it| self.seats[it] != Occupancy::Free)
        };
        let before = (row.start..slot).rev().take_while(|&left| are_together(left)).count();
        let after = (slot + 1..row.end).take_while(|&right| are_together(right - 1)).count();
        slot - before..slot + 1 + after
    }

    /// Has someone hug a companion or slap their hand, if one is free.
    #[cold]
    pub(super) fn invite(&mut self, slot: usize, context: &mut Context) {
        let party = self.party_of(slot);
        // The first of each two has the second on their left.
        let mut sides = [[slot, slot.wrapping_sub(1)], [slot + 1, slot]];
        sides.rotate_left(self.minds[slot].random.below(2));
        for two in sides.into_iter().filter(|two| two.iter().all(|it| party.contains(it))) {
            let [first, second] = two.map(|it| self.venue.seats[self.first_seat + it]);
            let beside = first.position.xz() + plan::left(first.yaw) * Seat::PITCH;
            let are_free = beside.distance(second.position.xz()) < PAIR_TOLERANCE
                && two.into_iter().all(|it| {
                    self.seats[it] == Occupancy::Here
                        && self.act(it, context, |actor| actor.is_free_to_pair())
                });
            if !are_free {
                continue;
            }
            let (people, transitions) =
                (two.map(|it| self.minds[it].traits), &context.at.reactions.transitions);
            let nearby =
                slot.saturating_sub(UNLIKE_SEATS)..self.states.len().min(slot + UNLIKE_SEATS + 1);
            let is_nearby =
                |motion| self.states[nearby.clone()].iter().any(|it| it.identity.body[1] == motion);
            let motions = transitions.pair(people, is_nearby, &mut self.minds[slot].random);
            for (it, motion) in two.into_iter().zip(motions.into_iter().flatten()) {
                let ends = self.act(it, context, |actor| actor.pair(motion));
                self.alarms.wake_by(it, ends);
            }
            return;
        }
    }
}
