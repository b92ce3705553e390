//! From timed states to records, eight people at a time. `evaluate.rs` explains the
//! arithmetic.
//!
//! Only exactly rounded operations are used, with no fused multiply-add, so that every instruction
//! set gives the same bits. Everything is inlined into the caller, which enables the instructions.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u32x4, u32x8};

use super::evaluate::*;
use super::{Environment, GAZE_POINTS, TimedState};
use crate::instructions::Kernel;
use crate::record::Record;
use crate::time::TICK_SECONDS;

pub const LANES: usize = 8;

type Words = [u32; LANES];

/// What changes over time in eight states, as a structure of arrays. Each field is one word of them.
#[repr(C, align(64))]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Block {
    since: Words,
    body_phase: Words,
    body_rate: Words,
    face_phase_and_ids: Words,
    face_rate_and_weights: Words,
    fade_rates_and_sympathy: Words,
    arousal: Words,
    gaze: Words,
    gaze_error: Words,
    /// With the yaw in its upper half.
    gaze_rate: Words,
    mood_index: Words,
    eyes: [[f32; LANES]; 3],
}

impl Block {
    pub fn set(&mut self, lane: usize, state: &TimedState) {
        let words: &[u32; 20] = bytemuck::cast_ref(state);
        let fields: &mut [Words; 14] = bytemuck::cast_mut(self);
        fields.iter_mut().zip(&words[8..17]).for_each(|(field, &word)| field[lane] = word);
        self.gaze_rate[lane] = u32::from(state.gaze_rate) | u32::from(state.identity.yaw) << 16;
        // A walker catches no mood, so their lane keeps its neighbours' section.
        if state.is_seated() {
            self.mood_index[lane] = state.mood_index() as u32;
        }
        self.eyes.iter_mut().zip(state.eyes().to_array()).for_each(|(axis, at)| axis[lane] = at);
    }
}

/// Writes the last 16 bytes of each record. The rest is the person's identity.
pub struct Evaluation<'a> {
    pub environment: &'a Environment,
    pub blocks: &'a [Block],
    pub records: &'a mut [[Record; LANES]],
}

impl Kernel for Evaluation<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // A gaze is a long chain, through a square root and a division. A loop of its own is short
        // enough for the processor to overlap those of several blocks.
        const AT_ONCE: usize = 16;
        let mut gazes = [[f32x8::splat(simd, 0.0); 2]; AT_ONCE];
        for (blocks, records) in self.blocks.chunks(AT_ONCE).zip(self.records.chunks_mut(AT_ONCE)) {
            for (gaze, block) in gazes.iter_mut().zip(blocks) {
                *gaze = tangents(simd, block, self.environment);
            }
            for ((block, records), &gaze) in blocks.iter().zip(records).zip(&gazes) {
                write_records(words(simd, block, gaze, self.environment), records);
            }
        }
    }
}

