//! What is indoors: concourses, vomitories and gates.

use glam::{Quat, Vec3, vec3};
use stadium_controller::venue::Passage;

use super::decks;
use super::edges::Beyond;
use super::plan::{Floor, FloorKind, FloorPlan};
use crate::ballpark::builder::{Builder, facing, outward, up};
use crate::ballpark::materials::Finish;
use crate::ballpark::signs::Sign;

pub const CEILING: f32 = FloorKind::Hall.headroom().unwrap();
const TUNNEL_CEILING: f32 = FloorKind::Tunnel.headroom().unwrap();
const SLAB: f32 = 0.25;
const LINTEL: f32 = 0.6;
const WALL: f32 = 0.3;
const DADO: f32 = 1.1;
const PIER_SPACING: f32 = 6.0;
const HALF_PIER: f32 = 0.45;
/// An arch is left open for stairs that come this near to it.
const GATE_REACH: f32 = 3.0;
const LAMP_SPACING: f32 = 4.0;
const BEAM_DEPTH: f32 = 0.35;
/// No sign in a hall reaches higher than this, so that beams pass over it.
pub const TOP_OF_SIGNS: f32 = CEILING - BEAM_DEPTH - 0.04;
/// A beam rises to meet a deck that is no further than this above the ceiling.
const TALLEST_BEAM: f32 = 4.0;

pub fn ceiling(builder: &mut Builder, floor: &Floor) {
    for triangle in floor.triangles() {
        builder.face_toward(Finish::Ceiling, Vec3::NEG_Y, &triangle.map(|at| at + up(CEILING)));
        builder.face(Finish::Roof, &triangle.map(|at| at + up(CEILING + SLAB)));
    }
}

pub fn edge(
    builder: &mut Builder,
    plan: &FloorPlan,
    floor: &Floor,
    ends: [Vec3; 2],
    beyond: Beyond,
) {
    let height = ends[0].y;
    match beyond {
        Beyond::Floor { used_for: FloorKind::Hall | FloorKind::Booth, .. } => return,
        Beyond::Floor { used_for, rise } => {
            if rise < -0.01 {
                decks::riser(builder, floor, ends, -rise, false);
            }
            if used_for == FloorKind::Seats {
                decks::railing(builder, ends, DADO);
                portal(builder, plan, ends);
            }
            let middle = ends[0].midpoint(ends[1]) + up(CEILING);
            let gap = plan.above(middle).map(|(_, rise)| rise).filter(|rise| *rise < TALLEST_BEAM);
            let foot =
                if used_for == FloorKind::Tunnel { TUNNEL_CEILING } else { CEILING - LINTEL };
            let top = CEILING + (gap.unwrap_or(0.0) - 0.6).max(SLAB + 0.05);
            builder.wall(Finish::Steel, ends.map(|end| end + up(top)), WALL, top - foot);
        }
        Beyond::Drop { footing, in_open_air } => builder.along(ends, |side, half| {
            wall(side, half, in_open_air && floor.used_for == FloorKind::Hall, ends[0]);
            let along = Vec3::Y.cross(outward(ends));
            let inside = ends[0].midpoint(ends[1]) - outward(ends) * GATE_REACH - up(CEILING);
            let stairs_at = |x: f32| {
                plan.below(inside + along * x)
                    .is_some_and(|(floor, _)| floor.used_for == FloorKind::Stairs)
            };
            base(side, half, height - footing, stairs_at);
        }),
        Beyond::Field | Beyond::Overhang => builder.along(ends, |side, half| {
            wall(side, half, true, ends[0]);
        }),
    }
    if floor.used_for == FloorKind::Hall {
        lamps(builder, plan, ends);
    }
}

/// A column at the middle of an open edge, and the beam that it carries across the concourse.
fn portal(builder: &mut Builder, plan: &FloorPlan, ends: [Vec3; 2]) {
    let foot = ends[0].midpoint(ends[1]);
    builder.tube(Finish::Steel, [foot, foot + up(CEILING)], 0.16, 8);
    let across = (1..).map(|step| foot - outward(ends) * (step as f32 * 0.25));
    if let Some(far) = across.take_while(|point| is_in_hall(plan, *point)).last() {
        builder.wall(Finish::Steel, [foot, far].map(|end| end + up(CEILING)), 0.22, BEAM_DEPTH);
        pennants(builder, [foot, far].map(|end| end + up(CEILING - BEAM_DEPTH)));
    }
}

