//! Turns the host's events into messages and conditions.

use std::sync::Arc;

use glam::Vec3;

use super::Crowd;
use super::frame::Stamp;
use crate::behaviour::cards::CardStunt;
use crate::behaviour::wave::{self, Wave};
use crate::bounds::Bounds;
use crate::catalogue::Team;
use crate::error::{Error, in_range, nearby};
use crate::event::Event;
use crate::random::Random;
use crate::time::{Metronome, Moment};
use crate::walking::{Gates, Note, WayId};
use crate::zones::{Message, News, ZoneId};

/// Events that can wait for one frame.
const MOST_PENDING: f64 = 4096.0;
/// Each sends a message to every starter, so of a frame's waves only the first few start.
const MOST_WAVES: usize = 8;

/// An event that waits for a frame to start.
pub struct Pending {
    posted: Posted,
    /// The end of the step after it was posted, if that step could start no frame.
    time: Option<f64>,
}

/// An event that has been checked.
enum Posted {
    News(News),
    Chant { team: Team, beats_a_minute: f32 },
    Wave { near: Vec3, starters: u32 },
    Rain(bool),
    GatesOpen,
    Interval,
    End,
    Exit { exit: WayId, open: bool },
}

impl Crowd {
    /// Has something happen at the end of the next step.
    ///
    /// A frame takes 4,096 events, and refuses more. Of those that come within 0.2 s people heed the
    /// 8 that matter most, and at most 8 waves start in one frame.
    pub fn post(&mut self, event: Event) -> Result<(), Error> {
        in_range(
            "the number of events in one frame",
            self.pending.len() as f64 + 1.0,
            [0.0, MOST_PENDING],
        )?;
        let posted = match event {
            Event::Play { name, team, importance } => {
                let play = self.world.repertoire.play(&name)?;
                let importance = in_range("a play's importance", importance, [0.0, 4.0])?;
                Posted::News(News::Play { play, team, importance })
            }
            Event::Chant { team, beats_a_minute } => Posted::Chant {
                team,
                beats_a_minute: in_range("a chant's beats a minute", beats_a_minute, [0.0, 400.0])?,
            },
            Event::Wave { near, starters } => Posted::Wave {
                near: nearby("a wave's start", near)?,
                starters: in_range("the number of a wave's starters", starters, [0.0, 500.0])?,
            },
            Event::Cards { picture, near, seconds } => {
                let seconds = in_range("a card stunt's length in seconds", seconds, [0.0, 600.0])?;
                let near = Bounds::point(nearby("a card stunt's centre", near)?);
                let section =
                    self.tree.near(&mut self.search, near, f32::MAX).next().unwrap_or_default();
                let stunt =
                    CardStunt::new(picture, &self.venue, &self.venue.sections[section.index()]);
                Posted::News(News::Cards { stunt: Arc::new(stunt), seconds })
            }
            Event::Rain(raining) => Posted::Rain(raining),
            Event::GatesOpen => Posted::GatesOpen,
            Event::Interval => Posted::Interval,
            Event::End => Posted::End,
            Event::Exit { passage, open } => {
                if !self.venue.exits().any(|(index, _)| index == passage) {
                    return Err(Error::unknown_name("exit", &passage.0.to_string(), []));
                }
                Posted::Exit { exit: WayId(passage.0), open }
            }
        };
        self.pending.push(Pending { posted, time: None });
        Ok(())
    }

    /// Keeps the new events at the end of this step, however much later their frame ends.
    pub(super) fn hold_events(&mut self) {
        for event in self.pending.iter_mut().rev().take_while(|event| event.time.is_none()) {
            event.time = Some(self.time);
        }
    }

    pub(super) fn deliver_events(&mut self, stamp: Stamp) {
        let mut pending = std::mem::take(&mut self.pending);
        let mut waves = 0;
        for Pending { posted, time } in pending.drain(..) {
            let time = time.map_or(stamp.time, |time| time.min(stamp.time));
            let at = Moment::at(time);
            let news = match posted {
                Posted::News(news) => Some(news),
                Posted::Chant { team, beats_a_minute } => {
                    let beats_a_second = f64::from(beats_a_minute) / 60.0;
                    let chant = (beats_a_second > 0.0)
                        .then_some(Metronome { first_beat: time, beats_a_second });
                    match team {
                        Team::Neutral => self.conditions.chants = [chant; 3],
                        _ => self.conditions.chants[team as usize] = chant,
                    }
                    Some(News::Chant(team))
                }
                Posted::Wave { near, starters } => {
                    waves += 1;
                    if waves <= MOST_WAVES {
                        self.start_wave(near, starters as usize, at);
                    }
                    None
                }
                Posted::GatesOpen => {
                    if !matches!(self.conditions.gates, Gates::Open { .. }) {
                        self.conditions.gates = Gates::Open { since: time };
                    }
                    None
                }
                Posted::Interval => {
                    self.conditions.interval = Some(time);
                    None
                }
                Posted::End => {
                    if !self.conditions.gates.are_leaving() {
                        self.conditions.gates = Gates::Leaving { since: time };
                    }
                    None
                }
                Posted::Exit { exit, open } => {
                    for zone in self
                        .walking
                        .iter()
                        .flat_map(|walking| [walking.zone(exit), walking.router()])
                    {
                        self.scheduler
                            .post(Some(zone), Message::Walking(Note::Gate { exit, open }));
                    }
                    None
                }
                Posted::Rain(raining) => {
                    let began = !std::mem::replace(&mut self.conditions.rain, raining) && raining;
                    began.then_some(News::RainBegan)
                }
            };
            if let Some(news) = news {
                self.scheduler.post(None, Message::News { news, at });
            }
        }
        self.pending = pending;
    }

    fn start_wave(&mut self, near: Vec3, starters: usize, at: Moment) {
        let mut random = Random::new(!self.seed, at.millis_since(Moment::default()) as u64);
        let wave = Wave::new(random.chance(wave::CLOCKWISE_SHARE), at);
        let gap = |bounds: Bounds| Some(bounds.distance(Bounds::point(near)));
        self.choose_best(starters, gap, |record, _| Some(record.position.distance(near)));
        for index in 0..self.chosen.len() {
            let (zone, slot) = self.seat_of(self.chosen[index]);
            self.scheduler.post(Some(zone), Message::StartWave { slot, wave, at });
        }
    }

    /// The zone and the slot of a spectator's seat.
    pub(super) fn seat_of(&self, id: crate::SpectatorId) -> (ZoneId, u8) {
        let spectator = &self.spectators[id.index()];
        let first = self.venue.sections[spectator.section.index()].seats.start;
        (ZoneId(spectator.section.0), (spectator.seat.index() - first) as u8)
    }
}
