//! A passage: walkers follow each other in lanes, and an aisle's rows merge into them.

mod crossing;
mod rows;
mod tide;
mod vending;

use glam::{Vec2, Vec3Swizzles};

use super::gait::{Gait, Stride};
use super::grid::{Kind, SIGHT};
use super::network::{Course, Network};
use super::steering::{ACCELERATION, BODY, SLOWEST, STEP, TIME_GAP, room_before};
use super::walker::{Across, Departure, Goal, Role, SQUEEZE_SPEED, Stage, Walker};
use super::zone::Scene;
use super::{Gates, Note, WayId};
use crate::prefetch::prefetch;
use crossing::{CLAIM_BERTH, CLAIM_REACH, Span};
use rows::RowLock;
use tide::Tide;
use vending::Customer;

/// People in file stop this far short of touching.
const COURTESY: f32 = 0.07;
/// The first meter of a lane stands this far inside it.
const METER_INSET: f32 = 0.3;
/// Those who wait outside come in when the start of a lane is this clear.
const ENTRY_ROOM: f32 = 0.9;
/// Vendors come in this long after the gates open, when the aisles have cleared.
const VENDORS_AFTER_SECONDS: f64 = 600.0;
/// How long people put up with a standoff, and with a crowd that blocks the way out.
const PATIENCE_SECONDS: f32 = 12.0;
const PATIENCE_AT_MOUTH_SECONDS: f32 = 60.0;

pub struct Lanes {
    way: WayId,
    tide: Tide,
    /// By door.
    locks: Vec<RowLock>,
    /// The stretches that people are stepping across.
    crossings: Vec<Span>,
    customers: Vec<Customer>,
    /// Whether someone has come in from the street in this step.
    let_in: bool,
}

impl Lanes {
    pub fn new(course: &Course, way: WayId) -> Self {
        Self {
            way,
            tide: Tide::new(course),
            locks: vec![RowLock::default(); course.doors.len()],
            crossings: Vec::with_capacity(Self::room(course)),
            customers: Vec::with_capacity(8),
            let_in: false,
        }
    }

    /// The most walkers that it is likely to hold in play.
    pub fn room(course: &Course) -> usize {
        if course.doors.is_empty() { 8 } else { 16 }
    }

    pub fn admit(walker: &mut Walker, through: usize, network: &Network) {
        walker.enter(Stage::InLane);
        walker.toward = u8::from(network.portals[through].mouth == Some(0));
        walker.metered = false;
    }

    pub fn hear(&mut self, note: &Note) {
        match *note {
            Note::Knock { toward, people } => self.tide.knock(toward, people),
            Note::Gate { open, .. } => self.tide.closed = !open,
            Note::Call { id, seat, position } => {
                self.customers.push(Customer::new(id, seat, position))
            }
            _ => {}
        }
    }

    /// Whether it has nothing to do while nobody is here.
    pub fn is_at_rest(&self) -> bool {
        self.tide.is_at_rest()
    }

    pub fn prefetch(&self) {
        prefetch(&*self.locks);
        self.tide.prefetch();
    }

    pub fn step(&mut self, walkers: &mut [Walker], scene: &mut Scene) {
        let course = &scene.walking.network.courses[self.way.index()];
        self.survey(walkers, course, scene);
        for walker in walkers {
            match walker.stage {
                _ if walker.departure.is_some() => walker.halt(),
                Stage::Outside => self.come_in(walker, course, scene),
                Stage::Standing => self.join_row(walker, course, scene),
                Stage::LeavingRow | Stage::EnteringRow => self.edge_along(walker, course, scene),
                Stage::Waiting(across) => self.wait_for_gap(walker, across, course, scene),
                Stage::Crossing(across) => self.cross(walker, across, course, scene),
                _ => self.follow_lane(walker, course, scene),
            }
        }
    }

