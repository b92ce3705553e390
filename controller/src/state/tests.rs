use std::f32::consts::{PI, TAU};

use super::block::NECK_LIMITS;
use super::*;
use crate::catalogue::FaceId;
use crate::event::GazeTarget;
use crate::random::Random;

fn sweep(people: &mut People, set: InstructionSet, step: &Step) -> (Vec<Record>, [f32; 2]) {
    let mut records = Records::default();
    let sums = people.sweep(Dispatcher::new(set).unwrap(), step, &mut records);
    (records.as_slice().to_vec(), sums)
}

fn random_people() -> People {
    let mut random = Random::new(7, 0);
    let mut people = People::default();
    for id in 0..83 {
        let mut body = people.push(Identity { id: SpectatorId(id), ..Default::default() });
        let position = Vec3::new(random.signed(), random.unit(), random.signed()) * 60.0;
        body.place(position, random.unit() * TAU, 1.2);
        body.play(MotionId(1), Clock::looping(random.unit(), random.unit() * 3.0), 0.0);
        body.play(MotionId(2), Clock::once(0.0, 0.1 + random.unit()), 0.1 + random.unit());
        body.show_face(FaceId(id as u8), Clock::looping(random.unit(), 0.4), 0.5);
        body.look(Gaze {
            target: GazeTarget::ALL[id as usize % GazeTarget::COUNT],
            follow: random.unit(),
            offset: [random.signed(), random.signed()],
            rate: random.unit() * 9.0,
        });
        body.set_sympathy(random.signed());
        body.arouse(random.unit());
    }
    people
}

#[test]
fn every_instruction_set_matches_the_scalar_twin() {
    assert!(InstructionSet::available().count() > 1, "no SIMD path was compared");
    for set in InstructionSet::available() {
        let (mut plain, mut fast) = (random_people(), random_people());
        let mut random = Random::new(3, 0);
        for seconds in [0.0, 1.0 / 144.0, 1.0 / 60.0, 0.5, 0.05, 7.0].into_iter().cycle().take(60) {
            let targets = GazeTarget::ALL
                .map(|_| Vec3::new(random.signed(), random.signed(), random.signed()) * 80.0);
            let step =
                Step { ambient: [random.unit(), random.unit()], ..Step::new(seconds, targets) };
            assert_eq!(
                sweep(&mut fast, set, &step),
                sweep(&mut plain, InstructionSet::Scalar, &step)
            );
            assert!(fast.blocks == plain.blocks, "{set:?} left other state behind");
        }
    }
}

/// Someone at the origin, with their eyes there too, who follows the ball.
fn watcher(yaw: f32) -> People {
    let mut people = People::default();
    let mut body = people.push(Identity::default());
    body.place(Vec3::ZERO, yaw, 0.0);
    body.look(Gaze { target: GazeTarget::Ball, follow: 1.0, offset: [0.0; 2], rate: 1000.0 });
    people
}

fn settled_gaze(people: &mut People, ball: Vec3) -> [f32; 2] {
    let step = Step::new(1.0, [ball; GazeTarget::COUNT]);
    let gaze = sweep(people, InstructionSet::best(), &step).0[0].gaze_radians();
    assert!(people.blocks[0].gaze.as_flattened().iter().all(|angle| angle.is_finite()));
    gaze
}

#[test]
fn a_head_points_at_its_target() {
    for (yaw, pitch) in [(0.0_f32, 0.0_f32), (0.6, -0.3), (-1.1, 0.5)] {
        let ball = Vec3::new((2.0 + yaw).sin(), pitch.tan(), (2.0 + yaw).cos()) * 30.0;
        let gaze = settled_gaze(&mut watcher(2.0), ball);
        assert!((gaze[0] - yaw).abs() < 0.02 && (gaze[1] - pitch).abs() < 0.02, "{gaze:?}");
    }
}

#[test]
fn a_target_that_circles_behind_causes_no_flip() {
    let mut people = watcher(0.0);
    let mut last = 0.0;
    for degree in 0..=360 {
        let angle = degree as f32 * PI / 180.0;
        let [yaw, _] = settled_gaze(&mut people, Vec3::new(angle.sin(), 0.0, angle.cos()) * 20.0);
        assert!(yaw.abs() <= NECK_LIMITS[0] && (yaw - last).abs() < 0.2, "{yaw} at {degree}°");
        last = yaw;
    }
}

#[test]
fn a_target_at_the_head_leaves_it_facing_forward() {
    assert_eq!(settled_gaze(&mut watcher(1.0), Vec3::ZERO), [0.0; 2]);
}
