//! What changes from frame to frame.

use std::ops::Range;

use glam::Vec3;
use stadium_controller::Record;
use stadium_scenery::{Camera, Instance};

use crate::Lens;
use crate::error::{Result, require};

/// The most that a frame averages.
pub(crate) const MOST_SAMPLES: u32 = 256;
const MOST_STOPS: f32 = 24.0;

/// The time of day, or the lights of a hall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Light {
    /// Afternoon sun.
    #[default]
    Day,
    /// A low sun, with the floodlights on.
    Dusk,
    /// Floodlights under a dark sky.
    Night,
    /// Even, neutral light from the camera's side and a plain backdrop, to inspect models by.
    Studio,
    /// An arena's lights, which are the scenery's floodlights. They hang under the roof, so the static
    /// scenery casts no shadow.
    Indoor,
    /// The same hall in the dark. Each floodlight is a coloured spot that moves with
    /// [`Frame::seconds`], and the first is over the stage.
    Show,
}

/// What the people's colours stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring<'a> {
    /// Their own materials.
    #[default]
    Shaded,
    /// The level of detail: red is the finest, and violet the coarsest.
    Lod,
    /// A colour for each chunk.
    Chunk,
    /// The bone tier: red has the most bones, and blue the fewest.
    BoneTier,
    /// Blue is calm, and red is excited.
    Excitement,
    /// A colour for each of the controller's tasks: for its sections, or for its slice of records.
    Task,
    /// A colour for each label, such as a section's number. Indexed by id.
    Labels(&'a [u32]),
    /// An albedo that encodes each person's id, for [`Renderer::measure`](crate::Renderer::measure).
    Id,
    /// The whole picture's motion since the last frame: hue is direction, brightness is speed.
    Velocity,
}

/// How each person's level of detail is chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Detail<'a> {
    /// The coarsest level whose error on screen is at most this many pixels.
    PixelError(f32),
    /// This level for everyone. One past the coarsest means the coarsest.
    Fixed(u8),
    /// A level for each person, indexed by id.
    PerPerson(&'a [u8]),
}

/// Everything that one picture is drawn from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The crowd's records, which are all uploaded.
    pub people: &'a [&'a [Record]],
    /// In place of `people`: a frame of a crowd or of a replay. Only the states that have changed
    /// since the last such frame are uploaded, and the device evaluates everyone.
    pub timed: Option<stadium_controller::Frame<'a>>,
    /// The point of view.
    pub camera: Camera,
    /// Whether the camera jumped, so that no earlier frame is blended into this one.
    pub cut: bool,
    /// Scenery that moves, at most 1,024 instances. An instance keeps its place in the slice from
    /// frame to frame, which gives it a velocity.
    pub moving: &'a [Instance],
    /// See [`Light`].
    pub light: Light,
    /// How hard it rains, from 0 to 1. Cloud hides the sun, the floodlights come on, and drops fall
    /// on whatever no roof covers. A plate has the light but not the drops, and a hall has neither.
    pub rain: f32,
    /// The direction toward the light that casts shadows, in place of that of `light` or the sky map.
    pub sun: Option<Vec3>,
    /// In stops, from -24 to 24. Each doubles all light.
    pub exposure: f32,
    /// Off, the air is clear: there is no haze, no glare round floodlights and no beam from spots.
    pub haze: bool,
    /// See [`Lens`].
    pub lens: Lens,
    /// Draws the crowd alone, over a clear ground. The scenery still hides and shades people. The
    /// picture's sRGB values are multiplied by its alpha, and no earlier frame changes it.
    pub plate: bool,
    /// Off, nobody is drawn, but their seats are still down. A plate fits over such a picture.
    pub shows_people: bool,
    /// Keeps the light before the tone curve, for
    /// [`Renderer::read_linear`](crate::Renderer::read_linear). No earlier frame changes it.
    pub linear: bool,
    /// The time that moves the rain and the spots of [`Light::Show`]. [`Self::timed`] takes the crowd's.
    pub seconds: f64,
    /// How many jittered pictures are averaged, up to 256. With 1, earlier frames smooth the edges
    /// instead. With more, no earlier frame changes the picture, unless it shows velocity.
    pub samples: u32,
    /// Draws only the samples from the first of these numbers up to the second, and averages them
    /// with those before. Draw the parts in order from 0. For motion blur, give each sample the crowd
    /// and the camera of [its own moment](Lens::moment).
    pub part: Option<[u32; 2]>,
    /// See [`Colouring`].
    pub colouring: Colouring<'a>,
    /// See [`Detail`].
    pub detail: Detail<'a>,
    /// Culls for this camera in place of the one that draws, to see what was culled.
    pub frozen: Option<Camera>,
    /// Off, everyone counts as being in every view. The picture changes only if a budget overflows.
    pub cull_people: bool,
    /// Off, nothing is culled for being hidden or for shading nothing. The picture must not change.
    pub occlusion: bool,
    /// Whether to gather [`Statistics`](crate::Statistics).
    pub statistics: bool,
}

impl<'a> Frame<'a> {
    /// Like [`Self::new`], from [`timed`](field@Self::timed) states.
    pub fn timed(crowd: stadium_controller::Frame<'a>, camera: Camera) -> Self {
        Self { timed: Some(crowd), seconds: crowd.time(), ..Self::new(&[], camera) }
    }

    /// These people by day, with an error of one pixel.
    pub fn new(people: &'a [&'a [Record]], camera: Camera) -> Self {
        Self {
            people,
            timed: None,
            camera,
            cut: false,
            moving: &[],
            light: Light::default(),
            rain: 0.0,
            sun: None,
            exposure: 0.0,
            haze: true,
            lens: Lens::default(),
            plate: false,
            shows_people: true,
            linear: false,
            seconds: 0.0,
            samples: 1,
            part: None,
            colouring: Colouring::default(),
            detail: Detail::PixelError(1.0),
            frozen: None,
            cull_people: true,
            occlusion: true,
            statistics: false,
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (samples, Range { start, end }) = (self.samples, self.drawn_samples());
        require!(
            (1..=MOST_SAMPLES).contains(&samples),
            "{samples} samples are not from 1 to {MOST_SAMPLES}"
        );
        require!(start < end && end <= samples, "{start} to {end} is no part of {samples} samples");
        require!((0.0..=1.0).contains(&self.rain), "a rain of {} is not from 0 to 1", self.rain);
        require!(self.seconds.is_finite(), "a frame's time must be finite");
        require!(
            self.exposure.abs() <= MOST_STOPS,
            "an exposure of {} stops is not from -{MOST_STOPS} to {MOST_STOPS}",
            self.exposure
        );
        require!(
            self.sun.is_none_or(|sun| sun.try_normalize().is_some()),
            "the way to the sun must be finite, and not 0"
        );
        self.lens.check()
    }

    pub(crate) fn drawn_samples(&self) -> Range<u32> {
        self.part.map_or(0..self.samples, |[first, end]| first..end)
    }

    /// Whether the lens blurs by averaging samples, and not by the passes that approximate that.
    pub(crate) fn has_exact_lens(&self) -> bool {
        self.samples > 1 && self.lens.blurs() && self.colouring != Colouring::Velocity
    }

    /// Whether its samples are averaged in full precision and with their coverage.
    pub(crate) fn uses_film(&self) -> bool {
        self.plate || self.linear || self.has_exact_lens()
    }
}