/// They hang under a beam, and stop short of the signs at its end.
fn pennants(builder: &mut Builder, ends: [Vec3; 2]) {
    builder.along(ends, |beam, half| {
        let colours = [Finish::Red, Finish::White, Finish::Fascia].into_iter().cycle();
        for ([left, right], colour) in bays(half, 0.5).zip(colours) {
            if left.abs().max(right.abs()) < half - 0.9 {
                let tip = vec3(left.midpoint(right), -0.42, 0.0);
                beam.sheet(colour, &[Vec3::X * (left + 0.06), tip, Vec3::X * (right - 0.06)]);
            }
        }
    });
}

fn is_in_hall(plan: &FloorPlan, point: Vec3) -> bool {
    plan.below(point + up(0.1))
        .is_some_and(|(floor, depth)| floor.used_for == FloorKind::Hall && depth < 1.0)
}

pub fn bays(half: f32, spacing: f32) -> impl Iterator<Item = [f32; 2]> {
    let count = (2.0 * half / spacing).round().max(1.0);
    let at = move |bay: u32| (bay as f32 / count * 2.0 - 1.0) * half;
    (0..count as u32).map(move |bay| [at(bay), at(bay + 1)])
}

/// Brick outside and plaster inside. `open` leaves it unglazed between the dado and the lintel.
fn wall(side: &mut Builder, half: f32, open: bool, place: Vec3) {
    let span = |side: &mut Builder, finish, [low, high]: [f32; 2], [inner, outer]: [f32; 2]| {
        side.block(finish, vec3(-half, low, inner), vec3(half, high, outer));
    };
    span(side, Finish::Plaster, [CEILING - LINTEL, CEILING + SLAB + 0.3], [-0.03, WALL + 0.15]);
    span(side, Finish::Brick, [0.0, if open { DADO } else { CEILING }], [0.0, WALL]);
    if open {
        return;
    }
    span(side, Finish::IndoorPlaster, [DADO, CEILING - LINTEL], [-0.02, 0.0]);
    span(side, Finish::Steel, [DADO, DADO + 0.12], [-0.05, 0.0]);
    span(side, Finish::Fascia, [CEILING - LINTEL, CEILING], [-0.06, 0.0]);
    if half > 1.2 {
        let advert = Sign::advert((place.x.abs() + place.z.abs()) as usize);
        side.within(facing(vec3(0.0, 2.15, -0.05), Vec3::NEG_Z), |inside| {
            inside.sign(Finish::Screen, advert, Vec3::ZERO, (half / 2.4).min(1.0));
        });
        // They are no deeper than the gap that walkers leave at a wall.
        for (x, lid) in [(0.5, Finish::Yellow), (0.95, Finish::Rail)] {
            let at = |aside: f32, y: f32, z: f32| vec3(x - half + aside, y, z);
            side.block(Finish::Steel, at(-0.2, 0.0, -0.24), at(0.2, 0.85, 0.0));
            side.block(lid, at(-0.21, 0.85, -0.25), at(0.21, 0.95, 0.0));
            side.block(Finish::Black, at(-0.13, 0.66, -0.245), at(0.13, 0.79, 0.0));
        }
    }
}

