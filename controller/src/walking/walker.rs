//! One person on foot.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::floor::Turn;
use super::gait::{Gait, Stride};
use super::grid::{Kind, Mover};
use super::network::USUAL_SPEED;
use super::steering::STEP;
use super::{Costs, Gates, Visit, Walking, WayId};
use crate::catalogue::{Age, Model};
use crate::random::Random;
use crate::record::SpectatorId;

/// A person's free speed, as a share of the usual one.
const PACE: [f32; 2] = [0.86, 1.2];
const CHILD_PACE: f32 = 0.94;
const OLDER_PACE: f32 = 0.84;
/// How long the last resort lasts: the walker passes through others, slowly.
const SQUEEZE_SECONDS: f32 = 2.0;
pub const SQUEEZE_SPEED: f32 = 0.5;
/// Nobody puts up with staying within this many metres of one place for this many seconds.
const PINNED: (f32, f32) = (1.2, 60.0);
const FASTEST_CLIMB: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Spectator,
    Vendor,
    Guard,
    /// Has no seat, and only leaves.
    Pedestrian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Whichever stand is quickest.
    Stand,
    /// Their seat, or a vendor's aisle.
    Home,
    /// Whichever exit is quickest.
    Street,
    Exit(WayId),
    /// The spot of their [`Visit`], on this concourse.
    Spot(WayId),
}

/// Where a step across an aisle leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Across {
    OutOfRow,
    IntoRow,
    /// Into a lane that runs the other way.
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// In the street, unseen.
    Outside,
    /// Up from their seat, until the row is free.
    Standing,
    LeavingRow,
    EnteringRow,
    /// Until there is a gap to step through.
    Waiting(Across),
    Crossing(Across),
    InLane,
    /// Free on a concourse.
    Open,
    Queueing {
        stand: u8,
        till: u8,
        place: u8,
    },
    Posted,
}

/// What a walker on a concourse is making for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Undecided,
    Portal(u32),
    Stand(u8),
    Spot,
}

/// Who gets a walker at the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Portal(u32),
    Seat,
    Street,
}

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub position: Vec3,
    pub velocity: Vec3,
    pub stride: Stride,
    pub departure: Option<Departure>,
    pub id: SpectatorId,
    pub role: Role,
    pub goal: Goal,
    pub stage: Stage,
    pub free_speed: f32,
    pub random: Random,
    /// The seat that they go back to, and the door that leads to it.
    pub seat: u32,
    pub home_door: u32,
    pub carrying: bool,
    pub visit: Visit,

    /// In a row: its door, and the next seat to pass.
    pub door: u32,
    pub waypoint: u32,
    /// In a passage: the lane, the end that they make for, and whether they are past the first meter.
    pub lane: u8,
    pub toward: u8,
    pub metered: bool,

    /// On a concourse: their smoothed intent, where they go, and the metres left from there.
    pub drive: Vec2,
    pub target: Target,
    pub turn: Option<Turn>,
    /// Whether they have been where no signpost leads to their goal.
    pub past_signposts: bool,
    /// Their last velocity that was not zero.
    pub last_move: Vec2,
    pub beyond: f32,
    /// The metres gained toward their target since `stalled` was last zero.
    pub gained: f32,
    /// The portal that leads back, which they are loath to take.
    pub came_by: Option<u32>,
    /// From 0 to 1: how wide they take corners and doors.
    pub berth: f32,

    /// Seconds in this stage, and without headway.
    pub elapsed: f32,
    pub stalled: f32,
    /// A place, and the seconds that they have been near it.
    pub lingering: (Vec2, f32),
    /// Seconds left: until they think again, of standing still, of a squeeze, and out of sight.
    pub resolve: f32,
    pub pause: f32,
    pub squeeze: f32,
    pub hidden: f32,
}

impl Walker {
    pub fn new(id: SpectatorId, model: &Model, seed: u64, position: Vec3, yaw: f32) -> Self {
        // A person's pace is theirs for good, so it does not depend on the seed of this one walk.
        let mut lasting = Random::new(0, id.0.into());
        let age = match model.age {
            Age::Child => CHILD_PACE,
            Age::Older => OLDER_PACE,
            Age::Teen | Age::Adult => 1.0,
        };
        Self {
            position,
            velocity: Vec3::ZERO,
            stride: Stride::facing(yaw),
            departure: None,
            id,
            role: Role::Spectator,
            goal: Goal::Street,
            stage: Stage::Standing,
            free_speed: USUAL_SPEED * age * lasting.around(PACE),
            random: Random::new(seed, id.0.into()),
            seat: 0,
            home_door: 0,
            carrying: false,
            visit: Visit::default(),
            door: 0,
            waypoint: 0,
            lane: 0,
            toward: 0,
            metered: true,
            drive: Vec2::ZERO,
            target: Target::Undecided,
            turn: None,
            past_signposts: false,
            last_move: Vec2::ZERO,
            beyond: 0.0,
            gained: 0.0,
            came_by: None,
            berth: lasting.unit(),
            elapsed: 0.0,
            stalled: 0.0,
            lingering: (Vec2::ZERO, 0.0),
            resolve: 0.0,
            pause: 0.0,
            squeeze: 0.0,
            hidden: 0.0,
        }
    }

