//! Where a foul ball or a home run really comes down, and how it bounces.

use glam::{Affine3A, Vec3};
use stadium_scenery::raycast::{CastMesh, Hit, Segment};

use super::flight::Flight;

/// A flight is cast as chords of this length, which stray 3 mm from it.
const CHORD_SECONDS: f32 = 0.05;
/// A ball that has met nothing by now never will.
const MOST_CHORDS: u16 = 240;
const BALL_RADIUS: f32 = 0.04;
/// The share of its speed that a ball keeps in a bounce.
const RESTITUTION: f32 = 0.22;
const MOST_BOUNCES: usize = 5;
const SLOWEST_BOUNCE: f32 = 0.5;

/// A batted ball, followed through the scenery.
#[derive(Clone, Debug)]
pub struct Landing {
    /// The game time at which it first meets something.
    pub time: f64,
    /// What it meets then, in the world.
    pub hit: Hit,
    /// In the diamond's space: from the bat to there, and then each bounce.
    pub(super) flight: Flight,
    pub(super) bounces: Vec<Flight>,
    diamond: Affine3A,
}

impl Landing {
    /// Follows a ball that leaves the bat at the time `contact`. None if it meets nothing.
    pub fn of(aimed: Flight, contact: f64, diamond: Affine3A, stands: &CastMesh) -> Option<Self> {
        let (flight, hit) = follow(aimed, diamond, stands)?;
        let (mut last, mut normal, mut bounces) = (flight, hit.normal, Vec::new());
        while bounces.len() < MOST_BOUNCES {
            let normal_here = diamond.inverse().transform_vector3(normal);
            let velocity = last.velocity(last.seconds).reflect(normal_here) * RESTITUTION;
            let rests = velocity.length() < SLOWEST_BOUNCE && normal.y > 0.5;
            let next = follow(Flight::thrown(last.to, velocity), diamond, stands);
            let Some((bounce, hit)) = next.filter(|_| !rests) else { break };
            (last, normal) = (*bounces.push_mut(bounce), hit.normal);
        }
        Some(Self { time: contact + f64::from(flight.seconds), hit, flight, bounces, diamond })
    }

    /// Where the ball is in the world, this long before it lands.
    pub fn ball_before(&self, seconds: f32) -> Vec3 {
        self.diamond.transform_point3(self.flight.position(self.flight.seconds - seconds))
    }
}

/// The flight cut short, or drawn out, to the first thing in its way.
fn follow(flight: Flight, diamond: Affine3A, stands: &CastMesh) -> Option<(Flight, Hit)> {
    let at = |chord: u16| {
        diamond.transform_point3(flight.position_unclamped(f32::from(chord) * CHORD_SECONDS))
    };
    (0..MOST_CHORDS).find_map(|chord| {
        let hit = stands.cast(Segment { start: at(chord), end: at(chord + 1) })?;
        let seconds = ((f32::from(chord) + hit.share) * CHORD_SECONDS).max(1e-3);
        let to = diamond.inverse().transform_point3(hit.point + hit.normal * BALL_RADIUS);
        Some((Flight { to, seconds, ..flight }, hit))
    })
}