    /// Builds the grid, the row locks and the view, and sets the lanes' directions.
    fn survey(&mut self, walkers: &[Walker], course: &Course, scene: &mut Scene) {
        let network = &scene.walking.network;
        let (mut demand, mut occupied, mut near_end) = ([0; 2], 0, [false; 2]);
        self.locks.fill(RowLock::default());
        self.crossings.clear();
        (self.let_in, scene.view.backlog, scene.view.closed) = (false, 0, self.tide.closed);
        for walker in walkers {
            self.lock_row(walker, course, scene);
            if walker.stage == Stage::Outside {
                scene.view.backlog += usize::from(may_come_in(walker, scene));
                demand[0] += u32::from(may_come_in(walker, scene));
                continue;
            }
            demand[usize::from(walker.toward)] += u32::from(walker.stage != Stage::EnteringRow);
            if walker.stage == Stage::Standing {
                continue;
            }
            let turns = walker.stage == Stage::Waiting(Across::About)
                || self.is_home(walker, Role::Vendor, scene);
            demand[usize::from(1 - walker.toward)] += u32::from(turns);
            // A single lane is held from the row on, so that nobody comes up it to meet them.
            let holds = walker.stage.holds_a_lane()
                || (course.lanes == 1 && walker.stage.is_leaving_a_row());
            occupied |= u32::from(holds) << walker.lane;

            scene.grid.add(walker.mover(0.0));
            self.stake_claim(walker, course, scene);
            let along = course.place(walker.point()).0;
            let near = [along < SIGHT, along > course.length - SIGHT];
            if near[0] || near[1] {
                scene.view.border.push(walker.mover(0.0));
                near_end = [near_end[0] | near[0], near_end[1] | near[1]];
            }
        }
        for (index, portal) in network.portals[network.portals_of(self.way)].iter().enumerate() {
            let end = portal.mouth.unwrap_or(0);
            if near_end[end] {
                scene.look_through(portal);
            }
            scene.view.delays[index] =
                (demand[end] as f32 / course.capacity - course.seconds()).max(0.0);
        }
        self.show_customers(scene);
        scene.grid.build();
        self.tide.turn(demand, occupied, scene.context.tick.number);
        scene.view.open_lanes = [0, 1].map(|toward| self.tide.open_lanes(toward));
    }

    /// Whether a walker of this role is making for home, and this is its aisle.
    fn is_home(&self, walker: &Walker, role: Role, scene: &Scene) -> bool {
        walker.role == role
            && walker.goal == Goal::Home
            && walker.home_aisle(scene.walking) == self.way
    }

    fn come_in(&mut self, walker: &mut Walker, course: &Course, scene: &mut Scene) {
        walker.halt();
        if self.let_in || !may_come_in(walker, scene) {
            return;
        }
        if self.tide.closed && walker.role == Role::Spectator {
            // Their section sends them to another gate.
            walker.departure = Some(Departure::Street);
            return;
        }
        let lane = walker.random.below(course.lanes);
        let start = course.point(course.length, course.lane_middle(lane));
        let in_lane = |point: Vec2| (point - start.xz()).dot(course.right()).abs() < 0.3;
        let taken = scene.grid.within(start.xz(), ENTRY_ROOM).any(|other| in_lane(other.position));
        if self.tide.open_lanes(0) >> lane & 1 == 1 && !taken {
            self.let_in = true;
            walker.enter(Stage::InLane);
            (walker.position, walker.goal, walker.metered) = (start, Goal::Home, false);
            (walker.lane, walker.toward) = (lane as u8, 0);
            walker.stride = Stride::facing(course.heading(0).x.atan2(course.heading(0).y));
        }
    }

    fn follow_lane(&mut self, walker: &mut Walker, course: &Course, scene: &mut Scene) {
        let (lane, toward) = (usize::from(walker.lane), usize::from(walker.toward));
        let (along, across) = course.place(walker.point());
        let left = if toward == 1 { course.length - along } else { along };
        let mut limit = walker.free_speed * course.pace(toward);
        if scene.walking.avoidance {
            let to_meter = if walker.metered { left } else { left - course.length + METER_INSET };
            limit = limit.min(self.tide.meter(lane, walker.metered, to_meter));
            walker.metered |= to_meter <= 0.0;
        }
        if left <= 0.0 {
            self.leave(walker, scene);
        } else if self.is_home(walker, Role::Spectator, scene) {
            limit = limit.min(self.near_home(walker, course, scene));
        } else if self.is_home(walker, Role::Vendor, scene) {
            limit = limit.min(self.hawk(walker, course, scene));
        }
        if walker.stage != Stage::InLane || limit == 0.0 {
            return walker.halt();
        }
        // Close to an end, someone who has just left a row gets clear of the wall first.
        let off_line = course.lane_middle(lane) - across;
        let forward = if left < 0.8 && off_line.abs() > 0.15 { 0.05 } else { 0.4 };
        let heading = (course.heading(toward) * forward + course.right() * off_line).normalize();
        let velocity = advance(walker, heading, limit, scene);
        let gait = match (course.stepped, course.climbs(toward)) {
            (false, _) => Gait::Level,
            (true, true) => Gait::Up,
            (true, false) => Gait::Down,
        };
        walker.go(velocity, course.height(along + velocity.dot(course.heading(1)) * STEP), gait);
        walker.stride.facing = heading + course.heading(toward);
    }

