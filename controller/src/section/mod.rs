//! The zone of a block of seats. Each seat has a slot, whether or not anybody is in it.

mod commands;
mod companions;
mod errands;
mod hearing;
mod occupancy;
mod skip;
mod street;

use std::sync::Arc;

use glam::Vec4;

use self::companions::MOST_INVITATIONS;
use self::hearing::{LocalChants, Unheard, hearing_seconds};
pub use self::occupancy::Occupancy;
use self::occupancy::Seats;
use self::street::Leaver;
use crate::behaviour::wave::{self, Riser, Wave, WaveState};
use crate::behaviour::{
    Actor, Alarms, Cue, DecisionContext, Mind, Noise, Opening, Priority, SituationId,
};
use crate::bounds::Bounds;
use crate::catalogue::Team;
use crate::ids::{SectionId, ZoneId};
use crate::population::{Spectator, way_of_sitting};
use crate::prefetch::prefetch;
use crate::random::Random;
use crate::record::{SpectatorId, yaw_radians};
use crate::section_tree::{Search, SectionTree};
use crate::state::{Identity, TimedState};
use crate::time::WrappingMillis;
use crate::venue::Venue;
use crate::zone::{Context, Depth, Message, MoodReport, RoundKind, Zone};

/// Someone who has a seat when the crowd is built.
#[derive(Clone, Copy, Debug)]
pub struct Resident {
    pub spectator: Spectator,
    /// The seat that they use, which is in the section of their ticket.
    pub seat: usize,
    pub occupancy: Occupancy,
    pub excitement: f32,
    /// The share of the gap to full excitement that recent news has yet to close.
    pub stimulus: f32,
}

#[derive(Clone)]
struct Neighbour {
    zone: ZoneId,
    bounds: Bounds,
}

/// What every visit reads comes first.
#[derive(Clone)]
#[repr(C)]
pub struct SectionZone {
    alarms: Alarms,
    /// By slot. One whose owner is away keeps their id, model and colours.
    states: Vec<TimedState>,
    minds: Vec<Mind>,
    seats: Seats,
    unheard: Unheard,
    local_chants: Option<Box<LocalChants>>,
    /// None in a crowd that does not walk.
    errands: Option<Box<errands::Errands>>,
    /// When it next looks at who should go on one.
    next_poll: WrappingMillis,
    /// What has changed since the last report, if anything has.
    unreported: Option<[Vec4; 2]>,
    noise: Noise,
    id: SectionId,
    hearing_seconds: f32,
    first_seat: usize,
    level: u8,
    venue: Arc<Venue>,
    /// The sections of this deck that a wave can reach, this one included.
    neighbours: Vec<Neighbour>,
    wave_states: Vec<WaveState>,
    wave: Wave,
    leavers: Vec<Leaver>,
}

/// The index of the mood that a supporter of a team catches in a section.
pub fn mood_index(section: SectionId, team: Team) -> usize {
    2 * section.index() + usize::from(team == Team::Away)
}

impl SectionZone {
    pub fn new(
        id: SectionId,
        (venue, tree): (&Arc<Venue>, &SectionTree),
        residents: &[Resident],
        seed: u64,
        context: &mut Context,
    ) -> Self {
        let section = &venue.sections[id.index()];
        let neighbours: Vec<_> = tree
            .near(&mut Search::default(), tree.bounds(id), wave::REACH_ACROSS)
            .filter(|other| venue.sections[other.index()].level == section.level)
            .map(|other| Neighbour { zone: ZoneId(other.0), bounds: tree.bounds(other) })
            .collect();
        let slots = section.seats.len();
        let mut zone = Self {
            alarms: Alarms::new(slots, context.at.now),
            states: vec![TimedState::absent(SpectatorId::NOBODY); slots],
            minds: vec![Mind::default(); slots],
            seats: Seats::free(slots),
            unheard: Unheard::with_capacity(2),
            errands: None,
            next_poll: context.at.now,
            unreported: None,
            noise: Noise::default(),
            local_chants: None,
            id,
            hearing_seconds: hearing_seconds(id),
            first_seat: section.seats.start,
            level: section.level,
            venue: Arc::clone(venue),
            neighbours,
            wave_states: vec![WaveState::default(); slots],
            wave: Wave::default(),
            leavers: Vec::new(),
        };
        for resident in residents {
            let slot = resident.seat - zone.first_seat;
            zone.reserve(slot, &resident.spectator, seed, context);
            match resident.occupancy {
                Occupancy::Here => zone.occupy(slot, context, |actor| {
                    actor.settle();
                    actor.body.set_excitement(resident.excitement);
                    actor.mind.stimulus.add(resident.stimulus, actor.at.now);
                }),
                away => zone.leave(slot, away, context),
            }
        }
        zone.report(context);
        zone
    }

