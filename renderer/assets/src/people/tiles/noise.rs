//! Noise that is the same on every run.

use glam::{IVec3, Vec2, Vec3};

/// From 0 to 1, for a lattice point.
pub fn hash(at: IVec3) -> f32 {
    let [x, y, z] = at.as_uvec3().to_array();
    let mut bits =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ z.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth value noise from 0 to 1, with features about 1 apart.
pub fn smooth(x: f32, y: f32) -> f32 {
    let at = Vec2::new(x, y);
    let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
    let ease = within * within * (3.0 - 2.0 * within);
    let row = |dy: i32| {
        let [left, right] = [0, 1].map(|dx| hash(IVec3::new(cell.x + dx, cell.y + dy, 7)));
        left + (right - left) * ease.x
    };
    let (top, bottom) = (row(0), row(1));
    top + (bottom - top) * ease.y
}

/// Round mounds about 1 apart: 1 on top of each and 0 in the gaps.
pub fn bumps(at: Vec3) -> f32 {
    let first = (at - 0.5).floor().as_ivec3();
    let distances = (0..8).map(|corner| {
        let cell = first + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        let stray = Vec3::from([0, 31, 57].map(|salt| hash(cell + salt)));
        (cell.as_vec3() + 0.25 + 0.5 * stray).distance_squared(at)
    });
    (1.0 - 1.8 * distances.fold(1.0, f32::min)).max(0.0)
}
