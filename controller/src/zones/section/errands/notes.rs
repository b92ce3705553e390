//! What a section does on word from the walkers: take someone back, make room, call a vendor.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::{Errands, Owner, SectionZone};
use crate::behaviour::{Priority, Situated};
use crate::catalogue::MotionId;
use crate::walking::{Gaits, Goal, Note, Visit};
use crate::zones::{Context, Message};

const TUCK_SECONDS: f32 = 3.2;
const CALL_SECONDS: f32 = 6.0;
const DRINK_SECONDS: f32 = 8.0;
/// A vendor's cry is answered this often, from one of this many seats by the aisle.
const CUSTOM: (f32, usize) = (0.6, 3);

impl SectionZone {
    pub fn read_note(&mut self, note: &Note, context: &mut Context) {
        let Some(mut errands) = self.errands.take() else { return };
        let (at, first_seat) = (context.situated(), errands.first_seat);
        let slot_of = |seat: u32| seat as usize - first_seat;
        let is = |seat: u32, owner: Owner| errands.owners[slot_of(seat)] == owner;
        match *note {
            Note::Handover(ref traveller) if is(traveller.walker.seat, Owner::Away) => {
                let (slot, seat) = (slot_of(traveller.walker.seat), traveller.walker.seat as usize);
                let (mut body, seat) = (self.people.body(slot), &errands.walking.venue.seats[seat]);
                body.restore(&traveller.body);
                body.end_blending();
                body.place(seat.position, seat.yaw, 1.6);
                self.occupy(slot, &mut errands, at);
                let Visit { next, spot, .. } = traveller.walker.visit;
                if let Some(goal) = next.filter(|&goal| goal != Goal::Home) {
                    self.send_off(slot, (goal, spot), &mut errands, at);
                } else if traveller.walker.carrying {
                    self.respond(slot, |gaits| gaits.drink, DRINK_SECONDS, &errands, at);
                }
            }
            Note::Gone { seat } if is(seat, Owner::Away) => {
                let for_good = self.minds[slot_of(seat)].sent_away;
                errands.set(slot_of(seat), if for_good { Owner::SentAway } else { Owner::Outside });
            }
            Note::Cleared { door } => *errands.leaving_by(door) -= 1,
            Note::Tuck { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.tuck, TUCK_SECONDS, &errands, at);
            }
            Note::Served { seat } => {
                self.respond(slot_of(seat), |gaits| gaits.drink, DRINK_SECONDS, &errands, at);
            }
            Note::Hawk { door } => self.call_vendor(door, &mut errands, context),
            Note::Recall { ref people, .. } => {
                for slot in 0..errands.owners.len() {
                    // Some have reached the street since the frame in which the host saw them.
                    let gone = [Owner::Away, Owner::Outside, Owner::SentAway];
                    if gone.contains(&errands.owners[slot])
                        && people.binary_search(&self.people.identities()[slot].id).is_ok()
                    {
                        self.occupy(slot, &mut errands, at);
                    }
                }
            }
            _ => {}
        }
        self.errands = Some(errands);
    }

    /// Has someone in their seat play a motion for a walker's sake. Says whether they do.
    fn respond(
        &mut self,
        slot: usize,
        motion: fn(Gaits) -> Option<MotionId>,
        seconds: f32,
        errands: &Errands,
        at: Situated,
    ) -> bool {
        let free = errands.owners[slot] == Owner::Here && self.priority(slot) < Priority::CARDS;
        let motion = self.gaits(errands, slot).and_then(motion).filter(|_| free);
        motion.inspect(|&motion| self.perform(slot, motion, Priority::CHANT, seconds, at)).is_some()
    }

    fn call_vendor(&mut self, door: u32, errands: &mut Errands, context: &mut Context) {
        let walking = Arc::clone(&errands.walking);
        let door = &walking.network.doors[door as usize];
        let inward = errands.random.below(CUSTOM.1.min(walking.venue.rows[door.row].seats.len()));
        let seat = if door.end == 0 { door.seat + inward } else { door.seat - inward };
        let slot = seat - errands.first_seat;
        let wants = errands.random.chance(CUSTOM.0) && self.priority(slot) == Priority::IDLE;
        if wants
            && self.respond(slot, |gaits| gaits.call, CALL_SECONDS, errands, context.situated())
        {
            let (id, position) =
                (self.people.identities()[slot].id, walking.venue.seats[seat].position.xz());
            context.send(
                walking.zone(door.aisle),
                Message::Walking(Note::Call { id, seat: seat as u32, position }),
            );
        }
    }
}
