//! The whole-frame renderer: what it owns, and how frames take turns. `record.rs` has the passes.

mod decals_and_casts;
mod geometry;
#[cfg(feature = "egui")]
mod loading;
mod readback;
mod record;
mod shadows;
#[cfg(feature = "tracy")]
mod timeline;

use std::sync::Arc;

use stadium_pack::Pack;
use stadium_pack::teams::PatternSheets;
use stadium_profiling::{plot, profile};

use self::geometry::Passes;
#[cfg(feature = "egui")]
pub use self::loading::LoadingScreen;
pub use self::readback::Measurement;
use self::record::Scene;
use crate::error::{Error, require};
use crate::frame::MOST_SAMPLES;
use crate::picture::Targets;
use crate::vulkan::{Commands, Device, Image, PassTimer, Submission, Swapchain, TriangleCounter};
use crate::{Frame, Gpu, MAX_PIXELS, Picture, Scenery, Settings, SkyMap, Statistics};

const FRAMES_IN_FLIGHT: usize = 2;
/// More than a frame's passes, and more than a sample's.
const LAPS: u32 = 16 + 44 * MOST_SAMPLES;

/// Draws whole pictures of a crowd in its scenery, to memory or to a window.
///
/// Input that is refused changes nothing. Once the device or the window has failed in a frame,
/// later ones fail with [`Error::Broken`], and all that is left to do is to drop it.
pub struct Renderer {
    scene: Scene,
    /// `None` while the picture has no size.
    targets: Option<Targets>,
    /// Whether the targets hold a picture.
    drawn: bool,
    /// Whether the film holds its light.
    is_linear: bool,
    flights: Vec<FrameInFlight>,
    /// The flight that the next frame takes, which is the oldest.
    next: usize,
    statistics: Option<Statistics>,
    /// Why commands that were recorded did not run. Layouts and histories are wrong from then on.
    broken: Option<String>,
    #[cfg(feature = "egui")]
    painter: Option<crate::vulkan::OverlayPainter>,
    #[cfg(feature = "tracy")]
    timeline: timeline::Timeline,
    swapchain: Option<Swapchain>,
    gpu: Gpu,
}

/// What a frame holds until the device is done with it.
struct FrameInFlight {
    submission: Submission,
    pass_timer: PassTimer,
    triangles: Option<TriangleCounter>,
}

impl Renderer {
    /// Puts the people, their teams' art and the scenery on the device.
    pub fn new(
        gpu: Gpu,
        pack: &Pack,
        sheets: &PatternSheets,
        scenery: &Scenery,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let device = &gpu.device;
        check_size(device, settings.size)?;
        let flight = |_| {
            Ok(FrameInFlight {
                submission: Submission::new(device, "frame")?,
                pass_timer: PassTimer::new(device, LAPS, gpu.timestamp_bits)?,
                triangles: gpu
                    .pipeline_statistics
                    .then(|| TriangleCounter::new(device))
                    .transpose()?,
            })
        };
        let mut renderer = Self {
            scene: Scene::new(device, pack, sheets, scenery, settings)?,
            targets: None,
            drawn: false,
            is_linear: false,
            flights: (0..FRAMES_IN_FLIGHT).map(flight).collect::<Result<_, Error>>()?,
            next: 0,
            statistics: None,
            broken: None,
            #[cfg(feature = "egui")]
            painter: None,
            #[cfg(feature = "tracy")]
            timeline: timeline::Timeline::new(&gpu)?,
            swapchain: Swapchain::of(&gpu, FRAMES_IN_FLIGHT)?,
            gpu,
        };
        renderer.resize(settings.size)?;
        Ok(renderer)
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Changes the picture's size, and with it the shadow maps' and any budgets that were not given.
    /// While a side is 0, as in a minimised window, nothing is drawn; nor is it after memory ran
    /// out here, until a size fits. [`MAX_PIXELS`] is the limit.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        check_size(&self.gpu.device, size)?;
        if self.targets.as_ref().is_none_or(|targets| targets.finished().size() != size) {
            self.wait()?;
            self.gpu.device.wait_idle()?;
            // Free the old ones first, so that both need not fit at once.
            self.targets = None;
            self.targets = (!size.contains(&0))
                .then(|| self.scene.resize(&self.gpu.device, size))
                .transpose()?;
            self.drawn = false;
        }
        Ok(())
    }

    /// Replaces [`Scenery::picture`] with one of the same size. It waits for the device.
    pub fn set_picture(&mut self, picture: &Picture) -> Result<(), Error> {
        self.scene.scenery.set_picture(picture)
    }

    /// Lights the frames with this map and shows it behind them or, with `None`, goes back to the sky
    /// of their [`Light`](crate::Light). It waits for the device.
    pub fn set_sky(&mut self, map: Option<&SkyMap>) -> Result<(), Error> {
        self.wait()?;
        self.scene.effects.set_sky(&self.gpu.device, map)
    }

    /// Draws a frame, and shows it if there is a window. With up to 4 samples and no aperture, it
    /// waits only for the frame before last.
    pub fn draw(&mut self, frame: &Frame) -> Result<(), Error> {
        self.draw_and(frame, |_, _| Ok(()))
    }

