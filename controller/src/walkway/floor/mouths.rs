//! The last metres to a passage: picking a lane, and stepping into it.

use glam::Vec2;

use super::{ENTRY_TOLERANCE, Opening, StepContext};
use crate::navigation::{BODY, Portal};
use crate::walking::grid::{Agent, Kind};
use crate::walking::{Departure, Goal, OnFloor, Walker};

/// The point to make for at a passage's mouth. A walker who is at a lane is handed over to it.
pub(super) fn approach(
    walker: &mut Walker<OnFloor>,
    (index, portal): (u32, &Portal),
    opening: &mut Opening,
    aim: Vec2,
    step: &StepContext,
) -> Vec2 {
    let network = &step.walking.network;
    let (corridor, point) = (&network.corridors[portal.to.index()], walker.point());
    let (depth, across) = ((portal.middle - point).dot(portal.outward), corridor.place(point).1);
    let in_front = across.abs() < corridor.width / 2.0 - ENTRY_TOLERANCE[1];
    let wanted = if in_front && depth < 1.0 { across } else { corridor.place(aim).1 };
    // Those who sit off this aisle take their row's side if they can, and so cross nobody.
    let home = (walker.errand.goal == Goal::Home)
        .then(|| &network.doors[walker.errand.home_door as usize]);
    let wanted = home.filter(|door| door.aisle == portal.to).map_or(wanted, |door| door.across);
    let Some(lane) = corridor.nearest_lane(opening.lanes, wanted) else {
        // With no lane to take, they wait to the right, clear of those who come out.
        let aside = portal.outward.perp() * (corridor.width / 2.0 + 0.4);
        return portal.middle - portal.outward * 1.2 + aside;
    };
    let off_line = (across - corridor.lane_middle(lane)).abs();
    let in_lane = in_front && off_line < 0.5 * corridor.width / corridor.lanes as f32;
    let free =
        (opening.entered[0] | opening.entered[1]) >> lane & 1 == 0 || !step.walking.avoidance;
    // From a lane there is no stepping back for someone who stands half in its mouth.
    let in_the_mouth = |other: &Agent| {
        let ahead = (other.position - point).dot(portal.outward);
        let aside = (corridor.place(other.position).1 - corridor.lane_middle(lane)).abs();
        other.kind == Kind::Walker && ahead > 0.0 && aside < BODY
    };
    let heeds = step.walking.avoidance && !walker.patience.is_squeezing();
    if in_lane
        && depth.abs() < ENTRY_TOLERANCE[0]
        && free
        && !(heeds && step.grid.within(point, 0.7).any(in_the_mouth))
    {
        opening.entered[0] |= 1 << lane;
        walker.departure = Some(Departure::Passage { portal: index, lane: lane as u8 });
    }
    // Someone who comes from the side aims short of the mouth, and so turns in clear of its edge.
    let lead = (0.3 - 1.2 * off_line).max(-1.2);
    portal.middle + corridor.right() * corridor.lane_middle(lane) + portal.outward * lead
}
