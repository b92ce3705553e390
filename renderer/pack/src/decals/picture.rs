//! A decal's texture.

use crate::image::{Encoding, Image, TextureArray};

/// A square picture with all its mips: sRGB, with alpha premultiplied in linear light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecalPicture(TextureArray);

impl DecalPicture {
    /// Its width and height in texels.
    pub const SIDE: u32 = 256;

    /// Makes the mips of a picture that is already premultiplied. `None` if its size is wrong.
    pub fn premultiplied(image: Image) -> Option<Self> {
        let (size, mips) = ([image.width, image.height], Self::SIDE.ilog2() as usize + 1);
        (size == [Self::SIDE; 2] && image.texels.len() == Self::SIDE.pow(2) as usize)
            .then(|| Self(TextureArray::from_layers(vec![image], mips, Encoding::Srgb)))
    }

    /// Finest first, down to one texel.
    pub fn mips(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.0.mips.iter().map(|mip| mip.as_flattened())
    }
}
