//! Whose turn it is to go: on an errand, out at the end, or in at the gates.

use super::{Errands, Occupancy, POLL_SECONDS, SectionZone};
use crate::behaviour::{Gates, Priority};
use crate::catalogue::FaceId;
use crate::ids::WalkwayId;
use crate::random::Random;
use crate::state::Clock;
use crate::venue::Accommodation;
use crate::walking::{Goal, InPassage, Walking, Whereabouts};
use crate::zone::{Context, Message};

/// The share of a section that is away at any time in play.
const AWAY_SHARE: f32 = 0.0094;
/// Nobody sets off when an interval has less than this left.
const LAST_CALL_SECONDS: f32 = 180.0;
/// The mean time before a free turn to go is taken up.
const HESITATION_SECONDS: f32 = 7.0;
/// Fractions of a turn pass from section to section in this time, so that small ones get theirs.
const ROTA_SECONDS: f64 = 900.0;
/// The share of those who get up who would take a better seat.
const SEAT_HUNTERS: f32 = 0.15;
/// The share who take a companion along, where their section has a turn for one.
const ACCOMPANIED: f32 = 0.6;
/// Each row starts to leave at a time of its own after the end, a few people at a time.
const LINGER_SECONDS: [f32; 2] = [6.0, 28.0];
const LEAVING_AT_ONCE: u8 = 3;
/// People come in over this share of their aisle's capacity, and wait if their gate has a backlog.
const ARRIVING_LOAD: f32 = 0.75;
/// On a terrace an aisle serves longer rows, and many have no other aisle, so it fills more slowly.
const TERRACE_ARRIVING_LOAD: f32 = 0.45;
const LONGEST_BACKLOG: usize = 24;
/// The wait at a portal past which nobody else is let in at the gates nearby.
const JAM_SECONDS: f32 = 40.0;

impl SectionZone {
    /// Keeps the number who are away at the section's share.
    pub(super) fn send_someone(&mut self, errands: &mut Errands, context: &mut Context) {
        let (at, away) = (context.at, self.seats.count(Occupancy::Away));
        let people = (self.seats.count(Occupancy::Here) + away) as f32;
        // The golden ratio spreads the sections' fractions evenly.
        let fraction = (f64::from(self.id.0) * 0.618_034 + at.time / ROTA_SECONDS).fract() as f32;
        let turns = |share: f32| (share * people + fraction) as u32;
        let (turns, away) = match at.conditions.interval {
            Some(interval) if interval.is_in_its_rush(at.time) => {
                if errands.interval_began != interval.began {
                    (errands.interval_began, errands.gone_in_interval) = (interval.began, away);
                }
                (turns(interval.share), errands.gone_in_interval)
            }
            Some(interval) if interval.ends_within(LAST_CALL_SECONDS, at.time) => return,
            _ => (turns(AWAY_SHARE), away),
        };
        let free = turns.saturating_sub(away) as f32;
        if free == 0.0 || !errands.random.chance(free * POLL_SECONDS / HESITATION_SECONDS) {
            return;
        }
        let any = self.seats.any(Occupancy::Here, &mut errands.random);
        let Some(slot) = any.filter(|&slot| self.is_free_to_go(slot)) else { return };
        let Some(door) = self.way_out(errands, slot) else { return };
        errands.gone_in_interval += 1;
        let hunts = errands.random.chance(SEAT_HUNTERS);
        let better = self.seats.any(Occupancy::Free, &mut errands.random).and_then(|other| {
            let to = errands.walking.door_of(self.first_seat + other)?;
            let is_nearer =
                other < slot && to != door && errands.aisle_of(to) == errands.aisle_of(door);
            (hunts && is_nearer).then_some((other, to))
        });
        let mut traveller = self.traveller(slot, door, Goal::Concession, &errands.walking, context);
        let Some((other, home_door)) = better else {
            self.set_off((slot, door), traveller, errands, context);
            if free >= 2.0 && errands.random.chance(ACCOMPANIED) {
                self.send_a_companion(slot, door, errands, context);
            }
            return;
        };
        let errand = &mut traveller.walker.errand;
        (errand.goal, errand.seat, errand.home_door) =
            (Goal::Home, (self.first_seat + other) as u32, home_door);
        self.set_off((slot, door), traveller, errands, context);
        // The new seat waits for them as the old one would have.
        (self.states[other], self.minds[other]) = (self.states[slot], self.minds[slot]);
        self.seats.set(other, Occupancy::Away);
        self.seats.set(slot, Occupancy::Free);
    }

