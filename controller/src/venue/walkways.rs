//! What people walk on, and what they walk to.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plan;

const RISER: f32 = 0.17;
const STEEPEST_RAMP: f32 = 1.0 / 12.0;

/// What a passage is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassageKind {
    /// Runs between blocks of seats. Rows open onto its sides.
    Aisle,
    /// A tunnel under the seats, or any other corridor or door between two concourses.
    Vomitory,
    /// Stairs or a ramp between two levels.
    Stairs,
    /// Leads from a concourse, at its first end, to the street, at its second.
    Exit,
}

impl PassageKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Aisle, Self::Vomitory, Self::Stairs, Self::Exit];

    /// `aisle`, `vomitory`, `stairs` or `exit`.
    pub const fn name(self) -> &'static str {
        ["aisle", "vomitory", "stairs", "exit"][self as usize]
    }
}

/// A straight walkway of even width and slope, which people walk in lanes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Passage {
    /// What it is for.
    pub kind: PassageKind,
    /// The middle of the floor at each end. An end that meets no concourse is closed.
    pub ends: [Vec3; 2],
    /// From side to side.
    pub width: f32,
    /// How many equal steps it has, with the line between its ends through the middle of every
    /// tread. Zero for a level floor or a ramp.
    pub steps: u32,
    /// The level of its first end, from 0 for the lowest.
    pub level: u8,
}

impl Passage {
    /// A passage on the lowest level. If it is steeper than 1 in 12, it has steps of about 17 cm.
    pub fn new(kind: PassageKind, ends: [Vec3; 2], width: f32) -> Self {
        let (climb, run) = ((ends[1].y - ends[0].y).abs(), ends[0].xz().distance(ends[1].xz()));
        let steps = if climb <= STEEPEST_RAMP * run { 0 } else { (climb / RISER).round() as u32 };
        Self { kind, ends, width, steps, level: 0 }
    }

    /// Its length on the plan.
    pub fn length(&self) -> f32 {
        self.ends[0].xz().distance(self.ends[1].xz())
    }

    /// The unit direction from its first end to its second, on the plan: (x, z).
    pub fn direction(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).xz().normalize_or(Vec2::Y)
    }

    /// The direction in which people come out at one end.
    pub(crate) fn outward(&self, end: usize) -> Vec2 {
        if end == 1 { self.direction() } else { -self.direction() }
    }

    /// The line across one end, with what lies outside to its `perp` side.
    pub(crate) fn mouth(&self, end: usize) -> [Vec2; 2] {
        let half = self.outward(end).perp() * (self.width / 2.0);
        [self.ends[end].xz() + half, self.ends[end].xz() - half]
    }

    /// The height of its floor beside a point of the plan.
    pub(crate) fn height_at(&self, point: Vec2) -> f32 {
        let [start, end] = self.ends;
        start.lerp(end, (point - start.xz()).dot(self.direction()) / self.length()).y
    }

    /// The corners of its floor, in order round it, starting with the two at the first end.
    pub fn corners(&self) -> [Vec3; 4] {
        let side = self.direction().perp() * (self.width / 2.0);
        let side = Vec3::new(side.x, 0.0, side.y);
        let [start, end] = self.ends;
        [start - side, start + side, end + side, end - side]
    }
}

/// A level piece of open floor, where people walk freely. It may have any shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Concourse {
    /// Its corners, in order either way round, all at one height.
    pub outline: Vec<Vec3>,
    /// Its level, from 0 for the lowest.
    pub level: u8,
    /// Whether it is indoors. A walkway across the seats is not.
    pub indoors: bool,
}

impl Concourse {
    /// An indoor floor on the lowest level.
    pub fn new(outline: impl Into<Vec<Vec3>>) -> Self {
        Self { outline: outline.into(), level: 0, indoors: true }
    }

    pub(crate) fn plan(&self) -> Vec<Vec2> {
        self.outline.iter().map(|corner| corner.xz()).collect()
    }

    pub(crate) fn height(&self) -> f32 {
        self.outline.first().map_or(0.0, |corner| corner.y)
    }
}

/// A stretch of a concourse's edge that people cannot cross: a wall or a railing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Its foot.
    pub ends: [Vec3; 2],
    /// The unit direction toward the concourse, on the plan: (x, z).
    pub inward: Vec2,
    /// The index of the concourse that it bounds.
    pub concourse: usize,
}

/// A counter that sells food and drink. Its booth lies behind the edge of a concourse.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Concession {
    /// The point on the floor under the middle of the counter's front.
    pub position: Vec3,
    /// The way that the counter faces: toward its queues.
    pub yaw: f32,
    /// The length of the counter. It has a till and a queue for each 1.5 m.
    pub width: f32,
}

impl Concession {
    /// A counter of this length.
    pub fn new(position: Vec3, yaw: f32, width: f32) -> Self {
        Self { position, yaw, width }
    }

    /// The ends of the counter's front, on the floor.
    pub fn ends(&self) -> [Vec3; 2] {
        let half = plan::left(self.yaw) * self.width / 2.0;
        [-half, half].map(|way| self.position + Vec3::new(way.x, 0.0, way.y))
    }
}

/// A place on a concourse where a guard stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Post {
    /// The point on the floor.
    pub position: Vec3,
    /// The way that the guard faces.
    pub yaw: f32,
}

impl Post {
    /// A post here that faces this way.
    pub fn new(position: Vec3, yaw: f32) -> Self {
        Self { position, yaw }
    }
}
