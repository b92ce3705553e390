//! Packing tiles into pages.
//!
//! Each tile has a cell of whole [`BLOCK`]s, and a gutter of half a block that repeats its edge.
//! A block is one texel of the last mip, so in no mip does a texel, or a bilinear sample within the
//! tile, reach another cell.

mod maps;
mod palettes;

use std::borrow::Cow;

use glam::{UVec2, Vec2, Vec3, uvec2};
use rayon::prelude::*;

use super::BakeError;
use crate::coverage;
use crate::figure::Tile;
use crate::image::{Encoding, Image, Texel, linear};

const MIPS: usize = 6;
const BLOCK: u32 = 1 << (MIPS - 1);
const GUTTER: u32 = BLOCK / 2;
const LARGEST_TILE: u32 = 1024;
const LARGEST_PAGE: u32 = 8192;
/// An atlas of more texels is block-compressed. Plain, this many take 168 MB.
const MOST_PLAIN_TEXELS: u64 = 10 << 20;
/// The roughness of the hulls, which is that of cloth.
const PLAIN_ROUGHNESS: f32 = 0.8;
const THUMBNAIL_SHRINK: u32 = 8;
const SKIN_ROUGHNESS: f32 = 0.6;
/// In texels. Portraits share a tile, and mix only in mips where a head is smaller than a pixel or two.
pub const PORTRAIT_SIDE: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Cell {
    page: u32,
    corner: UVec2,
}

/// The source's tiles, the hulls' ramp and their portraits, each with its place in the atlas.
pub struct Tiles {
    tiles: Vec<Tile>,
    thumbnails: Vec<Thumbnail>,
    cells: Vec<Cell>,
    side: u32,
}

/// A tile about as a coarse LOD shows it, ready for [`Tiles::look`].
struct Thumbnail {
    size: UVec2,
    texels: Vec<(Vec3, f32, f32)>,
}

impl Thumbnail {
    fn of(tile: &Tile) -> Self {
        let small = |map, encoding| {
            let mut map: Cow<Image> = Cow::Borrowed(map);
            while map.width.min(map.height) >= 64 && map.width * THUMBNAIL_SHRINK > size(tile).x {
                map = Cow::Owned(map.halved(encoding));
            }
            map
        };
        let (colour, orm) =
            (small(&tile.colour, Encoding::Srgb), small(&tile.orm, Encoding::Linear));
        let texel = |(&[r, g, b, painted], &[occlusion, ..]): (&Texel, &Texel)| {
            ([r, g, b].map(linear).into(), f32::from(occlusion) / 255.0, f32::from(painted) / 255.0)
        };
        let texels = colour.texels.iter().zip(&orm.texels).map(texel).collect();
        Self { size: uvec2(colour.width, colour.height), texels }
    }
}

impl Tiles {
    /// Lays the tiles out, after halving each if `halve` is set. Equal tiles share a cell.
    pub fn arrange(mut tiles: Vec<Tile>, halve: bool, models: usize) -> Result<Self, BakeError> {
        if let Some(tile) = tiles.iter().position(|tile| !well_formed(tile)) {
            return Err(BakeError::Tile { tile });
        }
        for tile in tiles.iter_mut().filter(|tile| !tile.cut_out) {
            tile.orm.texels.iter_mut().for_each(|texel| texel[3] = u8::MAX);
        }
        for tile in tiles.iter_mut().filter(|tile| halve && size(tile).min_element() >= 2 * BLOCK) {
            tile.colour = tile.colour.halved(Encoding::Srgb);
            tile.normal = tile.normal.halved(Encoding::Linear);
            let share = tile.cut_out.then(|| coverage::share(&tile.orm));
            tile.orm = tile.orm.halved(Encoding::Linear);
            share.into_iter().for_each(|share| coverage::restore(&mut tile.orm, share));
        }
        let mut arranged = Self::lay_out(tiles, models);
        if arranged.is_compressed() {
            arranged.tiles.truncate(arranged.given());
            arranged.tiles.par_iter_mut().for_each(palettes::enlarge);
            arranged = Self::lay_out(arranged.tiles, models);
        }
        arranged.thumbnails = arranged.tiles.par_iter().map(Thumbnail::of).collect();
        Ok(arranged)
    }

