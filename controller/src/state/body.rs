//! How decisions set a timed state's clocks, fades and gaze.

use std::ops::{Deref, DerefMut};

use glam::Vec3;

use super::evaluate::*;
use super::{Environment, GAZE_RATES, MARKED, NEVER_JUMPED, ON_FOOT, RENEWAL_TICKS, TimedState};
use crate::catalogue::{FaceId, MotionId};
use crate::gaze::GazeTarget;
use crate::record::{Flags, yaw_units};

/// The fastest turn of a head, in radians a second.
const NECK_SPEED: f32 = 5.0;
const BODY: usize = 0;
const FACE: usize = 1;

/// Where a motion is and how fast it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    pub phase: f32,
    /// Phase a second. A negative clock stops at 1 and does not loop.
    rate: f32,
}

impl Clock {
    /// `rate` is in loops a second.
    pub fn looping(phase: f32, rate: f32) -> Self {
        Self { phase, rate }
    }

    pub fn once(phase: f32, rate: f32) -> Self {
        Self { phase, rate: -rate }
    }

    pub fn later(self, seconds: f32) -> Self {
        let phase = self.phase + self.rate.abs() * seconds;
        Self {
            phase: if self.rate < 0.0 { phase.min(1.0) } else { phase - (phase as i32) as f32 },
            ..self
        }
    }

    /// Seconds until a clock that does not loop stops. Zero for a loop.
    pub fn seconds_left(self) -> f32 {
        self.seconds_to(1.0)
    }

    /// The same until it reaches a phase. It is negative once that has passed.
    pub fn seconds_to(self, phase: f32) -> f32 {
        if self.rate < 0.0 { (self.phase - phase) / self.rate } else { 0.0 }
    }
}

/// What a head does.
#[derive(Clone, Copy, Debug)]
pub struct Gaze {
    pub target: GazeTarget,
    /// The share of the turn toward the target.
    pub follow: f32,
    /// Yaw and pitch, added to that turn.
    pub offset: [f32; 2],
    /// How quickly the head catches up, per second.
    pub rate: f32,
}

/// A state that has been run on to the present tick, to be changed.
pub struct Body<'a> {
    state: &'a mut TimedState,
    environment: &'a Environment,
}

impl Deref for Body<'_> {
    type Target = TimedState;

    fn deref(&self) -> &TimedState {
        self.state
    }
}

impl DerefMut for Body<'_> {
    fn deref_mut(&mut self) -> &mut TimedState {
        self.state
    }
}

impl TimedState {
    /// Makes a change at the environment's tick. Says too whether the state had to be replaced.
    #[inline]
    pub(crate) fn edit<R>(
        &mut self,
        environment: &Environment,
        change: impl FnOnce(&mut Body) -> R,
    ) -> (R, bool) {
        let mut after = *self;
        after.run_on(environment.constants.tick);
        let before = after;
        let result = change(&mut Body { state: &mut after, environment });
        let [old, new]: [[u64; 10]; 2] = [before, after].map(bytemuck::cast);
        let is_new = old.iter().zip(new).fold(0, |bits, (old, new)| bits | (old ^ new)) != 0
            || before.since.wrapping_sub(self.since) >= RENEWAL_TICKS;
        if is_new {
            *self = after;
        }
        (result, is_new)
    }

    /// As [`Self::edit`], but in place and with no comparison, so the state always counts as changed.
    #[inline]
    pub(crate) fn rewrite<'a>(&'a mut self, environment: &'a Environment) -> Body<'a> {
        self.run_on(environment.constants.tick);
        Body { state: self, environment }
    }

    /// The same clocks from a later tick. A walker's place is for the walker to set.
    #[inline]
    fn run_on(&mut self, tick: u32) {
        let ticks = tick.wrapping_sub(self.since);
        if ticks == 0 {
            return;
        }
        let seconds = (ticks as f32 * crate::time::TICK_SECONDS).min(LONGEST_SECONDS);
        let ([arousal, shortfall], kept) =
            (self.arousal_after(seconds), self.gaze_error_kept(seconds));
        *self = Self {
            since: tick,
            body_phase: self.body_phases_after(seconds),
            face_phase: self.face_phases_after(seconds).map(|phase| (phase + 0.5) as i32 as u8),
            weights: self.weights_after(seconds).map(|weight| (weight + 0.5) as u8),
            jump_age: u32::from(self.jump_age).saturating_add(ticks).min(NEVER_JUMPED.into()) as u8,
            arousal: arousal as u16,
            shortfall: shortfall as u16,
            gaze_error: self.gaze_error.map(|error| (f32::from(error) * kept) as i16),
            ..*self
        };
    }
}

