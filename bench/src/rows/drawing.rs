//! Whole frames, as `stadium bench` times them.
//!
//! Cargo builds the binary, unless `STADIUM_BIN` names one. `STADIUM_FLAGS` adds flags to each run,
//! such as a device or a size.

use std::collections::BTreeMap;
use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{Comparison, median};

/// A frame can take seconds, so there are fewer than in the other rows.
const ROUNDS: usize = 3;
const PATHS: [&str; 2] = ["culled", "instanced"];

/// The culled path against the instanced: the mean wall time over the built-in cameras, with each
/// camera's wall and CPU time as notes.
pub fn paths() -> Result<Comparison> {
    let mut runs = [Vec::new(), Vec::new()];
    for side in (0..ROUNDS).flat_map(|round| [round % 2, 1 - round % 2]) {
        runs[side].push(stadium_bench(PATHS[side])?);
    }
    let cameras = runs[0][0]["cameras"].as_array().context("the figures name no cameras")?;
    let (mut notes, mut means) = (BTreeMap::new(), [0.0; 2]);
    for (index, camera) in cameras.iter().enumerate() {
        let name = camera["name"].as_str().unwrap_or_default();
        for (side, path) in PATHS.into_iter().enumerate() {
            let time = |clock| middle(&runs[side], &format!("/cameras/{index}/{clock}/p50"));
            for clock in ["frame_ms", "cpu_ms"] {
                notes.insert(&*format!("{name}_{path}_{clock}").leak(), time(clock)?);
            }
            means[side] += time("frame_ms")? / cameras.len() as f64;
        }
    }
    let ([ours, peer], peer_name) = (means, "the instanced path");
    Ok(Comparison { ours, peer, peer_name, unit: "ms a frame", target: None, notes })
}

/// The median over the runs of the number at a JSON pointer.
fn middle(runs: &[Value], pointer: &str) -> Result<f64> {
    let numbers: Option<_> = runs.iter().map(|run| run.pointer(pointer)?.as_f64()).collect();
    Ok(median(numbers.with_context(|| format!("the figures lack {pointer}"))?))
}

fn stadium_bench(path: &str) -> Result<Value> {
    let mut command = env::var_os("STADIUM_BIN").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml");
        cargo.args(["run", "--release", "--quiet", "--manifest-path", manifest, "--"]);
        cargo
    });
    command.args(["bench", "--path", path, "--stats", "-"]);
    command.args(env::var("STADIUM_FLAGS").unwrap_or_default().split_whitespace());
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {complaint}");
    Ok(serde_json::from_slice(&output.stdout)?)
}
