//! Every floor of a venue as a flat polygon, and what lies above or below any point.

use std::collections::HashMap;

use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use stadium_controller::venue::{Passage, PassageKind, Row, Venue};

const CELL_METRES: f32 = 2.0;
/// How far a concession's booth reaches behind its counter.
pub const BOOTH_DEPTH: f32 = 3.0;

/// What a floor is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorKind {
    Seats,
    Aisle,
    /// A concourse in the open.
    Terrace,
    /// A concourse indoors.
    Hall,
    Booth,
    Tunnel,
    Stairs,
    Field,
}

impl FloorKind {
    /// The height of its ceiling, if it has one.
    pub const fn headroom(self) -> Option<f32> {
        match self {
            Self::Hall | Self::Booth => Some(3.7),
            Self::Tunnel => Some(2.4),
            _ => None,
        }
    }
}

pub struct Floor {
    /// Anticlockwise from above.
    pub corners: Vec<Vec3>,
    pub used_for: FloorKind,
    /// Its deck, from 0.
    pub level: u8,
    normal: Vec3,
}

impl Floor {
    fn new(mut corners: Vec<Vec3>, used_for: FloorKind, level: u8) -> Option<Self> {
        let first = *corners.first()?;
        let area: Vec3 = corners.windows(2).map(|c| (c[0] - first).cross(c[1] - first)).sum();
        if area.y < 0.0 {
            corners.reverse();
        }
        let normal = (area * area.y.signum()).try_normalize().filter(|normal| normal.y > 0.1)?;
        Some(Self { corners, used_for, level, normal })
    }

    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
    }

    /// Cuts it into triangles, one ear at a time.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let turns_left = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - a).y > 1e-5;
        let (mut left, mut triangles) = (self.corners.clone(), Vec::new());
        while left.len() >= 3 {
            let ear =
                |tip: usize| [left.len() - 1, 0, 1].map(|step| left[(tip + step) % left.len()]);
            let is_clear = |&tip: &usize| {
                let [a, b, c] = ear(tip);
                let inside =
                    |&p: &Vec3| turns_left(a, b, p) && turns_left(b, c, p) && turns_left(c, a, p);
                turns_left(a, b, c) && !left.iter().any(inside)
            };
            let Some(tip) = (0..left.len()).find(is_clear) else { break };
            triangles.push(ear(tip));
            left.remove(tip);
        }
        triangles
    }

    /// Its height at a point of the plan, if it reaches there.
    pub fn height_at(&self, point: Vec2) -> Option<f32> {
        let crossings = self.edges().filter(|[a, b]| {
            (a.z > point.y) != (b.z > point.y)
                && point.x < a.x + (point.y - a.z) / (b.z - a.z) * (b.x - a.x)
        });
        let origin = self.corners[0];
        let height = || origin.y - (point - origin.xz()).dot(self.normal.xz()) / self.normal.y;
        (crossings.count() % 2 == 1).then(height)
    }
}

pub struct FloorPlan {
    /// All but the field.
    pub floors: Vec<Floor>,
    pub field: Option<Floor>,
    cells: HashMap<IVec2, Vec<usize>>,
}

