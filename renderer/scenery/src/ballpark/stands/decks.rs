//! Floors in the open: treads, steps and terraces, with their risers, parapets and rails.

use glam::{Vec3, vec2, vec3};
use stadium_controller::venue::{Accommodation, Passage, Venue};

use super::edges::Beyond;
use super::plan::{Floor, FloorKind, FloorPlan};
use crate::ballpark::builder::{Builder, outward, up};
use crate::ballpark::materials::Finish;
use crate::ballpark::signs::Sign;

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
/// The part of a row's depth that a hoop of handrail spans, from its front.
const HOOP: [f32; 2] = [0.62, 0.97];

pub fn edge(builder: &mut Builder, floor: &Floor, ends: [Vec3; 2], beyond: Beyond) {
    match beyond {
        Beyond::Floor { used_for, rise } => {
            if rise < -0.01 {
                riser(builder, floor, ends, -rise, used_for == floor.used_for);
            }
            if floor.used_for == FloorKind::Terrace && used_for == FloorKind::Seats {
                railing(builder, ends, RAIL_HEIGHT);
            }
        }
        // A flight has one sloping parapet on each side, not one for each step.
        _ if floor.used_for == FloorKind::Stairs => {}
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
    if step && floor.used_for == FloorKind::Aisle {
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
    // A ribbon board repeats one advert for a stretch.
    let advert = (ends[0].x.atan2(ends[0].z) * 9.0 + 30.0) as usize;
    builder.along(ends, |front, half| {
        let height = (FRONT_PARAPET + FASCIA_DEPTH) * 0.66;
        let count = (2.0 * half / (height * Sign::ASPECT)).round() as usize;
        for place in 0..count {
            let x = ((place as f32 + 0.5) / count as f32 * 2.0 - 1.0) * half;
            let middle = vec3(x, (FRONT_PARAPET - FASCIA_DEPTH) / 2.0, PARAPET_THICKNESS + 0.02);
            let size = vec2(2.0 * half / count as f32, height);
            front.picture(Finish::Screen, middle, size, Sign::advert(advert).uv());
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
pub fn flight(builder: &mut Builder, plan: &FloorPlan, stairs: &Passage) {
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

/// The feet of a hoop of handrail beside the end seats of every other row. Walkers take the whole
/// width of an aisle, and turn in along the front of a tread, so only there is it out of their way.
pub fn hoops(plan: &FloorPlan, venue: &Venue) -> Vec<[Vec3; 2]> {
    let mut hoops = Vec::new();
    let seated = venue.sections.iter().filter(|it| it.accommodation != Accommodation::Terrace);
    for row in seated.flat_map(|it| venue.rows[it.rows.clone()].iter().step_by(2)) {
        let [first_front, last_front, last_back, first_back] = row.tread;
        for (front, back, other) in
            [(first_front, first_back, last_front), (last_front, last_back, first_front)]
        {
            let out = (front - other).normalize_or_zero();
            let mut beyond = plan.through(front.midpoint(back) + out * 0.3);
            if beyond.any(|(floor, rise)| floor.used_for == FloorKind::Aisle && rise.abs() < 1.0) {
                hoops.push(HOOP.map(|share| front.lerp(back, share) - out * RAIL_RADIUS));
            }
        }
    }
    hoops
}

pub fn handrails(builder: &mut Builder, plan: &FloorPlan, venue: &Venue) {
    hoops(plan, venue).into_iter().for_each(|feet| railing(builder, feet, RAIL_HEIGHT));
}
