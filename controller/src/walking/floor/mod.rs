//! A concourse: walkers pick a portal or a stand, steer to it, and are let through.

mod pacing;
mod posts;
mod queues;
mod turns;

use std::ops::Range;

use glam::Vec2;

use super::grid::{Kind, Mover, SIGHT};
use super::network::{Area, Network, Portal, USUAL_SPEED};
use super::steering::{BODY, Steering, Wish};
use super::walker::{Departure, Goal, Role, SQUEEZE_SPEED, Stage, Target, Walker};
use super::zone::Scene;
use super::{Note, WayId};
use crate::prefetch::prefetch;
use pacing::walk;
use posts::Post;
use queues::Queues;
pub use turns::Turn;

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
const KNOCK_STEPS: u32 = 20;
/// Those who stand still are looked for this often.
const POST_STEPS: u32 = 40;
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
    besieged: bool,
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
    way: WayId,
    portals: Range<usize>,
    openings: Vec<Opening>,
    queues: Queues,
    posts: Vec<Post>,
    steering: Steering,
    /// By slot.
    aims: Vec<Aim>,
    wishes: Vec<Option<Wish>>,
    steps: u32,
}

impl Floor {
    pub fn new(network: &Network, way: WayId) -> Self {
        let (portals, area) = (network.portals_of(way), network.floor(way));
        Self {
            way,
            openings: vec![Opening::default(); portals.len()],
            portals,
            queues: Queues::new(area),
            posts: Vec::with_capacity(8),
            steering: Steering::with_capacity(2 * Self::room(area), area.barriers.len()),
            aims: Vec::with_capacity(Self::room(area)),
            wishes: Vec::with_capacity(Self::room(area)),
            steps: 0,
        }
    }

    /// The most walkers that it is likely to hold in play. Room for a full egress in every way would
    /// be most of the crowd's memory, and would scatter what a frame reads.
    pub fn room(area: &Area) -> usize {
        ROOM[0] + ROOM[1] * area.stands.len()
    }

    pub fn admit(walker: &mut Walker, through: usize, network: &Network) {
        let portal = &network.portals[through];
        if portal.mouth.is_some() {
            walker.enter(Stage::Open);
            walker.drive = portal.outward;
        }
        // Someone who was pushed over a border may well want to go back.
        let meant = portal.mouth.is_some() || walker.target == Target::Portal(through as u32);
        walker.target = Target::Undecided;
        walker.came_by = meant.then_some(portal.reverse as u32);
    }

    pub fn prefetch(&self, network: &Network) {
        prefetch(&*network.floor(self.way).barriers);
        prefetch(&*self.openings);
        prefetch(&self.aims[..self.aims.len().min(8)]);
        prefetch(&self.wishes[..self.wishes.len().min(8)]);
    }

    pub fn step(&mut self, walkers: &mut [Walker], scene: &mut Scene) {
        let area = scene.walking.network.floor(self.way);
        self.steps += 1;
        self.queues.take_stock(walkers);
        self.aims.clear();
        if self.steps % POST_STEPS == 1 {
            let posted = walkers.iter().filter(|walker| walker.stage == Stage::Posted);
            let points = posted.map(Walker::point);
            self.posts.clear();
            self.posts.extend(points.clone().filter_map(|at| Post::at(at, points.clone(), area)));
        }
        for opening in &mut self.openings {
            let [now, last] = opening.entered;
            let entered =
                if self.steps.is_multiple_of(ENTRY_STEPS) { [0, now] } else { [now, last] };
            *opening = Opening { entered, besieged: opening.near >= THRONG, ..Opening::default() };
        }
        for walker in walkers.iter_mut() {
            let before = walker.target;
            self.make_up_mind(walker, scene);
            self.take_place(walker, walker.target != before, scene);
        }
        self.look_round(scene);
        scene.grid.build();
        self.wishes.clear();
        for (slot, walker) in walkers.iter_mut().enumerate() {
            let mut wish = None;
            match walker.stage {
                _ if walker.departure.is_some() => walker.halt(),
                Stage::Open => wish = Some(self.wish(walker, slot, scene)),
                Stage::Queueing { .. } => self.queues.shuffle(walker, area, scene),
                _ => {}
            }
            self.wishes.push(wish);
        }
        let sweeper = scene.context.world.sweeper;
        self.steering.steer(sweeper, scene.grid, &area.barriers, &mut self.wishes);
        for ((walker, wish), aim) in walkers.iter_mut().zip(&self.wishes).zip(&self.aims) {
            if let Some(wish) = wish {
                walk(walker, wish, aim, area, scene);
            }
        }
        scene.view.wait = self.queues.shortest_wait(area);
    }

