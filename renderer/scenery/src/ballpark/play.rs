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
    /// Keeping goal.
    Keep,
    /// Kicking, from 0 to 1, with contact at 0.5.
    Kick(f32),
    /// With both arms up.
    Celebrate,
    /// Following a ball in the air, with the head back.
    Watch,
    /// With hands on hips and head down.
    Rue,
    /// With hands on head.
    Despair,
    /// Defending a basket.
    Guard,
    /// With a basketball in hand.
    Dribble,
    /// A jump shot, from 0 to 1, with the release at 0.5.
    Shoot(f32),
    /// Singing, this far through a bar of four beats.
    Sing(f32),
    /// Playing a guitar, likewise.
    Strum(f32),
    /// Playing the drums, likewise.
    Drum(f32),
    /// Playing keyboards, likewise.
    Keys(f32),
}

/// A player, an official or a musician.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// Of their feet.
    pub position: Vec3,
    /// In radians about +Y, from +Z.
    pub yaw: f32,
    /// Officials and musicians are neutral.
    pub team: Team,
    /// What they are doing.
    pub action: Action,
    /// How hard they run meanwhile, from 0 to 1.
    pub pace: f32,
    /// What they did before, and how much of that is left in their stance, from 1 to 0.
    pub leaving: Option<(Action, f32)>,
}

impl Player {
    /// One who faces `target`.
    pub fn facing(position: Vec3, target: Vec3, team: Team, action: Action) -> Self {
        let direction = target - position;
        Self {
            position,
            yaw: direction.x.atan2(direction.z),
            team,
            action,
            pace: 0.0,
            leaving: None,
        }
    }

    /// How much of their stance is [`Action::Celebrate`], from 0 to 1.
    pub fn joy(&self) -> f32 {
        let (old, left) = self.leaving.unwrap_or((self.action, 0.0));
        f32::from(self.action == Action::Celebrate) * (1.0 - left)
            + f32::from(old == Action::Celebrate) * left
    }

    /// The same player, this share of the way into another action.
    pub fn turning_to(self, action: Action, share: f32) -> Self {
        match share {
            ..=0.0 => self,
            _ => Self { action, leaving: Some((self.action, (1.0 - share).max(0.0))), ..self },
        }
    }
}

/// What the scoreboard shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Home, then away.
    pub points: [u32; 2],
    /// How far the game has got.
    pub progress: Progress,
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// In baseball.
    Inning {
        /// The team on the upper line.
        bats_first: Team,
        /// From 1.
        inning: u32,
        /// Whether it is the second half of the inning.
        is_bottom: bool,
        /// Balls, strikes and outs.
        count: [u32; 3],
    },
    /// The minute that is being played, from 1.
    Minute(u32),
    /// The quarter that is being played, from 1.
    Quarter(u32),
    /// A break.
    Interval,
    /// It is over.
    Final,
    /// The game keeps no clock.
    Unknown,
}
