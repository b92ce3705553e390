//! A section's comings and goings: who leaves their seat and when, and how they get it back.
//!
//! A seat keeps its owner's id and mind while they are away, so a staged cut can seat them at once.

mod messages;
mod scheduling;

use std::sync::Arc;

use stadium_profiling::profile;

use super::{Occupancy, SectionZone};
use crate::behaviour::Gates;
use crate::ids::WalkwayId;
use crate::random::Random;
use crate::time::WrappingMillis;
use crate::walking::{Errand, Gaits, Goal, InPassage, Traveller, Walker, Walking, Whereabouts};
use crate::zone::{Context, Message};

/// A section looks at who should go this often, in seconds.
const POLL_SECONDS: f32 = 0.5;
const ERRANDS_STREAM: u64 = 1 << 42;

#[derive(Clone)]
pub struct Errands {
    pub(super) walking: Arc<Walking>,
    first_row: usize,
    /// By row and end: the people on the way to that door.
    leaving: Vec<[u8; 2]>,
    /// How many have left their seats in the interval that began at this time.
    gone_in_interval: u32,
    interval_began: f64,
    random: Random,
}

impl Errands {
    fn leaving_by(&mut self, door: u32) -> &mut u8 {
        let door = &self.walking.network.doors[door as usize];
        &mut self.leaving[door.row - self.first_row][door.end]
    }

    fn aisle_of(&self, door: u32) -> WalkwayId {
        self.walking.network.doors[door as usize].aisle
    }
}

impl SectionZone {
    /// Lets its people walk.
    pub fn with_errands(self, walking: &Arc<Walking>, seed: u64, now: WrappingMillis) -> Self {
        let section = &walking.venue.sections[self.id.index()];
        let mut random = Random::new(seed, ERRANDS_STREAM | u64::from(self.id.0));
        let next_poll = now.after(POLL_SECONDS * random.unit());
        let errands = Errands {
            walking: Arc::clone(walking),
            first_row: section.rows.start,
            leaving: vec![[0; 2]; section.rows.len()],
            gone_in_interval: 0,
            interval_began: f64::NAN,
            random,
        };
        Self { errands: Some(Box::new(errands)), next_poll, ..self }
    }

    pub(super) fn run_errands(&mut self, context: &mut Context) {
        let is_due = context.at.now.has_reached(self.next_poll);
        let Some(mut errands) = self.errands.take_if(|_| is_due) else { return };
        profile!("errands");
        self.next_poll = context.at.now.after(POLL_SECONDS);
        self.follow_leavers(&errands.walking, context);
        match context.round.conditions.gates {
            Gates::Unopened => {}
            Gates::Open { since } if self.seats.count(Occupancy::Outside) > 0 => {
                self.let_in(&mut errands, since, context);
            }
            Gates::Open { .. } => self.send_someone(&mut errands, context),
            Gates::Leaving { since } => self.let_out(&mut errands, since, context),
        }
        self.errands = Some(errands);
    }

    fn gaits<'a>(&self, errands: &'a Errands, slot: usize) -> Option<&'a Gaits> {
        errands.walking.gaits[self.states[slot].identity.model.index()].as_ref()
    }

    /// The door that the person in a slot would take, if they can walk.
    pub(super) fn way_out(&self, errands: &Errands, slot: usize) -> Option<u32> {
        self.gaits(errands, slot).and(errands.walking.door_of(self.first_seat + slot))
    }

    /// A copy of the person in a slot, at their seat and about to leave by `door`.
    pub(super) fn traveller(
        &mut self,
        slot: usize,
        door: u32,
        goal: Goal,
        walking: &Walking,
        context: &Context,
    ) -> Traveller {
        let party = self.party_of(slot);
        let (seat, mind, body, at) =
            (self.first_seat + slot, &mut self.minds[slot], self.states[slot], context.at);
        let model = &at.reactions.catalogue.models[body.identity.model.index()];
        let (seed, place) = (mind.random.unit().to_bits().into(), &walking.venue.seats[seat]);
        let state = Whereabouts::Passage(InPassage::at_seat(seat as u32, door));
        let mut walker = Walker::new(body.id(), model, seed, (place.position, place.yaw), state);
        if party.len() > 1 {
            let models = &at.reactions.catalogue.models;
            let ages =
                self.states[party.clone()].iter().map(|it| models[it.identity.model.index()].age);
            walker.join((self.first_seat + party.start) as u32, slot - party.start, ages);
        }
        let home_door = walking.door_of(seat).unwrap_or(door);
        walker.errand = Errand { goal, seat: seat as u32, home_door, ..Errand::default() };
        Traveller { walker, body }
    }

    /// Hands someone to the aisle at `door`.
    pub(super) fn set_off(
        &mut self,
        (slot, door): (usize, u32),
        traveller: Traveller,
        errands: &mut Errands,
        context: &mut Context,
    ) {
        self.vacate(slot, Occupancy::Away, context);
        *errands.leaving_by(door) += 1;
        context.send(errands.walking.zone(errands.aisle_of(door)), Message::Handover(traveller));
    }
}
