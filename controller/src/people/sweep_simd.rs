//! The sweep, eight people at a time. `sweep_scalar` explains the arithmetic.
//!
//! Only exactly rounded operations are used, with no fused multiply-add, so that every instruction
//! set gives the same bits. Everything is inlined into the caller, which enables the instructions.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, i32x8, u8x16, u8x32, u32x4, u32x8};

use super::block::*;
use crate::prefetch::prefetch_bytes;
use crate::record::Record;

/// How many blocks ahead the sweep asks for memory.
pub const PREFETCH_BLOCKS: usize = 4;

/// Where a target is, seen from the body.
#[derive(Clone, Copy)]
struct Bearing<S: Simd> {
    left: f32x8<S>,
    ahead: f32x8<S>,
    up: f32x8<S>,
    range_squared: f32x8<S>,
    range: f32x8<S>,
}

#[inline(always)]
pub fn sweep<S: Simd>(
    simd: S,
    step: &Step,
    blocks: &mut [Block],
    records: &mut [[Record; LANES]],
) -> LaneSums {
    let targets = [0, 1, 2].map(|axis| step.targets.map(|target| target[axis]));
    let targets = targets.map(|axis| f32x8::block_splat(f32x4::load_array(simd, axis)));
    let zero = f32x8::splat(simd, 0.0);
    let (mut home, mut away) = (zero, zero);
    // A gaze is a long chain, through a square root and a division. Each block's is cut in three and
    // spread over three turns of the loop, so that other work never waits behind it.
    let Some(last) = blocks.len().checked_sub(1) else { return Default::default() };
    let mut tangents = tangents_of(bearing_of(simd, &blocks[0], &targets));
    let mut bearing = bearing_of(simd, &blocks[last.min(1)], &targets);
    for (index, records) in records[..=last].iter_mut().enumerate() {
        if index + PREFETCH_BLOCKS <= last {
            prefetch_bytes(&blocks[index + PREFETCH_BLOCKS], size_of::<Block>());
        }
        prefetch_bytes(
            std::ptr::from_ref(records).wrapping_add(PREFETCH_BLOCKS),
            size_of_val(records),
        );
        let toward = [atan(tangents[0]) * 2.0, atan(tangents[1])];
        tangents = tangents_of(bearing);
        bearing = bearing_of(simd, &blocks[last.min(index + 2)], &targets);
        let block = &mut blocks[index];
        let [yaw, pitch] = turn_head(simd, block, toward, step);
        let [body_fade, face_fade] = unpack(simd, &block.fade_rate);
        let body_rates = [load(simd, &block.body_rate[0]), load(simd, &block.body_rate[1])];
        let face_rates = unpack(simd, &block.face_rate);
        let [body_from, body_to, body_weight] =
            advance_layer::<S, true>(&mut block.layers[BODY], body_rates, body_fade, step.seconds);
        let [face_from, face_to, face_weight] =
            advance_layer::<S, false>(&mut block.layers[FACE], face_rates, face_fade, step.seconds);
        let excitement = feel(simd, block, step);

        let sympathy = load(simd, &block.sympathy);
        home += sympathy.simd_gt(zero).select(excitement, zero);
        away += sympathy.simd_lt(zero).select(excitement, zero);

        let faces = u32x8::load_array_ref(simd, &block.faces_and_target) & UPPER_HALF;
        let words = [
            fixed(body_from, 65535.0) | (fixed(body_to, 65535.0) << 16),
            fixed(face_from, 255.0) | (fixed(face_to, 255.0) << 8) | faces,
            (fixed(yaw, GAZE_UNITS) & 0xffff) | (fixed(pitch, GAZE_UNITS) << 16),
            fixed(body_weight, 255.0)
                | (fixed(face_weight, 255.0) << 8)
                | (fixed(excitement, 255.0) << 16),
        ];
        write_records(words, records);
    }
    [home.to_array(), away.to_array()]
}

#[inline(always)]
fn unpack<S: Simd>(simd: S, pairs: &Pairs) -> [f32x8<S>; 2] {
    let words = u32x8::load_array_ref(simd, &pairs.0);
    [f32x8::from_bits(words << 16), f32x8::from_bits(words & UPPER_HALF)]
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

/// Faces always loop, so their layer leaves out the test for a clock that `MAY_STOP`.
#[inline(always)]
fn advance_layer<S: Simd, const MAY_STOP: bool>(
    layer: &mut Layer,
    rates: [f32x8<S>; 2],
    fade_rate: f32x8<S>,
    seconds: f32,
) -> [f32x8<S>; 3] {
    let simd = fade_rate.simd;
    let weight = load(simd, &layer.weight) + fade_rate * seconds;
    let mut advanced = [keep(weight.min(1.0), &mut layer.weight); 3];
    for ((advanced, phases), rate) in advanced.iter_mut().zip(&mut layer.phase).zip(rates) {
        let phase = load(simd, phases) + if MAY_STOP { rate.abs() } else { rate } * seconds;
        let looped = phase - phase.to_int::<i32x8<S>>().to_float::<f32x8<S>>();
        let phase =
            if MAY_STOP { rate.simd_lt(0.0).select(phase.min(1.0), looped) } else { looped };
        *advanced = keep(phase, phases);
    }
    advanced
}

/// For each lane, the four byte indices that pick its target's coordinate from a vector of four.
#[inline(always)]
fn target_bytes<S: Simd>(simd: S, block: &Block) -> u8x32<S> {
    let words = u32x8::load_array_ref(simd, &block.faces_and_target) << 2;
    let lowest = u8x16::load_array(simd, [0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12]);
    (words.swizzle_dyn_within_blocks(u8x32::block_splat(lowest)) | 0x0302_0100).to_bytes()
}

/// `targets` has all four targets' x, then y, then z.
#[inline(always)]
fn bearing_of<S: Simd>(simd: S, block: &Block, targets: &[f32x8<S>; 3]) -> Bearing<S> {
    let chosen = target_bytes(simd, block);
    let x = targets[0].swizzle_dyn_within_blocks(chosen) - load(simd, &block.head[0]);
    let y = targets[1].swizzle_dyn_within_blocks(chosen) - load(simd, &block.head[1]);
    let z = targets[2].swizzle_dyn_within_blocks(chosen) - load(simd, &block.head[2]);
    let [sin, cos] = unpack(simd, &block.facing);
    let (left, ahead) = (x * cos - z * sin, x * sin + z * cos);
    let range_squared = left * left + ahead * ahead + NEAREST_TARGET;
    Bearing { left, ahead, up: y, range_squared, range: range_squared.sqrt() }
}

/// Of half the yaw, and of the pitch.
#[inline(always)]
fn tangents_of<S: Simd>(bearing: Bearing<S>) -> [f32x8<S>; 2] {
    let Bearing { left, ahead, up, range_squared, range } = bearing;
    let front = range + ahead;
    [left * front / (front * front + range_squared * BEHIND_EASING), up / range]
}

#[inline(always)]
fn turn_head<S: Simd>(
    simd: S,
    block: &mut Block,
    toward: [f32x8<S>; 2],
    step: &Step,
) -> [f32x8<S>; 2] {
    let [follow, rate] = unpack(simd, &block.gaze_manner);
    let (blend, mut angles) = ((rate * step.seconds).min(1.0), unpack(simd, &block.gaze_offset));
    for (axis, angle) in angles.iter_mut().enumerate() {
        let wanted = toward[axis] * follow + *angle;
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
