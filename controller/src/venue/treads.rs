//! The floor under each row, which runs on to the passages at its ends.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plan::{self, PlanIndex};
use super::{Passage, PassageKind, Row, Seat, Venue};

/// How much of a tread lies behind a seat's point.
pub const BEHIND_SEAT: f32 = Row::DEPTH - Row::LEGROOM;
/// From the middle of a seat to just past its side.
pub const HALF_SEAT: f32 = 0.28;

/// A tread reaches for a passage whose side is this near to its last seat.
const REACH: f32 = 1.5;
/// How far below a row the floor of an aisle beside it can be, and that of a vomitory.
const AISLE_DROP: f32 = 0.7;
const VOMITORY_DROP: f32 = 3.0;
const VOMITORY_WALL: f32 = 0.15;

/// A tread that ends with its seats.
pub fn under(seats: &[Seat], legroom: f32) -> [Vec3; 4] {
    let [first, last] = ends(seats).map(|(seat, outward)| (seat, level(outward)));
    let corner = |(seat, outward): (Vec3, Vec3), sign: f32, ahead: f32| {
        seat + outward * HALF_SEAT + Vec3::Y.cross(outward) * (sign * ahead)
    };
    [
        corner(first, -1.0, legroom),
        corner(last, 1.0, legroom),
        corner(last, 1.0, -BEHIND_SEAT),
        corner(first, -1.0, -BEHIND_SEAT),
    ]
}

/// The first and the last seat of a row, each with the direction that leads out of the row.
pub fn ends(seats: &[Seat]) -> [(Vec3, Vec2); 2] {
    [(0, -1.0), (seats.len() - 1, 1.0)]
        .map(|(seat, sign)| (seats[seat].position, rightward(seats, seat) * sign))
}

/// Lays every tread afresh, with the usual legroom.
pub fn lay_usual(venue: &mut Venue) {
    for row in &mut venue.rows {
        row.tread = under(&venue.seats[row.seats.clone()], Row::LEGROOM);
    }
    reach_passages(venue);
}

pub fn reach_passages(venue: &mut Venue) {
    let sides = Sides::new(&venue.passages);
    for row in &mut venue.rows {
        let ends = ends(&venue.seats[row.seats.clone()]);
        for ((seat, outward), corners) in ends.into_iter().zip([[0, 3], [1, 2]]) {
            let Some(passage) = sides.beside(seat, outward) else { continue };
            let passage = &venue.passages[passage];
            for corner in corners {
                let corner = &mut row.tread[corner];
                *corner += level(outward) * distance_to_side(passage, *corner, outward);
            }
        }
    }
}

/// Finds the passage at the end of a row.
pub struct Sides<'a> {
    passages: &'a [Passage],
    index: PlanIndex,
}

impl<'a> Sides<'a> {
    pub fn new(passages: &'a [Passage]) -> Self {
        let mut index = PlanIndex::default();
        for (number, passage) in passages.iter().enumerate() {
            index.insert(number, passage.corners().map(Vec3::xz));
        }
        Self { passages, index }
    }

    /// Returns its index.
    pub fn beside(&self, seat: Vec3, outward: Vec2) -> Option<usize> {
        let gap = |passage: &Passage| distance_to_side(passage, seat, outward);
        let is_beside = |&(_, passage): &(usize, &Passage)| {
            let [start, end] = passage.ends;
            let along =
                (seat + level(outward) * gap(passage) - start).xz().dot(passage.direction());
            let drop = seat.y - start.lerp(end, along / passage.length()).y;
            let is_tunnel = passage.kind == PassageKind::Vomitory;
            passage.direction().dot(outward).abs() < 0.7
                && (0.1..REACH).contains(&gap(passage))
                && (-0.3..passage.length() + 0.3).contains(&along)
                && (-AISLE_DROP..if is_tunnel { VOMITORY_DROP } else { AISLE_DROP }).contains(&drop)
        };
        let near =
            self.index.near(seat.xz()).iter().map(|&number| (number, &self.passages[number]));
        near.filter(is_beside)
            .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
            .map(|(number, _)| number)
    }
}

/// How far it is from a point, in a direction, to the near side of a passage.
fn distance_to_side(passage: &Passage, point: Vec3, direction: Vec2) -> f32 {
    let across = passage.direction().perp();
    let across = across * across.dot(direction).signum();
    let wall = if passage.kind == PassageKind::Vomitory { VOMITORY_WALL } else { 0.0 };
    ((passage.ends[0] - point).xz().dot(across) - passage.width / 2.0 - wall)
        / across.dot(direction)
}

/// The unit direction of a row at one of its seats, toward its occupants' right.
pub fn rightward(row: &[Seat], seat: usize) -> Vec2 {
    let [before, after] = [seat.saturating_sub(1), (seat + 1).min(row.len() - 1)];
    let own = -plan::left(row[seat].yaw);
    (row[after].position - row[before].position).xz().normalize_or(own)
}

/// A direction on the plan as a level one in space.
pub fn level(direction: Vec2) -> Vec3 {
    Vec3::new(direction.x, 0.0, direction.y)
}
