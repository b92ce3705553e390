//! The game that the controller's rows play: pitches, a strike and a hit, with a moving ball.

use std::hint::black_box;

use anyhow::Result;
use glam::Vec3;
use stadium_controller::venue::Venue;
use stadium_controller::{Crowd, CrowdBuilder, Event, GazeTarget, Team};

use crate::measure::cpu_ms_each;
use crate::peers::bevy_crowd::BevyCrowd;

pub const SPECTATORS: usize = 40_000;
pub const FRAME_SECONDS: f32 = 1.0 / 60.0;
/// It repeats every 20 s, with these plays at these frames.
pub const CYCLE_FRAMES: u32 = 1_200;
const PLAYS: [(u32, &str, Team); 4] = [
    (0, "pitch", Team::Neutral),
    (40, "strike", Team::Away),
    (600, "pitch", Team::Neutral),
    (690, "hit", Team::Home),
];

/// The built-in park, full, with its tasks on the calling thread.
pub fn park(spectators: usize) -> CrowdBuilder {
    Crowd::builder(Venue::ballpark(spectators)).spectators(spectators).threads(0)
}

/// A crowd, ours or the peer's, and how far its game has got.
pub struct Game<C> {
    pub crowd: C,
    pub frame: u32,
}

impl<C> Game<C> {
    /// The play, if any, and the ball's place in the next frame.
    fn happening(&mut self) -> (Option<(&'static str, Team)>, Vec3) {
        let play = PLAYS.iter().find(|play| play.0 == self.frame % CYCLE_FRAMES);
        let (sin, cos) = (self.frame as f32 * FRAME_SECONDS).sin_cos();
        self.frame += 1;
        (
            play.map(|play| (play.1, play.2)),
            Vec3::new(30.0 * sin, 12.0 + 10.0 * cos, 45.0 + 30.0 * cos),
        )
    }
}

impl Game<Crowd> {
    pub fn new(builder: CrowdBuilder) -> Result<Self> {
        Ok(Self { crowd: builder.build()?, frame: 0 })
    }

    /// With every behaviour on, and played until the concourses have come alive.
    pub fn under_way(builder: CrowdBuilder) -> Result<Self> {
        let mut game = Self::new(builder)?;
        game.pass(60.0)?;
        game.cpu_ms_each(60)?;
        Ok(game)
    }

    /// Lets time go by in long steps, with no plays.
    pub fn pass(&mut self, seconds: f32) -> Result<()> {
        Ok((0..(4.0 * seconds) as u32).try_for_each(|_| self.crowd.step(0.25).map(drop))?)
    }

    pub fn step(&mut self) -> Result<()> {
        let (play, ball) = self.happening();
        if let Some((name, team)) = play {
            self.crowd.post(Event::play(name, team))?;
        }
        self.crowd.aim(GazeTarget::Ball, ball)?;
        black_box(self.crowd.step(FRAME_SECONDS)?);
        Ok(())
    }

    pub fn cpu_ms_each(&mut self, frames: u32) -> Result<f64> {
        cpu_ms_each(frames, || self.step())
    }
}

impl Game<BevyCrowd> {
    pub fn like(crowd: &Crowd) -> Self {
        Self { crowd: BevyCrowd::like(crowd), frame: 0 }
    }

    pub fn step(&mut self) {
        let (play, ball) = self.happening();
        black_box(self.crowd.step(FRAME_SECONDS, play, ball));
    }
}
