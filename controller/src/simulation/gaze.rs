//! The points that heads follow. Each trails a gaze target, so heads lag with no state of their own.

use glam::{Vec3, Vec4};

use crate::gaze::GazeTarget;
use crate::state::{GAZE_POINTS, GAZE_RATES};
use crate::time::TICK_SECONDS;

#[derive(Clone)]
pub struct GazePoints {
    pub targets: [Vec3; GazeTarget::COUNT],
    /// At the tick before the newest, and at the newest.
    pub points: [[[f32; 4]; GAZE_POINTS]; 2],
}

impl GazePoints {
    pub fn at(targets: [Vec3; GazeTarget::COUNT]) -> Self {
        let points =
            std::array::from_fn(|index| targets[index / GAZE_RATES.len()].extend(0.0).into());
        Self { targets, points: [points; 2] }
    }

    pub fn tick(&mut self) {
        self.points[0] = self.points[1];
        for (index, point) in self.points[1].iter_mut().enumerate() {
            let (target, rate) =
                (self.targets[index / GAZE_RATES.len()], GAZE_RATES[index % GAZE_RATES.len()]);
            let (from, to) = (Vec4::from(*point), target.extend(0.0));
            // A point that closed in on zero for ever would end in subnormal numbers, which are slow.
            let next = if from.abs_diff_eq(to, 1e-3) {
                to
            } else {
                from + (to - from) * (rate * TICK_SECONDS)
            };
            *point = next.into();
        }
    }
}
