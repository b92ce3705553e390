//! Rows, as lanes that run one way at a time.

use glam::{Vec2, Vec3Swizzles};

use super::{Lanes, PATIENCE_SECONDS, advance};
use crate::venue::plan;
use crate::walking::Note;
use crate::walking::gait::Gait;
use crate::walking::grid::Kind;
use crate::walking::network::{Course, Door, standing_spot};
use crate::walking::steering::{BODY, STEP};
use crate::walking::walker::{Across, Departure, Goal, Role, Stage, Walker};
use crate::walking::zone::Scene;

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
}

impl Stage {
    /// Whether the walker has yet to get out of their row.
    pub fn is_leaving_a_row(self) -> bool {
        matches!(self, Self::Standing | Self::LeavingRow | Self::Waiting(Across::OutOfRow))
    }
}

impl Lanes {
    pub(super) fn lock(&mut self, door: u32, course: &Course) -> &mut RowLock {
        &mut self.locks[door as usize - course.doors.start]
    }

    pub(super) fn lock_row(&mut self, walker: &Walker, course: &Course, scene: &Scene) {
        if walker.stage.is_leaving_a_row() {
            self.lock(walker.door, course).leaving |= walker.stage != Stage::Standing;
        } else if self.is_home(walker, Role::Spectator, scene) {
            let door = &scene.walking.network.doors[walker.home_door as usize];
            let near = (course.place(walker.point()).0 - door.along).abs() < HOLDING_REACH;
            self.lock(walker.home_door, course).entering |= near;
        }
    }

    /// Someone who has stood up sets off once nobody is coming in or passing.
    pub(super) fn join_row(&mut self, walker: &mut Walker, course: &Course, scene: &mut Scene) {
        let door = &scene.walking.network.doors[walker.door as usize];
        walker.toward = self.end_to_make_for(walker, door, course, scene);
        let spot = standing_spot(&scene.walking.venue.seats[walker.waypoint as usize]).xz();
        let in_use = self.lock(walker.door, course).entering
            || scene.grid.within(spot, BODY + 0.05).any(|other| other.kind == Kind::Walker);
        let barred = course.lanes == 1 && self.tide.open_lanes(walker.toward.into()) == 0;
        if (barred || (in_use && !walker.is_pinned())) && scene.walking.avoidance {
            return;
        }
        walker.enter(Stage::LeavingRow);
        self.lock(walker.door, course).leaving = true;
        for ahead in 1..=NOTICE_SEATS {
            warn_ahead(walker, ahead, door.seat as u32, scene);
        }
    }

    fn end_to_make_for(&self, walker: &Walker, door: &Door, course: &Course, scene: &Scene) -> u8 {
        let (walking, network) = (scene.walking, &scene.walking.network);
        if self.is_home(walker, Role::Spectator, scene) {
            return u8::from(network.doors[walker.home_door as usize].along > door.along);
        }
        let snapshot = scene.context.snapshot(walking.router());
        let ends = network.portals_of(self.way).filter_map(|portal| {
            let end = network.portals[portal].mouth?;
            let walk = course.seconds() * (course.end(end) - door.along).abs() / course.length;
            Some((end, walk + walker.cost(portal, walking, walking.costs(&snapshot)).min(1e6)))
        });
        ends.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(end, _)| end as u8)
    }

    /// Steps sideways from seat to seat.
    pub(super) fn edge_along(&mut self, walker: &mut Walker, course: &Course, scene: &mut Scene) {
        let door = &scene.walking.network.doors[walker.door as usize];
        let leaving = walker.stage == Stage::LeavingRow;
        let last = if leaving { door.seat as u32 } else { walker.seat };
        let seats = &scene.walking.venue.seats;
        let mut aim = standing_spot(&seats[walker.waypoint as usize]).xz();
        if walker.waypoint != last && aim.distance(walker.point()) < 0.3 {
            walker.waypoint = seats_on(walker.waypoint, 1, last);
            warn_ahead(walker, NOTICE_SEATS - 1, last, scene);
            aim = standing_spot(&seats[walker.waypoint as usize]).xz();
        }
        let seat = &seats[walker.waypoint as usize];
        let mut limit = walker.free_speed * SIDESTEP_PACE;
        if walker.waypoint == last && leaving {
            aim = door.point;
            if aim.distance(walker.point()) < 0.07 {
                walker.enter(Stage::Waiting(Across::OutOfRow));
                return self.wait_for_gap(walker, Across::OutOfRow, course, scene);
            }
        } else if walker.waypoint == last {
            aim = seat.position.xz();
            let distance = aim.distance(walker.point());
            limit = limit.min(distance / STEP).min(0.1 + 3.0 * distance);
            if distance < 0.02 && walker.stride.is_settled() {
                walker.departure = Some(Departure::Seat);
            }
        }
        let (heading, facing) =
            ((aim - walker.point()).normalize_or_zero(), plan::forward(seat.yaw));
        let velocity = advance(walker, heading, limit, scene);
        let gait = if heading.perp_dot(facing) > 0.0 { Gait::Left } else { Gait::Right };
        let gait = if velocity == Vec2::ZERO { walker.stride.gait } else { gait };
        walker.go(velocity, seat.position.y, gait);
        walker.stride.facing = facing;
    }

    /// The speed at which someone in the aisle may near their own row. At the row, they stop.
    pub(super) fn near_home(
        &mut self,
        walker: &mut Walker,
        course: &Course,
        scene: &mut Scene,
    ) -> f32 {
        let door = &scene.walking.network.doors[walker.home_door as usize];
        let left = (door.point - walker.point()).dot(course.heading(walker.toward.into()));
        let taken = self.lock(walker.home_door, course).leaving && scene.walking.avoidance;
        if taken && left > STAND_OFF / 2.0 && walker.squeeze == 0.0 {
            let limit = (left - STAND_OFF).max(0.0) * 2.0;
            *scene.squeezes += u32::from(limit < 0.1 && walker.stall(4.0 * PATIENCE_SECONDS));
            return limit;
        }
        if left < 0.04 {
            (walker.door, walker.waypoint) = (walker.home_door, door.seat as u32);
            walker.enter(Stage::Waiting(Across::IntoRow));
            for ahead in 0..NOTICE_SEATS {
                warn_ahead(walker, ahead, walker.seat, scene);
            }
        }
        0.3 + 2.0 * left
    }
}

/// The seat that is this many on from one toward another, but not past it.
fn seats_on(from: u32, seats: u32, to: u32) -> u32 {
    if to > from { to.min(from + seats) } else { to.max(from.saturating_sub(seats)) }
}

fn warn_ahead(walker: &Walker, ahead: u32, last: u32, scene: &mut Scene) {
    // At the end people leave a row from the outside in, and pass nobody.
    if walker.goal != Goal::Street && ahead <= walker.waypoint.abs_diff(last) {
        scene
            .tell_section(walker.door, Note::Tuck { seat: seats_on(walker.waypoint, ahead, last) });
    }
}
