//! `--stats`: a run's figures as JSON.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::Result;
use serde::Serialize;

use super::{OutputFile, STDOUT_TAKEN, print};

#[derive(Clone, Debug, clap::Args)]
pub struct StatsArgs {
    /// Write figures as JSON; `-` is standard output, which then holds nothing else
    #[arg(long = "stats", id = "stats", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl StatsArgs {
    /// Whether figures were asked for.
    pub fn wanted(&self) -> bool {
        self.path.is_some()
    }

    /// Fails now if the file could not be written after the run.
    pub fn check(&self) -> Result<()> {
        self.file().map_or(Ok(()), OutputFile::check)
    }

    /// Writes the figures, if they were asked for.
    pub fn write(&self, figures: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string_pretty(figures)?;
        match self.file() {
            Some(path) => {
                let mut file = OutputFile::create(path)?;
                writeln!(file, "{json}")?;
                file.finish()
            }
            None if self.wanted() => print(&json),
            None => Ok(()),
        }
    }

    /// Prints a result for people to read, unless standard output is taken by the figures or a file.
    pub fn print_beside(&self, text: &str) -> Result<()> {
        let taken =
            STDOUT_TAKEN.load(Ordering::Relaxed) || (self.wanted() && self.file().is_none());
        if taken { Ok(()) } else { print(text) }
    }

    /// Where the figures go, unless that is nowhere or standard output.
    pub fn file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| *path != Path::new("-"))
    }
}

/// The median, the 99th percentile and the greatest of a series. All are 0 for an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl FromIterator<f64> for Summary {
    fn from_iter<I: IntoIterator<Item = f64>>(series: I) -> Self {
        let mut sorted: Vec<f64> = series.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let nearest_rank = |percent: usize| {
            let rank = (sorted.len() * percent).div_ceil(100);
            rank.checked_sub(1).map_or(0.0, |index| sorted[index])
        };
        Self { p50: nearest_rank(50), p99: nearest_rank(99), max: nearest_rank(100) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_gives_nearest_ranks_in_any_order() {
        let summary: Summary = (1..=200).rev().map(f64::from).collect();
        assert_eq!(summary, Summary { p50: 100.0, p99: 198.0, max: 200.0 });
        assert_eq!(Summary::from_iter([]), Summary::default());
    }
}
