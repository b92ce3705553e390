//! A small orthographic picture of a surface, drawn on the CPU.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use super::surface::Surface;
use crate::bake::atlas::Tiles;
use crate::skeleton::Skeleton;

/// Pixels along the diagonal of a whole surface's bounds.
const RESOLUTION: usize = 150;
/// Shots round a whole surface, from above and below by turns.
const ALL_ROUND: usize = 10;
const ELEVATIONS: [f32; 5] = [0.1, 0.9, -0.2, 0.4, -0.7];
/// The side of a close-up, in pixels and in head heights.
const CLOSE_UP_SIDE: usize = 48;
pub const CLOSE_UP_SPAN: f32 = 1.25;

/// A depth, a triangle and the shares of its corners.
pub type Layer = (f32, u32, Vec3);
pub const NO_LAYER: Layer = (f32::MIN, 0, Vec3::ZERO);

#[derive(Clone, Copy)]
pub struct Raster {
    turn: Mat3,
    centre: Vec3,
    /// Pixels to a metre.
    scale: f32,
    /// In pixels.
    pub side: usize,
}

impl Raster {
    pub fn all_round(surface: &Surface) -> [Self; ALL_ROUND] {
        let (low, high) = surface.bounds();
        std::array::from_fn(|view| Self {
            turn: Mat3::from_rotation_x(ELEVATIONS[view % ELEVATIONS.len()])
                * Mat3::from_rotation_y(TAU * view as f32 / ALL_ROUND as f32),
            centre: low.midpoint(high),
            scale: RESOLUTION as f32 / low.distance(high),
            side: RESOLUTION + 2,
        })
    }

    /// The face from the front, and then from either side of that.
    pub fn close_ups(skeleton: &Skeleton) -> [Self; 3] {
        [0.0, 0.8, -0.8].map(|yaw| Self {
            turn: Mat3::from_rotation_y(yaw),
            centre: skeleton.head_centre(),
            scale: CLOSE_UP_SIDE as f32 / (CLOSE_UP_SPAN * skeleton.head_height()),
            side: CLOSE_UP_SIDE,
        })
    }

    /// Pixels from the bottom left, whose centres are whole numbers, and metres toward the eye.
    pub fn project(&self, position: Vec3) -> Vec3 {
        let turned = self.turn * (position - self.centre);
        (turned.truncate() * self.scale + (self.side - 1) as f32 / 2.0).extend(turned.z)
    }

    /// Keeps the nearest layer of each pixel. Only those of `wanted` are right afterward.
    pub fn draw_front(
        &self,
        surface: &Surface,
        tiles: &Tiles,
        wanted: impl Iterator<Item = u32>,
        front: &mut Vec<Layer>,
    ) {
        front.resize(front.len().max(self.side * self.side), NO_LAYER);
        wanted.for_each(|pixel| front[pixel as usize].0 = NO_LAYER.0);
        self.draw(surface, tiles, |pixel, depth, triangle, shares| {
            if depth > front[pixel].0 {
                front[pixel] = (depth, triangle, shares);
            }
        });
    }

    /// Visits each pixel that a triangle which faces the eye covers, with its depth, the triangle and
    /// the shares of its corners.
    pub fn draw(
        &self,
        surface: &Surface,
        tiles: &Tiles,
        mut visit: impl FnMut(usize, f32, u32, Vec3),
    ) {
        let projected: Vec<_> =
            surface.points.iter().map(|point| self.project(point.vertex.position)).collect();
        for (triangle, corners) in (0..).zip(&surface.triangles) {
            let corner = |n: usize| projected[corners[n] as usize];
            let (a, b, c) = (corner(0).truncate(), corner(1).truncate(), corner(2).truncate());
            let area = (b - a).perp_dot(c - a);
            if area <= 0.0 {
                continue;
            }
            // The added pixel keeps what is just outside the picture from rounding into it.
            let low = (a.min(b).min(c) + 1.0).as_usizevec2();
            let end = (a.max(b).max(c) + 1.0).min(Vec2::splat(self.side as f32)).as_usizevec2();
            let depths = vec3(corner(0).z, corner(1).z, corner(2).z);
            let step = vec3(b.y - c.y, c.y - a.y, a.y - b.y) / area;
            let cut_out = Some(surface.tile_of(*corners)).filter(|&tile| tiles.is_cut_out(tile));
            let covers =
                |at| cut_out.is_none_or(|it| tiles.covers(it, surface.uv_at(*corners, at)));
            for y in low.y..end.y {
                let at = vec2(low.x as f32, y as f32);
                let opposite = |from: Vec2, to: Vec2| (to - from).perp_dot(at - from);
                let mut shares = vec3(opposite(b, c), opposite(c, a), opposite(a, b)) / area;
                for x in low.x..end.x {
                    if shares.cmpge(Vec3::ZERO).all() && covers(shares) {
                        visit(y * self.side + x, shares.dot(depths), triangle, shares);
                    }
                    shares += step;
                }
            }
        }
    }
}
