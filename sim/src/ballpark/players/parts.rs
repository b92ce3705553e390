//! The rigid parts of a player. Each has its origin at its joint, and limbs run along +Y.

use glam::{Vec2, Vec3, vec2, vec3};
use stadium_renderer::{Scenery, ShapeId};

use crate::ballpark::add_shape;
use crate::ballpark::builder::{Builder, up};
use crate::ballpark::materials::Finish;

pub const THIGH: f32 = 0.45;
pub const SHIN: f32 = 0.44;
pub const ANKLE_HEIGHT: f32 = 0.08;
pub const UPPER_ARM: f32 = 0.3;
/// From the elbow to the middle of the hand.
pub const FOREARM: f32 = 0.33;
/// The left hip, from the middle of the hips.
pub const HIP: Vec3 = vec3(0.095, 0.0, 0.0);
/// The left shoulder, from the middle of the hips.
pub const SHOULDER: Vec3 = vec3(0.19, 0.475, 0.0);
pub const NECK: Vec3 = vec3(0.0, 0.58, 0.0);

/// The sides of each level's rings, and its error in metres.
const LEVELS: [(u32, f32); 3] = [(16, 0.0), (8, 0.012), (4, 0.05)];

#[derive(Clone, Copy)]
pub enum Part {
    Hips,
    Trunk,
    Head,
    Cap,
    Thigh,
    Shin,
    Sock,
    Shoe,
    Sleeve,
    Forearm,
    Glove,
    Bat,
    Ball,
    Mask,
}

type Model = fn(&mut Builder, u32);

/// In the order of [`Part`].
const MODELS: [Model; 14] =
    [hips, trunk, head, cap, thigh, shin, sock, shoe, sleeve, forearm, glove, bat, ball, mask];

/// The digits on the backs of shirts, each as one stroke through a box of 1 by 2.
const DIGITS: [&[(f32, f32)]; 5] = [
    &[(0.2, 1.7), (0.55, 2.0), (0.55, 0.0)],
    &[(0.0, 1.7), (0.2, 2.0), (0.8, 2.0), (1.0, 1.6), (0.9, 1.2), (0.0, 0.0), (1.0, 0.0)],
    &[(0.0, 2.0), (1.0, 2.0), (0.4, 1.2), (1.0, 0.9), (1.0, 0.3), (0.6, 0.0), (0.0, 0.1)],
    &[(0.8, 0.0), (0.8, 2.0), (0.0, 0.6), (1.1, 0.6)],
    &[(0.0, 2.0), (1.0, 2.0), (0.3, 0.0)],
];

pub struct Parts {
    shapes: [ShapeId; MODELS.len()],
    digits: [ShapeId; DIGITS.len()],
}

impl Parts {
    pub fn add_to(scenery: &mut Scenery) -> Self {
        let shapes = MODELS.map(|model| {
            let levels =
                LEVELS.map(|(sides, error)| (move |b: &mut Builder| model(b, sides), error));
            add_shape(scenery, &levels.each_ref().map(|(build, error)| (build as _, *error)))
        });
        let digits = DIGITS.map(|stroke| add_shape(scenery, &[(&|part| digit(part, stroke), 0.0)]));
        Self { shapes, digits }
    }

    pub fn shape(&self, part: Part) -> ShapeId {
        self.shapes[part as usize]
    }

    /// Some digit, in the middle of the trunk's back. Each index always gives the same one.
    pub fn digit(&self, index: usize) -> ShapeId {
        self.digits[index % DIGITS.len()]
    }
}

fn digit(part: &mut Builder, stroke: &[(f32, f32)]) {
    let on_back =
        |(x, y): (f32, f32)| vec3((0.5 - x) * 0.075, 0.28 + y * 0.085, -0.123 - y * 0.006);
    for piece in stroke.windows(2) {
        part.tube(Finish::Cloth, [piece[0], piece[1]].map(on_back), 0.014, 4);
    }
}

/// A catcher's or an umpire's.
fn mask(part: &mut Builder, sides: u32) {
    part.ball(Finish::Black, vec3(0.0, 0.13, 0.065), vec3(0.095, 0.115, 0.075), sides);
    part.lathe(Finish::Black, &[(0.13, 0.094), (0.16, 0.098)], vec2(1.0, 1.15), sides);
}

