//! A pose with every joint bent. At rest a straight arm needs no elbow, so LODs are made and
//! judged in this pose too.

use glam::{Quat, Vec3};

use super::surface::Surface;
use crate::figure::Vertex;
use crate::skeleton::{BONES, Bone, Finger, Pose, Side, Skeleton, Transform};

/// Bone (of a pair, the left), axis and angle in radians.
const BENDS: [(Bone, Vec3, f32); 16] = [
    (Bone::CHEST, Vec3::X, 0.1),
    (Bone::SPINE, Vec3::X, 0.05),
    (Bone::HEAD, Vec3::Y, 0.4),
    (Bone::NECK, Vec3::Y, 0.2),
    (Bone::JAW, Vec3::X, 0.2),
    (Bone::LID_L, Vec3::X, 0.3),
    (Bone::UPPER_ARM_L, Vec3::Z, 0.7),
    (Bone::SHOULDER_L, Vec3::Z, 0.35),
    (Bone::FOREARM_L, Vec3::new(-1.0, -1.0, 0.0), 1.2),
    (Bone::ELBOW_L, Vec3::new(-1.0, -1.0, 0.0), 0.6),
    (Bone::THUMB_1_L, Vec3::new(-1.0, 1.0, 0.0), -0.6),
    (Bone::THUMB_2_L, Vec3::new(1.0, 1.0, 0.0), 0.9),
    (Bone::THIGH_L, Vec3::X, -1.2),
    (Bone::HIP_L, Vec3::X, -0.6),
    (Bone::SHIN_L, Vec3::X, 1.2),
    (Bone::KNEE_L, Vec3::X, 0.6),
];
const KNUCKLE_BEND: f32 = 0.6;

pub struct BentPose<'a> {
    pub skeleton: &'a Skeleton,
    pose: Pose,
}

impl<'a> BentPose<'a> {
    pub fn new(skeleton: &'a Skeleton) -> Self {
        let knuckles = Finger::ALL[1..].iter().flat_map(|finger| finger.bones(Side::Left));
        let mut rotations = [Quat::IDENTITY; BONES];
        for (bone, axis, angle) in
            BENDS.into_iter().chain(knuckles.map(|bone| (bone, Vec3::NEG_Z, KNUCKLE_BEND)))
        {
            let left = Quat::from_axis_angle(axis.normalize(), angle);
            rotations[bone.on(Side::Right).index()] =
                Quat::from_xyzw(left.x, -left.y, -left.z, left.w);
            rotations[bone.index()] = left;
        }
        let local = |bone: Bone| Transform::new(rotations[bone.index()], skeleton.offset(bone));
        Self { skeleton, pose: Pose::from_local(BONES, local) }
    }

    /// Where a vertex goes when only `tier` bones are posed.
    pub fn bend(&self, vertex: &Vertex, tier: usize) -> Vec3 {
        let shares = vertex.bones.into_iter().zip(vertex.weights).filter(|share| share.1 > 0.0);
        shares
            .map(|(bone, weight)| {
                self.pose.carry(self.skeleton, Bone(bone).in_tier(tier), vertex.position) * weight
            })
            .sum()
    }

    /// A surface's triangles, bent.
    pub fn bend_all(&self, surface: &Surface, tier: usize) -> Vec<[Vec3; 3]> {
        let bent: Vec<_> = surface.points.iter().map(|p| self.bend(&p.vertex, tier)).collect();
        surface.triangles.iter().map(|corners| corners.map(|c| bent[c as usize])).collect()
    }
}
