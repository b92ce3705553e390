//! What the host gives a frame, each at its game time.

use glam::Vec3;

use crate::behaviour::{Conditions, Gates, News};
use crate::catalogue::Team;
use crate::event::GazeTarget;
use crate::ids::ZoneId;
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

/// An event that has been checked.
#[derive(Clone)]
pub enum CheckedEvent {
    News(News),
    Chant {
        team: Team,
        beats_a_minute: f32,
    },
    Rain(bool),
    GatesOpen,
    Interval,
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
        let mut announce = |news| send(None, Message::News { news, at });
        match self {
            Self::News(news) => announce(news),
            Self::Chant { team, beats_a_minute } => {
                let beats_a_second = f64::from(beats_a_minute) / 60.0;
                let chant = (beats_a_second > 0.0)
                    .then_some(Metronome { first_beat: time, beats_a_second });
                match team {
                    Team::Neutral => conditions.chants = [chant; 3],
                    _ => conditions.chants[team as usize] = chant,
                }
                announce(News::Chant(team));
            }
            Self::Rain(raining) => {
                if !std::mem::replace(&mut conditions.rain, raining) && raining {
                    announce(News::RainBegan);
                }
            }
            Self::GatesOpen if !matches!(conditions.gates, Gates::Open { .. }) => {
                conditions.gates = Gates::Open { since: time };
            }
            Self::End if !conditions.gates.are_leaving() => {
                conditions.gates = Gates::Leaving { since: time }
            }
            Self::GatesOpen | Self::End => {}
            Self::Interval => conditions.interval = Some(time),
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