/// Arches from the ground, `depth` below, up to the floor. They are glazed, except where stairs
/// pass through.
fn base(side: &mut Builder, half: f32, depth: f32, stairs_at: impl Fn(f32) -> bool) {
    side.block(Finish::Plaster, vec3(-half, -0.4, 0.0), vec3(half, 0.0, WALL + 0.15));
    for [left, right] in bays(half, PIER_SPACING) {
        let open = [0.15, 0.5, 0.85].iter().any(|share| stairs_at(left + (right - left) * share));
        if !open {
            side.block(Finish::Brick, vec3(left, -depth, 0.0), vec3(right, 0.0, WALL * 0.5));
        }
        for (edge, inward) in [(left, 1.0), (right, -1.0)] {
            let pier = vec3(edge + inward * HALF_PIER.min(half), CEILING - LINTEL, WALL + 0.25);
            side.block(Finish::Brick, vec3(edge, -depth, 0.02), pier);
        }
        let radius = (right - left) / 2.0 - HALF_PIER;
        if radius < 1.0 || depth < radius + 4.0 {
            continue;
        }
        let spring = vec3(left.midpoint(right), -1.6 - radius, WALL);
        let arch = |piece: u32| {
            spring
                + Quat::from_rotation_z(piece as f32 / 8.0 * std::f32::consts::PI)
                    * Vec3::X
                    * radius
        };
        for piece in 0..8 {
            let (a, b) = (arch(piece), arch(piece + 1));
            side.face_toward(Finish::Brick, Vec3::Z, &[a, a.with_y(-0.4), b.with_y(-0.4), b]);
        }
        if !open {
            let pane =
                [(-radius, 2.0 - depth), (radius, 2.0 - depth), (radius, -1.6), (-radius, -1.6)];
            side.face(Finish::Window, &pane.map(|(x, y)| vec3(spring.x + x, y, WALL * 0.6)));
        }
    }
}

fn lamps(builder: &mut Builder, plan: &FloorPlan, ends: [Vec3; 2]) {
    const SETBACK: f32 = 2.6;
    if !is_in_hall(plan, ends[0].midpoint(ends[1]) - outward(ends) * SETBACK) {
        return;
    }
    builder.along(ends, |side, half| {
        for [left, right] in bays(half, LAMP_SPACING).filter(|[left, right]| right - left > 2.0) {
            let middle = vec3(left.midpoint(right), CEILING - 0.03, -SETBACK);
            let corners = [(-0.7, -0.12), (0.7, -0.12), (0.7, 0.12), (-0.7, 0.12)];
            side.face(Finish::CeilingLight, &corners.map(|(x, z)| middle + vec3(x, 0.0, z)));
        }
    });
}

/// Walls and a ceiling for the part of a vomitory that runs under seats, or for all of a corridor.
pub fn tunnel(builder: &mut Builder, plan: &FloorPlan, passage: &Passage) {
    const PIECES: u32 = 64;
    let at = |piece: u32| passage.ends[0].lerp(passage.ends[1], piece as f32 / PIECES as f32);
    let mut covered = (0..=PIECES).filter(|&piece| plan.above(at(piece) + up(1.0)).is_some());
    let [from, to] = [covered.next().unwrap_or(0), covered.next_back().unwrap_or(PIECES)].map(at);

    let side = outward([from, to]) * (passage.width + WALL) / 2.0;
    for side in [side, -side] {
        let top = [from, to].map(|end| end + side + up(TUNNEL_CEILING));
        builder.wall(Finish::Plaster, top, WALL * 0.9, TUNNEL_CEILING);
    }
    let top = [from, to].map(|end| end + up(TUNNEL_CEILING + 0.1));
    builder.wall(Finish::IndoorPlaster, top, passage.width + WALL, 0.1);
    for (end, other, sign) in [(from, to, Sign::EXIT), (to, from, Sign::SEATS)] {
        builder.within(facing(end, end - other), |mouth| {
            mouth.sign(Finish::Screen, sign, vec3(0.0, TUNNEL_CEILING + 0.3, 0.48), 0.4);
        });
    }
}

/// A sign over the way out, and a gateway where it meets the street.
pub fn gate(builder: &mut Builder, exit: &Passage) {
    let [inside, street] = exit.ends;
    builder.within(facing(inside, inside - street), |door| {
        door.sign(Finish::Screen, Sign::EXIT, vec3(0.0, TOP_OF_SIGNS - 0.225, WALL), 0.45);
    });
    builder.within(facing(street, street - inside), |gate| {
        let half = exit.width / 2.0;
        for side in [-1.0, 1.0] {
            gate.block(
                Finish::Brick,
                vec3(side * half, 0.0, -0.4),
                vec3(side * (half + 0.8), 4.6, 0.4),
            );
        }
        gate.block(Finish::Fascia, vec3(-half, 3.3, -0.15), vec3(half, 4.4, 0.15));
        gate.sign(Finish::Screen, Sign::GATE, vec3(0.0, 3.85, 0.17), half.min(2.0) / 2.0);
    });
}
