//! Commands that a host records and our own frame does not, for the tests that play a host.

use ash::vk::{self, ImageLayout as Layout};

use super::{Commands, Image, ImageState};

impl Commands<'_> {
    /// Clears the depth attachment of the open render pass, which is this image.
    pub(crate) fn clear_depth(&self, image: &Image, depth: f32) {
        let depth_stencil = vk::ClearDepthStencilValue { depth, stencil: 0 };
        let clear = vk::ClearAttachment::default()
            .aspect_mask(image.aspect)
            .clear_value(vk::ClearValue { depth_stencil });
        let [width, height] = image.size();
        let area = vk::ClearRect::default().rect(vk::Extent2D { width, height }.into());
        // SAFETY: a pass is open, and the area is that of its depth attachment.
        unsafe {
            self.device.raw().cmd_clear_attachments(self.raw, &[clear], &[area.layer_count(1)])
        };
    }

    /// Averages each pixel's samples into an image of the same size and format.
    pub(crate) fn resolve(&self, from: &Image, to: &Image) {
        self.transition(&[(from, ImageState::CopySource), (to, ImageState::CopyTarget)]);
        let layers = from.region(0).image_subresource;
        let region = vk::ImageResolve::default().src_subresource(layers).dst_subresource(layers);
        // SAFETY: both images were just put in these layouts, and hold the region.
        unsafe {
            self.device.raw().cmd_resolve_image(
                self.raw,
                *from.raw,
                Layout::TRANSFER_SRC_OPTIMAL,
                *to.raw,
                Layout::TRANSFER_DST_OPTIMAL,
                &[region.extent(from.extent)],
            );
        }
    }
}
