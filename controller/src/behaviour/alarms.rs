//! When each person of a zone next has something to decide.

use stadium_profiling::profile;

use crate::prefetch::prefetch;
use crate::time::WrappingMillis;
use crate::venue::Section;

/// Everyone wakes at least this often, which renews their state.
const LONGEST_SLEEP_MILLIS: i32 = 31_000;
const GROUP: usize = 16;
const _: () = assert!(Section::MAX_SEATS <= GROUP * GROUP);

/// One cache line of times.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Group([WrappingMillis; GROUP]);

/// Wake-up times by slot, with the earliest of each group and of all. A frame in which nobody is
/// due reads one word.
#[derive(Clone, Debug, Default)]
pub struct Alarms {
    earliest_by_group: [WrappingMillis; GROUP],
    earliest: WrappingMillis,
    slots: usize,
    groups: Vec<Group>,
}

impl Alarms {
    /// Everyone is due now.
    pub fn new(slots: usize, now: WrappingMillis) -> Self {
        let groups = vec![Group([now; GROUP]); slots.div_ceil(GROUP)];
        Self { earliest_by_group: [now; GROUP], earliest: now, slots, groups }
    }

    pub fn earliest(&self) -> WrappingMillis {
        self.earliest
    }

    /// Wakes someone at this time, unless they wake sooner anyway.
    #[inline]
    pub fn wake_by(&mut self, slot: usize, time: WrappingMillis) {
        let own = &mut self.groups[slot / GROUP].0[slot % GROUP];
        for alarm in [own, &mut self.earliest_by_group[slot / GROUP], &mut self.earliest] {
            *alarm = alarm.earlier(time);
        }
    }

    /// Asks for the memory that [`Self::each_due`] reads.
    pub fn prefetch(&self, now: WrappingMillis) {
        due(&self.earliest_by_group, self.groups.len(), now)
            .for_each(|it| prefetch(&self.groups[it]));
    }

    /// Calls `visit` for each slot that is due.
    pub fn each_due(&self, now: WrappingMillis, mut visit: impl FnMut(usize)) {
        for group in due(&self.earliest_by_group, self.groups.len(), now) {
            let first = group * GROUP;
            due(&self.groups[group].0, self.slots - first, now)
                .for_each(|slot| visit(first + slot));
        }
    }

    /// Calls `wake` for each slot that is due. It returns when to wake next, if at all.
    pub fn ring(
        &mut self,
        now: WrappingMillis,
        mut wake: impl FnMut(usize) -> Option<WrappingMillis>,
    ) {
        profile!("decisions");
        self.earliest = renew(&mut self.earliest_by_group, self.groups.len(), now, |group| {
            let first = group * GROUP;
            Some(renew(&mut self.groups[group].0, self.slots - first, now, |slot| {
                wake(first + slot)
            }))
        });
    }
}

/// The indices of the first so many times that have come, found without a branch for each.
#[inline]
fn due(
    times: &[WrappingMillis; GROUP],
    count: usize,
    now: WrappingMillis,
) -> impl Iterator<Item = usize> + use<> {
    let all = (0..GROUP).fold(0_u32, |bits, at| bits | u32::from(now.has_reached(times[at])) << at);
    let mut bits = all & ((1 << count.min(GROUP)) - 1);
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}

/// Replaces each of the first so many times that has come with the next. Returns the earliest.
#[inline]
fn renew(
    times: &mut [WrappingMillis; GROUP],
    count: usize,
    now: WrappingMillis,
    mut next: impl FnMut(usize) -> Option<WrappingMillis>,
) -> WrappingMillis {
    let latest = now.plus_millis(LONGEST_SLEEP_MILLIS);
    for index in due(times, count, now) {
        times[index] = next(index).map_or(latest, |time| time.earlier(latest));
    }
    let waits = times.iter().take(count).map(|time| time.millis_since(now));
    now.plus_millis(waits.fold(LONGEST_SLEEP_MILLIS, i32::min))
}
