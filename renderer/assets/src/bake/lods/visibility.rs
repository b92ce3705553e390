//! What can be seen of a surface: the pixels of small pictures taken from all round it. Skin under
//! a shirt and the inside of a mouth get no samples, so they weigh nothing in what follows.

use glam::Vec3;

use super::raster::Raster;
use super::surface::{Point, Surface};
use crate::bake::atlas::Tiles;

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
    /// Where it is in its shot.
    pub pixel: u32,
    pub depth: f32,
}

impl Sample {
    /// The nearest corner, moved to the sample's place.
    pub fn point(&self, surface: &Surface) -> Point {
        let corner =
            |n: usize| &surface.points[surface.triangles[self.triangle as usize][n] as usize];
        let (a, b, c) = (&corner(0).vertex, &corner(1).vertex, &corner(2).vertex);
        let Vec3 { x, y, z } = self.shares;
        let mut point = *corner(self.shares.max_position());
        point.vertex.position = a.position * x + b.position * y + c.position * z;
        point.vertex.uv = a.uv * x + b.uv * y + c.uv * z;
        point.vertex.pattern_uv = a.pattern_uv * x + b.pattern_uv * y + c.pattern_uv * z;
        point
    }
}

/// What one shot shows of a surface.
pub fn visible_samples(surface: &Surface, raster: &Raster, tiles: &Tiles) -> Vec<Sample> {
    // Each pixel's nearest two layers.
    let mut pixels = vec![[(f32::MIN, 0, Vec3::ZERO); 2]; raster.side * raster.side];
    raster.draw(surface, tiles, |pixel, depth, triangle, shares| {
        let [front, behind] = &mut pixels[pixel];
        if depth > behind.0 {
            *behind = (depth, triangle, shares);
        }
        if depth > front.0 {
            std::mem::swap(front, behind);
        }
    });
    let covered = (0..).zip(&pixels).filter(|(_, [front, _])| front.0 > f32::MIN);
    let sample = |(pixel, &[(depth, triangle, shares), behind]): (u32, &[(f32, u32, Vec3); 2])| {
        let over = (behind.0 > depth - LAYER_GAP).then_some(behind.1);
        Sample { triangle, shares, over, pixel, depth }
    };
    covered.map(sample).collect()
}
