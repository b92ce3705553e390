//! A file's clips, sampled at one rate whatever their format.

use glam::Affine3A;

use super::error::{Fault, Result, damaged};
use super::limits::Tally;

const FRAMES_A_SECOND: f32 = 30.0;
const LONGEST_SECONDS: f64 = 60.0;

/// A clip as the file has it.
pub struct Take {
    pub name: String,
    pub seconds: f32,
    /// Each node's local transform at even steps from start to end. Empty unless it was asked for.
    pub frames: Vec<Vec<Affine3A>>,
}

/// The stretch of a clip that is wanted, in seconds from its start. The end may be past the clip's.
#[derive(Clone, Copy)]
pub struct Trim {
    pub start: f32,
    pub end: f32,
}

impl Trim {
    pub const WHOLE: Self = Self { start: 0.0, end: f32::INFINITY };
}

impl Take {
    /// `pose` takes seconds from the start, and is called only if some of the take is wanted.
    /// `poses` counts the transforms of all the file's takes.
    pub fn sample(
        name: String,
        seconds: f32,
        wanted: Option<Trim>,
        poses: &Tally,
        pose: impl Fn(f32) -> Vec<Affine3A>,
    ) -> Result<Self> {
        // One that ends before the trim starts may not be the file's only one.
        let Some(Trim { start, end }) = wanted.filter(|it| it.start == 0.0 || it.start < seconds)
        else {
            return Ok(Self { name, seconds, frames: Vec::new() });
        };
        let seconds = if end < seconds { end } else { seconds } - start;
        // To the millisecond, since it is the difference of two rounded times.
        let length = (f64::from(seconds) * 1e3).round() / 1e3;
        if !(0.0..=LONGEST_SECONDS).contains(&length) {
            return Err(Fault::TooLarge(format!(
                "its clip '{name}' lasts {length} s, and the limit is {LONGEST_SECONDS} s; \
                 cut it with `trim`"
            )));
        }
        let spans = ((seconds * FRAMES_A_SECOND).round() as usize).max(1);
        poses.add((spans + 1) * pose(start).len())?;
        let time = |frame: usize| start + seconds * frame as f32 / spans as f32;
        let frames: Vec<_> = (0..=spans).map(|frame| pose(time(frame))).collect();
        if !frames.iter().flatten().all(Affine3A::is_finite) {
            return Err(damaged(format!("clip '{name}' has a key that is not a number")));
        }
        Ok(Self { name, seconds, frames })
    }
}
