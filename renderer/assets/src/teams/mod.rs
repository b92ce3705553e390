//! The teams' names, colours and art, and the pattern sheets that are painted from them.

use bytemuck::{Pod, Zeroable};

use crate::image::TextureArray;

/// The art for every pattern of a catalogue, ready for the GPU.
#[derive(Clone, Debug, PartialEq)]
pub struct PatternSheets {
    /// One per row of the catalogue's patterns.
    pub rows: Vec<PatternRow>,
    /// One [`Panel`](crate::figure::Panel) per layer, with all its mips. sRGB, with alpha
    /// premultiplied in linear light: `paint = art.rgb + palette * (1 - art.a)`.
    /// Sample it clamped to the edge, and take no art outside 0 to 1.
    pub art: TextureArray,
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
