//! The state that changes or is read every frame, as a structure of arrays.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::event::GazeTarget;

/// People in a block.
pub const LANES: usize = 8;

/// How far a head turns from the body, in radians: yaw, then pitch.
pub const NECK_LIMITS: [f32; 2] = [1.3, 0.7];
/// The fastest turn of a head, in radians a second.
const NECK_SPEED: f32 = 5.0;
/// How quickly excitement follows its cause, per second.
const EXCITEMENT_RATE: f32 = 1.6;
/// The time constant of a person's own arousal, in seconds.
const AROUSAL_SECONDS: f32 = 9.0;
/// The level that arousal decays to. Above zero, it also keeps subnormal numbers out of the sweep.
pub const CALM: f32 = 0.05;

/// Bounds the tangents given to the arctangent's cubic, which is within 0.004 rad up to here.
pub const MAX_TANGENT: f32 = 0.8;
pub const ATAN_CUBIC: [f32; 2] = [0.99, 0.235];
/// Eases the gaze back to the front as its target passes behind, where it would otherwise flip.
pub const BEHIND_EASING: f32 = 0.02;
/// Keeps a target at the head from dividing by zero, in square metres.
pub const NEAREST_TARGET: f32 = 1e-2;
pub const GAZE_UNITS: f32 = 32768.0 / std::f32::consts::PI;

type Lanes = [f32; LANES];

/// Two numbers for each lane, with 8 bits of precision each: the upper halves of two floats.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Pairs(pub [u32; LANES]);

impl Pairs {
    pub fn get(&self, lane: usize) -> [f32; 2] {
        [self.0[lane] << 16, self.0[lane] & UPPER_HALF].map(f32::from_bits)
    }

    pub fn set(&mut self, lane: usize, values: [f32; 2]) {
        let [first, second] = values.map(|value| value.to_bits() + 0x8000);
        self.0[lane] = first >> 16 | second & UPPER_HALF;
    }

    pub fn set_one(&mut self, lane: usize, index: usize, value: f32) {
        let mut values = self.get(lane);
        values[index] = value;
        self.set(lane, values);
    }
}

/// Two clocks and the cross-fade from the first to the second. All run from 0 to 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Layer {
    pub phase: [Lanes; 2],
    pub weight: Lanes,
}

/// Indices of the two layers.
pub const BODY: usize = 0;
pub const FACE: usize = 1;

/// Eight people. The sweep is bound by memory, so this is small, and the five cache lines that it
/// writes come first.
#[repr(C, align(64))]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Block {
    pub layers: [Layer; 2],
    /// Yaw and pitch from the body's facing.
    pub gaze: [Lanes; 2],
    pub excitement: Lanes,
    /// The part of excitement that events cause directly.
    pub arousal: Lanes,

    /// Phase a second. The sign is a flag: a negative clock stops at 1 and does not loop.
    pub body_rate: [Lanes; 2],
    pub face_rate: Pairs,
    /// Weight a second, by layer.
    pub fade_rate: Pairs,
    /// How much of the mood around them they catch: of home fans if positive, else of away fans.
    pub sympathy: Lanes,
    /// The two face ids in the upper half, as the record has them, and the gaze target below.
    pub faces_and_target: [u32; LANES],
    pub head: [Lanes; 3],
    /// Sine and cosine of the yaw.
    pub facing: Pairs,
    /// Added to the angles toward the target.
    pub gaze_offset: Pairs,
    /// The share of the turn toward the target that the head makes, and how quickly, per second.
    pub gaze_manner: Pairs,
}

pub const UPPER_HALF: u32 = 0xffff_0000;

/// What one sweep applies to everyone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub seconds: f32,
    pub targets: [Vec3; GazeTarget::COUNT],
    /// The mood around home fans and around away fans.
    pub ambient: [f32; 2],
    pub max_turn: f32,
    pub excitement_blend: f32,
    pub arousal_kept: f32,
}

impl Step {
    pub fn new(seconds: f32, targets: [Vec3; GazeTarget::COUNT]) -> Self {
        Self {
            seconds,
            targets,
            ambient: [0.0; 2],
            max_turn: NECK_SPEED * seconds,
            // Rational decays are stable at any step and, unlike `exp`, the same on every platform.
            excitement_blend: 1.0 - 1.0 / (1.0 + EXCITEMENT_RATE * seconds),
            arousal_kept: 1.0 / (1.0 + seconds / AROUSAL_SECONDS),
        }
    }

    /// The same step, for when it is so long that rational decays would lag, and the mood around
    /// people fades within it.
    pub fn long(self) -> Self {
        let kept = arousal_kept(self.seconds);
        Self {
            ambient: self.ambient.map(|mood| mood * kept),
            excitement_blend: 1.0 - decay(EXCITEMENT_RATE * self.seconds),
            arousal_kept: kept,
            ..self
        }
    }
}

/// The share of a person's arousal that is left after any length of time.
pub fn arousal_kept(seconds: f32) -> f32 {
    decay(seconds / AROUSAL_SECONDS)
}

/// Nearly `exp(-exponent)`, from operations that round alike on every platform.
fn decay(exponent: f32) -> f32 {
    // The floor keeps the squares from becoming subnormal.
    (0..6).fold(1.0 / (1.0 + exponent.min(32.0) / 64.0), |share: f32, _| share * share)
}

/// Excitement summed lane by lane, over home fans and over away fans.
pub type LaneSums = [Lanes; 2];
