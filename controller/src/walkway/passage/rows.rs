//! Rows, as lanes that run one way at a time.

use glam::{Vec2, Vec3Swizzles};

use super::{PATIENCE_SECONDS, PassageModel, StepContext, advance};
use crate::navigation::{BODY, Corridor, Door, standing_spot};
use crate::venue::{Accommodation, plan};
use crate::walking::grid::Kind;
use crate::walking::steering::STEP;
use crate::walking::{Across, Departure, Gait, Goal, InPassage, LaneStage, Role, Walker};
use crate::zone::Message;

/// The share of their free speed at which people edge along a row.
const SIDESTEP_PACE: f32 = 0.45;
/// Those in a row make room this many seats ahead of a walker.
const NOTICE_SEATS: u32 = 2;
/// Someone who comes back holds their row from this far along the aisle.
const HOLDING_REACH: f32 = 6.0;
/// Someone who must let others out of their row waits this far short of it.
const STAND_OFF: f32 = 0.95;

/// Who has a row.
#[derive(Clone, Copy, Default)]
pub struct RowLock {
    /// Someone is on the way out of it.
    pub leaving: bool,
    /// Someone is in it on the way to their seat, or is about to be.
    entering: bool,
    /// Someone stands at it in the aisle, and waits for a gap to step in through.
    pub awaited: bool,
}

impl PassageModel {
    pub(super) fn lock(&mut self, door: u32, corridor: &Corridor) -> &mut RowLock {
        &mut self.locks[door as usize - corridor.doors.start]
    }

    pub(super) fn lock_row(
        &mut self,
        walker: &Walker<InPassage>,
        corridor: &Corridor,
        step: &StepContext,
    ) {
        if walker.state.stage.is_leaving_a_row() {
            self.lock(walker.state.door, corridor).leaving |=
                walker.state.stage != LaneStage::Standing;
        } else if self.is_home(walker, Role::Spectator, step) {
            let door = &step.walking.network.doors[walker.errand.home_door as usize];
            let near = (corridor.place(walker.point()).0 - door.along).abs() < HOLDING_REACH;
            let lock = self.lock(walker.errand.home_door, corridor);
            lock.entering |= near;
            lock.awaited |= walker.state.stage == LaneStage::Waiting(Across::IntoRow);
        }
    }

    /// Someone who has stood up sets off once nobody is coming in or passing.
    pub(super) fn join_row(
        &mut self,
        walker: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        walker.halt();
        walker.take_up_orders(step.walking);
        if walker.stride.is_getting_up {
            return;
        }
        if walker.errand.goal == Goal::Home && walker.errand.seat == walker.state.waypoint {
            // The host has thought better of it.
            step.tell_section(walker.state.door, Message::Cleared { door: walker.state.door });
            walker.departure = Some(Departure::Seat);
            return;
        }
        let door = &step.walking.network.doors[walker.state.door as usize];
        walker.state.toward = self.end_to_make_for(walker, door, corridor, step);
        let spot = standing_spot(&step.walking.venue, walker.state.waypoint as usize).xz();
        let in_use = self.lock(walker.state.door, corridor).entering
            || step.grid.within(spot, BODY + 0.05).any(|other| other.kind == Kind::Walker);
        let barred =
            corridor.lanes == 1 && self.lane_control.open_lanes(walker.state.toward.into()) == 0;
        if (barred || (in_use && !walker.patience.is_pinned())) && step.walking.avoidance {
            return;
        }
        walker.enter(LaneStage::LeavingRow);
        self.lock(walker.state.door, corridor).leaving = true;
        for ahead in 1..=NOTICE_SEATS {
            warn_ahead(walker, ahead, door.seat as u32, step);
        }
    }