    /// Still without thumbnails.
    fn lay_out(mut tiles: Vec<Tile>, models: usize) -> Self {
        tiles.push(ramp());
        let first_equal = |tile| tiles.iter().position(|other| other == tile).unwrap_or(0);
        let mut originals: Vec<usize> = tiles.iter().map(first_equal).collect();
        originals.push(tiles.len());
        tiles.push(blank_portraits(models));
        let mut order: Vec<usize> = (0..tiles.len()).filter(|&n| originals[n] == n).collect();
        order.sort_by_key(|&tile| std::cmp::Reverse((size(&tiles[tile]).y, size(&tiles[tile]).x)));
        let widest = tiles.iter().map(|tile| cell_size(tile).max_element()).fold(BLOCK, u32::max);
        let layouts = (widest..=LARGEST_PAGE).step_by(BLOCK as usize);
        let (side, cells) = layouts
            .map(|side| (side, shelve(&tiles, &order, side)))
            .min_by_key(|(side, cells)| (pages(cells) > 8, u64::from(side * side) * pages(cells)))
            .unwrap_or_default();
        let cells = originals.iter().map(|&tile| cells[tile]).collect();
        Self { thumbnails: Vec::new(), cells, tiles, side }
    }

    /// How many tiles the source gave.
    pub fn given(&self) -> usize {
        self.tiles.len() - 2
    }

    /// A flat white tile, to which the palette applies by the share that `u` gives.
    pub fn ramp(&self) -> u16 {
        self.given() as u16
    }

    /// The tile that holds a portrait of each model.
    pub fn portraits(&self) -> u16 {
        self.ramp() + 1
    }

    /// From a place in a model's portrait to its place among all of them.
    pub fn portrait_uv(&self, model: usize, uv: Vec2) -> Vec2 {
        let side = PORTRAIT_SIDE as f32;
        let inside = (uv * side).clamp(Vec2::splat(0.5), Vec2::splat(side - 0.5));
        let sheet = size(&self.tiles[usize::from(self.portraits())]);
        (self.portrait_corner(model).as_vec2() + inside) / sheet.as_vec2()
    }

