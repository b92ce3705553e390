//! From a timed state to a record, one person at a time. It uses only operations that round alike
//! everywhere, and `simd.rs` repeats them in the same order.

use glam::Vec3;

use super::{Environment, GAZE_POINTS, Identity, NEVER_JUMPED, ON_FOOT, TimedState};
use crate::record::{Flags, Record};
use crate::time::TICK_SECONDS;

/// How fast arousal decays, and how fast excitement catches up with it, per second.
pub const AROUSAL_RATE: f32 = 1.0 / 9.0;
pub const EXCITEMENT_RATE: f32 = 1.6;
/// Nobody is less excited than this.
pub const CALM: f32 = 0.05;
/// How far a head turns from the body, in radians: yaw, then pitch.
pub const NECK_LIMITS: [f32; 2] = [1.3, 0.7];

/// What one step of each field stands for: phase a second, weight a second, radians, radians, per
/// second, metres, yaw units a second, and metres a second on the level and upward.
pub const BODY_RATE_UNIT: f32 = 1.0 / 4096.0;
pub const FACE_RATE_UNIT: f32 = 1.0 / 128.0;
pub const FADE_UNIT: f32 = 1.0 / 8.0;
pub const GAZE_UNIT: f32 = std::f32::consts::PI / 32768.0;
pub const OFFSET_UNIT: f32 = 1.0 / 64.0;
pub const GAZE_RATE_UNIT: f32 = 1.0 / 16.0;
pub const EYE_UNIT: f32 = 1.0 / 64.0;
pub const TURN_UNIT: f32 = 2.0;
pub const SPEED_UNIT: f32 = 1.0 / 4096.0;
pub const CLIMB_UNIT: f32 = 1.0 / 120.0;

/// No clock overflows within this many seconds.
pub const LONGEST_SECONDS: f32 = 4000.0;
/// Bounds the tangents given to the arctangent's cubic, which is within 0.004 rad up to here.
pub const MAX_TANGENT: f32 = 0.8;
pub const ATAN_CUBIC: [f32; 2] = [0.99, 0.235];
/// Eases the gaze back to the front as its target passes behind, where it would otherwise flip.
pub const BEHIND_EASING: f32 = 0.02;
/// Keeps a target at the head from dividing by zero, in square metres.
pub const NEAREST_TARGET: f32 = 1e-2;
/// Brings a parabola to within 0.001 of a sine.
pub const SINE_FIT: [f32; 2] = [0.775, 0.225];

impl TimedState {
    /// The person at the moment of an environment.
    pub fn record(&self, environment: &Environment) -> Record {
        self.record_after(environment, 0.0)
    }

    /// The person this many seconds later, or earlier, if they and the environment stay as they are.
    pub fn record_after(&self, environment: &Environment, seconds: f32) -> Record {
        let Identity { position, id, yaw, model, body, props, palette, pattern, card, flags } =
            self.identity_after(environment, seconds);
        let seconds = self.seconds_old(environment, seconds);
        let [body_weight, face_weight] = self.weights_after(seconds).map(|weight| weight as u8);
        Record {
            position,
            id,
            yaw,
            model,
            body,
            props,
            palette,
            pattern,
            card,
            flags,
            body_phase: self.body_phases_after(seconds),
            face_phase: self.face_phases_after(seconds).map(|phase| phase as i32 as u8),
            face: self.face,
            gaze: self.gaze_after(environment, seconds).map(|it| (it * GAZE_UNIT.recip()) as i16),
            body_weight,
            face_weight,
            excitement: (self.excitement_after(environment, seconds) * 255.0) as u8,
            reserved: 0,
        }
    }

    #[inline]
    pub(crate) fn identity_after(&self, environment: &Environment, seconds: f32) -> Identity {
        let mut identity = Identity { flags: self.flags(environment), ..self.identity };
        if self.place & ON_FOOT != 0 {
            let seconds = self.seconds_old(environment, seconds);
            let turn = (f32::from(self.turn_rate) * TURN_UNIT * seconds) as i32 as u16;
            identity.position += self.velocity() * seconds;
            identity.yaw = identity.yaw.wrapping_add(turn);
        }
        identity
    }

    pub(crate) fn flags(&self, environment: &Environment) -> Flags {
        let jumped = self.since.wrapping_sub(self.jump_age.into());
        let is_recent = jumped.wrapping_sub(environment.constants.previous_tick) as i32 >= 0;
        let mut flags = self.identity.flags;
        flags.set(Flags::TELEPORTED, self.jump_age != NEVER_JUMPED && is_recent);
        flags
    }

    /// Its age, so many seconds after the moment of an environment.
    fn seconds_old(&self, Environment { constants, .. }: &Environment, seconds: f32) -> f32 {
        let ticks = constants.tick.wrapping_sub(self.since) as i32 as f32 + constants.fraction;
        (ticks * TICK_SECONDS + seconds).clamp(0.0, LONGEST_SECONDS)
    }

    fn velocity(&self) -> Vec3 {
        let [x, z] = self.velocity.map(|speed| f32::from(speed) * SPEED_UNIT);
        Vec3::new(x, f32::from(self.place as i8) * CLIMB_UNIT, z)
    }

