//! A frame's compute work, as the steps that a host can put its own passes between.

use std::sync::atomic::Ordering;

use stadium_profiling::profile;

use super::camera::CameraState;
use super::passes::{Listing, TriangleCull};
use super::prepared::{Prepared, Recorder};
use super::{Commands, CrowdFrame, CrowdRenderer, HostDepth, View, ViewBuffers, uniforms};
use crate::error::Error;
use crate::shaders::{CrowdView, PHASE_EARLY, PHASE_LATE};
use crate::vulkan::Stage;

/// Records named passes, and tells the host of each.
struct Step<'a> {
    commands: &'a Commands<'a>,
    after_pass: &'a mut dyn FnMut(&'static str),
}

impl<'a> Step<'a> {
    /// Earlier draws may still be reading what a step writes, and later ones wait for it.
    fn record(
        commands: &'a Commands,
        after_pass: &'a mut dyn FnMut(&'static str),
        body: impl FnOnce(&mut Self),
    ) {
        commands
            .barrier(&[Stage::Copy, Stage::Compute, Stage::Draw], &[Stage::Copy, Stage::Compute]);
        body(&mut Self { commands, after_pass });
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
    }

    fn pass(&mut self, name: &'static str, record: impl FnOnce()) {
        self.commands.labelled(name, record);
        (self.after_pass)(name);
    }
}

