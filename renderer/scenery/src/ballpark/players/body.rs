//! A player's body and uniform, as rigid parts. Each has its origin at its joint. Limbs run along
//! +Y, with +Z toward the point of the knee or the elbow.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::form::{Form, Patch};
use crate::ballpark::builder::{Builder, up};
use crate::ballpark::materials::Finish;

pub const THIGH: f32 = 0.45;
pub const SHIN: f32 = 0.44;
pub const ANKLE_HEIGHT: f32 = 0.08;
pub const UPPER_ARM: f32 = 0.3;
/// From the elbow to the middle of the hand.
pub const FOREARM: f32 = 0.33;
/// The left hip, from the middle of the hips.
pub const HIP: Vec3 = vec3(0.092, 0.0, 0.0);
/// The left shoulder, from the middle of the hips.
pub const SHOULDER: Vec3 = vec3(0.19, 0.475, 0.0);
pub const NECK: Vec3 = vec3(0.0, 0.565, 0.012);

const HIPS: Form = Form {
    rings: &[
        [-0.135, 0.0, 0.0, -0.01],
        [-0.11, 0.12, 0.09, -0.012],
        [-0.03, 0.19, 0.138, -0.016],
        [0.04, 0.184, 0.132, -0.008],
        [0.09, 0.172, 0.122, 0.0],
        [0.128, 0.17, 0.121, 0.0],
    ],
    folds: 0.012,
};
pub const TRUNK: Form = Form {
    rings: &[
        [0.1, 0.15, 0.105, 0.0],
        [0.15, 0.184, 0.136, 0.0],
        [0.23, 0.186, 0.136, 0.004],
        [0.33, 0.196, 0.14, 0.01],
        [0.43, 0.212, 0.136, 0.008],
        [0.51, 0.208, 0.106, -0.004],
        [0.562, 0.13, 0.08, -0.008],
        [0.592, 0.066, 0.064, 0.004],
    ],
    folds: 0.035,
};
const SKULL: Form = Form::smooth(&[
    [0.036, 0.0, 0.0, 0.062],
    [0.048, 0.044, 0.044, 0.052],
    [0.09, 0.072, 0.084, 0.022],
    [0.14, 0.08, 0.098, 0.008],
    [0.195, 0.081, 0.1, 0.004],
    [0.245, 0.058, 0.074, 0.0],
    [0.266, 0.0, 0.0, 0.0],
]);
const UPPER_LEG: Form = Form {
    rings: &[
        [-0.09, 0.0, 0.0, 0.0],
        [-0.06, 0.075, 0.085, -0.005],
        [0.02, 0.102, 0.116, -0.005],
        [0.14, 0.106, 0.116, 0.0],
        [0.26, 0.097, 0.104, 0.002],
        [0.37, 0.084, 0.088, 0.0],
        [0.45, 0.076, 0.078, 0.0],
        [0.5, 0.054, 0.056, 0.0],
        [0.522, 0.0, 0.0, 0.0],
    ],
    folds: 0.05,
};
pub const LOWER_LEG: Form = Form {
    rings: &[
        [-0.06, 0.0, 0.0, 0.0],
        [-0.04, 0.055, 0.056, 0.0],
        [0.0, 0.074, 0.076, 0.0],
        [0.12, 0.076, 0.084, -0.01],
        [0.24, 0.069, 0.075, -0.008],
        [0.35, 0.063, 0.067, -0.002],
        [0.41, 0.06, 0.066, 0.0],
        [0.43, 0.04, 0.044, 0.0],
    ],
    folds: 0.07,
};
const SLEEVE: Form = Form {
    rings: &[
        [-0.062, 0.0, 0.0, 0.0],
        [-0.042, 0.048, 0.05, 0.0],
        [0.02, 0.07, 0.072, 0.0],
        [0.11, 0.069, 0.073, 0.0],
        [0.19, 0.066, 0.07, 0.003],
        [0.195, 0.04, 0.04, 0.0],
    ],
    folds: 0.04,
};
const UNDERSLEEVE: Form = Form::smooth(&[
    [0.16, 0.055, 0.06, 0.0],
    [0.24, 0.05, 0.053, 0.0],
    [0.3, 0.047, 0.047, 0.0],
    [0.332, 0.032, 0.032, 0.0],
    [0.345, 0.0, 0.0, 0.0],
]);
const LOWER_ARM: Form = Form::smooth(&[
    [0.0, 0.04, 0.04, 0.0],
    [0.07, 0.049, 0.047, 0.0],
    [0.17, 0.039, 0.036, 0.0],
    [0.28, 0.03, 0.026, 0.0],
]);
const BARE_ARM: Form = Form::smooth(&[
    [-0.05, 0.0, 0.0, 0.0],
    [-0.03, 0.04, 0.042, 0.0],
    [0.03, 0.058, 0.06, 0.0],
    [0.16, 0.052, 0.056, 0.0],
    [0.29, 0.043, 0.043, 0.0],
    [0.34, 0.0, 0.0, 0.0],
]);
const KNEE: Form = Form::smooth(&[
    [0.24, 0.085, 0.09, 0.0],
    [0.36, 0.07, 0.074, 0.0],
    [0.45, 0.06, 0.062, 0.0],
    [0.51, 0.0, 0.0, 0.0],
]);
const CALF: Form = Form::smooth(&[
    [0.0, 0.054, 0.056, 0.0],
    [0.13, 0.061, 0.068, -0.012],
    [0.28, 0.045, 0.048, -0.006],
    [0.45, 0.036, 0.04, 0.0],
]);
const FIST: Form = Form::smooth(&[
    [0.25, 0.034, 0.031, 0.0],
    [0.285, 0.036, 0.032, 0.0],
    [0.335, 0.04, 0.048, 0.0],
    [0.375, 0.034, 0.042, 0.0],
    [0.39, 0.0, 0.0, 0.0],
]);
/// From heel to toe, with its sole to the front.
const SHOE: Form = Form::smooth(&[
    [-0.088, 0.0, 0.0, 0.045],
    [-0.07, 0.04, 0.046, 0.032],
    [0.0, 0.049, 0.062, 0.018],
    [0.085, 0.054, 0.042, 0.038],
    [0.17, 0.046, 0.027, 0.052],
    [0.205, 0.0, 0.0, 0.06],
]);

