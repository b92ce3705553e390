//! The sweep, eight people at a time. `sweep_scalar` explains the arithmetic.
//!
//! Only exactly rounded operations are used, with no fused multiply-add, so that every instruction
//! set gives the same bits. Everything is inlined into the caller, which enables the instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x4, u32x8};

use super::Identity;
use super::block::*;
use crate::record::Record;

#[inline(always)]
pub fn sweep<S: Simd>(
    simd: S,
    step: &Step,
    blocks: &mut [Block],
    identities: &[[Identity; LANES]],
    records: &mut [[Record; LANES]],
) -> LaneSums {
    let zero = f32x8::splat(simd, 0.0);
    let (mut home, mut away) = (zero, zero);
    for ((block, identities), records) in blocks.iter_mut().zip(identities).zip(records) {
        let [body_from, body_to, body_weight] = advance_layer(simd, &mut block.body, step.seconds);
        let [face_from, face_to, face_weight] = advance_layer(simd, &mut block.face, step.seconds);
        let [yaw, pitch] = turn_head(simd, block, step);
        let excitement = feel(simd, block, step);

        let sympathy = load(simd, &block.sympathy);
        home += sympathy.simd_gt(zero).select(excitement, zero);
        away += sympathy.simd_lt(zero).select(excitement, zero);

        let faces = u32x8::load_array_ref(simd, &block.faces_and_target) & FACES_MASK;
        let words = [
            fixed(body_from, 65535.0) | (fixed(body_to, 65535.0) << 16),
            fixed(face_from, 255.0) | (fixed(face_to, 255.0) << 8) | faces,
            (fixed(yaw, GAZE_UNITS) & 0xffff) | (fixed(pitch, GAZE_UNITS) << 16),
            fixed(body_weight, 255.0)
                | (fixed(face_weight, 255.0) << 8)
                | (fixed(excitement, 255.0) << 16),
        ];
        write_records(words, identities, records);
    }
    [home.to_array(), away.to_array()]
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[f32; LANES]) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
fn keep<S: Simd>(value: f32x8<S>, lanes: &mut [f32; LANES]) -> f32x8<S> {
    value.store_array(lanes);
    value
}

#[inline(always)]
fn fixed<S: Simd>(value: f32x8<S>, scale: f32) -> u32x8<S> {
    (value * scale).to_int::<i32x8<S>>().cast_unsigned()
}

#[inline(always)]
fn within<S: Simd>(value: f32x8<S>, limit: f32) -> f32x8<S> {
    value.max(-limit).min(limit)
}

#[inline(always)]
fn advance_layer<S: Simd>(simd: S, layer: &mut Layer, seconds: f32) -> [f32x8<S>; 3] {
    let weight = load(simd, &layer.weight) + load(simd, &layer.fade_rate) * seconds;
    [
        advance(simd, &mut layer.phase[0], &layer.rate[0], seconds),
        advance(simd, &mut layer.phase[1], &layer.rate[1], seconds),
        keep(weight.min(1.0), &mut layer.weight),
    ]
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    phases: &mut [f32; LANES],
    rates: &[f32; LANES],
    seconds: f32,
) -> f32x8<S> {
    let rate = load(simd, rates);
    let phase = load(simd, phases) + rate.abs() * seconds;
    let looped = phase - phase.to_int::<i32x8<S>>().to_float::<f32x8<S>>();
    keep(rate.simd_lt(0.0).select(phase.min(1.0), looped), phases)
}

/// One coordinate of the way from each head to its target.
#[inline(always)]
fn to_target<S: Simd>(simd: S, block: &Block, step: &Step, axis: usize) -> f32x8<S> {
    let chosen = u32x8::load_array_ref(simd, &block.faces_and_target) & !FACES_MASK;
    let mut target = f32x8::splat(simd, step.targets[0][axis]);
    for (index, other) in step.targets.iter().enumerate().skip(1) {
        target = chosen.simd_eq(index as u32).select(f32x8::splat(simd, other[axis]), target);
    }
    target - load(simd, &block.head[axis])
}

#[inline(always)]
fn turn_head<S: Simd>(simd: S, block: &mut Block, step: &Step) -> [f32x8<S>; 2] {
    let x = to_target(simd, block, step, 0);
    let y = to_target(simd, block, step, 1);
    let z = to_target(simd, block, step, 2);
    let (sin, cos) = (load(simd, &block.facing[0]), load(simd, &block.facing[1]));
    let (left, ahead) = (x * cos - z * sin, x * sin + z * cos);
    let range_squared = left * left + ahead * ahead + NEAREST_TARGET;
    let range = range_squared.sqrt();
    let front = range + ahead;
    let half_yaw = atan(left * front / (front * front + range_squared * BEHIND_EASING));
    let mut angles = [half_yaw + half_yaw, atan(y / range)];

    let blend = (load(simd, &block.gaze_rate) * step.seconds).min(1.0);
    let follow = load(simd, &block.gaze_follow);
    for (axis, angle) in angles.iter_mut().enumerate() {
        let wanted = *angle * follow + load(simd, &block.gaze_offset[axis]);
        let gaze = load(simd, &block.gaze[axis]);
        let turn = within((within(wanted, NECK_LIMITS[axis]) - gaze) * blend, step.max_turn);
        *angle = keep(gaze + turn, &mut block.gaze[axis]);
    }
    angles
}

#[inline(always)]
fn atan<S: Simd>(tangent: f32x8<S>) -> f32x8<S> {
    let tangent = within(tangent, MAX_TANGENT);
    tangent * (ATAN_CUBIC[0] - tangent * tangent * ATAN_CUBIC[1])
}

#[inline(always)]
fn feel<S: Simd>(simd: S, block: &mut Block, step: &Step) -> f32x8<S> {
    let arousal = (load(simd, &block.arousal) * step.arousal_kept).max(CALM);
    let sympathy = load(simd, &block.sympathy);
    let caught = (sympathy * step.ambient[0]).max(sympathy * -step.ambient[1]);
    let goal = keep(arousal, &mut block.arousal).max(caught);
    let excitement = load(simd, &block.excitement);
    keep(excitement + (goal - excitement) * step.excitement_blend, &mut block.excitement)
}

/// A record is its identity's eight words, then the four words that the sweep made.
#[inline(always)]
fn write_records<S: Simd>(
    [a, b, c, d]: [u32x8<S>; 4],
    identities: &[Identity; LANES],
    records: &mut [Record; LANES],
) {
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let mut tails = [[0; 16]; 2];
    u32x4::store_four_interleaved([a.0, b.0, c.0, d.0], &mut tails[0]);
    u32x4::store_four_interleaved([a.1, b.1, c.1, d.1], &mut tails[1]);
    let tails: &[[u32; 4]; LANES] = bytemuck::cast_ref(&tails);
    let heads: &[[u32; 8]; LANES] = bytemuck::cast_ref(identities);
    let records: &mut [[u32; 12]; LANES] = bytemuck::cast_mut(records);
    for ((record, head), tail) in records.iter_mut().zip(heads).zip(tails) {
        record[..8].copy_from_slice(head);
        record[8..].copy_from_slice(tail);
    }
}
