//! A camera in each frame, whatever the file's format.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use stadium_scenery::Camera;
use stadium_scenery::cameras::FOV_DEGREES;

use super::{CameraTrack, TrackRequest, TrackSpace, no_track};
use crate::import::error::{Fault, Result, damaged};

/// The rate of a file that neither states one nor has a key on each frame.
const USUAL_FPS: f64 = 60.0;
/// Keys that come at such a rate are taken to be frames.
const FRAME_RATES: [f64; 2] = [12.0, 1000.0];
/// A whole rate times this is that of NTSC video.
const NTSC: f64 = 1000.0 / 1001.0;
const MOST_PARENTS: usize = 256;
const FARTHEST_METRES: f32 = 100_000.0;

/// The camera in one frame. It looks along its rotation's -Z.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub eye: Vec3,
    pub rotation: Quat,
    /// Vertical, in radians.
    pub fov: f32,
    /// See [`Camera::shift`].
    pub shift: Vec2,
}

impl Key {
    /// From the transforms of its node, that node's parent and so on. Scale does not change what it sees.
    pub fn of(lineage: impl Iterator<Item = Affine3A>, fov: f32, shift: Vec2) -> Self {
        let world = lineage.fold(Affine3A::IDENTITY, |child, parent| parent * child);
        let back = Vec3::from(world.z_axis).normalize();
        let right = Vec3::from(world.y_axis).cross(back).normalize();
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
        Self { eye: world.translation.into(), rotation, fov, shift }
    }

    pub fn camera(&self) -> Camera {
        let mut camera = Camera::rotated(self.eye, self.rotation, self.fov);
        camera.shift = self.shift;
        camera
    }

    /// A share below 0 or over 1 goes on past either.
    pub fn toward(&self, next: &Self, share: f32) -> Self {
        let [narrowest, widest] = FOV_DEGREES.map(f32::to_radians);
        Self {
            eye: self.eye + (next.eye - self.eye) * share,
            rotation: self.rotation.slerp(next.rotation, share).normalize(),
            fov: (self.fov + (next.fov - self.fov) * share).clamp(narrowest, widest),
            shift: self.shift.lerp(next.shift, share),
        }
    }

    /// It is in metres by now.
    pub fn check(&self, frame: i64) -> Result<()> {
        let (degrees, [narrowest, widest]) = (self.fov.to_degrees(), FOV_DEGREES);
        if !(self.eye.is_finite() && self.rotation.is_finite() && self.shift.is_finite()) {
            Err(damaged(format!("in frame {frame}, its camera's place is not a number")))
        } else if !(narrowest - 1e-4..=widest + 1e-4).contains(&degrees) {
            Err(no_track(format!(
                "in frame {frame}, a vertical field of view of {degrees:.3}° is not from {narrowest}° to {widest}°"
            )))
        } else if self.eye.length() > FARTHEST_METRES {
            Err(no_track(format!(
                "in frame {frame}, its camera is over {FARTHEST_METRES} metres from the origin; check its units"
            )))
        } else {
            Ok(())
        }
    }
}

/// What a reader gives.
pub struct Keys {
    pub first_frame: i64,
    pub fps: Option<f64>,
    pub aspect: Option<f32>,
    /// At least one. They have been converted from `space` to metres with Y up.
    pub keys: Vec<Key>,
    /// What the file or its format says that its numbers mean.
    pub space: TrackSpace,
    pub evidence: Evidence,
}

/// Why a file's numbers are thought to be in some space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    None,
    /// Its format has one space, and exporters turn the axes to suit but may leave the unit.
    Format,
    Stated,
}

impl Keys {
    /// A key for each frame between two times. `depth` is how many nodes carry the camera.
    pub fn sample(
        [start, end]: [f64; 2],
        own_fps: Option<f64>,
        request: &TrackRequest,
        depth: usize,
        key_at: impl Fn(f64) -> Key,
    ) -> Result<Self> {
        let fps = request.fps.or(own_fps).unwrap_or(USUAL_FPS);
        // Times are rounded, so the last key may fall just short of its frame.
        let frames = ((end - start) * fps + 0.05).floor().max(0.0) + 1.0;
        if !(start * fps).is_finite() || (start * fps).abs() > f64::from(i32::MAX) {
            return Err(damaged(format!("its animation starts at {start} s")));
        }
        check_length(frames)?;
        if depth > MOST_PARENTS {
            return Err(Fault::TooLarge(format!("its camera has over {MOST_PARENTS} parents")));
        }
        Ok(Self {
            first_frame: (start * fps).round() as i64,
            fps: Some(fps),
            aspect: None,
            keys: (0..frames as u32).map(|frame| key_at(start + f64::from(frame) / fps)).collect(),
            space: TrackSpace::OURS,
            evidence: Evidence::Format,
        })
    }
}

pub fn check_length(frames: f64) -> Result<()> {
    let most = CameraTrack::MOST_FRAMES;
    match frames <= most as f64 {
        true => Ok(()),
        false => {
            Err(Fault::TooLarge(format!("{frames} is over the limit of {most} frames; cut it")))
        }
    }
}

/// The frame rate of keys at these times, in order, if each is on a frame and some are on neighbours.
pub fn rate_of(times: &[f32]) -> Option<f64> {
    let steps = times.windows(2).map(|pair| f64::from(pair[1] - pair[0]));
    let steps = Vec::from_iter(steps.filter(|&step| step > 0.5 / FRAME_RATES[1]));
    let shortest = steps.iter().copied().reduce(f64::min)?;
    let frames = steps.iter().map(|step| (step / shortest).round()).sum::<f64>();
    let rate = frames / steps.iter().sum::<f64>();
    let rate = [rate.round(), (rate / NTSC).round() * NTSC]
        .into_iter()
        .min_by(|a, b| (a - rate).abs().total_cmp(&(b - rate).abs()))?;
    let is_whole = |step: &f64| (step * rate - (step * rate).round()).abs() < 0.05;
    ((FRAME_RATES[0]..=FRAME_RATES[1]).contains(&rate) && steps.iter().all(is_whole))
        .then_some(rate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_on_frames_give_their_rate_and_sparse_keys_give_none() {
        for rate in [24.0, 24.0 * NTSC, 25.0, 30.0 * NTSC, 50.0, 120.0] {
            let frames = (1001..1050).chain([1060, 1060, 1120]);
            let times = Vec::from_iter(frames.map(|frame| (f64::from(frame) / rate) as f32));
            assert_eq!(rate_of(&times), Some(rate));
        }
        assert_eq!(
            [rate_of(&[0.0, 1.0, 2.0]), rate_of(&[0.0, 0.04, 0.1]), rate_of(&[3.0])],
            [None; 3]
        );
    }
}
