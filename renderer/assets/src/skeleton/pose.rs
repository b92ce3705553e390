//! Posing on the CPU: the plain twin of the renderer's pose passes.

use std::ops::Index;

use glam::{Quat, Vec3};
use stadium_controller::Record;

use super::{BONES, Bone, Clip, Skeleton, Transform};

/// The share of the gaze's yaw that the neck takes.
pub const NECK_SHARE: f32 = 0.5;

/// Posed bones, in the person's space. Index it by [`Bone`].
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// As many as the tier has. Each translation is the joint's position.
    pub bones: Vec<Transform>,
}

impl Index<Bone> for Pose {
    type Output = Transform;

    fn index(&self, bone: Bone) -> &Transform {
        &self.bones[bone.index()]
    }
}

impl Pose {
    /// The first `tier` bones of a record, given the clips that it names. For each bone:
    ///
    /// 1. Sample the two face clips if it is a face bone, or else the two body clips, and
    ///    [blend](Transform::blend) them by the record's weight.
    /// 2. Put the gaze before the head's local rotation, as `Ry(yaw) * Rx(-pitch)`, and
    ///    `Ry(NECK_SHARE * yaw)` before the neck's.
    /// 3. Put the parent's posed transform before it.
    pub fn of_record(record: &Record, body: [&Clip; 2], face: [&Clip; 2], tier: usize) -> Self {
        let body_phase = record.body_phase.map(|phase| f32::from(phase) / 65535.0);
        let face_phase = record.face_phase.map(|phase| f32::from(phase) / 255.0);
        let [yaw, pitch] = record.gaze_radians();
        Self::from_local(tier, |bone| {
            let (clips, phases, weight) = if bone.is_face() {
                (face, face_phase, record.face_weight)
            } else {
                (body, body_phase, record.body_weight)
            };
            let [old, new] = [0, 1].map(|slot| clips[slot].sample(bone, phases[slot]));
            let local = old.blend(&new, f32::from(weight) / 255.0);
            let gaze = match bone {
                Bone::HEAD => Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch),
                Bone::NECK => Quat::from_rotation_y(NECK_SHARE * yaw),
                _ => Quat::IDENTITY,
            };
            Transform::new(gaze * local.rotation, local.translation)
        })
    }

    /// Every bone of one clip, at a phase from 0 to 1.
    pub fn of_clip(clip: &Clip, phase: f32) -> Self {
        Self::from_local(BONES, |bone| clip.sample(bone, phase))
    }

    /// The first `tier` bones, from each one's transform relative to its parent.
    pub fn from_local(tier: usize, local: impl Fn(Bone) -> Transform) -> Self {
        let mut bones: Vec<Transform> = Vec::with_capacity(BONES);
        for bone in Bone::all().take(tier) {
            let parent = bone.parent().map_or(Transform::default(), |parent| bones[parent.index()]);
            bones.push(parent * local(bone));
        }
        Self { bones }
    }

    /// Where one bone takes a point of the rest pose. A bone beyond the tier acts as its heir.
    pub fn carry(&self, skeleton: &Skeleton, bone: Bone, point: Vec3) -> Vec3 {
        let bone = bone.in_tier(self.bones.len());
        self[bone].point(point - skeleton[bone])
    }

    /// Where a point of the rest pose goes under weights that sum to 1.
    pub fn skin(&self, skeleton: &Skeleton, point: Vec3, weights: &[(Bone, f32)]) -> Vec3 {
        weights.iter().map(|&(bone, weight)| self.carry(skeleton, bone, point) * weight).sum()
    }
}
