//! What people walk on, and what they walk to.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// What a passage is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub const ALL: [Self; 4] = [Self::Aisle, Self::Vomitory, Self::Stairs, Self::Exit];

    /// `aisle`, `vomitory`, `stairs` or `exit`.
    pub const fn name(self) -> &'static str {
        ["aisle", "vomitory", "stairs", "exit"][self as usize]
    }
}

/// A straight way of even width and slope, which people walk in lanes.
#[derive(Clone, Debug, PartialEq)]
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
    /// Its length on the plan.
    pub fn length(&self) -> f32 {
        self.ends[0].xz().distance(self.ends[1].xz())
    }

    /// The unit direction from its first end to its second, on the plan: (x, z).
    pub fn direction(&self) -> Vec2 {
        (self.ends[1] - self.ends[0]).xz().normalize_or(Vec2::Y)
    }

    /// The corners of its floor, in order round it, starting with the two at the first end.
    pub fn corners(&self) -> [Vec3; 4] {
        let side = self.direction().perp() * (self.width / 2.0);
        let side = Vec3::new(side.x, 0.0, side.y);
        let [start, end] = self.ends;
        [start - side, start + side, end + side, end - side]
    }
}

/// A level piece of open floor, where people walk freely. It is convex, or bends only gently.
#[derive(Clone, Debug, PartialEq)]
pub struct Concourse {
    /// Its corners, in order either way round, all at one height.
    pub outline: Vec<Vec3>,
    /// Its level, from 0 for the lowest.
    pub level: u8,
    /// Whether it is indoors. A walkway across the seats is not.
    pub indoors: bool,
}

/// A stand that sells food and drink. Its booth lies behind the edge of a concourse.
#[derive(Clone, Debug, PartialEq)]
pub struct Concession {
    /// The point on the floor under the middle of the counter's front.
    pub position: Vec3,
    /// The way that the counter faces: toward its queues.
    pub yaw: f32,
    /// The length of the counter. It has a till and a queue for each 1.5 m.
    pub width: f32,
}

/// A place on a concourse where a guard stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Post {
    /// The point on the floor.
    pub position: Vec3,
    /// The way that the guard faces.
    pub yaw: f32,
}
