//! The scoreboard's structure.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::builder::{Builder, facing, up};
use super::materials::Finish;
use super::signs::{Sign, screen_uv};
use super::steelwork;

const SCREEN_METRES: Vec2 = vec2(24.0, 12.0);
const BORDER: f32 = 0.5;
/// Each of the four screens of a board that hangs from a roof.
const HUNG_SCREEN_METRES: Vec2 = vec2(7.0, 3.5);

/// Builds a board with a screen on each side, and the cables that it hangs by.
pub fn hang(builder: &mut Builder, middle: Vec3, toward: Vec3, ceiling: f32) {
    let (half, strip) =
        (HUNG_SCREEN_METRES / 2.0 + 0.15, HUNG_SCREEN_METRES.x / 2.0 / Sign::ASPECT);
    builder.within(facing(middle, toward), |board| {
        board.block(Finish::Black, -vec3(half.x, half.y + strip, half.x), half.extend(half.x));
        for side in 0..4 {
            let turn = Affine3A::from_rotation_y(side as f32 * std::f32::consts::FRAC_PI_2);
            board.within(turn * Affine3A::from_translation(Vec3::Z * (half.x + 0.03)), |face| {
                face.picture(Finish::Screen, Vec3::ZERO, HUNG_SCREEN_METRES, screen_uv());
                for (sign, x) in [(Sign::PARK, -0.5), (Sign::advert(side), 0.5)] {
                    let at = vec3(x * half.x, -half.y - strip / 2.0 + 0.05, 0.0);
                    face.sign(Finish::Screen, sign, at, strip * 0.96);
                }
                let corner = half.extend(-0.1);
                face.tube(Finish::Black, [corner, corner.with_y(ceiling - middle.y)], 0.04, 4);
            });
        }
    });
}

/// Builds the board with the middle of its screen at `middle`.
pub fn build(builder: &mut Builder, middle: Vec3, toward: Vec3) {
    builder.within(facing(middle, toward - middle), |board| {
        let half = SCREEN_METRES / 2.0 + BORDER;
        let strip = SCREEN_METRES.x / 3.0 / Sign::ASPECT;
        let foot = -half.y - strip - BORDER;
        board.block(Finish::Steel, vec3(-half.x, foot, -1.6), vec3(half.x, half.y, -0.05));
        board.picture(Finish::Screen, Vec3::ZERO, SCREEN_METRES, screen_uv());
        for place in 0..3 {
            let at = vec3((place as f32 - 1.0) * SCREEN_METRES.x / 3.0, -half.y - strip / 2.0, 0.0);
            board.sign(Finish::Screen, Sign::advert(place), at, strip * 0.96);
        }

        let name = vec2(Sign::ASPECT, 1.0) * 3.4;
        let crest = vec3(name.x / 2.0 + BORDER, half.y + name.y + BORDER, -0.05);
        board.block(Finish::Steel, vec3(-crest.x, half.y, -1.0), crest);
        board.sign(Finish::Screen, Sign::PARK, up(half.y + name.y / 2.0), name.y);
        board.within(facing(vec3(0.0, 0.0, -3.9), Vec3::NEG_Z), |back| {
            back.sign(Finish::Screen, Sign::PARK, up(1.5), SCREEN_METRES.x / Sign::ASPECT);
        });
        for side in [-1.0, 1.0] {
            let leg = vec3(side * half.x * 0.7, 0.0, -2.6);
            steelwork::mast(board, leg - up(middle.y), middle.y + half.y, [1.0, 1.0]);
        }
    });
}
