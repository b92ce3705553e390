//! A ballpark's field: turf, warning track and the diamond.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI, TAU};

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use stadium_controller::venue::Venue;

use super::builder::{Builder, facing, up};
use super::materials::Finish;
use crate::ground;

const TRACK_WIDTH: f32 = 4.0;
const BASE_PATH: f32 = 27.43;
const BASE_SIZE: f32 = 0.42;
const MOUND_DISTANCE: f32 = 18.44;
const INFIELD_RADIUS: f32 = 28.96;
const CHALK_WIDTH: f32 = 0.08;
const POLE_HEIGHT: f32 = 24.0;
/// Height and radius, bottom first.
const MOUND: [(f32, f32); 5] = [(-0.01, 2.74), (0.07, 2.1), (0.21, 1.1), (0.25, 0.6), (0.25, 0.0)];

/// The middle and the radii of each patch that feet have churned: the batters', the catcher's, and
/// where runners lead off.
const TRODDEN: [(Vec2, Vec2); 6] = [
    (vec2(1.1, 0.35), vec2(1.1, 1.4)),
    (vec2(-1.2, 0.35), vec2(1.2, 1.4)),
    (vec2(0.0, -2.1), vec2(1.7, 1.2)),
    (vec2(-18.6, 22.4), vec2(1.9, 1.9)),
    (vec2(2.6, 39.6), vec2(2.6, 2.0)),
    (vec2(19.0, 22.2), vec2(1.9, 1.9)),
];

/// The field is painted in thin coats, the last of them at ground level.
#[derive(Clone, Copy)]
enum Coat {
    Chalk,
    Wear,
    Circles,
    Lawn,
    Earth,
    Turf,
}

impl Coat {
    fn at(self, point: Vec2) -> Vec3 {
        vec3(point.x, self as u8 as f32 * -0.003, point.y)
    }
}

pub fn build(builder: &mut Builder, venue: &Venue) {
    outfield(builder, &venue.field);
    let Some(space) = ground::diamond(venue) else { return };
    let (home, ahead) = (space.transform_point3(Vec3::ZERO), space.transform_vector3(Vec3::Z));
    builder.within(space, |diamond| {
        infield(diamond);
        markings(diamond);
    });
    for pole in ["left_pole", "right_pole"].into_iter().filter_map(|name| venue.point(name)) {
        let foot = pole.with_y(0.0);
        let along = (foot - home).normalize_or_zero();
        chalk(builder, [home + along * 2.0, foot].map(|end| vec2(end.x, end.z)), CHALK_WIDTH);
        foul_pole(builder, foot, ahead.reject_from(along).with_y(0.0).normalize_or_zero());
    }
}

fn outfield(builder: &mut Builder, outline: &[Vec3]) {
    let outline: Vec<Vec2> = outline.iter().map(|corner| vec2(corner.x, corner.z)).collect();
    let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
    let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
    let clear_of_wall = |point: &Vec2| {
        edges().all(|(&a, &b)| {
            let share = (*point - a).dot(b - a) / a.distance_squared(b).max(f32::EPSILON);
            point.distance(a.lerp(b, share.clamp(0.0, 1.0))) >= TRACK_WIDTH
        })
    };
    let inset = |corner: Vec2| {
        let mut spoke = (0..200).map(|step| corner.move_towards(middle, step as f32 * 0.1));
        spoke.find(clear_of_wall).unwrap_or(middle)
    };
    for (&a, &b) in edges() {
        paint(builder, Finish::Grass, Coat::Turf, &[middle, inset(a), inset(b)]);
        paint(builder, Finish::Track, Coat::Turf, &[a, b, inset(b), inset(a)]);
    }
}

/// A point given as metres along the first-base line and along the third-base line.
fn on_lines(first: f32, third: f32) -> Vec2 {
    vec2(third - first, third + first) * FRAC_1_SQRT_2
}

