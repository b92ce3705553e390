//! What a walker on a concourse makes of the steering's answer: hesitation, patience and squeezes.

use glam::Vec2;

use super::{Aim, StepContext};
use crate::navigation::{Area, ON_MESH};
use crate::walking::grid::{Agent, Kind};
use crate::walking::steering::{STEP, SteeringRequest};
use crate::walking::{FloorStage, Gait, OnFloor, SQUEEZE_SPEED, Walker};

/// Someone who has not gained this many metres in this many seconds squeezes past.
const PATIENCE: [f32; 2] = [0.3, 15.0];
/// So does someone who is this long beside a bystander, with too few about to be waiting their turn.
const HELD_SECONDS: f32 = 30.0;
const FEW: usize = 4;
/// Someone who only waits behind others, in a crowd that is served from its front, loses patience
/// at this share of the rate.
const IMPATIENCE_IN_A_CROWD: f32 = 0.04;
const HESITATION_SECONDS: f32 = 0.4;

/// Sets off as steered, and loses patience if that gains nothing.
pub(super) fn walk(
    walker: &mut Walker<OnFloor>,
    wish: &SteeringRequest,
    aim: &Aim,
    area: &Area,
    step: &mut StepContext,
) {
    let velocity =
        out_of_a_nook(walker, area).unwrap_or_else(|| without_jitter(walker, wish.velocity));
    walker.state.smoothed_direction = wish.smoothed_direction;
    walker.go(velocity, area.height, Gait::Level);
    // The slower they go, the more they face their goal and not each little swerve.
    walker.stride.facing = velocity + wish.direction * 0.35;

    // Steps back count too, or someone who rocks to and fro would never run out of patience.
    let headway = velocity.dot(wish.direction) * STEP;
    walker.state.gained = (walker.state.gained + headway).max(-PATIENCE[0]);
    if walker.state.gained > PATIENCE[0] {
        (walker.state.gained, walker.patience.stalled) = (0.0, 0.0);
    }
    let before_me = |other: &Agent| other.rank > 0.0 && other.goes_before(&walker.agent(aim.rank));
    if walker.patience.stalled > PATIENCE[1] / 2.0
        && step.grid.within(walker.point(), 0.8).any(before_me)
    {
        // In a crowd every shuffle is a sign that it is being served.
        let shuffle = headway.max(0.0) * PATIENCE[1] / PATIENCE[0];
        walker.patience.stalled -= STEP * (1.0 - IMPATIENCE_IN_A_CROWD) + shuffle;
    }
    let tries = step.walking.avoidance && !aim.barred && wish.direction != Vec2::ZERO;
    let stands = |other: &Agent| {
        other.kind == Kind::Walker && other.rank == 0.0 && other.velocity == Vec2::ZERO
    };
    // Someone whose aim swings to and fro makes headway at every step, and gets nowhere.
    let is_held_alone = walker.patience.lingered_seconds() > HELD_SECONDS
        && !walker.patience.is_squeezing()
        && step.grid.within(walker.point(), 1.5).count() <= FEW
        && step.grid.within(walker.point(), 2.0).any(stands);
    let patience = if is_held_alone { 0.0 } else { PATIENCE[1] };
    step.context.output.squeezes += u32::from(tries && walker.patience.stall(patience));
}

/// A throng can push someone through a gap that is too narrow for a path. They squeeze back out.
fn out_of_a_nook(walker: &Walker<OnFloor>, area: &Area) -> Option<Vec2> {
    if !walker.patience.is_squeezing() || walker.departure.is_some() {
        return None;
    }
    let way = area.mesh.locate(walker.point()).point - walker.point();
    (way.length() > 2.0 * ON_MESH).then(|| way.normalize() * SQUEEZE_SPEED)
}

/// Someone who would turn back stands still for a moment first.
fn without_jitter(walker: &mut Walker<OnFloor>, velocity: Vec2) -> Vec2 {
    if walker.state.stage != FloorStage::Free
        || (walker.state.pause > 0.0 && velocity.dot(walker.state.last_move) <= 0.0)
    {
        return Vec2::ZERO;
    }
    if velocity != Vec2::ZERO {
        (walker.state.last_move, walker.state.pause) = (velocity, HESITATION_SECONDS);
    }
    velocity
}
