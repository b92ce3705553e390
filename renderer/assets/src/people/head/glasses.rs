//! Spectacles and sunglasses.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Skull;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Surface, both_sides, joined, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glasses {
    Round,
    Square,
    Dark,
}

const SIDES: usize = 14;

impl Glasses {
    pub fn mesh(self, skull: &Skull) -> Mesh {
        // Half a lens, the power that squares it, and the frame's thickness.
        let (half, power, thickness) = match self {
            Self::Round => (vec2(0.11, 0.098), 1.0, 0.0075),
            Self::Square => (vec2(0.116, 0.080), 0.55, 0.0115),
            Self::Dark => (vec2(0.118, 0.084), 0.65, 0.0105),
        };
        let at = |place: Vec3| Point::new(place, Bone::HEAD).occlusion(0.95);
        let lens = |column: usize, size: f32| {
            let spoke = Vec2::from_angle(-TAU * share(column, SIDES));
            let edge = spoke.abs().powf(power).copysign(spoke) * half * size;
            let x = 0.155 + edge.x * (1.0 + 1.2 * edge.y.min(0.0));
            at(vec3(x, edge.y - 0.002, 0.458 - 0.85 * x * x + 0.008 * (1.0 - size)))
        };
        let frame = Finish::new(Slot::Frame, Texture::Gloss);
        let cord = |path: &[Point], out| Surface::cord(path, thickness, out, frame).mesh();
        let rim: Vec<Point> = (0..=SIDES).map(|column| lens(column, 1.0)).collect();
        let side = skull.half_width(0.03) + 0.012;
        let hinge = lens(SIDES - 1, 1.0).position.with_y(0.032);
        let arm = [
            hinge,
            vec3(side - 0.055, 0.035, 0.335),
            vec3(side - 0.004, 0.04, 0.16),
            vec3(side, 0.04, -0.05),
        ];
        let bridge = [vec3(0.0, 0.034, 0.460), vec3(0.16 - half.x, 0.022, 0.456)];
        let mut left = joined([
            cord(&rim, Vec3::Z),
            cord(&arm.map(at), Vec3::Y),
            cord(&bridge.map(at), Vec3::Z),
        ]);
        if self == Self::Dark {
            let glass = Finish::new(Slot::Dark, Texture::Gloss);
            let point = |ring: usize, column| lens(column, [1.0, 0.0][ring]);
            left.append(&Surface::sheet([2, SIDES + 1], glass, point).mesh());
        }
        both_sides(left)
    }
}
