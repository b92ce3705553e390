//! Pictures in memory, and stacks of them with mips.

use std::sync::LazyLock;

use rayon::prelude::*;

#[cfg(feature = "png")]
pub use crate::png_file::PngError;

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
        let mut texels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            texels.extend((0..width).map(|x| texel(x, y)));
        }
        Self { width, height, texels }
    }

    /// The texel in column `x` of row `y`.
    pub fn at(&self, x: u32, y: u32) -> Texel {
        self.texels[(y * self.width + x) as usize]
    }

    /// The next mip: half as wide and high, but at least 1. Each texel is the mean of four.
    pub fn halved(&self, encoding: Encoding) -> Self {
        let within = |at: u32, side: u32| [2 * at, (2 * at + 1).min(side - 1)];
        Self::from_fn((self.width / 2).max(1), (self.height / 2).max(1), |x, y| {
            let ([left, right], [top, foot]) = (within(x, self.width), within(y, self.height));
            let block = [(left, top), (right, top), (left, foot), (right, foot)];
            mean(block.map(|(x, y)| self.at(x, y)), encoding)
        })
    }
}

/// The mean of four texels, taken in linear light.
fn mean([a, b, c, d]: [Texel; 4], encoding: Encoding) -> Texel {
    let mut mean = a;
    if a != b || a != c || a != d {
        for (n, channel) in mean.iter_mut().enumerate() {
            *channel = if encoding == Encoding::Srgb && n < 3 {
                srgb((linear(a[n]) + linear(b[n]) + linear(c[n]) + linear(d[n])) / 4.0)
            } else {
                ((u16::from(a[n]) + u16::from(b[n]) + u16::from(c[n]) + u16::from(d[n]) + 2) / 4)
                    as u8
            };
        }
    }
    mean
}

/// What the colour channels' numbers stand for. Alpha is always linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Colours, in sRGB.
    Srgb,
    /// Data such as normals, with no transfer function.
    Linear,
}

/// Parses `#rgb`, `#rrggbb` or `rrggbb`.
pub fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16));
    match *digits.collect::<Option<Vec<_>>>()? {
        [red, green, blue] if text.starts_with('#') => {
            Some([red, green, blue].map(|n| n as u8 * 17))
        }
        [a, b, c, d, e, f] => {
            Some([[a, b], [c, d], [e, f]].map(|[high, low]| (high * 16 + low) as u8))
        }
        _ => None,
    }
}

/// An sRGB value in linear light.
pub fn linear(srgb: u8) -> f32 {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|value| match value as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        })
    });
    TABLE[usize::from(srgb)]
}

/// The sRGB value of linear light from 0 to 1.
pub fn srgb(linear: f32) -> u8 {
    const STEPS: usize = 8191;
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let encode = |step| match step as f32 / STEPS as f32 {
            dark @ ..=0.003_130_8 => dark * 12.92,
            light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
        };
        (0..=STEPS).map(|step| (encode(step) * 255.0).round() as u8).collect()
    });
    TABLE[((linear * STEPS as f32 + 0.5) as usize).min(STEPS)]
}

/// A square 2D array texture with mips, ready to upload.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureArray {
    /// Width and height of the finest mip. Mip `n` has `side >> n`, with no remainder.
    pub side: u32,
    /// At least 1.
    pub layers: u32,
    /// Finest first. Each holds all its layers, one after another. There may be fewer than a
    /// whole chain. If it is packed in blocks, these are the blocks' bytes, four at a time.
    pub mips: Vec<Vec<Texel>>,
    /// How the mips are stored.
    pub packing: Packing,
}

/// How a texture's texels are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// As they are.
    #[default]
    Plain,
    /// Red, green and blue, in half a byte a texel.
    Bc1,
    /// All four channels, in a byte a texel.
    Bc3,
    /// Red and green, in a byte a texel.
    Bc5,
}

impl TextureArray {
    /// Stacks square pictures of one size, and makes `mips` levels of them.
    pub fn from_layers(mut layers: Vec<Image>, mips: usize, encoding: Encoding) -> Self {
        let mut array =
            Self { side: layers[0].width, layers: layers.len() as u32, ..Self::default() };
        for mip in 0..mips {
            if mip > 0 {
                layers = layers.par_iter().map(|layer| layer.halved(encoding)).collect();
            }
            let texels: Vec<&[Texel]> = layers.iter().map(|layer| &layer.texels[..]).collect();
            array.mips.push(texels.concat());
        }
        array
    }
}
