//! Each sample's jitter, and its share of the picture.

use bytemuck::Zeroable;
use glam::{Mat4, Vec2};

use super::Frustum;
use crate::shaders::{RESOLVE_AVERAGE, RESOLVE_REPROJECT, RESOLVE_VELOCITY, Sample};
use crate::view::View;
use crate::{Colouring, Frame};

/// In motion, the jitter repeats after this many frames, and a new frame weighs one over as many.
const REMEMBERED_FRAMES: u32 = 16;

/// What is remembered from frame to frame. The default is a cut.
#[derive(Default)]
pub struct Temporal {
    previous: Option<Mat4>,
    /// How many samples the history holds.
    age: u32,
    /// A frame on film writes none.
    has_history: bool,
}

impl Temporal {
    /// The camera's matrix in the last frame, unless this one is a cut. A film starts with one.
    pub fn previous(&self, frame: &Frame) -> Option<Mat4> {
        self.previous
            .filter(|_| frame.drawn_samples().start > 0 || !(frame.cut || frame.uses_film()))
    }

    /// The view and the constants of one of a frame's samples.
    pub fn sample(&self, frame: &Frame, frustum: &Frustum, index: u32) -> (View, Sample) {
        let previous = self.previous(frame);
        let (mode, number, weight) = if frame.samples > 1 || previous.is_none() || !self.has_history
        {
            (RESOLVE_AVERAGE, index, 1.0 / (index + 1) as f32)
        } else {
            (
                RESOLVE_REPROJECT,
                self.age % REMEMBERED_FRAMES,
                1.0 / (self.age + 1).min(REMEMBERED_FRAMES) as f32,
            )
        };
        let mut view = frustum.view();
        if frame.colouring != Colouring::Velocity {
            // Shifted so that the first sample is in the middle of the pixel.
            view.jitter = (Vec2::new(halton(number, 2), halton(number, 3)) + 0.5).fract() - 0.5;
        }
        let sample = Sample {
            jitter: view.clip_jitter(),
            number,
            weight,
            mode: if frame.colouring == Colouring::Velocity { RESOLVE_VELOCITY } else { mode },
            ..Self::unjittered(previous.unwrap_or(view.clip_from_world), frustum)
        };
        (view, sample)
    }

    /// The constants of a sample in the middle of each pixel, after a frame with this matrix.
    pub fn unjittered(previous: Mat4, frustum: &Frustum) -> Sample {
        Sample {
            previous_from_current: previous * frustum.direction_from_clip(),
            ..Zeroable::zeroed()
        }
    }

    pub fn end_frame(&mut self, frame: &Frame, frustum: &Frustum) {
        let carried_on = frame.samples == 1 && self.previous(frame).is_some() && self.has_history;
        // The age stays large, and keeps its place in the jitter's cycle.
        let older = if self.age < 2 * REMEMBERED_FRAMES {
            self.age + 1
        } else {
            self.age + 1 - REMEMBERED_FRAMES
        };
        self.age = if carried_on { older } else { frame.samples };
        self.has_history = !frame.uses_film();
        self.previous = Some(frustum.view().clip_from_world);
    }
}

fn halton(mut index: u32, base: u32) -> f32 {
    let (mut sum, mut place) = (0.0, 1.0);
    while index > 0 {
        place /= base as f32;
        sum += place * (index % base) as f32;
        index /= base;
    }
    sum
}
