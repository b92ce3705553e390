//! How each ball game is played: where its teams stand, and how the ball moves round each play.
//!
//! A place is in the attacking side's frame. X is a share of half the pitch's width, and Z of half
//! its length, with the goal that is attacked at 1. Y is in metres.

use glam::{Vec2, Vec3, vec2};

use self::By::{Attack, Defence, Keeper, Nobody};
use self::Leg::{Arc, Dribble, Held, Straight};

/// Who plays the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum By {
    Attack,
    Defence,
    Keeper,
    Nobody,
}

/// How the ball goes on to the next key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    Straight,
    Arc,
    Dribble,
    Held,
}

impl Leg {
    /// Whether the same player has the ball at its other end.
    pub fn is_carried(self) -> bool {
        matches!(self, Dribble | Held)
    }
}

/// Seconds from the play's event, the ball's place, who plays it, and how it goes on.
pub type Key = (f64, [f32; 3], By, Leg);

/// The ball's path round one play.
#[derive(Debug)]
pub struct Move {
    pub play: &'static str,
    /// Whether the event's side is the one that defends.
    pub is_for_the_defence: bool,
    /// In order of time. One is at 0.
    pub keys: &'static [Key],
}

const fn attacking(play: &'static str, keys: &'static [Key]) -> Move {
    Move { play, is_for_the_defence: false, keys }
}

const fn defending(play: &'static str, keys: &'static [Key]) -> Move {
    Move { play, is_for_the_defence: true, keys }
}

#[derive(Debug)]
pub struct Rules {
    pub periods: usize,
    pub ball_radius: f32,
    /// Whether the ball is kicked. If not it is bounced and thrown, and passed at this height.
    pub passing_height: Option<f32>,
    /// From one player's first touch to the next's, and the share of that for which they keep it.
    pub spell_seconds: f64,
    pub kept_share: f64,
    /// How long the ball takes to where the next play begins, if there is the time.
    pub build_up_seconds: f64,
    /// With nothing to lead up to, play goes from end to end and back in this time.
    pub roaming_seconds: f64,
    pub team_size: usize,
    /// Whether each side's first player keeps goal.
    pub has_keepers: bool,
    /// Where a player stands when play is at a point. Both are in their own side's frame.
    pub formation: fn(usize, Vec2) -> Vec2,
    /// The play after which the scorers run to the corner.
    pub celebrated: Option<&'static str>,
    pub moves: &'static [Move],
}

/// Before the first play and after the last.
pub const MIDFIELD: Move = attacking("", &[(0.0, [0.0; 3], Nobody, Straight)]);

pub const FOOTBALL: Rules = Rules {
    periods: 2,
    ball_radius: 0.14,
    passing_height: None,
    spell_seconds: 2.8,
    kept_share: 0.5,
    build_up_seconds: 16.0,
    roaming_seconds: 56.0,
    team_size: FOUR_THREE_THREE.len() + 1,
    has_keepers: true,
    formation: football_formation,
    celebrated: Some("goal"),
    moves: FOOTBALL_MOVES,
};

const FOUR_THREE_THREE: [[f32; 2]; 10] = [
    [-0.6, -0.24],
    [-0.2, -0.32],
    [0.2, -0.33],
    [0.6, -0.22],
    [-0.36, 0.02],
    [0.02, -0.08],
    [0.38, 0.04],
    [0.52, 0.26],
    [0.06, 0.3],
    [-0.46, 0.27],
];

/// The team keeps its shape and shifts with the ball.
fn football_formation(player: usize, play: Vec2) -> Vec2 {
    // A ball in the net draws nobody over the line.
    let play = play.clamp(Vec2::splat(-0.88), Vec2::splat(0.88));
    match player.checked_sub(1) {
        Some(outfield) => Vec2::from(FOUR_THREE_THREE[outfield]) + play * vec2(0.25, 0.66),
        None => vec2(0.07 * play.x, -0.91 + 0.06 * play.y),
    }
}

#[rustfmt::skip]
const FOOTBALL_MOVES: &[Move] = &[
    attacking("kick_off", &[(-3.0, [0.0; 3], Attack, Held), (0.0, [0.0; 3], Attack, Straight)]),
    attacking("attack", &[
        (-1.4, [0.1, 0.0, 0.22], Attack, Dribble),
        (0.0, [0.16, 0.0, 0.33], Attack, Straight),
        (1.1, [0.42, 0.0, 0.52], Attack, Dribble),
        (2.2, [0.4, 0.0, 0.61], Attack, Straight),
    ]),
    attacking("chance", &[
        (-0.9, [0.46, 0.0, 0.72], Attack, Dribble),
        (0.0, [0.5, 0.0, 0.8], Attack, Dribble),
        (0.7, [0.48, 0.0, 0.85], Attack, Arc),
    ]),
    attacking("near_miss", &[
        (-1.3, [0.04, 0.0, 0.68], Attack, Dribble),
        (-0.7, [0.0, 0.0, 0.72], Attack, Arc),
        (0.0, [0.104, 1.9, 0.997], Nobody, Arc),
        (1.4, [0.34, 0.0, 0.8], Nobody, Straight),
    ]),
    defending("save", &[
        (-0.7, [0.0, 0.0, 0.78], Attack, Arc),
        (0.0, [-0.04, 1.1, 0.97], Keeper, Held),
        (4.0, [0.0, 0.8, 0.86], Keeper, Held),
        (6.0, [0.02, 0.5, 0.8], Keeper, Arc),
        (8.9, [0.3, 0.0, 0.0], Defence, Dribble),
    ]),
    attacking("goal", &[
        (-0.6, [0.02, 0.0, 0.8], Attack, Arc),
        (0.0, [-0.07, 1.6, 1.004], Nobody, Arc),
        (0.1, [-0.08, 1.6, 1.03], Nobody, Arc),
        (0.7, [-0.07, 0.0, 1.024], Nobody, Straight),
        (14.0, [-0.07, 0.0, 1.024], Nobody, Straight),
        (28.0, [0.0; 3], Nobody, Straight),
        (33.0, [0.0; 3], Defence, Held),
        (36.0, [0.0; 3], Defence, Straight),
    ]),
    attacking("foul", &[
        (-0.8, [0.1, 0.0, 0.56], Attack, Dribble),
        (0.0, [0.08, 0.0, 0.6], Attack, Held),
        (9.0, [0.08, 0.0, 0.6], Attack, Straight),
    ]),
];

