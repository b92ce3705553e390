//! A passage: walkers follow each other in lanes, and an aisle's rows merge into them.

mod crossing;
mod lane_control;
mod rows;
mod vending;

use glam::{Vec2, Vec3Swizzles};

use self::crossing::{CLAIM_GAP, CLAIM_REACH, Span};
use self::lane_control::LaneControl;
use self::rows::RowLock;
use self::vending::Customer;
use super::{MovementModel, StepContext};
use crate::behaviour::Gates;
use crate::ids::WalkwayId;
use crate::navigation::{BODY, Corridor, Network, SIGHT};
use crate::prefetch::prefetch;
use crate::venue::plan;
use crate::walking::grid::Kind;
use crate::walking::steering::{ACCELERATION, SLOWEST, STEP, TIME_GAP, room_before};
use crate::walking::{
    Across, Departure, Flight, Gait, Goal, InPassage, LaneStage, OnSteps, Role, SQUEEZE_SPEED,
    Stride, Walker,
};
use crate::zone::Message;

/// People in file stop this far short of touching.
const COURTESY: f32 = 0.07;
/// Someone who is farther than this to one side is not in the same file.
const FILE_HALF_WIDTH: f32 = 0.3;
/// How far ahead of someone a step must be for them not to be on it.
const TOES_AHEAD: f32 = 0.13;
/// The first meter of a lane stands this far inside it.
const METER_INSET: f32 = 0.3;
/// Those who wait outside come in when the start of a lane is this clear.
const ENTRY_ROOM: f32 = 0.9;
/// Vendors come in this long after the gates open, when the aisles have cleared.
const VENDORS_AFTER_SECONDS: f64 = 600.0;
/// How long people put up with a standoff, and with a crowd that blocks the way out.
const PATIENCE_SECONDS: f32 = 12.0;
const PATIENCE_AT_MOUTH_SECONDS: f32 = 60.0;

#[derive(Clone)]
pub struct PassageModel {
    walkway: WalkwayId,
    lane_control: LaneControl,
    /// By door.
    locks: Vec<RowLock>,
    /// The stretches that people are stepping across.
    crossings: Vec<Span>,
    customers: Vec<Customer>,
    /// Whether someone has come in from the street in this step.
    let_in: bool,
}

impl MovementModel for PassageModel {
    type State = InPassage;

    fn new(network: &Network, walkway: WalkwayId) -> Self {
        let corridor = &network.corridors[walkway.index()];
        Self {
            walkway,
            lane_control: LaneControl::new(corridor),
            locks: vec![RowLock::default(); corridor.doors.len()],
            crossings: Vec::with_capacity(Self::room(network, walkway)),
            customers: Vec::with_capacity(8),
            let_in: false,
        }
    }

    fn room(network: &Network, walkway: WalkwayId) -> usize {
        if network.corridors[walkway.index()].doors.is_empty() { 8 } else { 16 }
    }

    fn receive(&mut self, message: &Message) {
        match *message {
            Message::EntryRequest { toward, people } => self.lane_control.request(toward, people),
            Message::Gate { open, .. } => self.lane_control.closed = !open,
            Message::Call { id, seat, position } => {
                self.customers.push(Customer::new(id, seat, position))
            }
            _ => {}
        }
    }

    fn is_at_rest(&self) -> bool {
        self.lane_control.is_at_rest()
    }

    fn prefetch(&self, _: &Network) {
        prefetch(&*self.locks);
        self.lane_control.prefetch();
    }

    fn step(&mut self, walkers: &mut [Walker<InPassage>], step: &mut StepContext) {
        let corridor = &step.walking.network.corridors[self.walkway.index()];
        self.survey(walkers, corridor, step);
        for walker in walkers {
            match walker.state.stage {
                _ if walker.departure.is_some() => walker.halt(),
                LaneStage::Outside => self.come_in(walker, corridor, step),
                LaneStage::Standing => self.join_row(walker, corridor, step),
                LaneStage::LeavingRow | LaneStage::EnteringRow => {
                    self.edge_along(walker, corridor, step)
                }
                LaneStage::Waiting(across) => self.wait_for_gap(walker, across, corridor, step),
                LaneStage::Crossing(across) => self.cross(walker, across, corridor, step),
                _ => self.follow_lane(walker, corridor, step),
            }
        }
    }
}