fn hips(part: &mut Builder, sides: u32) {
    let seat = [(-0.12, 0.0), (-0.1, 0.1), (-0.03, 0.18), (0.04, 0.178), (0.1, 0.165)];
    part.lathe(Finish::Cloth, &seat, vec2(1.0, 0.74), sides);
    part.lathe(
        Finish::Black,
        &[(0.085, 0.172), (0.125, 0.17), (0.125, 0.0)],
        vec2(1.0, 0.76),
        sides,
    );
}

fn trunk(part: &mut Builder, sides: u32) {
    let shirt =
        [(0.11, 0.16), (0.17, 0.175), (0.3, 0.182), (0.44, 0.205), (0.52, 0.19), (0.59, 0.06)];
    part.lathe(Finish::Cloth, &shirt, vec2(1.0, 0.68), sides);
}

fn head(part: &mut Builder, sides: u32) {
    part.tube(Finish::Skin, [up(-0.04), up(0.09)], 0.056, sides);
    part.ball(Finish::Skin, vec3(0.0, 0.15, 0.012), vec3(0.085, 0.118, 0.1), sides);
    part.ball(Finish::Bark, vec3(0.0, 0.165, -0.018), vec3(0.088, 0.09, 0.088), sides);
    part.ball(Finish::Skin, vec3(0.0, 0.135, 0.108), vec3(0.016, 0.024, 0.018), sides / 2);
    for side in [-1.0, 1.0] {
        part.ball(Finish::Black, vec3(side * 0.034, 0.163, 0.099), Vec3::splat(0.009), sides / 2);
        part.ball(
            Finish::Skin,
            vec3(side * 0.086, 0.145, 0.005),
            vec3(0.01, 0.028, 0.018),
            sides / 2,
        );
    }
}

fn cap(part: &mut Builder, sides: u32) {
    let crown = [(0.18, 0.097), (0.22, 0.094), (0.26, 0.07), (0.28, 0.035), (0.284, 0.0)];
    part.lathe(Finish::Cloth, &crown, vec2(1.0, 1.17), sides);
    part.ball(Finish::Cloth, vec3(0.0, 0.19, 0.11), vec3(0.08, 0.01, 0.085), sides);
}

/// A limb with round ends, through these radii at its joint, its belly and its far end.
fn limb(part: &mut Builder, finish: Finish, length: f32, [top, belly, end]: [f32; 3], sides: u32) {
    let profile = [
        (-top, 0.0),
        (-0.7 * top, 0.7 * top),
        (0.0, top),
        (0.35 * length, belly),
        (length, end),
        (length + 0.7 * end, 0.7 * end),
        (length + end, 0.0),
    ];
    part.lathe(finish, &profile, Vec2::ONE, sides);
}

fn thigh(part: &mut Builder, sides: u32) {
    limb(part, Finish::Cloth, THIGH, [0.098, 0.098, 0.07], sides);
}

fn shin(part: &mut Builder, sides: u32) {
    limb(part, Finish::Cloth, SHIN * 0.3, [0.069, 0.071, 0.069], sides);
}

fn sock(part: &mut Builder, sides: u32) {
    limb(part, Finish::Cloth, SHIN, [0.05, 0.064, 0.04], sides);
}

fn shoe(part: &mut Builder, sides: u32) {
    part.ball(Finish::Black, vec3(0.0, -0.04, 0.06), vec3(0.055, 0.052, 0.15), sides);
}

fn sleeve(part: &mut Builder, sides: u32) {
    limb(part, Finish::Cloth, UPPER_ARM * 0.9, [0.06, 0.06, 0.05], sides);
}

fn forearm(part: &mut Builder, sides: u32) {
    limb(part, Finish::Skin, FOREARM - 0.07, [0.044, 0.046, 0.029], sides);
    part.ball(Finish::Skin, up(FOREARM), vec3(0.044, 0.058, 0.04), sides);
}

fn glove(part: &mut Builder, sides: u32) {
    part.ball(Finish::Leather, up(FOREARM + 0.04), vec3(0.095, 0.135, 0.06), sides);
}

fn bat(part: &mut Builder, sides: u32) {
    let knob = [(-0.08, 0.0), (-0.07, 0.025), (-0.05, 0.013)];
    let barrel = [(0.25, 0.015), (0.52, 0.031), (0.76, 0.033), (0.78, 0.0)];
    part.lathe(Finish::Timber, &[&knob[..], &barrel].concat(), Vec2::ONE, sides);
}

fn ball(part: &mut Builder, sides: u32) {
    // Half as big again as a real one, which would be under a pixel from most seats.
    part.ball(Finish::Chalk, Vec3::ZERO, Vec3::splat(0.055), sides);
}