impl FloorPlan {
    pub fn of(venue: &Venue) -> Self {
        let treads = venue.rows.iter().filter_map(|row| {
            Floor::new(
                tread(venue, row),
                FloorKind::Seats,
                venue.sections[row.section.index()].level,
            )
        });
        let concourses = venue.floors().into_iter().filter_map(|concourse| {
            let used_for = if concourse.indoors { FloorKind::Hall } else { FloorKind::Terrace };
            Floor::new(concourse.outline, used_for, concourse.level)
        });
        let booths = venue.concessions.iter().filter_map(|concession| {
            let corners = [(-0.5, 0.0), (0.5, 0.0), (0.5, -BOOTH_DEPTH), (-0.5, -BOOTH_DEPTH)];
            let turn = Quat::from_rotation_y(concession.yaw);
            let corners = corners
                .map(|(x, z)| concession.position + turn * vec3(x * concession.width, 0.0, z));
            Floor::new(corners.to_vec(), FloorKind::Booth, 0)
        });
        let passages = venue.passages.iter().flat_map(steps);
        let floors: Vec<_> = treads.chain(concourses).chain(booths).chain(passages).collect();

        let mut cells: HashMap<_, Vec<_>> = HashMap::new();
        for (index, floor) in floors.iter().enumerate() {
            let touched = || floor.corners.iter().map(|corner| cell_of(corner.xz()));
            let low = touched().fold(IVec2::MAX, IVec2::min);
            let high = touched().fold(IVec2::MIN, IVec2::max);
            for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| ivec2(x, z))) {
                cells.entry(cell).or_default().push(index);
            }
        }
        Self { floors, field: Floor::new(venue.field.clone(), FloorKind::Field, 0), cells }
    }

    pub fn is_over_field(&self, point: Vec3) -> bool {
        self.field.as_ref().is_some_and(|field| field.height_at(point.xz()).is_some())
    }

    /// The floors straight above or below a point, each with its height over the point.
    pub fn through(&self, point: Vec3) -> impl Iterator<Item = (&Floor, f32)> {
        let near = self.cells.get(&cell_of(point.xz())).into_iter().flatten();
        near.map(|&index| &self.floors[index])
            .filter_map(move |floor| Some((floor, floor.height_at(point.xz())? - point.y)))
    }

    /// The nearest floor below a point, and how far down it is.
    pub fn below(&self, point: Vec3) -> Option<(&Floor, f32)> {
        let lower = self.through(point).filter(|(_, rise)| *rise < 0.0);
        lower.map(|(floor, rise)| (floor, -rise)).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The nearest floor above a point, and how far up it is.
    pub fn above(&self, point: Vec3) -> Option<(&Floor, f32)> {
        self.through(point).filter(|(_, rise)| *rise > 0.0).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The outline of a row's floor, which follows its seats where they curve.
fn tread(venue: &Venue, row: &Row) -> Vec<Vec3> {
    const STRAIGHT: f32 = 0.08;
    let seats: Vec<_> = row.seats.clone().map(|seat| venue.in_line(seat).position).collect();
    let ([first_front, last_front, last_back, first_back], first) = (row.tread, seats[0]);
    let chord = (seats[seats.len() - 1] - first).normalize_or_zero();
    if seats.iter().all(|seat| (seat - first).reject_from_normalized(chord).length() < STRAIGHT) {
        return row.tread.to_vec();
    }
    let square = |from: Vec3, to: Vec3| (to - from).cross(Vec3::Y).normalize_or_zero();
    let edge = |corner: Vec3| {
        let offset = (corner - first).dot(square(first, seats[1]));
        seats.windows(3).map(move |near| near[1] + square(near[0], near[2]) * offset)
    };
    let front = [first_front].into_iter().chain(edge(first_front)).chain([last_front]);
    front.chain([last_back]).chain(edge(first_back).rev()).chain([first_back]).collect()
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / CELL_METRES).floor().as_ivec2()
}

/// A floor for each step of a passage, or one for all of a ramp.
fn steps(passage: &Passage) -> impl Iterator<Item = Floor> {
    let used_for = match passage.kind {
        PassageKind::Aisle => FloorKind::Aisle,
        PassageKind::Vomitory => FloorKind::Tunnel,
        _ => FloorKind::Stairs,
    };
    let [a, b, c, d] = passage.corners();
    let count = passage.steps.max(1);
    (0..count).filter_map(move |step| {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|part| (step as f32 + part) / count as f32);
        let corners = [a.lerp(d, from), b.lerp(c, from), b.lerp(c, to), a.lerp(d, to)];
        let level = |corner: Vec3| corner.with_y(a.lerp(d, middle).y);
        let corners = if passage.steps == 0 { corners } else { corners.map(level) };
        Floor::new(corners.to_vec(), used_for, passage.level)
    })
}
