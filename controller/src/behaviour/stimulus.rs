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
        let (old, new) = (self.share_at(now), share.clamp(0.0, 1.0));
        let (mut share, mut age) = (old + (1.0 - old) * new, 0);
        // Lesser news must not make fresh again what is due to show.
        if old > new {
            age = self.age_millis(now).min(LATENCY_MILLIS);
            share /= kept_after(age);
        }
        *self = Self { share: (share * 65535.0) as u16, millis: now.low_bits().wrapping_sub(age) };
    }

    /// What is left of its share.
    pub fn share_at(&self, now: WrappingMillis) -> f32 {
        if self.share == 0 {
            return 0.0;
        }
        f32::from(self.share) / 65535.0 * kept_after(self.age_millis(now))
    }

    fn age_millis(&self, now: WrappingMillis) -> u16 {
        now.low_bits().wrapping_sub(self.millis)
    }

    /// Whether it is too soon for it to show.
    pub fn is_fresh(&self, now: WrappingMillis) -> bool {
        self.age_millis(now) < LATENCY_MILLIS && self.share > 0
    }

    /// Its share and its age in seconds.
    pub fn take(&mut self, now: WrappingMillis) -> Option<(f32, f32)> {
        let seconds = f32::from(self.age_millis(now)) / 1000.0;
        let share = std::mem::take(self).share;
        (share > 0).then_some((f32::from(share) / 65535.0, seconds))
    }
}

fn kept_after(millis: u16) -> f32 {
    decay(f32::from(millis) / 1000.0 * AROUSAL_RATE)
}
