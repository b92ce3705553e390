//! A camera and its matrix.

use glam::{Mat4, Vec2, Vec3, Vec4};

/// A pinhole camera with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The vertical field of view, in radians.
    pub fov: f32,
}

impl Camera {
    /// The distance of the near plane, in metres.
    pub const NEAR: f32 = 0.1;

    /// One that looks from `eye` at `target`.
    pub const fn new(eye: Vec3, target: Vec3, fov: f32) -> Self {
        Self { eye, target, fov }
    }

    /// The unit directions to the picture's right, down it, and into it.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or_zero();
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::NEG_X);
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
        let (x, y) = (row(right / half.x), row(down / half.y));
        Mat4::from_cols(x, y, Vec4::W * Self::NEAR, row(forward)).transpose()
    }
}
