//! One person on foot.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::errand::{Errand, Goal, WalkOrders};
use super::gait::{Gait, Stride};
use super::grid::{Agent, Kind};
use super::pastime::{Company, Pastime};
use super::patience::Patience;
use super::states::{State, WalkerActivity, Whereabouts};
use super::steering::STEP;
use crate::behaviour::Gates;
use crate::catalogue::{Age, Model};
use crate::navigation::USUAL_SPEED;
use crate::random::Random;
use crate::record::{Flags, SpectatorId};
use crate::state::TimedState;

/// A person's free speed, as a share of the usual one.
const PACE: [f32; 2] = [0.86, 1.2];
const CHILD_PACE: f32 = 0.94;
const OLDER_PACE: f32 = 0.84;
/// From one companion to the next, in [`Walker::spread`]: about a body's width at a corner.
const ABREAST: f32 = 0.3;
const FASTEST_CLIMB: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Spectator,
    Vendor,
    Guard,
    /// Works behind the counter of a concession.
    Server,
    /// Has no seat, and only leaves.
    Pedestrian,
}

/// Who gets a walker at the end of the tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// The floor past this portal.
    Floor(u32),
    Passage {
        portal: u32,
        lane: u8,
    },
    Seat,
    Street,
}

/// A whole person, between two zones.
#[derive(Clone, Copy, Debug)]
pub struct Traveller {
    pub walker: Walker<Whereabouts>,
    pub body: TimedState,
}

/// `S` is what only the kind of walkway that they are on needs to know.
#[derive(Clone, Copy, Debug)]
pub struct Walker<S> {
    pub position: Vec3,
    pub velocity: Vec3,
    pub stride: Stride,
    pub departure: Option<Departure>,
    pub id: SpectatorId,
    pub role: Role,
    pub free_speed: f32,
    /// From 0 to 1: how wide they take corners and doors.
    pub spread: f32,
    pub random: Random,
    /// Seconds in their present stage, and seconds left out of sight.
    pub elapsed: f32,
    pub hidden: f32,
    /// The tick at which `position` held.
    pub moved_at: u32,
    pub errand: Errand,
    pub orders: WalkOrders,
    pub patience: Patience,
    pub company: Company,
    pub pastime: Pastime,
    pub state: S,
}

impl<S> Walker<S> {
    pub fn new(
        id: SpectatorId,
        model: &Model,
        seed: u64,
        (position, yaw): (Vec3, f32),
        state: S,
    ) -> Self {
        // A person's pace is theirs for good, so it does not depend on the seed of this one walk.
        let mut lasting = Random::new(0, id.0.into());
        Self {
            position,
            velocity: Vec3::ZERO,
            stride: Stride::facing(yaw),
            departure: None,
            id,
            role: Role::Spectator,
            free_speed: USUAL_SPEED * pace_at(model.age) * lasting.around(PACE),
            spread: lasting.unit(),
            random: Random::new(seed, id.0.into()),
            elapsed: 0.0,
            hidden: 0.0,
            moved_at: 0,
            errand: Errand::default(),
            orders: WalkOrders::default(),
            patience: Patience::default(),
            company: Company::default(),
            pastime: Pastime::default(),
            state,
        }
    }

    /// Makes them the `nth` from the left in a party, which keeps one pace. It is the mean for their ages, so
    /// that parties leave the crowd's speed as it was measured.
    pub fn join(&mut self, party: u32, nth: usize, ages: impl Iterator<Item = Age>) {
        let mut lasting = Random::new(1, party.into());
        let (sum, count) =
            ages.fold((0.0, 0.0), |(sum, count), age| (sum + pace_at(age), count + 1.0));
        self.free_speed = USUAL_SPEED * sum / count * lasting.around(PACE);
        self.spread = (1.0 - ABREAST) * lasting.unit() + ABREAST * (nth % 2) as f32;
        self.company = Company { party: Some(party), is_on_the_right: nth == 0, dawdle: 0.0 };
    }

    /// The same person on another kind of walkway.
    pub fn with<T>(self, state: T) -> Walker<T> {
        let Self { position, velocity, stride, departure, id, role, free_speed, spread, .. } = self;
        let Self { random, elapsed, hidden, moved_at, errand, orders, patience, .. } = self;
        let Self { company, pastime, .. } = self;
        #[rustfmt::skip]
        return Walker {
            position, velocity, stride, departure, id, role, free_speed, spread,
            random, elapsed, hidden, moved_at, errand, orders, patience, company, pastime, state,
        };
    }

    pub fn point(&self) -> Vec2 {
        self.position.xz()
    }

    pub fn is_staff(&self) -> bool {
        matches!(self.role, Role::Vendor | Role::Guard | Role::Server)
    }

    /// Whether everyone round them wants to get out, so that waiting is sure to pay.
    pub fn is_in_an_exodus(&self, gates: Gates) -> bool {
        gates.are_leaving() || self.role == Role::Pedestrian
    }

    pub fn agent(&self, rank: f32) -> Agent {
        let (position, velocity) = (self.point(), self.velocity.xz());
        Agent { position, velocity, id: self.id.0, rank, kind: Kind::Walker }
    }

    pub fn start_stage(&mut self) {
        (self.elapsed, self.patience.stalled) = (0.0, 0.0);
    }

    /// Sets the velocity for the next step, at whose end the floor is at `height`.
    pub fn go(&mut self, velocity: Vec2, height: f32, gait: Gait) {
        let climb = ((height - self.position.y) / STEP).clamp(-FASTEST_CLIMB, FASTEST_CLIMB);
        let climb = if climb.abs() < 1e-3 { 0.0 } else { climb };
        self.velocity = Vec3::new(velocity.x, climb, velocity.y);
        (self.stride.gait, self.stride.steps) = (gait, None);
    }

    pub fn halt(&mut self) {
        self.velocity = Vec3::ZERO;
    }
}

impl<S: State> Walker<S> {
    /// Runs the timers on by one step. Says whether they start to squeeze free of a knot.
    pub fn run_timers(&mut self, gates: Gates) -> bool {
        self.elapsed += STEP;
        for timer in self.state.timers().into_iter().chain([&mut self.hidden]) {
            *timer = (*timer - STEP).max(0.0);
        }
        let at_ease = matches!(
            self.state.activity(),
            WalkerActivity::Outside | WalkerActivity::Stationed | WalkerActivity::Queueing
        );
        self.patience.run_timers(self.point(), at_ease, self.is_in_an_exodus(gates))
    }

    pub fn flags(&self) -> Flags {
        let (activity, goal) =
            (self.state.activity(), self.orders.next.unwrap_or(self.errand.goal));
        let mut flags = Flags::default();
        flags.set(Flags::WALKING, activity == WalkerActivity::Walking);
        flags.set(Flags::QUEUEING, activity == WalkerActivity::Queueing);
        flags.set(Flags::TO_POINT, matches!(goal, Goal::Spot(_)));
        flags.set(Flags::TO_CONCESSION, goal == Goal::Concession);
        flags.set(
            Flags::TO_EXIT,
            matches!(goal, Goal::Street | Goal::Exit(_)) && activity != WalkerActivity::Stationed,
        );
        flags.set(Flags::STAFF, self.is_staff());
        flags.set(Flags::ABSENT, activity == WalkerActivity::Outside || self.hidden > 0.0);
        flags
    }
}

fn pace_at(age: Age) -> f32 {
    match age {
        Age::Child => CHILD_PACE,
        Age::Older => OLDER_PACE,
        Age::Teen | Age::Adult => 1.0,
    }
}
