//! What the players make of a ball in play, besides chasing it and running.

use std::f32::consts::{PI, TAU};

use stadium_controller::Team;

use super::{Batted, PLAY_SECONDS};
use crate::{Action, Kind, Player};

/// From one stance to another.
const CHANGE_SECONDS: f32 = 0.55;
/// Each is back in their stance this long after a ball has landed, or before the end of a home run.
const RESTING_SECONDS: f32 = 1.5;
/// A runner's arms go up this long after contact, and down again.
const CELEBRATING_SECONDS: [f32; 2] = [0.9, 11.0];

/// Someone who stays at their post stands up and follows the ball. If it has left the park, they
/// show it. `index` gives each a moment and a manner of their own.
pub fn watch(player: &mut Player, index: usize, ball: &Batted) {
    let late = 0.25 + 0.45 * (index as f32 * 0.618).fract();
    let share = |from: f32| ((ball.elapsed - from) / CHANGE_SECONDS).clamp(0.0, 1.0);
    let is_gone = ball.kind == Kind::HomeRun;
    let ends = if is_gone {
        PLAY_SECONDS - RESTING_SECONDS
    } else {
        ball.flight.seconds + RESTING_SECONDS
    };
    let (usual, returned) = (player.action, share(ends - late));
    if matches!(usual, Action::Run | Action::Pitch(_)) || returned == 1.0 {
        return;
    }

    let way = ball.flight.to - player.position;
    let turn = (way.x.atan2(way.z) - player.yaw + PI).rem_euclid(TAU) - PI;
    // A pitcher has first to finish their delivery.
    let late = if usual == Action::Stand { late + 0.3 } else { late };
    player.yaw += turn * share(late) * (1.0 - returned);
    // A catcher is known by the stance that they have left, so they go on to no third.
    let last = match index % 3 {
        _ if !is_gone || player.team == Team::Neutral || usual == Action::Crouch => Action::Watch,
        0 => Action::Despair,
        _ => Action::Rue,
    };
    let knows = share(0.45 * ball.flight.seconds + 2.0 * late);
    *player = if returned > 0.0 {
        Player { action: last, ..*player }.turning_to(usual, returned)
    } else if knows > 0.0 && last != Action::Watch {
        Player { action: Action::Watch, ..*player }.turning_to(last, knows)
    } else {
        player.turning_to(Action::Watch, share(late))
    };
}

/// Whoever trots round the bases after a home run has their arms up.
pub fn celebrate(runner: Player, ball: &Batted) -> Player {
    let [up, down] = CELEBRATING_SECONDS.map(|at| (ball.elapsed - at) / CHANGE_SECONDS);
    let share = if ball.kind == Kind::HomeRun { up.min(1.0 - down) } else { 0.0 };
    Player { pace: 1.0, ..runner }.turning_to(Action::Celebrate, share)
}
