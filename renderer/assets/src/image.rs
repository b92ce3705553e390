//! Pictures in memory, and stacks of them with mips.

/// Red, green, blue and alpha.
pub type Texel = [u8; 4];

/// A picture of 8-bit RGBA texels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// Row by row from the top left.
    pub texels: Vec<Texel>,
}

impl Image {
    /// A picture with `texel(x, y)` in each place.
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> Texel) -> Self {
        let texels = (0..width * height).map(|at| texel(at % width, at / width)).collect();
        Self { width, height, texels }
    }

    /// The texel in column `x` of row `y`.
    pub fn at(&self, x: u32, y: u32) -> Texel {
        self.texels[(y * self.width + x) as usize]
    }
}

/// A square 2D array texture with mips, ready to upload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureArray {
    /// Width and height of the finest mip. Mip `n` has `side >> n`, with no remainder.
    pub side: u32,
    /// At least 1.
    pub layers: u32,
    /// Finest first. Each holds all its layers, one after another. There may be fewer than a
    /// whole chain.
    pub mips: Vec<Vec<Texel>>,
}
