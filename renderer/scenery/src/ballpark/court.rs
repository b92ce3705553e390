//! A basketball court, to FIBA's measures.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::builder::{Builder, up};
use super::field::{arc, chalk};
use super::materials::Finish;
use crate::ground::{FULL_COURT, Pitch};

/// The boards and the paint on them lie between the bare floor and the lines.
const BOARDS_LEVEL: f32 = -0.008;
const PAINT_LEVEL: f32 = -0.004;
const BORDER: f32 = 1.5;
const LINE_WIDTH: f32 = 0.06;
const CIRCLE_RADIUS: f32 = 1.8;
/// Half the width, and the depth, of the key.
const KEY: Vec2 = vec2(2.45, 5.8);
/// The radius of the three-point line, and how far its straight ends are from the basket.
const THREE_POINTS: [f32; 2] = [6.75, 6.6];
/// The middle of the ring: its height, and how far it is inside the end line.
const RING: Vec2 = vec2(3.05, 1.575);
const RING_RADIUS: f32 = 0.225;

pub fn build(builder: &mut Builder, court: &Pitch) {
    let scale = (court.half / FULL_COURT).min_element();
    for turn in [0.0, PI] {
        let space = court.space * Affine3A::from_rotation_y(turn);
        builder.within(space, |side| half_court(side, court.half, scale));
    }
}

/// The half that lies toward +Z.
fn half_court(builder: &mut Builder, half: Vec2, scale: f32) {
    let across = |x: f32, [near, far]: [f32; 2]| {
        [vec2(-x, near), vec2(-x, far), vec2(x, far), vec2(x, near)]
    };
    let key = across(KEY.x * scale, [half.y, half.y - KEY.y * scale]);
    let boards = across(half.x + BORDER, [0.0, half.y + BORDER]);
    for (finish, corners, level) in
        [(Finish::Timber, boards, BOARDS_LEVEL), (Finish::Padding, key, PAINT_LEVEL)]
    {
        builder.face_toward(finish, Vec3::Y, &corners.map(|it| vec3(it.x, level, it.y)));
    }
    let mut line = |points: &[Vec2]| {
        points.windows(2).for_each(|pair| chalk(builder, [pair[0], pair[1]], LINE_WIDTH));
    };
    line(&across(half.x, [0.0, half.y]));
    line(&[Vec2::ZERO, half.with_y(0.0)]);
    line(&key);
    line(&arc(Vec2::ZERO, CIRCLE_RADIUS * scale, FRAC_PI_2, FRAC_PI_2, 16));
    line(&arc(key[1].with_x(0.0), CIRCLE_RADIUS * scale, -FRAC_PI_2, FRAC_PI_2, 16));
    let (ring, spread) =
        (vec2(0.0, half.y - RING.y * scale), (THREE_POINTS[1] / THREE_POINTS[0]).asin());
    let curve = arc(ring, THREE_POINTS[0] * scale, -FRAC_PI_2, spread, 32);
    let ends = [curve[0], curve[curve.len() - 1]].map(|end| end.with_y(half.y));
    line(&[&ends[..1], &curve, &ends[1..]].concat());
    builder.within(Affine3A::from_translation(Vec3::Z * ring.y), basket);
}

/// Its origin is on the floor under the ring, and its stanchion is toward +Z.
fn basket(builder: &mut Builder) {
    let round = |radius: f32, height: f32| {
        Vec::from_iter(
            arc(Vec2::ZERO, radius, 0.0, PI, 12).into_iter().map(|it| vec3(it.x, height, it.y)),
        )
    };
    let (ring, hem) = (round(RING_RADIUS, RING.x), round(0.12, RING.x - 0.42));
    for (top, foot) in ring.windows(2).zip(hem.windows(2)) {
        builder.tube(Finish::Red, [top[0], top[1]], 0.012, 4);
        builder.cord(Finish::WhiteLine, [top[0], foot[1]], 0.005);
        builder.cord(Finish::WhiteLine, [top[1], foot[0]], 0.005);
    }
    // The board is glass, so only its frame and its target show.
    for (half, [low, high]) in [(0.9, [2.9, 3.95]), (0.295, [RING.x, 3.5])] {
        let corners = [(-half, low), (-half, high), (half, high), (half, low), (-half, low)];
        for edge in corners.map(|(x, y)| vec3(x, y, 0.375)).windows(2) {
            builder.tube(Finish::White, [edge[0], edge[1]], 0.03, 4);
        }
    }
    let foot = Vec3::Z * 3.6;
    builder.block(Finish::Padding, foot - vec3(0.5, 0.0, 0.3), foot + vec3(0.5, 1.1, 1.2));
    builder.tube(Finish::White, [foot, foot + up(2.7)], 0.1, 6);
    builder.tube(Finish::White, [foot + up(2.7), vec3(0.0, 3.0, 0.25)], 0.07, 6);
}
