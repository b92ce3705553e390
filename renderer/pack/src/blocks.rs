//! Block compression of texture arrays.

use bytemuck::{cast_slice, cast_slice_mut};
use rayon::prelude::*;
use texpresso::{Algorithm, COLOUR_WEIGHTS_UNIFORM, Format, Params};

use crate::image::{Packing, Texel, TextureArray};

/// Texels along a block's side.
const BLOCK: usize = 4;

impl Packing {
    fn format(self) -> Option<Format> {
        match self {
            Self::Plain => None,
            Self::Bc1 => Some(Format::Bc1),
            Self::Bc3 => Some(Format::Bc3),
            Self::Bc5 => Some(Format::Bc5),
        }
    }
}

impl TextureArray {
    /// The length that this level of [`Self::mips`] must have.
    pub fn mip_len(&self, mip: usize) -> usize {
        let side = self.side.checked_shr(mip as u32).unwrap_or(0) as usize;
        let packed = |format: Format| format.compressed_size(side, side) / size_of::<Texel>();
        self.packing.format().map_or(side * side, packed) * self.layers as usize
    }

    /// One texel of a layer of the finest mip.
    pub fn texel(&self, layer: usize, x: usize, y: usize) -> Texel {
        let side = self.side as usize;
        let Some(format) = self.packing.format() else {
            return self.mips[0][(layer * side + y) * side + x];
        };
        let (across, size) = (side.div_ceil(BLOCK), format.block_size());
        let bytes: &[u8] = cast_slice(&self.mips[0]);
        let block = (layer * across + y / BLOCK) * across + x / BLOCK;
        decode(format, &bytes[block * size..][..size])[y % BLOCK * BLOCK + x % BLOCK]
    }

    /// One layer of one mip, as plain texels.
    pub fn layer(&self, mip: usize, layer: usize) -> Vec<Texel> {
        let (side, len) = (self.side as usize >> mip, self.mip_len(mip) / self.layers as usize);
        let stored = &self.mips[mip][layer * len..][..len];
        let Some(format) = self.packing.format() else { return stored.to_vec() };
        let (across, mut texels) = (side.div_ceil(BLOCK), vec![[0; 4]; side * side]);
        let bytes: &[u8] = cast_slice(stored);
        for (at, block) in bytes.chunks(format.block_size()).enumerate() {
            let places = places(side, at % across, at / across).into_iter();
            // Backward, so that a texel at the edge is written last by its own place.
            for (place, texel) in places.zip(decode(format, block)).rev() {
                texels[place] = texel;
            }
        }
        texels
    }

    /// The same as plain texels, for a device that cannot sample blocks.
    pub fn unpacked(&self) -> Self {
        let mip = |mip| {
            let layers = (0..self.layers as usize).into_par_iter();
            layers.map(|layer| self.layer(mip, layer)).collect::<Vec<_>>().concat()
        };
        Self { mips: (0..self.mips.len()).map(mip).collect(), packing: Packing::Plain, ..*self }
    }

    /// Compresses an array of plain texels.
    pub fn packed(self, packing: Packing) -> Self {
        let Some(format) = packing.format() else { return self };
        let mut packed = Self { mips: Vec::new(), packing, ..self };
        for (mip, texels) in self.mips.iter().enumerate() {
            let side = self.side as usize >> mip;
            let across = side.div_ceil(BLOCK);
            let mut blocks = vec![[0; 4]; packed.mip_len(mip)];
            let rows = cast_slice_mut(&mut blocks).par_chunks_mut(across * format.block_size());
            rows.enumerate().for_each(|(row, blocks)| {
                let layer = &texels[row / across * side * side..];
                let texels = |x| places(side, x, row % across).map(|place| layer[place]);
                pack_row(format, (0..across).map(texels), blocks);
            });
            packed.mips.push(blocks);
        }
        packed
    }
}

/// Only normals are kept in two channels, and they get their third back.
fn decode(format: Format, block: &[u8]) -> [Texel; BLOCK * BLOCK] {
    let whole = |[red, green, ..]: Texel| {
        let [x, y] = [red, green].map(|channel| f32::from(channel) / 127.5 - 1.0);
        [red, green, ((1.0 - x * x - y * y).max(0.0).sqrt() * 127.5 + 128.0) as u8, 255]
    };
    let texels = format.decompress_block(block);
    if matches!(format, Format::Bc5) { texels.map(whole) } else { texels }
}

/// Where a block's texels are in a layer. Those past its edge repeat the last.
fn places(side: usize, x: usize, y: usize) -> [usize; BLOCK * BLOCK] {
    let within = |block: usize, step: usize| (block * BLOCK + step).min(side - 1);
    std::array::from_fn(|at| within(y, at / BLOCK) * side + within(x, at % BLOCK))
}

/// Atlases are full of flat stretches, so a block like the one before it is copied.
fn pack_row(format: Format, blocks: impl Iterator<Item = [Texel; 16]>, into: &mut [u8]) {
    let (algorithm, weights) = (Algorithm::RangeFit, COLOUR_WEIGHTS_UNIFORM);
    let params = Params { algorithm, weights, ..Params::default() };
    let (mut last, mut bytes) = (None, [0; 16]);
    let bytes = &mut bytes[..format.block_size()];
    for (texels, into) in blocks.zip(into.chunks_mut(format.block_size())) {
        if last.replace(texels) != Some(texels) {
            format.compress_block_masked(texels, 0xffff, params, bytes);
        }
        into.copy_from_slice(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::{Encoding, Image};

    #[test]
    fn every_layer_and_odd_sized_mip_comes_back_nearly_as_it_was() {
        let layer = |shift: u32| {
            Image::from_fn(40, 40, |x, y| [x + 2 * y + shift, x + 2 * y, 90, 255].map(|c| c as u8))
        };
        let plain = TextureArray::from_layers(vec![layer(0), layer(120)], 4, Encoding::Linear);
        for (packing, channels, ratio) in
            [(Packing::Bc1, 4, 8), (Packing::Bc3, 4, 4), (Packing::Bc5, 2, 4)]
        {
            let packed = plain.clone().packed(packing);
            assert_eq!(packed.texel(1, 13, 22), packed.layer(0, 1)[22 * 40 + 13]);
            assert_eq!(packed.mips[0].len() * ratio, plain.mips[0].len());
            for (was, is) in plain.mips.concat().iter().zip(packed.unpacked().mips.concat()) {
                assert!((0..channels).all(|c| was[c].abs_diff(is[c]) <= 20), "{was:?} {is:?}");
            }
        }
    }
}
