//! The crowd's draws: one indirect call for each pass.

use std::mem::offset_of;

use ash::vk;

use super::{CrowdRenderer, DepthOrder, View};
use crate::shaders::{Allocation, CrowdView};
use crate::vulkan::{Commands, Pass};

/// The rasteriser snaps vertices to a grid, and the cull's arithmetic rounds in its own way.
const SNAPPING_STEPS: f32 = 2.0;

impl CrowdRenderer {
    /// Draws one of the prepared frame's cascades, in a render pass with a depth attachment alone.
    /// Does nothing if the frame has no such cascade.
    pub fn draw_shadow(&self, commands: &Commands, cascade: usize) {
        if let Some(view) = self.cascades.get(cascade) {
            self.draw(
                commands,
                self.passes.shadow.as_ref().unwrap_or(&self.passes.depth),
                1 + cascade,
                view,
            );
        }
    }

    /// Draws the prepass, in a render pass with a depth attachment alone. `camera` is the prepared
    /// frame's, or another to see what was culled.
    pub fn draw_depth(&self, commands: &Commands, camera: &View) {
        self.draw(commands, &self.passes.depth, 0, camera);
    }

    /// Draws the base pass. After a prepass it tests for equal depth, so `camera` must be the same.
    /// The render pass has the attachments of [`BaseFormats`](super::BaseFormats), and that depth.
    pub fn draw_base(&self, commands: &Commands, camera: &View) {
        self.draw(commands, &self.passes.base, 0, camera);
    }

    fn draw(&self, commands: &Commands, pass: &Pass, index: usize, view: &View) {
        let buffers = &self.buffers;
        pass.bind(commands);
        commands.push(&pass.pipeline, &self.constants(index, view));
        commands.set_viewport(view.area(), view.front_face(self.order_of(index)));
        let indices = self.mesh_indices.as_ref().unwrap_or_else(|| &buffers.indices[index]);
        commands.bind_indices(indices, vk::IndexType::UINT16);
        let count_offset = offset_of!(Allocation, draw_counts) + index * size_of::<u32>();
        let count = self.use_draw_count.then_some((&buffers.allocation, count_offset));
        let first = index as u32 * buffers.commands_per_view;
        commands.draw_indirect(&buffers.commands, first, buffers.commands_per_view, count);
        self.draw_calls.set(self.draw_calls.get() + 1);
    }

    pub(super) fn constants(&self, index: usize, view: &View) -> CrowdView {
        let multisampled = index == 0 && self.config.samples != vk::SampleCountFlags::TYPE_1;
        let anticlockwise =
            view.front_face(self.order_of(index)) == vk::FrontFace::COUNTER_CLOCKWISE;
        CrowdView {
            clip_from_world: view.clip_from_world,
            jitter: view.clip_jitter(),
            size: view.pixels(),
            // On screen, y points down.
            winding: if anticlockwise { -1.0 } else { 1.0 },
            sample_reach: if multisampled { 0.5 } else { SNAPPING_STEPS * self.subpixel },
            index: index as u32,
            first_slot: index as u32 * self.config.budgets.chunks,
        }
    }

    fn order_of(&self, index: usize) -> DepthOrder {
        if index == 0 { self.config.depth.order } else { self.config.shadow_depth.order }
    }
}
