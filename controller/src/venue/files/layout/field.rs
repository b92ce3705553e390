//! Finds the field: the ground that lies in front of every stand.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::venue::treads::{level, rightward};
use crate::venue::{Venue, plan};

/// Where no stand bounds it, the field runs this far ahead of the seats, and this far past that
/// and to their sides.
const OPEN_DEPTH: f32 = 40.0;
const OPEN_MARGIN: f32 = 18.0;
/// A front row is taken to be straight for this many seats.
const STRAIGHT_SEATS: usize = 8;
/// Fewer seats than this, such as a box, do not bound the field where there are longer rows.
const FEWEST_SEATS: usize = 4;
/// A front that would cut off less than this is passed over, which keeps the outline simple.
const SLIVER: f32 = 0.06;
/// A first row is at most this high over the field.
const HIGHEST_FRONT: f32 = 4.0;

/// A stretch of the front edge of a section.
struct Front {
    point: Vec2,
    forward: Vec2,
    seats: usize,
}

/// The height of the field: 0, unless the lowest seat shows that the origin is at some other level.
pub fn ground_under(lowest_seat: f32) -> f32 {
    if (-0.01..=HIGHEST_FRONT).contains(&lowest_seat) { 0.0 } else { lowest_seat - 1.0 }
}

/// A convex outline at the height `ground`, or none if the stands leave no room for one.
pub fn outline(venue: &Venue, ground: f32) -> Vec<Vec3> {
    let mut fronts = fronts(venue);
    if fronts.iter().any(|front| front.seats >= FEWEST_SEATS) {
        fronts.retain(|front| front.seats >= FEWEST_SEATS);
    }
    let Some(axis) = fronts.first().map(|front| front.forward) else { return Vec::new() };
    let ahead = |metres: f32| fronts.iter().map(move |it| it.point + it.forward * metres);
    let in_axes = |point: Vec2| Vec2::new(point.dot(axis), axis.perp_dot(point));
    let [low, high] = plan::bounds(ahead(0.0).chain(ahead(OPEN_DEPTH)).map(in_axes));
    let (low, high) = (low - OPEN_MARGIN, high + OPEN_MARGIN);
    let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
    let mut outline = corners.map(|corner| axis.rotate(corner)).to_vec();

    // A stand that turns away from the middle of the others does not bound their field.
    let middle = ahead(OPEN_DEPTH / 4.0).sum::<Vec2>() / fronts.len() as f32;
    let clearance = |front: &Front| (middle - front.point).dot(front.forward);
    fronts.retain(|front| clearance(front) > 1.0);
    fronts.sort_by(|a, b| clearance(a).total_cmp(&clearance(b)));
    for front in &fronts {
        outline = clip(outline, front);
    }
    outline.into_iter().map(|corner| level(corner).with_y(ground)).collect()
}

fn fronts(venue: &Venue) -> Vec<Front> {
    let lowest = venue.sections.iter().map(|section| section.level).min();
    let mut fronts = Vec::new();
    for section in venue.sections.iter().filter(|section| Some(section.level) == lowest) {
        let rows = &venue.rows[section.rows.clone()];
        for row in rows.iter().take_while(|row| row.label == rows[0].label) {
            let legroom = super::legroom(venue, row);
            fronts.extend(venue.seats[row.seats.clone()].chunks(STRAIGHT_SEATS).map(|seats| {
                let [first, last] = [0, seats.len() - 1].map(|seat| seats[seat].position.xz());
                let forward = -(last - first).normalize_or(rightward(seats, 0)).perp();
                Front { point: first + forward * legroom, forward, seats: seats.len() }
            }));
        }
    }
    fronts
}

/// The part of a convex outline that lies ahead of a front.
fn clip(outline: Vec<Vec2>, front: &Front) -> Vec<Vec2> {
    let ahead = |corner: Vec2| (corner - front.point).dot(front.forward);
    if outline.iter().all(|&corner| ahead(corner) > -SLIVER) {
        return outline;
    }
    plan::clip(&outline, front.point, front.forward)
}
