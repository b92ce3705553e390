//! Smooth curves through keys.
//!
//! Each component is a monotone cubic, so two equal keys are a hold and a hand stops at what it
//! touches.

use std::f32::consts::TAU;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::curve::monotone_cubic;

/// Values at percentages of a motion's length, in order. One key alone is a constant.
pub type Track<T> = &'static [(u8, T)];

/// A moment in a motion.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub phase: f32,
    pub looping: bool,
}

impl Moment {
    /// The moment this share of the motion ago.
    pub fn earlier(self, share: f32) -> Self {
        Self { phase: self.phase - share, ..self }
    }

    /// A sine of `times` cycles over the motion.
    pub fn sine(self, times: u8) -> f32 {
        (self.phase * f32::from(times) * TAU).sin()
    }

    /// A cosine of `times` cycles over the motion, less `lag` cycles.
    pub fn cosine(self, times: u8, lag: f32) -> f32 {
        ((self.phase * f32::from(times) - lag) * TAU).cos()
    }

    /// The track's value. `resolve` turns a key into a struct of `f32`s.
    pub fn sample<K, T: Pod>(self, track: &[(u8, K)], resolve: impl Fn(&K) -> T) -> T {
        if let [(_, only)] = track {
            return resolve(only);
        }
        let percent = 100.0 * if self.looping { self.phase.rem_euclid(1.0) } else { self.phase };
        let count = track.len() as isize;
        let next = track.partition_point(|&(at, _)| f32::from(at) <= percent) as isize;
        let keys = [-2, -1, 0, 1].map(|step| {
            let place = next + step;
            let row =
                if self.looping { place.rem_euclid(count) } else { place.clamp(0, count - 1) };
            let (at, key) = &track[row as usize];
            (f32::from(*at) + 100.0 * ((place - row) as f32 / count as f32), resolve(key))
        });
        let (times, values) = (keys.map(|key| key.0), keys.map(|key| key.1));
        let flat: &[f32] = cast_slice(&values);
        let mut result = [values[1]];
        let width = flat.len() / 4;
        for (column, out) in cast_slice_mut::<T, f32>(&mut result).iter_mut().enumerate() {
            *out = cubic(times, [0, 1, 2, 3].map(|key| flat[key * width + column]), percent);
        }
        result[0]
    }
}

/// The value between the middle two of four keys.
fn cubic(times: [f32; 4], values: [f32; 4], at: f32) -> f32 {
    let slopes =
        [0, 1, 2].map(|key| (values[key + 1] - values[key]) / (times[key + 1] - times[key]));
    let span = times[2] - times[1];
    monotone_cubic(values[1], span, slopes, (at - times[1]) / span)
}

/// The cubic with these ends and slopes, at `t` from 0 to 1.
pub fn hermite([from, to]: [f32; 2], [leaving, arriving]: [f32; 2], t: f32) -> f32 {
    from + (to - from) * ease(t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)
}

/// From 0 to 1, starting and ending at rest.
pub fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACK: Track<f32> = &[(10, 0.0), (20, 5.0), (60, 5.0), (70, 1.0)];

    fn at(phase: f32, looping: bool) -> f32 {
        Moment { phase, looping }.sample(TRACK, |&value| value)
    }

    #[test]
    fn a_curve_meets_its_keys_and_never_overshoots() {
        for &(percent, value) in TRACK {
            assert!((at(f32::from(percent) / 100.0, true) - value).abs() < 1e-4);
        }
        assert!((0..100).all(|step| (0.0..=5.0).contains(&at(step as f32 / 100.0, true))));
        assert_eq!(at(0.4, true), 5.0);
    }

    #[test]
    fn a_loop_wraps_and_any_other_motion_holds_its_ends() {
        assert!((0.01..0.99).contains(&at(0.0, true)));
        assert_eq!(at(0.0, true), at(1.0, true));
        assert_eq!([at(0.0, false), at(1.0, false)], [0.0, 1.0]);
    }
}
