//! Motion follows movement: which motion a walker plays, how fast, and which way they face.
//!
//! A walker's two body motions are a standing one and a gait. At low speeds they are blended, which
//! shortens the stride, and the gait's clock runs by the ground covered, so feet do not slide.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::steering::STEP;
use super::{Gaits, Role, State, Walker, WalkerActivity};
use crate::behaviour::ReactionTable;
use crate::catalogue::{Catalogue, MotionId, Posture, PropSet};
use crate::state::{Body, Clock, TimedState};
use crate::time::TICK_SECONDS;
use crate::venue::plan;

/// In radians a second, and the share of the turn that is left that is made in a second.
const FASTEST_TURN: f32 = 5.0;
const TURN_RATE: f32 = 9.0;
/// How fast the blend between standing and walking changes, per second.
const BLEND_RATE: f32 = 4.0;
/// The same between two stances.
const LEISURELY_BLEND_RATE: f32 = 1.75;
/// At this share of a gait's own speed, and above, its stride is at full length.
const FULL_STRIDE_AT: f32 = 0.75;
/// On steps a short stride would miss the tread, so slow walkers take slow, whole ones.
const FULL_STRIDE_ON_STEPS_AT: f32 = 0.08;
/// The share of a gait's lead on the treads, or of its lag, that is made up in a second.
const CATCHING_UP: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Level,
    Up,
    Down,
    Left,
    Right,
}

/// A tread's depth and a step's height, in metres. The rise is negative on the way down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flight {
    pub going: f32,
    pub rise: f32,
}

/// Where a walker is on a flight of steps.
#[derive(Clone, Copy, Debug)]
pub struct OnSteps {
    pub flight: Flight,
    /// How many treads they have come from the end that is behind them.
    pub treads: f32,
}

/// The state of a walker's legs and facing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub gait: Gait,
    pub steps: Option<OnSteps>,
    /// The last flight that a gait was looked up for, and what was found.
    fitted: (Flight, Option<(MotionId, u8)>),
    /// Whether they are still on their way out of their seat.
    pub is_getting_up: bool,
    /// The direction to turn to, of any length. Zero keeps their yaw.
    pub facing: Vec2,
    faced: Vec2,
    /// What rounding took from their last move. Far from the origin that can be all of it.
    lost: Vec3,
    pub yaw: f32,
    turn_left: f32,
    /// The weight of the second motion, and what it is easing to.
    blend: f32,
    wanted_blend: f32,
    /// Whether it was whole at the last step, so that a frame has shown it so.
    faded_in: bool,
    /// Whether the blend is between two stances, or between two gaits.
    is_leisurely: bool,
    is_between_gaits: bool,
}

impl Stride {
    pub fn facing(yaw: f32) -> Self {
        Self { yaw, ..Self::default() }
    }

    fn turn_rate(&self) -> f32 {
        (self.turn_left * TURN_RATE).clamp(-FASTEST_TURN, FASTEST_TURN)
    }

    /// An arctangent is slow, and most people go straight on.
    fn has_a_new_facing(&self) -> bool {
        let (sin, cos) = (self.facing.perp_dot(self.faced), self.facing.dot(self.faced));
        self.facing != Vec2::ZERO && sin.abs() >= 0.02 * cos
    }

    fn fitted_to(&mut self, flight: Flight, gaits: &Gaits) -> Option<(MotionId, u8)> {
        if self.fitted.0 != flight {
            self.fitted = (flight, gaits.fitted_to(flight));
        }
        self.fitted.1
    }

    fn blend_after(&self, seconds: f32) -> f32 {
        let change = seconds * if self.is_leisurely { LEISURELY_BLEND_RATE } else { BLEND_RATE };
        self.wanted_blend.clamp(self.blend - change, self.blend + change)
    }

    /// How much of their pose is a gait's, and not a stance's.
    pub fn gait_weight(&self) -> f32 {
        if self.is_between_gaits {
            1.0
        } else if self.is_leisurely {
            0.0
        } else {
            self.blend_after(STEP)
        }
    }

    /// Whether they have turned to their facing and their legs are at rest.
    pub fn is_settled(&self) -> bool {
        self.blend == 0.0 && self.turn_left.abs() < 0.06
    }
}

impl<S: State> Walker<S> {
    /// Takes the blend of their motions into their own hands. Someone at a seat gets up first.
    pub fn take_over(&mut self, body: &mut Body) {
        self.stride.is_getting_up = self.state.activity() == WalkerActivity::AtSeat;
        if self.stride.is_getting_up {
            (self.stride.blend, self.stride.wanted_blend) = (body.weight(), 1.0);
        } else {
            body.begin_blending();
        }
    }

