//! Turns the host's events into messages and conditions.

use std::sync::Arc;

use glam::Vec3;

use super::selection::Selector;
use crate::behaviour::cards::CardStunt;
use crate::behaviour::wave::{self, Wave};
use crate::behaviour::{Conditions, Gates, News, ReactionTable};
use crate::bounds::Bounds;
use crate::catalogue::Team;
use crate::error::{Error, in_range, nearby};
use crate::event::Event;
use crate::ids::{WalkwayId, ZoneId};
use crate::random::Random;
use crate::section_tree::{Search, SectionTree};
use crate::time::{Metronome, Moment};
use crate::venue::Venue;
use crate::walking::Walking;
use crate::zone::Message;

/// Events that can wait for one frame.
const MOST_PENDING: f64 = 4096.0;
/// Each sends a message to every starter, so of a frame's waves only the first few start.
const MOST_WAVES: usize = 8;

pub struct Events {
    pub conditions: Conditions,
    /// Each with the end of the step after it was posted, once that is known.
    pending: Vec<(Posted, Option<f64>)>,
}

/// An event that zones must be told of, and when it happens.
pub struct Due(Notice, Moment);

enum Notice {
    News(News),
    Wave { near: Vec3, starters: u32 },
    Exit { exit: WalkwayId, open: bool },
}

/// An event that has been checked.
enum Posted {
    Notice(Notice),
    Chant { team: Team, beats_a_minute: f32 },
    Rain(bool),
    GatesOpen,
    Interval,
    End,
}

impl Events {
    pub fn new(conditions: Conditions) -> Self {
        Self { conditions, pending: Vec::with_capacity(16) }
    }

    pub fn post(
        &mut self,
        event: Event,
        venue: &Venue,
        tree: &SectionTree,
        reactions: &ReactionTable,
    ) -> Result<(), Error> {
        in_range(
            "the number of events in one frame",
            self.pending.len() as f64 + 1.0,
            [0.0, MOST_PENDING],
        )?;
        let posted = match event {
            Event::Play { name, team, importance } => {
                let play = reactions.play(&name)?;
                let importance = in_range("a play's importance", importance, [0.0, 4.0])?;
                Posted::Notice(Notice::News(News::Play { play, team, importance }))
            }
            Event::Chant { team, beats_a_minute } => Posted::Chant {
                team,
                beats_a_minute: in_range("a chant's beats a minute", beats_a_minute, [0.0, 400.0])?,
            },
            Event::Wave { near, starters } => Posted::Notice(Notice::Wave {
                near: nearby("a wave's start", near)?,
                starters: in_range("the number of a wave's starters", starters, [0.0, 500.0])?,
            }),
            Event::Cards { picture, near, seconds } => {
                let seconds = in_range("a card stunt's length in seconds", seconds, [0.0, 600.0])?;
                let near = Bounds::point(nearby("a card stunt's centre", near)?);
                let section =
                    tree.near(&mut Search::default(), near, f32::MAX).next().unwrap_or_default();
                let stunt = CardStunt::new(picture, venue, &venue.sections[section.index()]);
                Posted::Notice(Notice::News(News::Cards { stunt: Arc::new(stunt), seconds }))
            }
            Event::Rain(raining) => Posted::Rain(raining),
            Event::GatesOpen => Posted::GatesOpen,
            Event::Interval => Posted::Interval,
            Event::End => Posted::End,
            Event::Exit { passage, open } => {
                if !venue.exits().any(|(index, _)| index == passage) {
                    return Err(Error::unknown_name("exit", &passage.0.to_string(), []));
                }
                Posted::Notice(Notice::Exit { exit: WalkwayId(passage.0), open })
            }
        };
        self.pending.push((posted, None));
        Ok(())
    }

    /// Has the new events happen at this time, however much later their frame ends.
    pub fn set_time(&mut self, now: f64) {
        for (_, time) in self.pending.iter_mut().rev().take_while(|(_, time)| time.is_none()) {
            *time = Some(now);
        }
    }

    /// Applies the pending events to the conditions of a frame that ends at `end`.
    pub fn due(&mut self, end: f64) -> impl Iterator<Item = Due> {
        let (conditions, mut waves) = (&mut self.conditions, 0);
        self.pending.drain(..).filter_map(move |(posted, time)| {
            let time = time.map_or(end, |time| time.min(end));
            let notice = posted.apply(conditions, time)?;
            waves += usize::from(matches!(notice, Notice::Wave { .. }));
            (waves <= MOST_WAVES || !matches!(notice, Notice::Wave { .. }))
                .then(|| Due(notice, Moment::at(time)))
        })
    }
}

impl Posted {
    fn apply(self, conditions: &mut Conditions, time: f64) -> Option<Notice> {
        match self {
            Self::Notice(notice) => return Some(notice),
            Self::Chant { team, beats_a_minute } => {
                let beats_a_second = f64::from(beats_a_minute) / 60.0;
                let chant = (beats_a_second > 0.0)
                    .then_some(Metronome { first_beat: time, beats_a_second });
                match team {
                    Team::Neutral => conditions.chants = [chant; 3],
                    _ => conditions.chants[team as usize] = chant,
                }
                return Some(Notice::News(News::Chant(team)));
            }
            Self::Rain(raining) => {
                let began = !std::mem::replace(&mut conditions.rain, raining) && raining;
                return began.then_some(Notice::News(News::RainBegan));
            }
            Self::GatesOpen if !matches!(conditions.gates, Gates::Open { .. }) => {
                conditions.gates = Gates::Open { since: time };
            }
            Self::End if !conditions.gates.are_leaving() => {
                conditions.gates = Gates::Leaving { since: time }
            }
            Self::Interval => conditions.interval = Some(time),
            Self::GatesOpen | Self::End => {}
        }
        None
    }
}

impl Due {
    /// Each for one zone, or for all. Plays, which are many, allocate nothing.
    pub fn messages(
        self,
        selector: &Selector,
        walking: Option<&Walking>,
        seed: u64,
    ) -> impl Iterator<Item = (Option<ZoneId>, Message)> + use<> {
        let (Self(notice, at), mut to_all, mut to_some) = (self, None, Vec::new());
        match notice {
            Notice::News(news) => to_all = Some((None, Message::News { news, at })),
            Notice::Exit { exit, open } => {
                let zones = walking.into_iter().flat_map(|it| [it.zone(exit), it.router()]);
                to_some.extend(zones.map(|zone| (Some(zone), Message::Gate { exit, open })));
            }
            Notice::Wave { near, starters } => {
                let mut random = Random::new(!seed, at.millis_since(Moment::default()) as u64);
                let wave = Wave::new(random.chance(wave::CLOCKWISE_SHARE), at);
                let nearest = selector.nearest(near, starters as usize).into_iter();
                for (section, slot) in nearest.filter_map(|id| selector.tickets.place_of(id)) {
                    to_some.push((Some(ZoneId(section.0)), Message::StartWave { slot, wave, at }));
                }
            }
        }
        to_all.into_iter().chain(to_some)
    }
}
