//! What can be seen of a surface: the pixels of small pictures taken from all round it. Skin under
//! a shirt and the inside of a mouth get no samples, so they weigh nothing in what follows.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use super::surface::{Point, Surface};

/// Pixels along the diagonal of the surface's bounds.
const RESOLUTION: f32 = 150.0;
/// Views round the surface, from above and below by turns.
const VIEWS: usize = 10;
const ELEVATIONS: [f32; 5] = [0.1, 0.9, -0.2, 0.4, -0.7];

/// "Just behind", in metres along the line of sight.
const LAYER_GAP: f32 = 0.015;

/// A visible point.
#[derive(Clone, Copy)]
pub struct Sample {
    pub triangle: u32,
    /// Barycentric.
    pub shares: Vec3,
    /// The triangle just behind it, if there is one that faces the same way.
    pub over: Option<u32>,
}

impl Sample {
    /// The nearest corner, moved to the sample's place.
    pub fn point(&self, surface: &Surface) -> Point {
        let corners =
            surface.triangles[self.triangle as usize].map(|c| &surface.points[c as usize]);
        let [a, b, c] = corners.map(|corner| &corner.vertex);
        let Vec3 { x, y, z } = self.shares;
        let mut point = *corners[self.shares.max_position()];
        point.vertex.position = a.position * x + b.position * y + c.position * z;
        point.vertex.uv = a.uv * x + b.uv * y + c.uv * z;
        point.vertex.pattern_uv = a.pattern_uv * x + b.pattern_uv * y + c.pattern_uv * z;
        point
    }
}

pub fn survey(surface: &Surface) -> Vec<Sample> {
    let (low, high) = surface.bounds();
    let scale = RESOLUTION / low.distance(high);
    let side = RESOLUTION as usize + 2;
    let mut samples = Vec::new();
    for view in 0..VIEWS {
        let turn = Mat3::from_rotation_x(ELEVATIONS[view % ELEVATIONS.len()])
            * Mat3::from_rotation_y(TAU * view as f32 / VIEWS as f32);
        let project = |point: &Point| {
            turn * (point.vertex.position - low.midpoint(high)) * scale + side as f32 / 2.0
        };
        let projected: Vec<_> = surface.points.iter().map(project).collect();
        // Each pixel's nearest two layers.
        let mut pixels = vec![[(f32::MIN, 0, Vec3::ZERO); 2]; side * side];
        for (triangle, corners) in (0..).zip(&surface.triangles) {
            rasterise(corners.map(|corner| projected[corner as usize]), |x, y, depth, shares| {
                let [front, behind] = &mut pixels[y * side + x];
                if depth > behind.0 {
                    *behind = (depth, triangle, shares);
                }
                if depth > front.0 {
                    std::mem::swap(front, behind);
                }
            });
        }
        let covered = pixels.into_iter().filter(|[front, _]| front.0 > f32::MIN);
        samples.extend(covered.map(|[(depth, triangle, shares), behind]| {
            let over = (behind.0 > depth - LAYER_GAP * scale).then_some(behind.1);
            Sample { triangle, shares, over }
        }));
    }
    samples
}

/// Visits the whole-numbered points that a triangle facing +Z covers.
fn rasterise(corners: [Vec3; 3], mut visit: impl FnMut(usize, usize, f32, Vec3)) {
    let [a, b, c] = corners.map(Vec3::truncate);
    let area = (b - a).perp_dot(c - a);
    if area <= 0.0 {
        return;
    }
    let (low, high) = (a.min(b).min(c).as_uvec2() + 1, a.max(b).max(c).as_uvec2());
    for y in low.y..=high.y {
        for x in low.x..=high.x {
            let at = vec2(x as f32, y as f32);
            let opposite = |from: Vec2, to: Vec2| (to - from).perp_dot(at - from);
            let shares = vec3(opposite(b, c), opposite(c, a), opposite(a, b)) / area;
            if shares.min_element() >= 0.0 {
                let depth = shares.dot(corners.map(|corner| corner.z).into());
                visit(x as usize, y as usize, depth, shares);
            }
        }
    }
}
