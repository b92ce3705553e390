//! Walkers whom the host directs: they make for a spot, stay there, and change course when told.

use glam::Vec2;

use crate::navigation::Portal;
use crate::venue::plan;
use crate::walking::steering::STEP;
use crate::walking::{FloorStage, Goal, MOUTH_CLEARANCE, OnFloor, Target, Walker};
use crate::walkway::StepContext;

/// Someone this close to their spot is there.
const THERE: f32 = 0.12;
/// Someone who has been this close for this many seconds is kept from it, and stays where they are.
const NEAR_ENOUGH: [(f32, f32); 2] = [(1.5, 5.0), (6.0, 60.0)];

/// Before a step: takes up a new goal, and heads for a spot that is here.
pub fn heed_orders(walker: &mut Walker<OnFloor>, step: &StepContext) {
    let network = &step.walking.network;
    if walker.take_up_orders(step.walking) {
        (walker.state.target, walker.state.came_by) = (Target::Undecided, None);
        walker.enter(FloorStage::Free);
    }
    let (Goal::Spot(floor), FloorStage::Free) = (walker.errand.goal, walker.state.stage) else {
        return;
    };
    if floor == step.walkway {
        walker.state = OnFloor { target: Target::Spot, beyond: 0.0, rethink: 1.0, ..walker.state };
    }
    // They may be kept on the far side of a border that their spot lies at.
    let spot = plan::at_height(walker.orders.spot_on_plan(), network.floor(floor).height);
    let distance = walker.position.distance(spot);
    let near = NEAR_ENOUGH.iter().find(|(reach, _)| distance < *reach);
    walker.orders.impatience += near.map_or(0.0, |(_, seconds)| STEP / seconds);
    let blocks = |it: &Portal| it.mouth.is_some() && it.is_within(MOUTH_CLEARANCE, walker.point());
    let in_a_mouth = || network.portals[network.portals_of(step.walkway)].iter().any(blocks);
    let settles = walker.orders.impatience > 1.0 && (distance < MOUTH_CLEARANCE || !in_a_mouth());
    if distance < THERE || settles {
        (walker.state.target, walker.state.smoothed_direction) = (Target::Undecided, Vec2::ZERO);
        walker.enter(FloorStage::Stationed);
        walker.halt();
    }
}