    pub(super) fn body_phases_after(&self, seconds: f32) -> [u16; 2] {
        [0, 1].map(|clock| {
            let rate = f32::from(self.body_rate[clock]);
            let phase = f32::from(self.body_phase[clock])
                + rate.abs() * (seconds * (65536.0 * BODY_RATE_UNIT));
            (if rate < 0.0 { phase.min(65535.0) } else { phase }) as i32 as u16
        })
    }

    /// In 256ths, before they wrap.
    pub(super) fn face_phases_after(&self, seconds: f32) -> [f32; 2] {
        let steps = seconds * (256.0 * FACE_RATE_UNIT);
        [0, 1].map(|clock| {
            f32::from(self.face_phase[clock]) + f32::from(self.face_rate[clock]) * steps
        })
    }

    /// From 0 to 255.
    pub(super) fn weights_after(&self, seconds: f32) -> [f32; 2] {
        let steps = seconds * (255.0 * FADE_UNIT);
        [0, 1].map(|layer| {
            (f32::from(self.weights[layer]) + f32::from(self.fade_rates[layer]) * steps)
                .clamp(0.0, 255.0)
        })
    }

    /// In 65,535ths.
    pub(super) fn arousal_after(&self, seconds: f32) -> [f32; 2] {
        [
            f32::from(self.arousal) * decay(seconds * AROUSAL_RATE),
            f32::from(self.shortfall) * decay(seconds * EXCITEMENT_RATE),
        ]
    }

    pub(super) fn excitement_after(&self, environment: &Environment, seconds: f32) -> f32 {
        let [arousal, shortfall] = self.arousal_after(seconds);
        let mood = environment.moods.get(self.mood_index()).copied().unwrap_or(0);
        let caught = f32::from(self.sympathy) * f32::from(mood) * (1.0 / 65025.0);
        ((arousal - shortfall) * (1.0 / 65535.0)).max(caught).max(CALM)
    }

    /// The level that their excitement is rising to.
    pub(crate) fn arousal(&self, environment: &Environment) -> f32 {
        self.arousal_after(self.seconds_old(environment, 0.0))[0] / 65535.0
    }

    /// The share of [`Self::gaze_error`] that is left.
    pub(super) fn gaze_error_kept(&self, seconds: f32) -> f32 {
        decay(f32::from(self.gaze_rate) * (seconds * GAZE_RATE_UNIT))
    }

    pub(super) fn gaze_after(&self, environment: &Environment, seconds: f32) -> [f32; 2] {
        let (wanted, kept) =
            (self.wanted_gaze(environment), self.gaze_error_kept(seconds) * GAZE_UNIT);
        [0, 1].map(|axis| {
            within(wanted[axis] + f32::from(self.gaze_error[axis]) * kept, NECK_LIMITS[axis])
        })
    }

    pub(super) fn wanted_gaze(&self, environment: &Environment) -> [f32; 2] {
        let point = environment.constants.gaze_points[usize::from(self.gaze_point) % GAZE_POINTS];
        let [x, y, z] = [0, 1, 2].map(|axis| point[axis] - self.eyes()[axis]);
        let [sin, cos] = [0, 16384].map(|ahead| sine(self.identity.yaw.wrapping_add(ahead)));
        let (left, ahead) = (x * cos - z * sin, x * sin + z * cos);
        let range_squared = left * left + ahead * ahead + NEAREST_TARGET;
        let range = range_squared.sqrt();
        // The tangent of half the yaw is left / (range + ahead), which needs no quadrant test.
        let front = range + ahead;
        let half_yaw = atan(left * front / (front * front + range_squared * BEHIND_EASING));
        let (toward, follow) =
            ([half_yaw + half_yaw, atan(y / range)], f32::from(self.gaze_follow) * (1.0 / 255.0));
        [0, 1].map(|axis| {
            within(
                toward[axis] * follow + f32::from(self.gaze_offset[axis]) * OFFSET_UNIT,
                NECK_LIMITS[axis],
            )
        })
    }

    pub(super) fn eyes(&self) -> Vec3 {
        let feet = self.identity.position;
        feet.with_y(feet.y + f32::from(self.eye_height) * EYE_UNIT)
    }
}

/// Nearly `exp(-exponent)`. The floor keeps the squares from becoming subnormal, which is slow.
pub fn decay(exponent: f32) -> f32 {
    (0..4).fold((1.0 - exponent * (1.0 / 16.0)).max(0.25), |share, _| share * share)
}

/// Of an angle in 65,536ths of a turn.
fn sine(angle: u16) -> f32 {
    let half_turns = f32::from(angle as i16) * (1.0 / 32768.0);
    let parabola = half_turns * (4.0 - half_turns.abs() * 4.0);
    parabola * (parabola.abs() * SINE_FIT[1] + SINE_FIT[0])
}

fn atan(tangent: f32) -> f32 {
    let tangent = within(tangent, MAX_TANGENT);
    tangent * (ATAN_CUBIC[0] - tangent * tangent * ATAN_CUBIC[1])
}

fn within(value: f32, limit: f32) -> f32 {
    value.max(-limit).min(limit)
}
