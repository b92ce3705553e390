//! Runs the `stadium` command.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// What `stadium render --stats` says.
#[derive(Deserialize)]
pub struct Still {
    pub device: String,
    /// One for each cascade in use.
    pub shadow_triangles: Vec<u64>,
}

/// What `stadium bench --stats` says.
#[derive(Deserialize)]
pub struct Bench {
    pub cameras: (Timing,),
}

#[derive(Deserialize)]
pub struct Timing {
    /// As `X,Y,Z:X,Y,Z:FOV`.
    camera: String,
    pub frame_ms: Summary,
    pub cpu_ms: Summary,
    pub visible: usize,
    pub bones: usize,
    pub triangles_in: usize,
    pub triangles_drawn: usize,
    pub shadow_triangles: usize,
}

#[derive(Deserialize)]
pub struct Summary {
    pub p50: f64,
}

impl Timing {
    /// The eye, the target and the vertical field of view in degrees.
    pub fn camera(&self) -> Result<([f32; 3], [f32; 3], f32)> {
        let numbers: Result<Vec<f32>, _> = self.camera.split([',', ':']).map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[x, y, z, to_x, to_y, to_z, fov]) => Ok(([x, y, z], [to_x, to_y, to_z], fov)),
            _ => anyhow::bail!("`stadium bench` gave the camera as {}", self.camera),
        }
    }
}

/// The product's binary. With none, Cargo builds it.
pub struct Stadium(pub Option<PathBuf>);

impl Stadium {
    /// `words` are split at spaces, so paths come apart, each after its flag.
    pub fn command(&self, words: &str, paths: &[(&str, &Path)]) -> Command {
        let mut command = self.0.as_ref().map(Command::new).unwrap_or_else(|| {
            let mut cargo = Command::new(env!("CARGO"));
            let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/../../Cargo.toml");
            cargo.args(["run", "--release", "--quiet", "--manifest-path", manifest, "--"]);
            cargo
        });
        command.args(words.split_whitespace());
        for (flag, path) in paths {
            command.arg(flag).arg(path);
        }
        command
    }
}

/// Runs a command to its end, and returns what it printed.
pub fn finish(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}

/// Runs a command that prints JSON.
pub fn figures<T: DeserializeOwned>(command: &mut Command) -> Result<T> {
    serde_json::from_slice(&finish(command)?)
        .with_context(|| format!("cannot read the figures of {command:?}"))
}
