//! Two-bone inverse kinematics.

use glam::Vec3;

/// An arm or a leg, bent to reach a point. Each direction has unit length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limb {
    /// From the root to the middle joint.
    pub upper: Vec3,
    /// From the middle joint to the end.
    pub lower: Vec3,
    /// The axis that the middle joint bends about.
    pub hinge: Vec3,
}

impl Limb {
    /// Bends two bones of these lengths so that the end is `distance` from the root, along
    /// `toward`, with the middle joint on the side of `pole`.
    pub fn solve(toward: Vec3, distance: f32, [upper, lower]: [f32; 2], pole: Vec3) -> Self {
        let line = toward.normalize_or(Vec3::NEG_Y);
        let aside = pole.reject_from_normalized(line).normalize_or(Vec3::X);
        let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
        let joint = line * along + aside * (upper * upper - along * along).max(0.0).sqrt();
        let lower = (line * distance - joint).normalize();
        Self { upper: joint.normalize(), lower, hinge: line.cross(aside) }
    }
}
