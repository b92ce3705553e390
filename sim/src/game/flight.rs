//! Where a thrown or batted ball is.

use fastrand::Rng;
use glam::Vec3;
use stadium_controller::venue::Venue;

use super::Kind;
use crate::ground;

const GRAVITY: f32 = 9.81;
pub const PITCH_SECONDS: f32 = 0.45;
const RELEASE: Vec3 = Vec3::new(0.3, 1.9, 17.0);
const CONTACT: Vec3 = Vec3::new(0.0, 0.85, 0.2);

/// A parabola between two points.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
}

impl Flight {
    pub const PITCH: Self = Self { from: RELEASE, to: CONTACT, seconds: PITCH_SECONDS };

    /// The ball that leads to an event, if it is batted. `seed` picks its direction and length.
    pub fn batted(kind: Kind, seed: u64, venue: &Venue) -> Option<Self> {
        let mut random = Rng::with_seed(seed);
        let side = if random.bool() { 1.0 } else { -1.0 };
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let (degrees, distance, seconds) = match kind {
            Kind::Foul => (between(55.0, 150.0), between(28.0, 42.0), between(3.0, 4.5)),
            Kind::Hit => (between(4.0, 40.0), between(48.0, 72.0), between(1.8, 2.4)),
            Kind::Out => (between(0.0, 34.0), between(68.0, 92.0), between(3.4, 4.6)),
            Kind::HomeRun => (between(14.0, 36.0), between(122.0, 134.0), between(4.6, 5.4)),
            _ => return None,
        };
        let (sin, cos) = (side * degrees).to_radians().sin_cos();
        let mut to =
            Vec3::new(sin * distance, if kind == Kind::Out { 1.8 } else { 0.04 }, cos * distance);
        if matches!(kind, Kind::Foul | Kind::HomeRun) {
            let to_diamond = ground::diamond(venue)?.inverse();
            let seats = venue.sections.iter().map(|section| &venue.seats[section.seats.end - 1]);
            let seats = seats.map(|seat| to_diamond.transform_point3(seat.position));
            let nearest =
                seats.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)));
            to = nearest.filter(|seat| seat.distance(to) < 20.0).map_or(to, |seat| seat + Vec3::Y);
        }
        Some(Self { from: CONTACT, to, seconds })
    }

    pub fn position(&self, elapsed: f32) -> Vec3 {
        let elapsed = elapsed.clamp(0.0, self.seconds);
        let lift = 0.5 * GRAVITY * elapsed * (self.seconds - elapsed);
        self.from.lerp(self.to, elapsed / self.seconds) + Vec3::Y * lift
    }
}
