//! Recording: barriers, copies and dispatches. Drawing is in `rendering.rs`.

use std::ffi::CString;
use std::ops::Range;

use ash::vk::{self, AccessFlags2 as Access, PipelineStageFlags2 as Stages};
use bytemuck::Pod;

use super::{Buffer, DescriptorSet, Device, Image, ImageState, Pipeline};

/// One side of a barrier over all buffers.
#[derive(Clone, Copy)]
pub enum Stage {
    Copy,
    /// Dispatches, and their arguments.
    Compute,
    /// All that a draw reads from buffers.
    Draw,
    Host,
}

impl Stage {
    /// The stages, what they read, and what they write.
    fn state(self) -> (Stages, Access, Access) {
        let shader_reads =
            Access::SHADER_READ | Access::UNIFORM_READ | Access::INDIRECT_COMMAND_READ;
        match self {
            Self::Copy => (Stages::TRANSFER, Access::TRANSFER_READ, Access::TRANSFER_WRITE),
            Self::Compute => {
                (Stages::COMPUTE_SHADER | Stages::DRAW_INDIRECT, shader_reads, Access::SHADER_WRITE)
            }
            Self::Draw => (
                Stages::DRAW_INDIRECT
                    | Stages::VERTEX_INPUT
                    | Stages::VERTEX_SHADER
                    | Stages::FRAGMENT_SHADER,
                shader_reads | Access::INDEX_READ | Access::VERTEX_ATTRIBUTE_READ,
                Access::NONE,
            ),
            Self::Host => (Stages::HOST, Access::HOST_READ, Access::NONE),
        }
    }
}

/// A command buffer that is being recorded.
pub struct Commands<'a> {
    pub(crate) device: &'a Device,
    pub(super) raw: vk::CommandBuffer,
}

impl<'a> Commands<'a> {
    /// Borrows a host's command buffer.
    ///
    /// # Safety
    ///
    /// It must be of this device and its queue family, in the recording state, and used by no
    /// other thread. Each call that it is passed to says whether it must be inside a render pass.
    pub unsafe fn borrow(device: &'a Device, raw: vk::CommandBuffer) -> Self {
        Self { device, raw }
    }

    /// Records `body` under a label for debuggers.
    pub(crate) fn labelled<T>(&self, name: &str, body: impl FnOnce() -> T) -> T {
        let Some(debug) = &self.device.shared.debug else { return body() };
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the buffer is recording.
        unsafe {
            debug.cmd_begin_debug_utils_label(
                self.raw,
                &vk::DebugUtilsLabelEXT::default().label_name(&name),
            )
        };
        let result = body();
        // SAFETY: a label is open.
        unsafe { debug.cmd_end_debug_utils_label(self.raw) };
        result
    }

    /// Makes all later work of the `after` stages wait for, and see, all earlier work of `before`.
    pub(crate) fn barrier(&self, before: &[Stage], after: &[Stage]) {
        let mut barrier = vk::MemoryBarrier2::default();
        for (stages, _, writes) in before.iter().map(|stage| stage.state()) {
            barrier.src_stage_mask |= stages;
            barrier.src_access_mask |= writes;
        }
        for (stages, reads, writes) in after.iter().map(|stage| stage.state()) {
            barrier.dst_stage_mask |= stages;
            barrier.dst_access_mask |= reads | writes;
        }
        self.depend(&vk::DependencyInfo::default().memory_barriers(&[barrier]));
    }

    /// Readies images for their next use, after their last.
    pub(crate) fn transition(&self, images: &[(&Image, ImageState)]) {
        let barriers: Vec<_> = images
            .iter()
            .filter(|(image, next)| {
                (image.current.get(), *next) != (ImageState::Sampled, ImageState::Sampled)
            })
            .map(|&(image, next)| {
                image.current.replace(next).barrier_to(next, *image.raw, image.aspect)
            })
            .collect();
        self.depend(&vk::DependencyInfo::default().image_memory_barriers(&barriers));
    }

