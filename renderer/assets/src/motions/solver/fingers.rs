//! Fingers in a shape.

use glam::{Quat, Vec3};

use super::Rig;
use crate::motions::keying::Shape;
use crate::skeleton::{Bone, Finger, Side};

/// The bend at each joint of a clenched finger, in degrees.
const CLENCHED: [f32; 3] = [84.0, 100.0, 62.0];

impl Rig<'_> {
    pub fn pose_fingers(&mut self, side: Side, shape: &Shape) {
        let (hand, rest) = (Bone::HAND_L.on(side), self.skeleton.hand(side));
        let grasp = self.bone(hand).rotation;
        let (bend_axis, fan_axis) = (rest.along.cross(rest.palm), rest.along.cross(rest.thumb));

        // The middle finger does not fan, since the others follow it in coarse tiers.
        for ((finger, curl), fan) in Finger::ALL[1..].iter().zip(shape.curl).zip([1., 0., -1., -2.])
        {
            let fan = Quat::from_axis_angle(fan_axis, (shape.spread * fan).to_radians());
            let (mut carrier, mut rotation) = (hand, grasp * fan);
            for (bone, degrees) in finger.bones(side).into_iter().zip(CLENCHED) {
                rotation *= Quat::from_axis_angle(bend_axis, (degrees * curl).to_radians());
                self.hang(bone, carrier, rotation);
                carrier = bone;
            }
        }

        let bones = Finger::Thumb.bones(side);
        let mut pointing = self.skeleton.offset(bones[1]).normalize_or(Vec3::Z);
        let (mut carrier, mut rotation) = (hand, Quat::IDENTITY);
        for (bone, share) in bones.into_iter().zip([0.0, 0.55, 1.0]) {
            let next =
                (rest.point(shape.thumb[0].lerp(shape.thumb[1], share)) - rest.wrist).normalize();
            rotation = Quat::from_rotation_arc(pointing, next) * rotation;
            self.hang(bone, carrier, grasp * rotation);
            (carrier, pointing) = (bone, next);
        }
    }
}
