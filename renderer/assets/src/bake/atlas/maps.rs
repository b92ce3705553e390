//! From tiles in their cells to the atlas's three maps, with their mips.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use stadium_profiling::profile;

use super::{Cell, GUTTER, MIPS, Tiles, cell_size, pages};
use crate::coverage;
use crate::figure::Tile;
use crate::image::{Encoding, Image, Packing, TextureArray};
use crate::pack::Atlas;

impl Tiles {
    pub fn atlas(&self) -> Atlas {
        profile!("bake atlas");
        let (compressed, cut_outs) = (self.is_compressed(), self.tiles.iter().any(|it| it.cut_out));
        let [colour, normal, orm] = Atlas::packings(compressed);
        let orm = if compressed && cut_outs { Atlas::PACKING_WITH_COVERAGE } else { orm };
        let mips = |page, map: fn(&Tile) -> &Image, encoding| {
            TextureArray::from_layers(vec![self.page(page, map)], MIPS, encoding)
        };
        let colour = || self.stack(colour, |page| mips(page, |it| &it.colour, Encoding::Srgb));
        let normal = || self.stack(normal, |page| mips(page, |it| &it.normal, Encoding::Linear));
        let orm = || {
            self.stack(orm, |page| self.covering(page, mips(page, |it| &it.orm, Encoding::Linear)))
        };
        let (colour, (normal, orm)) = rayon::join(colour, || rayon::join(normal, orm));
        Atlas { colour, normal, orm }
    }

    fn on_page(&self, page: u32) -> impl Iterator<Item = (&Tile, &Cell)> {
        self.tiles.iter().zip(&self.cells).filter(move |(_, cell)| cell.page == page)
    }

    fn page(&self, page: u32, map: fn(&Tile) -> &Image) -> Image {
        let mut image = Image::from_fn(self.side, self.side, |_, _| [0; 4]);
        for (tile, cell) in self.on_page(page) {
            let (map, extent) = (map(tile), cell_size(tile));
            for y in 0..extent.y {
                let from = y.saturating_sub(GUTTER).min(map.height - 1) * map.width;
                let from = &map.texels[from as usize..][..map.width as usize];
                let to = (cell.corner.y + y) * self.side + cell.corner.x;
                let row = &mut image.texels[to as usize..][..extent.x as usize];
                let (before, rest) = row.split_at_mut(GUTTER as usize);
                before.fill(from[0]);
                rest.fill(from[from.len() - 1]);
                rest[..from.len()].copy_from_slice(from);
            }
        }
        image
    }

    /// A page of the ORM map, with each cut-out covering as much in every mip as in the first.
    fn covering(&self, page: u32, mut orm: TextureArray) -> TextureArray {
        let mut done = FxHashSet::default();
        let cut_outs =
            self.on_page(page).filter(|(tile, it)| tile.cut_out && done.insert(it.corner));
        for (tile, cell) in cut_outs {
            let mut share = None;
            for (mip, texels) in orm.mips.iter_mut().enumerate() {
                let (corner, extent) = (cell.corner >> mip as u32, cell_size(tile) >> mip as u32);
                let at = |x, y| ((corner.y + y) * (self.side >> mip) + corner.x + x) as usize;
                let mut own = Image::from_fn(extent.x, extent.y, |x, y| texels[at(x, y)]);
                match share {
                    Some(share) => coverage::restore(&mut own, share),
                    None => share = Some(coverage::share(&own)),
                }
                for (y, row) in (0..).zip(own.texels.chunks(extent.x as usize)) {
                    texels[at(0, y)..][..row.len()].copy_from_slice(row);
                }
            }
        }
        orm
    }

    fn stack(&self, packing: Packing, page: impl Fn(u32) -> TextureArray + Sync) -> TextureArray {
        let stack = |mut stack: TextureArray, page: TextureArray| {
            stack.layers += 1;
            stack.mips.iter_mut().zip(page.mips).for_each(|(mip, more)| mip.extend(more));
            stack
        };
        (0..pages(&self.cells) as u32)
            .into_par_iter()
            .map(|number| page(number).packed(packing))
            .collect::<Vec<_>>()
            .into_iter()
            .reduce(stack)
            .unwrap_or_default()
    }
}
