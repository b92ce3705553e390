//! Stepping across an aisle: out of a row, into one, or round into the other lane.
//!
//! The walker claims a spot in each lane on the way. Those who can still stop for it do, and the
//! walker goes once the others have passed. A claim lapses now and then, which makes merges
//! alternate and undoes any ring of people who wait for each other.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3Swizzles};

use super::{Lanes, PATIENCE_SECONDS, advance};
use crate::walking::Note;
use crate::walking::gait::Gait;
use crate::walking::grid::{Kind, Mover};
use crate::walking::network::Course;
use crate::walking::steering::STEP;
use crate::walking::walker::{Across, Stage, Walker};
use crate::walking::zone::Scene;

/// A claimed spot is clear when nobody is within its reach. People stop at its berth.
pub const CLAIM_REACH: f32 = 0.42;
pub const CLAIM_BERTH: f32 = 0.5;
/// A claim holds for the first of these times, in each span of the second.
const CLAIM_SECONDS: [f32; 2] = [3.0, 4.2];
const CROSSING_PACE: f32 = 0.55;

/// Some lanes, at one place along the passage.
pub struct Span {
    along: f32,
    lanes: RangeInclusive<usize>,
    /// The lane that the walker ends in, or leaves from for a row.
    lane: usize,
}

impl Span {
    fn spots(&self, course: &Course) -> impl Iterator<Item = Vec2> {
        self.lanes.clone().map(|lane| course.point(self.along, course.lane_middle(lane)).xz())
    }

    fn meets(&self, other: &Self) -> bool {
        (self.along - other.along).abs() < CLAIM_BERTH
            && self.lanes.start() <= other.lanes.end()
            && other.lanes.start() <= self.lanes.end()
    }
}

impl Stage {
    pub(super) fn holds_a_lane(self) -> bool {
        matches!(
            self,
            Self::InLane | Self::Crossing(_) | Self::Waiting(Across::IntoRow | Across::About)
        )
    }
}

impl Lanes {
    /// What a walker has to cross. None while no lane runs their way.
    fn span(
        &self,
        walker: &Walker,
        across: Across,
        course: &Course,
        scene: &Scene,
    ) -> Option<Span> {
        let (along, side) = course.place(walker.point());
        let nearest = |side| course.nearest_lane(u32::MAX, side);
        let open = |toward: u8| course.nearest_lane(self.tide.open_lanes(toward.into()), side);
        let (from, lane) = match across {
            Across::IntoRow => {
                (nearest(scene.walking.network.doors[walker.door as usize].across)?, nearest(side)?)
            }
            _ if walker.stage == Stage::Crossing(across) || course.lanes == 1 => {
                (nearest(side)?, walker.lane.into())
            }
            Across::OutOfRow => (nearest(side)?, open(walker.toward)?),
            // The lane that they hold may be the one that has to turn, so they make way first.
            Across::About => {
                let aside = || open(walker.toward).filter(|&lane| lane != walker.lane.into());
                (nearest(side)?, open(1 - walker.toward).or_else(aside)?)
            }
        };
        Some(Span { along, lanes: from.min(lane)..=from.max(lane), lane })
    }

    pub(super) fn stake_claim(&mut self, walker: &Walker, course: &Course, scene: &mut Scene) {
        let across = match walker.stage {
            Stage::Waiting(across) if walker.elapsed % CLAIM_SECONDS[1] < CLAIM_SECONDS[0] => {
                across
            }
            Stage::Crossing(across) => across,
            _ => return,
        };
        let Some(span) = self.span(walker, across, course, scene) else { return };
        for position in span.spots(course) {
            scene.grid.add(Mover { position, kind: Kind::Claim, ..walker.mover(0.0) });
        }
        if walker.stage == Stage::Crossing(across) {
            self.crossings.push(span);
        }
    }

    pub(super) fn wait_for_gap(
        &mut self,
        walker: &mut Walker,
        across: Across,
        course: &Course,
        scene: &mut Scene,
    ) {
        walker.halt();
        let Some(span) = self.span(walker, across, course, scene) else { return };
        let in_the_way = |other: &Mover| {
            other.id != walker.id.0 && matches!(other.kind, Kind::Walker | Kind::Stranger)
        };
        let taken = |spot: Vec2| scene.grid.within(spot, CLAIM_REACH).any(in_the_way);
        let door = || scene.walking.network.doors[walker.door as usize].point;
        let blocked = span.spots(course).any(taken)
            || self.crossings.iter().any(|other| other.meets(&span))
            || (across == Across::IntoRow
                && (taken(door()) || self.lock(walker.door, course).leaving));
        if blocked && scene.walking.avoidance && !walker.is_pinned() {
            // Someone in a row is in nobody's way, and waits longer.
            if across == Across::OutOfRow || !walker.stall(PATIENCE_SECONDS) {
                return;
            }
            *scene.squeezes += 1;
        }
        walker.lane = span.lane as u8;
        walker.enter(Stage::Crossing(across));
        self.crossings.push(span);
        match across {
            Across::OutOfRow => {
                scene.tell_section(walker.door, Note::Cleared { door: walker.door })
            }
            Across::About => walker.toward = self.tide.direction(walker.lane.into()) as u8,
            Across::IntoRow => {}
        }
        self.cross(walker, across, course, scene);
    }

    pub(super) fn cross(
        &mut self,
        walker: &mut Walker,
        across: Across,
        course: &Course,
        scene: &mut Scene,
    ) {
        let (along, side) = course.place(walker.point());
        let aim = if across == Across::IntoRow {
            let door = scene.walking.network.doors[walker.door as usize].point;
            if door.distance(walker.point()) < 0.1 {
                walker.enter(Stage::EnteringRow);
                return self.edge_along(walker, course, scene);
            }
            door
        } else {
            let middle = course.lane_middle(walker.lane.into());
            if (middle - side).abs() < 0.3 {
                walker.enter(Stage::InLane);
                walker.metered = true;
                return self.follow_lane(walker, course, scene);
            }
            course.point(along, middle).xz()
        };
        let (heading, distance) = (aim - walker.point()).normalize_and_length();
        let velocity = advance(
            walker,
            heading,
            (walker.free_speed * CROSSING_PACE).min(distance / STEP),
            scene,
        );
        walker.go(velocity, course.height(along), Gait::Level);
        walker.stride.facing = heading;
    }
}
