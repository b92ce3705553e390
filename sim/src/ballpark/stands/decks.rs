//! Floors in the open: treads, steps and terraces, with their risers, parapets and rails.

use glam::{Vec3, vec3};
use stadium_controller::venue::Passage;

use super::edges::Beyond;
use super::plan::{Floor, Plan, Use};
use crate::ballpark::artwork::Sign;
use crate::ballpark::builder::{Builder, outward, up};
use crate::ballpark::materials::Finish;

/// Low enough for the front row to see over.
pub const FRONT_PARAPET: f32 = 0.55;
const PARAPET: f32 = 1.05;
const PARAPET_THICKNESS: f32 = 0.16;
/// A wall taller than this is clad in sheets.
const CLAD_FROM: f32 = 4.0;
/// Stairs that reach no higher than this stand on walls, and others on columns.
const WALLED_STAIRS: f32 = 14.0;
const COLUMN_SPACING: f32 = 14.0;
const FASCIA_DEPTH: f32 = 0.95;
const RAIL_HEIGHT: f32 = 0.92;
const RAIL_RADIUS: f32 = 0.022;
const POST_SPACING: f32 = 2.2;
const NOSING: f32 = 0.05;
const STEPS_TO_A_ROW: u32 = 2;
/// The part of a row's depth that a hoop of handrail spans. People cross the aisle in the rest.
const HOOP: [f32; 2] = [0.45, 0.95];

pub fn edge(builder: &mut Builder, floor: &Floor, ends: [Vec3; 2], beyond: Beyond) {
    match beyond {
        Beyond::Floor { used_for, rise } => {
            if rise < -0.01 {
                riser(builder, floor, ends, -rise, used_for == floor.used_for);
            }
            if floor.used_for == Use::Terrace && used_for == Use::Seats {
                railing(builder, ends, RAIL_HEIGHT);
            }
        }
        // A flight has one sloping parapet on each side, not one for each step.
        _ if floor.used_for == Use::Stairs => {}
        Beyond::Field => parapet(builder, Finish::Padding, ends, FRONT_PARAPET, ends[0].y),
        Beyond::Overhang => fascia(builder, ends),
        Beyond::Drop { footing, .. } => {
            let depth = ends[0].y.max(ends[1].y) - footing;
            let finish = if depth > CLAD_FROM { Finish::Cladding } else { Finish::Concrete };
            parapet(builder, finish, ends, PARAPET, depth);
        }
    }
}

pub fn riser(builder: &mut Builder, floor: &Floor, [a, b]: [Vec3; 2], height: f32, step: bool) {
    // It runs on below the next floor, to close the seam.
    let foot = up(-height - 0.05);
    let corners = [a, a + foot, b + foot, b];
    if floor.level == 0 {
        builder.face(Finish::Concrete, &corners);
    } else {
        builder.sheet(Finish::Concrete, &corners);
    }
    if step && floor.used_for == Use::Aisle {
        let ([a, b], back) = ([a, b].map(|end| end + up(0.004)), outward([a, b]) * -NOSING);
        builder.face(Finish::Nosing, &[a, b, b + back, a + back]);
    }
}

/// A wall just outside an edge, from `depth` below it to `height` above.
fn parapet(builder: &mut Builder, finish: Finish, ends: [Vec3; 2], height: f32, depth: f32) {
    let shift = outward(ends) * PARAPET_THICKNESS / 2.0 + up(height);
    builder.wall(finish, ends.map(|end| end + shift), PARAPET_THICKNESS, height + depth.max(0.1));
}

/// The front of a balcony, with a ribbon of adverts.
fn fascia(builder: &mut Builder, ends: [Vec3; 2]) {
    parapet(builder, Finish::Fascia, ends, FRONT_PARAPET, FASCIA_DEPTH);
    let advert = ends[0].x.to_bits() as usize;
    builder.along(ends, |front, half| {
        let height = (FRONT_PARAPET + FASCIA_DEPTH) * 0.72;
        let count = (2.0 * half / (height * Sign::ASPECT)) as usize;
        for place in 0..count {
            let x = ((place as f32 + 0.5) / count as f32 * 2.0 - 1.0) * half;
            let middle = vec3(x, (FRONT_PARAPET - FASCIA_DEPTH) / 2.0, PARAPET_THICKNESS + 0.02);
            front.sign(Finish::Screen, Sign::advert(advert + place), middle, height);
        }
    });
}

pub fn railing(builder: &mut Builder, [a, b]: [Vec3; 2], height: f32) {
    builder.tube(Finish::Rail, [a, b].map(|end| end + up(height)), RAIL_RADIUS, 4);
    let spans = (a.distance(b) / POST_SPACING).ceil().max(1.0);
    for post in 0..=spans as u32 {
        let foot = a.lerp(b, post as f32 / spans);
        builder.tube(Finish::Rail, [foot - up(0.1), foot + up(height)], RAIL_RADIUS, 3);
    }
}

/// The parapets of a flight of stairs, and what it stands on.
pub fn flight(builder: &mut Builder, plan: &Plan, stairs: &Passage) {
    let [a, b, c, d] = stairs.corners();
    let aside = (b - a).normalize_or_zero() * PARAPET_THICKNESS;
    let walled = a.y.max(d.y) < WALLED_STAIRS;
    for (ends, aside) in [([a, d], -aside), ([b, c], aside)] {
        let [start, end] = ends.map(|end| end + up(PARAPET));
        let foot = |end: Vec3| if walled { end.with_y(-0.1) } else { end - up(PARAPET + 0.6) };
        builder.prism(Finish::Brick, &[start, end, foot(end), foot(start)], aside * 1.5);
    }
    let columns = if walled { 0 } else { (stairs.length() / COLUMN_SPACING) as u32 };
    for column in 1..columns {
        let top = stairs.ends[0].lerp(stairs.ends[1], column as f32 / columns as f32) - up(0.4);
        if plan.below(top).is_none() {
            builder.tube(Finish::Concrete, [top.with_y(0.0), top], 0.6, 6);
        }
    }
}

/// Hoops of handrail up the middle of an aisle, between its two lanes.
pub fn handrail(builder: &mut Builder, aisle: &Passage) {
    let rows = (aisle.steps / STEPS_TO_A_ROW) as f32;
    let at = |row: f32| aisle.ends[0].lerp(aisle.ends[1], row / rows);
    for row in (1..rows as u32).step_by(2) {
        railing(builder, HOOP.map(|share| at(row as f32 + share)), RAIL_HEIGHT);
    }
}
