//! Which way a venue lies, and how big it is.

use glam::Vec3;
use stadium_controller::venue::Venue;

/// Without a field, play is taken to run this far each way from the middle of the seats.
const DEFAULT_HALF_LENGTH: f32 = 20.0;

pub struct Bearings {
    /// Home plate, or one end of a field that has none.
    pub home: Vec3,
    /// The level direction from there to centre field.
    pub ahead: Vec3,
    /// How far the field runs that way.
    pub depth: f32,
    /// The point on the ground in the middle of all that is built.
    pub middle: Vec3,
    /// How far from there the furthest part lies.
    pub radius: f32,
}

impl Bearings {
    pub fn of(venue: &Venue) -> Self {
        let treads = venue.rows.iter().flat_map(|row| row.tread);
        let floors = venue.concourses.iter().flat_map(|concourse| &concourse.outline);
        let passages = venue.passages.iter().flat_map(|passage| passage.ends);
        let built = treads.chain(floors.chain(&venue.field).copied()).chain(passages);
        let built: Vec<Vec3> = built.map(|point| point.with_y(0.0)).collect();
        let extreme = |pick| built.iter().copied().reduce(pick).unwrap_or_default();
        let middle = extreme(Vec3::min as fn(Vec3, Vec3) -> Vec3).midpoint(extreme(Vec3::max));
        let radius = built.iter().map(|point| point.distance(middle)).fold(1.0, f32::max);

        let home = venue.point("home_plate").unwrap_or(middle - Vec3::Z * DEFAULT_HALF_LENGTH);
        let home = home.with_y(0.0);
        let ahead =
            (venue.point("mound").unwrap_or(middle) - home).with_y(0.0).normalize_or(Vec3::Z);
        let reaches = venue.field.iter().map(|corner| (*corner - home).dot(ahead));
        let depth = reaches.fold(2.0 * DEFAULT_HALF_LENGTH, f32::max);
        Self { home, ahead, depth, middle, radius }
    }

    /// The point this many metres to the left of home plate, above it, and toward centre field.
    pub fn at(&self, left: f32, up: f32, ahead: f32) -> Vec3 {
        self.home + Vec3::Y.cross(self.ahead) * left + Vec3::Y * up + self.ahead * ahead
    }
}
