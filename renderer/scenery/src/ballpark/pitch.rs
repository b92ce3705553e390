//! The field of a venue that is no ballpark: turf from wall to wall, marked for football.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::builder::{Builder, up};
use super::field::{arc, chalk};
use super::materials::Finish;
use super::stands::FloorPlan;
use crate::ground::{FULL_PITCH, Pitch};

/// Half the width, and the depth, of the penalty area and of the goal area.
const AREAS: [Vec2; 2] = [vec2(20.16, 16.5), vec2(9.16, 5.5)];
const CIRCLE_RADIUS: f32 = 9.15;
const PENALTY_SPOT: f32 = 11.0;
/// Half a goal's width, its height and its depth.
const GOAL: Vec3 = vec3(3.66, 2.44, 1.8);
const NET_MESH: f32 = 0.3;
/// A pitch smaller than this share of a full one is left unmarked.
const SMALLEST_SCALE: f32 = 0.25;
pub const TURF_LEVEL: f32 = -0.012;
/// Touchlines are wider than a diamond's, and are seen from further off.
const LINE_WIDTH: f32 = 0.14;

pub fn build(builder: &mut Builder, plan: &FloorPlan, pitch: &Pitch) {
    // Grass is mown at 45 degrees to the space that it is built in.
    let mown = pitch.space * Affine3A::from_rotation_y(FRAC_PI_4);
    builder.within(mown, |turf| {
        for triangle in plan.field.iter().flat_map(|field| field.triangles()) {
            let corners = triangle.map(|it| mown.inverse().transform_point3(it).with_y(TURF_LEVEL));
            turf.face(Finish::Grass, &corners);
        }
    });
    let scale = (pitch.half / FULL_PITCH).min_element();
    if plan.field.is_none() || scale < SMALLEST_SCALE {
        return;
    }
    for turn in [0.0, PI] {
        let space = pitch.space * Affine3A::from_rotation_y(turn);
        builder.within(space, |side| half_pitch(side, pitch.half, scale));
    }
}

/// The half that lies toward +Z.
fn half_pitch(builder: &mut Builder, half: Vec2, scale: f32) {
    let mut line = |points: &[Vec2]| {
        points.windows(2).for_each(|pair| chalk(builder, [pair[0], pair[1]], LINE_WIDTH));
    };
    line(&[Vec2::ZERO, half.with_y(0.0), half, half * vec2(-1.0, 1.0), vec2(-half.x, 0.0)]);
    line(&arc(Vec2::ZERO, CIRCLE_RADIUS * scale, FRAC_PI_2, FRAC_PI_2, 24));
    for area in AREAS.map(|area| area * scale) {
        let corners = [(-1.0, 0.0), (-1.0, 1.0), (1.0, 1.0), (1.0, 0.0)];
        line(&corners.map(|(x, depth)| vec2(x * area.x, half.y - depth * area.y)));
    }
    let spot = vec2(0.0, half.y - PENALTY_SPOT * scale);
    let spread = ((AREAS[0].y - PENALTY_SPOT) / CIRCLE_RADIUS).acos();
    line(&arc(spot, CIRCLE_RADIUS * scale, -FRAC_PI_2, spread, 12));
    line(&arc(spot, 0.06, 0.0, PI, 6));
    let corners = [-1.0, 1.0].map(|side| half * vec2(side, 1.0));
    for corner in corners {
        line(&arc(corner, 1.0, (-corner.signum()).to_angle(), FRAC_PI_4, 5));
    }
    for foot in corners.map(|corner| vec3(corner.x, 0.0, corner.y)) {
        builder.tube(Finish::Chalk, [foot, foot + up(1.5)], 0.02, 4);
        builder.sheet(Finish::Yellow, &[up(1.5), up(1.2), vec3(0.4, 1.3, 0.1)].map(|it| foot + it));
    }
    let goal_line = Affine3A::from_translation(Vec3::Z * half.y);
    builder.within(goal_line, |builder| goal(builder, GOAL * scale.max(0.6)));
}

fn goal(builder: &mut Builder, size: Vec3) {
    let at = |x: f32, y: f32, z: f32| vec3(x, y, z) * size;
    let frame = [at(-1.0, 0.0, 0.0), at(-1.0, 1.0, 0.0), at(1.0, 1.0, 0.0), at(1.0, 0.0, 0.0)];
    frame.windows(2).for_each(|bar| builder.tube(Finish::Chalk, [bar[0], bar[1]], 0.06, 8));

    let mut cords = |metres: f32, path: &dyn Fn(f32) -> [Vec3; 4]| {
        let count = (metres / NET_MESH).ceil();
        for cord in (0..=count as u32).map(|cord| path(cord as f32 / count)) {
            cord.windows(2).for_each(|it| builder.cord(Finish::WhiteLine, [it[0], it[1]], 0.008));
        }
    };
    let over = |x: f32| [at(x, 1.0, 0.0), at(x, 1.0, 1.0), at(x, 0.5, 1.0), at(x, 0.0, 1.0)];
    cords(2.0 * size.x, &|share| over(2.0 * share - 1.0));
    cords(size.y, &|y| [at(-1.0, y, 0.0), at(-1.0, y, 1.0), at(1.0, y, 1.0), at(1.0, y, 0.0)]);
    cords(size.z, &|z| [at(-1.0, 0.0, z), at(-1.0, 1.0, z), at(1.0, 1.0, z), at(1.0, 0.0, z)]);
}
