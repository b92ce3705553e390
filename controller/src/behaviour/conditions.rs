//! What lasts from one event to the next, the same in every zone. Times are in seconds.

use crate::time::Metronome;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    /// By team.
    pub chants: [Option<Metronome>; 3],
    pub rain: bool,
    pub gates: Gates,
    /// When the last interval began.
    pub interval: Option<f64>,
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
