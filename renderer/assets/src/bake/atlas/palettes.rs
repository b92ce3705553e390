//! A compressed block holds only the colours on one line, and a palette texture has a colour of its
//! own in each texel. So before compression each of its texels is given a whole block.

use glam::Vec3;

use super::{LARGEST_TILE, size};
use crate::figure::Tile;
use crate::image::Image;

/// Texels along the side of a compressed block.
const BLOCK: u32 = 4;
/// In steps of sRGB: a colour that is this far off its block's line would come out as another.
const OFF_THE_LINE: f32 = 40.0;

pub fn enlarge(tile: &mut Tile) {
    let [across, down] = size(tile).to_array().map(|side| side.div_ceil(BLOCK));
    let mut blocks = (0..down).flat_map(|y| (0..across).map(move |x| (x, y)));
    if size(tile).max_element() * BLOCK <= LARGEST_TILE
        && blocks.any(|(x, y)| has_many_hues(&tile.colour, x, y))
    {
        for map in [&mut tile.colour, &mut tile.normal, &mut tile.orm] {
            let texel = |x, y| map.at(x / BLOCK, y / BLOCK);
            *map = Image::from_fn(map.width * BLOCK, map.height * BLOCK, texel);
        }
    }
}

fn has_many_hues(map: &Image, x: u32, y: u32) -> bool {
    let colours: [Vec3; (BLOCK * BLOCK) as usize] = std::array::from_fn(|at| {
        let [x, y] = [x * BLOCK + at as u32 % BLOCK, y * BLOCK + at as u32 / BLOCK];
        let [red, green, blue, _] = map.at(x.min(map.width - 1), y.min(map.height - 1));
        [red, green, blue].map(f32::from).into()
    });
    let furthest = |from: Vec3| {
        let order =
            |a: &Vec3, b: &Vec3| a.distance_squared(from).total_cmp(&b.distance_squared(from));
        colours.into_iter().max_by(order).unwrap_or(from)
    };
    let end = furthest(colours[0]);
    let line = (furthest(end) - end).normalize_or_zero();
    colours.iter().any(|&colour| (colour - end).cross(line).length() > OFF_THE_LINE)
}
