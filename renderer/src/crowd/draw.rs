//! The crowd's draws. Each is one indirect call for the large triangles, and a merge of what was
//! rasterised in compute.

use std::mem::offset_of;

use ash::vk;

use super::compute::bind;
use super::prepared::Recorder;
use super::targets::tiles;
use super::{CrowdRenderer, View};
use crate::shaders::{Allocation, VIEWS};
use crate::vulkan::{Commands, DescriptorSet, Pass, Pipeline, TriangleCounter};

/// The list of what the camera's last phase added to its own.
const ADDED: usize = VIEWS as usize;

impl CrowdRenderer {
    /// Draws one of the prepared frame's cascades, in a render pass with a depth attachment alone.
    /// Does nothing if the frame has no such cascade.
    pub fn draw_shadow(&self, commands: &Commands, cascade: usize) {
        let Some(recorder) = self.recorder().filter(|it| cascade < it.frame.cascades.len()) else {
            return;
        };
        let (index, pass) = (
            1 + cascade,
            self.camera().passes.shadow.as_ref().unwrap_or(&self.camera().passes.depth),
        );
        let view = recorder.frame.view(index);
        recorder.draw_list(commands, pass, index, index, &view);
        recorder.merge_depth(commands, index, &view);
    }

    /// Between [`Self::cull_early`] and [`Self::cull_late`], draws the depth of the early phase's large
    /// triangles, so that they hide others. The render pass is as for [`Self::draw_depth`], which then
    /// draws only the rest, so keep the depth from here on.
    pub fn draw_occluders(&self, commands: &Commands) {
        if let Some(recorder) = self.recorder().filter(|it| it.frame.occlusion) {
            recorder.draw_list(
                commands,
                &self.camera().passes.depth,
                0,
                0,
                &recorder.frame.camera.get(),
            );
            recorder.frame.occluders_drawn.set(true);
        }
    }

    /// Draws the prepass, in a render pass with a depth attachment alone. `camera` is the prepared
    /// frame's, or another to see what was culled. Another sees only the indirect draws, so give
    /// that frame a [`compute_raster`](super::CrowdFrame::compute_raster) of 0.
    pub fn draw_depth(&self, commands: &Commands, camera: &View) {
        let Some(recorder @ Recorder { frame, .. }) = self.recorder() else { return };
        let is_begun = frame.occluders_drawn.take() && *camera == frame.camera.get();
        recorder.draw_list(
            commands,
            &self.camera().passes.depth,
            0,
            if is_begun { ADDED } else { 0 },
            camera,
        );
        recorder.merge_depth(commands, 0, camera);
    }

    /// Draws the base pass. After a prepass it tests for equal depth, so `camera` must be the same.
    /// The render pass has the attachments of [`BaseFormats`](super::BaseFormats), and that depth.
    pub fn draw_base(&self, commands: &Commands, camera: &View) {
        self.draw_base_counted(commands, camera, None);
    }

    pub(crate) fn draw_base_counted(
        &self,
        commands: &Commands,
        camera: &View,
        counter: Option<&TriangleCounter>,
    ) {
        let Some(recorder) = self.recorder() else { return };
        let draw = || recorder.draw_list(commands, &self.camera().passes.base, 0, 0, camera);
        match counter {
            Some(counter) => counter.count(commands, draw),
            None => draw(),
        }
        if let Some(passes) =
            self.camera().passes.culled().and_then(|passes| passes.camera.as_ref())
        {
            let set = &recorder.targets(0).merge_surfaces;
            recorder.merge(commands, &passes.merge_surfaces, set, 0, camera);
        }
    }
}

impl Recorder<'_> {
    /// Draws a list of commands for the view of this index, as seen from `view`.
    fn draw_list(self, commands: &Commands, pass: &Pass, index: usize, list: usize, view: &View) {
        let (crowd, buffers) = (self.crowd, &self.camera.buffers);
        pass.bind(commands);
        commands.push(&pass.pipeline, &self.constants_from(index, view));
        commands.set_view(view, crowd.config.depth_of(index).order);
        let indices = crowd.mesh_indices.as_ref().unwrap_or_else(|| &buffers.indices[index]);
        commands.bind_indices(indices, vk::IndexType::UINT16);
        let count_offset = offset_of!(Allocation, draw_counts) + index * size_of::<u32>();
        let count = crowd.use_draw_count.then_some((&buffers.allocation, count_offset));
        let first = list as u32 * buffers.commands_per_view;
        commands.draw_indirect(&buffers.commands, first, buffers.commands_per_view, count);
        self.camera.draw_calls.set(self.camera.draw_calls.get() + 1);
    }

    fn merge_depth(self, commands: &Commands, index: usize, view: &View) {
        if let Some(raster) = self.camera.passes.culled().and_then(|passes| passes.raster_of(index))
        {
            self.merge(
                commands,
                &raster.merge_depth,
                &self.targets(index).merge_depth,
                index,
                view,
            );
        }
    }

    /// The viewport is that of the list that was just drawn.
    fn merge(
        self,
        commands: &Commands,
        pipeline: &Pipeline,
        set: &Option<DescriptorSet>,
        index: usize,
        view: &View,
    ) {
        let culled = self.frame.view(index);
        let is_its_own = (view.clip_from_world, view.size) == (culled.clip_from_world, culled.size);
        if self.frame.compute_raster[index] > 0 && is_its_own {
            bind(commands, pipeline, set, &self.constants_from(index, view));
            commands.draw(6 * tiles(view.size) as u32);
        }
    }
}
