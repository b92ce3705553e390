//! What can go wrong.

use crate::decimal::Decimal;
use crate::ids::SeatId;
use crate::record::SpectatorId;

/// In metres, on every axis.
pub(crate) const COORDINATES: [f64; 2] = [-1e5, 1e5];

/// Why a call failed. After any error but [`Error::TaskPanicked`], the crowd is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is out of its range, or is not a number.
    #[error("{what} is {value}, but must be from {low} to {high}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        what: String,
        /// The number that was given.
        value: f64,
        /// The least that is allowed.
        low: f64,
        /// The most that is allowed.
        high: f64,
    },
    /// A name is not in the catalogue or the playbook.
    #[error("there is no {kind} named `{name}`{}", suggestion(.nearest.as_deref()))]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for, such as `play` or `motion`.
        kind: &'static str,
        /// The name that was given.
        name: String,
        /// The known name that is spelt most like it, if any is known.
        nearest: Option<String>,
    },
    /// An id belongs to no spectator.
    #[error("there is no spectator with the id {}", .0.0)]
    UnknownSpectator(SpectatorId),
    /// Somebody has this seat, or is in it.
    #[error("the seat with the id {} is taken", .0.0)]
    SeatTaken(SeatId),
    /// A point to walk to is on no concourse.
    #[error("nobody can be sent to {0}: it is on no concourse")]
    NoFloor(glam::Vec3),
    /// The crowd was built with [`walking`](crate::CrowdBuilder::walking) off.
    #[error("nobody can be sent anywhere, since walking is turned off")]
    NoWalking,
    /// The catalogue and the playbook cannot run a crowd.
    #[error("the catalogue and playbook cannot run a crowd: {0}")]
    Catalogue(String),
    /// The venue cannot hold a crowd.
    #[error("the venue cannot hold a crowd: {0}")]
    Venue(String),
    /// The processor lacks the instruction set that was asked for.
    #[error("this processor lacks the {0} instruction set")]
    InstructionSet(&'static str),
    /// The worker threads could not be started.
    #[error("cannot start the worker threads: {0}")]
    Threads(String),
    /// An event that cannot have a place was given one.
    #[error("only a play, a chant or a card stunt can have a place, and only one")]
    Unplaceable,
    /// A checkpoint was given to another crowd than the one that made it.
    #[error("the checkpoint is of another crowd")]
    ForeignCheckpoint,
    /// A replay or a saved game does not fit this venue or catalogue.
    #[error("it was made for another {0}")]
    MadeForAnother(String),
    /// A replay or a saved game cannot be read, or is damaged.
    #[error("{0}")]
    Stored(String),
    /// A task panicked. The crowd keeps its last frame, and every later step fails the same way.
    #[error("a crowd task panicked: {0}")]
    TaskPanicked(String),
}

impl Error {
    /// `name` is none of the `known` names of its kind.
    pub(crate) fn unknown_name<'a>(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let typed = name.to_lowercase();
        let edits = |known: &&str| strsim::osa_distance(&typed, &known.to_lowercase());
        let nearest = known.into_iter().min_by_key(edits).map(str::to_owned);
        Self::UnknownName { kind, name: name.to_owned(), nearest }
    }
}

fn suggestion(nearest: Option<&str>) -> String {
    nearest.map_or_else(String::new, |name| format!("; the nearest is `{name}`"))
}

/// Passes `value` on if it is from `low` to `high`, which NaN never is.
pub(crate) fn in_range<T: Decimal>(
    what: impl std::fmt::Display,
    value: T,
    [low, high]: [f64; 2],
) -> Result<T, Error> {
    if value.is_within([low, high]) {
        return Ok(value);
    }
    Err(Error::OutOfRange { what: what.to_string(), value: value.typed(), low, high })
}

/// Passes a point on if it lies within 100 km of the origin on every axis.
pub(crate) fn nearby(what: &str, point: glam::Vec3) -> Result<glam::Vec3, Error> {
    for coordinate in point.to_array() {
        in_range(format_args!("a coordinate of {what}"), coordinate, COORDINATES)?;
    }
    Ok(point)
}
