//! The zone of a block of seats. Each seat has a slot, whether or not anybody is in it.

mod commands;
mod errands;
mod long_step;
mod occupancy;
mod thinning;

use std::collections::VecDeque;

use stadium_profiling::profile;

use self::occupancy::{Occupancy, Seats};
use crate::behaviour::wave::{self, Riser, Wave, WaveState};
use crate::behaviour::{Actor, Alarms, Cue, DecisionContext, Mind, News, Priority, SituationId};
use crate::bounds::Bounds;
use crate::ids::{SectionId, ZoneId};
use crate::people::{Identity, People, Step, Sweeper};
use crate::population::Spectator;
use crate::prefetch::prefetch_bytes;
use crate::random::Random;
use crate::record::{Flags, Record, SpectatorId, yaw_radians};
use crate::section_tree::{Search, SectionTree};
use crate::time::Moment;
use crate::venue::Venue;
use crate::zone::{Context, Message, Output, PrefetchLead, SectionMood, Tick, Zone};

/// Sections this close, an aisle's width and a little more, catch each other's mood.
const MOOD_REACH: f32 = 2.6;
/// The share of a neighbour's mood that crosses the aisle.
const MOOD_CARRIED: f32 = 0.9;
const MOOD_PERIOD_TICKS: u64 = 8;
/// A side with fewer than this share of the seats is too thin to set a full mood.
const QUORUM: f32 = 0.3;
/// Each section takes in news at its own time within this span, which spreads the work over frames.
const HEARING_SECONDS: [f32; 2] = [0.1, 0.2];
/// In a flood of news a section keeps this much, and forgets the dullest.
const MOST_UNHEARD: usize = 8;

struct Neighbour {
    zone: ZoneId,
    bounds: Bounds,
}

pub struct SectionZone {
    id: SectionId,
    level: u8,
    first_seat: usize,
    seats: Seats,
    people: People,
    minds: Vec<Mind>,
    alarms: Alarms,
    /// The people whose excitement counts toward the home mood, and the away mood.
    present: [u32; 2],
    /// Everyone's loudness, in 255ths.
    loudness: u32,
    ambient: [f32; 2],
    /// Until this tick the mood is published out of turn, since a long step has changed it.
    publish_until: u64,
    /// The sums of the last sweep.
    excitement: [f32; 2],
    thinning: thinning::Thinning,
    /// The sections of this deck that a wave can reach, this one included. Nearest first.
    neighbours: Vec<Neighbour>,
    /// How many of `neighbours` share their mood.
    adjacent: usize,
    unheard: VecDeque<(News, Moment)>,
    hearing_seconds: f32,
    wave_states: Vec<WaveState>,
    wave: Wave,
    /// Whose record says that they were teleported, which holds for one frame.
    teleported: Vec<u8>,
    /// Who has set off in this tick, and is drawn here for the last time.
    departed: Vec<u8>,
    /// None in a crowd that does not walk.
    errands: Option<Box<errands::Errands>>,
}

impl SectionZone {
    /// `spectators` are those with a seat here, in the order of their seats.
    pub fn new(
        id: SectionId,
        (venue, tree): (&Venue, &SectionTree),
        spectators: &[Spectator],
        seed: u64,
        at: DecisionContext,
    ) -> Self {
        let section = &venue.sections[id.index()];
        let (slots, bounds) = (section.seats.len(), tree.bounds(id));
        let neighbours: Vec<_> = tree
            .near(&mut Search::default(), bounds, wave::REACH_ACROSS)
            .filter(|other| venue.sections[other.index()].level == section.level)
            .map(|other| Neighbour { zone: ZoneId(other.0), bounds: tree.bounds(other) })
            .collect();
        let mut zone = Self {
            id,
            level: section.level,
            first_seat: section.seats.start,
            seats: Seats::free(slots),
            people: People::with_capacity(slots),
            minds: vec![Mind::default(); slots],
            alarms: Alarms::new(slots),
            present: [0; 2],
            loudness: 0,
            ambient: [0.0; 2],
            publish_until: 0,
            excitement: [0.0; 2],
            thinning: thinning::Thinning::new(bounds, Random::new(1, id.0.into()).unit()),
            adjacent: neighbours
                .partition_point(|other| other.bounds.distance(bounds) < MOOD_REACH),
            neighbours,
            unheard: VecDeque::with_capacity(MOST_UNHEARD + 1),
            hearing_seconds: Random::new(0, id.0.into()).between(HEARING_SECONDS),
            wave_states: vec![WaveState::default(); slots],
            wave: Wave::default(),
            teleported: Vec::with_capacity(slots),
            departed: Vec::with_capacity(4),
            errands: None,
        };
        for seat in &venue.seats[section.seats.clone()] {
            let empty =
                Identity { id: SpectatorId::NOBODY, flags: Flags::ABSENT, ..Default::default() };
            zone.people.push(empty).place(seat.position, seat.yaw, 0.0);
        }
        for spectator in spectators {
            zone.seat(spectator.seat.index() - section.seats.start, spectator, seed, at);
        }
        zone
    }

