use std::f32::consts::{PI, TAU};

use super::evaluate::NECK_LIMITS;
use super::simd::{Block, Evaluation, LANES};
use super::*;
use crate::instructions::{Dispatcher, InstructionSet};
use crate::random::Random;
use crate::record::Record;

fn at(tick: u32, ball: Vec3) -> Environment {
    let gaze_points = [ball.extend(0.0).into(); GAZE_POINTS];
    Environment {
        constants: Constants { tick, gaze_points, ..Constants::default() },
        moods: vec![],
    }
}

#[test]
fn every_instruction_set_matches_the_scalar_evaluation() {
    assert!(InstructionSet::available().count() > 1, "no SIMD path was compared");
    let mut random = Random::new(7, 0);
    let point = |random: &mut Random| Vec3::from_array([(); 3].map(|()| random.signed() * 80.0));
    for round in 0..200_u32 {
        // The tick wraps within the first rounds.
        let tick = round.wrapping_mul(997).wrapping_sub(2000);
        let mut environment = at(tick, Vec3::ZERO);
        environment.constants.gaze_points.fill_with(|| point(&mut random).extend(0.0).into());
        environment.constants.fraction = random.unit();
        environment.moods = (0..16).map(|_| random.below(256) as u8).collect();
        let moods = [2, 18][round as usize % 2];
        // Any bits will do for someone in their seat, but for the place and the time.
        let states = [(); 3 * LANES].map(|()| {
            let mut state: TimedState = bytemuck::cast(
                [(); 20]
                    .map(|()| random.below(1 << 16) as u32 | (random.below(1 << 16) as u32) << 16),
            );
            (state.identity.position, state.place) =
                (point(&mut random), (random.below(moods) as u32) << 8);
            state.identity.flags = Flags::default();
            state.since = tick.wrapping_sub(random.below([2, 60, 3000][round as usize % 3]) as u32);
            state
        });
        let mut blocks = [Block::zeroed(); 3];
        states.iter().enumerate().for_each(|(id, it)| blocks[id / LANES].set(id % LANES, it));
        let tail = |record: &Record| bytemuck::bytes_of(record)[size_of::<Identity>()..].to_vec();
        let expected = states.map(|state| tail(&state.record(&environment)));
        for set in InstructionSet::available() {
            let mut records = [[Record::default(); LANES]; 3];
            let evaluation =
                Evaluation { environment: &environment, blocks: &blocks, records: &mut records };
            Dispatcher::new(set).unwrap().run(evaluation);
            assert_eq!(
                Vec::from_iter(records.as_flattened().iter().map(tail)),
                expected,
                "{set:?}"
            );
        }
    }
}

/// Someone at the origin, with their eyes there too, who has followed the ball from tick 0.
fn watcher(yaw: f32, ball: Vec3) -> TimedState {
    let mut state = TimedState::absent(SpectatorId(0));
    state.edit(&at(0, ball), |body| {
        body.sit(Vec3::ZERO, yaw, 0);
        body.look(Gaze { target: GazeTarget::Ball, follow: 1.0, offset: [0.0; 2], rate: 8.0 });
    });
    state
}

fn settled_gaze(state: &TimedState, ball: Vec3) -> [f32; 2] {
    state.record(&at(600, ball)).gaze_radians()
}

#[test]
fn a_head_turns_to_its_target_at_a_human_speed() {
    for (yaw, pitch) in [(0.0_f32, 0.0_f32), (0.6, -0.3), (-1.1, 0.5)] {
        let ball = Vec3::new((2.0 + yaw).sin(), pitch.tan(), (2.0 + yaw).cos()) * 30.0;
        let (state, mut last) = (watcher(2.0, ball), 0.0);
        for tick in 0..120 {
            let [now, _] = state.record(&at(tick, ball)).gaze_radians();
            assert!((now - last).abs() < 0.09, "from {last} to {now} at tick {tick}");
            last = now;
        }
        let gaze = settled_gaze(&state, ball);
        assert!((gaze[0] - yaw).abs() < 0.02 && (gaze[1] - pitch).abs() < 0.02, "{gaze:?}");
    }
}

#[test]
fn a_target_that_circles_behind_causes_no_flip() {
    let (state, mut last) = (watcher(0.0, Vec3::Z), 0.0);
    for degree in 0..=360 {
        let angle = degree as f32 * PI / 180.0;
        let [yaw, _] = settled_gaze(&state, Vec3::new(angle.sin(), 0.0, angle.cos()) * 20.0);
        assert!(yaw.abs() <= NECK_LIMITS[0] && (yaw - last).abs() < 0.2, "{yaw} at {degree}°");
        last = yaw;
    }
}

#[test]
fn a_target_at_the_head_leaves_it_facing_forward() {
    assert_eq!(settled_gaze(&watcher(TAU / 6.0, Vec3::Z), Vec3::ZERO), [0.0; 2]);
}