    fn end_to_make_for(
        &self,
        walker: &Walker<InPassage>,
        door: &Door,
        corridor: &Corridor,
        step: &StepContext,
    ) -> u8 {
        let (walking, network) = (step.walking, &step.walking.network);
        if self.is_home(walker, Role::Spectator, step) {
            return u8::from(network.doors[walker.errand.home_door as usize].along > door.along);
        }
        let snapshot = step.context.snapshot(walking.router());
        let ends = network.portals_of(self.walkway).filter_map(|portal| {
            let end = network.portals[portal].mouth?;
            let walk =
                corridor.seconds() * (corridor.end(end) - door.along).abs() / corridor.length;
            Some((
                end,
                walk + walker.errand.cost(portal, walking, walking.costs(&snapshot.costs)).min(1e6),
            ))
        });
        ends.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(end, _)| end as u8)
    }

    /// Steps sideways from seat to seat.
    pub(super) fn edge_along(
        &mut self,
        walker: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        let door = &step.walking.network.doors[walker.state.door as usize];
        let leaving = walker.state.stage == LaneStage::LeavingRow;
        let last = if leaving { door.seat as u32 } else { walker.errand.seat };
        let seats = &step.walking.venue.seats;
        let mut aim = standing_spot(&step.walking.venue, walker.state.waypoint as usize).xz();
        if walker.state.waypoint != last && aim.distance(walker.point()) < 0.3 {
            walker.state.waypoint = seats_on(walker.state.waypoint, 1, last);
            warn_ahead(walker, NOTICE_SEATS - 1, last, step);
            aim = standing_spot(&step.walking.venue, walker.state.waypoint as usize).xz();
        }
        let seat = &seats[walker.state.waypoint as usize];
        let mut limit = walker.free_speed * SIDESTEP_PACE;
        if walker.state.waypoint == last && leaving {
            aim = door.point;
            if aim.distance(walker.point()) < 0.07 {
                walker.enter(LaneStage::Waiting(Across::OutOfRow));
                return self.wait_for_gap(walker, Across::OutOfRow, corridor, step);
            }
        } else if walker.state.waypoint == last {
            aim = seat.position.xz();
            let distance = aim.distance(walker.point());
            limit = limit.min(distance / STEP).min(0.1 + 3.0 * distance);
            if distance < 0.02 && walker.stride.is_settled() {
                arrive(walker, step);
            }
        }
        let (heading, facing) =
            ((aim - walker.point()).normalize_or_zero(), plan::forward(seat.yaw));
        let velocity = advance(walker, heading, limit, step);
        let gait = if heading.perp_dot(facing) > 0.0 { Gait::Left } else { Gait::Right };
        let gait = if velocity == Vec2::ZERO { walker.stride.gait } else { gait };
        walker.go(velocity, seat.position.y, gait);
        walker.stride.facing = facing;
    }

    /// The speed at which someone in the aisle may near their own row. At the row, they stop.
    pub(super) fn near_home(
        &mut self,
        walker: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) -> f32 {
        let door = &step.walking.network.doors[walker.errand.home_door as usize];
        let left = (door.point - walker.point()).dot(corridor.heading(walker.state.toward.into()));
        let taken = self.lock(walker.errand.home_door, corridor).leaving && step.walking.avoidance;
        if taken && left > STAND_OFF / 2.0 && !walker.patience.is_squeezing() {
            let limit = (left - STAND_OFF).max(0.0) * 2.0;
            step.context.output.squeezes +=
                u32::from(limit < 0.1 && walker.patience.stall(4.0 * PATIENCE_SECONDS));
            return limit;
        }
        if left < 0.04 {
            (walker.state.door, walker.state.waypoint) =
                (walker.errand.home_door, door.seat as u32);
            walker.enter(LaneStage::Waiting(Across::IntoRow));
            for ahead in 0..NOTICE_SEATS {
                warn_ahead(walker, ahead, walker.errand.seat, step);
            }
        }
        0.3 + 2.0 * left
    }
}

/// The direction of the aisle, for someone who is leaving a row of a terrace. There people step
/// into the row from all sides, so two can be in each other's way.
#[inline]
pub(super) fn way_off_a_terrace(walker: &Walker<InPassage>, step: &StepContext) -> Option<Vec2> {
    let (venue, network) = (&step.walking.venue, &step.walking.network);
    if venue.scatter.is_empty() || walker.state.stage != LaneStage::LeavingRow {
        return None;
    }
    let door = &network.doors[walker.state.door as usize];
    let section = &venue.sections[venue.rows[door.row].section.index()];
    (section.accommodation == Accommodation::Terrace)
        .then(|| network.corridors[door.aisle.index()].right() * -door.across.signum())
}

/// Sits down, unless an order that came too late to heed on the way sends them off again.
fn arrive(walker: &mut Walker<InPassage>, step: &StepContext) {
    let seat = walker.errand.seat;
    walker.take_up_orders(step.walking);
    if (walker.errand.goal, walker.errand.seat) == (Goal::Home, seat) {
        walker.departure = Some(Departure::Seat);
    } else {
        walker.enter(LaneStage::Standing);
    }
}

/// The seat that is this many on from one toward another, but not past it.
fn seats_on(from: u32, seats: u32, to: u32) -> u32 {
    if to > from { to.min(from + seats) } else { to.max(from.saturating_sub(seats)) }
}

fn warn_ahead(walker: &Walker<InPassage>, ahead: u32, last: u32, step: &mut StepContext) {
    // At the end people leave a row from the outside in, and pass nobody.
    if walker.errand.goal != Goal::Street && ahead <= walker.state.waypoint.abs_diff(last) {
        step.tell_section(
            walker.state.door,
            Message::Tuck { seat: seats_on(walker.state.waypoint, ahead, last) },
        );
    }
}