impl PassageModel {
    /// Builds the grid, the row locks and the view, and sets the lanes' directions.
    fn survey(
        &mut self,
        walkers: &[Walker<InPassage>],
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        let network = &step.walking.network;
        let (mut demand, mut occupied, mut near_end) = ([0; 2], 0, [false; 2]);
        self.locks.fill(RowLock::default());
        self.crossings.clear();
        (self.let_in, step.view.backlog, step.view.closed) = (false, 0, self.lane_control.closed);
        for walker in walkers {
            self.lock_row(walker, corridor, step);
            if walker.state.stage == LaneStage::Outside {
                step.view.backlog += usize::from(may_come_in(walker, step));
                demand[0] += u32::from(may_come_in(walker, step));
                continue;
            }
            demand[usize::from(walker.state.toward)] +=
                u32::from(walker.state.stage != LaneStage::EnteringRow);
            if walker.state.stage == LaneStage::Standing {
                continue;
            }
            let turns = walker.state.stage == LaneStage::Waiting(Across::UTurn)
                || self.is_home(walker, Role::Vendor, step);
            demand[usize::from(1 - walker.state.toward)] += u32::from(turns);
            // A single lane is held from the row on, so that nobody comes up it to meet them.
            let holds = walker.state.stage.holds_a_lane()
                || (corridor.lanes == 1 && walker.state.stage.is_leaving_a_row());
            occupied |= u32::from(holds) << walker.state.lane;

            step.grid.add(walker.agent(0.0));
            self.stake_claim(walker, corridor, step);
            let along = corridor.place(walker.point()).0;
            let near = [along < SIGHT, along > corridor.length - SIGHT];
            if near[0] || near[1] {
                step.view.border.push(walker.agent(0.0));
                near_end = [near_end[0] | near[0], near_end[1] | near[1]];
            }
        }
        for (index, portal) in network.portals[network.portals_of(self.walkway)].iter().enumerate()
        {
            let end = portal.mouth.unwrap_or(0);
            if near_end[end] {
                step.look_through(portal);
            }
            step.view.delays[index] =
                (demand[end] as f32 / corridor.capacity - corridor.seconds()).max(0.0);
        }
        self.show_customers(step);
        step.grid.build();
        self.lane_control.turn(demand, occupied, step.context.round.tick);
        step.view.open_lanes = [0, 1].map(|toward| self.lane_control.open_lanes(toward));
    }

    /// Whether a walker of this role is making for home, and this is its aisle.
    fn is_home(&self, walker: &Walker<InPassage>, role: Role, step: &StepContext) -> bool {
        walker.role == role
            && walker.errand.goal == Goal::Home
            && walker.errand.home_aisle(step.walking) == self.walkway
    }

    fn come_in(
        &mut self,
        walker: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        walker.halt();
        if self.let_in || !may_come_in(walker, step) {
            return;
        }
        if self.lane_control.closed && walker.role == Role::Spectator {
            // Their section sends them to another gate.
            walker.departure = Some(Departure::Street);
            return;
        }
        let lane = walker.random.below(corridor.lanes);
        let start = corridor.point(corridor.length, corridor.lane_middle(lane));
        let in_lane = |point: Vec2| (point - start.xz()).dot(corridor.right()).abs() < 0.3;
        let taken = step.grid.within(start.xz(), ENTRY_ROOM).any(|other| in_lane(other.position));
        if self.lane_control.open_lanes(0) >> lane & 1 == 1 && !taken {
            self.let_in = true;
            walker.enter(LaneStage::InLane);
            (walker.position, walker.errand.goal, walker.state.metered) =
                (start, Goal::Home, false);
            (walker.state.lane, walker.state.toward) = (lane as u8, 0);
            walker.stride = Stride::facing(plan::yaw_of(corridor.heading(0)));
        }
    }

    fn follow_lane(
        &mut self,
        walker: &mut Walker<InPassage>,
        corridor: &Corridor,
        step: &mut StepContext,
    ) {
        let (lane, toward) = (usize::from(walker.state.lane), usize::from(walker.state.toward));
        let (along, across) = corridor.place(walker.point());
        let left = if toward == 1 { corridor.length - along } else { along };
        let mut limit = walker.free_speed * corridor.pace(toward);
        if step.walking.avoidance {
            let to_meter =
                if walker.state.metered { left } else { left - corridor.length + METER_INSET };
            limit = limit.min(self.lane_control.meter(lane, walker.state.metered, to_meter));
            walker.state.metered |= to_meter <= 0.0;
        }
        if left <= 0.0 {
            self.leave(walker, step);
        } else if self.is_home(walker, Role::Spectator, step) {
            limit = limit.min(self.near_home(walker, corridor, step));
        } else if self.is_home(walker, Role::Vendor, step) {
            limit = limit.min(self.sell(walker, corridor, step));
        }
        if walker.state.stage != LaneStage::InLane {
            return walker.halt();
        }
        // Close to an end, someone who has just left a row gets clear of the wall first.
        let off_line = corridor.lane_middle(lane) - across;
        let forward = if left < 0.8 && off_line.abs() > 0.15 { 0.05 } else { 0.4 };
        let heading =
            (corridor.heading(toward) * forward + corridor.right() * off_line).normalize();
        let velocity =
            if limit == 0.0 { Vec2::ZERO } else { advance(walker, heading, limit, step) };
        let gait = match (corridor.stepped, corridor.climbs(toward)) {
            (false, _) => Gait::Level,
            (true, true) => Gait::Up,
            (true, false) => Gait::Down,
        };
        let next = along + velocity.dot(corridor.heading(1)) * STEP;
        // A gait is cut for the line through the treads. Someone who stands is on the one under their toes.
        let toes = if gait == Gait::Up { TOES_AHEAD.copysign(corridor.slope) } else { 0.0 };
        let (standing, moving) = (corridor.tread_height(next + toes), corridor.height(next));
        walker.go(velocity, standing + (moving - standing) * walker.stride.gait_weight(), gait);
        let rise =
            (corridor.going * corridor.slope).copysign(if gait == Gait::Up { 1.0 } else { -1.0 });
        walker.stride.steps = corridor.stepped.then(|| OnSteps {
            flight: Flight { going: corridor.going, rise },
            treads: (corridor.length - left) / corridor.going,
        });
        if limit > 0.0 {
            walker.stride.facing = heading + corridor.heading(toward);
        }
    }

