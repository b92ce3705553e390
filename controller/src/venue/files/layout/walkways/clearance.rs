//! What has been built so far, and whether one more part fits among it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::venue::files::layout::legroom;
use crate::venue::plan::{self, PlanIndex};
use crate::venue::{Passage, Venue, treads};

/// The room that people need over any floor, and that a floor with a ceiling needs.
pub const HEADROOM: f32 = 2.4;
pub const ROOFED_HEADROOM: f32 = 4.2;
/// Parts that only touch can overlap by this much, since they follow curves in straight pieces.
pub const SEAM: f32 = 0.1;
/// Two floors within this height of each other are one, and may overlap.
pub const LEVEL: f32 = 0.25;
/// A row is taken to be straight for this many seats.
const STRAIGHT_SEATS: usize = 6;

/// A flat quadrilateral, and the room over it.
#[derive(Clone, Copy)]
pub struct Footprint {
    corners: [Vec2; 4],
    origin: Vec3,
    gradient: Vec2,
    headroom: f32,
    is_floor: bool,
    /// The aisle that it is, or that it was laid for. The parts of one aisle never clash.
    owner: Option<usize>,
}

impl Footprint {
    pub fn level(corners: [Vec2; 4], height: f32, headroom: f32, owner: Option<usize>) -> Self {
        let origin = plan::at_height(corners[0], height);
        Self { corners, origin, gradient: Vec2::ZERO, headroom, is_floor: false, owner }
    }

    pub fn floor(corners: [Vec2; 4], height: f32, headroom: f32, aisle: usize) -> Self {
        Self { is_floor: true, ..Self::level(corners, height, headroom, Some(aisle)) }
    }

    pub fn passage(passage: &Passage, aisle: usize) -> Self {
        let [origin, end] = passage.ends;
        Self {
            origin,
            gradient: passage.direction() * (end.y - origin.y) / passage.length(),
            ..Self::level(passage.corners().map(Vec3::xz), 0.0, HEADROOM, Some(aisle))
        }
    }

    fn height_at(&self, point: Vec2) -> f32 {
        self.origin.y + self.gradient.dot(point - self.origin.xz())
    }

    fn is_convex(&self) -> bool {
        let side = |i: usize| self.corners[(i + 1) % 4] - self.corners[i % 4];
        let area = plan::signed_area(&self.corners);
        (0..4).all(|i| side(i).perp_dot(side(i + 1)) * area > 0.0)
    }

    /// It must be convex.
    fn clashes_with(&self, other: &Self) -> bool {
        let are_one_floor =
            self.is_floor && other.is_floor && (self.origin.y - other.origin.y).abs() <= LEVEL;
        if are_one_floor || self.owner == other.owner {
            return false;
        }
        let (mut overlap, turn) =
            (other.corners.to_vec(), plan::signed_area(&self.corners).signum());
        for [start, end] in plan::edges(&self.corners) {
            let inward = (end - start).normalize_or_zero().perp() * turn;
            overlap = plan::clip(&overlap, start + inward * SEAM, inward);
        }
        let gaps = overlap.iter().map(|&point| self.height_at(point) - other.height_at(point));
        gaps.clone().any(|gap| gap < other.headroom) && gaps.clone().any(|gap| gap > -self.headroom)
    }
}

#[derive(Default)]
pub struct Obstacles {
    footprints: Vec<Footprint>,
    index: PlanIndex,
}

impl Obstacles {
    /// The venue's rows and aisles.
    pub fn of(venue: &Venue) -> Self {
        let mut obstacles = Self::default();
        for row in &venue.rows {
            for seats in venue.seats[row.seats.clone()].chunks(STRAIGHT_SEATS) {
                let corners = treads::under(seats, legroom(venue, row)).map(Vec3::xz);
                obstacles.add(Footprint::level(corners, seats[0].position.y, HEADROOM, None));
            }
        }
        for (index, aisle) in venue.passages.iter().enumerate() {
            obstacles.add(Footprint::passage(aisle, index));
        }
        obstacles
    }

    pub fn add(&mut self, footprint: Footprint) {
        self.index.insert(self.footprints.len(), footprint.corners);
        self.footprints.push(footprint);
    }

    pub fn have_room_for(&self, footprint: &Footprint) -> bool {
        let [low, high] = plan::bounds(footprint.corners);
        let clashes = |other: &Footprint| {
            let [other_low, other_high] = plan::bounds(other.corners);
            other_low.cmple(high).all()
                && low.cmple(other_high).all()
                && footprint.clashes_with(other)
        };
        footprint.is_convex()
            && !self.index.within([low, high]).into_iter().any(|it| clashes(&self.footprints[it]))
    }
}