    /// Puts someone in an empty seat, as if they had been there a while.
    fn seat(&mut self, slot: usize, spectator: &Spectator, seed: u64, at: DecisionContext) {
        self.minds[slot] = Mind::new(spectator, Random::new(seed, spectator.id.0.into()));
        self.seats.set(slot, Occupancy::Here);
        self.present[usize::from(self.minds[slot].sympathy() < 0.0)] += 1;
        let identity = self.people.body(slot).identity;
        (identity.id, identity.flags) = (spectator.id, Flags::default());
        (identity.model, identity.palette) = (spectator.model, spectator.palette);
        identity.pattern = spectator.pattern;
        self.direct(slot, at, |actor| actor.settle());
    }

    /// Says in this tick's record that someone jumped to their place or pose.
    fn teleport(&mut self, slot: usize) {
        self.people.body(slot).identity.flags.set(Flags::TELEPORTED, true);
        self.teleported.push(slot as u8);
    }

    /// Shows a seat as empty. It keeps its owner's id, unless it is free.
    fn hide(&mut self, slot: usize, at: DecisionContext) {
        if self.is_present(slot) {
            self.present[usize::from(self.minds[slot].sympathy() < 0.0)] -= 1;
            self.direct(slot, at, |actor| {
                actor.settle();
                (actor.mind.act, actor.mind.cue) = (None, None);
                actor.body.set_sympathy(0.0);
                actor.body.identity.flags = Flags::ABSENT;
            });
        }
        if self.seats[slot] == Occupancy::Free {
            self.people.body(slot).identity.id = SpectatorId::NOBODY;
        }
    }

    /// Shows a seat's owner in it again.
    fn occupy(&mut self, slot: usize, at: DecisionContext) {
        self.seats.set(slot, Occupancy::Here);
        self.present[usize::from(self.minds[slot].sympathy() < 0.0)] += 1;
        self.direct(slot, at, |actor| {
            actor.body.set_sympathy(actor.mind.sympathy());
            actor.body.identity.flags = Flags::default();
        });
    }

    fn is_present(&self, slot: usize) -> bool {
        !self.people.identities()[slot].flags.contains(Flags::ABSENT)
    }

    /// Changes someone's act from outside, and has them take it up unless it is under way.
    fn direct(&mut self, slot: usize, at: DecisionContext, change: impl FnOnce(&mut Actor)) {
        let mind = &mut self.minds[slot];
        self.loudness -= mind.loudness();
        change(&mut Actor { body: self.people.body(slot), mind, at });
        self.loudness += mind.loudness();
        let under_way = mind.act.filter(|act| act.started);
        self.alarms.wake_by(slot, under_way.map_or(at.now, |act| act.until));
    }

    fn cue(&mut self, slot: usize, cue: Cue) {
        if self.minds[slot].offer(cue) {
            self.alarms.wake_by(slot, cue.at);
        }
    }

    fn queue_news(&mut self, news: News, at: Moment) {
        self.unheard.push_back((news, at));
        if self.unheard.len() > MOST_UNHEARD {
            let weight = |index: &usize| self.unheard[*index].0.weight().to_bits();
            self.unheard.remove((0..self.unheard.len()).min_by_key(weight).unwrap_or(0));
        }
    }

    /// Takes in the news that the section has heard by the time `by`.
    fn hear_news(&mut self, at: DecisionContext, by: Moment) {
        let heard_by = by.after(-self.hearing_seconds);
        while let Some((news, time)) =
            self.unheard.pop_front_if(|(_, time)| heard_by.has_reached(*time))
        {
            profile!("news");
            for slot in 0..self.minds.len() {
                if self.is_present(slot) {
                    let mut actor =
                        Actor { body: self.people.body(slot), mind: &mut self.minds[slot], at };
                    if let Some(cue) = news.tell(&mut actor, time) {
                        self.cue(slot, cue);
                    }
                    if self.minds[slot].act.is_some_and(|act| !act.started) {
                        self.alarms.wake_by(slot, at.now);
                    }
                }
            }
        }
    }

    fn notice_riser(&mut self, riser: &Riser) {
        self.wave = riser.wave;
        for slot in 0..self.minds.len() {
            if riser.is_noticed_from(self.people.identities()[slot].position)
                && self.is_present(slot)
            {
                let random = &mut self.minds[slot].random;
                let rises = self.wave_states[slot].notice(riser, random);
                if let Some(at) = rises.filter(|_| random.chance(wave::JOINING_SHARE)) {
                    self.cue(slot, Cue::new(SituationId::WAVE, Priority::WAVE, at));
                }
            }
        }
    }

