//! The curve that the stands follow, and the coordinates that it gives.
//!
//! The field's edge is a convex polygon whose sides are the *bays*. A place in the stands is
//! `around`, counted in bays from centre field by way of third base, and `out`, in metres from the
//! edge. Things that differ in either cannot overlap.

use glam::{Vec2, Vec3};

/// The corners of the third-base half of the field's edge: x, z and the radius that rounds each.
const CORNERS: [(f32, f32, f32); 4] =
    [(0.0, 121.0, 70.0), (42.0, 107.0, 70.0), (75.0, 70.0, 10.0), (0.0, -25.0, 17.0)];
/// Bays are equally long this far out, which is half way up the lower bowl.
const EVEN_AT: f32 = 17.0;

pub struct Ring {
    corners: Vec<Vec2>,
    /// How far each corner moves for each metre out.
    mitres: Vec<Vec2>,
}

impl Ring {
    /// Odd, so that seats and not an aisle lie behind home plate.
    pub const BAYS: usize = 45;

    pub fn new() -> Self {
        let curve = rounded_outline();
        let mut lengths = vec![0.0];
        for pair in curve.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|(point, normal)| point + normal * EVEN_AT);
            lengths.push(lengths[lengths.len() - 1] + a.distance(b));
        }
        let corner = |i: usize| {
            let length = lengths[curve.len() - 1] * i as f32 / Self::BAYS as f32;
            let next = lengths.partition_point(|&l| l <= length);
            let share = (length - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
            curve[next - 1].0.lerp(curve[next].0, share)
        };
        let corners: Vec<Vec2> = (0..Self::BAYS).map(corner).collect();
        let normal = |bay: usize| {
            (corners[(bay + 1) % Self::BAYS] - corners[bay % Self::BAYS]).normalize().perp()
        };
        let mitre = |i: usize| {
            let (before, after) = (normal(i + Self::BAYS - 1), normal(i));
            (before + after) / (1.0 + before.dot(after))
        };
        let mitres = (0..Self::BAYS).map(mitre).collect();
        Self { corners, mitres }
    }

    pub fn point(&self, around: f32, out: f32, height: f32) -> Vec3 {
        let bay = around.floor();
        let corner = |i: f32| {
            let i = i.rem_euclid(Self::BAYS as f32) as usize;
            self.corners[i] + self.mitres[i] * out
        };
        let point = corner(bay).lerp(corner(bay + 1.0), around - bay);
        Vec3::new(point.x, height, point.y)
    }

    /// The length of the bay at `around`, this far out.
    pub fn bay_length(&self, around: f32, out: f32) -> f32 {
        self.point(around.floor(), out, 0.0).distance(self.point(around.floor() + 1.0, out, 0.0))
    }

    /// The yaw that faces the field from the bay at `around`.
    pub fn facing(&self, around: f32) -> f32 {
        let along =
            self.point(around.floor() + 1.0, 0.0, 0.0) - self.point(around.floor(), 0.0, 0.0);
        libm::atan2f(along.z, -along.x)
    }

    /// Whether the bay lies beyond the fence, between the foul poles.
    pub fn is_outfield(&self, bay: usize) -> bool {
        let middle = self.point(bay as f32 + 0.5, 0.0, 0.0);
        middle.z > middle.x.abs() - 2.0
    }
}

/// Points and outward normals round the field's edge, from centre field and back to it.
fn rounded_outline() -> Vec<(Vec2, Vec2)> {
    const ARC_POINTS: usize = 32;
    let mirrored = CORNERS[1..3].iter().rev().map(|&(x, z, radius)| (-x, z, radius));
    let corners: Vec<_> = CORNERS.into_iter().chain(mirrored).collect();
    let at = |i: usize| Vec2::new(corners[i % corners.len()].0, corners[i % corners.len()].1);
    let mut curve = Vec::new();
    for (i, &(_, _, radius)) in corners.iter().enumerate() {
        let before = (at(i) - at(i + corners.len() - 1)).normalize().perp();
        let after = (at(i + 1) - at(i)).normalize().perp();
        let centre = at(i) - (before + after) / (1.0 + before.dot(after)) * radius;
        for step in 0..=ARC_POINTS {
            let normal = before.lerp(after, step as f32 / ARC_POINTS as f32).normalize();
            curve.push((centre + normal * radius, normal));
        }
    }
    curve.rotate_left(ARC_POINTS / 2);
    curve.push(curve[0]);
    curve
}
