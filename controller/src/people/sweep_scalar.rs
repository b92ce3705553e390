//! The sweep, one person at a time: the reference implementation of `sweep_simd`, equal to it bit for bit.

use super::block::*;
use crate::catalogue::FaceId;
use crate::record::Record;

/// Leaves the part of each record that is an identity as it is.
pub fn sweep(step: &Step, blocks: &mut [Block], records: &mut [[Record; LANES]]) -> LaneSums {
    let mut sums = [[0.0; LANES]; 2];
    for (block, records) in blocks.iter_mut().zip(records) {
        for (lane, record) in records.iter_mut().enumerate() {
            run_clocks(block, lane, step.seconds);
            turn_head(block, lane, step);
            feel(block, lane, step);
            if block.sympathy[lane] != 0.0 {
                sums[usize::from(block.sympathy[lane] < 0.0)][lane] += block.excitement[lane];
            }
            write(block, lane, record);
        }
    }
    sums
}

fn run_clocks(block: &mut Block, lane: usize, seconds: f32) {
    let rates = [block.body_rate.map(|rates| rates[lane]), block.face_rate.get(lane)];
    for ((layer, rates), fade) in block.layers.iter_mut().zip(rates).zip(block.fade_rate.get(lane))
    {
        for (phases, rate) in layer.phase.iter_mut().zip(rates) {
            phases[lane] = advance(phases[lane], rate, seconds);
        }
        layer.weight[lane] = (layer.weight[lane] + fade * seconds).min(1.0);
    }
}

/// A clock's phase some seconds later.
pub fn advance(phase: f32, rate: f32, seconds: f32) -> f32 {
    let phase = phase + rate.abs() * seconds;
    if rate < 0.0 { phase.min(1.0) } else { phase - (phase as i32) as f32 }
}

fn turn_head(block: &mut Block, lane: usize, step: &Step) {
    let target = step.targets[(block.faces_and_target[lane] & !UPPER_HALF) as usize];
    let [x, y, z] = [0, 1, 2].map(|axis| target[axis] - block.head[axis][lane]);
    let [sin, cos] = block.facing.get(lane);
    let (left, ahead) = (x * cos - z * sin, x * sin + z * cos);
    let range_squared = left * left + ahead * ahead + NEAREST_TARGET;
    let range = range_squared.sqrt();
    // The tangent of half the yaw is left / (range + ahead), which needs no quadrant test.
    let front = range + ahead;
    let half_yaw = atan(left * front / (front * front + range_squared * BEHIND_EASING));
    let toward = [half_yaw + half_yaw, atan(y / range)];

    let [follow, rate] = block.gaze_manner.get(lane);
    let blend = (rate * step.seconds).min(1.0);
    for (axis, limit) in NECK_LIMITS.into_iter().enumerate() {
        let wanted = toward[axis] * follow + block.gaze_offset.get(lane)[axis];
        let gaze = &mut block.gaze[axis][lane];
        *gaze +=
            ((wanted.clamp(-limit, limit) - *gaze) * blend).clamp(-step.max_turn, step.max_turn);
    }
}

fn atan(tangent: f32) -> f32 {
    let tangent = tangent.clamp(-MAX_TANGENT, MAX_TANGENT);
    tangent * (ATAN_CUBIC[0] - tangent * tangent * ATAN_CUBIC[1])
}

fn feel(block: &mut Block, lane: usize, step: &Step) {
    let arousal = (block.arousal[lane] * step.arousal_kept).max(CALM);
    let sympathy = block.sympathy[lane];
    let caught = (sympathy * step.ambient[0]).max(sympathy * -step.ambient[1]);
    block.arousal[lane] = arousal;
    block.excitement[lane] +=
        (arousal.max(caught) - block.excitement[lane]) * step.excitement_blend;
}

fn write(block: &Block, lane: usize, record: &mut Record) {
    let [body, face] = &block.layers;
    let [_, _, from_face, to_face] = block.faces_and_target[lane].to_le_bytes();
    let byte = |share: f32| (share * 255.0) as u8;
    *record = Record {
        body_phase: [0, 1].map(|clock| (body.phase[clock][lane] * 65535.0) as u16),
        face_phase: [0, 1].map(|clock| byte(face.phase[clock][lane])),
        face: [FaceId(from_face), FaceId(to_face)],
        gaze: [0, 1].map(|axis| (block.gaze[axis][lane] * GAZE_UNITS) as i16),
        body_weight: byte(body.weight[lane]),
        face_weight: byte(face.weight[lane]),
        excitement: byte(block.excitement[lane]),
        reserved: 0,
        ..*record
    };
}
