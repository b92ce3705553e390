//! The last resort of a walker who is stuck: a squeeze, in which they pass slowly through others.

use glam::Vec2;

use super::steering::STEP;

const SQUEEZE_SECONDS: f32 = 2.0;
pub const SQUEEZE_SPEED: f32 = 0.5;
/// Nobody puts up with staying within this many metres of one place for this many seconds.
const PINNED: (f32, f32) = (1.2, 60.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct Patience {
    /// Seconds without headway.
    pub stalled: f32,
    /// A place, and the seconds that they have been near it.
    lingering: (Vec2, f32),
    /// Seconds left of a squeeze.
    squeeze: f32,
}

impl Patience {
    /// Counts a step without headway, and says whether it starts a squeeze.
    pub fn stall(&mut self, patience_seconds: f32) -> bool {
        self.stalled += STEP;
        let squeezes = self.stalled > patience_seconds;
        if squeezes {
            (self.stalled, self.squeeze) = (0.0, SQUEEZE_SECONDS);
        }
        squeezes
    }

    /// Streams that cross can knot, with everyone waiting their turn and shuffling to no end. So
    /// whoever is long in one place squeezes on until they are out of it. Says whether that starts.
    pub fn run_timers(&mut self, point: Vec2, at_ease: bool, in_an_exodus: bool) -> bool {
        self.squeeze = (self.squeeze - STEP).max(0.0);
        let (place, seconds) = &mut self.lingering;
        let was_pinned = *seconds > PINNED.1;
        let reach = if was_pinned { 2.0 * PINNED.0 } else { PINNED.0 };
        if place.distance_squared(point) > reach * reach || at_ease {
            (*place, *seconds) = (point, 0.0);
            return false;
        }
        *seconds += STEP;
        let is_pinned = *seconds > PINNED.1 && !in_an_exodus;
        if is_pinned {
            self.squeeze = self.squeeze.max(2.0 * STEP);
        }
        is_pinned && !was_pinned
    }

    /// How long they have been near one place.
    pub fn lingered_seconds(&self) -> f32 {
        self.lingering.1
    }

    pub fn is_squeezing(&self) -> bool {
        self.squeeze > 0.0
    }

    /// Whether they are squeezing free of a knot.
    pub fn is_pinned(&self) -> bool {
        self.is_squeezing() && self.lingering.1 > PINNED.1
    }
}
