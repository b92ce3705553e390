//! Places to stand on a floor.

use glam::{Vec3, Vec3Swizzles};

use super::Walking;
use crate::ids::WalkwayId;
use crate::navigation::spiral;

/// Nobody stands this near to the mouth of a passage.
pub const MOUTH_CLEARANCE: f32 = 1.3;
/// Spots keep this far from a wall, and from the mouth of a passage. The host's own point needs
/// only room for a body.
const CLEARANCE: [f32; 2] = [0.4, MOUTH_CLEARANCE];
const LEAST_CLEARANCE: [f32; 2] = [0.3, 0.3];
/// This many turns of the spiral are tried for each person. Most miss a narrow floor.
const TRIES: usize = 64;

impl Walking {
    pub fn floor_at(&self, point: Vec3) -> Option<WalkwayId> {
        Some(self.network.walkway_of_floor(self.floors.at(point)?))
    }

    /// Places for this many people to stand round a point, nearest first. There may be fewer.
    pub fn spots_round(&self, point: Vec3, people: usize) -> impl Iterator<Item = Vec3> {
        let fits =
            |turn, spot| self.has_room(spot, if turn == 0 { LEAST_CLEARANCE } else { CLEARANCE });
        spiral(point)
            .take(people * TRIES)
            .enumerate()
            .filter(move |it| fits(it.0, it.1))
            .map(|it| it.1)
    }

    fn has_room(&self, spot: Vec3, clearance: [f32; 2]) -> bool {
        self.floor_at(spot).is_some_and(|it| self.network.floor(it).has_room(spot.xz(), clearance))
    }
}
