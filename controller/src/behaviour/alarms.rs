//! When each person of a zone next has something to decide.

use crate::time::Moment;

/// Long enough to cost nothing, and far too short for a [`Moment`] to wrap.
const LONGEST_SLEEP_MILLIS: i32 = 3_600_000;

/// Wake-up times by slot. A frame in which none is due reads only `earliest`.
#[derive(Debug)]
pub struct Alarms {
    times: Vec<Moment>,
    earliest: Moment,
}

impl Alarms {
    /// Everyone is due at time zero.
    pub fn new(slots: usize) -> Self {
        Self { times: vec![Moment::default(); slots], earliest: Moment::default() }
    }

    /// Wakes someone at this time, unless they wake sooner anyway.
    pub fn wake_by(&mut self, slot: usize, time: Moment) {
        self.times[slot] = self.times[slot].earlier(time);
        self.earliest = self.earliest.earlier(time);
    }

    /// Calls `wake` for each slot that is due. It returns when to wake next, if at all.
    pub fn ring(&mut self, now: Moment, mut wake: impl FnMut(usize) -> Option<Moment>) {
        if !now.has_reached(self.earliest) {
            return;
        }
        let mut soonest = LONGEST_SLEEP_MILLIS;
        for (slot, time) in self.times.iter_mut().enumerate() {
            if now.has_reached(*time) {
                *time = wake(slot).unwrap_or(now.plus_millis(LONGEST_SLEEP_MILLIS));
            }
            soonest = soonest.min(time.millis_since(now));
        }
        self.earliest = now.plus_millis(soonest);
    }
}
