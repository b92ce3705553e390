//! The left shoe.

use std::f32::consts::{PI, TAU};

use glam::vec3;

use super::Physique;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Skin, Surface, lerp, ramp, share};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

/// Level outlines from the collar down: y, back, front and half width.
const LAYERS: [[f32; 4]; 9] = [
    [0.056, -0.018, 0.018, 0.016],
    [0.066, -0.030, 0.034, 0.027],
    [0.051, -0.036, 0.058, 0.030],
    [0.039, -0.039, 0.094, 0.033],
    [0.030, -0.040, 0.123, 0.035],
    [0.016, -0.040, 0.134, 0.036],
    [0.013, -0.043, 0.138, 0.039],
    [0.000, -0.042, 0.136, 0.038],
    [0.000, 0.040, 0.040, 0.0],
];
const SOLE_FROM: usize = 5;
const SIDES: usize = 14;

/// A trainer, or with `leather` a plain shoe.
pub fn shoe(physique: &Physique, leather: bool) -> Mesh {
    let (x, ball) = (physique.joint(Bone::FOOT_L).x, physique.joint(Bone::TOES_L).z);
    let point = |row: usize, column: usize| {
        let [y, back, front, half_width] = LAYERS[row];
        let (sin, cos) = (TAU * share(column, SIDES) - PI).sin_cos();
        let z = lerp(back, front, 0.5 + 0.5 * cos);
        let across =
            half_width * sin.abs().powf(0.7).copysign(sin) * lerp(0.85, 1.0, ramp(0.0, 0.08, z));
        let across = if column.is_multiple_of(SIDES / 2) { 0.0 } else { across };
        let skin = Skin::from(Bone::FOOT_L).mix(Bone::TOES_L, ramp(ball - 0.02, ball + 0.02, z));
        let spring = 0.005 * ramp(ball, 0.14, z);
        Point::new(vec3(x + across, y + spring, z), skin)
            .uv(0.5 + across / 0.08, (z + 0.045) / 0.185)
    };
    let upper = Finish::new(Slot::Shoe, if leather { Texture::Plastic } else { Texture::Trainer });
    let mut shoe = Surface::default();
    shoe.grid([LAYERS.len(), SIDES + 1], point, |row, _| {
        Some(if row < SOLE_FROM { upper } else { Finish::new(Slot::Sole, Texture::Matte) })
    });
    shoe.mesh()
}
