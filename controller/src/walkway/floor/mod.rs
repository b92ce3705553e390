//! A concourse: walkers pick a portal or a stand, steer to it, and are let through.

mod bystanders;
mod pacing;
mod queues;
mod visits;

use std::ops::Range;

use glam::Vec2;

use self::bystanders::Bystander;
use self::pacing::walk;
use self::queues::Queues;
use super::{Rules, StepContext};
use crate::ids::WalkwayId;
use crate::navigation::{BODY, Network, Portal, SIGHT, USUAL_SPEED};
use crate::prefetch::prefetch;
use crate::walking::grid::{Agent, Kind};
use crate::walking::steering::{Steering, Wish};
use crate::walking::{
    Departure, FloorStage, Goal, OnFloor, Role, SQUEEZE_SPEED, Target, Turn, Walker,
};
use crate::zone::Message;

/// People think again about their way this often, and change it only to gain this much time.
const RETHINK_SECONDS: [f32; 2] = [3.0, 6.0];
const WORTH_A_CHANGE_SECONDS: f32 = 4.0;
/// Within this distance of a passage, people pick a lane.
const APPROACH: f32 = 3.0;
/// A passage takes in a walker who is this close to its mouth, and this far inside its sides.
const THRESHOLD: [f32; 2] = [0.4, 0.1];
/// A lane takes nobody else until the last person to enter can be seen in it.
const ENTRY_STEPS: u32 = 5;
/// Someone who comes out of a passage has the right of way for this long, and until they are through
/// any throng that wants to go in.
const EMERGING_SECONDS: f32 = 1.5;
/// So many at a mouth are worth more lanes.
const THRONG: u32 = 4;
const REQUEST_STEPS: u32 = 20;
/// Those who stand still are looked for this often.
const BYSTANDER_STEPS: u32 = 40;
/// Someone whose way is straight looks for a corner this often.
const SIGHT_STEPS: u32 = 8;
/// Someone who has been stalled this long at a mouth takes it, if it leads anywhere that they want.
const PINNED_SECONDS: f32 = 3.0;
/// The walkers that there is room for at first: on any floor, and for each stand.
const ROOM: [usize; 2] = [16, 48];

/// What is known of a portal in one step.
#[derive(Clone, Copy, Default)]
struct Opening {
    /// Whether anyone is near enough to see through it.
    watched: bool,
    /// The lanes that lead in.
    lanes: u32,
    /// The people who make for it, and those of them who are near.
    bound: u32,
    near: u32,
    /// Whether a throng was near in the last step.
    congested: bool,
    /// The lanes that were entered in this span of [`ENTRY_STEPS`], and in the last.
    entered: [u32; 2],
}

/// What a walker makes for in one step.
#[derive(Clone, Copy)]
struct Aim {
    point: Vec2,
    rank: f32,
    /// Whether they wait at a mouth that has no lane for them.
    barred: bool,
}

pub struct Floor {
    walkway: WalkwayId,
    portals: Range<usize>,
    openings: Vec<Opening>,
    queues: Queues,
    bystanders: Vec<Bystander>,
    steering: Steering,
    /// By slot.
    aims: Vec<Aim>,
    wishes: Vec<Option<Wish>>,
    steps: u32,
}

impl Rules for Floor {
    type State = OnFloor;

    fn new(network: &Network, walkway: WalkwayId) -> Self {
        let (portals, area) = (network.portals_of(walkway), network.floor(walkway));
        let room = Self::room(network, walkway);
        Self {
            walkway,
            openings: vec![Opening::default(); portals.len()],
            portals,
            queues: Queues::new(area),
            bystanders: Vec::with_capacity(8),
            steering: Steering::with_capacity(2 * room, area.barriers.len()),
            aims: Vec::with_capacity(room),
            wishes: Vec::with_capacity(room),
            steps: 0,
        }
    }

    fn room(network: &Network, walkway: WalkwayId) -> usize {
        ROOM[0] + ROOM[1] * network.floor(walkway).counters.len()
    }

