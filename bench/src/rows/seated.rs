//! 40,000 people in their seats in mid-game, on one thread: against `bevy_ecs`, and against a copy.

use std::hint::black_box;

use anyhow::Result;
use stadium_controller::trials::BYTES_A_RECORD;
use stadium_controller::{Output, Record};

use crate::game::{CYCLE_FRAMES, Game, SPECTATORS, park};
use crate::measure::{Comparison, alternate, cpu_ms_each};

pub fn compare(output: Output, target: f64) -> Result<Comparison> {
    let mut game = Game::new(park(SPECTATORS).walking(false).output(output))?;
    let mut bevy = Game::like(&game.crowd);
    let times = alternate(
        || game.cpu_ms_each(CYCLE_FRAMES),
        || {
            cpu_ms_each(CYCLE_FRAMES, || {
                bevy.step();
                Ok(())
            })
        },
    )?;
    Ok(Comparison::of_frames(times, "bevy_ecs 0.20", Some(target))
        .note("our_share_fading", share_fading(game.crowd.frame().people()))
        .note("peer_share_fading", share_fading(bevy.crowd.records().iter())))
}

/// The least that a frame could cost: one copy of the bytes that making the records touches.
pub fn floor() -> Result<Comparison> {
    let mut game = Game::new(park(SPECTATORS).walking(false))?;
    let (from, mut to) =
        (vec![1u8; SPECTATORS * BYTES_A_RECORD], vec![2u8; SPECTATORS * BYTES_A_RECORD]);
    let copy = || {
        cpu_ms_each(CYCLE_FRAMES, || {
            black_box(&mut to).copy_from_slice(black_box(&from));
            Ok(())
        })
    };
    let times = alternate(|| game.cpu_ms_each(CYCLE_FRAMES), copy)?;
    Ok(Comparison::of_frames(times, "memcpy", Some(0.5))
        .note("bytes_a_person", BYTES_A_RECORD as f64))
}

/// It follows the rate of decisions, which should be alike on both sides.
fn share_fading<'a>(records: impl Iterator<Item = &'a Record>) -> f64 {
    records.filter(|record| record.body_weight < u8::MAX).count() as f64 / SPECTATORS as f64
}