#[inline(always)]
fn words<S: Simd>(
    simd: S,
    block: &Block,
    tangents: [f32x8<S>; 2],
    environment: &Environment,
) -> [u32x8<S>; 4] {
    let constants = &environment.constants;
    let ticks = (u32x8::splat(simd, constants.tick) - load(simd, &block.since)).cast_signed();
    let seconds = (ticks.to_float::<f32x8<S>>() + constants.fraction) * TICK_SECONDS;
    let seconds = seconds.max(0.0).min(LONGEST_SECONDS);

    let (phases, rates) = (load(simd, &block.body_phase), load(simd, &block.body_rate));
    let steps = seconds * (65536.0 * BODY_RATE_UNIT);
    let from = body_phase(unsigned::<S, 0, 16>(phases), signed::<S, 0, 16>(rates), steps);
    let to = body_phase(unsigned::<S, 16, 16>(phases), signed::<S, 16, 16>(rates), steps);

    let (faces, rates) =
        (load(simd, &block.face_phase_and_ids), load(simd, &block.face_rate_and_weights));
    let steps = seconds * (256.0 * FACE_RATE_UNIT);
    let face_from = whole(unsigned::<S, 0, 8>(faces) + unsigned::<S, 0, 8>(rates) * steps) & 0xff;
    let face_to = whole(unsigned::<S, 8, 8>(faces) + unsigned::<S, 8, 8>(rates) * steps) & 0xff;

    let (fades, steps) =
        (load(simd, &block.fade_rates_and_sympathy), seconds * (255.0 * FADE_UNIT));
    let body_weight =
        (unsigned::<S, 16, 8>(rates) + signed::<S, 0, 8>(fades) * steps).max(0.0).min(255.0);
    let face_weight =
        (unsigned::<S, 24, 8>(rates) + signed::<S, 8, 8>(fades) * steps).max(0.0).min(255.0);

    let arousal = load(simd, &block.arousal);
    let own = unsigned::<S, 0, 16>(arousal) * decay(seconds * AROUSAL_RATE)
        - unsigned::<S, 16, 16>(arousal) * decay(seconds * EXCITEMENT_RATE);
    let caught = unsigned::<S, 16, 8>(fades) * moods(simd, block, environment) * (1.0 / 65025.0);
    let excitement = (own * (1.0 / 65535.0)).max(caught).max(CALM);

    let (gaze, errors) = (load(simd, &block.gaze), load(simd, &block.gaze_error));
    let follow = unsigned::<S, 8, 8>(gaze) * (1.0 / 255.0);
    let kept =
        decay(unsigned::<S, 0, 8>(load(simd, &block.gaze_rate)) * (seconds * GAZE_RATE_UNIT))
            * GAZE_UNIT;
    let half_yaw = atan(tangents[0]);
    let yaw = (half_yaw + half_yaw) * follow + signed::<S, 16, 8>(gaze) * OFFSET_UNIT;
    let pitch = atan(tangents[1]) * follow + signed::<S, 24, 8>(gaze) * OFFSET_UNIT;
    let yaw = turned(yaw, signed::<S, 0, 16>(errors) * kept, NECK_LIMITS[0]);
    let pitch = turned(pitch, signed::<S, 16, 16>(errors) * kept, NECK_LIMITS[1]);
    [
        (from & 0xffff) | (to << 16),
        face_from | (face_to << 8) | (faces & 0xffff_0000),
        (yaw & 0xffff) | (pitch << 16),
        whole(body_weight) | (whole(face_weight) << 8) | (whole(excitement * 255.0) << 16),
    ]
}

/// Of half the yaw toward each one's gaze point, and of the pitch.
#[inline(always)]
fn tangents<S: Simd>(simd: S, block: &Block, environment: &Environment) -> [f32x8<S>; 2] {
    let mut points = [[0.0; 16]; 2];
    for (point, &gaze) in points.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(&block.gaze) {
        *point = environment.constants.gaze_points[gaze as usize % GAZE_POINTS];
    }
    let low = f32x4::load_four_interleaved(simd, &points[0]);
    let high = f32x4::load_four_interleaved(simd, &points[1]);
    let x = low[0].combine(high[0]) - f32x8::load_array_ref(simd, &block.eyes[0]);
    let y = low[1].combine(high[1]) - f32x8::load_array_ref(simd, &block.eyes[1]);
    let z = low[2].combine(high[2]) - f32x8::load_array_ref(simd, &block.eyes[2]);
    let yaw = load(simd, &block.gaze_rate);
    let (sin, cos) = (sine(yaw), sine(yaw + (16384 << 16)));
    let (left, ahead) = (x * cos - z * sin, x * sin + z * cos);
    let range_squared = left * left + ahead * ahead + NEAREST_TARGET;
    let range = range_squared.sqrt();
    let front = range + ahead;
    [left * front / (front * front + range_squared * BEHIND_EASING), y / range]
}

