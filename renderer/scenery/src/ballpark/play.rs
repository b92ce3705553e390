//! What a game tells the ballpark to show.

use glam::Vec3;
use stadium_controller::Team;

/// What a player is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Standing at ease.
    Stand,
    /// A fielder's stance.
    Ready,
    /// The catcher's stance.
    Crouch,
    /// Running.
    Run,
    /// Pitching, from 0 to 1, with the release at 0.6.
    Pitch(f32),
    /// Batting, from the stance at 0 to 1, with contact at 0.5.
    Bat(f32),
}

/// A player or an umpire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// Of their feet.
    pub position: Vec3,
    /// In radians about +Y, from +Z.
    pub yaw: f32,
    /// An umpire is neutral.
    pub team: Team,
    /// What they are doing.
    pub action: Action,
}

impl Player {
    /// One who faces `target`.
    pub fn facing(position: Vec3, target: Vec3, team: Team, action: Action) -> Self {
        let direction = target - position;
        Self { position, yaw: direction.x.atan2(direction.z), team, action }
    }
}

/// What the scoreboard shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Home, then away.
    pub runs: [u32; 2],
    /// The team on the upper line.
    pub bats_first: Team,
    /// From 1.
    pub inning: u32,
    /// Whether it is the second half of the inning.
    pub is_bottom: bool,
    /// Balls, strikes and outs.
    pub count: [u32; 3],
}
