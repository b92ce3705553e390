//! The flags of `view`, `render` and `bench`: what is looked at, and how it is drawn.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use glam::Vec3;
use stadium_controller::Sport;
use stadium_game::Show;
use stadium_renderer::{Budgets, DrawPath, GpuOptions, Light, Quality, Settings};
use stadium_scenery::cameras::CameraChoice;

use super::lens::LensArgs;
use super::values::{number, size, sun, whole};
use super::{CameraFlag, FacePaint, Inputs, UsageError};

const LATEST_START_SECONDS: f64 = 86_400.0;
/// Times are printed to two places, and may be typed back.
const SLACK: f64 = 0.005;
const MOST_SAMPLES: u32 = 256;

choice!(PathChoice => DrawPath {
    /// Cull each triangle in a compute pass
    Culled,
    /// One GPU-written command per model and LOD
    Instanced,
});

choice!(QualityChoice => Quality {
    /// The full pack, four shadow cascades and screen-space occlusion
    High,
    /// The light pack, coarser LODs and two cascades
    Lite,
    /// For a software device: lite, enlarged from at most 640x360, with no shadows of fans
    Draft,
});

choice!(LightChoice => Light {
    /// Afternoon sun
    Day,
    /// A low sun, with the floodlights on
    Dusk,
    /// Floodlights under a dark sky
    Night,
    /// An arena's lights
    Indoor,
    /// A dark hall, with coloured spots that move
    Show,
});

/// What the people's colours stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ColouringChoice {
    /// Their own clothes and skin
    Shaded,
    /// The level of detail: red is the finest, violet the coarsest
    Lod,
    /// A colour for each chunk of a mesh
    Chunk,
    /// The bone tier: red has the most bones, blue the fewest
    BoneTier,
    /// A colour for each section
    Section,
    /// A colour for each of the controller's tasks
    Task,
    /// Blue is calm, red is excited
    Excitement,
    /// Motion since the last frame: hue is direction, brightness is speed
    Velocity,
}

/// A value's name, as it is typed on the command line.
pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureArgs {
    /// main (batter), telephoto (pitcher), overview, closeup, concourse, or X,Y,Z:X,Y,Z:FOV for the
    /// eye, the target and the vertical field of view in degrees. `render` also takes a track in a
    /// .chan, .fbx, .glb or .gltf file [default: main, or for `bench` all five]
    #[arg(long, allow_hyphen_values = true)]
    pub camera: Option<CameraFlag>,

    /// Width and height in pixels. A window's are multiplied by the desktop's scale factor
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],

    /// The game time of the first frame [default: 0, or where the replay or the saved game starts]
    #[arg(long, value_name = "SECONDS")]
    #[arg(value_parser = number(0.0..=LATEST_START_SECONDS), allow_negative_numbers = true)]
    pub at: Option<f64>,

    /// How much is spent on the picture [default: high, but draft in a window on a software device]
    #[arg(long, value_enum)]
    pub quality: Option<QualityChoice>,

    /// Paint a PNG on the face of the spectator with this id. Give it once for each
    #[arg(long, value_name = "IMAGE@ID")]
    pub decal: Vec<FacePaint>,

    /// An equirectangular .hdr or .exr file that lights the picture, and is its sky
    #[arg(long, value_name = "FILE")]
    pub sky: Option<PathBuf>,

    /// Turn the --sky. Its sun's azimuth grows by as much [default: 0]
    #[arg(long, value_name = "DEGREES", requires = "sky")]
    #[arg(value_parser = number(-360.0..=360.0f32), allow_negative_numbers = true)]
    pub sky_yaw: Option<f32>,

    #[command(flatten)]
    pub look: Look,

    #[command(flatten)]
    pub drawing: DrawingArgs,

    #[command(flatten)]
    pub device: DeviceArgs,
}

impl PictureArgs {
    /// The file that `--camera` names, if it names one.
    pub fn track(&self) -> Option<&Path> {
        match &self.camera {
            Some(CameraFlag::Track(path)) => Some(path),
            _ => None,
        }
    }

    /// `--camera`, for a command that takes no track.
    pub fn fixed_camera(&self) -> Result<Option<CameraChoice>, UsageError> {
        match &self.camera {
            None => Ok(None),
            Some(CameraFlag::Fixed(choice)) => Ok(Some(*choice)),
            Some(CameraFlag::Track(path)) => Err(UsageError(format!(
                "--camera {} is a track, which only `stadium render` follows",
                path.display()
            ))),
        }
    }

    pub fn add_to(&self, inputs: Inputs) -> Inputs {
        inputs.with("--sky", &self.sky)
    }

    /// The game time of the first frame of a show that has just been opened.
    pub fn start(&self, show: &Show) -> Result<f64, UsageError> {
        let now = show.frame().time();
        let at = self.at.unwrap_or(now);
        match show.replay().map(|replay| replay.span().into_inner()) {
            Some((first, last)) if !(first - SLACK..=last + SLACK).contains(&at) => {
                Err(UsageError(format!(
                    "--at {at} is outside the replay, which runs from {first:.2} s to {last:.2} s"
                )))
            }
            Some((first, last)) => Ok(at.clamp(first, last)),
            None if at < now - SLACK => Err(UsageError(format!(
                "--at {at} is before the saved game, which starts at {now:.2} s"
            ))),
            None => Ok(at.max(now)),
        }
    }
}

