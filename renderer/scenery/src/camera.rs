//! A camera and its matrix.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};

/// A pinhole camera. Unless it is rolled, +Y is up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// The point that it aims at, which without a shift is in the middle of the picture.
    pub target: Vec3,
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// How far it is turned about its line of sight, in radians: clockwise, seen from behind it.
    pub roll: f32,
    /// A lens shift: how far right and down the middle of the picture is, at a depth of 1.
    pub shift: Vec2,
}

impl Camera {
    /// The distance of the near plane, in metres.
    pub const NEAR: f32 = 0.1;

    /// One that looks from `eye` at `target`.
    pub const fn new(eye: Vec3, target: Vec3, fov: f32) -> Self {
        Self { eye, target, fov, roll: 0.0, shift: Vec2::ZERO }
    }

    /// One that looks along this rotation's -Z with its +Y up, as in glTF, Blender and Nuke.
    pub fn rotated(eye: Vec3, rotation: Quat, fov: f32) -> Self {
        // A far target keeps the direction exact when the eye is far from the origin.
        let level = Self::new(eye, eye + rotation * Vec3::NEG_Z * (100.0 + eye.length()), fov);
        let ([right, down, _], own_right) = (level.axes(), rotation * Vec3::X);
        Self { roll: own_right.dot(down).atan2(own_right.dot(right)), ..level }
    }

    /// The unit directions to the picture's right, down it, and into it.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or_zero();
        let level = forward.cross(Vec3::Y).normalize_or(Vec3::NEG_X);
        let right = level * self.roll.cos() + forward.cross(level) * self.roll.sin();
        [right, forward.cross(right), forward]
    }

    /// Half the picture's width and height at a depth of 1, given its width over its height.
    pub fn half_extent(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.fov / 2.0).tan()
    }

    /// The matrix that the renderer draws with, and that the controller's selections take. It maps
    /// to Vulkan's clip space, with +Y down, reversed depth and no far plane.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let ([right, down, forward], half) = (self.axes(), self.half_extent(aspect));
        let row = |axis: Vec3| axis.extend(-axis.dot(self.eye));
        let x = row((right - forward * self.shift.x) / half.x);
        let y = row((down - forward * self.shift.y) / half.y);
        Mat4::from_cols(x, y, Vec4::W * Self::NEAR, row(forward)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use glam::EulerRot;

    use super::*;

    #[test]
    fn a_rotated_camera_has_the_rotations_axes_even_when_it_looks_straight_down() {
        for pitch in [-90.0f32, -89.99, -30.0, 0.0, 75.0] {
            let rotation = Quat::from_euler(EulerRot::YXZ, 2.1, pitch.to_radians(), -0.4);
            let axes = Camera::rotated(Vec3::new(900.0, 30.0, -70.0), rotation, 0.5).axes();
            for (axis, own) in axes.into_iter().zip([Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z]) {
                assert!(axis.abs_diff_eq(rotation * own, 1e-5), "at {pitch}: {axes:?}");
            }
        }
    }
}
