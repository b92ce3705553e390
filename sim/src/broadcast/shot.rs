//! How one frame is taken.

use stadium_controller::{Record, Sport};
use stadium_renderer::{Camera, Colouring, Detail, Frame, Instance};

use crate::flags::{ColouringChoice, Look};

/// What a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Everything,
    /// A plate.
    Crowd,
    /// With nobody in the stands.
    Venue,
}

pub struct Shot {
    pub camera: Camera,
    pub look: Look,
    /// Whether the camera has just jumped.
    pub cut: bool,
    /// A camera to cull for, in place of the one that draws.
    pub frozen: Option<Camera>,
    pub statistics: bool,
    pub subject: Subject,
    /// Whether the players and the ball are there.
    pub has_players: bool,
    /// These are [`Frame`]'s.
    pub haze: bool,
    pub linear: bool,
    pub part: Option<[u32; 2]>,
}

/// Where everything was at one time, to measure motion by.
pub struct Moment {
    pub(super) people: Vec<Record>,
    pub(super) moving: Vec<Instance>,
    pub(super) camera: Camera,
}

impl Shot {
    /// The first frame from a camera.
    pub fn new(camera: Camera, look: Look) -> Self {
        Self {
            camera,
            look,
            cut: true,
            frozen: None,
            statistics: false,
            subject: Subject::Everything,
            has_players: true,
            haze: true,
            linear: false,
            part: None,
        }
    }

    /// `sections` has each person's, by id.
    pub(super) fn frame<'a>(
        &self,
        crowd: stadium_controller::Frame<'a>,
        sport: Sport,
        sections: &'a [u32],
        aspect: f32,
    ) -> Frame<'a> {
        let mut frame = Frame::timed(crowd, self.camera);
        frame.plate = self.subject == Subject::Crowd;
        (frame.cut, frame.frozen, frame.statistics) = (self.cut, self.frozen, self.statistics);
        (frame.haze, frame.linear, frame.part) = (self.haze, self.linear, self.part);
        frame.light = self.look.light_for(sport).into();
        (frame.sun, frame.exposure) = (self.look.sun, self.look.exposure);
        frame.lens = self.look.lens.on(&self.camera, aspect);
        frame.samples = self.look.samples.unwrap_or(1);
        frame.colouring = match self.look.show {
            ColouringChoice::Shaded => Colouring::Shaded,
            ColouringChoice::Lod => Colouring::Lod,
            ColouringChoice::Chunk => Colouring::Chunk,
            ColouringChoice::BoneTier => Colouring::BoneTier,
            ColouringChoice::Section => Colouring::Labels(sections),
            ColouringChoice::Task => Colouring::Task,
            ColouringChoice::Excitement => Colouring::Excitement,
            ColouringChoice::Velocity => Colouring::Velocity,
        };
        self.set_detail(&mut frame);
        frame
    }

    pub(super) fn set_detail(&self, frame: &mut Frame) {
        frame.detail = Detail::PixelError(self.look.lod_error);
        frame.shows_people = self.subject != Subject::Venue;
        frame.cull_people = !self.look.no_person_cull;
        frame.occlusion = !self.look.no_occlusion;
    }
}
