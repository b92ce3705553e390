//! A section's comings and goings: who leaves their seat and when, and how they get it back.
//!
//! A seat keeps its owner's id, mind and a calm pose while they are away, with its record flagged
//! absent. So a staged cut can seat them at once.

mod moves;
mod notes;
mod orders;
mod turns;

use std::sync::Arc;

use glam::Vec2;
use stadium_profiling::profile;

use super::SectionZone;
use crate::behaviour::{Act, Choice, Cue, Priority, Situated, SituationId};
use crate::catalogue::{FaceId, MotionId};
use crate::random::Random;
use crate::record::{Flags, SpectatorId};
use crate::time::Moment;
use crate::venue::SectionId;
use crate::walking::{Gaits, Gates, Goal, Note, Traveller, Visit, Walker, Walking, WayId};
use crate::zones::{Context, Message};

/// A section looks at who should go this often, in seconds.
const LOOK_SECONDS: f32 = 0.5;
/// Until the end, hardly more than this many in a section are getting up at once.
const USUAL_TRIPS: usize = 8;
const ERRANDS_STREAM: u64 = 1 << 42;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Nobody,
    Here,
    Rising,
    Away,
    Outside,
    /// Outside, and not to be let in again.
    SentAway,
}

/// A walk that starts once its walker has stood up.
#[derive(Clone, Copy)]
struct Trip {
    slot: usize,
    door: u32,
    goal: Goal,
    /// The slot that they come back to.
    home: usize,
    /// None for a walk of their own.
    bidding: Option<Bidding>,
}

/// What the host's order adds to a trip's goal.
#[derive(Clone, Copy)]
enum Bidding {
    Visit { spot: Vec2 },
    Move { seat: u32, home_door: u32 },
}

impl Trip {
    fn new(slot: usize, door: u32, goal: Goal) -> Self {
        Self { slot, door, goal, home: slot, bidding: None }
    }
}

/// What every tick reads comes first.
#[repr(C)]
pub struct Errands {
    next_look: Moment,
    trips: Vec<Trip>,
    walking: Arc<Walking>,
    first_seat: usize,
    first_row: usize,
    /// By slot.
    owners: Vec<Owner>,
    /// By row and end: the people on the way to that door.
    leaving: Vec<[u8; 2]>,
    /// How many owners are not `Here`, `Outside` or `Nobody`; and how many are `Outside`.
    away: u32,
    outside: u32,
    random: Random,
}

impl Errands {
    fn set(&mut self, slot: usize, owner: Owner) {
        let old = std::mem::replace(&mut self.owners[slot], owner);
        let away = |owner| u32::from(matches!(owner, Owner::Rising | Owner::Away));
        self.away = self.away + away(owner) - away(old);
        self.outside =
            self.outside + u32::from(owner == Owner::Outside) - u32::from(old == Owner::Outside);
    }

    fn leaving_by(&mut self, door: u32) -> &mut u8 {
        let door = &self.walking.network.doors[door as usize];
        &mut self.leaving[door.row - self.first_row][door.end]
    }

    fn door_of(&self, slot: usize) -> Option<u32> {
        self.walking.door_of(self.first_seat + slot)
    }

    fn aisle_of(&self, door: u32) -> WayId {
        self.walking.network.doors[door as usize].aisle
    }

    /// The first slot with such an owner, from a random one on.
    fn any(&mut self, owner: Owner) -> Option<usize> {
        let (count, start) = (self.owners.len(), self.random.below(self.owners.len()));
        (start..count).chain(0..start).find(|&slot| self.owners[slot] == owner)
    }
}

impl SectionZone {
    /// Lets its people walk. Before the gates open, those who can reach their seats are outside.
    pub fn with_errands(mut self, walking: &Arc<Walking>, seed: u64, at: Situated) -> Self {
        let SectionId(id) = self.id;
        let section = &walking.venue.sections[self.id.index()];
        let mut random = Random::new(seed, ERRANDS_STREAM | u64::from(id));
        let owner = |slot| if self.is_present(slot) { Owner::Here } else { Owner::Nobody };
        let mut errands = Errands {
            next_look: at.now.after(LOOK_SECONDS * random.unit()),
            trips: Vec::with_capacity(USUAL_TRIPS),
            walking: Arc::clone(walking),
            first_seat: section.seats.start,
            first_row: section.rows.start,
            owners: (0..section.seats.len()).map(owner).collect(),
            leaving: vec![[0; 2]; section.rows.len()],
            away: 0,
            outside: 0,
            random,
        };
        for slot in (0..section.seats.len()).filter(|_| at.conditions.gates == Gates::Unopened) {
            if self.is_present(slot)
                && self.gaits(&errands, slot).and(errands.door_of(slot)).is_some()
            {
                self.vacate(slot, at);
                errands.set(slot, Owner::Outside);
            }
        }
        Self { errands: Some(Box::new(errands)), ..self }
    }

    /// Runs after the sweep, so that whoever leaves is drawn here in this tick and there in the next.
    pub(super) fn run_errands(&mut self, context: &mut Context) {
        let due = |errands: &mut Box<Errands>| {
            !errands.trips.is_empty() || context.now().has_reached(errands.next_look)
        };
        let Some(mut errands) = self.errands.take_if(due) else { return };
        profile!("errands");
        if context.now().has_reached(errands.next_look) {
            errands.next_look = context.now().after(LOOK_SECONDS);
            match context.tick.conditions.gates {
                Gates::Unopened => {}
                Gates::Open { since } if errands.outside > 0 => {
                    self.let_in(&mut errands, since, context)
                }
                Gates::Open { .. } => self.send_someone(&mut errands, context.situated()),
                Gates::Leaving { since } => self.let_out(&mut errands, since, context.situated()),
            }
        }
        for index in (0..errands.trips.len()).rev() {
            if self.set_off(errands.trips[index], &mut errands, context) {
                errands.trips.swap_remove(index);
            }
        }
        self.errands = Some(errands);
    }

