//! What Bevy's process is asked to draw, and what it answers.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub const SIZE: [u32; 2] = [1280, 720];

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// From `stadium export`.
    pub models: PathBuf,
    /// From `stadium simulate --dump`.
    pub crowd: PathBuf,
    /// Where the picture goes.
    pub picture: PathBuf,
    pub device: String,
    pub eye: [f32; 3],
    pub target: [f32; 3],
    pub fov_degrees: f32,
    pub cascades: usize,
    /// The game time.
    pub at: f64,
    pub frames: u32,
    pub tunings: Vec<Tuning>,
}

/// Ways to set Bevy up, which pay on some devices and not on others.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Tuning {
    /// The coarsest LOD casts everyone's shadow
    ShadowProxy,
    /// A depth prepass
    Prepass,
    /// Deferred shading
    Deferred,
    /// Batches are drawn directly, without culling on the device
    Direct,
    /// The textures get mips
    Mips,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    /// Medians over the frames.
    pub frame_ms: f64,
    pub cpu_ms: f64,
    pub visible: usize,
    pub bones: usize,
    pub triangles: usize,
    pub shadow_triangles: usize,
}

impl Job {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn has(&self, tuning: Tuning) -> bool {
        self.tunings.contains(&tuning)
    }
}

pub fn median(series: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted = Vec::from_iter(series);
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2]
}