pub fn hips(part: &mut Builder, sides: u32) {
    HIPS.whole(part, Finish::Cloth, sides);
    HIPS.cover(part, Finish::Black, Patch::front(PI, [4.0, 5.0], 0.004), sides);
    HIPS.cover(part, Finish::Rail, Patch::front(0.14, [4.1, 4.9], 0.008), sides);
}

pub fn trunk(part: &mut Builder, sides: u32) {
    TRUNK.whole(part, Finish::Cloth, sides);
}

/// The collar, and the piping down the shirt's front above and below the name.
pub fn piping(part: &mut Builder, sides: u32) {
    TRUNK.cover(part, Finish::Cloth, Patch::front(PI, [6.55, 7.0], 0.004), sides);
    for turn in [-0.1, 0.1] {
        for rings in [[0.8, 3.0], [4.35, 6.6]] {
            let turns = [turn - 0.018, turn + 0.018];
            TRUNK.cover(part, Finish::Cloth, Patch { turns, rings, lift: 0.004 }, sides);
        }
    }
}

pub fn name(part: &mut Builder, sides: u32, uv: [Vec2; 2]) {
    TRUNK.print(part, Finish::Print, Patch::front(0.95, [3.0, 4.35], 0.003), sides, uv);
}

pub fn number(part: &mut Builder, sides: u32, uv: [Vec2; 2]) {
    TRUNK.print(part, Finish::Print, Patch::back(0.7, [2.0, 4.8], 0.003), sides, uv);
}