    fn is_free_to_go(&self, slot: usize) -> bool {
        self.minds[slot].priority() <= Priority::CHANT && !self.minds[slot].orders.are_given()
    }

    fn send_a_companion(
        &mut self,
        slot: usize,
        door: u32,
        errands: &mut Errands,
        context: &mut Context,
    ) {
        let comes = |&other: &usize| {
            other.abs_diff(slot) == 1
                && self.seats[other] == Occupancy::Here
                && self.is_free_to_go(other)
                && self.way_out(errands, other) == Some(door)
        };
        let Some(other) = self.party_of(slot).find(comes) else { return };
        errands.gone_in_interval += 1;
        let traveller = self.traveller(other, door, Goal::Concession, &errands.walking, context);
        self.set_off((other, door), traveller, errands, context);
    }

    /// Each door draws on its row as fast as its aisle takes people, so a slow aisle gets fewer.
    pub(super) fn let_out(&mut self, errands: &mut Errands, since: f64, context: &mut Context) {
        let at = context.at;
        for row in errands.first_row..errands.first_row + errands.leaving.len() {
            let linger = Random::new(since.to_bits(), row as u64).between(LINGER_SECONDS);
            if at.time < since + f64::from(linger) || self.seats.count(Occupancy::Here) == 0 {
                continue;
            }
            let seats = &errands.walking.venue.rows[row].seats;
            let slots = seats.start - self.first_seat..seats.end - self.first_seat;
            for (end, door) in errands.walking.network.row_doors[row].into_iter().enumerate() {
                let Some(door) = door.filter(|&door| *errands.leaving_by(door) < LEAVING_AT_ONCE)
                else {
                    continue;
                };
                let mut here = slots.clone().filter(|&slot| self.would_leave(slot, errands));
                let ends = here.next().map(|first| [first, here.next_back().unwrap_or(first)]);
                let has_two_doors = errands.walking.network.row_doors[row][1 - end].is_some();
                let ends = ends.filter(|&ends| {
                    !(has_two_doors && self.last_party_goes_by(ends) == Some(1 - end))
                });
                if let Some(slot) = ends.map(|ends| ends[end]) {
                    let traveller =
                        self.traveller(slot, door, Goal::Street, &errands.walking, context);
                    self.set_off((slot, door), traveller, errands, context);
                }
            }
        }
    }

    /// Where all who are left in a row, between these slots, are of one party that has begun to
    /// leave: the end of the row that it goes by.
    fn last_party_goes_by(&self, [first, last]: [usize; 2]) -> Option<usize> {
        let party = Some(self.party_of(first)).filter(|party| party.contains(&last))?;
        match [party.start, party.end - 1].map(|slot| self.seats[slot] == Occupancy::Here) {
            [false, true] => Some(0),
            [true, false] => Some(1),
            _ => None,
        }
    }

    fn would_leave(&self, slot: usize, errands: &Errands) -> bool {
        self.seats[slot] == Occupancy::Here
            && self.gaits(errands, slot).is_some()
            && self.minds[slot].priority() < Priority::DIRECTED
            && !self.minds[slot].orders.stays
    }

