//! News that has stirred a person, until their next decision takes it in. Showing it at once would
//! change everyone's state at every pitch.

use crate::state::{AROUSAL_RATE, decay};
use crate::time::WrappingMillis;

/// It takes this long to show, though a section may have heard of it sooner.
const LATENCY_MILLIS: u16 = 110;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stimulus {
    /// Of the gap to full arousal, in 65,535ths.
    share: u16,
    /// The low bits of its time. Everyone decides something before they wrap.
    millis: u16,
}

impl Stimulus {
    /// Adds one that closes this share of the gap.
    pub fn add(&mut self, share: f32, now: WrappingMillis) {
        let (old, seconds) = self.take(now).unwrap_or_default();
        let old = if old > 0.0 { old * decay(seconds * AROUSAL_RATE) } else { 0.0 };
        let share = old + (1.0 - old) * share.clamp(0.0, 1.0);
        *self = Self { share: (share * 65535.0) as u16, millis: now.low_bits() };
    }

    /// Whether it is too soon for it to show.
    pub fn is_fresh(&self, now: WrappingMillis) -> bool {
        now.low_bits().wrapping_sub(self.millis) < LATENCY_MILLIS && self.share > 0
    }

    /// Its share and its age in seconds.
    pub fn take(&mut self, now: WrappingMillis) -> Option<(f32, f32)> {
        let Self { share, millis } = std::mem::take(self);
        let seconds = f32::from(now.low_bits().wrapping_sub(millis)) / 1000.0;
        (share > 0).then_some((f32::from(share) / 65535.0, seconds))
    }
}