    fn decide(&mut self, context: &mut Context) {
        let at = context.decision_context();
        self.alarms.ring(at.now, |slot| {
            let mut actor = Actor { body: self.people.body(slot), mind: &mut self.minds[slot], at };
            let Identity { position, yaw, flags, .. } = *actor.body.identity;
            if flags.contains(Flags::ABSENT) {
                return None;
            }
            let cue = actor.mind.cue.filter(|cue| cue.situation == SituationId::WAVE);
            let cue = cue.filter(|cue| at.now.has_reached(cue.at));
            if let Some(riser) =
                cue.and_then(|cue| self.wave.rise(position, yaw_radians(yaw), cue.at, at.now))
            {
                let sees = |other: &&Neighbour| {
                    other.bounds.distance(Bounds::point(position)) < wave::REACH_ACROSS
                };
                for other in self.neighbours.iter().filter(sees) {
                    context.send(other.zone, Message::Rose(riser));
                }
            }
            self.loudness -= actor.mind.loudness();
            let next = actor.wake();
            self.loudness += actor.mind.loudness();
            Some(next)
        });
    }

    /// The mood here is the strongest of the section's own and of what crosses the aisles.
    fn sense_mood(&mut self, context: &Context) {
        self.ambient = [0.0; 2];
        for other in &self.neighbours[..self.adjacent] {
            let carried = if other.zone == context.zone { 1.0 } else { MOOD_CARRIED };
            for (ambient, mood) in self.ambient.iter_mut().zip(context.snapshot(other.zone).mood) {
                *ambient = ambient.max(mood * carried);
            }
        }
    }

    fn report(&self, context: &Context, output: &mut Output) {
        let (excitement, quorum) = (self.excitement, QUORUM * self.minds.len() as f32);
        // Two ticks in a row fill both snapshots. A lock in every tick costs a tenth of the frame.
        if context.tick.number % MOOD_PERIOD_TICKS < 2 || context.tick.number < self.publish_until {
            context.publish().mood =
                [0, 1].map(|side| excitement[side] / quorum.max(self.present[side] as f32));
        }
        let people = self.present[0] + self.present[1];
        let each = 1.0 / people.max(1) as f32;
        output.moods.push(SectionMood {
            section: self.id,
            people,
            excitement: (excitement[0] + excitement[1]) * each,
            loudness: self.loudness as f32 / 255.0 * each,
            lags: self.thinning.lags(),
        });
    }
}

impl Zone for SectionZone {
    fn prefetch(&self, tick: &Tick, lead: PrefetchLead) {
        let now = Moment::at(tick.time);
        if self.thinning.is_likely_asleep(tick) {
            return;
        }
        if lead == PrefetchLead::TwoZones {
            return self.alarms.prefetch(now);
        }
        self.people.prefetch_start();
        self.errands.iter().for_each(|errands| prefetch_bytes(&**errands, 1));
        self.alarms.each_due(now, |slot| {
            prefetch_bytes(&self.minds[slot], 2 * size_of::<Mind>());
            self.people.prefetch_body(slot);
        });
    }

    fn receive(&mut self, message: &Message, context: &mut Context) {
        self.wake_for(message, context);
        match *message {
            Message::News { ref news, at } => {
                if news.reaches(self.level) {
                    self.queue_news(news.clone(), at);
                }
            }
            Message::StartWave { slot, wave, at } => {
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

    fn tick(&mut self, context: &mut Context, output: &mut Output) {
        if let Some(commands) = &context.tick.commands {
            self.obey(commands, context);
        }
        if self.thinning.sleeps(context) {
            self.sleep(context, &mut output.records);
            return self.report(context, output);
        }
        let slept = self.thinning.lags();
        self.make_up_lag(context.world.sweeper, context.tick, &mut []);
        let step = if context.tick.step.seconds > long_step::LONG_STEP_SECONDS {
            self.fast_forward(context)
        } else {
            self.hear_news(context.decision_context(), context.now());
            self.decide(context);
            if slept || context.every(MOOD_PERIOD_TICKS) {
                self.sense_mood(context);
            }
            Step { ambient: self.ambient, ..context.tick.step }
        };
        self.excitement = self.people.sweep(context.world.sweeper, &step, &mut output.records);
        self.report(context, output);
        for slot in self.teleported.drain(..) {
            self.people.body(slot.into()).identity.flags.set(Flags::TELEPORTED, false);
        }
        self.run_errands(context);
        while let Some(slot) = self.departed.pop() {
            self.hide(slot.into(), context.decision_context());
        }
    }

    fn catch_up(&mut self, sweeper: Sweeper, tick: &Tick, records: &mut [Record]) {
        self.make_up_lag(sweeper, tick, records);
    }

    fn records(&self) -> usize {
        self.people.len()
    }
}