    /// Keeps a free seat for someone who is away.
    fn reserve(&mut self, slot: usize, spectator: &Spectator, seed: u64, context: &Context) {
        let Spectator { id, model, palette, pattern, .. } = *spectator;
        self.minds[slot] = Mind::new(spectator, Random::new(seed, id.0.into()));
        // They may have moved here from another kind of section.
        let stands = self.venue.sections[self.id.index()].stands();
        let looks = &context.at.reactions.catalogue.models[model.index()];
        let sitting = way_of_sitting(id, looks, self.first_seat + slot, &self.venue);
        self.minds[slot].traits = spectator.traits.standing(stands).with_sitting(sitting);
        self.states[slot] = TimedState::absent(id);
        self.states[slot].identity =
            Identity { model, palette, pattern, ..self.states[slot].identity };
        self.seats.set(slot, Occupancy::Away);
    }

    /// Shows a seat's owner in it, as `arrive` leaves them.
    fn occupy(&mut self, slot: usize, context: &mut Context, arrive: impl FnOnce(&mut Actor)) {
        self.seats.set(slot, Occupancy::Here);
        let (seat, id) = (self.venue.seats[self.first_seat + slot], self.id);
        self.direct(slot, context, |actor| {
            actor.body.sit(seat.position, seat.yaw, mood_index(id, actor.mind.team));
            actor.body.set_sympathy(actor.mind.sympathy());
            arrive(actor);
        });
    }

    /// Lets go of whoever is in a seat. Someone who is `Away` is shown by the zone that gets them.
    fn vacate(&mut self, slot: usize, occupancy: Occupancy, context: &mut Context) {
        self.seats.set(slot, occupancy);
        self.act(slot, context, |actor| {
            actor.body.leave(occupancy == Occupancy::SentAway);
            (actor.mind.act, actor.mind.cue, actor.mind.stimulus) = Default::default();
        });
    }

    /// Shows a seat's owner as out of the venue.
    fn leave(&mut self, slot: usize, occupancy: Occupancy, context: &mut Context) {
        self.vacate(slot, occupancy, context);
        self.forget_leaver(slot);
        context.output.changes.push(self.states[slot]);
    }

    /// Lets someone act, and passes on what that changes.
    #[inline]
    fn act<R>(
        &mut self,
        slot: usize,
        context: &mut Context,
        change: impl FnOnce(&mut Actor) -> R,
    ) -> R {
        let (state, mind) = (&mut self.states[slot], &mut self.minds[slot]);
        let local =
            self.local_chants.as_ref().map(|it| it.over(&context.at, &state.identity.position));
        let at = DecisionContext {
            conditions: local.as_ref().unwrap_or(context.at.conditions),
            ..context.at
        };
        let feelings = |actor: &Actor| match actor.body.is_seated() {
            true => actor.body.feelings().extend(1.0),
            false => Vec4::ZERO,
        };
        let voice = mind.voice();
        let ((result, added), is_new) = state.edit(&context.round.environment, |body| {
            let mut actor = Actor { body, mind, at };
            let (before, result) = (feelings(&actor), change(&mut actor));
            (result, feelings(&actor) - before)
        });
        if added != Vec4::ZERO || mind.voice() != voice {
            self.unreported.get_or_insert_default()[usize::from(mind.team == Team::Away)] += added;
            self.noise.replace(voice, mind.voice());
        }
        if is_new && state.is_present() {
            context.output.changes.push(*state);
        }
        result
    }

    /// Changes someone's act from outside, and has them take it up unless it is under way.
    fn direct(&mut self, slot: usize, context: &mut Context, change: impl FnOnce(&mut Actor)) {
        self.act(slot, context, change);
        let under_way = self.minds[slot].act.filter(|act| act.started);
        self.alarms.wake_by(slot, under_way.map_or(context.at.now, |act| act.until));
    }

    fn cue(&mut self, slot: usize, cue: Cue) {
        if self.minds[slot].offer(cue) {
            self.alarms.wake_by(slot, cue.at);
        }
    }

