//! The comparisons.

#[cfg(feature = "scenery")]
mod decal;
mod drawing;
mod frame;
mod replay;
pub mod scale;
mod seated;
#[cfg(feature = "scenery")]
mod segments;
mod walking;

use anyhow::Result;
use stadium_controller::Output;

use crate::measure::Comparison;

type Compare = fn() -> Result<Comparison>;

pub const ALL: &[(&str, Compare)] = &[
    ("seated", || seated::compare(Output::Records, 8.0)),
    ("seated-changes", || seated::compare(Output::Changes, 30.0)),
    ("floor", seated::floor),
    ("frame", || frame::compare(Output::Records, 7.0)),
    ("frame-changes", || frame::compare(Output::Changes, 12.0)),
    ("walking-1k", walking::compare::<1_000>),
    ("walking-5k", walking::compare::<5_000>),
    ("walking-40k", walking::compare::<40_000>),
    ("avoidance", walking::avoidance),
    ("caller", scale::caller::<40_000>),
    ("caller-400k", scale::caller::<400_000>),
    ("spike", frame::spike),
    ("cut", frame::cut),
    ("threads", scale::threads),
    ("scale", || scale::compare(Output::Records, 13.0)),
    ("scale-changes", || scale::compare(Output::Changes, 12.0)),
    ("replay", replay::compare),
    ("thinning", frame::thinning),
    ("draw-paths", drawing::paths),
    #[cfg(feature = "scenery")]
    ("segments", segments::compare),
    #[cfg(feature = "scenery")]
    ("decal", decal::compare),
];

/// These need a build of an earlier release, so they run only when they are named.
pub const ON_REQUEST: &[(&str, Compare)] = &[
    ("draw-batter", drawing::gain::<0>),
    ("draw-pitcher", drawing::gain::<1>),
    ("draw-overview", drawing::gain::<2>),
    ("draw-closeup", drawing::gain::<3>),
    ("draw-concourse", drawing::gain::<4>),
];
