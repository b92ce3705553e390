//! Team art: the pattern sheets that the renderer takes, and with the feature `art`, their painter.

#[cfg(feature = "art")]
mod defaults;
#[cfg(feature = "art")]
mod emblems;
#[cfg(feature = "art")]
mod file;
#[cfg(feature = "art")]
mod identity;
#[cfg(feature = "art")]
mod panels;
#[cfg(feature = "art")]
mod prints;
#[cfg(all(test, feature = "art"))]
mod tests;

use bytemuck::{Pod, Zeroable};

#[cfg(feature = "art")]
pub use self::{file::TeamsError, identity::*};
use crate::image::TextureArray;

/// The art for every pattern of a catalogue, ready for the GPU.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternSheets {
    /// One per row of the catalogue's patterns.
    pub rows: Vec<PatternRow>,
    /// One [`Panel`](crate::mesh::Panel) per layer, with all its mips. sRGB, with alpha
    /// premultiplied in linear light: `paint = art.rgb + palette * (1 - art.a)`.
    /// Sample it clamped to the edge, and take no art outside 0 to 1.
    pub art: TextureArray,
}

impl PatternSheets {
    /// Sheets of art that was painted elsewhere.
    pub fn new(rows: Vec<PatternRow>, art: TextureArray) -> Self {
        Self { rows, art }
    }
}

/// One pattern: 32 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct PatternRow {
    /// The team's first colour, in sRGB, then 255.
    pub primary: [u8; 4],
    /// Its second colour.
    pub secondary: [u8; 4],
    /// The layer of [`PatternSheets::art`] for each panel, by its discriminant.
    pub layers: [u16; 12],
}
