//! The wave as an excitable medium, after Farkas, Helbing and Vicsek, Nature 419 (2002).
//!
//! A person rises once enough people just upstream have, and then rests. Nothing scripts the front:
//! its speed is the distance at which the count is reached, over the time that it takes to react.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::random::Random;
use crate::time::WrappingMillis;
use crate::venue::plan;

/// How far a riser is noticed along the rows, and across them. The longer reach across keeps the
/// front straight.
const REACH_ALONG: f32 = 4.5;
pub const REACH_ACROSS: f32 = 6.0;
/// The risers that it takes to move one person.
const THRESHOLD: u8 = 16;
/// From noticing to rising, in seconds.
pub const REACTION_SECONDS: [f32; 2] = [0.18, 0.34];
/// A count is forgotten after this long without a new riser.
const MEMORY_MILLIS: i32 = 1500;
/// How long a person ignores risers after being moved.
const REST_SECONDS: f32 = 6.0;
/// People tire of a wave after this long, or it would circle a closed bowl for ever.
const LIFE_SECONDS: f32 = 75.0;
const CLOCKWISE_SHARE: f32 = 0.75;
pub const JOINING_SHARE: f32 = 0.95;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wave {
    /// Seen from above. It runs toward each person's left.
    clockwise: bool,
    tires: WrappingMillis,
}

impl Wave {
    pub fn new(seed: u64, starts: WrappingMillis) -> Self {
        let mut random = Random::new(!seed, starts.millis_since(WrappingMillis::default()) as u64);
        Self { clockwise: random.chance(CLOCKWISE_SHARE), tires: starts.after(LIFE_SECONDS) }
    }

    /// One that nobody rises for.
    pub fn spent(now: WrappingMillis) -> Self {
        Self { clockwise: true, tires: now }
    }

    /// Someone at this seat rises, unless the wave is spent.
    pub fn rise(
        self,
        position: Vec3,
        yaw: f32,
        at: WrappingMillis,
        now: WrappingMillis,
    ) -> Option<Riser> {
        let left = plan::left(yaw);
        let downstream = if self.clockwise { left } else { -left };
        (!now.has_reached(self.tires)).then_some(Riser { wave: self, position, downstream, at })
    }
}

/// Somebody has thrown their hands up.
#[derive(Clone, Copy, Debug)]
pub struct Riser {
    pub wave: Wave,
    pub position: Vec3,
    downstream: Vec2,
    /// When they meant to, not the tick in which they did, so that the ticks set no speed.
    at: WrappingMillis,
}

impl Riser {
    pub fn is_noticed_from(&self, seat: Vec3) -> bool {
        let offset = (seat - self.position).xz();
        let along = offset.dot(self.downstream) / REACH_ALONG;
        let across = offset.perp_dot(self.downstream) / REACH_ACROSS;
        (along > 0.0) & (along * along + across * across < 1.0)
    }
}

/// One person's part in the medium.
#[derive(Clone, Copy, Debug, Default)]
pub struct WaveState {
    risers: u8,
    /// The time of the last riser or, with none counted, the end of the rest.
    time: WrappingMillis,
}

impl WaveState {
    /// Counts a riser. Returns when to rise, if this one tips the person.
    pub fn notice(&mut self, riser: &Riser, random: &mut Random) -> Option<WrappingMillis> {
        let since = riser.at.millis_since(self.time);
        if self.risers == 0 && since < 0 && since > (-2000.0 * REST_SECONDS) as i32 {
            return None;
        }
        self.risers = if since.abs() > MEMORY_MILLIS { 1 } else { self.risers + 1 };
        self.time = riser.at;
        (self.risers >= THRESHOLD).then(|| self.give_in(riser.at, random))
    }

    /// Returns when to rise, and starts the rest.
    pub fn give_in(&mut self, at: WrappingMillis, random: &mut Random) -> WrappingMillis {
        *self = Self { risers: 0, time: at.after(REST_SECONDS) };
        at.after(random.around(REACTION_SECONDS))
    }
}
