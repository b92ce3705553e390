//! Shapes of the fingers.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, vec3};

/// A hand's shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Shape {
    /// From the index to the little finger: 0 is straight and 1 is clenched.
    pub curl: [f32; 4],
    /// Degrees between neighbouring fingers.
    pub spread: f32,
    /// Where the thumb's base and tip point: along the hand, out of the palm, and to its own side.
    pub thumb: [Vec3; 2],
}

const THUMB_LOOSE: [Vec3; 2] = [vec3(0.8, 0.35, 0.45), vec3(0.95, 0.3, 0.05)];
const THUMB_BESIDE: [Vec3; 2] = [vec3(0.85, 0.05, 0.5), vec3(0.98, 0.0, 0.15)];
const THUMB_OUT: [Vec3; 2] = [vec3(0.65, 0.1, 0.75), vec3(0.5, -0.05, 0.85)];
const THUMB_OVER: [Vec3; 2] = [vec3(0.66, 0.68, 0.32), vec3(0.55, 0.3, -0.78)];
const THUMB_AROUND: [Vec3; 2] = [vec3(0.3, 0.9, 0.25), vec3(0.75, 0.65, -0.1)];

impl Shape {
    pub const RELAXED: Self = Self::new([0.18, 0.26, 0.32, 0.38], 2.0, THUMB_LOOSE);
    /// Draped over a knee or a head.
    pub const RESTING: Self = Self::new([0.08, 0.11, 0.13, 0.15], 4.0, THUMB_BESIDE);
    pub const FLAT: Self = Self::new([0.0, 0.01, 0.02, 0.03], 1.0, THUMB_BESIDE);
    pub const OPEN: Self = Self::new([0.02, 0.05, 0.08, 0.1], 9.0, THUMB_OUT);
    pub const CUPPED: Self = Self::new([0.24, 0.26, 0.27, 0.28], 0.0, THUMB_BESIDE);
    pub const CLAW: Self = Self::new([0.3, 0.36, 0.4, 0.45], 7.0, THUMB_LOOSE);
    pub const LOOSE_FIST: Self = Self::new([0.6, 0.7, 0.75, 0.8], 0.0, THUMB_LOOSE);
    pub const FIST: Self = Self::new([1.0; 4], 0.0, THUMB_OVER);
    pub const POINT: Self = Self::new([0.0, 0.92, 1.0, 1.0], 2.0, THUMB_OVER);
    /// Behind a phone, with the thumb over its screen.
    pub const CRADLE: Self =
        Self::new([0.06, 0.1, 0.14, 0.2], 4.0, [vec3(0.55, 0.6, 0.55), vec3(0.8, 0.3, 0.3)]);

    const fn new(curl: [f32; 4], spread: f32, thumb: [Vec3; 2]) -> Self {
        Self { curl, spread, thumb }
    }

    /// Wrapped round a handle of this radius, in metres.
    pub const fn around(radius: f32) -> Self {
        let thumb = if radius < 0.02 { THUMB_OVER } else { THUMB_AROUND };
        Self::new([0.022 / (radius + 0.017); 4], 0.0, thumb)
    }
}