    pub(super) fn depend(&self, info: &vk::DependencyInfo) {
        // SAFETY: the buffer is recording, outside a render pass.
        unsafe { self.device.raw().cmd_pipeline_barrier2(self.raw, info) };
    }

    pub(crate) fn copy(&self, from: &Buffer, to: &Buffer, bytes: u64) {
        self.copy_to_offset(from, to, 0, bytes);
    }

    pub(crate) fn copy_to_offset(&self, from: &Buffer, to: &Buffer, offset: u64, bytes: u64) {
        assert!(bytes <= from.bytes && offset + bytes <= to.bytes);
        if bytes > 0 {
            let region = [vk::BufferCopy::default().dst_offset(offset).size(bytes)];
            // SAFETY: the range is inside both buffers.
            unsafe { self.device.raw().cmd_copy_buffer(self.raw, *from.raw, *to.raw, &region) };
        }
    }

    /// Writes up to 64 KiB of values, starting at the value numbered `first`.
    pub(crate) fn write<T: Pod>(&self, to: &Buffer, first: u32, values: &[T]) {
        let (offset, bytes) =
            (u64::from(first) * size_of::<T>() as u64, bytemuck::cast_slice::<_, u8>(values));
        assert!(bytes.len() <= 1 << 16 && offset + bytes.len() as u64 <= to.bytes);
        if !bytes.is_empty() {
            // SAFETY: the range is inside the buffer, and small enough.
            unsafe { self.device.raw().cmd_update_buffer(self.raw, *to.raw, offset, bytes) };
        }
    }

    pub(crate) fn clear(&self, buffer: &Buffer) {
        self.fill(buffer, 0..buffer.bytes / 4, 0);
    }

    /// Sets each of these words.
    pub(crate) fn fill(&self, buffer: &Buffer, words: Range<u64>, value: u32) {
        assert!(4 * words.end <= buffer.bytes);
        if !words.is_empty() {
            let (offset, bytes) = (4 * words.start, 4 * (words.end - words.start));
            // SAFETY: the range is of whole words, inside the buffer.
            unsafe {
                self.device.raw().cmd_fill_buffer(self.raw, *buffer.raw, offset, bytes, value)
            };
        }
    }

    pub(crate) fn bind(&self, pipeline: &Pipeline, set: &DescriptorSet) {
        let (device, point) = (self.device.raw(), pipeline.bind_point);
        // SAFETY: the set was made by this pipeline.
        unsafe {
            device.cmd_bind_pipeline(self.raw, point, **pipeline.raw);
            device.cmd_bind_descriptor_sets(
                self.raw,
                point,
                *pipeline.layout.raw,
                0,
                &[set.raw],
                &[],
            );
        }
    }

    pub(crate) fn push<T: Pod>(&self, pipeline: &Pipeline, constants: &T) {
        const { assert!(size_of::<T>() <= 128) };
        let (layout, bytes) = (&pipeline.layout, bytemuck::bytes_of(constants));
        // SAFETY: every layout has 128 bytes of push constants for all its stages.
        unsafe {
            self.device.raw().cmd_push_constants(self.raw, *layout.raw, layout.stages, 0, bytes)
        };
    }

    pub(crate) fn dispatch(&self, groups: u32) {
        self.dispatch_grid([groups, 1]);
    }

    pub(crate) fn dispatch_grid(&self, [x, y]: [u32; 2]) {
        let [most_x, most_y, _] = self.device.shared.limits.max_compute_work_group_count;
        assert!(x <= most_x && y <= most_y);
        // SAFETY: a compute pipeline is bound, and the counts are within the limits.
        unsafe { self.device.raw().cmd_dispatch(self.raw, x, y, 1) };
    }

    pub(crate) fn dispatch_indirect(&self, arguments: &Buffer, offset: usize) {
        // SAFETY: a compute pipeline is bound, and the shader that wrote the counts folded them.
        unsafe { self.device.raw().cmd_dispatch_indirect(self.raw, *arguments.raw, offset as u64) };
    }
}
