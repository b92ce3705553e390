//! Moments of game time, and the beat.

/// A time in whole milliseconds. It wraps after 49 days, so only differences have meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment(u32);

impl Moment {
    pub fn at(seconds: f64) -> Self {
        Self((seconds * 1000.0) as u64 as u32)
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

    pub fn seconds_since(self, earlier: Self) -> f32 {
        self.millis_since(earlier) as f32 / 1000.0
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
        let before = Moment::at(4_294_967.0);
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
