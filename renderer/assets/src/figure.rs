//! The baker's input: skinned people at full detail, made by code or read from a file.
//!
//! Space is the person's own, at rest: metres, +Y up, facing +Z, origin on the floor.
//! Every UV has (0, 0) at the top left of its image. A pixel's albedo is, in linear light,
//!
//! ```text
//! paint  = the pattern's art laid over the palette's colour
//! albedo = tile colour * vertex tint * mix(white, paint, tile alpha)
//! ```

pub use stadium_pack::mesh::*;

use crate::image::Image;

/// One model, with every prop that it can hold.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The finest LOD.
    pub mesh: Mesh,
    /// Ready-made bodies that take the place of the last LODs, one each, finest first. Usually
    /// empty. Their props are ignored: those always come from [`Self::mesh`].
    pub coarse: Vec<Mesh>,
    /// Which of the pack's rest skeletons the meshes are bound to.
    pub skeleton: usize,
    /// As many as the model's row of the catalogue says.
    pub palettes: Vec<Palette>,
}

/// The three maps of one surface, all of one size, up to 1024 on a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// sRGB, near white where a palette gives the colour. Alpha is how much the palette and the
    /// pattern apply: at 0 the tile keeps its own colour.
    pub colour: Image,
    /// As in glTF: red points along +u, green toward the top of the image, and
    /// (128, 128, 255) is flat.
    pub normal: Image,
    /// Occlusion, roughness and metalness in red, green and blue, linear. Alpha counts only in a
    /// cut-out.
    pub orm: Image,
    /// Whether its triangles are drawn only where the alpha of [`Self::orm`] is 128 or more, as hair
    /// cards are. That costs time, so give what is solid a tile without it.
    pub cut_out: bool,
}

impl Tile {
    /// A solid one, from its three maps.
    pub fn new(colour: Image, normal: Image, orm: Image) -> Self {
        Self { colour, normal, orm, cut_out: false }
    }

    /// A flat white surface of this roughness.
    pub fn plain(roughness: f32) -> Self {
        let map = |texel| Image::from_fn(4, 4, |_, _| texel);
        Self {
            colour: map([255; 4]),
            normal: map([128, 128, 255, 255]),
            orm: map([255, (roughness * 255.0).round() as u8, 0, 255]),
            cut_out: false,
        }
    }
}