pub fn head(part: &mut Builder, sides: u32) {
    let few = sides.div_ceil(3).max(3);
    part.tube(Finish::Skin, [up(-0.03), up(0.11)], 0.061, sides);
    SKULL.whole(part, Finish::Skin, sides);
    SKULL.cover(part, Finish::Hair, Patch::back(1.3, [2.2, 5.0], 0.004), sides);
    SKULL.cover(part, Finish::Hair, Patch::back(1.9, [3.2, 5.0], 0.004), sides);
    SKULL.cover(part, Finish::Lips, Patch::front(0.34, [1.85, 2.02], 0.002), sides);
    part.ball(Finish::Skin, vec3(0.0, 0.13, 0.105), vec3(0.017, 0.026, 0.02), few);
    for side in [-1.0, 1.0] {
        let at = |x: f32, y, z| vec3(side * x, y, z);
        part.ball(Finish::White, at(0.033, 0.155, 0.093), vec3(0.015, 0.008, 0.008), few);
        part.ball(Finish::Hair, at(0.032, 0.155, 0.097), Vec3::splat(0.007), few);
        part.ball(Finish::Hair, at(0.035, 0.172, 0.094), vec3(0.021, 0.005, 0.008), few);
        part.ball(Finish::Skin, at(0.083, 0.14, 0.005), vec3(0.01, 0.028, 0.018), few);
    }
}

pub fn bearded_head(part: &mut Builder, sides: u32) {
    head(part, sides);
    SKULL.cover(part, Finish::Hair, Patch::front(1.5, [0.0, 1.7], 0.005), sides);
    for turns in [[-1.5, -0.5], [0.5, 1.5]] {
        SKULL.cover(part, Finish::Hair, Patch { turns, rings: [1.7, 2.4], lift: 0.004 }, sides);
    }
}

pub fn thigh(part: &mut Builder, sides: u32) {
    UPPER_LEG.whole(part, Finish::Cloth, sides);
}

pub fn shin(part: &mut Builder, sides: u32) {
    LOWER_LEG.whole(part, Finish::Cloth, sides);
}

pub fn shoe(part: &mut Builder, sides: u32) {
    part.within(Affine3A::from_rotation_x(FRAC_PI_2), |shoe| {
        SHOE.whole(shoe, Finish::Plastic, sides);
        SHOE.cover(shoe, Finish::White, Patch::front(1.15, [0.0, 5.0], 0.003), sides);
    });
}

pub fn sleeve(part: &mut Builder, sides: u32) {
    SLEEVE.whole(part, Finish::Cloth, sides);
}

pub fn undersleeve(part: &mut Builder, sides: u32) {
    UNDERSLEEVE.whole(part, Finish::Cloth, sides);
    SLEEVE.cover(part, Finish::Cloth, Patch::front(PI, [3.7, 3.95], 0.003), sides);
}

pub fn forearm(part: &mut Builder, sides: u32) {
    LOWER_ARM.whole(part, Finish::Skin, sides);
}

pub fn hand(part: &mut Builder, sides: u32) {
    FIST.whole(part, Finish::Skin, sides);
}

/// The top of a pair of shorts, under a shirt that hangs out.
pub fn waist(part: &mut Builder, sides: u32) {
    HIPS.whole(part, Finish::Cloth, sides);
}

pub fn shorts(part: &mut Builder, sides: u32) {
    UPPER_LEG.cover(part, Finish::Cloth, Patch::front(PI, [0.0, 4.5], 0.004), sides);
}

pub fn bare_thigh(part: &mut Builder, sides: u32) {
    KNEE.whole(part, Finish::Skin, sides);
}

pub fn calf(part: &mut Builder, sides: u32) {
    CALF.whole(part, Finish::Skin, sides);
}

pub fn bare_arm(part: &mut Builder, sides: u32) {
    BARE_ARM.whole(part, Finish::Skin, sides);
}

/// What a cap would hide.
pub fn hair(part: &mut Builder, sides: u32) {
    SKULL.cover(part, Finish::Hair, Patch::front(PI, [4.35, 6.0], 0.008), sides);
}
