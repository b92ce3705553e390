//! Where the camera is in each frame.

use std::path::Path;

use anyhow::{Result, ensure};
use stadium_assets::import::CameraTrack;
use stadium_controller::venue::Unit;
use stadium_renderer::Camera;
use stadium_scenery::cameras::{CameraChoice, between};

use super::args::Args;
use super::destination::Kind;
use crate::broadcast::Broadcast;
use crate::flags::UsageError;
use crate::output::note;

/// Frames are counted from 0.
pub enum Cameras {
    /// Shots that share so many frames evenly.
    Cuts(Vec<Camera>, u32),
    /// From one to the other, over so many frames.
    Move([Camera; 2], u32),
    /// With the number of its frame that comes first.
    Track(CameraTrack, i64),
}

impl Cameras {
    /// Those that the flags name or spell out.
    pub fn named(args: &Args, broadcast: &Broadcast, frames: u32) -> Result<Self> {
        let first =
            args.picture.fixed_camera()?.unwrap_or(CameraChoice::BuiltIn(broadcast.cameras()[0]));
        let shots = [first].into_iter().chain(args.sequence.cut_to.iter().copied());
        Ok(match args.sequence.move_to {
            Some(last) => Self::Move([first, last].map(|choice| broadcast.camera(choice)), frames),
            None => Self::Cuts(shots.map(|choice| broadcast.camera(choice)).collect(), frames),
        })
    }

    /// The camera a part of a frame before or after a frame.
    pub fn at(&self, frame: u32, offset: f64) -> Camera {
        match self {
            Self::Cuts(cameras, _) => cameras[self.shot_of(frame)],
            Self::Move([from, to], frames) => {
                between(from, to, (frame as f32 + offset as f32) / (frames - 1).max(1) as f32)
            }
            Self::Track(track, first) => track.camera(first + i64::from(frame), offset),
        }
    }

    pub fn opens_shot(&self, frame: u32) -> bool {
        frame == 0 || self.shot_of(frame) != self.shot_of(frame - 1)
    }

    fn shot_of(&self, frame: u32) -> usize {
        match self {
            Self::Cuts(cameras, frames) => frame as usize * cameras.len() / *frames as usize,
            _ => 0,
        }
    }
}

/// The track's frame that comes first, and how many frames there are.
pub fn span(track: &CameraTrack, args: &Args, kind: Kind) -> Result<(i64, u32)> {
    let (own_first, last) = (track.first_frame, track.last_frame());
    let first = args.sequence.first_frame.map_or(own_first, i64::from);
    let rest =
        if let Kind::Video(_) = kind { (last - first + 1).clamp(1, u32::MAX.into()) } else { 1 };
    let frames = args.sequence.frames.unwrap_or(rest as u32);
    ensure!(
        own_first == last || (first <= last && first + i64::from(frames) > own_first),
        UsageError(format!(
            "--first-frame {first} leaves out all of the track, which has frames {own_first} to {last}"
        ))
    );
    Ok((first, frames))
}

/// Says how a track was read, and warns of whatever will not line up with the footage.
pub fn describe(
    track: &CameraTrack,
    path: &Path,
    args: &Args,
    (first, frames): (i64, u32),
    fps: f64,
) {
    let (path, own_first, last) = (path.display(), track.first_frame, track.last_frame());
    let units = [Unit::Metre, Unit::Centimetre, Unit::Millimetre, Unit::Foot, Unit::Inch];
    let unit = units.into_iter().find(|it| (it.metres() / track.space.metres - 1.0).abs() < 1e-6);
    let unit =
        unit.map_or(format!("units of {} m", track.space.metres as f32), |it| it.symbol().into());
    let lens = if track.zooms() { "a zoom" } else { "a fixed lens" };
    let what = match own_first == last {
        true => "a camera that keeps still".to_owned(),
        false => format!("frames {own_first} to {last}, with {lens}, drawn at {} fps", fps as f32),
    };
    note!("{path} has {what}. It is read in {unit}, with {} up.", track.space.up.symbol());
    if !track.is_plausible && !args.track.states_space() {
        note!(
            "warning: {path} starts at {:.1} in metres with y up, where it is not upright over the \
             ground with seats in view. If that is wrong, give --camera-units or --camera-up.",
            track.camera(own_first, 0.0).eye
        );
    }
    let [width, height] = args.picture.size.map(|side| side as f32);
    if let Some(aspect) = track.aspect.filter(|aspect| (aspect * height - width).abs() > 2.0) {
        note!(
            "warning: the picture of {path} is {aspect:.3} times as wide as it is high, which is --size \
             {:.0}x{height}. Its vertical field of view is kept.",
            aspect * height
        );
    }
    if own_first < last && (first < own_first || first + i64::from(frames) - 1 > last) {
        note!("warning: {path} has no camera for some of the frames, and keeps still in those.");
    }
}

/// Files are numbered from 0 unless a flag says otherwise, and a compositor must know.
pub fn explain_numbers(track: &CameraTrack, args: &Args) {
    let first = track.first_frame;
    if first > 0 && first < track.last_frame() && args.sequence.first_frame.is_none() {
        note!("Its frame {first} is file 00000. To keep its numbers, give --first-frame {first}.");
    }
}
