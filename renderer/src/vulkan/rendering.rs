//! Recording: render passes and draws.

use ash::vk;

use super::{Buffer, Commands, Image, ImageState};

const COMMAND_BYTES: u32 = size_of::<vk::DrawIndexedIndirectCommand>() as u32;

/// What a render pass starts from.
#[derive(Clone, Copy)]
pub enum Load {
    /// Zero, which in reversed depth is infinitely far.
    Clear,
    Keep,
}

impl Commands<'_> {
    /// Records `body` in a render pass, after whatever used its attachments last.
    /// `depth` names a layer too.
    pub(crate) fn render<T>(
        &self,
        colors: &[(&Image, Load)],
        depth: Option<(&Image, usize, Load)>,
        body: impl FnOnce() -> T,
    ) -> T {
        let mut uses: Vec<_> =
            colors.iter().map(|&(image, _)| (image, ImageState::Color)).collect();
        uses.extend(depth.map(|(image, ..)| (image, ImageState::Depth)));
        self.transition(&uses);

        let attachment = |image: &Image, layer: usize, load| {
            vk::RenderingAttachmentInfo::default()
                .image_view(*image.layer_views[layer])
                .image_layout(image.current.get().state().0)
                .load_op(match load {
                    Load::Clear => vk::AttachmentLoadOp::CLEAR,
                    Load::Keep => vk::AttachmentLoadOp::LOAD,
                })
                .store_op(vk::AttachmentStoreOp::STORE)
        };
        let colors: Vec<_> =
            colors.iter().map(|&(image, load)| attachment(image, 0, load)).collect();
        let depth = depth.map(|(image, layer, load)| attachment(image, layer, load));
        let [width, height] = uses[0].0.size();
        let area = vk::Extent2D { width, height }.into();
        let mut info = vk::RenderingInfo::default()
            .render_area(area)
            .layer_count(1)
            .color_attachments(&colors);
        if let Some(depth) = &depth {
            info = info.depth_attachment(depth);
        }
        // SAFETY: the attachments are of one size, and were just put in these layouts.
        unsafe { self.device.raw().cmd_begin_rendering(self.raw, &info) };
        self.set_viewport(area, vk::FrontFace::COUNTER_CLOCKWISE);
        let result = body();
        // SAFETY: the pass is open.
        unsafe { self.device.raw().cmd_end_rendering(self.raw) };
        result
    }

    pub(crate) fn set_viewport(&self, area: vk::Rect2D, front: vk::FrontFace) {
        let viewport = vk::Viewport {
            x: area.offset.x as f32,
            y: area.offset.y as f32,
            width: area.extent.width as f32,
            height: area.extent.height as f32,
            min_depth: 0.0,
            max_depth: 1.0,
        };
        // SAFETY: the buffer is recording, and the area is not empty.
        unsafe {
            self.device.raw().cmd_set_viewport(self.raw, 0, &[viewport]);
            self.device.raw().cmd_set_scissor(self.raw, 0, &[area]);
            self.device.raw().cmd_set_front_face(self.raw, front);
        }
    }

    pub(crate) fn bind_vertices(&self, vertices: &Buffer) {
        // SAFETY: the buffer was made for vertices.
        unsafe { self.device.raw().cmd_bind_vertex_buffers(self.raw, 0, &[*vertices.raw], &[0]) };
    }

    /// Always at offset 0: older lavapipe ignores the offset in indirect draws.
    pub(crate) fn bind_indices(&self, indices: &Buffer, width: vk::IndexType) {
        // SAFETY: the buffer was made for indices.
        unsafe { self.device.raw().cmd_bind_index_buffer(self.raw, *indices.raw, 0, width) };
    }

    /// Draws triangles whose vertex shader needs only each vertex's number.
    pub(crate) fn draw(&self, vertices: u32) {
        // SAFETY: a pass is open, and a pipeline with no vertex attributes is bound.
        unsafe { self.device.raw().cmd_draw(self.raw, vertices, 1, 0, 0) };
    }

    /// Draws `most` commands from the one numbered `first`, or as many as `count` holds at its offset.
    pub(crate) fn draw_indirect(
        &self,
        commands: &Buffer,
        first: u32,
        most: u32,
        count: Option<(&Buffer, usize)>,
    ) {
        let (device, offset) = (self.device.raw(), u64::from(first * COMMAND_BYTES));
        assert!(offset + u64::from(most * COMMAND_BYTES) <= commands.bytes);
        // SAFETY: a pass is open, a pipeline and indices are bound, and the range is in the buffer.
        unsafe {
            match count {
                Some((counts, at)) => device.cmd_draw_indexed_indirect_count(
                    self.raw,
                    *commands.raw,
                    offset,
                    *counts.raw,
                    at as u64,
                    most,
                    COMMAND_BYTES,
                ),
                None => device.cmd_draw_indexed_indirect(
                    self.raw,
                    *commands.raw,
                    offset,
                    most,
                    COMMAND_BYTES,
                ),
            }
        }
    }
}
