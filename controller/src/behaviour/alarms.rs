//! When each person of a zone next has something to decide.

use stadium_profiling::profile;

use crate::time::WrappingMillis;
use crate::venue::Section;

/// Everyone wakes at least this often, which renews their state.
const LONGEST_SLEEP_MILLIS: i32 = 31_000;
const GROUP: usize = 16;
const _: () = assert!(Section::MAX_SEATS <= GROUP * u32::BITS as usize);

/// Wake-up times by slot, with the earliest of each group and of all. A frame in which nobody is
/// due reads one word.
#[derive(Clone, Debug, Default)]
pub struct Alarms {
    times: Vec<WrappingMillis>,
    groups: Vec<WrappingMillis>,
    earliest: WrappingMillis,
}

impl Alarms {
    /// Everyone is due now.
    pub fn new(slots: usize, now: WrappingMillis) -> Self {
        Self { times: vec![now; slots], groups: vec![now; slots.div_ceil(GROUP)], earliest: now }
    }

    pub fn earliest(&self) -> WrappingMillis {
        self.earliest
    }

    /// Wakes someone at this time, unless they wake sooner anyway.
    pub fn wake_by(&mut self, slot: usize, time: WrappingMillis) {
        for alarm in [&mut self.times[slot], &mut self.groups[slot / GROUP], &mut self.earliest] {
            *alarm = alarm.earlier(time);
        }
    }

    /// Calls `visit` for each slot that is due.
    pub fn each_due(&self, now: WrappingMillis, mut visit: impl FnMut(usize)) {
        if now.has_reached(self.earliest) {
            for group in due(&self.groups, now) {
                let first = group * GROUP;
                let times = &self.times[first..self.times.len().min(first + GROUP)];
                due(times, now).for_each(|slot| visit(first + slot));
            }
        }
    }

    /// Calls `wake` for each slot that is due. It returns when to wake next, if at all.
    pub fn ring(
        &mut self,
        now: WrappingMillis,
        mut wake: impl FnMut(usize) -> Option<WrappingMillis>,
    ) {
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

/// The indices of the times that have come, found without a branch for each.
fn due(times: &[WrappingMillis], now: WrappingMillis) -> impl Iterator<Item = usize> + use<> {
    let mut bits = times.iter().rfold(0, |bits, time| 2 * bits + u32::from(now.has_reached(*time)));
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

/// Replaces each time that has come with the next. Returns the earliest.
fn renew(
    times: &mut [WrappingMillis],
    now: WrappingMillis,
    mut next: impl FnMut(usize) -> Option<WrappingMillis>,
) -> WrappingMillis {
    for index in due(times, now) {
        let latest = now.plus_millis(LONGEST_SLEEP_MILLIS);
        times[index] = next(index).map_or(latest, |time| time.earlier(latest));
    }
    let soonest =
        times.iter().map(|time| time.millis_since(now)).fold(LONGEST_SLEEP_MILLIS, i32::min);
    now.plus_millis(soonest)
}
