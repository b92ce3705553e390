//! What a band leaves on the stage: drums, keyboards and amplifiers. All is in the stage's space,
//! where the audience is toward +Z.

use glam::{Affine3A, Vec2, Vec3, vec3};

use super::builder::{Builder, up};
use super::materials::Finish;

/// Where the drummer sits, on a riser, in the space of the stage's [`Pitch`](crate::ground::Pitch).
pub const DRUMMER: Vec3 = vec3(0.0, 0.6, -1.8);
/// Where the keyboard player stands, in the same space.
pub const KEYBOARD_PLAYER: Vec3 = vec3(-7.0, 0.0, -0.6);

/// From the drummer: the middle of each drum's head, its radius and its depth.
const DRUMS: [(Vec3, f32, f32); 4] = [
    (vec3(0.25, 0.72, 0.55), 0.18, 0.14),
    (vec3(-0.15, 0.88, 0.8), 0.15, 0.2),
    (vec3(0.2, 0.88, 0.85), 0.14, 0.18),
    (vec3(-0.55, 0.68, 0.5), 0.21, 0.4),
];
const CYMBALS: [Vec3; 3] = [vec3(0.65, 0.95, 0.45), vec3(0.6, 1.35, 0.9), vec3(-0.7, 1.25, 0.9)];
const AMPLIFIERS: [f32; 4] = [-4.4, -3.2, 3.2, 4.4];
const MONITORS: [f32; 4] = [-5.0, -1.6, 1.6, 5.0];

/// `front` is how far the stage reaches toward the audience.
pub fn build(stage: &mut Builder, front: f32) {
    stage.within(Affine3A::from_translation(DRUMMER), drums);
    stage.within(Affine3A::from_translation(KEYBOARD_PLAYER), |keys| {
        keys.block(Finish::Red, vec3(-0.7, 0.88, 0.3), vec3(0.7, 0.97, 0.7));
        keys.block(Finish::White, vec3(-0.62, 0.97, 0.3), vec3(0.62, 0.985, 0.48));
        for side in [-0.5, 0.5] {
            keys.tube(Finish::Rail, [vec3(side, 0.0, 0.5), vec3(-side, 0.88, 0.5)], 0.02, 4);
        }
    });
    for x in AMPLIFIERS {
        stage.block(Finish::Black, vec3(x - 0.45, 0.0, -2.6), vec3(x + 0.45, 1.7, -2.1));
        stage.block(Finish::Asphalt, vec3(x - 0.38, 0.1, -2.1), vec3(x + 0.38, 1.4, -2.08));
    }
    for x in MONITORS {
        let wedge = [(0.0, 0.8), (0.0, 0.2), (0.34, 0.2)];
        stage.prism(Finish::Black, &wedge.map(|(y, z)| vec3(x - 0.4, y, front - z)), Vec3::X * 0.8);
    }
}

fn drums(kit: &mut Builder) {
    kit.block(Finish::Asphalt, vec3(-1.6, -DRUMMER.y, -1.0), vec3(1.6, 0.0, 1.5));
    kit.tube(Finish::Black, [vec3(0.0, 0.0, -0.1), vec3(0.0, 0.5, -0.1)], 0.18, 8);
    let mut cylinder = |finish, [foot, head]: [Vec3; 2], radius: f32| {
        kit.tube(finish, [foot, head], radius, 12);
        let turn = glam::Quat::from_rotation_arc(Vec3::Y, (head - foot).normalize());
        kit.within(Affine3A::from_rotation_translation(turn, head), |skin| {
            skin.lathe(Finish::White, &[(0.0, radius), (0.0, 0.0)], Vec2::ONE, 12);
        });
    };
    cylinder(Finish::Red, [0.7, 1.15].map(|z| vec3(0.0, 0.32, z)), 0.32);
    for (head, radius, depth) in DRUMS {
        cylinder(Finish::Red, [head - up(depth), head], radius);
    }
    for cymbal in CYMBALS {
        kit.tube(Finish::Rail, [cymbal.with_y(0.0), cymbal], 0.012, 4);
        kit.ball(Finish::Nosing, cymbal, vec3(0.24, 0.02, 0.24), 10);
    }
}