impl CrowdRenderer {
    /// Records all of a frame's compute work, outside a render pass. `after_pass` is called with
    /// each pass's name once it is recorded, which is the place for a timestamp. A name may come
    /// more than once. On an error, nothing is recorded.
    pub fn prepare(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        mut after_pass: impl FnMut(&'static str),
    ) -> Result<(), Error> {
        self.begin_with(commands, frame, None, &mut after_pass)?;
        self.cull_early(commands, &frame.camera, &mut after_pass);
        self.cull_late(commands, &mut after_pass);
        self.cull_shadows(commands, &mut after_pass);
        Ok(())
    }

    /// Culls the camera's triangles again, outside a render pass, to draw the frame of
    /// [`Self::prepare`] with another jitter.
    pub fn rejitter(&self, commands: &Commands, camera: &View) {
        self.cull_early(commands, camera, |_| {});
        self.cull_late(commands, |_| {});
        let CameraState { draw_calls, prepared, .. } = self.camera();
        draw_calls.set(prepared.as_ref().map_or(0, |it| it.cascades.len() as u32));
    }

    /// Begins a frame that is culled by the host's depth, in place of [`Self::prepare`]. Then call
    /// [`Self::cull_early`], [`Self::cull_late`] and [`Self::cull_shadows`], in that order. Each is
    /// recorded outside a render pass. This one does not read the depth.
    pub fn begin(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        depth: &HostDepth,
        mut after_pass: impl FnMut(&'static str),
    ) -> Result<(), Error> {
        self.begin_with(commands, frame, Some(depth), &mut after_pass)
    }

    /// Culls the people and chunks that showed last time. It reads the camera's depth, which is
    /// cleared and holds whatever the host has drawn so far. `camera` is the frame's, with any jitter.
    pub fn cull_early(
        &self,
        commands: &Commands,
        camera: &View,
        mut after_pass: impl FnMut(&'static str),
    ) {
        let Some(recorder @ Recorder { frame, .. }) = self.recorder() else { return };
        // The targets were made for the frame's viewport.
        let mut camera = *camera;
        camera.size = frame.camera.get().size;
        frame.camera.set(camera);
        frame.occluders_drawn.set(false);
        self.camera().draw_calls.set(0);
        let Some(passes) = self.camera().passes.culled() else { return };
        // After a cut, all that the host's depth does not hide is drawn early. Otherwise that test
        // would find next to nothing, so it is left out.
        let is_cut = frame.is_cut.take();
        Step::record(commands, &mut after_pass, |step| {
            step.pass("clear", || {
                recorder.start_views(commands, passes, 0..1);
                recorder.clear_tiles(commands, 0..1);
                if is_cut {
                    let seen = &self.camera().buffers.seen_chunks;
                    commands.fill(seen, 0..seen.bytes / 4, u32::MAX);
                }
                commands.barrier(&[Stage::Copy], &[Stage::Compute]);
            });
            let mut view = recorder.constants(0);
            if frame.occlusion {
                (view.phase, view.tests_hi_z) =
                    (PHASE_EARLY, (is_cut && frame.host_depth.is_some()).into());
            }
            recorder.cull_camera(step, passes, &view);
        });
    }

    /// Culls the rest by what the early phase drew, and shades what was rasterised in compute. It
    /// reads the camera's depth again, best after [`Self::draw_occluders`].
    pub fn cull_late(&self, commands: &Commands, mut after_pass: impl FnMut(&'static str)) {
        self.rasterise_late(commands, &mut after_pass);
        self.shade(commands, after_pass);
    }

    /// The first half of [`Self::cull_late`]. The scenery can then add to the visibility buffer.
    pub(crate) fn rasterise_late(
        &self,
        commands: &Commands,
        mut after_pass: impl FnMut(&'static str),
    ) {
        let Some(recorder) = self.recorder().filter(|it| it.frame.occlusion) else { return };
        let Some(passes) = self.camera().passes.culled() else { return };
        Step::record(commands, &mut after_pass, |step| {
            commands.clear(&self.camera().buffers.seen_chunks);
            commands.barrier(&[Stage::Copy], &[Stage::Compute]);
            let view = CrowdView { phase: PHASE_LATE, tests_hi_z: 1, ..recorder.constants(0) };
            recorder.cull_camera(step, passes, &view);
        });
    }

    /// The second half.
    pub(crate) fn shade(&self, commands: &Commands, mut after_pass: impl FnMut(&'static str)) {
        let Some(recorder @ Recorder { frame, .. }) = self.recorder() else { return };
        Step::record(commands, &mut after_pass, |step| {
            if let Some(passes) =
                self.camera().passes.culled().filter(|_| frame.compute_raster[0] > 0)
            {
                step.pass("shade", || recorder.shade_pixels(commands, passes));
            }
            self.place_decals(commands, &frame.camera.get());
        });
    }

    /// Culls the casters by the pixels that they can shade. It reads the camera's finished depth, and
    /// the shadow maps if they were given, which are cleared and hold the host's own casters. After
    /// another jitter of the same frame, it adds to those maps.
    pub fn cull_shadows(&self, commands: &Commands, mut after_pass: impl FnMut(&'static str)) {
        let Some(recorder @ Recorder { frame, .. }) = self.recorder() else { return };
        let Some(passes) = self.camera().passes.culled().filter(|_| !frame.cascades.is_empty())
        else {
            return;
        };
        let by_receivers = frame.occlusion && frame.host_depth.is_some();
        let view =
            |index| CrowdView { tests_hi_z: by_receivers.into(), ..recorder.constants(index) };
        Step::record(commands, &mut after_pass, |step| {
            recorder.clear_tiles(commands, frame.cascade_views());
            commands.barrier(&[Stage::Copy], &[Stage::Compute]);
            if by_receivers {
                step.pass("receivers", || {
                    recorder.mark_receivers(commands, passes);
                    recorder.build_hi_z(commands, passes, frame.cascade_views());
                });
            }
            step.pass("select", || {
                frame
                    .cascade_views()
                    .for_each(|index| recorder.select_people(commands, &view(index)))
            });
            step.pass("pose", || self.camera().pose(commands));
            for index in frame.cascade_views() {
                step.pass("select", || recorder.select_chunks(commands, passes, &view(index)));
                step.pass("cull_casters", || {
                    recorder.cull_triangles(commands, passes, &view(index))
                });
            }
        });
    }

    fn begin_with(
        &mut self,
        commands: &Commands,
        frame: &CrowdFrame,
        depth: Option<&HostDepth>,
        after_pass: &mut dyn FnMut(&'static str),
    ) -> Result<(), Error> {
        profile!("prepare the crowd");
        self.check(commands.device, frame, depth)?;
        let camera = &mut self.cameras[self.selected];
        let people = camera.stage(commands.device, &self.config, &self.catalogue, frame)?;
        let decal_flight = self.selected * self.config.frames_in_flight + frame.in_flight;
        self.stage_decals(decal_flight)?;
        let sizes =
            Vec::from_iter([&frame.camera].into_iter().chain(frame.cascades).map(|it| it.size));
        let rooms = self.rooms(commands.device, &sizes, frame.compute_raster);
        let targets = self.targets_for(commands.device, &rooms)?;
        let sets = self.frame_targets(targets.clone(), rooms.len(), depth)?;
        targets.has_casters.fetch_and(frame.same_shadow_maps, Ordering::Relaxed);
        let has_new_casters = !targets.has_casters.load(Ordering::Relaxed);
        let camera = &mut self.cameras[self.selected];
        camera.flights[frame.in_flight] = Some(sets);
        camera.prepared = Some(Prepared::new(&self.config, frame, &rooms, depth, has_new_casters));
        camera.targets = Some(targets);
        uniforms::advance(&mut camera.uniforms, &self.config, frame, people);

        let mut step = Step { commands, after_pass };
        step.pass("upload", || {
            camera.upload_bytes = camera.upload(commands, frame);
            self.decals.upload(commands, decal_flight);
        });
        if let Some(evaluation) = frame.timed.and(camera.evaluation.as_ref()) {
            step.pass("evaluate", || evaluation.evaluate(commands, people));
        }
        step.pass("cull_people", || {
            camera.keep_records(commands);
            camera.cull_people(commands);
        });
        step.pass("allocate", || camera.allocate(commands));
        let Some(recorder) = self.recorder() else { return Ok(()) };
        match &self.camera().passes.listing {
            Listing::Culled(passes) => step.pass("clear", || {
                recorder.start_views(commands, passes, recorder.frame.cascade_views());
            }),
            Listing::Instanced(sort) => {
                step.pass("pose", || {
                    (0..rooms.len())
                        .for_each(|at| recorder.select_people(commands, &recorder.constants(at)));
                    self.camera().pose(commands);
                });
                step.pass("sort_instances", || self.camera().sort_instances(commands, sort));
            }
        }
        commands.barrier(&[Stage::Copy, Stage::Compute], &[Stage::Draw]);
        Ok(())
    }

    /// What the scenery can use of the prepared frame, once its late phase has run.
    pub(crate) fn camera_culling(&self) -> CameraCulling<'_> {
        let recorder = self.recorder();
        let raster = recorder.filter(|it| it.frame.compute_raster[0] > 0);
        CameraCulling {
            has_hi_z: recorder.is_some_and(|it| it.frame.occlusion),
            raster: raster.map(|it| (it.frame.compute_raster[0], &it.targets(0).buffers)),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CameraCulling<'a> {
    pub has_hi_z: bool,
    /// The largest triangle for the compute rasteriser, and its buffers.
    pub raster: Option<(u32, &'a ViewBuffers)>,
}

impl Recorder<'_> {
    fn cull_camera(self, step: &mut Step, passes: &TriangleCull, view: &CrowdView) {
        let commands = step.commands;
        if view.tests_hi_z != 0 {
            step.pass("hi_z", || self.build_hi_z(commands, passes, 0..1));
        }
        step.pass("select", || self.select_people(commands, view));
        step.pass("pose", || self.camera.pose(commands));
        step.pass("select", || self.select_chunks(commands, passes, view));
        step.pass("cull_triangles", || {
            self.cull_triangles(commands, passes, view);
            self.list_added_draws(commands, passes);
        });
    }
}
