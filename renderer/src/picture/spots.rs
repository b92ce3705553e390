//! Where a show's spots point, and their colours, as functions of time.

use std::f64::consts::TAU;

use glam::{FloatExt, Vec3, vec3};

/// Each cue has two colours, which the spots take in turn.
const CUES: [[Vec3; 2]; 4] = [
    [vec3(1.0, 0.1, 0.55), vec3(0.1, 0.5, 1.0)],
    [vec3(1.0, 0.5, 0.12), vec3(0.5, 0.12, 1.0)],
    [vec3(0.3, 0.55, 1.0), vec3(1.0, 0.15, 0.3)],
    [vec3(0.25, 0.25, 1.0), vec3(1.0, 0.75, 0.5)],
];
const CUE_SECONDS: f64 = 8.0;
/// The share of a cue over which it fades into the next.
const FADE: f32 = 0.12;
/// A spot sweeps across and along the floor with these periods, in seconds.
const SWEEPS: [f64; 2] = [7.0, 11.0];
/// How far it goes, as a share of the rig's radius.
const SWEEP_REACH: f32 = 0.8;
/// The share of white in the wash, so that faces keep some colour of their own.
const WASH_WHITE: f32 = 0.15;

pub fn colour(spot: usize, seconds: f64) -> Vec3 {
    let cues = (seconds / CUE_SECONDS).rem_euclid(CUES.len() as f64);
    let [now, next] = [0, 1].map(|ahead| CUES[(cues as usize + ahead) % CUES.len()][spot % 2]);
    now.lerp(next, f32::inverse_lerp(1.0 - FADE, 1.0, cues.fract() as f32).max(0.0))
}

/// The colour of the light that the stage throws on everyone.
pub fn wash(seconds: f64) -> Vec3 {
    colour(0, seconds).lerp(Vec3::ONE, WASH_WHITE)
}

/// The point that a spot lights, on a floor with this middle and radius.
pub fn target(spot: usize, seconds: f64, (middle, radius): (Vec3, f32)) -> Vec3 {
    let phases = [0.382, 0.245].map(|step| step * spot as f64);
    let [x, z] = [0, 1].map(|axis| (TAU * (seconds / SWEEPS[axis] + phases[axis])).sin() as f32);
    middle + vec3(x, 0.0, z) * (SWEEP_REACH * radius)
}
