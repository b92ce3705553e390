//! The flags of `render`, and what they may not ask for together.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use stadium_scenery::cameras::CameraChoice;

use crate::broadcast::Subject;
use crate::flags::values::{number, whole};
use crate::flags::{ColouringChoice, CrowdArgs, PictureArgs, ReplayArgs, TrackArgs, UsageError};
use crate::output::frames::MOST_FRAMES;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FileFormat {
    /// 8 bits of sRGB
    Png,
    /// Linear light, with depth, motion vectors and ids
    Exr,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Alpha {
    /// Colours are multiplied by the alpha, as compositors expect
    Premultiplied,
    /// They are not, as editors, browsers and paint programs expect
    Straight,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(clap::Args)]
pub struct Args {
    /// A .png or .exr to write. With --frames, an .mp4 or .mov, or a folder for 00000.png and so on
    #[arg(long, value_name = "PATH")]
    pub(super) out: PathBuf,

    /// What a message calls `out`.
    #[arg(skip = "--out")]
    pub(super) out_flag: &'static str,

    #[command(flatten)]
    pub(super) sequence: SequenceArgs,

    #[command(flatten)]
    pub(super) layers: LayerArgs,

    #[command(flatten)]
    pub(super) track: TrackArgs,

    #[command(flatten)]
    pub(super) crowd: CrowdArgs,

    #[command(flatten)]
    pub(super) picture: PictureArgs,

    #[command(flatten)]
    pub(super) replay: ReplayArgs,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Sequence")]
pub struct SequenceArgs {
    /// Draw N frames, one after another in game time [default: 1, or for a video or a folder the camera's track]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_FRAMES))]
    #[arg(allow_negative_numbers = true)]
    pub frames: Option<u32>,

    /// The number of the first frame. A camera's track then starts at its frame of that number
    /// [default: 0, for the track's first]
    #[arg(long, value_name = "N", value_parser = whole(0..=MOST_FRAMES - 1))]
    #[arg(allow_negative_numbers = true)]
    pub first_frame: Option<u32>,

    /// Remove the folder's frames past the last, which a longer run left, once the new ones are written
    #[arg(long)]
    pub force: bool,

    /// Draw just the frames of these numbers, as the whole run would. Needs --samples 2 or more
    #[arg(long, value_name = "FIRST-LAST", value_parser = frame_range)]
    pub only: Option<RangeInclusive<u32>>,

    /// Frames to a second of game time [default: those of a glTF or FBX camera, or else 60]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = number(0.1..=1000.0), allow_negative_numbers = true)]
    pub fps: Option<f64>,

    /// Move and zoom over the frames, from --camera to this one
    #[arg(long, value_name = "CAMERA", requires = "frames", allow_hyphen_values = true)]
    pub move_to: Option<CameraChoice>,

    /// Cut to this camera next. Give it once for each shot: the shots share the frames evenly
    #[arg(long, value_name = "CAMERA", requires = "frames", allow_hyphen_values = true)]
    #[arg(conflicts_with = "move_to")]
    pub cut_to: Vec<CameraChoice>,

    /// Open each shot on a staged cut: the fans in view are already cheering
    #[arg(long, conflicts_with = "replay")]
    pub cheer: bool,
}

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Compositing")]
pub struct LayerArgs {
    /// The format of a folder's frames [default: png]
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Option<FileFormat>,

    /// Draw the crowd alone, over a clear ground. The venue hides and shades people, but is not drawn
    #[arg(long)]
    pub plate: bool,

    /// Draw the venue with nobody in its stands, to lay a plate over
    #[arg(long, conflicts_with = "plate")]
    pub no_crowd: bool,

    /// How a plate's colours are stored [default: premultiplied, but straight in a .mov]
    #[arg(long, value_enum, requires = "plate")]
    pub alpha: Option<Alpha>,

    /// Whether our players and ball are there [default: on, but off with a camera's track]
    #[arg(long, value_enum)]
    pub players: Option<Switch>,

    /// Haze, the floodlights' glare and the spots' beams [default: on, but off in EXR]
    #[arg(long, value_enum)]
    pub haze: Option<Switch>,
}

impl LayerArgs {
    pub fn subject(&self) -> Subject {
        match (self.plate, self.no_crowd) {
            (true, _) => Subject::Crowd,
            (_, true) => Subject::Venue,
            _ => Subject::Everything,
        }
    }
}

impl Args {
    /// The one picture that `view` writes where there is no display.
    pub fn still(out: &Path, crowd: CrowdArgs, picture: PictureArgs, replay: ReplayArgs) -> Self {
        let (out, out_flag) = (out.to_owned(), "the picture of `view`");
        let (sequence, layers, track) = Default::default();
        Self { out, out_flag, sequence, layers, track, crowd, picture, replay }
    }

    /// `is_exr` is what the output is.
    pub(super) fn check(&self, is_exr: bool) -> Result<(), UsageError> {
        let (sequence, look) = (&self.sequence, &self.picture.look);
        let (has_track, is_layered) = (self.picture.track().is_some(), is_exr || self.layers.plate);
        let shots = sequence.cut_to.len() + 1;
        let samples = look.samples.unwrap_or(if is_layered || look.lens.blurs() { 2 } else { 1 });
        let refusal = if shots > sequence.frames.unwrap_or(1) as usize {
            &format!("{shots} shots need --frames {shots} or more")
        } else if sequence.only.is_some() && sequence.frames.is_none() && !has_track {
            "--only picks from a sequence, so it needs --frames N"
        } else if has_track && (shots > 1 || sequence.move_to.is_some()) {
            "a track gives the camera of every frame, so leave out --move-to and --cut-to"
        } else if !has_track && self.track.is_given() {
            "--camera-name, --camera-units and --camera-up describe a file: add --camera FILE"
        } else if has_track && look.lens.aperture.is_some() && look.lens.focus.is_none() {
            "a track has no target to focus on, so --aperture needs --focus METRES"
        } else if look.show == ColouringChoice::Velocity && (is_layered || look.lens.blurs()) {
            "--show velocity cannot go with --plate, EXR or a lens; an EXR has motion vectors anyway"
        } else if is_layered && look.lens.blurs() && samples == 1 {
            "a plate or an EXR is blurred by averaging, so its lens needs --samples 2 or more"
        } else if sequence.only.is_some() && !is_layered && samples == 1 {
            "--only needs --samples 2 or more: with 1, each frame is blended with those before it"
        } else {
            return Ok(());
        };
        Err(UsageError(refusal.to_owned()))
    }
}

impl SequenceArgs {
    /// The number of the first frame's file.
    pub fn first(&self) -> u32 {
        self.first_frame.unwrap_or(0)
    }

    /// Which of so many frames to write, counted from 0. `--only` may run past either end, as a job
    /// array's last range does.
    pub fn wanted(&self, frames: u32) -> Result<RangeInclusive<u32>, UsageError> {
        let (first, last) = (self.first(), self.first() + frames - 1);
        let (start, end) = self.only.clone().map_or((first, last), RangeInclusive::into_inner);
        let refusal = if last >= MOST_FRAMES {
            format!("the last frame would be {last}, and five digits go up to {}", MOST_FRAMES - 1)
        } else if start > last {
            format!("--only starts at frame {start}, and the last of --frames {frames} is {last}")
        } else if end < first {
            format!("--only ends at frame {end}, and --first-frame is {first}")
        } else {
            return Ok(start.max(first) - first..=end.min(last) - first);
        };
        Err(UsageError(refusal))
    }
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(|number| number.trim().parse()) {
        [Ok(first), Ok(last)] if first <= last => Ok(first..=last),
        _ => Err("give one frame, or the first and the last, such as 100-120"),
    }
}
