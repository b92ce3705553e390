//! A camera for each frame, from glTF, FBX or a Nuke `.chan` file.
//!
//! Each reader gives `keys` in its file's space, and `space` finds how that lies in the venue.

mod chan;
mod fbx;
mod keys;
mod space;

use std::path::{Path, PathBuf};

use stadium_controller::venue::{Unit, UpAxis, Venue};
use stadium_scenery::Camera;

pub(super) use self::keys::{Key, Keys, rate_of};
pub use self::space::TrackSpace;
use super::error::{Fault, Refusal, Result, damaged, listed};
use super::files::Folder;
use super::formats::read_gltf_camera;
use super::scene::same_name;

const EXTENSIONS: [&str; 4] = ["chan", "fbx", "glb", "gltf"];
const MOST_CAMERAS: usize = 1000;

/// How to read a [`CameraTrack`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrackRequest {
    /// Which camera. Without it, the file must have only one, or only one that is animated.
    pub name: Option<String>,
    /// Frames to a second, in place of the file's own rate. A `.chan` file has a line for each frame.
    pub fps: Option<f64>,
    /// The unit of the venue's own file: see
    /// [`ReadOptions::space_of`](stadium_controller::venue::ReadOptions::space_of).
    pub venue_unit: Unit,
    /// Its up axis.
    pub venue_up: UpAxis,
    /// The unit of the track's numbers, if it is known.
    pub unit: Option<Unit>,
    /// Their up axis, likewise.
    pub up: Option<UpAxis>,
}

/// A camera's place, roll and lens in each frame of a shot, in metres with +Y up.
///
/// ```no_run
/// use stadium_assets::import::{CameraTrack, TrackRequest};
/// use stadium_controller::venue::Venue;
///
/// let venue = Venue::ballpark(300);
/// let track = CameraTrack::read("shot.chan".as_ref(), &TrackRequest::default(), &venue)?;
/// let camera = track.camera(track.first_frame, 0.0);
/// # Ok::<(), stadium_assets::import::Refusal>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CameraTrack {
    /// The number of its first frame. In glTF and FBX, that is its time in frames.
    pub first_frame: i64,
    /// Its frames to a second, unless it is a `.chan` file.
    pub fps: Option<f64>,
    /// Its picture's width over its height, if the file says.
    pub aspect: Option<f32>,
    /// What the file's numbers were taken to mean.
    pub space: TrackSpace,
    /// The space that was expected, if the camera makes sense only in `space`.
    pub overruled: Option<TrackSpace>,
    /// Whether `space` is the one that the file itself states.
    pub is_stated: bool,
    /// Whether it is upright and sees some seats. If not, `space` is probably wrong.
    pub is_plausible: bool,
    /// Every file that was opened.
    pub files: Vec<PathBuf>,
    /// At least one.
    keys: Vec<Key>,
}

impl CameraTrack {
    /// The most frames in a track.
    pub const MOST_FRAMES: usize = 100_000;

    /// Whether a path has the extension of a track.
    pub fn is_named_by(path: &Path) -> bool {
        EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    /// Reads a file by its extension, and places it in the venue.
    pub fn read(
        path: &Path,
        request: &TrackRequest,
        venue: &Venue,
    ) -> std::result::Result<Self, Refusal> {
        let (keys, files) = match has_extension(path, "chan") {
            true => (chan::read(path), vec![path.to_owned()]),
            false => Folder::visit(path, false, |folder| read_scene(path, folder, request)),
        };
        let place = |own: Keys| {
            let (expected, found) = TrackSpace::find(&own, request, venue);
            let (space, is_plausible) = (found.unwrap_or(expected), found.is_some());
            let overruled = Some(expected).filter(|&expected| expected != space);
            let is_stated = own.evidence == keys::Evidence::Stated && space == own.space;
            let keys = Vec::from_iter(own.keys.iter().map(|key| space.place(key, own.space)));
            let Keys { first_frame, fps, aspect, .. } = own;
            (first_frame..).zip(&keys).try_for_each(|(frame, key)| key.check(frame))?;
            Ok(Self {
                first_frame,
                fps,
                aspect,
                space,
                overruled,
                is_stated,
                is_plausible,
                files,
                keys,
            })
        };
        keys.and_then(place).map_err(|fault| fault.of(path))
    }

    /// The number of its last frame. A camera that is not animated has only one.
    pub fn last_frame(&self) -> i64 {
        self.first_frame + self.keys.len() as i64 - 1
    }

    /// Whether its field of view changes.
    pub fn zooms(&self) -> bool {
        self.keys.iter().any(|key| (key.fov / self.keys[0].fov - 1.0).abs() > 1e-5)
    }

    /// The camera up to a frame before or after one of its frames, as for a shutter. It moves on
    /// steadily at the first and the last, and in frames beyond those it keeps still.
    pub fn camera(&self, frame: i64, offset: f64) -> Camera {
        let (at, last) = (frame.saturating_sub(self.first_frame), self.keys.len() as i64 - 1);
        if last == 0 || !(0..=last).contains(&at) {
            return self.keys[at.clamp(0, last) as usize].camera();
        }
        let before = (at - i64::from(offset < 0.0)).clamp(0, last - 1) as usize;
        let share = at as f64 + offset - before as f64;
        self.keys[before].toward(&self.keys[before + 1], share as f32).camera()
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn read_scene(path: &Path, folder: &Folder, request: &TrackRequest) -> Result<Keys> {
    let bytes = folder.take(path)?;
    match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes) {
        [] => Err(damaged("it is empty")),
        bytes if has_extension(path, "fbx") => fbx::read(bytes, request),
        bytes => read_gltf_camera(bytes, folder, request),
    }
}

pub(super) fn no_track(cause: impl ToString) -> Fault {
    Fault::NoTrack(cause.to_string())
}

/// The camera that was asked for, or else the only one, or else the only one that is animated.
pub(super) fn choose<T: Copy>(
    cameras: impl Iterator<Item = T>,
    request: &TrackRequest,
    name_of: impl Fn(T) -> String,
    is_animated: impl Fn(T) -> bool,
) -> Result<T> {
    let cameras = Vec::from_iter(cameras);
    if cameras.len() > MOST_CAMERAS {
        let count = cameras.len();
        return Err(Fault::TooLarge(format!(
            "{count} is over the limit of {MOST_CAMERAS} cameras"
        )));
    }
    let fits = |&camera: &T| match &request.name {
        Some(name) => same_name(name, &name_of(camera)),
        None => cameras.len() == 1 || is_animated(camera),
    };
    let names = || listed(cameras.iter().map(|&camera| name_of(camera)));
    match (&Vec::from_iter(cameras.iter().copied().filter(fits))[..], &request.name) {
        (&[only], _) => Ok(only),
        _ if cameras.is_empty() => Err(no_track("it has no camera; export it with its cameras")),
        ([], Some(name)) => Err(no_track(format!("it has no camera '{name}', only {}", names()))),
        _ => Err(Fault::WhichCamera(names())),
    }
}