    /// Lets the motion that is playing end, puts down what they hold, stands up if need be, and then
    /// stands still.
    fn get_up(&mut self, body: &mut Body, gaits: &Gaits, reactions: &ReactionTable) {
        let was_faded_in = std::mem::replace(&mut self.stride.faded_in, self.stride.blend == 1.0);
        let (playing, transitions) = (body.motion(), &reactions.transitions);
        if !was_faded_in
            || self.stride.blend < 1.0
            || transitions.seconds_left(playing, body.clock()) > STEP
        {
            return;
        }
        body.begin_blending();
        self.stride.blend = 0.0;
        let (posture, held) =
            (reactions.motion(playing).to, body.identity.props.without(reactions.rain_gear));
        let must_put_down = held != PropSet::NONE && !transitions.is_fetch(playing);
        let fetch = transitions.fetch(posture, held).filter(|_| must_put_down);
        if fetch.is_none() {
            body.identity.props = body.identity.props.without(held);
        }
        let stance = self.stance(gaits);
        if playing == stance && fetch.is_none() {
            (self.stride.is_getting_up, self.stride.wanted_blend) = (false, 0.0);
            return;
        }
        let once = fetch.or(gaits.stand_up.filter(|_| posture == Posture::Seated));
        body.identity.body[1] = once.unwrap_or(stance);
        let rate = reactions.motion(body.motion()).seconds.recip();
        body.set_clock(
            once.map_or(Clock::looping(self.random.unit(), rate), |_| Clock::once(0.0, rate)),
        );
    }

    /// What they play while they stand still.
    fn stance(&self, gaits: &Gaits) -> MotionId {
        match (self.role, gaits.serving) {
            (Role::Server, Some(serving)) => serving[usize::from(self.errand.is_handing)],
            _ if self.errand.is_handing => gaits.taking,
            _ if self.errand.carrying => gaits.holding,
            _ => self.pastime.stance.unwrap_or(gaits.idle),
        }
    }

    /// Moves on to the present, as their state has shown them doing.
    #[inline]
    pub fn catch_up(&mut self, tick: u64) {
        let ticks = (tick as u32).wrapping_sub(std::mem::replace(&mut self.moved_at, tick as u32));
        let seconds = ticks as f32 * TICK_SECONDS;
        let stride = &mut self.stride;
        let (from, way) = (self.position, self.velocity * seconds + stride.lost);
        self.position += way;
        stride.lost = way - (self.position - from);
        let turn = stride.turn_rate() * seconds;
        (stride.yaw, stride.turn_left) = (stride.yaw + turn, stride.turn_left - turn);
        stride.blend = stride.blend_after(seconds);
    }

    /// Shows where they are, and where they go until the next step.
    #[inline]
    pub fn show(&self, body: &mut Body, in_an_aisle: bool) {
        let (stride, among_seats) = (&self.stride, in_an_aisle && !self.is_staff());
        body.walk(
            [self.position, self.velocity],
            [stride.yaw, stride.turn_rate()],
            self.ticketed_seat(),
            among_seats,
        );
        body.set_weight(stride.blend, (stride.blend_after(STEP) - stride.blend) / STEP);
        body.identity.flags = self.flags();
    }

    /// Whether they stand as their state already shows them, so that this step need not animate them.
    #[inline]
    pub fn is_as_shown(
        &self,
        state: &TimedState,
        gaits: &Gaits,
        reactions: &ReactionTable,
    ) -> bool {
        let (stride, shown) = (&self.stride, &state.identity);
        self.velocity == Vec3::ZERO
            && state.stands_still(self.moved_at)
            && (stride.wanted_blend, stride.turn_left) == (0.0, 0.0)
            && !(stride.is_getting_up || stride.has_a_new_facing() || self.wants_a_pastime())
            && self.orders.pose.is_none()
            && (shown.position, shown.flags) == (self.position, self.flags())
            && state.home_seat() == self.ticketed_seat() as usize
            && shown.body[0] == self.stance(gaits)
            && shown.props.without(reactions.rain_gear) == self.props(gaits, &reactions.catalogue)
    }

