//! Game time, the beat, and a stopwatch.

use std::time::Duration;

/// Decisions and walking run on this fixed tick, whatever the frame rate.
pub const TICKS_A_SECOND: f64 = 60.0;
pub const TICK_SECONDS: f32 = 1.0 / 60.0;
const PARTS_OF_A_TICK: u64 = 4096;
/// A time this close to a tick, in ticks, is at it. Sums of steps at different frame rates then meet
/// exactly, even if the steps are `f32`s.
const SNAP: f64 = 0.006;

/// A time as ticks and parts of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameTime(u64);

impl GameTime {
    pub fn at(seconds: f64) -> Self {
        let ticks = seconds * TICKS_A_SECOND;
        let ticks = if (ticks - ticks.round()).abs() < SNAP { ticks.round() } else { ticks };
        Self((ticks * PARTS_OF_A_TICK as f64).round() as u64)
    }

    pub fn of_tick(tick: u64) -> Self {
        Self(tick * PARTS_OF_A_TICK)
    }

    /// The last tick that it has reached.
    pub fn tick(self) -> u64 {
        self.0 / PARTS_OF_A_TICK
    }

    pub fn fraction(self) -> f32 {
        (self.0 % PARTS_OF_A_TICK) as f32 / PARTS_OF_A_TICK as f32
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / (PARTS_OF_A_TICK as f64 * TICKS_A_SECOND)
    }
}

/// Measures wall time. Bare WebAssembly has no clock, so there it reads zero.
pub struct Stopwatch(Option<std::time::Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(
            (!cfg!(all(target_family = "wasm", target_os = "unknown")))
                .then(std::time::Instant::now),
        )
    }

    pub fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }

    /// Returns the time so far, and starts again.
    pub fn lap(&mut self) -> Duration {
        let start = std::mem::replace(self, Self::start());
        self.0.zip(start.0).map_or(Duration::ZERO, |(now, start)| now - start)
    }
}

/// A time in whole milliseconds. It wraps after 49 days, so only differences have meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WrappingMillis(u32);

impl WrappingMillis {
    pub fn at(seconds: f64) -> Self {
        Self((seconds * 1000.0 + 1e-4) as u64 as u32)
    }

    pub fn after(self, seconds: f32) -> Self {
        Self(self.0.wrapping_add_signed((seconds * 1000.0) as i32))
    }

    pub fn plus_millis(self, millis: i32) -> Self {
        Self(self.0.wrapping_add_signed(millis))
    }

    /// Negative if `earlier` is in fact later.
    pub fn millis_since(self, earlier: Self) -> i32 {
        self.0.wrapping_sub(earlier.0) as i32
    }

    pub fn low_bits(self) -> u16 {
        self.0 as u16
    }

    pub fn has_reached(self, other: Self) -> bool {
        self.millis_since(other) >= 0
    }

    pub fn earlier(self, other: Self) -> Self {
        if self.has_reached(other) { other } else { self }
    }
}

/// The beat of a chant. It is read off absolute time, so a slow frame drops none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Metronome {
    pub first_beat: f64,
    pub beats_a_second: f64,
}

impl Metronome {
    /// Where a loop of this many beats is at `time`.
    pub fn phase(self, time: f64, beats: u8) -> f32 {
        ((time - self.first_beat) * self.beats_a_second / f64::from(beats)).rem_euclid(1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_keep_their_order_across_the_wrap() {
        let before = WrappingMillis::at(4_294_967.0);
        let after = before.after(1.0);
        assert!(after.has_reached(before) && !before.has_reached(after));
        assert_eq!((after.millis_since(before), after.earlier(before)), (1000, before));
    }

    #[test]
    fn the_beat_is_exact_after_a_day() {
        let metronome = Metronome { first_beat: 3.0, beats_a_second: 2.0 };
        assert_eq!(metronome.phase(86_403.125, 1), 0.25);
    }
}
