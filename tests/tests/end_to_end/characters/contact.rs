//! Where a baked person's palms, hips and feet are.

use glam::Vec3;
use stadium_assets::pack::Pack;
use stadium_assets::skeleton::{Bone, Pose, Side, Skeleton};
use stadium_controller::catalogue::{ModelId, Motion, Posture};

const SEAT_HEIGHT: f32 = 0.43;
const TOLERANCE: f32 = 0.05;
const SAMPLES: usize = 41;

/// Every way in which a model's motions miss the tests of the built-in people by over 5 cm.
pub fn misses(pack: &Pack, model: ModelId, motions: impl Fn(&Motion) -> bool) -> Vec<String> {
    let (skeleton, listed) = (pack.skeleton_of(model), &pack.catalogue.models[model.index()]);
    let mut misses = Vec::new();
    for motion in pack.catalogue.motions.iter().filter(|m| m.suits(listed) && motions(m)) {
        let clip = pack.body_clip(model, pack.catalogue.motion(&motion.name).unwrap());
        let poses = (0..=SAMPLES).map(|n| Pose::of_clip(&clip, n as f32 / SAMPLES as f32));
        for (what, by) in measures(motion, &skeleton, &poses.collect::<Vec<_>>()) {
            if by > TOLERANCE || by.is_nan() {
                misses.push(format!("{} in {}: {what} by {by:.3} m", listed.name, motion.name));
            }
        }
    }
    misses
}

fn measures(motion: &Motion, skeleton: &Skeleton, poses: &[Pose]) -> Vec<(&'static str, f32)> {
    let worst = |measure: &dyn Fn(&Pose, Side) -> f32| {
        poses
            .iter()
            .flat_map(|pose| Side::BOTH.map(|side| measure(pose, side)))
            .fold(f32::MIN, f32::max)
    };
    let sole = |pose: &Pose, side: Side, part: usize| {
        pose.carry(skeleton, [Bone::FOOT_L, Bone::TOES_L][part].on(side), skeleton.sole(side)[part])
    };
    let mut measures = Vec::new();
    if motion.mood == "clap" {
        let [left, right] = Side::BOTH.map(|side| {
            poses[0].carry(skeleton, Bone::HAND_L.on(side), skeleton.hand(side).palm_centre())
        });
        measures.push(("the palms miss", left.distance(right)));
    }
    if motion.looping && motion.from == Posture::Seated {
        let off = |pose: &Pose, side| {
            let hip = pose[Bone::THIGH_L.on(side)].translation;
            (hip.y - skeleton.seat_depth() - SEAT_HEIGHT).abs().max((hip.z + 0.26).abs() - 0.1)
        };
        measures.push(("the hips are off the seat", worst(&off)));
    }
    if !motion.mood.starts_with("stairs") {
        let depth = |pose: &Pose, side| -sole(pose, side, 0).y.min(sole(pose, side, 1).y);
        measures.push(("a foot sinks", worst(&depth)));
    }
    if motion.mood == "walk" {
        let travel = Vec3::Z * motion.stride * skeleton.height / SAMPLES as f32;
        for side in Side::BOTH {
            let balls = || poses.iter().map(|pose| sole(pose, side, 1));
            let floor = balls().map(|ball| ball.y).fold(f32::MAX, f32::min);
            let (mut landed, mut slide) = (None, 0.0f32);
            for (sample, ball) in balls().enumerate() {
                let ball = ball + travel * sample as f32;
                landed = landed.or(Some(ball)).filter(|_| ball.y < floor + 0.003);
                slide = slide.max(landed.map_or(0.0, |landed| ball.distance(landed)));
            }
            measures.extend([("a foot floats", floor), ("a planted foot slides", slide)]);
        }
    }
    measures
}
