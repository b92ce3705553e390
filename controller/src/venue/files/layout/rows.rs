//! Strings seats into rows by where they are, whatever their numbers, and turns them to the field.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::seat_map::SeatMap;
use crate::decimal::rounded;
use crate::venue::treads::{BEHIND_SEAT, level, rightward};
use crate::venue::{Row, Seat, Section, plan};

/// A wider gap ends a row. One missing seat does not, and the narrowest aisle does.
const WIDEST_GAP: f32 = 1.25;
/// Neighbours differ in height by less than this.
const LEVEL: f32 = 0.25;
/// The cosine of the sharpest bend in a row.
const SHARPEST_BEND: f32 = 0.5;
/// The next row of a stand is within this distance on the plan, and in height.
const NEXT_ROW: [f32; 2] = [1.7, 1.0];
const LEAST_LEGROOM: f32 = 0.12;
/// More than rounding moves a seat by. A row this near to the usual depth has it.
const ROUNDING: f32 = 0.002;
/// A point with no seat within this distance can be the field.
const CLEARING: f32 = 3.0;
/// In a section of more rows, a lone seat looks at only some of them.
const MOST_ROWS_TO_FOLLOW: usize = 1024;

/// An unbroken line of seats of one team, from its occupants' left to their right.
pub struct Run {
    /// Indices into the list of seats.
    pub listed: Vec<usize>,
    pub seats: Vec<Seat>,
    /// How much of its tread is in front of the seats.
    pub legroom: f32,
    /// Whether another row lies just ahead.
    pub is_behind_another: bool,
}

impl Run {
    pub fn middle(&self) -> Vec3 {
        self.seats[self.seats.len() / 2].position
    }

    pub fn forward(&self) -> Vec2 {
        -rightward(&self.seats, self.seats.len() / 2).perp()
    }
}

/// In the order of the list. `field` is a point that the seats face, if one is known.
pub fn find(map: &SeatMap, spacing: f32, field: Option<Vec2>) -> Vec<Run> {
    let to_field = way_to_field(map, field);
    let mut taken = vec![false; map.seats.len()];
    let mut runs = Vec::new();
    for first in 0..map.seats.len() {
        if taken[first] {
            continue;
        }
        let mut listed = string(map, first, WIDEST_GAP.max(1.6 * spacing), &mut taken);
        let seats = face(map, &mut listed, &to_field);
        let mut start = 0;
        let teams = listed.chunk_by(|&a, &b| map.seats[a].team == map.seats[b].team);
        for piece in teams.flat_map(|team| team.chunks(Section::MAX_SEATS)) {
            runs.push(measure(map, piece, &seats[start..start + piece.len()]));
            start += piece.len();
        }
    }
    let section = |run: &Run| map.seats[run.listed[0]].labels[0];
    runs.chunk_by_mut(|a, b| section(a) == section(b)).for_each(|it| turn_lone_seats(map, it));
    runs
}

/// A seat with neither a yaw nor a neighbour faces as the nearest row of its section does.
fn turn_lone_seats(map: &SeatMap, section: &mut [Run]) {
    let rows = section.iter().filter(|run| run.seats.len() > 1);
    let rows = rows.step_by(section.len() / MOST_ROWS_TO_FOLLOW + 1);
    let middles: Vec<Seat> = rows.map(|run| run.seats[run.seats.len() / 2]).collect();
    for run in section.iter_mut().filter(|run| map.seats[run.listed[0]].yaw.is_none()) {
        let [lone] = &mut run.seats[..] else { continue };
        let nearest = middles.iter().min_by_key(|it| it.position.distance(lone.position).to_bits());
        lone.yaw = nearest.map_or(lone.yaw, |seat| seat.yaw);
    }
}

/// Grows a line from one seat, always at the end whose next seat is nearer.
fn string(map: &SeatMap, first: usize, gap: f32, taken: &mut [bool]) -> Vec<usize> {
    let mut line = VecDeque::from([first]);
    taken[first] = true;
    loop {
        let onward = |at_back: bool| {
            let inward = |steps: usize| {
                let place = if at_back { line.len().checked_sub(steps + 1)? } else { steps };
                Some(&map.seats[*line.get(place)?])
            };
            let end = inward(0)?;
            let heading = inward(1).map(|inner| (end.position - inner.position).normalize());
            let follows = |&(other, way): &(usize, Vec3)| {
                !taken[other]
                    && map.seats[other].is_in_row_of(end)
                    && rounded(way.xz().length()) <= gap
                    && way.y.abs() < LEVEL
                    && heading.is_none_or(|heading| heading.dot(way.normalize()) > SHARPEST_BEND)
            };
            let choices = map.near(end.position, gap + ROUNDING).filter(follows);
            choices.map(|(other, way)| (way.length().to_bits(), other, at_back)).min()
        };
        let Some((_, next, at_back)) = [true, false].into_iter().filter_map(onward).min() else {
            return line.into();
        };
        taken[next] = true;
        if at_back { line.push_back(next) } else { line.push_front(next) }
    }
}

