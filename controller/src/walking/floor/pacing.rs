//! What a walker on a concourse makes of the steering's answer: hesitation, patience and squeezes.

use glam::Vec2;

use super::Aim;
use crate::navigation::ON_MESH;
use crate::walking::gait::Gait;
use crate::walking::grid::Mover;
use crate::walking::network::Area;
use crate::walking::steering::{STEP, Wish};
use crate::walking::walker::{SQUEEZE_SPEED, Stage, Walker};
use crate::walking::zone::Scene;

/// Someone who has not gained this many metres in this many seconds squeezes past.
const PATIENCE: [f32; 2] = [0.3, 15.0];
/// Someone who only waits behind others, in a crowd that is served from its front, loses patience
/// at this share of the rate.
const IMPATIENCE_IN_A_CROWD: f32 = 0.04;
const HESITATION_SECONDS: f32 = 0.4;

/// Sets off as steered, and loses patience if that gains nothing.
pub(super) fn walk(walker: &mut Walker, wish: &Wish, aim: &Aim, area: &Area, scene: &mut Scene) {
    let velocity =
        out_of_a_nook(walker, area).unwrap_or_else(|| without_jitter(walker, wish.velocity));
    walker.drive = wish.drive;
    walker.go(velocity, area.height, Gait::Level);
    // The slower they go, the more they face their goal and not each little swerve.
    walker.stride.facing = velocity + wish.direction * 0.35;

    // Steps back count too, or someone who rocks to and fro would never run out of patience.
    let headway = velocity.dot(wish.direction) * STEP;
    walker.gained = (walker.gained + headway).max(-PATIENCE[0]);
    if walker.gained > PATIENCE[0] {
        (walker.gained, walker.stalled) = (0.0, 0.0);
    }
    let before_me = |other: &Mover| other.rank > 0.0 && other.goes_before(&walker.mover(aim.rank));
    if walker.stalled > PATIENCE[1] / 2.0 && scene.grid.within(walker.point(), 0.8).any(before_me) {
        // In a crowd every shuffle is a sign that it is being served.
        let shuffle = headway.max(0.0) * PATIENCE[1] / PATIENCE[0];
        walker.stalled -= STEP * (1.0 - IMPATIENCE_IN_A_CROWD) + shuffle;
    }
    let tries = scene.walking.avoidance && !aim.barred && wish.direction != Vec2::ZERO;
    *scene.squeezes += u32::from(tries && walker.stall(PATIENCE[1]));
}

/// A throng can push someone through a gap that is too narrow for a path. They squeeze back out.
fn out_of_a_nook(walker: &Walker, area: &Area) -> Option<Vec2> {
    if walker.squeeze == 0.0 || walker.departure.is_some() {
        return None;
    }
    let way = area.mesh.locate(walker.point()).point - walker.point();
    (way.length() > 2.0 * ON_MESH).then(|| way.normalize() * SQUEEZE_SPEED)
}

/// Someone who would turn back stands still for a moment first.
fn without_jitter(walker: &mut Walker, velocity: Vec2) -> Vec2 {
    if walker.stage != Stage::Open || (walker.pause > 0.0 && velocity.dot(walker.last_move) <= 0.0)
    {
        return Vec2::ZERO;
    }
    if velocity != Vec2::ZERO {
        (walker.last_move, walker.pause) = (velocity, HESITATION_SECONDS);
    }
    velocity
}
