//! Follow-through: hair, flags and towels.
//!
//! Nothing is simulated. Each link points where its carrier's movement of a moment ago would pull
//! it, and links further out are later. So a loop closes exactly and needs no settling.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use stadium_controller::catalogue::Motion;

use super::Bones;
use crate::motions::curve::{Moment, ease};
use crate::skeleton::{Bone, Grip, Skeleton, Transform};

const GRAVITY: Vec3 = vec3(0.0, -9.8, 0.0);
/// In metres a second. It keeps a flag out to the side when its pole is still.
const BREEZE: Vec3 = vec3(-0.35, 0.0, -0.25);

pub fn trail(frames: &mut [Bones], motion: &Motion, skeleton: &Skeleton) {
    let solved = frames.to_vec();
    let spans = frames.len() - usize::from(!motion.looping);
    for (frame, bones) in frames.iter_mut().enumerate() {
        let now = Moment { phase: frame as f32 / spans as f32, looping: motion.looping };
        let history =
            FrameHistory { frames: &solved, spans, seconds: motion.seconds, skeleton, now };
        history.hair(bones);
        history.flag(bones);
        history.towel(bones);
    }
}

/// The solved frames, seen from one of them.
struct FrameHistory<'a> {
    frames: &'a [Bones],
    spans: usize,
    seconds: f32,
    skeleton: &'a Skeleton,
    now: Moment,
}

impl FrameHistory<'_> {
    fn hair(&self, bones: &mut Bones) {
        let [head, chest] = [Bone::HEAD, Bone::CHEST].map(|bone| bones[bone.index()].rotation);
        for (bone, settled, delay) in [(Bone::HAIR_1, 0.15, 0.06), (Bone::HAIR_2, 0.85, 0.13)] {
            let hanging = head.slerp(chest, settled);
            let (velocity, acceleration) = self.movement(Bone::HEAD, bone, delay);
            let pull = hanging.conjugate() * (-acceleration - 4.0 * velocity) * 0.06;
            // It can't swing forward, into the neck. A drop throws it out behind.
            let swing = vec3(pull.x, 0.0, (pull.z - pull.y).min(0.0)).clamp_length_max(0.45);
            let swing = Quat::from_rotation_arc(Vec3::NEG_Y, (swing - Vec3::Y).normalize());
            self.link(bones, bone, hanging * swing);
        }
    }

    /// The cloth swings about the pole to stream behind it, and a ripple runs along it.
    fn flag(&self, bones: &mut Bones) {
        let axes = self.prop_axes(Grip::FLAG);
        let mut rotation = bones[Bone::PROP.index()].rotation;
        let pole = rotation * axes * Vec3::Y;
        let ripples = (self.seconds * 2.5).round() as u8;
        for (link, bone) in [Bone::FLAG_1, Bone::FLAG_2, Bone::FLAG_3].into_iter().enumerate() {
            let link = link as f32;
            let (velocity, _) = self.movement(Bone::PROP, Bone::FLAG_1, 0.02 + 0.06 * link);
            let stream = (BREEZE - velocity + GRAVITY * 0.04).reject_from_normalized(pole);
            let cloth = rotation * axes * Vec3::Z;
            let angle = cloth.cross(stream).dot(pole).atan2(cloth.dot(stream));
            let angle = if link == 0.0 { angle } else { angle.clamp(-0.9, 0.9) };
            let ripple = (0.12 + 0.14 * link) * self.now.cosine(ripples, 0.3 * link);
            rotation = Quat::from_axis_angle(pole, angle + ripple) * rotation;
            self.link(bones, bone, rotation);
        }
    }

    /// The towel hangs along the pull of gravity and of the fist's swing.
    fn towel(&self, bones: &mut Bones) {
        let length = self.prop_axes(Grip::TOWEL) * Vec3::Y;
        let mut rotation = bones[Bone::PROP.index()].rotation;
        for (bone, delay) in [(Bone::TOWEL_1, 0.03), (Bone::TOWEL_2, 0.08)] {
            let (_, acceleration) = self.movement(Bone::PROP, Bone::PROP, delay);
            let pull = (GRAVITY - 5.0 * acceleration).normalize_or(Vec3::NEG_Y);
            rotation = Quat::from_rotation_arc(rotation * length, pull) * rotation;
            self.link(bones, bone, rotation);
        }
    }

    fn prop_axes(&self, grip: Grip) -> Quat {
        grip.to_rest(self.skeleton).to_scale_rotation_translation().1
    }

    fn link(&self, bones: &mut Bones, bone: Bone, rotation: Quat) {
        let parent = bones[bone.parent().unwrap_or_default().index()];
        bones[bone.index()] = Transform::new(rotation, parent.point(self.skeleton.offset(bone)));
    }

    /// The velocity and acceleration, `delay` seconds ago, of a joint fixed to `carrier`. They
    /// fade at the ends of a motion that does not loop, so that it starts and stops at rest.
    fn movement(&self, carrier: Bone, joint: Bone, delay: f32) -> (Vec3, Vec3) {
        let offset = self.skeleton[joint] - self.skeleton[carrier];
        let position = |frame: f32| {
            let count = self.frames.len() as f32;
            let frame = if self.now.looping {
                frame.rem_euclid(count)
            } else {
                frame.clamp(0.0, count - 1.0)
            };
            self.frames[frame as usize][carrier.index()].point(offset)
        };
        let at = self.now.earlier(delay / self.seconds).phase * self.spans as f32;
        let [before, middle, after] = [-1.0, 0.0, 1.0].map(|step| {
            let frame = at.floor() + step;
            position(frame).lerp(position(frame + 1.0), at - at.floor())
        });
        let rate = self.spans as f32 / self.seconds;
        let fade = if self.now.looping { 1.0 } else { ease(3.0 * (self.now.phase * PI).sin()) };
        (fade * (after - before) * rate / 2.0, fade * (after + before - 2.0 * middle) * rate * rate)
    }
}