/// Puts a line in order from left to right. A seat with no yaw is set square to its row, facing
/// down the stand or, on a level floor, toward the field.
fn face(map: &SeatMap, line: &mut [usize], to_field: impl Fn(Vec2) -> Vec2) -> Vec<Seat> {
    let half = line.len() / 2;
    let middle = &map.seats[line[half]];
    let [before, after] = [half.saturating_sub(1), (half + 1).min(line.len() - 1)];
    let along = (map.seats[line[after]].position - map.seats[line[before]].position).xz();
    let forward = middle.yaw.map(plan::forward).unwrap_or_else(|| {
        let around = [line[0], line[half], line[line.len() - 1]]
            .into_iter()
            .flat_map(|seat| map.near(map.seats[seat].position, NEXT_ROW[0]))
            .filter(|(_, way)| (0.05..NEXT_ROW[1]).contains(&way.y.abs()));
        let downhill: Vec2 = around.map(|(_, way)| way.xz() * -way.y).sum();
        let is_raked = along.normalize_or_zero().perp_dot(downhill).abs() > 0.05;
        if is_raked { downhill } else { to_field(middle.position.xz()) }
    });
    if along.dot(forward.perp()) < 0.0 {
        line.reverse();
    }
    let yaw_of = |forward: Vec2| libm::atan2f(forward.x + 0.0, forward.y);
    let seat = |&index: &usize| {
        let listed = &map.seats[index];
        Seat::new(listed.position, yaw_of(forward), listed.labels[2])
    };
    let mut seats: Vec<Seat> = line.iter().map(seat).collect();
    for (place, &index) in line.iter().enumerate() {
        let square = || yaw_of(-rightward(&seats, place).perp());
        seats[place].yaw = map.seats[index].yaw.unwrap_or_else(square);
    }
    seats
}

/// The way to the field from any point. It is in the middle of the seats, or else at the origin;
/// if seats are in both places, everyone faces +Z.
fn way_to_field(map: &SeatMap, known: Option<Vec2>) -> impl Fn(Vec2) -> Vec2 {
    let [low, high] = plan::bounds(map.seats.iter().map(|seat| seat.position.xz()));
    let is_clear = |&point: &Vec2| map.near(level(point), CLEARING).next().is_none();
    let field = known.or_else(|| [low.midpoint(high), Vec2::ZERO].into_iter().find(is_clear));
    move |point| field.map_or(Vec2::Y, |field| (field - point).normalize_or(Vec2::Y))
}

/// Finds how deep a row is from the one ahead of it, or else from the one behind.
fn measure(map: &SeatMap, listed: &[usize], seats: &[Seat]) -> Run {
    let distance_to_row = |sign: f32| {
        let from = |place: usize| {
            let toward = rightward(seats, place).perp() * -sign;
            let others = map.near(seats[place].position, NEXT_ROW[0]).filter(|&(other, way)| {
                let is_beside = map.seats[other].is_in_row_of(&map.seats[listed[place]]);
                way.y.abs() < NEXT_ROW[1] && (!is_beside || way.y.abs() >= LEVEL)
            });
            let ahead = others.map(|(_, way)| way.xz()).filter(|way| way.dot(toward) > 0.5);
            let nearest = ahead.min_by(|a, b| a.length().total_cmp(&b.length()));
            nearest.map(|way| way.dot(toward))
        };
        [seats.len() / 2, 0, seats.len() - 1].into_iter().find_map(from)
    };
    let ahead = distance_to_row(1.0);
    let depth = ahead.or_else(|| distance_to_row(-1.0)).unwrap_or(Row::DEPTH);
    let is_usual = (depth - Row::DEPTH).abs() < ROUNDING;
    Run {
        listed: listed.to_vec(),
        seats: seats.to_vec(),
        legroom: if is_usual { Row::LEGROOM } else { (depth - BEHIND_SEAT).max(LEAST_LEGROOM) },
        is_behind_another: ahead.is_some(),
    }
}