    /// Picks motions and their speed for the step that has just been chosen.
    pub fn animate(&mut self, body: &mut Body, gaits: &Gaits, reactions: &ReactionTable) {
        if self.stride.is_getting_up {
            return self.get_up(body, gaits, reactions);
        }
        let (still, catalogue) = (self.stance(gaits), &reactions.catalogue);
        let gear = PropSet(body.identity.props.0 & reactions.rain_gear.0);
        body.identity.props = self.props(gaits, catalogue).with(gear);
        let stride = &mut self.stride;
        if stride.has_a_new_facing() {
            stride.yaw -= TAU * (f32::from(stride.yaw > PI) - f32::from(stride.yaw < -PI));
            let turn = plan::yaw_of(stride.facing) - stride.yaw;
            stride.turn_left = turn - TAU * (f32::from(turn > PI) - f32::from(turn < -PI));
            stride.faced = stride.facing;
        }
        if stride.turn_left.abs() < 1e-3 {
            stride.turn_left = 0.0;
        }

        if let Some(pose) = self.orders.pose {
            if body.identity.body[1] != pose && stride.blend == 0.0 {
                body.identity.body[1] = pose;
                let rate = catalogue.motions[pose.index()].seconds.recip();
                body.set_clock(Clock::looping(self.random.unit(), rate));
            }
            stride.wanted_blend = f32::from(body.identity.body[1] == pose);
            return;
        }

        let fitted = stride.steps.and_then(|it| Some((it, stride.fitted_to(it.flight, gaits)?)));
        let (gait, fitted) = match (gaits.vending, fitted, stride.gait) {
            (Some(gait), ..) if self.role == Role::Vendor => (gait, None),
            (_, Some((steps, (gait, treads))), _) => (gait, Some((steps, f32::from(treads)))),
            (.., Gait::Level) if self.errand.carrying => (gaits.carrying, None),
            (.., gait) => (gaits.moving[gait as usize], None),
        };
        let motion = |id: MotionId| &catalogue.motions[id.index()];
        let (speed, phase) = (self.velocity.xz().length(), body.clock().phase);
        let (full_stride, full_at) = match fitted {
            Some((steps, treads)) => (steps.flight.going * treads, FULL_STRIDE_ON_STEPS_AT),
            None => (motion(gait).stride * gaits.height, FULL_STRIDE_AT),
        };
        let share = (speed * motion(gait).seconds / (full_at * full_stride)).min(1.0).sqrt();
        let clock = match fitted {
            Some((steps, treads)) => {
                // Either foot may take a tread, so the phase is right at each tread of the loop.
                let lag = ((steps.treads - phase * treads + 2.5).fract() - 0.5) / treads;
                match stride.blend < 0.05 {
                    true => Clock::looping((phase + lag + 1.0).fract(), speed / full_stride),
                    false => Clock::looping(
                        phase,
                        (speed / full_stride + lag * CATCHING_UP * share).max(0.0),
                    ),
                }
            }
            None => Clock::looping(phase, speed / (full_stride * share.max(0.1))),
        };

        // Only a motion that has no weight can be replaced without a pop.
        let [first, second] = body.identity.body;
        let is_shifting = motion(second).stride == 0.0 && stride.wanted_blend == 1.0;
        let starts_shifting = first != still && (share, stride.blend) == (0.0, 0.0);
        stride.is_leisurely = (is_shifting || starts_shifting) && share == 0.0;
        if is_shifting && stride.blend < 1.0 {
            return;
        } else if starts_shifting {
            (body.identity.body[1], stride.wanted_blend) = (still, 1.0);
            return body.set_clock(Clock::looping(self.spread, motion(still).seconds.recip()));
        } else if second != gait && stride.blend > 0.95 {
            body.begin_blending();
            (body.identity.body[1], stride.blend) = (gait, 0.0);
        } else if second != gait && (stride.blend < 0.05 || share > 0.0) {
            body.identity.body[1] = gait;
        } else if first != still && stride.blend == 1.0 {
            let clock = Clock::looping(self.random.unit(), motion(still).seconds.recip());
            body.set_first(still, clock);
        }
        stride.is_between_gaits = motion(body.identity.body[0]).stride > 0.0;
        stride.wanted_blend = if stride.is_between_gaits { 1.0 } else { share };
        body.set_clock(clock);
    }

    /// What is in their hands.
    fn props(&self, gaits: &Gaits, catalogue: &Catalogue) -> PropSet {
        let holding = if self.errand.carrying { gaits.carrying } else { self.stance(gaits) };
        catalogue.motions[self.orders.pose.unwrap_or(holding).index()].props
    }
}
