//! One person's lane of the store: how decisions set the clocks, fades and gaze that the sweep runs.

use bytemuck::Zeroable;
use glam::Vec3;

use super::Identity;
use super::block::{BODY, Block, CALM, FACE, LANES, UPPER_HALF, arousal_kept};
use super::sweep_scalar;
use crate::catalogue::{FaceId, MotionId};
use crate::event::GazeTarget;
use crate::record::yaw_units;

/// Where a motion is and how fast it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Clock {
    pub phase: f32,
    /// As in [`Block::body_rate`].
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
        Self { phase: sweep_scalar::advance(self.phase, self.rate, seconds), ..self }
    }

    /// Seconds until a clock that does not loop stops. Zero for a loop.
    pub fn seconds_left(self) -> f32 {
        if self.rate < 0.0 { (self.phase - 1.0) / self.rate } else { 0.0 }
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

const FIELDS: usize = size_of::<Block>() / size_of::<[u32; LANES]>();

/// A copy of one person's lane, to carry to another zone.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct BodyState {
    pub identity: Identity,
    fields: [u32; FIELDS],
}

/// Borrows one person from [`super::People`].
pub struct Body<'a> {
    pub(super) block: &'a mut Block,
    pub(super) lane: usize,
    pub identity: &'a mut Identity,
}

