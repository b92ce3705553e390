//! `--camera`, and how to read a track from a file.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, anyhow};
use stadium_assets::import::{CameraTrack, Fault, TrackRequest};
use stadium_controller::venue::{Unit, UpAxis, Venue};
use stadium_scenery::cameras::CameraChoice;

use super::VenueArgs;

#[derive(Clone, Debug)]
pub enum CameraFlag {
    Fixed(CameraChoice),
    Track(PathBuf),
}

impl FromStr for CameraFlag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if CameraTrack::is_named_by(text.as_ref()) {
            return Ok(Self::Track(text.into()));
        }
        let files = if text.contains(',') { "" } else { ", or a .chan, .fbx, .glb or .gltf file" };
        text.parse().map(Self::Fixed).map_err(|error| format!("{error}{files}"))
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Camera track")]
pub struct TrackArgs {
    /// Which of the cameras in the --camera file [default: the only one, or the only animated one]
    #[arg(long, value_name = "NAME")]
    camera_name: Option<String>,

    /// The track's unit of length: m, cm, mm, ft or in [default: the venue's, or what an FBX file states]
    #[arg(long, value_name = "UNIT")]
    camera_units: Option<Unit>,

    /// The track's up axis: y or z [default: the venue's for .chan, y for glTF, or what an FBX file states]
    #[arg(long, value_name = "AXIS")]
    camera_up: Option<UpAxis>,
}

impl TrackArgs {
    pub fn is_given(&self) -> bool {
        self.camera_name.is_some() || self.camera_units.is_some() || self.camera_up.is_some()
    }

    pub fn read(
        &self,
        path: &Path,
        fps: Option<f64>,
        (place, venue): (&VenueArgs, &Venue),
    ) -> Result<CameraTrack> {
        let mut request = TrackRequest::default();
        (request.venue_unit, request.venue_up) = place.space()?;
        (request.unit, request.up) = (self.camera_units, self.camera_up);
        (request.name, request.fps) = (self.camera_name.clone(), fps);
        CameraTrack::read(path, &request, venue).map_err(|refusal| match refusal.fault {
            Fault::WhichCamera(_) => anyhow!("{refusal}. Name one with --camera-name"),
            _ => anyhow!("{refusal}"),
        })
    }
}
