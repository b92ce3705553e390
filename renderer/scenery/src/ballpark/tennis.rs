//! A hard tennis court, to the ITF's measures.

use std::f32::consts::PI;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::builder::{Builder, up};
use super::field::chalk;
use super::materials::Finish;
use crate::ground::{FULL_TENNIS_COURT, Pitch};

/// The paint lies between the bare floor and the lines.
const PAINT_LEVEL: f32 = -0.005;
const LINE_WIDTH: f32 = 0.07;
/// The far corner of a service box.
const SERVICE_BOX: Vec2 = vec2(4.115, 6.4);
const NET_HEIGHT: f32 = 1.0;
const NET_MESH: f32 = 0.125;
const POST_SETBACK: f32 = 0.914;

pub fn build(builder: &mut Builder, court: &Pitch) {
    let (half, service) = (court.half, SERVICE_BOX * court.half / FULL_TENNIS_COURT);
    for turn in [0.0, PI] {
        builder.within(court.space * Affine3A::from_rotation_y(turn), |side| {
            let left = |point: Vec2| point * vec2(-1.0, 1.0);
            let corners = [left(half).with_y(0.0), left(half), half, half.with_y(0.0)];
            side.face_toward(
                Finish::Acrylic,
                Vec3::Y,
                &corners.map(|it| vec3(it.x, PAINT_LEVEL, it.y)),
            );
            let outline = corners.windows(2).map(|pair| [pair[0], pair[1]]);
            let singles = [service, left(service)].map(|it| [it.with_y(0.0), it.with_y(half.y)]);
            let boxes = [[left(service), service], [Vec2::ZERO, service.with_x(0.0)]];
            outline.chain(singles).chain(boxes).for_each(|ends| chalk(side, ends, LINE_WIDTH));
        });
    }
    builder.within(court.space, |court| net(court, half.x + POST_SETBACK));
}

fn net(builder: &mut Builder, reach: f32) {
    let feet = [-reach, reach].map(|x| Vec3::X * x);
    builder.wall(Finish::White, feet.map(|foot| foot + up(NET_HEIGHT)), 0.02, 0.06);
    for foot in feet {
        builder.tube(Finish::Black, [foot, foot + up(NET_HEIGHT + 0.07)], 0.05, 6);
    }
    for cord in 0..(NET_HEIGHT / NET_MESH) as u32 {
        builder.cord(Finish::BlackLine, feet.map(|it| it + up(cord as f32 * NET_MESH)), 0.008);
    }
    for cord in 0..(2.0 * reach / NET_MESH) as u32 {
        let foot = feet[0] + Vec3::X * cord as f32 * NET_MESH;
        builder.cord(Finish::BlackLine, [foot, foot + up(NET_HEIGHT)], 0.008);
    }
}
