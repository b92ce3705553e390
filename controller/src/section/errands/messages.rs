//! What a section does on word from the walkers: take someone back, make room, call a vendor.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::{Errands, Occupancy, SectionZone};
use crate::behaviour::{Act, Choice, Cue, Priority, SituationId};
use crate::catalogue::{FaceId, MotionId};
use crate::record::{Flags, SpectatorId};
use crate::walking::{Gaits, Traveller, Walker};
use crate::zone::{Context, Message};

const TUCK_SECONDS: f32 = 3.2;
const CALL_SECONDS: f32 = 6.0;
const DRINK_SECONDS: f32 = 8.0;
/// A vendor's cry is answered this often, from one of this many seats by the aisle.
const PURCHASE_CHANCE: f32 = 0.6;
const PURCHASE_SEATS: usize = 3;

impl SectionZone {
    pub(in crate::section) fn hear_from_walkers(
        &mut self,
        message: &Message,
        context: &mut Context,
    ) {
        let Some(mut errands) = self.errands.take() else { return };
        let first_seat = self.first_seat;
        let slot_of = |seat: u32| seat as usize - first_seat;
        match *message {
            Message::Handover(ref traveller) => self.take_back(traveller, &errands, context),
            Message::Gone { person, for_good } => _ = self.mark_outside(person, for_good),
            Message::WalkedOut(ref traveller) => {
                let Walker { id, orders, .. } = traveller.walker;
                if let Some(slot) = self.mark_outside(id, orders.sent_away) {
                    self.see_off(slot, traveller, &errands.walking, context);
                }
            }
            Message::Cleared { door } => {
                // Someone who turned round at their seat was never counted.
                *errands.leaving_by(door) = errands.leaving_by(door).saturating_sub(1);
            }
            Message::Tuck { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.tuck, TUCK_SECONDS, &errands, context);
            }
            Message::Served { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.drink, DRINK_SECONDS, &errands, context);
            }
            Message::VendorCry { door } => self.call_vendor(door, &mut errands, context),
            _ => {}
        }
        self.errands = Some(errands);
    }

    /// Returns their slot, unless the host has put them somewhere meanwhile.
    fn mark_outside(&mut self, person: SpectatorId, for_good: bool) -> Option<usize> {
        let slot = self.slot_of(person, 0).filter(|&it| self.seats[it] == Occupancy::Away)?;
        self.seats.set(slot, if for_good { Occupancy::SentAway } else { Occupancy::Outside });
        Some(slot)
    }

    fn take_back(
        &mut self,
        Traveller { walker, body }: &Traveller,
        errands: &Errands,
        context: &mut Context,
    ) {
        let Some(slot) = self.slot_of(walker.id, walker.errand.seat as usize - self.first_seat)
        else {
            return;
        };
        // After a skip, or if someone else took the seat just as the host gave it away.
        let jumps =
            walker.position.distance(self.venue.seats[self.first_seat + slot].position) > 0.5;
        self.states[slot] = *body;
        self.states[slot].identity.flags = Flags::ABSENT;
        self.occupy(slot, context, |actor| {
            actor.body.end_blending();
            actor.mind.orders.stays = walker.orders.stays;
            if jumps {
                actor.settle();
                actor.body.teleport();
            }
        });
        if walker.errand.carrying {
            self.respond(slot, |gaits| gaits.drink, DRINK_SECONDS, errands, context);
        }
    }

    /// Has someone in their seat play a motion for a walker's sake. Says whether they do.
    fn respond(
        &mut self,
        slot: usize,
        motion: fn(&Gaits) -> Option<MotionId>,
        seconds: f32,
        errands: &Errands,
        context: &mut Context,
    ) -> bool {
        let free =
            self.seats[slot] == Occupancy::Here && self.minds[slot].priority() < Priority::CARDS;
        let Some(motion) = self.gaits(errands, slot).and_then(motion).filter(|_| free) else {
            return false;
        };
        let (at, mind) = (context.at, &mut self.minds[slot]);
        let Some(motion) = at.reactions.stand_ins.alike(motion, mind.traits, &mut mind.random)
        else {
            return false;
        };
        let motion = at.reactions.variants.motion(motion, mind.traits);
        self.direct(slot, context, |actor| {
            let face = at.reactions.variants.face(FaceId(0), actor.body.id());
            let cue = Cue::new(SituationId::CALM, Priority::CHANT, at.now);
            let act = Act::new(&Choice::plain(motion, face), cue, at.now.after(seconds));
            let started = actor.mind.act.is_some_and(|act| act.started && act.motion == motion);
            (actor.mind.act, actor.mind.cue) = (Some(Act { started, ..act }), None);
        });
        true
    }

    fn call_vendor(&mut self, door: u32, errands: &mut Errands, context: &mut Context) {
        let walking = Arc::clone(&errands.walking);
        let door = &walking.network.doors[door as usize];
        let inward =
            errands.random.below(PURCHASE_SEATS.min(walking.venue.rows[door.row].seats.len()));
        let seat = if door.end == 0 { door.seat + inward } else { door.seat - inward };
        let slot = seat - self.first_seat;
        let wants =
            errands.random.chance(PURCHASE_CHANCE) && self.minds[slot].priority() == Priority::IDLE;
        if wants && self.respond(slot, |gaits| gaits.call, CALL_SECONDS, errands, context) {
            let (id, position) = (self.states[slot].id(), walking.venue.seats[seat].position.xz());
            context
                .send(walking.zone(door.aisle), Message::Call { id, seat: seat as u32, position });
        }
    }
}
