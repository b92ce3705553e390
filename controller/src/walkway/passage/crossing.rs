//! Stepping across an aisle: out of a row, into one, or round into the other lane.
//!
//! The walker claims a spot in each lane on the way. Those who can still stop for it do, and the
//! walker goes once the others have passed. A claim lapses now and then, which makes merges
//! alternate and undoes any ring of people who wait for each other.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3Swizzles};

use super::{PATIENCE_SECONDS, PassageModel, StepContext, advance};
use crate::navigation::Corridor;
use crate::walking::grid::{Agent, Kind};
use crate::walking::steering::STEP;
use crate::walking::{Across, Gait, InPassage, LaneStage, Walker};
use crate::zone::Message;

/// A claimed spot is clear when nobody is within its reach. People stop this gap short of it.
pub const CLAIM_REACH: f32 = 0.42;
pub const CLAIM_GAP: f32 = 0.5;
/// A claim holds for the first of these times, in each span of the second.
const CLAIM_SECONDS: [f32; 2] = [3.0, 4.2];
const CROSSING_PACE: f32 = 0.55;
/// A crossing ends this far from the middle of the lane: out of a row, and in a turn. Two who were
/// both left between the lanes would meet head on.
const IN_LANE: [f32; 2] = [0.3, 0.05];

/// Some lanes, at one place along the passage.
#[derive(Clone)]
pub struct Span {
    along: f32,
    lanes: RangeInclusive<usize>,
    /// The lane that the walker ends in, or leaves from for a row.
    lane: usize,
}

impl Span {
    fn spots(&self, corridor: &Corridor) -> impl Iterator<Item = Vec2> {
        self.lanes.clone().map(|lane| corridor.point(self.along, corridor.lane_middle(lane)).xz())
    }

    fn meets(&self, other: &Self) -> bool {
        (self.along - other.along).abs() < CLAIM_GAP
            && self.lanes.start() <= other.lanes.end()
            && other.lanes.start() <= self.lanes.end()
    }
}

impl PassageModel {
    /// What a walker has to cross. None while no lane runs their way.
    fn span(
        &self,
        walker: &Walker<InPassage>,
        across: Across,
        corridor: &Corridor,
        step: &StepContext,
    ) -> Option<Span> {
        let (along, side) = corridor.place(walker.point());
        let nearest = |side| corridor.nearest_lane(u32::MAX, side);
        let open =
            |toward: u8| corridor.nearest_lane(self.lane_control.open_lanes(toward.into()), side);
        let (from, lane) = match across {
            Across::IntoRow => (
                nearest(step.walking.network.doors[walker.state.door as usize].across)?,
                nearest(side)?,
            ),
            _ if walker.state.stage == LaneStage::Crossing(across) || corridor.lanes == 1 => {
                (nearest(side)?, walker.state.lane.into())
            }
            Across::OutOfRow => (nearest(side)?, open(walker.state.toward)?),
            // The lane that they hold may be the one that has to turn, so they make way first.
            Across::UTurn => {
                let aside =
                    || open(walker.state.toward).filter(|&lane| lane != walker.state.lane.into());
                (nearest(side)?, open(1 - walker.state.toward).or_else(aside)?)
            }
        };
        Some(Span { along, lanes: from.min(lane)..=from.max(lane), lane })
    }

    pub(super) fn stake_claim(
        &mut self,
        walker: &Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        let across = match walker.state.stage {
            LaneStage::Waiting(across) if walker.elapsed % CLAIM_SECONDS[1] < CLAIM_SECONDS[0] => {
                across
            }
            LaneStage::Crossing(across) => across,
            _ => return,
        };
        let Some(span) = self.span(walker, across, corridor, step) else { return };
        for position in span.spots(corridor) {
            step.grid.add(Agent { position, kind: Kind::Claim, ..walker.agent(0.0) });
        }
        if walker.state.stage == LaneStage::Crossing(across) {
            self.crossings.push(span);
        }
    }

    pub(super) fn wait_for_gap(
        &mut self,
        walker: &mut Walker<InPassage>,
        across: Across,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        walker.halt();
        if across == Across::UTurn && self.must_give_way(walker, corridor, step) {
            return walker.enter(LaneStage::InLane);
        }
        let Some(span) = self.span(walker, across, corridor, step) else { return };
        let in_the_way = |other: &Agent| {
            other.id != walker.id.0 && matches!(other.kind, Kind::Walker | Kind::Ghost)
        };
        let taken = |spot: Vec2| step.grid.within(spot, CLAIM_REACH).any(in_the_way);
        let door = || step.walking.network.doors[walker.state.door as usize].point;
        let blocked = span.spots(corridor).any(taken)
            || self.crossings.iter().any(|other| other.meets(&span))
            || (across == Across::IntoRow
                && (taken(door()) || self.lock(walker.state.door, corridor).leaving));
        if blocked && step.walking.avoidance && !walker.patience.is_pinned() {
            // Someone in a row is in nobody's way, and waits longer.
            if across == Across::OutOfRow || !walker.patience.stall(PATIENCE_SECONDS) {
                return;
            }
            step.context.output.squeezes += 1;
        }
        walker.state.lane = span.lane as u8;
        walker.enter(LaneStage::Crossing(across));
        self.crossings.push(span);
        match across {
            Across::OutOfRow => {
                step.tell_section(walker.state.door, Message::Cleared { door: walker.state.door })
            }
            Across::UTurn => {
                walker.state.toward = self.lane_control.direction(walker.state.lane.into()) as u8
            }
            Across::IntoRow => {}
        }
        self.cross(walker, across, corridor, step);
    }

    pub(super) fn cross(
        &mut self,
        walker: &mut Walker<InPassage>,
        across: Across,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        let (along, side) = corridor.place(walker.point());
        let aim = if across == Across::IntoRow {
            let door = step.walking.network.doors[walker.state.door as usize].point;
            if door.distance(walker.point()) < 0.1 {
                walker.enter(LaneStage::EnteringRow);
                return self.edge_along(walker, corridor, step);
            }
            door
        } else {
            let middle = corridor.lane_middle(walker.state.lane.into());
            if (middle - side).abs() < IN_LANE[usize::from(across == Across::UTurn)] {
                walker.enter(LaneStage::InLane);
                walker.state.metered = true;
                return self.follow_lane(walker, corridor, step);
            }
            corridor.point(along, middle).xz()
        };
        let (heading, distance) = (aim - walker.point()).normalize_and_length();
        let velocity = advance(
            walker,
            heading,
            (walker.free_speed * CROSSING_PACE).min(distance / STEP),
            step,
        );
        walker.go(velocity, corridor.tread_height(along), Gait::Level);
        walker.stride.facing = heading;
    }
}
