//! Small values that many calls take.

use stadium_controller::glam::Vec3;
use stadium_controller::{Sport, Team};

use crate::error::Outcome;

/// For a time, a length or a count: whatever the call says that its default is.
pub const STADIUM_DEFAULT: i32 = -1;
/// An id that stands for nobody.
pub const STADIUM_NOBODY: u32 = 0xffffffff;

/// None for [`STADIUM_DEFAULT`].
pub(crate) fn given<T: Copy + Into<f64>>(value: T) -> Option<T> {
    (value.into() != f64::from(STADIUM_DEFAULT)).then_some(value)
}

/// Matches a number with the variants of an enum of the API. C may pass any number, so the enums are
/// never parameters themselves.
macro_rules! decode {
    ($number:expr, $kind:ident { $($variant:ident => $value:expr),* $(,)? }) => {
        match $number {
            $(number if number == $kind::$variant as u32 => Ok($value),)*
            number => $crate::StadiumResult::Value
                .because(format!("{number} is no {}", stringify!($kind))),
        }
    };
}
pub(crate) use decode;

/// A point in metres. +Y is up, and the axes are right-handed, as in glTF.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct StadiumVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<StadiumVec3> for Vec3 {
    fn from(StadiumVec3 { x, y, z }: StadiumVec3) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vec3> for StadiumVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

/// Whom a person supports, or whom an event favours.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StadiumTeam {
    /// The hosts.
    Home = 0,
    /// The visitors.
    Away = 1,
    /// Neither side.
    Neutral = 2,
}

impl From<Team> for StadiumTeam {
    fn from(team: Team) -> Self {
        [Self::Home, Self::Away, Self::Neutral][team as usize]
    }
}

pub(crate) fn team_of(number: u32) -> Outcome<Team> {
    decode!(number, StadiumTeam { Home => Team::Home, Away => Team::Away, Neutral => Team::Neutral })
}

/// A built-in kind of show.
#[repr(u32)]
pub enum StadiumSport {
    /// A game in a ballpark.
    Baseball = 0,
    /// Association football.
    Football = 1,
    /// A game in an indoor arena.
    Basketball = 2,
    /// A band on a stage.
    Concert = 3,
}

pub(crate) fn sport_of(number: u32) -> Outcome<Sport> {
    decode!(number, StadiumSport {
        Baseball => Sport::Baseball,
        Football => Sport::Football,
        Basketball => Sport::Basketball,
        Concert => Sport::Concert,
    })
}