#[inline(always)]
fn moods<S: Simd>(simd: S, block: &Block, environment: &Environment) -> f32x8<S> {
    let mood = |index: u32| environment.moods.get(index as usize).map_or(0, |&it| i32::from(it));
    let (indices, home) = (load(simd, &block.mood_index), block.mood_index[0] & !1);
    // Most blocks are within one section.
    let moods = if (indices & !1).simd_eq(home).all_true() {
        indices
            .simd_eq(home)
            .select(i32x8::splat(simd, mood(home)), i32x8::splat(simd, mood(home + 1)))
    } else {
        i32x8::load_array(simd, block.mood_index.map(mood))
    };
    moods.to_float()
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &Words) -> u32x8<S> {
    u32x8::load_array_ref(simd, words)
}

/// The field of `BITS` bits that starts at bit `FIRST`.
#[inline(always)]
fn unsigned<S: Simd, const FIRST: u32, const BITS: u32>(words: u32x8<S>) -> f32x8<S> {
    ((words >> FIRST) & ((1 << BITS) - 1)).cast_signed().to_float()
}

#[inline(always)]
fn signed<S: Simd, const FIRST: u32, const BITS: u32>(words: u32x8<S>) -> f32x8<S> {
    ((words << (32 - FIRST - BITS)).cast_signed() >> (32 - BITS)).to_float()
}

#[inline(always)]
fn whole<S: Simd>(value: f32x8<S>) -> u32x8<S> {
    value.to_int::<i32x8<S>>().cast_unsigned()
}

#[inline(always)]
fn body_phase<S: Simd>(phase: f32x8<S>, rate: f32x8<S>, steps: f32x8<S>) -> u32x8<S> {
    let phase = phase + rate.abs() * steps;
    whole(rate.simd_lt(0.0).select(phase.min(65535.0), phase))
}

#[inline(always)]
fn turned<S: Simd>(wanted: f32x8<S>, error: f32x8<S>, limit: f32) -> u32x8<S> {
    whole(within(within(wanted, limit) + error, limit) * GAZE_UNIT.recip())
}

#[inline(always)]
fn decay<S: Simd>(exponent: f32x8<S>) -> f32x8<S> {
    let mut share = (1.0 - exponent * (1.0 / 16.0)).max(0.25);
    for _ in 0..4 {
        share *= share;
    }
    share
}

/// Of the angle in each word's upper half.
#[inline(always)]
fn sine<S: Simd>(words: u32x8<S>) -> f32x8<S> {
    let half_turns = signed::<S, 16, 16>(words) * (1.0 / 32768.0);
    let parabola = half_turns * (4.0 - half_turns.abs() * 4.0);
    parabola * (parabola.abs() * SINE_FIT[1] + SINE_FIT[0])
}

#[inline(always)]
fn atan<S: Simd>(tangent: f32x8<S>) -> f32x8<S> {
    let tangent = within(tangent, MAX_TANGENT);
    tangent * (ATAN_CUBIC[0] - tangent * tangent * ATAN_CUBIC[1])
}

#[inline(always)]
fn within<S: Simd>(value: f32x8<S>, limit: f32) -> f32x8<S> {
    value.max(-limit).min(limit)
}

/// A record is its identity's eight words, and then these four.
#[inline(always)]
fn write_records<S: Simd>([a, b, c, d]: [u32x8<S>; 4], records: &mut [Record; LANES]) {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let mut tails = [[0; 16]; 2];
    u32x4::store_four_interleaved([a.0, b.0, c.0, d.0], &mut tails[0]);
    u32x4::store_four_interleaved([a.1, b.1, c.1, d.1], &mut tails[1]);
    let tails: &[[u32; 4]; LANES] = bytemuck::cast_ref(&tails);
    let records: &mut [[u32; 12]; LANES] = bytemuck::cast_mut(records);
    for (record, tail) in records.iter_mut().zip(tails) {
        record[8..].copy_from_slice(tail);
    }
}
