//! The curve that the stands follow, and the coordinates that it gives.
//!
//! The field's edge is a convex polygon whose sides are the *bays*. A place in the stands is
//! `around`, counted in bays in the direction of rising yaw, and `out`, in metres from the edge.
//! Things that differ in either cannot overlap.

use glam::{Vec2, Vec3};

const ARC_POINTS: usize = 32;

/// A convex polygon with rounded corners, measured some way outside itself.
pub struct Outline {
    /// From the middle of the first corner and back to it.
    points: Vec<Vec2>,
    /// The distance round to each point.
    lengths: Vec<f32>,
}

impl Outline {
    /// Each corner has the radius that rounds it. Lengths are measured `even_at` metres out.
    pub fn new(corners: &[(Vec2, f32)], even_at: f32) -> Self {
        let at = |i: usize| corners[i % corners.len()].0;
        let mut curve = Vec::new();
        for (i, &(_, radius)) in corners.iter().enumerate() {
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
        let mut lengths = vec![0.0];
        for pair in curve.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|(point, normal)| point + normal * even_at);
            lengths.push(lengths[lengths.len() - 1] + a.distance(b));
        }
        Self { points: curve.into_iter().map(|(point, _)| point).collect(), lengths }
    }

    pub fn length(&self) -> f32 {
        self.lengths[self.lengths.len() - 1]
    }

    /// The corners of so many equal bays, of which the first starts `lead` bays before the outline.
    pub fn divide(&self, bays: usize, lead: f32) -> Vec<Vec2> {
        let (points, lengths) = (&self.points, &self.lengths);
        let corner = |i: usize| {
            let length = self.length() * (i as f32 - lead).rem_euclid(bays as f32) / bays as f32;
            let next = lengths.partition_point(|&l| l <= length);
            let share = (length - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
            points[next - 1].lerp(points[next], share)
        };
        (0..bays).map(corner).collect()
    }
}

pub struct Ring {
    corners: Vec<Vec2>,
    /// How far each corner moves for each metre out.
    mitres: Vec<Vec2>,
    /// The height of the field and of the street, which all other heights count from.
    ground: f32,
    /// By bay: how many rows the lowest deck leaves out at its front.
    pub missing_rows: Vec<usize>,
}

impl Ring {
    pub fn new(corners: Vec<Vec2>, ground: f32) -> Self {
        let bays = corners.len();
        let normal =
            |bay: usize| (corners[(bay + 1) % bays] - corners[bay % bays]).normalize().perp();
        let mitre = |i: usize| {
            let (before, after) = (normal(i + bays - 1), normal(i));
            (before + after) / (1.0 + before.dot(after))
        };
        let mitres = (0..bays).map(mitre).collect();
        Self { corners, mitres, ground, missing_rows: vec![0; bays] }
    }

    pub fn bays(&self) -> usize {
        self.corners.len()
    }

    pub fn point(&self, around: f32, out: f32, height: f32) -> Vec3 {
        let bay = around.floor();
        let corner = |i: f32| {
            let i = i.rem_euclid(self.bays() as f32) as usize;
            self.corners[i] + self.mitres[i] * out
        };
        let point = corner(bay).lerp(corner(bay + 1.0), around - bay);
        Vec3::new(point.x, self.ground + height, point.y)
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
}
