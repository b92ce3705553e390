//! The height of the floor at any point of a venue.

use glam::Vec3;
use stadium_controller::venue::Venue;

use super::FloorPlan;
use crate::ground;

/// A venue's floors: the ground, the rows and the walkways. A free camera can stay above them.
pub struct Floors {
    plan: FloorPlan,
    ground: f32,
}

impl Floors {
    /// Indexes the floors of a venue.
    pub fn of(venue: &Venue) -> Self {
        Self { plan: FloorPlan::of(venue), ground: ground::height(venue) }
    }

    /// The height of the floor under a point. A point that is under a stand, with no walkway
    /// beneath it, belongs on top of that stand.
    pub fn height_under(&self, point: Vec3) -> f32 {
        let below = self.plan.below(point).map(|(_, drop)| point.y - drop);
        let above = || self.plan.above(point).map(|(_, rise)| point.y + rise);
        below.or_else(above).map_or(self.ground, |height| height.max(self.ground))
    }
}
