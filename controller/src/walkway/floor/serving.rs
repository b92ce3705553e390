//! A concession's server goes from till to till, and hands each customer their cup.

use glam::Vec2;

use super::queues::Queues;
use crate::navigation::Area;
use crate::walking::steering::STEP;
use crate::walking::{FloorStage, Gait, OnFloor, Walker};

const SIDESTEP_SPEED: f32 = 0.9;
/// They are at a till when they are this near to it, in metres.
const AT_THE_TILL: f32 = 0.05;
/// Both reach out for the last so many seconds of a sale.
pub const HANDING_SECONDS: f32 = 1.1;

pub fn serve(server: &mut Walker<OnFloor>, queues: &Queues, area: &Area) {
    let FloorStage::Serving { counter: index } = server.state.stage else { return };
    let (counter, sale) = (&area.counters[usize::from(index)], queues.next_sale(index));
    let along = counter.facing.perp();
    let way =
        sale.map_or(0.0, |(till, _)| (counter.spot(till.into(), 0) - server.point()).dot(along));
    let is_there = way.abs() < AT_THE_TILL;
    server.errand.is_handing =
        is_there && sale.is_some_and(|(_, seconds)| seconds < HANDING_SECONDS);
    let velocity = along * (way / (4.0 * STEP)).clamp(-SIDESTEP_SPEED, SIDESTEP_SPEED);
    match is_there {
        true => server.go(Vec2::ZERO, area.height, server.stride.gait),
        false => server.go(velocity, area.height, if way > 0.0 { Gait::Right } else { Gait::Left }),
    }
}
