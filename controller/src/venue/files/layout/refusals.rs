//! Refuses lists of seats that cannot be right.

use std::ops::RangeInclusive;

use glam::{Vec3, Vec3Swizzles};

use super::Listed;
use super::seat_map::SeatMap;
use crate::decimal::rounded;
use crate::error::{COORDINATES, nearby};
use crate::venue::{Cause, FileError};
use crate::venue::{Labels, ReadOptions, Seat, Unit, UpAxis};

/// The distance between neighbours, in metres. The narrowest real seat is over 1.3 feet wide.
const USUAL_SPACING: RangeInclusive<f32> = 0.35..=1.25;
/// The most that is believed when the unit was stated.
const WIDEST_SPACING: f32 = 4.0;
/// Rise over run. The steepest real stands reach about 0.8.
const STEEPEST_RAKE: f32 = 1.2;
/// Scale is judged from about this many seats.
const SAMPLES: usize = 64;
/// Two seats are in one place if they are nearer than this on the plan, and in height.
const SAME_PLACE: [f32; 2] = [0.25, 1.0];
const FURTHEST_METRES: f32 = 5000.0;
/// In one cell of the map. More would make every search slow.
const MOST_STACKED: usize = 256;

/// The seats are in the order of their labels.
pub fn listed_twice(seats: &[Listed], labels: &Labels) -> Result<(), FileError> {
    let twins = seats.windows(2).filter(|pair| pair[0].labels == pair[1].labels);
    twins.min_by_key(|pair| pair[1].line).map_or(Ok(()), |pair| {
        let (name, lines) = (name(&pair[0], labels), lines(&pair[0], &pair[1]));
        Err(blame(&pair[1], Cause::Clash(format!("seat {name} is listed twice, on {lines}"))))
    })
}

pub fn in_one_place(map: &SeatMap, labels: &Labels) -> Result<(), FileError> {
    for (index, seat) in map.seats.iter().enumerate() {
        let is_same = |way: Vec3| {
            rounded(way.xz().length()) < SAME_PLACE[0] && rounded(way.y.abs()) < SAME_PLACE[1]
        };
        let mut near = map.near(seat.position, SAME_PLACE[0]);
        if let Some((other, _)) = near.find(|&(other, way)| other != index && is_same(way)) {
            let mut pair = [seat, &map.seats[other]];
            pair.sort_by_key(|seat| seat.line);
            let ([first, second], lines) =
                (pair.map(|it| name(it, labels)), lines(pair[0], pair[1]));
            let why = format!("seats {first} and {second} are in one place, on {lines}");
            return Err(blame(pair[1], Cause::Clash(why)));
        }
        if map.crowding(seat.position) > MOST_STACKED {
            let why = format!(
                "over {MOST_STACKED} seats are above or below this one; is the up axis right?"
            );
            return Err(blame(seat, Cause::Value(why)));
        }
    }
    Ok(())
}

pub fn out_of_bounds(seats: &[Listed]) -> Result<(), FileError> {
    let middle = |axis: usize| median(seats.iter().map(|seat| seat.position[axis]).collect());
    let middle = Vec3::from([0, 1, 2].map(|axis| middle(axis).unwrap_or(0.0)));
    for seat in seats {
        let distance = rounded(seat.position.distance(middle));
        let why = if distance > FURTHEST_METRES {
            format!("this seat is {distance} m from the others; is a decimal mark missing?")
        } else if nearby("this seat", seat.position).is_err() {
            let most = COORDINATES[1];
            format!("this seat is over {most} m from the origin; move the origin to the venue")
        } else {
            continue;
        };
        return Err(blame(seat, Cause::Value(why)));
    }
    Ok(())
}

/// The usual distance between neighbours, if it and the slope of the stands can be believed.
pub fn scale(seats: &[Listed], options: ReadOptions) -> Result<f32, FileError> {
    let sample = seats.iter().step_by(seats.len() / SAMPLES + 1);
    let nearest: Vec<_> = sample.map(|seat| nearest_two(seat, seats)).collect();
    let Some(spacing) = median(nearest.iter().filter_map(|it| it[0]).map(Vec3::length).collect())
    else {
        return Ok(Seat::PITCH);
    };
    let is_near = |way: &Vec3| way.length() < 3.0 * spacing;
    let is_steep = |way: Vec3| way.y.abs() > STEEPEST_RAKE * way.xz().length();
    let steep =
        nearest.iter().filter(|it| it.iter().flatten().copied().filter(is_near).any(is_steep));
    let (unit, up) = (options.units.unwrap_or_default(), options.up.unwrap_or_default());

    let mut evidence = Vec::new();
    let widest = if options.units.is_some() { WIDEST_SPACING } else { *USUAL_SPACING.end() };
    let mut units = None;
    if !(*USUAL_SPACING.start()..=widest).contains(&rounded(spacing)) {
        let in_file = spacing / unit.metres() as f32;
        let metres = |unit: &Unit| in_file * unit.metres() as f32;
        let miss = |unit: &Unit| (metres(unit) - Seat::PITCH).abs();
        let fitting = Unit::all().filter(|unit| USUAL_SPACING.contains(&rounded(metres(unit))));
        units = fitting.min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let guess = units.map_or("no known unit", Unit::name);
        evidence.push(format!(
            "neighbouring seats are {in_file:.3} apart, which cannot be {}: the units look like {guess}",
            unit.name()
        ));
    }
    let other_axis = if up == UpAxis::Y { UpAxis::Z } else { UpAxis::Y };
    let is_on_its_side = 2 * steep.count() > nearest.len();
    if is_on_its_side {
        let [up, other] = [up, other_axis].map(UpAxis::symbol);
        evidence.push(format!("with {up} up the seats hang on a wall, so {other} seems to be up"));
    }
    if evidence.is_empty() {
        return Ok(spacing);
    }
    let (evidence, up) = (evidence.join("; "), is_on_its_side.then_some(other_axis));
    Err(Cause::Scale { evidence, units, up }.in_file(seats[0].file))
}

/// The ways to the nearest seat in the same row, and to the nearest in another.
fn nearest_two(seat: &Listed, seats: &[Listed]) -> [Option<Vec3>; 2] {
    let mut nearest = [None::<Vec3>; 2];
    for other in seats {
        let way = other.position - seat.position;
        let best = &mut nearest[usize::from(!other.is_in_row_of(seat))];
        if way != Vec3::ZERO && best.is_none_or(|it| way.length_squared() < it.length_squared()) {
            *best = Some(way);
        }
    }
    nearest
}

/// The lower of the middle two, for an even count.
fn median(mut values: Vec<f32>) -> Option<f32> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

fn name(seat: &Listed, labels: &Labels) -> String {
    seat.labels.map(|label| labels.text(label)).join(" ")
}

fn lines(first: &Listed, second: &Listed) -> String {
    if first.file != second.file {
        format!("this line and line {} of {}", first.line, first.file.display())
    } else if first.line == second.line {
        "this line".to_owned()
    } else {
        format!("lines {} and {}", first.line, second.line)
    }
}

fn blame(seat: &Listed, cause: Cause) -> FileError {
    cause.on_line(seat.line).in_file(seat.file)
}
