//! The rotations of an arm or a leg that reaches a point.

use glam::{Mat3, Quat, Vec3};

use super::Rig;
use crate::skeleton::{Bone, Limb};

/// A limb stops just short of straight, where its joint would snap.
pub const FULL_REACH: f32 = 0.997;

/// A limb that spans `reach`, or as much of it as it can, with the middle joint toward `pole`.
pub fn limb_reaching(reach: Vec3, lengths: [f32; 2], pole: Vec3) -> Limb {
    let full = lengths[0] + lengths[1];
    Limb::solve(reach, reach.length().clamp(0.2 * full, FULL_REACH * full), lengths, pole)
}

impl Rig<'_> {
    pub fn limb_lengths(&self, [root, middle, end]: [Bone; 3]) -> [f32; 2] {
        [self.length(root, middle), self.length(middle, end)]
    }

    /// The rotations of a limb's two bones. At rest its middle joint would bend toward `pole`.
    pub fn limb_rotations(&self, limb: &Limb, bones: [Bone; 3], pole: Vec3) -> [Quat; 2] {
        [(0, limb.upper), (1, limb.lower)].map(|(bone, direction)| {
            let rest = (self.skeleton[bones[bone + 1]] - self.skeleton[bones[bone]]).normalize();
            aim([rest, rest.cross(pole)], [direction, limb.hinge])
        })
    }
}

/// The rotation that takes the first of a pair of directions exactly, and the second as it can.
pub fn aim(from: [Vec3; 2], to: [Vec3; 2]) -> Quat {
    let frame = |[first, second]: [Vec3; 2]| {
        let second = second.reject_from_normalized(first).try_normalize();
        let second = second.unwrap_or_else(|| first.any_orthonormal_vector());
        Quat::from_mat3(&Mat3::from_cols(first, second, first.cross(second)))
    };
    (frame(to) * frame(from).conjugate()).normalize()
}