    pub fn set_portrait(&mut self, model: usize, portrait: &Image) {
        let (corner, tile) = (self.portrait_corner(model), usize::from(self.portraits()));
        let sheet = &mut self.tiles[tile].colour;
        for (y, row) in (corner.y..).zip(portrait.texels.chunks(PORTRAIT_SIDE as usize)) {
            sheet.texels[(y * sheet.width + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
    }

    fn portrait_corner(&self, model: usize) -> UVec2 {
        let across = size(&self.tiles[usize::from(self.portraits())]).x / PORTRAIT_SIDE;
        uvec2(model as u32 % across, model as u32 / across) * PORTRAIT_SIDE
    }

    /// A tile's linear colour and its occlusion at a place, and how much the palette applies there.
    pub fn look(&self, tile: u16, uv: Vec2) -> (Vec3, f32, f32) {
        let Thumbnail { size, texels } = &self.thumbnails[usize::from(tile)];
        let at = (uv * size.as_vec2()).as_uvec2().min(*size - 1);
        texels[(at.y * size.x + at.x) as usize]
    }

    /// Like [`Self::look`], at the tile's full size and without occlusion.
    pub fn look_closely(&self, tile: u16, uv: Vec2) -> (Vec3, f32) {
        let [red, green, blue, painted] = texel_at(&self.tiles[usize::from(tile)].colour, uv);
        ([red, green, blue].map(linear).into(), f32::from(painted) / 255.0)
    }

    pub fn is_cut_out(&self, tile: u16) -> bool {
        self.tiles[usize::from(tile)].cut_out
    }

    /// Whether a place in a tile passes the alpha test.
    pub fn covers(&self, tile: u16, uv: Vec2) -> bool {
        texel_at(&self.tiles[usize::from(tile)].orm, uv)[3] >= coverage::CUTOFF
    }

    /// The page of a place in a tile, and its UV there.
    pub fn place(&self, tile: u16, uv: Vec2) -> (u32, Vec2) {
        let (cell, tile) = (self.cells[usize::from(tile)], &self.tiles[usize::from(tile)]);
        let inside = uv.clamp(Vec2::ZERO, Vec2::ONE) * size(tile).as_vec2();
        (cell.page, ((cell.corner + GUTTER).as_vec2() + inside) / self.side as f32)
    }

    fn is_compressed(&self) -> bool {
        u64::from(self.side * self.side) * pages(&self.cells) > MOST_PLAIN_TEXELS
    }
}

fn ramp() -> Tile {
    const WIDTH: u32 = 256;
    let Tile { normal, orm, .. } = Tile::plain(PLAIN_ROUGHNESS);
    let wide = |map: Image| Image::from_fn(WIDTH, 1, |_, _| map.texels[0]);
    let colour = Image::from_fn(WIDTH, 1, |x, _| [255, 255, 255, x as u8]);
    Tile::new(colour, wide(normal), wide(orm))
}

fn blank_portraits(models: usize) -> Tile {
    let side = PORTRAIT_SIDE * (models.max(1) as f32).sqrt().ceil() as u32;
    let Tile { colour, normal, orm, .. } = Tile::plain(SKIN_ROUGHNESS);
    let [colour, normal, orm] =
        [colour, normal, orm].map(|map| Image::from_fn(side, side, |_, _| map.texels[0]));
    Tile::new(colour, normal, orm)
}

fn texel_at(map: &Image, uv: Vec2) -> Texel {
    let size = uvec2(map.width, map.height);
    let at = (uv * size.as_vec2()).as_uvec2().min(size - 1);
    map.at(at.x, at.y)
}

fn size(tile: &Tile) -> UVec2 {
    uvec2(tile.colour.width, tile.colour.height)
}

fn cell_size(tile: &Tile) -> UVec2 {
    (size(tile) + 2 * GUTTER).map(|side| side.next_multiple_of(BLOCK))
}

fn pages(cells: &[Cell]) -> u64 {
    cells.iter().map(|cell| u64::from(cell.page) + 1).max().unwrap_or(1)
}

fn well_formed(tile: &Tile) -> bool {
    let matches = |map: &Image| {
        uvec2(map.width, map.height) == size(tile)
            && map.texels.len() == (map.width * map.height) as usize
    };
    size(tile).min_element() >= 1
        && size(tile).max_element() <= LARGEST_TILE
        && [&tile.colour, &tile.normal, &tile.orm].into_iter().all(matches)
}

/// Sets the tiles of `order`, tallest first, side by side on shelves.
fn shelve(tiles: &[Tile], order: &[usize], side: u32) -> Vec<Cell> {
    let mut cells = vec![Cell::default(); tiles.len()];
    let (mut next, mut shelf_height) = (Cell::default(), 0);
    for &tile in order {
        let size = cell_size(&tiles[tile]);
        if next.corner.x + size.x > side {
            next.corner = uvec2(0, next.corner.y + std::mem::take(&mut shelf_height));
        }
        if next.corner.y + size.y > side {
            next = Cell { page: next.page + 1, corner: UVec2::ZERO };
        }
        cells[tile] = next;
        next.corner.x += size.x;
        shelf_height = shelf_height.max(size.y);
    }
    cells
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn tile(shade: u8, width: u32, height: u32) -> Tile {
        let map = Image::from_fn(width, height, |_, _| [shade; 4]);
        Tile::new(map.clone(), map.clone(), map)
    }

    #[test]
    fn no_bilinear_sample_of_any_mip_meets_another_tile() -> Result<(), BakeError> {
        let sizes = [(256, 256), (100, 37), (1, 1), (64, 128), (33, 200), (128, 128), (32, 32)];
        let shade = |index: u16| 30 * index as u8 + 20;
        let given = (0..).zip(sizes).map(|(index, (w, h))| tile(shade(index), w, h));
        let tiles = Tiles::arrange(given.collect(), false, 0)?;
        let texture = tiles.atlas().colour;
        assert_eq!(texture.mips.len(), MIPS);
        for index in 0..sizes.len() as u16 {
            for uv in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
                let (page, uv) = tiles.place(index, uv);
                for (mip, texels) in texture.mips.iter().enumerate() {
                    let side = texture.side >> mip;
                    let centre = uv * side as f32 - 0.5;
                    // Every texel whose weight would be a thousandth or more.
                    let [low, high] = [(centre + 1e-3).floor(), (centre - 1e-3).ceil()];
                    for at in [low, high, vec2(low.x, high.y), vec2(high.x, low.y)] {
                        let at = (page * side + at.y as u32) * side + at.x as u32;
                        assert_eq!(texels[at as usize], [shade(index); 4], "{index} in mip {mip}");
                    }
                }
            }
        }
        Ok(())
    }

    #[test]
    fn equal_tiles_share_a_cell() -> Result<(), BakeError> {
        let tiles =
            Tiles::arrange(vec![tile(9, 64, 64), tile(8, 64, 64), tile(9, 64, 64)], false, 0)?;
        assert_eq!(tiles.place(0, Vec2::ONE), tiles.place(2, Vec2::ONE));
        assert_ne!(tiles.place(0, Vec2::ONE), tiles.place(1, Vec2::ONE));
        Ok(())
    }
}
