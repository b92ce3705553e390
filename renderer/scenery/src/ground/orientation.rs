//! Which way a venue lies, and how big it is.

use glam::Vec3;
use stadium_controller::venue::Venue;

use crate::ground;

/// Without a field, play is taken to run this far.
const DEFAULT_DEPTH: f32 = 40.0;
const LEAST_DEPTH: f32 = 8.0;

pub struct Orientation {
    /// Home plate, or the foot of the main stand of a venue that has none.
    pub home: Vec3,
    /// The level direction from there to centre field, or across the field.
    pub ahead: Vec3,
    /// How far the field runs that way.
    pub depth: f32,
    /// The point on the ground in the middle of all that is built.
    pub middle: Vec3,
    /// How far from there the furthest part lies.
    pub radius: f32,
}

impl Orientation {
    pub fn of(venue: &Venue) -> Self {
        let treads = venue.rows.iter().flat_map(|row| row.tread);
        let floors = venue.concourses.iter().flat_map(|concourse| &concourse.outline);
        let passages = venue.passages.iter().flat_map(|passage| passage.ends);
        let built = treads.chain(floors.chain(&venue.field).copied()).chain(passages);
        let built: Vec<Vec3> = built.map(|point| point.with_y(0.0)).collect();
        let extreme = |pick| built.iter().copied().reduce(pick).unwrap_or_default();
        let middle = extreme(Vec3::min as fn(Vec3, Vec3) -> Vec3).midpoint(extreme(Vec3::max));
        let radius = built.iter().map(|point| point.distance(middle)).fold(1.0, f32::max);

        let reaches =
            |from: Vec3, way: Vec3| venue.field.iter().map(move |it| (*it - from).dot(way));
        let (home, ahead) = if let Some(diamond) = ground::diamond(venue) {
            (diamond.translation.into(), diamond.transform_vector3(Vec3::Z))
        } else if let Some(seat) = ground::main_stand(venue) {
            let ahead = Vec3::new(seat.yaw.sin(), 0.0, seat.yaw.cos());
            let to_field = reaches(seat.position, ahead).reduce(f32::min).unwrap_or(0.0);
            (seat.position + ahead * to_field.max(0.0), ahead)
        } else {
            (middle, Vec3::Z)
        };
        let home = home.with_y(0.0);
        let depth = reaches(home, ahead).reduce(f32::max).unwrap_or(DEFAULT_DEPTH).max(LEAST_DEPTH);
        Self { home, ahead, depth, middle, radius }
    }

    /// The point this many metres to the left of home plate, above it, and toward centre field.
    pub fn at(&self, left: f32, up: f32, ahead: f32) -> Vec3 {
        self.home + Vec3::Y.cross(self.ahead) * left + Vec3::Y * up + self.ahead * ahead
    }
}
