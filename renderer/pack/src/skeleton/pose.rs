//! Posing on the CPU: the reference implementation of the renderer's pose passes.

use std::ops::Index;

use glam::{Quat, Vec3};
use stadium_controller::Record;

use super::{BONES, Bone, Clip, Skeleton, Transform};

/// The share of the gaze's yaw that the neck takes.
pub const NECK_SHARE: f32 = 0.5;

/// The shares of its yaw and its pitch by which the eyes lead the head. The lids take that pitch.
pub const EYE_SHARES: [f32; 2] = [0.18, 0.3];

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
    ///    `Ry(NECK_SHARE * yaw)` before the neck's. The eyes and the lids take their
    ///    [shares](EYE_SHARES) likewise.
    /// 3. Put the parent's posed transform before it.
    pub fn of_record(record: &Record, body: [&Clip; 2], face: [&Clip; 2], tier: usize) -> Self {
        let body_phase = record.body_phase.map(|phase| f32::from(phase) / 65535.0);
        let face_phase = record.face_phase.map(|phase| f32::from(phase) / 255.0);
        let [yaw, pitch] = record.gaze_radians();
        let lids = Quat::from_rotation_x(-EYE_SHARES[1] * pitch);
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
                Bone::EYE_L | Bone::EYE_R => Quat::from_rotation_y(EYE_SHARES[0] * yaw) * lids,
                Bone::LID_L | Bone::LID_R => lids,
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

    /// Where one bone takes a point of the rest pose. A bone beyond the tier acts as its fallback.
    pub fn carry(&self, skeleton: &Skeleton, bone: Bone, point: Vec3) -> Vec3 {
        let bone = bone.in_tier(self.bones.len());
        self[bone].point(point - skeleton[bone])
    }

    /// Where a point of the rest pose goes under weights that sum to 1.
    pub fn skin(&self, skeleton: &Skeleton, point: Vec3, weights: &[(Bone, f32)]) -> Vec3 {
        weights.iter().map(|&(bone, weight)| self.carry(skeleton, bone, point) * weight).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;
    use crate::skeleton::{Build, Finger, Side, TIERS};

    fn skeleton() -> Skeleton {
        Skeleton::new(1.7, Build::Woman)
    }

    /// The rest pose at phase 0, and at phase 1 these bones a quarter turn about +X.
    fn turning(bones: &[Bone]) -> Clip {
        let mut clip = Clip::rest(&skeleton());
        for bone in bones {
            clip.frames[1][bone.index()].rotation = Quat::from_rotation_x(FRAC_PI_2);
        }
        clip
    }

    fn degrees(pose: &Pose, bone: Bone) -> i32 {
        pose[bone].rotation.to_scaled_axis().x.to_degrees().round() as i32
    }

    #[test]
    fn the_rest_pose_moves_no_point_at_any_tier() {
        let (skeleton, rest) = (skeleton(), turning(&[]));
        let tip = skeleton.fingertip(Finger::Ring, Side::Left);
        for tier in TIERS {
            let pose = Pose::of_record(&Record::default(), [&rest; 2], [&rest; 2], tier);
            let posed = pose.skin(&skeleton, tip, &[(Bone::RING_3_L, 0.7), (Bone::HEAD, 0.3)]);
            assert_eq!(pose.bones.len(), tier.min(BONES));
            assert!(posed.distance(tip) < 1e-5);
        }
    }

    #[test]
    fn the_face_and_the_body_each_follow_their_own_clocks_and_weights() {
        let (rest, both) = (turning(&[]), turning(&[Bone::JAW, Bone::THIGH_L]));
        let mut record = Record::default();
        (record.body_phase, record.body_weight) = ([0, u16::MAX], 128);
        (record.face_phase, record.face_weight) = ([0, u8::MAX], 255);
        let pose = Pose::of_record(&record, [&rest, &both], [&rest, &both], BONES);
        assert_eq!([degrees(&pose, Bone::FOOT_L), degrees(&pose, Bone::JAW)], [45, 90]);
    }

    #[test]
    fn a_blend_ignores_the_signs_of_its_quaternions() {
        let turned = Transform::new(-Quat::from_rotation_x(1.0), Vec3::ZERO);
        let half = Transform::default().blend(&turned, 0.5).rotation;
        assert!(half.angle_between(Quat::from_rotation_x(0.5)) < 1e-3);
    }

    #[test]
    fn a_positive_gaze_looks_left_and_up() {
        let (rest, record) = (turning(&[]), Record { gaze: [8192, 4096], ..Record::default() });
        let pose = Pose::of_record(&record, [&rest; 2], [&rest; 2], BONES);
        let [head, neck] = [Bone::HEAD, Bone::NECK].map(|bone| pose[bone].rotation * Vec3::Z);
        assert!((head.x.atan2(head.z).to_degrees() - 45.0).abs() < 0.01);
        assert!((head.y.asin().to_degrees() - 22.5).abs() < 0.01);
        assert!((neck.x.atan2(neck.z).to_degrees() - 22.5).abs() < 0.01);
        let [eye, lid] = [Bone::EYE_R, Bone::LID_R].map(|bone| pose[bone].rotation * Vec3::Z);
        assert!(eye.x > head.x && eye.y > head.y + 0.05 && (lid.y - eye.y).abs() < 0.01);
    }
}
