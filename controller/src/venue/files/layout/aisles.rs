//! Finds aisles: the gaps between the ends of rows, and the open ends of a stand.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::legroom;
use super::seat_map::SeatMap;
use crate::decimal::rounded;
use crate::venue::plan::PlanIndex;
use crate::venue::treads::{self, BEHIND_SEAT, HALF_SEAT, Sides, level};
use crate::venue::{Accommodation, Passage, PassageKind, Venue};

/// Between the middles of the seats on either side. A wider gap is a vomitory or a break.
const GAP: std::ops::RangeInclusive<f32> = 1.2..=3.0;
/// A row's end is not open if its section carries on within this distance.
const OPEN_END: f32 = 5.0;
/// The width of the aisle at an open end.
const OPEN_WIDTH: f32 = 1.2;
/// Marks of one aisle are this near to the next: to the side, in height, and behind.
const NEXT_MARK: Vec3 = Vec3::new(0.65, 1.0, 1.6);

/// The middle of the gap at one end of a row.
struct Mark {
    middle: Vec3,
    /// The row's last seat.
    seat: Vec3,
    back: Vec2,
    legroom: f32,
    level: u8,
}

/// An aisle from the front edge of a first row, at that row's height, with two steps to a row.
/// `row` is the way from one row to the next.
pub fn aisle_up(foot: Vec3, row: Vec3, rows: u32, width: f32, level: u8) -> Passage {
    // The line of a passage runs through the middle of its steps, of which the first is level
    // with the first row.
    let start = foot - Vec3::Y * row.y / 4.0;
    let steps = if row.y.abs() < 0.02 { 0 } else { 2 * rows };
    Passage {
        kind: PassageKind::Aisle,
        ends: [start, start + row * rows as f32],
        width,
        steps,
        level,
    }
}

pub fn add(venue: &mut Venue, map: &SeatMap) {
    let marks = marks(venue, map);
    let mut index = PlanIndex::default();
    for (number, mark) in marks.iter().enumerate() {
        index.insert(number, [mark.middle.xz()]);
    }
    let mut taken = vec![false; marks.len()];
    for first in 0..marks.len() {
        if std::mem::replace(&mut taken[first], true) {
            continue;
        }
        let (mut line, mut visited) = (vec![&marks[first]], 0);
        while let Some(&mark) = line.get(visited) {
            for &other in index.near(mark.middle.xz()) {
                let way = marks[other].middle - mark.middle;
                let way = Vec3::new(way.xz().perp_dot(mark.back), way.y, way.xz().dot(mark.back));
                if way.abs().cmplt(NEXT_MARK).all() && !std::mem::replace(&mut taken[other], true) {
                    line.push(&marks[other]);
                }
            }
            visited += 1;
        }
        venue.passages.extend(through(&line));
    }
}

fn marks(venue: &Venue, map: &SeatMap) -> Vec<Mark> {
    let (sides, mut marks) = (Sides::new(&venue.passages), Vec::new());
    for row in &venue.rows {
        let ends = treads::ends(&venue.seats[row.seats.clone()]);
        // The ragged side of a standing area needs no aisle, if its rows have one at the other.
        let is_terrace =
            venue.sections[row.section.index()].accommodation == Accommodation::Terrace;
        if is_terrace && ends.iter().any(|&(seat, outward)| sides.beside(seat, outward).is_some()) {
            continue;
        }
        for ((seat, outward), sign) in ends.into_iter().zip([-1.0, 1.0]) {
            let is_across = |way: &Vec3| {
                let (out, aside) = (way.xz().dot(outward), way.xz().perp_dot(outward));
                out > 0.2 && aside.abs() < 0.4 + 0.3 * out && way.y.abs() < 1.5
            };
            let label = venue.sections[row.section.index()].label;
            let gap = |way: Vec3| rounded(way.xz().dot(outward));
            let is_of_stand = |&(other, way): &(usize, Vec3)| {
                gap(way) <= *GAP.end() || map.seats[other].labels[0] == label
            };
            let near = map.near(seat, OPEN_END).filter(is_of_stand);
            let across = near.map(|(_, way)| way).filter(is_across);
            let out = match across.min_by(|a, b| a.length().total_cmp(&b.length())) {
                _ if sides.beside(seat, outward).is_some() => continue,
                None => HALF_SEAT + OPEN_WIDTH / 2.0,
                Some(way) if GAP.contains(&gap(way)) => way.xz().dot(outward) / 2.0,
                Some(_) => continue,
            };
            marks.push(Mark {
                middle: seat + level(outward) * out,
                seat,
                back: outward.perp() * sign,
                legroom: legroom(venue, row),
                level: venue.sections[row.section.index()].level,
            });
        }
    }
    marks
}

/// The straight aisle that best fits a line of marks, if it spans two rows and clears the seats.
fn through(marks: &[&Mark]) -> Option<Passage> {
    let count = marks.len() as f32;
    let origin = marks[0].middle;
    let mean = origin + marks.iter().map(|mark| mark.middle - origin).sum::<Vec3>() / count;
    let back = marks.iter().map(|mark| mark.back).sum::<Vec2>().try_normalize()?;
    let depth = |mark: &&Mark| (mark.middle - mean).xz().dot(back);
    // Least squares: the way along the aisle for each metre back.
    let slope = marks.iter().map(|mark| (mark.middle - mean) * depth(mark)).sum::<Vec3>()
        / marks.iter().map(|mark| depth(mark) * depth(mark)).sum::<f32>();

    let legroom = marks.iter().map(|mark| mark.legroom).sum::<f32>() / count;
    let first = marks.iter().map(depth).reduce(f32::min)?;
    let span = marks.iter().map(depth).reduce(f32::max)? - first + legroom + BEHIND_SEAT;
    let rows = Some((span / (legroom + BEHIND_SEAT)).round()).filter(|&rows| rows >= 2.0)?;
    let foot = mean + slope * first - slope.with_y(0.0) * legroom;

    let aside = |mark: &&Mark| slope.xz().normalize().perp_dot((mark.seat - mean).xz()).abs();
    let width = 2.0 * (marks.iter().map(aside).reduce(f32::min)? - HALF_SEAT);
    // A width is rounded to the centimetre, lest a hair's breadth cost a lane.
    let width = (width * 100.0).round() / 100.0;
    let aisle = aisle_up(foot, slope * span / rows, rows as u32, width, marks[0].level);
    aisle.check("an aisle").is_ok().then_some(aisle)
}
