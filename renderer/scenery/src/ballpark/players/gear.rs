//! What players wear over their uniforms, and what they play with. Each piece is in the space of
//! the part of the body that carries it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};

use super::body::{FOREARM, LOWER_LEG, TRUNK};
use super::form::{Form, Patch};
use crate::ballpark::builder::Builder;
use crate::ballpark::materials::Finish;

const CROWN: Form = Form::smooth(&[
    [0.182, 0.088, 0.108, 0.004],
    [0.22, 0.087, 0.106, 0.004],
    [0.262, 0.064, 0.08, 0.004],
    [0.282, 0.0, 0.0, 0.0],
]);
/// The face shows between the first two rings.
const SHELL: Form = Form::smooth(&[
    [0.095, 0.094, 0.106, -0.004],
    [0.182, 0.102, 0.122, 0.0],
    [0.232, 0.097, 0.117, 0.0],
    [0.277, 0.066, 0.082, 0.0],
    [0.297, 0.0, 0.0, 0.0],
]);
const MITT: Form = Form {
    rings: &[
        [FOREARM - 0.08, 0.04, 0.04, 0.0],
        [FOREARM - 0.02, 0.075, 0.06, 0.0],
        [FOREARM + 0.06, 0.098, 0.066, -0.012],
        [FOREARM + 0.14, 0.082, 0.046, -0.034],
        [FOREARM + 0.18, 0.0, 0.0, -0.06],
    ],
    folds: 0.12,
};

pub fn cap(part: &mut Builder, sides: u32) {
    CROWN.whole(part, Finish::Cloth, sides);
    part.ball(Finish::Cloth, vec3(0.0, 0.19, 0.11), vec3(0.078, 0.011, 0.082), sides);
}

pub fn helmet(part: &mut Builder, sides: u32) {
    SHELL.cover(part, Finish::Helmet, Patch::front(PI, [1.0, 4.0], 0.0), sides);
    SHELL.cover(part, Finish::Helmet, Patch::back(2.0, [0.0, 1.0], 0.0), sides);
    SHELL.cover(part, Finish::White, Patch::front(0.2, [1.5, 2.3], 0.002), sides);
    part.ball(Finish::Helmet, vec3(0.0, 0.188, 0.11), vec3(0.082, 0.01, 0.074), sides);
    for side in [-1.0, 1.0] {
        part.ball(Finish::Black, vec3(side * 0.096, 0.135, 0.0), vec3(0.007, 0.014, 0.014), 6);
    }
}

/// A cage of bars on a padded rim.
pub fn mask(part: &mut Builder, sides: u32) {
    let bar = |part: &mut Builder, radius, point: &dyn Fn(f32) -> Vec3| {
        let pieces = sides.div_ceil(3);
        let at = |piece: u32| point(piece as f32 / pieces as f32 * 2.0 - 1.0);
        (0..pieces).for_each(|n| part.tube(Finish::Black, [at(n), at(n + 1)], radius, 4));
    };
    let around = |turn: f32, y, reach: f32| vec3(turn.sin() * 0.095, y, turn.cos() * reach + 0.03);
    for (height, radius) in [(0.03, 0.016), (0.07, 0.005), (0.115, 0.005), (0.195, 0.012)] {
        bar(part, radius, &|share| around(1.4 * share, height, 0.115));
    }
    for (turn, radius) in [(-1.35, 0.014), (-0.6, 0.005), (0.6, 0.005), (1.35, 0.014)] {
        part.tube(Finish::Black, [0.03, 0.195].map(|y| around(turn, y, 0.115)), radius, 4);
    }
}

/// Padded bands over the chest, and the straps that hold them.
pub fn chest_guard(part: &mut Builder, sides: u32) {
    TRUNK.cover(part, Finish::Black, Patch::front(1.35, [0.6, 6.2], 0.012), sides);
    for rings in [[0.7, 1.9], [2.05, 3.0], [3.15, 4.2], [4.35, 6.0]] {
        TRUNK.cover(part, Finish::Plastic, Patch::front(1.2, rings, 0.022), sides);
    }
    TRUNK.cover(part, Finish::Black, Patch::back(1.8, [1.6, 1.95], 0.006), sides);
}

pub fn shin_guard(part: &mut Builder, sides: u32) {
    for rings in [[0.3, 2.4], [2.55, 6.2]] {
        LOWER_LEG.cover(part, Finish::Plastic, Patch::front(1.7, rings, 0.014), sides);
    }
    for ring in [3.0, 4.8] {
        LOWER_LEG.cover(part, Finish::Black, Patch::back(1.5, [ring, ring + 0.3], 0.005), sides);
    }
}

pub fn glove(part: &mut Builder, sides: u32) {
    MITT.whole(part, Finish::Leather, sides);
}

/// Its origin is in the lower hand.
pub fn bat(part: &mut Builder, sides: u32) {
    let grip = [(-0.08, 0.0), (-0.07, 0.025), (-0.05, 0.013), (0.25, 0.015)];
    let barrel = [(0.25, 0.015), (0.52, 0.031), (0.76, 0.033), (0.78, 0.0)];
    part.lathe(Finish::Black, &grip, Vec2::ONE, sides);
    part.lathe(Finish::Timber, &barrel, Vec2::ONE, sides);
}

pub fn ball(part: &mut Builder, sides: u32) {
    // Half as big again as a real one, which would be under a pixel from most seats.
    part.ball(Finish::White, Vec3::ZERO, Vec3::splat(0.055), sides);
}

pub fn football(part: &mut Builder, sides: u32) {
    // A little larger than a real one, for the same reason.
    part.ball(Finish::White, Vec3::ZERO, Vec3::splat(0.14), sides);
    for panel in [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]) {
        part.ball(Finish::Black, panel * 0.085, Vec3::splat(0.062), sides.min(8));
    }
}

pub fn basketball(part: &mut Builder, sides: u32) {
    part.ball(Finish::Orange, Vec3::ZERO, Vec3::splat(0.12), sides);
    for seam in [vec3(0.122, 0.122, 0.02), vec3(0.02, 0.122, 0.122)] {
        part.ball(Finish::Black, Vec3::ZERO, seam, sides);
    }
}

/// It hangs across the trunk, with its neck to the left.
pub fn guitar(part: &mut Builder, sides: u32) {
    let [bridge, head] = [vec3(-0.12, 0.06, 0.18), vec3(0.66, 0.36, 0.2)];
    part.ball(Finish::Helmet, bridge, vec3(0.19, 0.17, 0.04), sides);
    part.ball(Finish::Helmet, bridge.lerp(head, 0.22), vec3(0.13, 0.13, 0.04), sides);
    part.tube(Finish::Leather, [bridge + Vec3::Z * 0.02, head], 0.026, 4);
    part.ball(Finish::Black, head, vec3(0.08, 0.045, 0.02), 6);
}

pub fn microphone(part: &mut Builder, sides: u32) {
    let [foot, head] = [-0.04, 0.12].map(|along| Vec3::Y * (FOREARM + along));
    part.tube(Finish::Black, [foot, head], 0.018, sides.min(6));
    part.ball(Finish::Rail, head, Vec3::splat(0.03), sides.min(8));
}

pub fn drumstick(part: &mut Builder, _: u32) {
    part.tube(Finish::Timber, [-0.04, 0.36].map(|along| Vec3::Y * (FOREARM + along)), 0.01, 4);
}
