//! 40,000 people in their seats in mid-game, on one thread, against `bevy_ecs`.

use std::hint::black_box;

use anyhow::Result;
use glam::Vec3;
use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, Event, GazeTarget, Record, Team};

use crate::measure::{Comparison, alternate, cpu_ms_each};
use crate::peers::bevy_crowd::BevyCrowd;

const SPECTATORS: usize = 40_000;
const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// A round is 20 s of a game, with these plays at these frames.
const ROUND_FRAMES: u32 = 1_200;
const PLAYS: [(u32, &str, Team); 4] = [
    (0, "pitch", Team::Neutral),
    (40, "strike", Team::Away),
    (600, "pitch", Team::Neutral),
    (690, "hit", Team::Home),
];

/// The play, if any, and the ball's place in a frame.
fn happening(frame: u32) -> (Option<(&'static str, Team)>, Vec3) {
    let play =
        PLAYS.iter().find(|play| play.0 == frame % ROUND_FRAMES).map(|play| (play.1, play.2));
    let (sin, cos) = (frame as f32 * FRAME_SECONDS).sin_cos();
    (play, Vec3::new(30.0 * sin, 12.0 + 10.0 * cos, 45.0 + 30.0 * cos))
}

fn seated_crowd() -> Result<Crowd> {
    Ok(Crowd::builder(Venue::ballpark(SPECTATORS))
        .walking(false)
        .spectators(SPECTATORS)
        .threads(0)
        .build()?)
}

pub fn compare() -> Result<Comparison> {
    let mut crowd = seated_crowd()?;
    let mut bevy = BevyCrowd::like(&crowd);
    let (mut our_frames, mut their_frames) = (0.., 0..);
    let [ours, peer] = alternate(
        || {
            cpu_ms_each(ROUND_FRAMES, || {
                let (play, ball) = happening(our_frames.next().unwrap_or(0));
                if let Some((name, team)) = play {
                    crowd.post(Event::play(name, team))?;
                }
                crowd.aim(GazeTarget::Ball, ball)?;
                black_box(crowd.step(FRAME_SECONDS)?);
                Ok(())
            })
        },
        || {
            cpu_ms_each(ROUND_FRAMES, || {
                let (play, ball) = happening(their_frames.next().unwrap_or(0));
                black_box(bevy.step(FRAME_SECONDS, play, ball));
                Ok(())
            })
        },
    )?;
    let notes = [
        ("our_share_fading", share_fading(crowd.frame().people())),
        ("peer_share_fading", share_fading(bevy.records().iter())),
    ];
    Ok(Comparison {
        ours,
        peer,
        peer_name: "bevy_ecs 0.20",
        unit: "ms a frame",
        target: Some(6.0),
        notes: notes.into(),
    })
}

/// It follows the rate of decisions, which should be alike on both sides.
fn share_fading<'a>(records: impl Iterator<Item = &'a Record>) -> f64 {
    records.filter(|record| record.body_weight < u8::MAX).count() as f64 / SPECTATORS as f64
}
