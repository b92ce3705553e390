//! One thing that happens.

use stadium_controller::{CardPicture, Team};

use super::{Landing, Scoreboard};

macro_rules! kinds {
    ($($kind:ident $name:literal,)*) => {
        /// The events of a game, as an events file names them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$kind),*];

            /// Its name in an events file and in a playbook.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }
        }
    };
}

kinds! {
    Pitch "pitch",
    Strike "strike",
    Ball "ball",
    Foul "foul",
    Hit "hit",
    Out "out",
    Strikeout "strikeout",
    Run "run",
    HomeRun "home_run",
    Chance "chance",
    Pinch "pinch",
    InningChange "inning_change",
    Chant "chant",
    Wave "wave",
    Cards "cards",
    Rain "rain",
    GatesOpen "gates_open",
    GameEnd "game_end",
}

impl Kind {
    /// What its value means where none is given: beats a minute, starters, runs, or 1 for on.
    const fn usual_value(self) -> f64 {
        match self {
            Self::Chant => 120.0,
            Self::Wave => 35.0,
            _ => 1.0,
        }
    }
}

/// One event of a game.
#[derive(Clone, Debug)]
pub struct GameEvent {
    /// In seconds from the start.
    pub time: f64,
    /// What happens.
    pub kind: Kind,
    /// The side that gains by it, or that sings.
    pub team: Team,
    /// A chant's beats a minute, a wave's starters, the runs scored, or 1 for rain that starts.
    pub value: f64,
    /// What the cards show. Without one they show stripes and a diamond.
    pub picture: Option<CardPicture>,
    /// The state of the game after it.
    pub after: Scoreboard,
    /// Of a foul ball or a home run, from when the batter swings.
    pub(crate) landing: Option<Box<Landing>>,
}

impl GameEvent {
    pub(crate) fn new(time: f64, kind: Kind, team: Team) -> Self {
        Self {
            time,
            kind,
            team,
            value: kind.usual_value(),
            picture: None,
            landing: None,
            after: Scoreboard::default(),
        }
    }

    /// The runs that it scores.
    pub fn runs(&self) -> u32 {
        if matches!(self.kind, Kind::Run | Kind::HomeRun) { self.value as u32 } else { 0 }
    }
}