fn infield(diamond: &mut Builder) {
    let rubber = vec2(0.0, MOUND_DISTANCE);
    let mut skin = vec![on_lines(-0.95, -0.95)];
    skin.extend(arc(rubber, INFIELD_RADIUS, PI / 2.0, 1.28, 40));
    paint(diamond, Finish::Dirt, Coat::Earth, &skin);

    let (near, far) = (0.95, BASE_PATH - 1.2);
    let lawn = [(near, near), (far, near), (far, far), (near, far)];
    paint(diamond, Finish::Grass, Coat::Lawn, &lawn.map(|(first, third)| on_lines(first, third)));

    disc(diamond, Finish::Dirt, Vec2::ZERO, 3.96);
    for (first, third, opening) in [(1.0, 0.0, 0.0), (1.0, 1.0, -PI / 2.0), (0.0, 1.0, PI)] {
        let base = on_lines(first * BASE_PATH, third * BASE_PATH);
        let mut cut_out = vec![base];
        cut_out.extend(arc(base, 4.2, opening, FRAC_PI_4, 10));
        paint(diamond, Finish::Dirt, Coat::Circles, &cut_out);

        let bag = base + Vec2::from_angle(opening) * BASE_SIZE * FRAC_1_SQRT_2;
        let half = vec3(BASE_SIZE / 2.0, 0.07, BASE_SIZE / 2.0);
        let space = facing(Coat::Chalk.at(bag), vec3(1.0, 0.0, 1.0));
        diamond.within(space, |bag| bag.block(Finish::Chalk, -half.with_y(0.0), half));
    }
    for side in [-1.0, 1.0] {
        disc(diamond, Finish::Dirt, vec2(side * 11.3, -1.5), 0.9);
    }
    diamond.within(Affine3A::from_translation(Coat::Chalk.at(rubber)), |mound| {
        mound.lathe(Finish::Clay, &MOUND, Vec2::ONE, 32);
        mound.block(Finish::Chalk, vec3(-0.3, 0.2, 0.0), vec3(0.3, 0.26, 0.15));
    });
}

fn markings(diamond: &mut Builder) {
    for (middle, radii) in TRODDEN {
        diamond.grid(Finish::Dirt, [12, 1], |at| {
            let point = middle + Vec2::from_angle(-at.x * TAU) * radii * (1.0 - at.y);
            (Coat::Wear.at(point), Vec3::Y, vec2(at.y, 0.0))
        });
    }
    let plate = [(0.0, 0.0), (0.216, 0.216), (0.216, 0.432), (-0.216, 0.432), (-0.216, 0.216)];
    paint(diamond, Finish::Chalk, Coat::Chalk, &plate.map(Vec2::from));
    for side in [-1.0, 1.0] {
        let batter = [(0.37, -0.7), (1.59, -0.7), (1.59, 1.13), (0.37, 1.13), (0.37, -0.7)];
        let catcher = [(0.55, -0.7), (0.55, -2.6), (0.0, -2.6)];
        let coach = [(24.0, -7.0), (24.0, -4.6), (30.0, -4.6), (30.0, -7.0)];
        let coach = coach.map(|(first, third)| on_lines(first, third).into());
        for stroke in [&batter[..], &catcher, &coach].into_iter().flat_map(|path| path.windows(2)) {
            chalk(diamond, [stroke[0], stroke[1]].map(|(x, z)| vec2(x * side, z)), CHALK_WIDTH);
        }
    }
}

fn foul_pole(builder: &mut Builder, foot: Vec3, fair_side: Vec3) {
    builder.tube(Finish::Yellow, [foot, foot + up(POLE_HEIGHT)], 0.16, 8);
    let wing = fair_side * 0.7;
    let (low, high) = (foot + up(6.0), foot + up(POLE_HEIGHT));
    builder.tube(Finish::Yellow, [low + wing, high + wing], 0.05, 4);
    for rung in 0..=24 {
        let at = low.lerp(high, rung as f32 / 24.0);
        builder.tube(Finish::Yellow, [at, at + wing], 0.05, 4);
    }
}

pub fn arc(middle: Vec2, radius: f32, toward: f32, spread: f32, pieces: u32) -> Vec<Vec2> {
    let angle = |piece| toward + spread * (2.0 * piece as f32 / pieces as f32 - 1.0);
    (0..=pieces).map(|piece| middle + Vec2::from_angle(angle(piece)) * radius).collect()
}

fn disc(builder: &mut Builder, finish: Finish, middle: Vec2, radius: f32) {
    paint(builder, finish, Coat::Circles, &arc(middle, radius, 0.0, TAU / 2.0, 48)[1..]);
}

pub fn chalk(builder: &mut Builder, [a, b]: [Vec2; 2], width: f32) {
    let along = (b - a).normalize_or_zero() * width / 2.0;
    builder.marking([a - along, b + along].map(|end| Coat::Chalk.at(end)), width);
}

fn paint(builder: &mut Builder, finish: Finish, coat: Coat, outline: &[Vec2]) {
    let corners: Vec<Vec3> = outline.iter().map(|&corner| coat.at(corner)).collect();
    builder.face_toward(finish, Vec3::Y, &corners);
}