pub const BASKETBALL: Rules = Rules {
    periods: 4,
    ball_radius: 0.12,
    passing_height: Some(CHEST),
    spell_seconds: 2.2,
    kept_share: 0.72,
    build_up_seconds: 6.0,
    roaming_seconds: 34.0,
    team_size: HALF_COURT.len(),
    has_keepers: false,
    formation: basketball_formation,
    celebrated: None,
    moves: BASKETBALL_MOVES,
};

const CHEST: f32 = 1.1;
/// Where a shot leaves the hands.
const RELEASE: f32 = 2.3;
const RING: Vec3 = Vec3::new(0.0, 3.0, 0.8875);
const IN: [f32; 3] = RING.to_array();
const UNDER: [f32; 3] = [0.0, 0.0, RING.z];
const ON_THE_RIM: [f32; 3] = [0.03, 3.1, RING.z];
const LINE: f32 = 0.57;
/// The five who attack a basket.
const HALF_COURT: [[f32; 2]; 5] =
    [[0.0, 0.36], [0.62, 0.54], [0.5, 0.86], [-0.34, 0.8], [-0.6, 0.5]];

/// Both sides gather at the end where the ball is, with each defender between a player and the basket.
fn basketball_formation(player: usize, play: Vec2) -> Vec2 {
    let spot = Vec2::from(HALF_COURT[player]);
    let guarding = -spot.lerp(vec2(0.0, RING.z), 0.28) * vec2(-1.0, 1.0);
    guarding.lerp(spot, (0.5 + play.y).clamp(0.0, 1.0)) + Vec2::X * 0.1 * play.x
}

#[rustfmt::skip]
const BASKETBALL_MOVES: &[Move] = &[
    attacking("basket", &[
        (-2.6, [0.45, CHEST, 0.5], Attack, Dribble),
        (-1.4, [0.3, CHEST, 0.66], Attack, Held),
        (-1.0, [0.29, RELEASE, 0.67], Attack, Arc),
        (0.0, IN, Nobody, Arc),
        (0.8, UNDER, Nobody, Arc),
        (1.5, [0.08, CHEST, 0.92], Defence, Dribble),
    ]),
    attacking("three_pointer", &[
        (-2.7, [0.5, CHEST, 0.42], Attack, Dribble),
        (-1.8, [0.58, CHEST, 0.48], Attack, Held),
        (-1.4, [0.57, RELEASE, 0.49], Attack, Arc),
        (0.0, IN, Nobody, Arc),
        (0.8, UNDER, Nobody, Arc),
        (1.5, [0.08, CHEST, 0.92], Defence, Dribble),
    ]),
    attacking("dunk", &[
        (-2.2, [0.4, CHEST, 0.42], Attack, Dribble),
        (-0.55, [0.08, CHEST, 0.78], Attack, Held),
        (-0.08, [0.0, 3.2, RING.z - 0.012], Attack, Arc),
        (0.0, IN, Nobody, Arc),
        (0.6, UNDER, Nobody, Arc),
        (1.4, [-0.1, CHEST, 0.92], Defence, Dribble),
    ]),
    defending("miss", &[
        (-2.7, [0.3, CHEST, 0.45], Attack, Dribble),
        (-1.6, [0.42, CHEST, 0.58], Attack, Held),
        (-1.2, [0.41, RELEASE, 0.59], Attack, Arc),
        (0.0, ON_THE_RIM, Nobody, Arc),
        (1.0, [-0.22, 2.0, 0.78], Defence, Held),
        (1.5, [-0.24, CHEST, 0.76], Defence, Dribble),
    ]),
    attacking("foul", &[
        (-1.2, [0.3, CHEST, 0.42], Attack, Dribble),
        (0.0, [0.16, CHEST, 0.66], Attack, Held),
        (2.5, [0.0, CHEST, LINE], Attack, Held),
    ]),
    attacking("free_throw", &[
        (-1.0, [0.0, CHEST, LINE], Attack, Held),
        (0.0, [0.0, CHEST, LINE], Attack, Dribble),
        (2.0, [0.0, CHEST, LINE], Attack, Held),
    ]),
    attacking("free_throw_made", &[
        (-1.5, [0.0, CHEST, LINE], Attack, Held),
        (-1.1, [0.0, RELEASE, LINE], Attack, Arc),
        (0.0, IN, Nobody, Arc),
        (0.8, UNDER, Nobody, Arc),
        (1.5, [0.08, CHEST, 0.92], Defence, Straight),
    ]),
    defending("free_throw_missed", &[
        (-1.5, [0.0, CHEST, LINE], Attack, Held),
        (-1.1, [0.0, RELEASE, LINE], Attack, Arc),
        (0.0, ON_THE_RIM, Nobody, Arc),
        (1.0, [-0.22, 2.0, 0.78], Defence, Held),
        (1.5, [-0.24, CHEST, 0.76], Defence, Straight),
    ]),
];