    fn prefetch(&self, network: &Network) {
        prefetch(&*network.floor(self.walkway).barriers);
        prefetch(&*self.openings);
        prefetch(&self.aims[..self.aims.len().min(8)]);
        prefetch(&self.wishes[..self.wishes.len().min(8)]);
    }

    fn step(&mut self, walkers: &mut [Walker<OnFloor>], step: &mut StepContext) {
        let area = step.walking.network.floor(self.walkway);
        self.steps += 1;
        self.queues.take_stock(walkers);
        self.aims.clear();
        if self.steps % BYSTANDER_STEPS == 1 {
            let posted = walkers.iter().filter(|walker| walker.state.stage == FloorStage::Posted);
            let points = posted.map(Walker::point);
            self.bystanders.clear();
            self.bystanders
                .extend(points.clone().filter_map(|at| Bystander::at(at, points.clone(), area)));
        }
        for opening in &mut self.openings {
            let [now, last] = opening.entered;
            let entered =
                if self.steps.is_multiple_of(ENTRY_STEPS) { [0, now] } else { [now, last] };
            *opening = Opening { entered, congested: opening.near >= THRONG, ..Opening::default() };
        }
        for walker in walkers.iter_mut() {
            let before = walker.state.target;
            self.choose_target(walker, step);
            self.add_to_grid(walker, walker.state.target != before, step);
        }
        self.look_through_portals(step);
        step.grid.build();
        self.wishes.clear();
        for (slot, walker) in walkers.iter_mut().enumerate() {
            let mut wish = None;
            match walker.state.stage {
                _ if walker.departure.is_some() => walker.halt(),
                FloorStage::Free => wish = Some(self.wish(walker, slot, step)),
                FloorStage::Queueing { .. } => self.queues.shuffle(walker, area, step),
                _ => {}
            }
            self.wishes.push(wish);
        }
        let sweeper = step.context.world.sweeper;
        self.steering.steer(sweeper, step.grid, &area.barriers, &mut self.wishes);
        for ((walker, wish), aim) in walkers.iter_mut().zip(&self.wishes).zip(&self.aims) {
            if let Some(wish) = wish {
                walk(walker, wish, aim, area, step);
            }
        }
        step.view.wait = self.queues.shortest_wait(area);
    }
}

