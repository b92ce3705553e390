//! One thing that happens.

use std::borrow::Cow;

use glam::Vec3;
use stadium_controller::venue::SectionId;
use stadium_controller::{CardPicture, Playbook, Team};

use super::{Landing, Scoreboard};

macro_rules! kinds {
    ($($kind:ident $name:literal,)*) => {
        /// The events of a game, as an events file names them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
            /// Any other play of the playbook. [`GameEvent::name`] says which.
            Play,
        }

        impl Kind {
            /// Every kind that has a name of its own.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$kind),*];

            /// Its name in an events file and in a playbook.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                    Self::Play => "play",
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
    Interval "interval",
    CloseExit "close_exit",
    OpenExit "open_exit",
    BallTo "ball_to",
}

impl Kind {
    /// Whether it means nothing to a crowd whose playbook has no play of its name.
    pub fn needs_a_play(self) -> bool {
        !matches!(
            self,
            Self::Chant
                | Self::Wave
                | Self::Cards
                | Self::Rain
                | Self::GatesOpen
                | Self::GameEnd
                | Self::Interval
                | Self::CloseExit
                | Self::OpenExit
                | Self::BallTo
        )
    }

    /// What its value means where none is given: beats a minute, starters, runs, or 1 for on.
    const fn usual_value(self) -> f64 {
        match self {
            Self::Chant => 120.0,
            Self::Wave => 35.0,
            Self::Interval => 0.0,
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
    /// As in an events file.
    pub name: Cow<'static, str>,
    /// The side that gains by it, or that sings.
    pub team: Team,
    /// A chant's beats a minute, a wave's starters, the points scored, 1 for rain that starts, an
    /// interval's share unless that is the playbook's, or the index of an exit's passage.
    pub value: f64,
    /// How long a chant or a play's beat, cards, an interval or the ball's flight last, if not as usual.
    pub seconds: Option<f32>,
    /// The beats a minute that a play sets for everyone, or 0 if it ends the beat.
    pub tempo: Option<f32>,
    /// The only sections that react, sing or hold the cards. Empty means all.
    pub sections: Vec<SectionId>,
    /// Where the ball goes.
    pub point: Vec3,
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
            name: kind.name().into(),
            seconds: None,
            tempo: None,
            sections: Vec::new(),
            point: Vec3::ZERO,
            team,
            value: kind.usual_value(),
            picture: None,
            landing: None,
            after: Scoreboard::default(),
        }
    }

    /// A play or any other event of this name, with its usual value. None if there is no such event.
    pub fn named(time: f64, name: &str, team: Team, playbook: &Playbook) -> Option<Self> {
        let (kind, play) =
            (Kind::ALL.into_iter().find(|kind| kind.name() == name), playbook.play(name));
        let event = match (kind, play) {
            (Some(kind), _) if play.is_some() || !kind.needs_a_play() => {
                Self::new(time, kind, team)
            }
            (_, Some(play)) => Self {
                name: name.to_owned().into(),
                value: play.points.into(),
                ..Self::new(time, Kind::Play, team)
            },
            _ => return None,
        };
        let seconds = playbook.interval.seconds.filter(|_| event.kind == Kind::Interval);
        Some(Self { seconds, tempo: play.and_then(|play| play.tempo), ..event })
    }

    /// The name of every event that a crowd with this playbook can be told of.
    pub fn names(playbook: &Playbook) -> impl Iterator<Item = &str> {
        let others = Kind::ALL
            .into_iter()
            .filter(|it| !it.needs_a_play() && playbook.play(it.name()).is_none());
        playbook.plays.iter().map(|play| &*play.name).chain(others.map(|kind| kind.name() as &str))
    }

    /// Whether it is a play that starts a beat.
    pub(crate) fn is_a_song(&self) -> bool {
        self.kind == Kind::Play && self.tempo.is_some_and(|tempo| tempo > 0.0)
    }

    /// The runs or points that it scores.
    pub fn runs(&self) -> u32 {
        if matches!(self.kind, Kind::Run | Kind::HomeRun | Kind::Play) {
            self.value as u32
        } else {
            0
        }
    }
}