    /// Draws a frame with egui's output over it.
    #[cfg(feature = "egui")]
    pub fn draw_with_overlay(
        &mut self,
        frame: &Frame,
        overlay: crate::Overlay,
    ) -> Result<(), Error> {
        let mut painter = match self.painter.take() {
            Some(painter) => painter,
            None => crate::vulkan::OverlayPainter::new(
                &self.gpu.device,
                crate::picture::PICTURE_FORMAT,
                FRAMES_IN_FLIGHT,
            )?,
        };
        let drawn = painter.update_textures(overlay.textures).and_then(|()| {
            self.draw_and(frame, |commands, picture| painter.paint(commands, picture, &overlay))
        });
        self.painter = Some(painter);
        drawn
    }

    /// Waits for every frame that was drawn.
    pub fn wait(&mut self) -> Result<(), Error> {
        (0..FRAMES_IN_FLIGHT)
            .try_for_each(|age| self.land((self.next + age) % FRAMES_IN_FLIGHT))?;
        self.gpu.validation_log.check()
    }

    /// The figures of the newest finished frame that asked for them. After [`Self::wait`] or
    /// [`Self::read_picture`], every frame is finished.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_ref()
    }

    /// Destroys everything, and reports what validation found up to and during that.
    pub fn finish(mut self) -> Result<(), Error> {
        self.wait()?;
        let validation_log = Arc::clone(&self.gpu.validation_log);
        drop(self);
        validation_log.check()
    }

    #[cfg(test)]
    pub(crate) fn crowd(&self) -> &crate::crowd::CrowdRenderer {
        &self.scene.crowd
    }

    fn draw_and(
        &mut self,
        frame: &Frame,
        finish: impl FnOnce(&Commands, &Image) -> Result<(), Error>,
    ) -> Result<(), Error> {
        frame.check()?;
        profile!("draw");
        #[cfg(feature = "tracy")]
        let frame = &Frame { statistics: frame.statistics || timeline::is_watched(), ..*frame };
        // Each point of an aperture is a camera of its own, which needs a submission of its own.
        let (samples, mut last) = (frame.drawn_samples(), *frame);
        if frame.has_exact_lens() && frame.lens.aperture > 0.0 {
            for sample in samples.start..samples.end - 1 {
                let part = Frame { part: Some([sample, sample + 1]), statistics: false, ..*frame };
                self.submit(|scene, pass, targets, in_flight, flush| {
                    scene.record(pass, targets, &part, in_flight, flush)
                })?;
            }
            last.part = Some([samples.end - 1, samples.end]);
        }
        let mut finished = Ok(());
        self.submit(|scene, pass, targets, in_flight, flush| {
            scene.record(pass, targets, &last, in_flight, flush)?;
            finished = finish(pass.commands, targets.finished());
            Ok(())
        })?;
        let Some(targets) = &self.targets else { return Ok(()) };
        let window = self.swapchain.as_mut().filter(|_| samples.end == frame.samples);
        finished
            .and_then(|()| window.map_or(Ok(()), |window| window.show(targets.finished())))
            .inspect_err(|error| self.broken = Some(error.to_string()))?;
        (self.drawn, self.is_linear) = (true, frame.linear);
        self.gpu.validation_log.check()
    }

    /// Records commands in the next flight and submits them, unless the picture has no size. `record`
    /// is given the flight's number, and a function that runs what it has recorded so far.
    fn submit(
        &mut self,
        record: impl FnOnce(
            &mut Scene,
            &mut Passes,
            &Targets,
            usize,
            &mut dyn FnMut() -> Result<(), Error>,
        ) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.land(self.next)?;
        let Some(targets) = &self.targets else { return Ok(()) };
        let FrameInFlight { submission, pass_timer, triangles } = &mut self.flights[self.next];
        let commands = &submission.begin()?;
        let mut pass = Passes { commands, timer: pass_timer, triangles: triangles.as_ref() };
        let mut flush = || submission.flush().inspect_err(|it| self.broken = Some(it.to_string()));
        record(&mut self.scene, &mut pass, targets, self.next, &mut flush)?;
        submission.submit().inspect_err(|error| self.broken = Some(error.to_string()))?;
        self.next = (self.next + 1) % FRAMES_IN_FLIGHT;
        Ok(())
    }

    /// Waits for a flight, and takes its figures if it has any.
    fn land(&mut self, in_flight: usize) -> Result<(), Error> {
        profile!("wait for the device");
        if let Some(cause) = &self.broken {
            return Err(Error::Broken(cause.clone()));
        }
        let flight = &self.flights[in_flight];
        flight.submission.wait().inspect_err(|error| self.broken = Some(error.to_string()))?;
        if let Some(mut statistics) = self.scene.crowd.take_statistics(in_flight) {
            statistics.pass_ms = flight.pass_timer.read()?;
            statistics.triangles_queried =
                flight.triangles.as_ref().map(TriangleCounter::read).transpose()?;
            #[cfg(feature = "tracy")]
            self.timeline.add(&flight.pass_timer.laps()?);
            plot!("visible people", statistics.camera.people);
            plot!("triangles in", statistics.camera.triangles_in);
            plot!("triangles drawn", statistics.camera.triangles_drawn);
            self.statistics = Some(statistics);
        }
        Ok(())
    }
}

fn check_size(device: &Device, [width, height]: [u32; 2]) -> Result<(), Error> {
    require!(
        u64::from(width) * u64::from(height) <= MAX_PIXELS,
        "a picture of {width}x{height} is too large: the limit is {MAX_PIXELS} pixels"
    );
    device.check_area("the picture", [width, height])
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // If the device is lost, nothing is running on it either.
        let _ = self.gpu.device.wait_idle();
    }
}