    fn make_up_mind(&mut self, walker: &mut Walker, scene: &Scene) {
        if walker.visit.directed {
            walker.heed_orders(self.way, &scene.walking.network);
        }
        let (walking, network) = (scene.walking, &scene.walking.network);
        let leaving = scene.context.tick.conditions.gates.are_leaving();
        if leaving && matches!(walker.goal, Goal::Stand | Goal::Home) && walker.role != Role::Guard
        {
            (walker.goal, walker.target, walker.stage) =
                (Goal::Street, Target::Undecided, Stage::Open);
        }
        if walker.stage != Stage::Open
            || (walker.target != Target::Undecided && walker.resolve > 0.0)
        {
            return;
        }
        walker.resolve = walker.random.between(RETHINK_SECONDS);
        let snapshot = scene.context.snapshot(walking.router());
        let costs = walking.costs(&snapshot);
        let area = network.floor(self.way);
        let here = area.mesh.locate(walker.point());

        let portals = self.portals.clone().map(|portal| {
            let seconds = network.portals[portal].metres_from(here, area) / USUAL_SPEED;
            let back =
                if walker.came_by == Some(portal as u32) { WORTH_A_CHANGE_SECONDS } else { 0.0 };
            (Target::Portal(portal as u32), seconds, walker.cost(portal, walking, costs) + back)
        });
        let stands = area.stands.iter().enumerate();
        let stands = stands.filter(|_| walker.goal == Goal::Stand).map(|(index, stand)| {
            let seconds = area.mesh.distance(here, stand.place) / USUAL_SPEED;
            (Target::Stand(index as u8), seconds, self.queues.wait(index, stand))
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
            let loyalty = match target == walker.target {
                true if seconds < 2.0 || at_mouth(SIGHT) => 60.0,
                true => WORTH_A_CHANGE_SECONDS,
                false if walker.stalled > PINNED_SECONDS && at_mouth(THRESHOLD[0]) => 120.0,
                false => 0.0,
            };
            (target, seconds + cost - loyalty)
        };
        let options = portals.chain(stands).map(total).filter(|option| option.1.is_finite());
        walker.target =
            options.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Target::Undecided, |o| o.0);
        walker.beyond = match walker.target {
            Target::Portal(p) => {
                USUAL_SPEED * walker.cost(p as usize, walking, &walking.costs_when_empty)
            }
            _ => 0.0,
        };
        match (walker.target, walker.goal) {
            (Target::Undecided, Goal::Stand) => walker.goal = Goal::Home,
            (Target::Undecided, _) => walker.past_signposts = true,
            _ => {}
        }
    }

    /// Puts a walker in the grid and the border view, and notes which portals matter to them.
    fn take_place(&mut self, walker: &mut Walker, retargeted: bool, scene: &mut Scene) {
        let (network, point) = (&scene.walking.network, walker.point());
        let aim = match walker.target {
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
                let wide = portal.mouth.is_some() || walker.came_by.is_some_and(turns);
                portal.spot_for(point, if wide { walker.berth } else { 0.0 })
            }
            Target::Stand(stand) => {
                self.queues.shortest_tail(stand, network.floor(self.way), point)
            }
            Target::Spot => walker.visit.spot,
            Target::Undecided => point,
        };
        let mesh = &network.floor(self.way).mesh;
        let last = walker.turn.take().filter(|_| !retargeted);
        let looks =
            retargeted || last.is_some() || (self.steps + walker.id.0).is_multiple_of(SIGHT_STEPS);
        if looks && walker.target != Target::Undecided && !mesh.is_convex() {
            walker.turn = Turn::find(mesh, point, aim, last);
        }
        let metres_left = match (walker.turn, walker.target) {
            (Some(turn), _) => turn.metres_left(point),
            (_, Target::Portal(index)) => {
                network.portals[index as usize].nearest_to(point).distance(point)
            }
            _ => aim.distance(point),
        };
        let in_throng = |back: u32| {
            self.openings[back as usize - self.portals.start].besieged
                && network.portals[back as usize].is_within(APPROACH, point)
        };
        let emerging = walker.elapsed <= EMERGING_SECONDS || walker.came_by.is_some_and(in_throng);
        let yields = walker.stage == Stage::Open && !emerging;
        let rank = if yields { metres_left + walker.beyond } else { 0.0 };
        self.aims.push(Aim { point: aim, rank, barred: false });

