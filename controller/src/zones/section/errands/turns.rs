//! Whose turn it is to go: on an errand, out at the end, or in at the gates.

use super::{Errands, LOOK_SECONDS, Owner, SectionZone, Trip};
use crate::behaviour::{Priority, Situated};
use crate::random::Random;
use crate::walking::{Goal, Note, Stage};
use crate::zones::{Context, Message};

/// The share of a section that is away at any time: in play, and just after an interval begins.
const AWAY_SHARE: [f32; 2] = [0.0094, 0.034];
const INTERVAL_RUSH_SECONDS: f64 = 40.0;
/// The mean time before a free turn to go is taken up.
const HESITATION_SECONDS: f32 = 7.0;
/// Fractions of a turn pass from section to section in this time, so that small ones get theirs.
const ROTA_SECONDS: f64 = 900.0;
/// The share of those who get up who would take a better seat.
const SEAT_HUNTERS: f32 = 0.15;
/// Each row starts to leave at a time of its own after the end, a few people at a time.
const LINGER_SECONDS: [f32; 2] = [6.0, 28.0];
const LEAVING_AT_ONCE: u8 = 3;
/// People come in over this share of their aisle's capacity, and wait if their gate has a backlog.
const ARRIVING_LOAD: f32 = 0.75;
const LONGEST_BACKLOG: usize = 24;

impl SectionZone {
    /// Keeps the number who are away at the section's share.
    pub(super) fn send_someone(&mut self, errands: &mut Errands, at: Situated) {
        let rush =
            at.conditions.interval.is_some_and(|began| at.time < began + INTERVAL_RUSH_SECONDS);
        let people = self.present[0] + self.present[1] + errands.away;
        // The golden ratio spreads the sections' fractions evenly.
        let fraction = (f64::from(self.id.0) * 0.618_034 + at.time / ROTA_SECONDS).fract() as f32;
        let turns = (AWAY_SHARE[usize::from(rush)] * people as f32 + fraction) as u32;
        let free = turns.saturating_sub(errands.away) as f32;
        if free == 0.0 || !errands.random.chance(free * LOOK_SECONDS / HESITATION_SECONDS) {
            return;
        }
        let is_free = |&slot: &usize| {
            self.priority(slot) <= Priority::CHANT && !self.minds[slot].orders.are_given()
        };
        let Some(slot) = errands.any(Owner::Here).filter(is_free) else { return };
        let Some(door) = errands.door_of(slot) else { return };
        let better = |errands: &Errands, other: &usize| {
            let nearer = |to| to != door && errands.aisle_of(to) == errands.aisle_of(door);
            *other < slot && errands.door_of(*other).is_some_and(nearer)
        };
        let hunts = errands.random.chance(SEAT_HUNTERS);
        let home = errands.any(Owner::Nobody).filter(|other| hunts && better(errands, other));
        let goal = if home.is_some() { Goal::Home } else { Goal::Stand };
        self.get_up(
            Trip { home: home.unwrap_or(slot), ..Trip::new(slot, door, goal) },
            errands,
            at,
        );
    }

    /// Each door draws on its row as fast as its aisle takes people, so a slow aisle gets fewer.
    pub(super) fn let_out(&mut self, errands: &mut Errands, since: f64, at: Situated) {
        for row in errands.first_row..errands.first_row + errands.leaving.len() {
            let linger = Random::new(since.to_bits(), row as u64).between(LINGER_SECONDS);
            if at.time < since + f64::from(linger) || self.present == [0; 2] {
                continue;
            }
            let seats = &errands.walking.venue.rows[row].seats;
            let slots = seats.start - errands.first_seat..seats.end - errands.first_seat;
            for (end, door) in errands.walking.network.row_doors[row].into_iter().enumerate() {
                let Some(door) = door.filter(|&door| *errands.leaving_by(door) < LEAVING_AT_ONCE)
                else {
                    continue;
                };
                let mut here = slots.clone().filter(|&slot| {
                    errands.owners[slot] == Owner::Here
                        && self.gaits(errands, slot).is_some()
                        && self.priority(slot) < Priority::DIRECTED
                        && !self.minds[slot].orders.stays
                });
                if let Some(slot) = if end == 0 { here.next() } else { here.next_back() } {
                    self.get_up(Trip::new(slot, door, Goal::Street), errands, at);
                }
            }
        }
    }

    pub(super) fn let_in(&mut self, errands: &mut Errands, since: f64, context: &mut Context) {
        let Some(slot) = errands.any(Owner::Outside) else { return };
        let Some(door) = errands.door_of(slot) else { return };
        let is_open = |gate| !context.snapshot(errands.walking.zone(gate)).way.closed;
        let Some(gate) = errands.walking.open_gate(door, is_open) else { return };
        // Each row opens onto two aisles, so an aisle serves half the seats of its rows.
        let aisle = &errands.walking.network.courses[errands.aisle_of(door).index()];
        let span = 20.0 + aisle.seats as f32 / 2.0 / (aisle.capacity * ARRIVING_LOAD);
        let left = (span - (context.tick.time - since) as f32).max(10.0);
        let backlog = context.snapshot(errands.walking.zone(gate)).way.backlog;
        if backlog < LONGEST_BACKLOG
            && !errands.walking.is_jammed([gate, errands.aisle_of(door)], context)
            && errands.random.chance(errands.outside as f32 * LOOK_SECONDS / left)
        {
            let Some(gaits) = self.gaits(errands, slot) else { return };
            let mut traveller = self.traveller(Trip::new(slot, door, Goal::Home), errands, context);
            traveller.walker.stage = Stage::Outside;
            traveller.body.identity.body = [gaits.idle; 2];
            errands.set(slot, Owner::Away);
            context.send(errands.walking.zone(gate), Message::Walking(Note::Handover(traveller)));
        }
    }
}
