//! Ray-triangle intersection: the reference for the renderer's `raycast/intersect.wgsl`.
//!
//! After Woop, Benthin and Wald, "Watertight ray/triangle intersection", JCGT 2 (2013). Space is
//! sheared so that the segment is the Z axis, and a shared corner lands in one place whichever
//! triangle asks. The side of an edge is then the sign of a difference of two products. The two are
//! compared and never subtracted, since a GPU may fuse that subtraction and round the two sides of
//! an edge differently. Rounding can make the products equal, which counts as inside for both
//! triangles, but can never swap them.

use glam::{Mat3, Vec3, Vec3Swizzles};

use super::Segment;
use super::tables::SHORTEST;

pub struct Ray {
    pub start: Vec3,
    pub direction: Vec3,
    /// Takes the segment, from its start, to the Z axis from 0 to 1.
    shear: Mat3,
}

impl Ray {
    /// None if it has no length, or is not finite.
    pub fn new(start: Vec3, direction: Vec3) -> Option<Self> {
        if !start.is_finite() || !direction.is_finite() || direction.abs().max_element() < SHORTEST
        {
            return None;
        }
        let z = Vec3::AXES[direction.abs().max_position()];
        let depth = z / direction.dot(z);
        let [x, y] = [z.zxy(), z.yzx()].map(|axis| axis - depth * direction.dot(axis));
        Some(Self { start, direction, shear: Mat3::from_cols(x, y, depth).transpose() })
    }

    pub fn intersect(&self, corners: [Vec3; 3]) -> Option<f32> {
        let [a, b, c] = corners.map(|corner| self.shear * (corner - self.start));
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_cols(a, b, c).transpose();
        let (p, q) = (x.yzx() * y.zxy(), y.yzx() * x.zxy());
        // Seen edge on, a triangle's products say nothing of points along its line.
        let astride = |axis: Vec3| axis.min_element() <= 0.0 && axis.max_element() >= 0.0;
        if !astride(x) || !astride(y) || p.cmpgt(q).any() == p.cmplt(q).any() {
            return None;
        }
        let weights = (p - q).abs();
        Some(weights.dot(z) / weights.element_sum()).filter(|share| (0.0..=1.0).contains(share))
    }
}

impl Segment {
    /// How far along it first meets any of these triangles, from 0 to 1, and that triangle's place
    /// among them. It tries them all, so it suits a mesh that moves.
    pub fn first_crossing(
        &self,
        triangles: impl IntoIterator<Item = [Vec3; 3]>,
    ) -> Option<(f32, usize)> {
        let ray = Ray::new(self.start, self.end - self.start)?;
        let crossings = triangles.into_iter().enumerate();
        let crossings = crossings.filter_map(|(row, corners)| Some((ray.intersect(corners)?, row)));
        crossings.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
