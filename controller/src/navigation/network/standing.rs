//! Where someone can stand on a floor without being in the way.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Area;
use crate::navigation::{ON_MESH, PATH_CLEARANCE};
use crate::venue::plan;

/// A group stands on a sunflower's spiral of this scale, which leaves room to pass between them.
const SPIRAL_METRES: f32 = 0.55;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// A guard keeps this far from a wall, and from the mouth of a passage.
const GUARD_CLEARANCE: [f32; 2] = [0.2, 0.7];
/// A path must lead past them this far away.
const ROOM_PAST_A_GUARD: f32 = 0.9;
/// This many turns of the spiral reach about 4 m from a post.
const TRIES: usize = 64;

impl Area {
    /// Where someone who is put at a point stands: there, unless it is in or past a wall.
    pub fn standing_place(&self, point: Vec3) -> Vec3 {
        let nearest = self.mesh.locate(point.xz()).point;
        let is_clear = nearest.distance(point.xz()) < PATH_CLEARANCE / 2.0;
        plan::at_height(if is_clear { point.xz() } else { nearest }, self.height)
    }

    /// The nearest place to a post at which a guard blocks no mouth and no corridor, if there is one.
    pub fn place_for_a_guard(&self, post: Vec3) -> Option<Vec3> {
        let leaves_room = |spot: Vec2| {
            let walls = self.barriers.iter().map(|wall| spot - plan::nearest_on(wall.ends, spot));
            let off_wall =
                walls.min_by_key(|offset| offset.length_squared().to_bits()).unwrap_or_default();
            let beside = spot + off_wall.normalize_or_zero() * ROOM_PAST_A_GUARD;
            self.has_room(beside, [0.0; 2])
        };
        let mut spots = spiral(self.standing_place(post)).take(TRIES);
        spots.find(|spot| self.has_room(spot.xz(), GUARD_CLEARANCE) && leaves_room(spot.xz()))
    }

    /// Whether a point is on it, and this far from its walls and from its mouths.
    pub fn has_room(&self, spot: Vec2, clearance: [f32; 2]) -> bool {
        self.mesh.locate(spot).point.distance(spot) < ON_MESH
            && self.barriers.iter().all(|barrier| {
                plan::nearest_on(barrier.ends, spot).distance(spot)
                    >= clearance[usize::from(!barrier.solid)]
            })
    }
}

/// Points round a centre, nearest first.
pub fn spiral(centre: Vec3) -> impl Iterator<Item = Vec3> {
    (0..).map(move |turn: u32| {
        let walkway = plan::forward(turn as f32 * GOLDEN_ANGLE) * (turn as f32).sqrt();
        centre + plan::at_height(walkway * SPIRAL_METRES, 0.0)
    })
}