impl Body<'_> {
    /// Puts the feet at `position`, with the eyes `eye_height` above them.
    pub fn place(&mut self, position: Vec3, yaw: f32, eye_height: f32) {
        self.identity.position = position;
        self.identity.yaw = yaw_units(yaw);
        self.block.head[0][self.lane] = position.x;
        self.block.head[2][self.lane] = position.z;
        self.set_eye_height(eye_height);
        self.block.facing.set(self.lane, yaw.sin_cos().into());
    }

    /// Moves a walker, and sets the weight of their second motion. The head's idea of where it is
    /// stays behind until [`Self::place`].
    #[inline]
    pub fn shift(&mut self, position: Vec3, yaw: f32, weight: f32) {
        self.identity.position = position;
        self.identity.yaw = (yaw * (65536.0 / std::f32::consts::TAU)) as i32 as u16;
        self.block.layers[BODY].weight[self.lane] = weight;
    }

    /// Makes the motion that is playing the first, and leaves the weights to [`Self::shift`].
    pub fn begin_blending(&mut self) {
        self.play(self.motion(), self.clock(), 0.0);
        self.block.layers[BODY].weight[self.lane] = 0.0;
    }

    /// Leaves the weights to [`Self::shift`].
    pub fn stop_fade(&mut self) {
        self.block.fade_rate.set_one(self.lane, BODY, 0.0);
    }

    /// The weight of the second motion.
    pub fn weight(&self) -> f32 {
        self.block.layers[BODY].weight[self.lane]
    }

    /// Plays the first motion alone.
    pub fn end_blending(&mut self) {
        self.play(self.identity.body[0], self.clock_of(BODY, 0), 0.0);
    }

    pub fn set_first(&mut self, motion: MotionId, clock: Clock) {
        self.identity.body[0] = motion;
        self.set_clock_of(BODY, 0, clock);
    }

    pub fn state(&self) -> BodyState {
        let fields: &[[u32; LANES]; FIELDS] = bytemuck::cast_ref(self.block);
        BodyState {
            identity: *self.identity,
            fields: std::array::from_fn(|i| fields[i][self.lane]),
        }
    }

    pub fn restore(&mut self, state: &BodyState) {
        let fields: &mut [[u32; LANES]; FIELDS] = bytemuck::cast_mut(self.block);
        fields.iter_mut().zip(state.fields).for_each(|(lanes, field)| lanes[self.lane] = field);
        *self.identity = state.identity;
    }

    pub fn eyes(&self) -> Vec3 {
        Vec3::from(self.block.head.map(|axis| axis[self.lane]))
    }

    pub fn set_eye_height(&mut self, height: f32) {
        self.block.head[1][self.lane] = self.identity.position.y + height;
    }

    /// The body motion that is playing or fading in.
    pub fn motion(&self) -> MotionId {
        self.identity.body[1]
    }

    pub fn clock(&self) -> Clock {
        self.clock_of(BODY, 1)
    }

    pub fn set_clock(&mut self, clock: Clock) {
        self.set_clock_of(BODY, 1, clock);
    }

    /// Seconds until the body's cross-fade ends.
    pub fn fade_left(&self) -> f32 {
        self.fade_left_of(BODY)
    }

    /// Makes the running cross-fades end within `seconds`.
    pub fn hurry(&mut self, seconds: f32) {
        let rates = self.block.fade_rate.get(self.lane);
        let needed = |layer: usize| (1.0 - self.block.layers[layer].weight[self.lane]) / seconds;
        let rates = [BODY, FACE].map(|layer| rates[layer].max(needed(layer)));
        self.block.fade_rate.set(self.lane, rates);
    }

    /// Cross-fades to a motion. A fade that still runs would pop, so let it end first.
    /// With no `fade_seconds`, the motion shows at once.
    pub fn play(&mut self, motion: MotionId, clock: Clock, fade_seconds: f32) {
        let previous = if fade_seconds > 0.0 { self.motion() } else { motion };
        self.identity.body = [previous, motion];
        self.start(BODY, clock, fade_seconds);
    }

    /// Cross-fades to a face, unless it is showing already or another is still fading in.
    pub fn show_face(&mut self, face: FaceId, clock: Clock, fade_seconds: f32) {
        let [target, _, _, showing] = self.block.faces_and_target[self.lane].to_le_bytes();
        let fades = fade_seconds > 0.0;
        if fades && (showing == face.0 || self.fade_left_of(FACE) > 0.0) {
            return;
        }
        self.block.faces_and_target[self.lane] =
            u32::from_le_bytes([target, 0, if fades { showing } else { face.0 }, face.0]);
        self.start(FACE, clock, fade_seconds);
    }

    pub fn look(&mut self, gaze: Gaze) {
        let (block, lane) = (&mut *self.block, self.lane);
        block.faces_and_target[lane] =
            block.faces_and_target[lane] & UPPER_HALF | gaze.target as u32;
        block.gaze_manner.set(lane, [gaze.follow, gaze.rate]);
        // A gaze that closed in on exactly zero would end in subnormal numbers, which are slow.
        block.gaze_offset.set(lane, gaze.offset.map(|offset| offset + 1e-6));
    }

    pub fn excitement(&self) -> f32 {
        self.block.excitement[self.lane]
    }

    pub fn set_excitement(&mut self, level: f32) {
        self.block.excitement[self.lane] = level.clamp(CALM, 1.0);
        self.block.arousal[self.lane] = level.clamp(CALM, 1.0);
    }

    /// Sets the excitement to what will be left of the arousal, which the sweep then decays.
    pub fn foresee_excitement(&mut self, seconds: f32) {
        self.block.excitement[self.lane] =
            (self.block.arousal[self.lane] * arousal_kept(seconds)).max(CALM);
    }

    /// Closes this share of the gap to full arousal. Excitement follows within a second or so.
    pub fn arouse(&mut self, share: f32) {
        let arousal = &mut self.block.arousal[self.lane];
        *arousal += (1.0 - *arousal) * share.clamp(0.0, 1.0);
    }

    /// See [`Block::sympathy`]. At zero a person neither catches the mood nor adds to it.
    pub fn set_sympathy(&mut self, sympathy: f32) {
        self.block.sympathy[self.lane] = sympathy;
    }

    fn clock_of(&self, layer: usize, index: usize) -> Clock {
        let (block, lane) = (&*self.block, self.lane);
        let rate = if layer == BODY {
            block.body_rate[index][lane]
        } else {
            block.face_rate.get(lane)[index]
        };
        Clock { phase: block.layers[layer].phase[index][lane], rate }
    }

    fn set_clock_of(&mut self, layer: usize, index: usize, clock: Clock) {
        self.block.layers[layer].phase[index][self.lane] = clock.phase;
        match layer {
            BODY => self.block.body_rate[index][self.lane] = clock.rate,
            _ => self.block.face_rate.set_one(self.lane, index, clock.rate),
        }
    }

    fn fade_left_of(&self, layer: usize) -> f32 {
        let left = 1.0 - self.block.layers[layer].weight[self.lane];
        let rate = self.block.fade_rate.get(self.lane)[layer];
        if left > 0.0 && rate > 0.0 { left / rate } else { 0.0 }
    }

    fn start(&mut self, layer: usize, clock: Clock, fade_seconds: f32) {
        let fades = fade_seconds > 0.0;
        self.set_clock_of(layer, 0, if fades { self.clock_of(layer, 1) } else { clock });
        self.set_clock_of(layer, 1, clock);
        self.block.layers[layer].weight[self.lane] = f32::from(!fades);
        self.block.fade_rate.set_one(
            self.lane,
            layer,
            if fades { fade_seconds.recip() } else { 0.0 },
        );
    }
}
