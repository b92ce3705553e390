//! Depth of field and motion blur.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::Camera;
use crate::error::{Result, require};

/// In metres.
const WIDEST_APERTURE: f32 = 100.0;
/// Steps of Roberts' R2 sequence, which spreads any number of points evenly over a square.
const R2_STEPS: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);

/// A thin lens and a shutter. The default is a pinhole that takes no time.
///
/// With one sample to a frame, the blur is approximated from depth and velocity. With more, each is
/// drawn through its own point of the aperture, which is exact. The shutter then needs each sample's
/// own moment: see [`Frame::part`](crate::Frame::part).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lens {
    /// The aperture's diameter in metres, which is the focal length over the f-number.
    pub aperture: f32,
    /// How far the plane in focus is along the camera's axis, in metres.
    pub focus: f32,
    /// The share of a frame for which the shutter is open, from 0 to 1. 180° is 0.5.
    pub shutter: f32,
}

impl Default for Lens {
    fn default() -> Self {
        Self { aperture: 0.0, focus: 10.0, shutter: 0.0 }
    }
}

impl Lens {
    /// The time of one of so many samples, in frames from the frame's own. The shutter is centred.
    pub fn moment(&self, sample: u32, samples: u32) -> f64 {
        ((f64::from(sample) + 0.5) / f64::from(samples) - 0.5) * f64::from(self.shutter)
    }

    pub(crate) fn blurs(&self) -> bool {
        self.aperture > 0.0 || self.shutter > 0.0
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { aperture, focus, shutter } = self;
        require!(
            (0.0..=WIDEST_APERTURE).contains(aperture),
            "an aperture of {aperture} m is not from 0 to {WIDEST_APERTURE} m across"
        );
        require!(*focus >= Camera::NEAR, "a focus of {focus} m is under {} m", Camera::NEAR);
        require!((0.0..=1.0).contains(shutter), "a shutter of {shutter} frames is not from 0 to 1");
        Ok(())
    }

    /// The camera at a sample's point of the aperture, shifted so that what is in focus keeps its place.
    pub(crate) fn camera_for(&self, mut camera: Camera, sample: u32, samples: u32) -> Camera {
        let on_disc = |sample: u32| {
            let square = (R2_STEPS * sample as f32 + 0.5).fract();
            Vec2::from_angle(square.y * TAU) * square.x.sqrt()
        };
        // Points that are off centre as a whole would move whatever is out of focus.
        let mean = (0..samples).map(on_disc).sum::<Vec2>() / samples as f32;
        let offset = (on_disc(sample) - mean) * self.aperture / 2.0;
        let [right, down, _] = camera.axes();
        let step = right * offset.x + down * offset.y;
        (camera.eye, camera.target) = (camera.eye + step, camera.target + step);
        camera.shift -= offset / self.focus;
        camera
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec3, Vec3Swizzles, vec3};

    use super::*;

    #[test]
    fn a_point_spreads_over_the_thin_lenss_circle_of_confusion_and_none_in_focus() {
        let mut camera = Camera::new(vec3(3.0, 2.0, 1.0), vec3(3.0, 2.0, -9.0), 0.2);
        camera.roll = 0.4;
        let lens = Lens { aperture: 0.1, focus: 20.0, shutter: 0.0 };
        for depth in [5.0, 20.0, 80.0] {
            let point = camera.eye + vec3(0.3, -0.2, 0.0) + Vec3::NEG_Z * depth;
            let place = |camera: Camera| camera.view_projection(1.0).project_point3(point).xy();
            let offsets = (0..64).map(|at| place(lens.camera_for(camera, at, 64)) - place(camera));
            let radius = 0.05 * (1.0 / 20.0 - 1.0 / depth).abs() / 0.1f32.tan();
            // A disc's mean square radius is half the square of its own.
            let spread = (offsets.clone().map(Vec2::length_squared).sum::<f32>() / 32.0).sqrt();
            assert!((spread - radius).abs() < 0.02 * radius + 1e-5, "{spread} against {radius}");
            assert!(offsets.sum::<Vec2>().length() / 64.0 < 1e-5);
        }
    }
}
