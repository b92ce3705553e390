//! What the host gives a frame, each at its game time.

use glam::Vec3;

use crate::behaviour::{Chant, Conditions, Gates, News, Recess};
use crate::catalogue::Team;
use crate::gaze::GazeTarget;
use crate::ids::{SectionId, ZoneId};
use crate::place::Area;
use crate::playbook::Interval;
use crate::time::{Metronome, WrappingMillis};
use crate::zone::{Commands, Message};

#[derive(Clone)]
pub enum Input {
    Aim(GazeTarget, Vec3),
    Event(CheckedEvent),
    Commands(Commands),
}

impl Input {
    /// The order of inputs that have one time.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Aim(..) => 0,
            Self::Event(_) => 1,
            Self::Commands(_) => 2,
        }
    }
}

/// Those whom an event is for, if that is not everyone.
#[derive(Clone)]
pub struct Hearers {
    pub sections: Vec<SectionId>,
    pub area: Area,
}

/// An event that has been checked.
#[derive(Clone)]
pub enum CheckedEvent {
    News(News, Option<Hearers>),
    Chant {
        team: Team,
        beats_a_minute: f32,
        seconds: f32,
        hearers: Option<Hearers>,
    },
    Rain(bool),
    GatesOpen,
    Interval(Interval),
    End,
    Wave {
        starters: Vec<(ZoneId, u8)>,
    },
    /// For particular zones.
    Messages(Vec<(ZoneId, Message)>),
}

impl CheckedEvent {
    /// Changes the conditions, and tells one zone or all.
    pub fn happen(
        self,
        time: f64,
        seed: u64,
        conditions: &mut Conditions,
        mut send: impl FnMut(Option<ZoneId>, Message),
    ) {
        let at = WrappingMillis::at(time);
        let mut announce = |news: News, hearers: Option<Hearers>| match hearers {
            None => send(None, Message::News { news, at, area: Area::EVERYWHERE }),
            Some(Hearers { sections, area }) => {
                for section in sections {
                    send(Some(ZoneId(section.0)), Message::News { news: news.clone(), at, area });
                }
            }
        };
        match self {
            Self::News(news, hearers) => announce(news, hearers),
            Self::Chant { team, beats_a_minute, seconds, hearers } => {
                let metronome = Metronome {
                    first_beat: time,
                    beats_a_second: f64::from(beats_a_minute) / 60.0,
                };
                let chant = (beats_a_minute > 0.0)
                    .then_some(Chant { metronome, until: time + f64::from(seconds) });
                let is_local = hearers.is_some();
                if !is_local {
                    conditions.set_chant(team, chant);
                }
                announce(News::Chant { team, chant, is_local }, hearers);
            }
            Self::Rain(raining) => {
                if !std::mem::replace(&mut conditions.rain, raining) && raining {
                    announce(News::RainBegan, None);
                }
            }
            Self::GatesOpen if !matches!(conditions.gates, Gates::Open { .. }) => {
                conditions.gates = Gates::Open { since: time };
            }
            Self::End if !conditions.gates.are_leaving() => {
                conditions.gates = Gates::Leaving { since: time }
            }
            Self::GatesOpen | Self::End => {}
            Self::Interval(Interval { share, seconds }) => {
                let until = time + seconds.map_or(f64::INFINITY, f64::from);
                conditions.interval = Some(Recess { began: time, until, share });
            }
            Self::Wave { starters } => {
                let wave = crate::behaviour::wave::Wave::new(seed, at);
                starters.into_iter().for_each(|(zone, slot)| {
                    send(Some(zone), Message::StartWave { slot, wave, at })
                });
            }
            Self::Messages(messages) => {
                messages.into_iter().for_each(|(zone, it)| send(Some(zone), it))
            }
        }
    }
}
