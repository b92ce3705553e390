//! Where a thrown or batted ball is.

use std::ops::Range;

use fastrand::Rng;
use glam::Vec3;
use stadium_controller::venue::Venue;
use stadium_scenery::ground;

use super::Kind;

const GRAVITY: f32 = 9.81;
pub const PITCH_SECONDS: f32 = 0.45;
const RELEASE: Vec3 = Vec3::new(0.3, 1.9, 17.0);
const CONTACT: Vec3 = Vec3::new(0.0, 0.85, 0.2);

/// A parabola between two points.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub from: Vec3,
    pub to: Vec3,
    pub seconds: f32,
}

impl Flight {
    pub const PITCH: Self = Self { from: RELEASE, to: CONTACT, seconds: PITCH_SECONDS };

    /// The ball that leads to an event, if it is batted. `seed` picks its direction and length.
    /// A foul ball or a home run is aimed at a seat, and may meet something else first.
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
            let place = |seat: usize| to_diamond.transform_point3(venue.seats[seat].position);
            let gap = |seats: &Range<usize>| place(seats.end - 1).distance(to);
            let sections = venue.sections.iter().map(|section| section.seats.clone());
            let nearest = sections.min_by_key(|seats| gap(seats).to_bits());
            if let Some(seats) = nearest.filter(|seats| gap(seats) < 20.0) {
                to = place(seats.start + random.u32(..seats.len() as u32) as usize) + Vec3::Y * 0.5;
            }
        }
        Some(Self { from: CONTACT, to, seconds })
    }

    /// The first second of a ball that leaves a point.
    pub fn thrown(from: Vec3, velocity: Vec3) -> Self {
        Self { from, to: from + velocity - Vec3::Y * 0.5 * GRAVITY, seconds: 1.0 }
    }

    pub fn position(&self, elapsed: f32) -> Vec3 {
        self.position_unclamped(elapsed.clamp(0.0, self.seconds))
    }

    /// Where it would be if it flew on past its end.
    pub fn position_unclamped(&self, elapsed: f32) -> Vec3 {
        let lift = 0.5 * GRAVITY * elapsed * (self.seconds - elapsed);
        self.from.lerp(self.to, elapsed / self.seconds) + Vec3::Y * lift
    }

    pub fn velocity(&self, elapsed: f32) -> Vec3 {
        (self.to - self.from) / self.seconds + Vec3::Y * GRAVITY * (0.5 * self.seconds - elapsed)
    }
}