impl Body<'_> {
    /// Puts them still at a seat, where they catch the mood of this index.
    pub fn sit(&mut self, position: Vec3, yaw: f32, mood_index: usize) {
        (self.identity.position, self.identity.yaw) = (position, yaw_units(yaw));
        (self.velocity, self.turn_rate, self.place) = ([0; 2], 0, (mood_index as u32) << 8);
        self.identity.flags = Flags::default();
    }

    /// Sets a walker's place and yaw, and how each changes in a second.
    pub fn walk(
        &mut self,
        [position, velocity]: [Vec3; 2],
        [yaw, turn_rate]: [f32; 2],
        seat: u32,
        among_seats: bool,
    ) {
        const YAW_UNITS: f32 = 65536.0 / std::f32::consts::TAU;
        (self.identity.position, self.identity.yaw) = (position, (yaw * YAW_UNITS) as i32 as u16);
        self.velocity = [velocity.x, velocity.z].map(|speed| (speed * SPEED_UNIT.recip()) as i16);
        self.turn_rate = (turn_rate * (YAW_UNITS / TURN_UNIT)) as i16;
        let climb = (velocity.y * CLIMB_UNIT.recip()) as i8 as u8;
        self.place = ON_FOOT | (MARKED * u32::from(among_seats)) | seat << 8 | u32::from(climb);
    }

    /// The same past a gate, where they go straight on.
    pub fn walk_in_the_street(&mut self, movement: [Vec3; 2], yaw: f32, for_good: bool) {
        self.walk(movement, [yaw, 0.0], self.home_seat() as u32, for_good);
        self.identity.flags = Flags(Flags::WALKING.0 | Flags::IN_STREET.0);
    }

    /// Takes them out of the venue.
    pub fn leave(&mut self, for_good: bool) {
        (self.identity.flags, self.place) = (Flags::ABSENT, MARKED * u32::from(for_good));
    }

    /// Notes that they have jumped to their place or pose.
    pub fn teleport(&mut self) {
        self.jump_age = 0;
    }

    /// The weight of the second motion.
    pub fn weight(&self) -> f32 {
        f32::from(self.weights[BODY]) / 255.0
    }

    /// Sets that weight, and how it changes in a second.
    pub fn set_weight(&mut self, weight: f32, rate: f32) {
        self.weights[BODY] = (weight * 255.0 + 0.5) as u8;
        self.fade_rates[BODY] = nearest(rate / FADE_UNIT) as i8;
    }

    /// Makes the motion that is playing the first, with all the weight.
    pub fn begin_blending(&mut self) {
        self.play(self.motion(), self.clock(), 0.0);
        self.weights[BODY] = 0;
    }

    /// Plays the first motion alone.
    pub fn end_blending(&mut self) {
        self.play(self.identity.body[0], self.clock_of(0), 0.0);
    }

    pub fn set_first(&mut self, motion: MotionId, clock: Clock) {
        self.identity.body[0] = motion;
        self.set_clock_of(0, clock);
    }

    pub fn eyes(&self) -> Vec3 {
        self.state.eyes()
    }

    pub fn set_eye_height(&mut self, height: f32) {
        self.eye_height = (height / EYE_UNIT) as u8;
    }

    /// The body motion that is playing or fading in.
    pub fn motion(&self) -> MotionId {
        self.identity.body[1]
    }

    pub fn clock(&self) -> Clock {
        self.clock_of(1)
    }

    pub fn set_clock(&mut self, clock: Clock) {
        self.set_clock_of(1, clock);
    }

    /// Seconds until the body's cross-fade ends.
    pub fn fade_left(&self) -> f32 {
        self.fade_left_of(BODY)
    }

    /// Makes the running cross-fades end within `seconds`.
    pub fn hurry(&mut self, seconds: f32) {
        for layer in [BODY, FACE] {
            let needed = f32::from(u8::MAX - self.weights[layer]) / (255.0 * seconds * FADE_UNIT);
            self.fade_rates[layer] = self.fade_rates[layer].max((needed + 0.999) as i8);
        }
    }

    /// Cross-fades to a motion. A fade that still runs would pop, so let it end first.
    /// With no `fade_seconds`, the motion shows at once.
    pub fn play(&mut self, motion: MotionId, clock: Clock, fade_seconds: f32) {
        self.identity.body[0] = self.motion();
        (self.body_phase[0], self.body_rate[0]) = (self.body_phase[1], self.body_rate[1]);
        self.identity.body[1] = motion;
        self.set_clock(clock);
        if !self.start_fade(BODY, fade_seconds) {
            self.set_first(motion, clock);
        }
    }

    /// Cross-fades to a face, unless it is showing already or another is still fading in.
    pub fn show_face(&mut self, face: FaceId, clock: Clock, fade_seconds: f32) {
        if fade_seconds > 0.0 && (self.face[1] == face || self.fade_left_of(FACE) > 0.0) {
            return;
        }
        let new = (face, (clock.phase * 256.0) as u8, (clock.rate / FACE_RATE_UNIT + 0.5) as u8);
        let fades = self.start_fade(FACE, fade_seconds);
        let old = if fades { (self.face[1], self.face_phase[1], self.face_rate[1]) } else { new };
        (self.face, self.face_phase, self.face_rate) =
            ([old.0, new.0], [old.1, new.1], [old.2, new.2]);
    }

    /// Turns the head from where it points now.
    pub fn look(&mut self, gaze: Gaze) {
        let from = self.gaze_after(self.environment, 0.0);
        let lag = GAZE_RATES.iter().filter(|&&rate| rate <= gaze.rate).count().saturating_sub(1);
        self.gaze_point = (gaze.target as usize * GAZE_RATES.len() + lag) as u8;
        self.gaze_follow = (gaze.follow * 255.0) as u8;
        self.gaze_offset = gaze.offset.map(|angle| nearest(angle / OFFSET_UNIT) as i8);
        let to = self.wanted_gaze(self.environment);
        let error = [from[0] - to[0], from[1] - to[1]];
        self.gaze_error = error.map(|angle| (angle * GAZE_UNIT.recip()) as i16);
        let rate = gaze.rate.min(NECK_SPEED / error[0].abs().max(error[1].abs()));
        self.gaze_rate = (rate / GAZE_RATE_UNIT) as u8;
    }

    /// Points the head straight ahead at once.
    pub fn look_ahead(&mut self) {
        (self.gaze_follow, self.gaze_offset, self.gaze_error) = (0, [0; 2], [0; 2]);
    }

    pub fn excitement(&self) -> f32 {
        self.excitement_after(self.environment, 0.0)
    }

    /// Their arousal, how far their excitement falls short of it, and their sympathy.
    pub fn feelings(&self) -> Vec3 {
        Vec3::new(self.arousal.into(), self.shortfall.into(), self.sympathy.into())
            * Vec3::new(65535.0, 65535.0, 255.0).recip()
    }

    pub fn set_excitement(&mut self, level: f32) {
        (self.arousal, self.shortfall) = ((level * 65535.0) as u16, 0);
    }

    /// Takes in a stimulus that closed this share of the gap to full arousal, so many seconds ago.
    /// Excitement follows it within a second or so.
    pub fn arouse(&mut self, share: f32, seconds: f32) {
        let [arousal, shortfall, _] = self.feelings().to_array();
        let (calm, own) = (arousal.max(CALM), (arousal - shortfall).max(CALM));
        let added = (1.0 - calm) * share;
        let raised = calm + added * decay(seconds * AROUSAL_RATE);
        let shortfall = calm - own + added * decay(seconds * EXCITEMENT_RATE);
        (self.arousal, self.shortfall) = ((raised * 65535.0) as u16, (shortfall * 65535.0) as u16);
    }

    /// From 0 to 1.
    pub fn set_sympathy(&mut self, sympathy: f32) {
        self.sympathy = (sympathy * 255.0) as u8;
    }

    fn clock_of(&self, index: usize) -> Clock {
        let rate = f32::from(self.body_rate[index]) * BODY_RATE_UNIT;
        Clock { phase: f32::from(self.body_phase[index]) / 65535.0, rate }
    }

    fn set_clock_of(&mut self, index: usize, clock: Clock) {
        self.body_phase[index] = (clock.phase * 65535.0 + 0.5) as u16;
        self.body_rate[index] = nearest(clock.rate / BODY_RATE_UNIT) as i16;
    }

    fn fade_left_of(&self, layer: usize) -> f32 {
        let rate = f32::from(self.fade_rates[layer]) * (255.0 * FADE_UNIT);
        if rate > 0.0 { f32::from(u8::MAX - self.weights[layer]) / rate } else { 0.0 }
    }

    /// Says whether there is any.
    fn start_fade(&mut self, layer: usize, seconds: f32) -> bool {
        let fades = seconds > 0.0;
        self.weights[layer] = if fades { 0 } else { u8::MAX };
        self.fade_rates[layer] =
            if fades { nearest((seconds * FADE_UNIT).recip()) as i8 } else { 0 };
        fades
    }
}

/// What a cast then cuts to the nearest whole number.
fn nearest(value: f32) -> f32 {
    value + 0.5_f32.copysign(value)
}
