//! A material's maps as one tile. Tiles neither repeat nor transform, so both are drawn into it.

use std::borrow::Cow;

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2, vec2};

use super::dyes::Dye;
use crate::figure::Tile;
use crate::image::{Encoding, Image, Texel, linear, srgb};
use crate::import::scene::{Map, Material, Wrap};

const LARGEST_SIDE: u32 = 1024;

/// The stretch of a mesh's UVs that a tile covers.
#[derive(Clone, Copy)]
pub struct Window {
    low: Vec2,
    size: Vec2,
}

impl Window {
    /// The unit square if that is enough, so that models with one texture share one tile.
    pub fn over(uvs: impl Iterator<Item = Vec2>) -> Self {
        let bounds = (Vec2::MAX, Vec2::MIN);
        let (low, high) = uvs.fold(bounds, |(low, high), uv| (low.min(uv), high.max(uv)));
        let cell = (low + 0.002).floor();
        if (high - cell).max_element() <= 1.002 {
            Self { low: cell, size: Vec2::ONE }
        } else {
            Self { low, size: (high - low).clamp(Vec2::splat(1e-3), Vec2::splat(1e6)) }
        }
    }

    /// From the mesh's UV to the tile's.
    pub fn place(self, uv: Vec2) -> Vec2 {
        ((uv - self.low) / self.size).clamp(Vec2::ZERO, Vec2::ONE)
    }
}

/// A material's linear colour and alpha at a place.
pub fn colour_at(material: &Material, uv: Vec2) -> Vec4 {
    let texel = material.colour_map.as_ref().map(|map| nearest(map, &map.image, uv));
    let mut colour = texel.map_or(Vec4::ONE, decode) * material.colour;
    if let Some(map) = &material.opacity_map {
        colour.w = f32::from(nearest(map, &map.image, uv)[1]) / 255.0;
    }
    colour.clamp(Vec4::ZERO, Vec4::ONE)
}

/// The tile of a material. If it has no colour map the tile is white, and its colour goes in the
/// vertices.
pub fn paint(material: &Material, window: Window, dye: Option<&Dye>) -> Tile {
    let wanted = material.maps().into_iter().flatten().map(|map| texels_across(map, window));
    let size = wanted.fold(Vec2::splat(4.0), Vec2::max).round().as_uvec2();
    let size = size.min(UVec2::splat(LARGEST_SIDE));
    let draw = |map: &Option<Map>, encoding, otherwise: Texel| match map {
        Some(map) => resample(map, window, size, encoding),
        None => Image::from_fn(size.x, size.y, |_, _| otherwise),
    };

    let mut colour = draw(&material.colour_map, Encoding::Srgb, [255; 4]);
    for texel in colour.texels.iter_mut().filter(|_| material.colour_map.is_some()) {
        let own = (decode(*texel) * material.colour).truncate().clamp(Vec3::ZERO, Vec3::ONE);
        let (shade, dyed) = dye.map_or((own, 0.0), |dye| dye.lift(own));
        *texel = [srgb(shade.x), srgb(shade.y), srgb(shade.z), (dyed * 255.0).round() as u8];
    }

    let data = |map| draw(map, Encoding::Linear, [255; 4]);
    let (mut orm, roughness) = (data(&material.occlusion_map), data(&material.roughness_map));
    let rest = roughness.texels.into_iter().zip(data(&material.metalness_map).texels);
    let scaled = |value: u8, factor: f32| (f32::from(value) * factor).round() as u8;
    for (texel, (rough, metal)) in orm.texels.iter_mut().zip(rest) {
        let (rough, metal) =
            (scaled(rough[1], material.roughness), scaled(metal[2], material.metalness));
        *texel = [texel[0], rough, metal, 255];
    }
    let mut normal = draw(&material.normal_map, Encoding::Linear, [128, 128, 255, 255]);
    normal.texels.iter_mut().for_each(|texel| texel[3] = 255);
    Tile { colour, normal, orm }
}

/// How many of a map's texels lie along each side of a window.
fn texels_across(map: &Map, window: Window) -> Vec2 {
    let size = uvec2(map.image.width, map.image.height).as_vec2();
    let along = |axis: Vec2| (map.transform.transform_vector2(axis * window.size) * size).length();
    vec2(along(Vec2::X), along(Vec2::Y))
}

/// Halves the picture until it is about as fine as the tile, and takes the nearest texels of that.
fn resample(map: &Map, window: Window, size: UVec2, encoding: Encoding) -> Image {
    let mut image = Cow::Borrowed(&*map.image);
    let mut excess = (texels_across(map, window) / size.as_vec2()).min_element();
    while excess > 1.5 && image.width.min(image.height) > 1 {
        (image, excess) = (Cow::Owned(image.halved(encoding)), excess / 2.0);
    }
    let step = window.size / size.as_vec2();
    Image::from_fn(size.x, size.y, |x, y| {
        nearest(map, &image, window.low + (uvec2(x, y).as_vec2() + 0.5) * step)
    })
}

fn nearest(map: &Map, image: &Image, uv: Vec2) -> Texel {
    let uv = map.transform.transform_point2(uv);
    let [x, y] = [(0, image.width), (1, image.height)].map(|(axis, side)| {
        let at = match map.wrap[axis] {
            Wrap::Repeat => uv[axis] - uv[axis].floor(),
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => uv[axis],
        };
        ((at * side as f32) as u32).min(side - 1)
    });
    image.at(x, y)
}

fn decode([red, green, blue, alpha]: Texel) -> Vec4 {
    Vec4::new(linear(red), linear(green), linear(blue), f32::from(alpha) / 255.0)
}
