//! A concourse: walkers pick a portal or a counter, steer to it, and are let through.

mod bystanders;
mod companions;
mod directed_walks;
mod mouths;
mod pacing;
mod queues;
mod targets;

use std::ops::Range;

use glam::Vec2;

use self::bystanders::Bystander;
use self::companions::Parties;
use self::mouths::approach;
use self::pacing::walk;
use self::queues::Queues;
use super::{MovementModel, StepContext};
use crate::ids::WalkwayId;
use crate::navigation::{BODY, Network, SIGHT};
use crate::prefetch::prefetch;
use crate::walking::steering::SteeringRequest;
use crate::walking::{Departure, FloorStage, OnFloor, SQUEEZE_SPEED, Target, Turn, Walker};
use crate::zone::Message;

/// Within this distance of a passage, people pick a lane.
const APPROACH: f32 = 3.0;
/// A passage takes in a walker who is this close to its mouth, and this far inside its sides.
const ENTRY_TOLERANCE: [f32; 2] = [0.4, 0.1];
/// A lane takes nobody else until the last person to enter can be seen in it.
const ENTRY_STEPS: u32 = 5;
/// Someone who comes out of a passage has the right of way for this long, and until they are through
/// any throng that wants to go in.
const EMERGING_SECONDS: f32 = 1.5;
/// So many at a mouth are worth more lanes.
const THRONG: u32 = 4;
const REQUEST_STEPS: u32 = 20;
/// Bystanders are looked for this often.
const BYSTANDER_STEPS: u32 = 40;
/// And companions look round for each other this often.
const COMPANY_STEPS: u32 = 10;
/// Someone who is this long in one place gives up a detour round a bystander, which may be what holds them.
const DETOUR_SECONDS: f32 = 10.0;
/// Someone whose way is straight looks for a corner this often.
const SIGHT_STEPS: u32 = 8;
/// The walkers that there is room for at first: on any floor, and for each concession.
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

#[derive(Clone)]
pub struct Floor {
    walkway: WalkwayId,
    portals: Range<usize>,
    openings: Vec<Opening>,
    queues: Queues,
    bystanders: Vec<Bystander>,
    parties: Parties,
    /// By slot.
    aims: Vec<Aim>,
    wishes: Vec<Option<SteeringRequest>>,
    steps: u32,
}

impl MovementModel for Floor {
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
            parties: Parties::with_room(room),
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
            let posted =
                walkers.iter().filter(|walker| walker.state.stage == FloorStage::Stationed);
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
                FloorStage::Serving { counter, till } => {
                    walker.errand.is_handing = self.queues.is_selling(counter, till)
                }
                FloorStage::Stationed => {}
            }
            self.wishes.push(wish);
        }
        let dispatcher = step.context.world.dispatcher;
        step.steering.steer(dispatcher, step.grid, &area.barriers, &mut self.wishes);
        for ((walker, wish), aim) in walkers.iter_mut().zip(&self.wishes).zip(&self.aims) {
            if let Some(wish) = wish {
                walk(walker, wish, aim, area, step);
            }
        }
        if self.steps.is_multiple_of(COMPANY_STEPS) {
            self.parties.keep_together(walkers, |slot| self.aims[slot].rank);
        }
        step.view.wait = self.queues.shortest_wait(area);
    }
}

impl Floor {
    /// Puts a walker in the grid and the border view, and notes which portals matter to them.
    fn add_to_grid(
        &mut self,
        walker: &mut Walker<OnFloor>,
        retargeted: bool,
        step: &mut StepContext,
    ) {
        let (network, point) = (&step.walking.network, walker.point());
        // Behind a counter they go nowhere, and nobody beyond a portal need see them.
        if let FloorStage::Serving { .. } = walker.state.stage {
            self.aims.push(Aim { point, rank: 0.0, barred: false });
            return step.grid.add(walker.agent(0.0));
        }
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
        // A border may be jagged round a wall's end, and its own corners would turn them back from it.
        let is_at_border = matches!(walker.state.target, Target::Portal(index)
            if network.portals[index as usize].mouth.is_none() && aim.distance(point) < BODY);
        if looks && walker.state.target != Target::Undecided && !is_at_border && !mesh.is_convex() {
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

    fn wish(
        &mut self,
        walker: &mut Walker<OnFloor>,
        slot: usize,
        step: &StepContext,
    ) -> SteeringRequest {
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
        }
        if !squeezing && walker.patience.lingered_seconds() < DETOUR_SECONDS {
            aim = self.bystanders.iter().find_map(|it| it.detour(point, aim)).unwrap_or(aim);
        }
        let (direction, distance) = (aim - point).normalize_and_length();
        let arrived = distance < if barred { 0.7 } else { 1e-3 };
        self.aims[slot].barred = barred;
        SteeringRequest {
            direction: if arrived { Vec2::ZERO } else { direction },
            speed: if squeezing {
                SQUEEZE_SPEED
            } else {
                walker.free_speed * (1.0 - walker.company.dawdle)
            },
            caution,
            heeds: step.walking.avoidance && !squeezing,
            smoothed_direction: walker.state.smoothed_direction,
            velocity: Vec2::ZERO,
        }
    }
}