    fn leave(&self, walker: &mut Walker, scene: &Scene) {
        let network = &scene.walking.network;
        let at_end = |portal: &usize| network.portals[*portal].mouth == Some(walker.toward.into());
        match network.portals_of(self.way).find(at_end) {
            Some(portal) => walker.departure = Some(Departure::Portal(portal as u32)),
            // A vendor waits in the street for the next game.
            None if walker.role == Role::Vendor => walker.enter(Stage::Outside),
            None => walker.departure = Some(Departure::Street),
        }
    }
}

fn may_come_in(walker: &Walker, scene: &Scene) -> bool {
    let wait = if walker.role == Role::Vendor { VENDORS_AFTER_SECONDS } else { 0.0 };
    matches!(scene.context.tick.conditions.gates, Gates::Open { since } if scene.time >= since + wait)
}

/// The velocity along `heading` that keeps a time gap to whoever is ahead.
fn advance(walker: &mut Walker, heading: Vec2, limit: f32, scene: &mut Scene) -> Vec2 {
    let limit = limit.min(walker.velocity.xz().length() + ACCELERATION * STEP);
    if !scene.walking.avoidance {
        return heading * limit;
    }
    if walker.squeeze > 0.0 {
        return heading * limit.min(SQUEEZE_SPEED);
    }
    let (point, mut room, mut blocker) = (walker.point(), SIGHT, None);
    let in_lane = walker.stage == Stage::InLane;
    let onward = scene.walking.network.courses[scene.way.index()].heading(walker.toward.into());
    let ahead = point + heading * 0.6;
    for run in scene.grid.runs([ahead - 0.7, ahead + 0.7]) {
        for other in run {
            let offset = other.position - point;
            if !((offset.perp_dot(heading).abs() < BODY) & (offset.dot(heading) > 0.0)) {
                continue;
            }
            let before = match other.kind {
                _ if other.id == walker.id.0 => continue,
                // Of two who enter a lane abreast, the one in front goes on.
                _ if in_lane && (offset.dot(onward), other.id) < (0.0, walker.id.0) => continue,
                Kind::Walker | Kind::Stranger => room_before(offset, heading) - COURTESY,
                // Someone who is too close to stop goes on, and the claimant waits for them.
                Kind::Claim
                    if in_lane
                        && offset.dot(heading) > CLAIM_REACH
                        && offset.perp_dot(heading).abs() < 0.3 =>
                {
                    offset.dot(heading) - CLAIM_BERTH
                }
                Kind::Claim | Kind::Customer => continue,
            };
            if before < room {
                (room, blocker) = (before, Some(other.kind));
            }
        }
    }
    if room / TIME_GAP >= SLOWEST {
        let speed = limit.min(room / TIME_GAP);
        if speed >= SLOWEST {
            walker.stalled = 0.0;
            return heading * speed;
        }
        return Vec2::ZERO;
    }
    // A file waits as long as it must. Only its head, or someone in a standoff, runs out of patience.
    let crossing =
        matches!(walker.stage, Stage::Crossing(_)) || (in_lane && heading.dot(onward) < 0.99);
    let patience = match blocker {
        // With traffic both ways, the person who plugs the mouth may be waiting for this one.
        Some(Kind::Stranger) if !walker.is_in_an_exodus(scene.context.tick.conditions.gates) => {
            PATIENCE_SECONDS
        }
        Some(Kind::Stranger) => PATIENCE_AT_MOUTH_SECONDS,
        Some(Kind::Walker) if crossing => PATIENCE_AT_MOUTH_SECONDS,
        Some(Kind::Walker) if walker.stage == Stage::EnteringRow => PATIENCE_SECONDS,
        _ => return Vec2::ZERO,
    };
    *scene.squeezes += u32::from(walker.stall(patience));
    Vec2::ZERO
}
