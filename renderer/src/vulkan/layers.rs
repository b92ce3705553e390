//! Recording: replacing one layer of a texture.

use super::{Buffer, Commands, Image, Use};

impl Commands<'_> {
    /// `mips` has a buffer for each of the texture's levels, which outlives these commands.
    pub(crate) fn replace_layer(&self, texture: &Image, layer: u32, mips: &[Buffer]) {
        self.transition(&[(texture, Use::CopyTarget)]);
        for (level, buffer) in (0..).zip(mips) {
            let (mut region, (layout, ..)) = (texture.region(level), Use::CopyTarget.state());
            assert!(layer < region.image_subresource.layer_count);
            region.image_subresource =
                region.image_subresource.base_array_layer(layer).layer_count(1);
            let device = self.device.raw();
            // SAFETY: the texture is in that layout and has that layer, and the buffer holds a level.
            unsafe {
                device.cmd_copy_buffer_to_image(
                    self.raw,
                    *buffer.raw,
                    *texture.raw,
                    layout,
                    &[region],
                )
            };
        }
        self.transition(&[(texture, Use::Sampled)]);
    }
}