    fn leave(&self, walker: &mut Walker<InPassage>, step: &StepContext) {
        let network = &step.walking.network;
        let at_end =
            |portal: &usize| network.portals[*portal].mouth == Some(walker.state.toward.into());
        match network.portals_of(self.walkway).find(at_end) {
            Some(portal) => walker.departure = Some(Departure::Floor(portal as u32)),
            // A vendor waits in the street for the next game.
            None if walker.role == Role::Vendor => walker.enter(LaneStage::Outside),
            None => walker.departure = Some(Departure::Street),
        }
    }
}

fn may_come_in(walker: &Walker<InPassage>, step: &StepContext) -> bool {
    let wait = if walker.role == Role::Vendor { VENDORS_AFTER_SECONDS } else { 0.0 };
    matches!(step.context.round.conditions.gates, Gates::Open { since } if step.time >= since + wait)
}

/// The velocity along `heading` that keeps a time gap to whoever is ahead.
fn advance(
    walker: &mut Walker<InPassage>,
    heading: Vec2,
    limit: f32,
    step: &mut StepContext,
) -> Vec2 {
    let limit = limit.min(walker.velocity.xz().length() + ACCELERATION * STEP);
    if !step.walking.avoidance {
        return heading * limit;
    }
    if walker.patience.is_squeezing() {
        return heading * limit.min(SQUEEZE_SPEED);
    }
    let (point, mut room, mut blocker) = (walker.point(), SIGHT, None);
    let in_lane = walker.state.stage == LaneStage::InLane;
    let onward =
        step.walking.network.corridors[step.walkway.index()].heading(walker.state.toward.into());
    let file = if in_lane { Some(onward) } else { rows::way_off_a_terrace(walker, step) };
    let ahead = point + heading * 0.6;
    for run in step.grid.runs([ahead - 0.7, ahead + 0.7]) {
        for other in run {
            let offset = other.position - point;
            if !((offset.perp_dot(heading).abs() < BODY) & (offset.dot(heading) > 0.0)) {
                continue;
            }
            let before = match other.kind {
                _ if other.id == walker.id.0 => continue,
                // Of two who enter a lane or a terrace's row abreast, the one in front goes on.
                _ if file.is_some_and(|way| (offset.dot(way), other.id) < (0.0, walker.id.0)) => {
                    continue;
                }
                Kind::Walker | Kind::Ghost => room_before(offset, heading) - COURTESY,
                // Someone who is too close to stop goes on, and the claimant waits for them.
                Kind::Claim
                    if in_lane
                        && offset.dot(heading) > CLAIM_REACH
                        && offset.perp_dot(heading).abs() < 0.3 =>
                {
                    offset.dot(heading) - CLAIM_GAP
                }
                Kind::Claim | Kind::Customer => continue,
            };
            if before < room {
                (room, blocker) = (before, Some((other.kind, offset)));
            }
        }
    }
    if room / TIME_GAP >= SLOWEST {
        let speed = limit.min(room / TIME_GAP);
        if speed >= SLOWEST {
            walker.patience.stalled = 0.0;
            return heading * speed;
        }
        return Vec2::ZERO;
    }
    // A file waits as long as it must. Only its head, or someone in a standoff, runs out of patience.
    let crossing = matches!(walker.state.stage, LaneStage::Crossing(_))
        || (in_lane && heading.dot(onward) < 0.99);
    // Someone who leans in from a row is waiting for this one to pass.
    let is_beside = |offset: Vec2| in_lane && offset.perp_dot(onward).abs() > FILE_HALF_WIDTH;
    let brushes = blocker.is_some_and(|(_, offset)| is_beside(offset));
    let patience = match blocker.map(|(kind, _)| kind) {
        // With traffic both ways, the person who plugs the mouth may be waiting for this one.
        Some(Kind::Ghost) if !walker.is_in_an_exodus(step.context.round.conditions.gates) => {
            PATIENCE_SECONDS
        }
        Some(Kind::Ghost) => PATIENCE_AT_MOUTH_SECONDS,
        Some(Kind::Walker) if crossing || brushes => PATIENCE_AT_MOUTH_SECONDS,
        Some(Kind::Walker) if walker.state.stage == LaneStage::EnteringRow => PATIENCE_SECONDS,
        _ => return Vec2::ZERO,
    };
    step.context.output.squeezes += u32::from(walker.patience.stall(patience));
    Vec2::ZERO
}