    fn gaits(&self, errands: &Errands, slot: usize) -> Option<Gaits> {
        errands.walking.gaits[self.people.identities()[slot].model.index()]
    }

    fn priority(&self, slot: usize) -> Priority {
        self.minds[slot].act.map_or(Priority::IDLE, |act| act.priority)
    }

    fn perform(
        &mut self,
        slot: usize,
        motion: MotionId,
        priority: Priority,
        seconds: f32,
        at: Situated,
    ) {
        self.direct(slot, at, |actor| {
            let cue = Cue::new(SituationId::CALM, priority, at.now);
            let act = Act::new(&Choice::plain(motion, FaceId(0)), cue, at.now.after(seconds));
            let started = actor.mind.act.is_some_and(|act| act.started && act.motion == motion);
            (actor.mind.act, actor.mind.cue) = (Some(Act { started, ..act }), None);
        });
    }

    fn get_up(&mut self, trip: Trip, errands: &mut Errands, at: Situated) {
        let Some(gaits) = self.gaits(errands, trip.slot) else { return };
        self.perform(trip.slot, gaits.idle, Priority::CARDS, 60.0, at);
        errands.set(trip.slot, Owner::Rising);
        *errands.leaving_by(trip.door) += 1;
        errands.trips.push(trip);
    }

    /// Hands someone who has stood up to their aisle. Says whether the trip is no longer pending.
    fn set_off(&mut self, mut trip: Trip, errands: &mut Errands, context: &mut Context) -> bool {
        let (slot, idle) = (trip.slot, self.gaits(errands, trip.slot).map(|gaits| gaits.idle));
        let act = self.minds[slot]
            .act
            .filter(|act| Some(act.motion) == idle && act.priority == Priority::CARDS);
        let Some(act) = act else {
            // A staged cut or a card stunt has other plans for them. An order outlasts those.
            if let Some(idle) = idle.filter(|_| trip.bidding.is_some()) {
                if self.priority(slot) < Priority::DIRECTED {
                    self.perform(slot, idle, Priority::CARDS, 60.0, context.situated());
                }
                return false;
            }
            errands.set(slot, Owner::Here);
            *errands.leaving_by(trip.door) -= 1;
            return true;
        };
        if !act.started || self.people.body(slot).fade_left() > 0.0 {
            return false;
        }
        if trip.home != slot && errands.owners[trip.home] != Owner::Nobody {
            (trip.home, trip.goal) = (slot, Goal::Stand);
        }
        let traveller = self.traveller(trip, errands, context);
        self.vacate(slot, context.situated());
        if trip.home != slot {
            let seat = errands.walking.venue.seats[errands.first_seat + trip.home];
            let calm = self.people.body(slot).lift();
            self.people.body(slot).identity.id = SpectatorId::NOBODY;
            self.people.body(trip.home).restore(&calm);
            self.people.body(trip.home).place(seat.position, seat.yaw, 1.2);
            self.minds[trip.home] = self.minds[slot];
            errands.set(slot, Owner::Nobody);
        }
        errands.set(trip.home, Owner::Away);
        if let Some(Bidding::Move { .. }) = trip.bidding {
            self.people.body(slot).identity.id = SpectatorId::NOBODY;
            errands.set(slot, Owner::Nobody);
        }
        let aisle = errands.walking.zone(errands.aisle_of(trip.door));
        context.send(aisle, Message::Walking(Note::Handover(traveller)));
        true
    }

    fn traveller(&mut self, trip: Trip, errands: &Errands, context: &Context) -> Traveller {
        let body = self.people.body(trip.slot).lift();
        let seat = &errands.walking.venue.seats[errands.first_seat + trip.slot];
        let model = &context.world.repertoire.catalogue.models[body.identity.model.index()];
        let seed = self.minds[trip.slot].random.unit().to_bits().into();
        let mut walker = Walker {
            goal: trip.goal,
            door: trip.door,
            waypoint: (errands.first_seat + trip.slot) as u32,
            seat: (errands.first_seat + trip.home) as u32,
            home_door: errands.door_of(trip.home).unwrap_or(trip.door),
            ..Walker::new(body.identity.id, model, seed, seat.position, seat.yaw)
        };
        walker.visit = Visit { directed: trip.bidding.is_some(), ..Visit::default() };
        match trip.bidding {
            Some(Bidding::Visit { spot }) => walker.visit.spot = spot,
            Some(Bidding::Move { seat, home_door }) => {
                (walker.seat, walker.home_door) = (seat, home_door)
            }
            None => {}
        }
        Traveller { walker, body }
    }

    fn vacate(&mut self, slot: usize, at: Situated) {
        self.present[usize::from(self.minds[slot].sympathy() < 0.0)] -= 1;
        self.direct(slot, at, |actor| {
            actor.settle();
            (actor.mind.act, actor.mind.cue) = (None, None);
            actor.body.set_sympathy(0.0);
            actor.body.identity.flags = Flags::ABSENT;
        });
    }

    fn occupy(&mut self, slot: usize, errands: &mut Errands, at: Situated) {
        errands.set(slot, Owner::Here);
        self.present[usize::from(self.minds[slot].sympathy() < 0.0)] += 1;
        self.direct(slot, at, |actor| {
            actor.body.set_sympathy(actor.mind.sympathy());
            actor.body.identity.flags = Flags::default();
        });
    }
}
