//! Motion follows movement: which motion a walker plays, how fast, and which way they face.
//!
//! A walker's two body motions are a standing one and a gait. At low speeds they are blended, which
//! shortens the stride, and the gait's clock runs by the ground covered, so feet do not slide.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::steering::STEP;
use super::{Role, State, Walker, WalkerActivity};
use crate::catalogue::{Catalogue, Group, Model, Motion, MotionId, Posture, PropSet};
use crate::state::{Body, Clock};
use crate::time::TICK_SECONDS;
use crate::venue::plan;

/// In radians a second, and the share of the turn that is left that is made in a second.
const FASTEST_TURN: f32 = 5.0;
const TURN_RATE: f32 = 9.0;
/// How fast the blend between standing and walking changes, per second.
const BLEND_RATE: f32 = 4.0;
/// At this share of a gait's own speed, and above, its stride is at full length.
const FULL_STRIDE_AT: f32 = 0.75;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Gait {
    #[default]
    Level,
    Up,
    Down,
    Left,
    Right,
}

/// The motions of one model, found by their moods.
#[derive(Clone, Copy, Debug)]
pub struct Gaits {
    pub idle: MotionId,
    /// In the seat: making room, calling a vendor, and drinking.
    pub tuck: Option<MotionId>,
    pub call: Option<MotionId>,
    pub drink: Option<MotionId>,
    stand_up: Option<MotionId>,
    queue: MotionId,
    carrying: MotionId,
    /// By [`Gait`].
    moving: [MotionId; 5],
    height: f32,
}

impl Gaits {
    /// None for a model that cannot stand or cannot walk.
    pub fn of(model: &Model, catalogue: &Catalogue) -> Option<Self> {
        let find = |posture: Posture, mood: &str| {
            let fits = catalogue.motions.iter().position(|motion| {
                (motion.from, motion.to, motion.looping) == (posture, posture, true)
                    && motion.mood == mood
                    && motion.suits(model)
                    && (posture != Posture::Walking || motion.stride > 0.0)
            });
            fits.map(|row| MotionId(row as u16))
        };
        let (on_duty, only_gait) = match model.group {
            Group::Vendor => ("vendor_call", find(Posture::Walking, "walk_vendor")),
            Group::Guard => ("guard", None),
            _ => ("idle", None),
        };
        let idle = find(Posture::Standing, on_duty).or(find(Posture::Standing, "idle"))?;
        let walk = only_gait.or(find(Posture::Walking, "walk"))?;
        let gait = |mood| only_gait.or(find(Posture::Walking, mood)).unwrap_or(walk);
        let stands_up = |it: &Motion| {
            (it.from, it.to) == (Posture::Seated, Posture::Standing) && it.suits(model)
        };
        Some(Self {
            idle,
            stand_up: catalogue.motions.iter().position(stands_up).map(|row| MotionId(row as u16)),
            tuck: find(Posture::Seated, "tuck"),
            call: find(Posture::Seated, "call"),
            drink: find(Posture::Seated, "drink"),
            queue: find(Posture::Standing, "queue").unwrap_or(idle),
            carrying: gait("walk_carrying"),
            moving: ["walk", "stairs_up", "stairs_down", "sidestep_left", "sidestep_right"]
                .map(gait),
            height: model.height,
        })
    }
}

/// The state of a walker's legs and facing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stride {
    pub gait: Gait,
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
}

impl Stride {
    pub fn facing(yaw: f32) -> Self {
        Self { yaw, ..Self::default() }
    }

    fn turn_rate(&self) -> f32 {
        (self.turn_left * TURN_RATE).clamp(-FASTEST_TURN, FASTEST_TURN)
    }

    fn blend_after(&self, seconds: f32) -> f32 {
        self.wanted_blend
            .clamp(self.blend - BLEND_RATE * seconds, self.blend + BLEND_RATE * seconds)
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

    /// Lets the motion that is playing end, stands up if need be, and then stands still.
    fn get_up(&mut self, body: &mut Body, gaits: &Gaits, catalogue: &Catalogue) {
        let was_faded_in = std::mem::replace(&mut self.stride.faded_in, self.stride.blend == 1.0);
        if !was_faded_in
            || self.stride.blend < 1.0
            || body.clock().seconds_left() > BLEND_RATE.recip()
        {
            return;
        }
        let playing = body.motion();
        body.begin_blending();
        self.stride.blend = 0.0;
        if playing == gaits.idle {
            (self.stride.is_getting_up, self.stride.wanted_blend) = (false, 0.0);
            return;
        }
        let is_seated = catalogue.motions[playing.index()].to == Posture::Seated;
        let stand_up = gaits.stand_up.filter(|_| is_seated);
        body.identity.body[1] = stand_up.unwrap_or(gaits.idle);
        let rate = catalogue.motions[body.motion().index()].seconds.recip();
        body.set_clock(
            stand_up.map_or(Clock::looping(self.random.unit(), rate), |_| Clock::once(0.0, rate)),
        );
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

    /// Picks motions and their speed for the step that has just been chosen.
    pub fn animate(&mut self, body: &mut Body, gaits: &Gaits, catalogue: &Catalogue) {
        if self.stride.is_getting_up {
            return self.get_up(body, gaits, catalogue);
        }
        let stride = &mut self.stride;
        // An arctangent is slow, and most people go straight on.
        let (sin, cos) = (stride.facing.perp_dot(stride.faced), stride.facing.dot(stride.faced));
        if stride.facing != Vec2::ZERO && sin.abs() >= 0.02 * cos {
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

        let queueing = self.state.activity() == WalkerActivity::Queueing;
        let still = if queueing && self.role == Role::Spectator { gaits.queue } else { gaits.idle };
        let gait = match stride.gait {
            Gait::Level if self.errand.carrying => gaits.carrying,
            gait => gaits.moving[gait as usize],
        };
        let motion = |id: MotionId| &catalogue.motions[id.index()];
        let full_stride = motion(gait).stride * gaits.height;
        let speed = self.velocity.xz().length();
        let share = (speed * motion(gait).seconds / (FULL_STRIDE_AT * full_stride)).min(1.0).sqrt();
        let clock = Clock::looping(body.clock().phase, speed / (full_stride * share.max(0.1)));

        // Only a motion that has no weight can be replaced without a pop.
        let [first, second] = body.identity.body;
        if second != gait && stride.blend > 0.95 {
            body.begin_blending();
            (body.identity.body[1], stride.blend) = (gait, 0.0);
        } else if second != gait && (stride.blend < 0.05 || share > 0.0) {
            body.identity.body[1] = gait;
        } else if first != still && stride.blend == 1.0 {
            let clock = Clock::looping(self.random.unit(), motion(still).seconds.recip());
            body.set_first(still, clock);
        }
        let changing = motion(body.identity.body[0]).stride > 0.0;
        stride.wanted_blend = if changing { 1.0 } else { share };
        body.set_clock(clock);
    }

    /// What is in their hands.
    pub fn props(&self, gaits: &Gaits, catalogue: &Catalogue) -> PropSet {
        let holding = if self.errand.carrying { gaits.carrying } else { gaits.idle };
        catalogue.motions[self.orders.pose.unwrap_or(holding).index()].props
    }
}