        let mut at_border = false;
        for (portal, opening) in
            network.portals[self.portals.clone()].iter().zip(&mut self.openings)
        {
            let near = portal.is_within(SIGHT, point);
            opening.watched |= near;
            at_border |= near;
        }
        scene.grid.add(walker.mover(rank));
        if at_border {
            scene.view.border.push(walker.mover(rank));
        }
    }

    fn look_round(&mut self, scene: &mut Scene) {
        let walking = scene.walking;
        let portals = &walking.network.portals[self.portals.clone()];
        for (index, (portal, opening)) in portals.iter().zip(&mut self.openings).enumerate() {
            scene.view.delays[index] = opening.bound as f32 / portal.capacity;
            if !opening.watched {
                continue;
            }
            let lanes = scene.look_through(portal);
            let Some(toward) = portal.mouth.map(|end| 1 - end) else { continue };
            opening.lanes = lanes[toward];
            let enough = if opening.lanes == 0 { 1 } else { THRONG };
            if opening.near >= enough && self.steps.is_multiple_of(KNOCK_STEPS) {
                scene.send(walking.zone(portal.to), Note::Knock { toward, people: opening.near });
            }
        }
    }

    fn wish(&mut self, walker: &mut Walker, slot: usize, scene: &Scene) -> Wish {
        let mut aim = self.aims[slot].point;
        let (network, point) = (&scene.walking.network, walker.point());
        let (area, mut caution, mut barred) = (network.floor(self.way), 1.0, false);
        match walker.target {
            Target::Portal(index) => {
                let portal = &network.portals[index as usize];
                if portal.mouth.is_none() {
                    aim += portal.outward * 0.5;
                } else if portal.is_within(APPROACH, point) {
                    let opening = &mut self.openings[index as usize - self.portals.start];
                    aim = approach(walker, (index, portal), opening, aim, scene);
                    barred = opening.lanes == 0;
                    caution = (portal.spot_for(point, 0.0).distance(point) / APPROACH).min(1.0);
                }
            }
            Target::Stand(stand) if walker.turn.is_none() => {
                self.queues.try_to_join(walker, stand, area);
            }
            _ => {}
        }
        if let Some(turn) = walker.turn.filter(|_| !barred) {
            aim = turn.aim(point, walker.berth);
        }
        let crossed = |portal: &usize| network.portals[*portal].has_been_crossed_at(point);
        if let Some(portal) =
            self.portals.clone().find(crossed).filter(|_| !area.mesh.contains(point))
        {
            walker.departure = Some(Departure::Portal(portal as u32));
        }

        // A detour may lead into a wall, so a squeeze goes straight.
        let squeezing = walker.squeeze > 0.0;
        if !squeezing {
            aim = self.queues.detour(walker, aim, area);
            aim = self.posts.iter().find_map(|post| post.detour(point, aim)).unwrap_or(aim);
        }
        let (direction, distance) = (aim - point).normalize_and_length();
        let arrived = distance < if barred { 0.7 } else { 1e-3 };
        self.aims[slot].barred = barred;
        Wish {
            direction: if arrived { Vec2::ZERO } else { direction },
            speed: if squeezing { SQUEEZE_SPEED } else { walker.free_speed },
            caution,
            heeds: scene.walking.avoidance && !squeezing,
            drive: walker.drive,
            velocity: Vec2::ZERO,
        }
    }
}

/// The point to make for at a passage's mouth. A walker who is at a lane is handed over to it.
fn approach(
    walker: &mut Walker,
    (index, portal): (u32, &Portal),
    opening: &mut Opening,
    aim: Vec2,
    scene: &Scene,
) -> Vec2 {
    let network = &scene.walking.network;
    let (course, point) = (&network.courses[portal.to.index()], walker.point());
    let (depth, across) = ((portal.middle - point).dot(portal.outward), course.place(point).1);
    let in_front = across.abs() < course.width / 2.0 - THRESHOLD[1];
    let wanted = if in_front && depth < 1.0 { across } else { course.place(aim).1 };
    // Those who sit off this aisle take their row's side if they can, and so cross nobody.
    let home = (walker.goal == Goal::Home).then(|| &network.doors[walker.home_door as usize]);
    let wanted = home.filter(|door| door.aisle == portal.to).map_or(wanted, |door| door.across);
    let Some(lane) = course.nearest_lane(opening.lanes, wanted) else {
        // With no lane to take, they wait to the right, clear of those who come out.
        let aside = portal.outward.perp() * (course.width / 2.0 + 0.4);
        return portal.middle - portal.outward * 1.2 + aside;
    };
    let off_line = (across - course.lane_middle(lane)).abs();
    let in_lane = in_front && off_line < 0.5 * course.width / course.lanes as f32;
    let free =
        (opening.entered[0] | opening.entered[1]) >> lane & 1 == 0 || !scene.walking.avoidance;
    // From a lane there is no stepping back for someone who stands half in its mouth.
    let in_the_mouth = |other: &Mover| {
        let ahead = (other.position - point).dot(portal.outward);
        let aside = (course.place(other.position).1 - course.lane_middle(lane)).abs();
        other.kind == Kind::Walker && ahead > 0.0 && aside < BODY
    };
    let heeds = scene.walking.avoidance && walker.squeeze == 0.0;
    if in_lane
        && depth.abs() < THRESHOLD[0]
        && free
        && !(heeds && scene.grid.within(point, 0.7).any(in_the_mouth))
    {
        opening.entered[0] |= 1 << lane;
        (walker.lane, walker.departure) = (lane as u8, Some(Departure::Portal(index)));
    }
    // Someone who comes from the side aims short of the mouth, and so turns in clear of its edge.
    let lead = (0.3 - 1.2 * off_line).max(-1.2);
    portal.middle + course.right() * course.lane_middle(lane) + portal.outward * lead
}
