//! Recording: copies into images.

use std::ops::Range;

use ash::vk::{self, ImageLayout as Layout};

use super::{Buffer, Commands, Image, ImageState};

impl Commands<'_> {
    /// `mips` has a buffer for each of the texture's levels, which outlives these commands.
    pub(crate) fn replace_layers(&self, texture: &Image, layers: Range<u32>, mips: &[Buffer]) {
        self.transition(&[(texture, ImageState::CopyTarget)]);
        for (level, buffer) in (0..).zip(mips) {
            let mut region = texture.region(level);
            let whole = region.image_subresource;
            assert!(layers.end <= whole.layer_count);
            region.image_subresource =
                whole.base_array_layer(layers.start).layer_count(layers.len() as u32);
            // SAFETY: the texture is in that layout and has those layers, which the buffer holds.
            unsafe {
                self.device.raw().cmd_copy_buffer_to_image(
                    self.raw,
                    *buffer.raw,
                    *texture.raw,
                    Layout::TRANSFER_DST_OPTIMAL,
                    &[region],
                )
            };
        }
        self.transition(&[(texture, ImageState::Sampled)]);
    }

    /// Copies the first so many layers of an image into another of the same size and format.
    pub(crate) fn copy_layers(&self, from: &Image, to: &Image, layers: u32) {
        let whole = from.region(0);
        assert!(from.extent == to.extent && layers <= whole.image_subresource.layer_count);
        self.transition(&[(from, ImageState::CopySource), (to, ImageState::CopyTarget)]);
        let layers = whole.image_subresource.layer_count(layers);
        let region = vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers);
        // SAFETY: both images were just put in these layouts, and hold the region.
        unsafe {
            self.device.raw().cmd_copy_image(
                self.raw,
                *from.raw,
                Layout::TRANSFER_SRC_OPTIMAL,
                *to.raw,
                Layout::TRANSFER_DST_OPTIMAL,
                &[region.extent(from.extent)],
            );
        }
    }

    /// Stretches one colour image over another.
    pub(crate) fn stretch(&self, from: &Image, to: &Image) {
        self.transition(&[(to, ImageState::CopyTarget)]);
        self.stretch_onto(from, *to.raw, to.size());
    }

    /// The same onto an image of this size that is ready as a [`ImageState::CopyTarget`].
    pub(super) fn stretch_onto(&self, from: &Image, to: vk::Image, size: [u32; 2]) {
        let corners = |[x, y]: [u32; 2]| {
            [vk::Offset3D::default(), vk::Offset3D { x: x as i32, y: y as i32, z: 1 }]
        };
        let layers = from.region(0).image_subresource;
        let region = vk::ImageBlit::default()
            .src_subresource(layers)
            .src_offsets(corners(from.size()))
            .dst_subresource(layers)
            .dst_offsets(corners(size));
        self.transition(&[(from, ImageState::CopySource)]);
        // SAFETY: both images are in these layouts, and the corners are their own.
        unsafe {
            self.device.raw().cmd_blit_image(
                self.raw,
                *from.raw,
                Layout::TRANSFER_SRC_OPTIMAL,
                to,
                Layout::TRANSFER_DST_OPTIMAL,
                &[region],
                vk::Filter::LINEAR,
            );
        }
    }
}
