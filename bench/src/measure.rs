//! Times two sides fairly: in one process, taking turns, by medians.

use std::collections::BTreeMap;

use anyhow::Result;
use cpu_time::ThreadTime;

pub const ROUNDS: usize = 7;

/// What a row found.
pub struct Comparison {
    pub ours: f64,
    pub peer: f64,
    pub peer_name: &'static str,
    pub unit: &'static str,
    /// The least that peer over ours should be, if the row has a target.
    pub target: Option<f64>,
    /// Further figures, which show that both sides did the same work.
    pub notes: BTreeMap<&'static str, f64>,
}

impl Comparison {
    /// From the milliseconds of our frame and of the peer's.
    pub fn of_frames([ours, peer]: [f64; 2], peer_name: &'static str, target: Option<f64>) -> Self {
        Self { ours, peer, peer_name, unit: "ms a frame", target, notes: BTreeMap::new() }
    }

    pub fn note(mut self, name: &'static str, figure: f64) -> Self {
        self.notes.insert(name, figure);
        self
    }
}

/// The median result of each side, over rounds in which they take turns to go first.
pub fn alternate(
    mut ours: impl FnMut() -> Result<f64>,
    mut peer: impl FnMut() -> Result<f64>,
) -> Result<[f64; 2]> {
    let mut results = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        for side in [round % 2, 1 - round % 2] {
            results[side].push(if side == 0 { ours()? } else { peer()? });
        }
    }
    Ok(results.map(median))
}

/// The calling thread's CPU time for one of `steps` calls, in milliseconds.
pub fn cpu_ms_each(steps: u32, mut step: impl FnMut() -> Result<()>) -> Result<f64> {
    let began = ThreadTime::now();
    for _ in 0..steps {
        step()?;
    }
    Ok(began.elapsed().as_secs_f64() * 1e3 / f64::from(steps))
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