impl Floor {
    fn choose_target(&mut self, walker: &mut Walker<OnFloor>, step: &StepContext) {
        if walker.orders.directed {
            visits::heed_orders(walker, step);
        }
        let (walking, network) = (step.walking, &step.walking.network);
        let leaving = step.context.tick.conditions.gates.are_leaving();
        if leaving
            && matches!(walker.errand.goal, Goal::Concession | Goal::Home)
            && walker.role != Role::Guard
        {
            (walker.errand.goal, walker.state.target, walker.state.stage) =
                (Goal::Street, Target::Undecided, FloorStage::Free);
        }
        if walker.state.stage != FloorStage::Free
            || (walker.state.target != Target::Undecided && walker.state.rethink > 0.0)
        {
            return;
        }
        walker.state.rethink = walker.random.between(RETHINK_SECONDS);
        let snapshot = step.context.snapshot(walking.router());
        let costs = walking.costs(&snapshot.costs);
        let area = network.floor(self.walkway);
        let here = area.mesh.locate(walker.point());

        let portals = self.portals.clone().map(|portal| {
            let seconds = network.portals[portal].metres_from(here, area) / USUAL_SPEED;
            let back = if walker.state.came_by == Some(portal as u32) {
                WORTH_A_CHANGE_SECONDS
            } else {
                0.0
            };
            (
                Target::Portal(portal as u32),
                seconds,
                walker.errand.cost(portal, walking, costs) + back,
            )
        });
        let counters = area.counters.iter().enumerate();
        let counters =
            counters.filter(|_| walker.errand.goal == Goal::Concession).map(|(index, counter)| {
                let seconds = area.mesh.distance(here, counter.place) / USUAL_SPEED;
                (Target::Counter(index as u8), seconds, self.queues.wait(index, counter))
            });
        // Someone at the front of a crowd does not count the delay of those behind them.
        let total = |(target, seconds, cost): (Target, f32, f32)| {
            let at_mouth = |reach| match target {
                Target::Portal(index) => {
                    let portal = &network.portals[index as usize];
                    portal.mouth.is_some() && portal.is_within(reach, walker.point())
                }
                _ => false,
            };
            let loyalty = match target == walker.state.target {
                true if seconds < 2.0 || at_mouth(SIGHT) => 60.0,
                true => WORTH_A_CHANGE_SECONDS,
                false if walker.patience.stalled > PINNED_SECONDS && at_mouth(THRESHOLD[0]) => {
                    120.0
                }
                false => 0.0,
            };
            (target, seconds + cost - loyalty)
        };
        let options = portals.chain(counters).map(total).filter(|option| option.1.is_finite());
        walker.state.target =
            options.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Target::Undecided, |o| o.0);
        walker.state.beyond = match walker.state.target {
            Target::Portal(p) => {
                USUAL_SPEED * walker.errand.cost(p as usize, walking, &walking.costs_when_empty)
            }
            _ => 0.0,
        };
        match (walker.state.target, walker.errand.goal) {
            (Target::Undecided, Goal::Concession) => walker.errand.goal = Goal::Home,
            (Target::Undecided, _) => walker.errand.far_afield = true,
            _ => {}
        }
    }

    /// Puts a walker in the grid and the border view, and notes which portals matter to them.
    fn add_to_grid(
        &mut self,
        walker: &mut Walker<OnFloor>,
        retargeted: bool,
        step: &mut StepContext,
    ) {
        let (network, point) = (&step.walking.network, walker.point());
        let aim = match walker.state.target {
            Target::Portal(index) => {
                let portal = &network.portals[index as usize];
                let opening = &mut self.openings[index as usize - self.portals.start];
                let near = portal.mouth.is_some() && portal.is_within(APPROACH, point);
                opening.bound += 1;
                opening.near += u32::from(near);
                opening.watched |= near;
                // Straight through a border, people keep their line, and so a crowd keeps its lanes.
                let turns =
                    |back: u32| network.portals[back as usize].outward.dot(portal.outward) > -0.7;
                let wide = portal.mouth.is_some() || walker.state.came_by.is_some_and(turns);
                portal.spot_for(point, if wide { walker.spread } else { 0.0 })
            }
            Target::Counter(counter) => {
                self.queues.shortest_tail(counter, network.floor(self.walkway), point)
            }
            Target::Spot => walker.orders.spot_on_plan(),
            Target::Undecided => point,
        };
        let mesh = &network.floor(self.walkway).mesh;
        let last = walker.state.turn.take().filter(|_| !retargeted);
        let looks =
            retargeted || last.is_some() || (self.steps + walker.id.0).is_multiple_of(SIGHT_STEPS);
        if looks && walker.state.target != Target::Undecided && !mesh.is_convex() {
            let target = match walker.state.target {
                Target::Portal(index) => network.portals[index as usize].middle,
                _ => aim,
            };
            walker.state.turn = Turn::find(mesh, point, [aim, target], last);
        }
        let metres_left = match (walker.state.turn, walker.state.target) {
            (Some(turn), _) => turn.metres_left(point),
            (_, Target::Portal(index)) => {
                network.portals[index as usize].nearest_to(point).distance(point)
            }
            _ => aim.distance(point),
        };
        let in_throng = |back: u32| {
            self.openings[back as usize - self.portals.start].congested
                && network.portals[back as usize].is_within(APPROACH, point)
        };
        let emerging =
            walker.elapsed <= EMERGING_SECONDS || walker.state.came_by.is_some_and(in_throng);
        let yields = walker.state.stage == FloorStage::Free && !emerging;
        let rank = if yields { metres_left + walker.state.beyond } else { 0.0 };
        self.aims.push(Aim { point: aim, rank, barred: false });

        let mut at_border = false;
        for (portal, opening) in
            network.portals[self.portals.clone()].iter().zip(&mut self.openings)
        {
            let near = portal.is_within(SIGHT, point);
            opening.watched |= near;
            at_border |= near;
        }
        step.grid.add(walker.agent(rank));
        if at_border {
            step.view.border.push(walker.agent(rank));
        }
    }

    fn look_through_portals(&mut self, step: &mut StepContext) {
        let walking = step.walking;
        let portals = &walking.network.portals[self.portals.clone()];
        for (index, (portal, opening)) in portals.iter().zip(&mut self.openings).enumerate() {
            step.view.delays[index] = opening.bound as f32 / portal.capacity;
            if !opening.watched {
                continue;
            }
            let lanes = step.look_through(portal);
            let Some(toward) = portal.mouth.map(|end| 1 - end) else { continue };
            opening.lanes = lanes[toward];
            let enough = if opening.lanes == 0 { 1 } else { THRONG };
            if opening.near >= enough && self.steps.is_multiple_of(REQUEST_STEPS) {
                step.send(
                    walking.zone(portal.to),
                    Message::EntryRequest { toward, people: opening.near },
                );
            }
        }
    }

    fn wish(&mut self, walker: &mut Walker<OnFloor>, slot: usize, step: &StepContext) -> Wish {
        let mut aim = self.aims[slot].point;
        let (network, point) = (&step.walking.network, walker.point());
        let (area, mut caution, mut barred) = (network.floor(self.walkway), 1.0, false);
        match walker.state.target {
            Target::Portal(index) => {
                let portal = &network.portals[index as usize];
                if portal.mouth.is_none() {
                    aim += portal.outward * 0.5;
                } else if portal.is_within(APPROACH, point) {
                    let opening = &mut self.openings[index as usize - self.portals.start];
                    aim = approach(walker, (index, portal), opening, aim, step);
                    barred = opening.lanes == 0;
                    caution = (portal.spot_for(point, 0.0).distance(point) / APPROACH).min(1.0);
                }
            }
            Target::Counter(counter) if walker.state.turn.is_none() => {
                self.queues.try_to_join(walker, counter, area);
            }
            _ => {}
        }
        if let Some(turn) = walker.state.turn.filter(|_| !barred) {
            aim = turn.aim(point, walker.spread);
            caution =
                turn.metres_to_doorway(point).map_or(caution, |it| caution.min(it / APPROACH));
        }
        let crossed = |portal: &usize| network.portals[*portal].has_been_crossed_at(point);
        if let Some(portal) =
            self.portals.clone().find(crossed).filter(|_| !area.mesh.contains(point))
        {
            walker.departure = Some(Departure::Floor(portal as u32));
        }

        // A detour may lead into a wall, so a squeeze goes straight.
        let squeezing = walker.patience.is_squeezing();
        if !squeezing {
            aim = self.queues.detour(walker, aim, area);
            aim = self.bystanders.iter().find_map(|it| it.detour(point, aim)).unwrap_or(aim);
        }
        let (direction, distance) = (aim - point).normalize_and_length();
        let arrived = distance < if barred { 0.7 } else { 1e-3 };
        self.aims[slot].barred = barred;
        Wish {
            direction: if arrived { Vec2::ZERO } else { direction },
            speed: if squeezing { SQUEEZE_SPEED } else { walker.free_speed },
            caution,
            heeds: step.walking.avoidance && !squeezing,
            drive: walker.state.drive,
            velocity: Vec2::ZERO,
        }
    }
}

/// The point to make for at a passage's mouth. A walker who is at a lane is handed over to it.
fn approach(
    walker: &mut Walker<OnFloor>,
    (index, portal): (u32, &Portal),
    opening: &mut Opening,
    aim: Vec2,
    step: &StepContext,
) -> Vec2 {
    let network = &step.walking.network;
    let (corridor, point) = (&network.corridors[portal.to.index()], walker.point());
    let (depth, across) = ((portal.middle - point).dot(portal.outward), corridor.place(point).1);
    let in_front = across.abs() < corridor.width / 2.0 - THRESHOLD[1];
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
        && depth.abs() < THRESHOLD[0]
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
