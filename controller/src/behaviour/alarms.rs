//! When each person of a zone next has something to decide.

use crate::profiling::profile;
use crate::time::Moment;

/// Long enough to cost nothing, and far too short for a [`Moment`] to wrap.
const LONGEST_SLEEP_MILLIS: i32 = 3_600_000;
const GROUP: usize = 16;

/// Wake-up times by slot, with the earliest of each group and of all. A frame in which nobody is
/// due reads one word.
#[derive(Debug)]
pub struct Alarms {
    times: Vec<Moment>,
    groups: Vec<Moment>,
    earliest: Moment,
}

impl Alarms {
    /// Everyone is due at time zero.
    pub fn new(slots: usize) -> Self {
        let zero = Moment::default();
        Self { times: vec![zero; slots], groups: vec![zero; slots.div_ceil(GROUP)], earliest: zero }
    }

    /// Wakes someone at this time, unless they wake sooner anyway.
    pub fn wake_by(&mut self, slot: usize, time: Moment) {
        for alarm in [&mut self.times[slot], &mut self.groups[slot / GROUP], &mut self.earliest] {
            *alarm = alarm.earlier(time);
        }
    }

    /// Calls `wake` for each slot that is due. It returns when to wake next, if at all.
    pub fn ring(&mut self, now: Moment, mut wake: impl FnMut(usize) -> Option<Moment>) {
        if !now.has_reached(self.earliest) {
            return;
        }
        profile!("decisions");
        self.earliest = renew(&mut self.groups, now, |group| {
            let (first, end) = (group * GROUP, self.times.len().min((group + 1) * GROUP));
            Some(renew(&mut self.times[first..end], now, |slot| wake(first + slot)))
        });
    }
}

/// Replaces each time that has come with the next. Returns the earliest.
fn renew(
    times: &mut [Moment],
    now: Moment,
    mut next: impl FnMut(usize) -> Option<Moment>,
) -> Moment {
    let mut soonest = LONGEST_SLEEP_MILLIS;
    for (index, time) in times.iter_mut().enumerate() {
        if now.has_reached(*time) {
            *time = next(index).unwrap_or(now.plus_millis(LONGEST_SLEEP_MILLIS));
        }
        soonest = soonest.min(time.millis_since(now));
    }
    now.plus_millis(soonest)
}
