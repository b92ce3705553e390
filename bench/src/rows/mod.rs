//! The comparisons.

mod drawing;
mod seated;
mod walking;

use anyhow::Result;

use crate::measure::Comparison;

type Compare = fn() -> Result<Comparison>;

pub const ALL: &[(&str, Compare)] = &[
    ("seated", seated::compare),
    ("walking-1k", walking::compare::<1_000>),
    ("walking-5k", walking::compare::<5_000>),
    ("walking-40k", walking::compare::<40_000>),
    ("avoidance", walking::avoidance),
    ("draw-paths", drawing::paths),
];
