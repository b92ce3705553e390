//! What a camera sees of the crowd.

use glam::{Mat4, Vec3, Vec4};

use crate::bounds::Bounds;
use crate::error::{Error, in_range};

/// A person counts as in view if a ball of this radius round their middle is.
const PERSON_RADIUS: f32 = 0.9;
const TO_MIDDLE: Vec3 = Vec3::new(0.0, 0.9, 0.0);

/// The four sides of a view, and depth along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    sides: [Vec4; 4],
    depth: Vec4,
    /// `sides` as rows, to test a point against all at once.
    to_sides: Mat4,
}

impl View {
    pub fn new(view_projection: Mat4) -> Result<Self, Error> {
        for value in view_projection.to_cols_array() {
            in_range("a value of the view's matrix", value, [-1e12, 1e12])?;
        }
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        let sides =
            [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length().max(1e-20));
        let to_sides = Mat4::from_cols(sides[0], sides[1], sides[2], sides[3]).transpose();
        Ok(Self { sides, depth: w, to_sides })
    }

    /// The depth of someone whose feet are here, or none if they are out of view.
    #[inline]
    pub fn depth_at(&self, feet: Vec3) -> Option<f32> {
        let middle = (feet + TO_MIDDLE).extend(1.0);
        let in_view = (self.to_sides * middle).cmpgt(Vec4::splat(-PERSON_RADIUS)).all();
        Some(self.depth.dot(middle)).filter(|&depth| in_view && depth > 0.0)
    }

    /// The least depth of anyone whose feet are in the box, or none if nobody there is in view.
    pub fn depth(&self, feet: Bounds) -> Option<f32> {
        let farthest_along = |plane: Vec4| {
            let corner = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), feet.max, feet.min);
            plane.dot((corner + TO_MIDDLE).extend(1.0))
        };
        let in_view = self.sides.iter().all(|&side| farthest_along(side) > -PERSON_RADIUS);
        (in_view && farthest_along(self.depth) > 0.0)
            .then(|| (-farthest_along(-self.depth)).max(0.0))
    }
}
