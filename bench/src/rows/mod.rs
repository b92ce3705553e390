//! The comparisons.

mod seated;

use anyhow::Result;

use crate::measure::Comparison;

type Compare = fn() -> Result<Comparison>;

pub const ALL: &[(&str, Compare)] = &[("seated", seated::compare)];
