//! What is read back from the device: the picture, and for a compositor linear light, depth, motion and ids.

use bytemuck::Pod;
use glam::{Mat4, Vec2};
use stadium_controller::SpectatorId;

use super::Renderer;
use super::geometry::Passes;
use super::record::Scene;
use crate::crowd::{CrowdFrame, HostDepth};
use crate::error::{Result, require};
use crate::picture::{Cascades, Effect, Frustum, Sky, Targets, Temporal};
use crate::vulkan::{Buffer, Heap, Image, Submission};
use crate::{Colouring, Frame, Picture};

/// What is at the middle of one pixel, through a pinhole. Nothing in it is filtered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// In metres along the camera's axis. The sky's is infinite.
    pub depth: f32,
    /// Its place now less its place before, in pixels to the right and down.
    pub motion: Vec2,
    /// Who it is part of.
    pub id: Option<SpectatorId>,
}

impl Renderer {
    /// The last frame that was drawn, once it is done.
    pub fn read_picture(&mut self) -> Result<Picture> {
        self.wait()?;
        require!(
            self.drawn && self.targets.is_some(),
            "nothing has been drawn at this size, so there is no picture to read"
        );
        let (pixels, size) = self.download::<[u8; 4]>(|_, targets| targets.finished())?;
        Ok(Picture { size, rgba: pixels.into_flattened() })
    }

    /// The light of the last frame, which must have been [`linear`](Frame::linear): rows from the top,
    /// of red, green, blue and alpha. The colour is premultiplied, and has the primaries of sRGB.
    pub fn read_linear(&mut self) -> Result<Vec<[f32; 4]>> {
        require!(self.is_linear && self.drawn, "the last frame was not drawn with `Frame::linear`");
        Ok(self.read_floats(Effect::Film)?.0)
    }

    /// Measures each pixel of `now`, in rows from the top. Motion is since `before`, which gives only
    /// its people, its camera and its moving scenery. Lines and decals are left out.
    ///
    /// It draws the geometry once more, and leaves the picture as it is. The next frame is a cut.
    pub fn measure(&mut self, before: &Frame, now: &Frame) -> Result<Vec<Measurement>> {
        let Some(size) = self.targets.as_ref().map(|targets| targets.picture.size()) else {
            return Ok(Vec::new());
        };
        let previous = Frustum::new(&before.camera, size)?.view().clip_from_world;
        // Culled for the later camera, so that those who come into view have an earlier pose too.
        let before =
            Frame { people: before.people, timed: before.timed, moving: before.moving, ..*now };
        for (frame, previous) in [(&before, None), (now, Some(previous))] {
            frame.check()?;
            self.submit(|scene, pass, targets, in_flight, _| {
                scene.measure(pass, targets, frame, in_flight, previous)
            })?;
        }
        let (pixels, scale) = self.read_floats(Effect::Measure)?;
        let measurement = |[x, y, depth, id]: [f32; 4]| Measurement {
            depth: if depth > 0.0 { depth } else { f32::INFINITY },
            motion: Vec2::new(x, y) * scale,
            id: (id >= 0.0).then_some(SpectatorId(id as u32)),
        };
        Ok(pixels.into_iter().map(measurement).collect())
    }

    /// The pixels and the size of an image, once every frame is done.
    fn download<T: Pod>(
        &mut self,
        image: impl for<'a> FnOnce(&'a Scene, &'a Targets) -> &'a Image,
    ) -> Result<(Vec<T>, [u32; 2])> {
        self.wait()?;
        let Some(targets) = &self.targets else { return Ok((Vec::new(), [0; 2])) };
        let (device, image) = (&self.gpu.device, image(&self.scene, targets));
        let pixels = image.size().map(u64::from).into_iter().product::<u64>();
        let download = Buffer::of::<T>(device, "picture download", pixels, Heap::Download)?;
        Submission::once(device, |commands| image.copy_to(commands, &download))
            .inspect_err(|error| self.broken = Some(error.to_string()))?;
        self.gpu.validation_log.check()?;
        let bytes = &download.mapped()[..pixels as usize * size_of::<T>()];
        Ok((bytemuck::cast_slice(bytes).to_vec(), image.size()))
    }

    /// An effect's image at the picture's full size, and how many times that enlarges it.
    fn read_floats(&mut self, effect: Effect) -> Result<(Vec<[f32; 4]>, Vec2)> {
        let (pixels, size @ [width, height]) =
            self.download::<[f32; 4]>(|scene, _| scene.effects.image(effect))?;
        let [wide, high] = self.targets.as_ref().map_or(size, |targets| targets.finished().size());
        let nearest = |at: u32| {
            let [x, y] = [at % wide * 2 + 1, at / wide * 2 + 1];
            pixels[(y * height / (2 * high) * width + x * width / (2 * wide)) as usize]
        };
        let scale = Vec2::new(wide as f32 / width as f32, high as f32 / height as f32);
        Ok(((0..wide * high).map(nearest).collect(), scale))
    }
}

impl Scene {
    /// Without the `previous` camera, it only notes where everyone is.
    fn measure(
        &mut self,
        pass: &mut Passes,
        targets: &Targets,
        frame: &Frame,
        in_flight: usize,
        previous: Option<Mat4>,
    ) -> Result<()> {
        let commands = pass.commands;
        self.scenery.check(frame.moving)?;
        let frustum = Frustum::new(&frame.camera, targets.picture.size())?;
        self.make_ready(commands.device, &[Effect::Measure], targets)?;
        let (sky, view) = (Sky::of(frame, None), frustum.view());
        let cascades = Cascades::fit(&frustum, glam::Vec3::Y, &[], 0, self.shadows.side());
        let crowd_frame = CrowdFrame {
            previous_clip_from_world: previous,
            colouring: Colouring::Id,
            steadies_lods: false,
            ..self.crowd_frame(frame, in_flight, view, &cascades, &sky)
        };
        pass.timer.start(commands, false);
        let depth = HostDepth::of(&targets.depth, &self.shadows.maps);
        self.crowd.begin(commands, &crowd_frame, &depth, |_| {})?;
        let error = self.quality.lod_error_scale;
        self.scenery.prepare(commands, &crowd_frame, frame.moving, (error, &sky), false);
        self.scenery.fold_seats(commands, self.crowd.records().1);
        self.temporal = Temporal::default();
        if let Some(previous) = previous {
            self.screen
                .set_lighting(commands, sky.uniforms(&frustum, &cascades, &[], &self.quality));
            self.cull_camera(pass, targets, &view);
            self.draw_surfaces(pass, targets, &view, None);
            targets.finish_surfaces(commands);
            let sample = Temporal::unjittered(previous, &frustum);
            let effect = Effect::Measure;
            pass.run(effect.name(), || self.effects.record(commands, effect, targets, &sample));
        }
        Ok(())
    }
}
