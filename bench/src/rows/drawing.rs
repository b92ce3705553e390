//! Whole frames, as `stadium bench` times them.
//!
//! Cargo builds the binary, unless `STADIUM_BIN` names one. `STADIUM_FLAGS` adds flags to each run,
//! such as a device or a size. `STADIUM_BASELINE` names a build of release 0.1.0.

use std::collections::BTreeMap;
use std::env;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::measure::{Comparison, median};

/// A frame can take seconds, so there are fewer than in the other rows.
const ROUNDS: usize = 3;
/// Each camera, and how many times faster than release 0.1.0 it should be drawn on lavapipe 22.3.
const GAINS: [(&str, f64); 5] =
    [("batter", 3.0), ("pitcher", 2.3), ("overview", 3.5), ("closeup", 2.5), ("concourse", 3.0)];
const COUNTS: [&str; 4] =
    ["posed", "vertices_skinned", "shadow_triangles_in", "triangles_hardware"];
const PATHS: [&str; 2] = ["culled", "instanced"];

/// The culled path against the instanced: the mean wall time over the built-in cameras, with each
/// camera's wall and CPU time as notes.
pub fn paths() -> Result<Comparison> {
    let mut runs = [Vec::new(), Vec::new()];
    for side in (0..ROUNDS).flat_map(|round| [round % 2, 1 - round % 2]) {
        runs[side].push(stadium_bench(ours(), &["--path", PATHS[side]])?);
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

/// One camera of [`GAINS`] against release 0.1.0, in wall time, with our counts as notes.
pub fn gain<const CAMERA: usize>() -> Result<Comparison> {
    let (camera, target) = GAINS[CAMERA];
    let baseline = env::var_os("STADIUM_BASELINE")
        .context("set STADIUM_BASELINE to the `stadium` binary of release 0.1.0")?;
    let mut runs = [Vec::new(), Vec::new()];
    for side in (0..ROUNDS).flat_map(|round| [round % 2, 1 - round % 2]) {
        let binary = if side == 0 { ours() } else { Command::new(&baseline) };
        runs[side].push(stadium_bench(binary, &["--camera", camera])?);
    }
    let figure = |side: usize, key: &str| middle(&runs[side], &format!("/cameras/0/{key}"));
    let times = [figure(0, "frame_ms/p50")?, figure(1, "frame_ms/p50")?];
    let row = Comparison::of_frames(times, "release 0.1.0", Some(target))
        .note("cpu_ratio", figure(1, "cpu_ms/p50")? / figure(0, "cpu_ms/p50")?);
    COUNTS.into_iter().try_fold(row, |row, count| Ok(row.note(count, figure(0, count)?)))
}

/// The median over the runs of the number at a JSON pointer.
fn middle(runs: &[Value], pointer: &str) -> Result<f64> {
    let numbers: Option<_> = runs.iter().map(|run| run.pointer(pointer)?.as_f64()).collect();
    Ok(median(numbers.with_context(|| format!("the figures lack {pointer}"))?))
}

fn ours() -> Command {
    env::var_os("STADIUM_BIN").map(Command::new).unwrap_or_else(|| {
        let mut cargo = Command::new(env!("CARGO"));
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../Cargo.toml");
        cargo.args(["run", "--release", "--quiet", "--manifest-path", manifest, "--"]);
        cargo
    })
}

fn stadium_bench(mut command: Command, flags: &[&str]) -> Result<Value> {
    command.args(["bench", "--stats", "-"]).args(flags);
    command.args(env::var("STADIUM_FLAGS").unwrap_or_default().split_whitespace());
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {complaint}");
    Ok(serde_json::from_slice(&output.stdout)?)
}