    pub fn point(&self) -> Vec2 {
        self.position.xz()
    }

    pub fn is_staff(&self) -> bool {
        matches!(self.role, Role::Vendor | Role::Guard)
    }

    /// Whether everyone round them wants to get out, so that waiting is sure to pay.
    pub fn is_in_an_exodus(&self, gates: Gates) -> bool {
        gates.are_leaving() || self.role == Role::Pedestrian
    }

    pub fn mover(&self, rank: f32) -> Mover {
        let (position, velocity) = (self.point(), self.velocity.xz());
        Mover { position, velocity, id: self.id.0, rank, kind: Kind::Walker }
    }

    pub fn enter(&mut self, stage: Stage) {
        (self.stage, self.elapsed, self.stalled) = (stage, 0.0, 0.0);
    }

    /// Runs the timers on by one step.
    pub fn age(&mut self) {
        self.elapsed += STEP;
        for timer in [&mut self.resolve, &mut self.pause, &mut self.squeeze, &mut self.hidden] {
            *timer = (*timer - STEP).max(0.0);
        }
    }

    /// Sets the velocity for the next step, at whose end the floor is at `height`.
    pub fn go(&mut self, velocity: Vec2, height: f32, gait: Gait) {
        let climb = ((height - self.position.y) / STEP).clamp(-FASTEST_CLIMB, FASTEST_CLIMB);
        let climb = if climb.abs() < 1e-3 { 0.0 } else { climb };
        self.velocity = Vec3::new(velocity.x, climb, velocity.y);
        self.stride.gait = gait;
    }

    pub fn halt(&mut self) {
        self.velocity = Vec3::ZERO;
    }

    /// Counts a step without headway, and says whether it starts a squeeze.
    pub fn stall(&mut self, patience_seconds: f32) -> bool {
        self.stalled += STEP;
        let squeezes = self.stalled > patience_seconds;
        if squeezes {
            (self.stalled, self.squeeze) = (0.0, SQUEEZE_SECONDS);
        }
        squeezes
    }

    /// Streams that cross can knot, with everyone waiting their turn and shuffling to no end. So
    /// whoever is long in one place squeezes on until they are out of it. Says whether that starts.
    pub fn break_free(&mut self, gates: Gates) -> bool {
        let (place, seconds) = &mut self.lingering;
        let was_pinned = *seconds > PINNED.1;
        let reach = if was_pinned { 2.0 * PINNED.0 } else { PINNED.0 };
        let at_ease = matches!(self.stage, Stage::Outside | Stage::Posted | Stage::Queueing { .. });
        if place.distance_squared(self.position.xz()) > reach * reach || at_ease {
            (*place, *seconds) = (self.position.xz(), 0.0);
            return false;
        }
        *seconds += STEP;
        let is_pinned = *seconds > PINNED.1 && !self.is_in_an_exodus(gates);
        if is_pinned {
            self.squeeze = self.squeeze.max(2.0 * STEP);
        }
        is_pinned && !was_pinned
    }

    /// Whether they are breaking free.
    pub fn is_pinned(&self) -> bool {
        self.squeeze > 0.0 && self.lingering.1 > PINNED.1
    }

    pub fn home_aisle(&self, walking: &Walking) -> WayId {
        walking.network.doors[self.home_door as usize].aisle
    }

    /// The seconds to their goal from a portal.
    pub fn cost(&self, portal: usize, walking: &Walking, costs: &Costs) -> f32 {
        let goal = match self.goal {
            Goal::Stand => return costs.to_stand[portal],
            Goal::Street => return costs.to_exit[portal],
            Goal::Spot(floor) => return walking.route(floor)[portal],
            Goal::Home => self.home_aisle(walking),
            Goal::Exit(exit) => exit,
        };
        if self.visit.directed || self.past_signposts {
            return walking.route(goal)[portal];
        }
        walking.signposts[goal.index()].cost(portal).unwrap_or(f32::INFINITY)
    }
}