    fn notice_riser(&mut self, riser: &Riser) {
        self.wave = riser.wave;
        for slot in 0..self.minds.len() {
            let seat = self.venue.seats[self.first_seat + slot].position;
            if riser.is_noticed_from(seat) && self.seats[slot] == Occupancy::Here {
                let random = &mut self.minds[slot].random;
                let rises = self.wave_states[slot].notice(riser, random);
                if let Some(at) = rises.filter(|_| random.chance(wave::JOINING_SHARE)) {
                    self.cue(slot, Cue::new(SituationId::WAVE, Priority::WAVE, at));
                }
            }
        }
    }

    fn decide(&mut self, context: &mut Context) {
        let now = context.at.now;
        if !now.has_reached(self.alarms.earliest()) {
            return;
        }
        let mut alarms = std::mem::take(&mut self.alarms);
        let (mut inviting, mut invitations) = ([0; MOST_INVITATIONS], 0);
        alarms.ring(now, |slot| {
            if self.seats[slot] != Occupancy::Here {
                return None;
            }
            let Identity { position, yaw, .. } = self.states[slot].identity;
            let cue = self.minds[slot]
                .cue
                .filter(|it| it.situation == SituationId::WAVE && now.has_reached(it.at));
            if let Some(riser) =
                cue.and_then(|cue| self.wave.rise(position, yaw_radians(yaw), cue.at, now))
            {
                let sees = |other: &&Neighbour| {
                    other.bounds.distance(Bounds::point(position)) < wave::REACH_ACROSS
                };
                for other in self.neighbours.iter().filter(sees) {
                    context.send(other.zone, Message::Rose(riser));
                }
            }
            let next = self.act(slot, context, |actor| actor.wake());
            let invites = self.minds[slot].act.is_some_and(|act| act.opening == Opening::Inviting);
            if invites && invitations < MOST_INVITATIONS {
                inviting[invitations] = slot;
                invitations += 1;
            }
            Some(next)
        });
        self.alarms = alarms;
        inviting[..invitations].iter().for_each(|&slot| self.invite(slot, context));
    }

    fn report(&mut self, context: &mut Context) {
        if let Some(added) = self.unreported.take() {
            context.output.moods.push(MoodReport {
                section: self.id,
                added,
                noise: self.noise,
                chant: self.local_chants.as_ref().and_then(|it| it.newest()),
            });
        }
    }
}

impl Zone for SectionZone {
    fn prefetch(&self, depth: Depth, context: &Context) {
        let now = context.at.now;
        match depth {
            Depth::Lists => {
                self.alarms.prefetch(now);
                self.errands
                    .iter()
                    .filter(|_| now.has_reached(self.next_poll))
                    .for_each(|it| prefetch(&**it));
            }
            Depth::People => self.alarms.each_due(now, |slot| {
                prefetch(&self.seats[slot]);
                prefetch(&self.minds[slot]);
                prefetch(&self.states[slot]);
            }),
        }
    }

    fn receive(&mut self, message: &Message, context: &mut Context) {
        match *message {
            Message::News { ref news, at, area } => {
                if news.reaches(self.level) {
                    self.queue_news(news, at, area);
                }
            }
            Message::StartWave { slot, wave, at } if self.seats[slot.into()] == Occupancy::Here => {
                let slot = usize::from(slot);
                self.wave = wave;
                let at = self.wave_states[slot].give_in(at, &mut self.minds[slot].random);
                self.cue(slot, Cue::new(SituationId::WAVE, Priority::WAVE, at));
            }
            Message::Rose(ref riser) => self.notice_riser(riser),
            #[cfg(test)]
            Message::Panic => panic!("asked to"),
            _ => self.hear_from_walkers(message, context),
        }
    }

    fn run(&mut self, context: &mut Context) -> u64 {
        let round = context.round;
        match round.kind {
            RoundKind::Tick => {
                self.hear_news(context);
                self.decide(context);
                self.run_errands(context);
            }
            RoundKind::Events => {}
            RoundKind::Commands(ref commands) => self.obey(commands, context),
            RoundKind::Skip(seconds) => self.skip(seconds, context),
        }
        self.report(context);
        let others =
            self.next_hearing().into_iter().chain(self.errands.as_ref().map(|_| self.next_poll));
        context.tick_at(others.fold(self.alarms.earliest(), WrappingMillis::earlier))
    }

    fn stimuli(&self, now: WrappingMillis, by_id: &mut [f32]) {
        for slot in (0..self.minds.len()).filter(|&slot| self.seats[slot] == Occupancy::Here) {
            by_id[self.states[slot].id().index()] = self.stimulus_to_come(slot, now);
        }
    }

    fn copy(&self) -> Box<dyn Zone> {
        Box::new(self.clone())
    }
}