/// What may change from one frame to the next. The viewer's panels edit it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Look {
    /// The light [default: indoor for basketball, show for a concert, and otherwise day]
    #[arg(long, value_enum)]
    pub light: Option<LightChoice>,

    /// Where the light that casts shadows is, in degrees. An azimuth of 0 is +Z, and 90 is +X
    /// [default: that of the --light or the --sky]
    #[arg(long, value_name = "AZIMUTH,ELEVATION", value_parser = sun, allow_hyphen_values = true)]
    pub sun: Option<Vec3>,

    /// Brighten the picture. Each stop doubles the light
    #[arg(long, value_name = "STOPS", default_value_t = 0.0)]
    #[arg(value_parser = number(-24.0..=24.0f32), allow_negative_numbers = true)]
    pub exposure: f32,

    /// What the people's colours stand for
    #[arg(long, value_enum, default_value_t = ColouringChoice::Shaded)]
    pub show: ColouringChoice,

    /// Average N jittered pictures into each frame. With 1, earlier frames smooth the edges
    /// [default: 1, but in `render` 4 for the first frame of a shot, a plate or EXR, and 32 with a lens]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SAMPLES))]
    #[arg(allow_negative_numbers = true)]
    pub samples: Option<u32>,

    /// How far a level of detail may stray on screen
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0)]
    #[arg(value_parser = number(0.1..=32.0f32), allow_negative_numbers = true)]
    pub lod_error: f32,

    /// Treat everyone as being in every view. Slower, and coarser where that overflows a budget
    #[arg(long)]
    pub no_person_cull: bool,

    /// Draw what is hidden too, and casters that shade nothing. Slower, and the picture must not change
    #[arg(long)]
    pub no_occlusion: bool,

    #[command(flatten)]
    pub lens: LensArgs,
}

impl Look {
    /// `--light`, or the sport's own.
    pub fn light_for(&self, sport: Sport) -> LightChoice {
        self.light.unwrap_or(match sport {
            Sport::Basketball => LightChoice::Indoor,
            Sport::Concert => LightChoice::Show,
            _ => LightChoice::Day,
        })
    }
}

/// What is fixed when the renderer is made.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Renderer")]
pub struct DrawingArgs {
    /// How the crowd's triangles reach the rasteriser
    #[arg(long, value_enum, default_value_t = PathChoice::Culled)]
    pub path: PathChoice,

    /// Rasterise triangles up to this many pixels across in compute. 0 sends all through the indirect
    /// draws, and more than 64 counts as 64
    #[arg(long, value_name = "PIXELS", default_value_t = Settings::COMPUTE_RASTER)]
    #[arg(value_parser = whole(0..=8192u32), allow_negative_numbers = true)]
    pub compute_raster: u32,

    /// Use plain multi-draw indirect, as a device without drawIndirectCount does
    #[arg(long)]
    pub no_indirect_count: bool,

    /// Skip the crowd's depth prepass. The picture is the same, but where surfaces lie in one plane
    #[arg(long)]
    pub no_prepass: bool,

    /// Draw the people alone, to time them beside a renderer that draws nothing else
    #[arg(long)]
    pub no_scenery: bool,

    /// The sizes of the buffers that each frame fills [default: sized for the crowd]
    #[arg(long, value_name = "BONES,CHUNKS,TRIANGLES", value_parser = budgets)]
    pub budgets: Option<Budgets>,
}

impl DrawingArgs {
    pub fn settings(&self, size: [u32; 2], people: u32, quality: QualityChoice) -> Settings {
        let mut settings = Settings::new(size, people);
        settings.path = self.path.into();
        settings.quality = quality.into();
        settings.budgets = self.budgets;
        settings.force_multi_draw = self.no_indirect_count;
        settings.compute_raster = self.compute_raster;
        settings.prepass = !self.no_prepass;
        settings
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Renderer")]
pub struct DeviceArgs {
    /// A part of a Vulkan device's name, as `stadium doctor` lists it [default: the fastest kind]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub device: Option<String>,

    /// Run Vulkan validation, synchronization included. Any finding fails the run
    #[arg(long)]
    pub validate: bool,
}

impl DeviceArgs {
    pub fn options(&self) -> GpuOptions {
        let mut options = GpuOptions::default();
        (options.device, options.validate) = (self.device.clone(), self.validate);
        options
    }
}

fn budgets(text: &str) -> Result<Budgets, String> {
    let counts: Result<Vec<u32>, _> = text.split(',').map(|count| count.trim().parse()).collect();
    match counts.as_deref() {
        Ok(&[bones, chunks, triangles]) => Ok(Budgets::new(bones, chunks, triangles)),
        _ => Err("give three whole numbers, such as 786432,131072,8000000".to_owned()),
    }
}
