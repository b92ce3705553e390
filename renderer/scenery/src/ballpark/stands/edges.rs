//! What lies beyond each stretch of a floor's edge, which decides what is built there.

use glam::Vec3;

use super::plan::{Floor, FloorKind, FloorPlan};
use crate::ballpark::builder::{outward, up};

/// How far to either side of an edge to look. It steps over the seams between floors.
const PROBE: f32 = 0.25;
/// Floors that differ in height by more than this are not neighbours.
const TALLEST_STEP: f32 = 1.0;
/// An edge is looked at this often, and then more closely where the answer changes.
const SAMPLE_METRES: f32 = 1.0;
const DOORWAY: f32 = 3.0;
const REFINEMENTS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    /// Another floor, at about the same height.
    Floor { used_for: FloorKind, rise: f32 },
    /// The field.
    Field,
    /// A drop to people who sit or walk below, so that no wall can carry the edge.
    Overhang,
    /// A drop. A wall can carry the edge from the height `footing`.
    Drop { footing: f32, in_open_air: bool },
}

impl Beyond {
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Floor { used_for: a, rise: x }, Self::Floor { used_for: b, rise: y }) => {
                a == b && (x - y).abs() < 0.05
            }
            (
                Self::Drop { footing: x, in_open_air: a },
                Self::Drop { footing: y, in_open_air: b },
            ) => a == b && (x - y).abs() < 0.05,
            _ => self == other,
        }
    }
}

/// Cuts an edge where what lies beyond it changes.
pub fn stretches(plan: &FloorPlan, floor: &Floor, [a, b]: [Vec3; 2]) -> Vec<([Vec3; 2], Beyond)> {
    let across = outward([a, b]) * PROBE;
    let look = |share: f32| beyond(plan, floor, a.lerp(b, share), across);
    let samples = (a.distance(b) / SAMPLE_METRES).ceil().max(1.0);
    let share_of = |sample: u32| (sample as f32 + 0.5) / samples;

    let mut stretches = Vec::new();
    let (mut start, mut current) = (a, look(share_of(0)));
    for sample in 1..samples as u32 {
        let next = look(share_of(sample));
        if next.is_like(current) {
            continue;
        }
        let (mut low, mut high) = (share_of(sample - 1), share_of(sample));
        for _ in 0..REFINEMENTS {
            let middle = low.midpoint(high);
            *(if look(middle).is_like(current) { &mut low } else { &mut high }) = middle;
        }
        let end = a.lerp(b, low.midpoint(high));
        stretches.push(([start, end], current));
        (start, current) = (end, next);
    }
    stretches.push(([start, b], current));
    stretches
}

/// How far over a floor the wall of one that is `depth` above must stop. Stairs that climb under
/// the back of a deck pass through a doorway in its wall.
fn headroom(lower: &Floor, depth: f32) -> Option<f32> {
    let is_a_doorway = lower.used_for == FloorKind::Stairs && depth > DOORWAY;
    lower.used_for.headroom().or(is_a_doorway.then_some(DOORWAY))
}

fn beyond(plan: &FloorPlan, floor: &Floor, point: Vec3, across: Vec3) -> Beyond {
    let (outside, inside) = (point + across, point - across);
    let walled_off =
        |other: &Floor| other.used_for == FloorKind::Tunnel && floor.used_for == FloorKind::Seats;
    let neighbour = (plan.through(outside))
        .filter(|(other, rise)| rise.abs() <= TALLEST_STEP && !walled_off(other))
        .min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
    if let Some((other, rise)) = neighbour {
        return Beyond::Floor { used_for: other.used_for, rise };
    }
    let in_open_air = plan.above(outside).is_none();
    match plan.below(inside - up(TALLEST_STEP)) {
        Some((lower, depth)) => match headroom(lower, depth) {
            Some(headroom) => Beyond::Drop {
                footing: point.y - TALLEST_STEP - depth + headroom + 0.05,
                in_open_air,
            },
            None => Beyond::Overhang,
        },
        None if plan.is_over_field(outside) => Beyond::Field,
        None => Beyond::Drop { footing: 0.0, in_open_air },
    }
}
