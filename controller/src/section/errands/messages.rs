//! What a section does on word from the walkers: take someone back, make room, call a vendor.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::{Errands, Occupancy, SectionZone};
use crate::behaviour::{Act, Choice, Cue, DecisionContext, Priority, SituationId};
use crate::catalogue::{FaceId, MotionId};
use crate::walking::{Gaits, Traveller};
use crate::zone::{Context, Message};

const TUCK_SECONDS: f32 = 3.2;
const CALL_SECONDS: f32 = 6.0;
const DRINK_SECONDS: f32 = 8.0;
/// A vendor's cry is answered this often, from one of this many seats by the aisle.
const CUSTOM: (f32, usize) = (0.6, 3);

impl SectionZone {
    pub(in crate::section) fn hear_from_walkers(
        &mut self,
        message: &Message,
        context: &mut Context,
    ) {
        let Some(mut errands) = self.errands.take() else { return };
        let (at, first_seat) = (context.decision_context(), self.first_seat);
        let slot_of = |seat: u32| seat as usize - first_seat;
        match *message {
            Message::Handover(ref traveller) => self.take_back(traveller, &errands, at),
            Message::Gone { person, for_good } => {
                if let Some(slot) =
                    self.slot_of(person, 0).filter(|&it| self.seats[it] == Occupancy::Away)
                {
                    self.seats
                        .set(slot, if for_good { Occupancy::SentAway } else { Occupancy::Outside });
                }
            }
            Message::Cleared { door } => {
                // Someone who turned round at their seat was never counted.
                *errands.leaving_by(door) = errands.leaving_by(door).saturating_sub(1);
            }
            Message::Tuck { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.tuck, TUCK_SECONDS, &errands, at);
            }
            Message::Served { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.drink, DRINK_SECONDS, &errands, at);
            }
            Message::VendorCry { door } => self.call_vendor(door, &mut errands, context),
            _ => {}
        }
        self.errands = Some(errands);
    }

    fn take_back(
        &mut self,
        Traveller { walker, body: state }: &Traveller,
        errands: &Errands,
        at: DecisionContext,
    ) {
        let reached = walker.errand.seat as usize - self.first_seat;
        let Some(slot) = self.slot_of(walker.id, reached) else { return };
        let (mut body, seat) =
            (self.people.body(slot), &errands.walking.venue.seats[self.first_seat + slot]);
        body.restore(state);
        body.end_blending();
        body.place(seat.position, seat.yaw, 1.6);
        self.occupy(slot, at);
        self.minds[slot].orders.stays = walker.orders.stays;
        if slot != reached {
            // Someone else took the seat in the very tick in which the host gave it away.
            self.teleport(slot);
        }
        if walker.errand.carrying {
            self.respond(slot, |gaits| gaits.drink, DRINK_SECONDS, errands, at);
        }
    }

    /// Has someone in their seat play a motion for a walker's sake. Says whether they do.
    fn respond(
        &mut self,
        slot: usize,
        motion: fn(Gaits) -> Option<MotionId>,
        seconds: f32,
        errands: &Errands,
        at: DecisionContext,
    ) -> bool {
        let free =
            self.seats[slot] == Occupancy::Here && self.minds[slot].priority() < Priority::CARDS;
        let Some(motion) = self.gaits(errands, slot).and_then(motion).filter(|_| free) else {
            return false;
        };
        self.direct(slot, at, |actor| {
            let cue = Cue::new(SituationId::CALM, Priority::CHANT, at.now);
            let act = Act::new(&Choice::plain(motion, FaceId(0)), cue, at.now.after(seconds));
            let started = actor.mind.act.is_some_and(|act| act.started && act.motion == motion);
            (actor.mind.act, actor.mind.cue) = (Some(Act { started, ..act }), None);
        });
        true
    }

    fn call_vendor(&mut self, door: u32, errands: &mut Errands, context: &mut Context) {
        let walking = Arc::clone(&errands.walking);
        let door = &walking.network.doors[door as usize];
        let inward = errands.random.below(CUSTOM.1.min(walking.venue.rows[door.row].seats.len()));
        let seat = if door.end == 0 { door.seat + inward } else { door.seat - inward };
        let slot = seat - self.first_seat;
        let wants =
            errands.random.chance(CUSTOM.0) && self.minds[slot].priority() == Priority::IDLE;
        if wants
            && self.respond(
                slot,
                |gaits| gaits.call,
                CALL_SECONDS,
                errands,
                context.decision_context(),
            )
        {
            let (id, position) =
                (self.people.identities()[slot].id, walking.venue.seats[seat].position.xz());
            context
                .send(walking.zone(door.aisle), Message::Call { id, seat: seat as u32, position });
        }
    }
}
