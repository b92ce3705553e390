//! The left ear.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Skull;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Surface, ramp, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

const SIDES: usize = 12;
/// From the root behind the ear, over its rim and into its bowl: size, height and shade.
const RINGS: [[f32; 3]; 6] = [
    [0.55, -0.060, 0.9],
    [0.98, -0.012, 1.0],
    [0.96, 0.012, 1.0],
    [0.72, 0.014, 0.95],
    [0.55, -0.008, 0.7],
    [0.00, -0.016, 0.5],
];
/// Thin flesh lets red through.
const FLUSH: Vec3 = vec3(1.0, 0.88, 0.86);

pub fn earring(skull: &Skull) -> Mesh {
    let lobe = Point::new(vec3(skull.half_width(-0.06) + 0.022, -0.168, -0.008), Bone::HEAD);
    Surface::ball(
        lobe.occlusion(0.95),
        Vec3::splat(0.021),
        [3, 6],
        Finish::new(Slot::Jewel, Texture::Gloss),
    )
    .mesh()
}

pub fn ear(skull: &Skull) -> Mesh {
    let centre = vec3(skull.half_width(-0.06) + 0.022, -0.062, -0.035);
    let (back, up) = (vec3(0.56, 0.0, -0.82), vec3(0.10, 0.98, -0.16));
    let finish = Finish::new(Slot::Skin, Texture::Skin);
    let ear = Surface::sheet([RINGS.len(), SIDES + 1], finish, |ring, column| {
        let [size, height, shade] = RINGS[ring];
        let spoke = Vec2::from_angle(-TAU * share(column, SIDES));
        let at = spoke * size * vec2(0.064 * (1.0 + 0.22 * spoke.y), 0.100);
        let sunk = 0.012 * ramp(-0.2, -0.9, spoke.x) * size;
        let place = centre + back * at.x + up * at.y + back.cross(up) * (height - sunk);
        Point { tint: FLUSH * shade, ..Point::new(place, Bone::HEAD).occlusion(0.9 * shade) }
    });
    ear.mesh()
}