    /// Lets in or out as many as the aisles would have carried in the time that was skipped.
    pub(in crate::section) fn skip_errands(&mut self, seconds: f32, context: &mut Context) {
        let Some(mut errands) = self.errands.take() else { return };
        let (gates, time) = (context.round.conditions.gates, context.at.time);
        for slot in 0..self.minds.len() {
            let Some(door) = self.way_out(&errands, slot) else { continue };
            let has_had_time = |since: f64, errands: &mut Errands| {
                let left =
                    errands.seconds_to_fill(door) - ((time - since) as f32 - seconds).max(0.0);
                errands.random.chance(seconds / left.max(1.0))
            };
            match gates {
                Gates::Open { since }
                    if self.seats[slot] == Occupancy::Outside
                        && has_had_time(since, &mut errands) =>
                {
                    self.occupy(slot, context, |actor| {
                        actor.settle();
                        actor.body.teleport();
                    });
                }
                Gates::Leaving { since }
                    if self.would_leave(slot, &errands) && has_had_time(since, &mut errands) =>
                {
                    self.leave(slot, Occupancy::Outside, context);
                }
                _ => {}
            }
        }
        self.errands = Some(errands);
    }

    pub(super) fn let_in(&mut self, errands: &mut Errands, since: f64, context: &mut Context) {
        let Some(slot) = self.seats.any(Occupancy::Outside, &mut errands.random) else { return };
        let Some(door) = self.way_out(errands, slot) else { return };
        let is_open = |gate| !context.snapshot(errands.walking.zone(gate)).walkway.closed;
        let Some(gate) = errands.walking.open_gate(door, is_open) else { return };
        let whole = errands.seconds_to_fill(door);
        let left = (whole - (context.at.time - since) as f32).max(10.0);
        // Latecomers come no faster than the rest: a rush would crush at the aisle, and take longer.
        let people_a_second = (self.seats.count(Occupancy::Outside) as f32 / left)
            .min(self.minds.len() as f32 / whole);
        let backlog = context.snapshot(errands.walking.zone(gate)).walkway.backlog;
        let party = self.party_of(slot).filter(|&it| self.seats[it] == Occupancy::Outside);
        if backlog < LONGEST_BACKLOG
            && !is_jammed(&errands.walking, [gate, errands.aisle_of(door)], context)
            && errands.random.chance(people_a_second * POLL_SECONDS / party.count() as f32)
        {
            for slot in self.party_of(slot) {
                self.send_to_the_gate(slot, gate, errands, context);
            }
        }
    }

    fn send_to_the_gate(
        &mut self,
        slot: usize,
        gate: WalkwayId,
        errands: &mut Errands,
        context: &mut Context,
    ) {
        let way_in = self.gaits(errands, slot).map(|it| it.idle).zip(self.way_out(errands, slot));
        let Some((idle, door)) = way_in.filter(|_| self.seats[slot] == Occupancy::Outside) else {
            return;
        };
        let mut traveller = self.traveller(slot, door, Goal::Home, &errands.walking, context);
        traveller.walker.state = Whereabouts::Passage(InPassage::default());
        let rate = context.at.reactions.motion(idle).seconds.recip();
        traveller.body.edit(&context.round.environment, |body| {
            body.play(idle, Clock::looping(0.0, rate), 0.0);
            body.show_face(FaceId(0), context.at.face_clock(FaceId(0), &mut errands.random), 0.0);
        });
        self.seats.set(slot, Occupancy::Away);
        context.send(errands.walking.zone(gate), Message::Handover(traveller));
    }
}

impl Errands {
    /// Each row opens onto two aisles, so an aisle serves half the seats of its rows.
    fn seconds_to_fill(&self, door: u32) -> f32 {
        let aisle = &self.walking.network.corridors[self.aisle_of(door).index()];
        let venue = &self.walking.venue;
        let load = match venue.sections[venue.rows[self.first_row].section.index()].accommodation {
            Accommodation::Terrace => TERRACE_ARRIVING_LOAD,
            _ => ARRIVING_LOAD,
        };
        20.0 + aisle.seats as f32 / 2.0 / (aisle.capacity * load)
    }
}

/// Whether people queue for long on a floor that one of these passages opens onto. More who came in
/// would only crush them.
fn is_jammed(walking: &Walking, passages: [WalkwayId; 2], context: &Context) -> bool {
    let mouths = passages.into_iter().flat_map(|passage| walking.network.portals_of(passage));
    let mut floors = mouths.map(|portal| walking.zone(walking.network.portals[portal].to));
    floors.any(|floor| context.snapshot(floor).walkway.delays.iter().any(|&it| it > JAM_SECONDS))
}
