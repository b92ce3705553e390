//! Where the camera is in each frame.

use std::path::Path;

use anyhow::{Result, ensure};
use stadium_assets::import::{CameraTrack, TrackSpace};
use stadium_controller::venue::Unit;
use stadium_renderer::Camera;
use stadium_scenery::cameras::{CameraChoice, between};

use super::args::Args;
use super::destination::Kind;
use crate::broadcast::Broadcast;
use crate::flags::UsageError;
use crate::output::note;

/// Metres that are read as centimetres put any camera this close.
const NEAR_THE_ORIGIN: f32 = 1.5;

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
    let rest = match kind {
        Kind::File(_) => 1,
        _ => (last - first + 1).clamp(1, u32::MAX.into()),
    };
    let renumbered =
        args.sequence.fps.and(track.fps).map_or("", |_| " when it is counted at this --fps");
    let frames = args.sequence.frames.unwrap_or(rest as u32);
    ensure!(
        own_first == last || (first <= last && first + i64::from(frames) > own_first),
        UsageError(format!(
            "--first-frame {first} leaves out all of the track, which has frames {own_first} to {last}{renumbered}"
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
    let lens = if track.zooms() { "a zoom" } else { "a fixed lens" };
    let what = match own_first == last {
        true => "a camera that keeps still".to_owned(),
        false => format!("frames {own_first} to {last}, with {lens}, at {} fps", fps as f32),
    };
    let stated = if track.is_stated { ", as the file states" } else { "" };
    note!("{path} has {what}. It is read {}{stated}.", spell(track.space));
    if let Some(doubt) = doubt(track) {
        note!("warning: {path} {doubt}. --camera-units and --camera-up say how to read it.");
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

/// Why a track may have been read in the wrong space.
fn doubt(track: &CameraTrack) -> Option<String> {
    let eyes = [track.first_frame, track.last_frame()].map(|frame| track.camera(frame, 0.0).eye);
    let is_shrunk = track.space.metres < Unit::Foot.metres() && !track.is_stated;
    if let Some(expected) = track.overruled {
        Some(format!("would be on its side or see no seats if it were read {}", spell(expected)))
    } else if !track.is_plausible {
        Some(format!("is on its side or sees no seats, from {:.1} in metres with y up", eyes[0]))
    } else if is_shrunk && eyes.iter().all(|eye| eye.length() < NEAR_THE_ORIGIN) {
        Some(format!("stays within {NEAR_THE_ORIGIN} m of the origin, so it may be in metres"))
    } else {
        None
    }
}

fn spell(TrackSpace { metres, up, .. }: TrackSpace) -> String {
    let units = [Unit::Metre, Unit::Centimetre, Unit::Millimetre, Unit::Foot, Unit::Inch];
    let unit = units.into_iter().find(|unit| (unit.metres() / metres - 1.0).abs() < 1e-6);
    let unit = unit.map_or(format!("units of {} m", metres as f32), |unit| unit.symbol().into());
    format!("in {unit} with {} up", up.symbol())
}

/// Files are numbered from 0 unless a flag says otherwise, and a compositor must know.
pub fn explain_numbers(track: &CameraTrack, args: &Args) {
    let first = track.first_frame;
    if first > 0 && first < track.last_frame() && args.sequence.first_frame.is_none() {
        note!("Its frame {first} is file 00000. To keep its numbers, give --first-frame {first}.");
    }
}
