//! What lasts from one event to the next, the same in every zone. Times are in seconds.

use crate::catalogue::Team;
use crate::time::Metronome;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// By team.
    pub chants: [Option<Chant>; 3],
    pub rain: bool,
    pub gates: Gates,
    /// The last one.
    pub interval: Option<Recess>,
}

impl Conditions {
    /// What neutrals start or end, everyone does.
    pub fn set_chant(&mut self, team: Team, chant: Option<Chant>) {
        match team {
            Team::Neutral => self.chants = [chant; 3],
            _ => self.chants[team as usize] = chant,
        }
    }

    /// What a side sings at a time.
    pub fn chant(&self, team: Team, time: f64) -> Option<Chant> {
        self.chants[team as usize].filter(|chant| time < chant.until)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chant {
    pub metronome: Metronome,
    /// Infinite if it goes on until it is ended.
    pub until: f64,
}

/// An interval that has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recess {
    pub began: f64,
    /// Infinite if it has no set length.
    pub until: f64,
    pub share: f32,
}

impl Recess {
    /// Whether it is in its first part, in which people leave their seats.
    pub fn is_in_its_rush(self, time: f64) -> bool {
        const SHARE_OF_ITS_LENGTH: f64 = 0.25;
        const WITH_NO_LENGTH_SECONDS: f64 = 40.0;
        let seconds = (self.until - self.began) * SHARE_OF_ITS_LENGTH;
        time < self.began + if seconds.is_finite() { seconds } else { WITH_NO_LENGTH_SECONDS }
    }

    /// Whether play starts again within so many seconds.
    pub fn ends_within(self, seconds: f32, time: f64) -> bool {
        (0.0..f64::from(seconds)).contains(&(self.until - time))
    }
}

/// Which way the crowd as a whole is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gates {
    Unopened,
    Open { since: f64 },
    Leaving { since: f64 },
}

impl Default for Gates {
    fn default() -> Self {
        Self::Open { since: f64::NEG_INFINITY }
    }
}

impl Gates {
    pub fn are_leaving(self) -> bool {
        matches!(self, Self::Leaving { .. })
    }
}
