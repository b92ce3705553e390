//! A material's maps as one tile. Tiles neither repeat nor transform, so both are drawn into it.

use std::borrow::Cow;

use glam::{UVec2, Vec2, Vec3, Vec4, uvec2, vec2};

use super::dyes::Dye;
use crate::coverage;
use crate::figure::Tile;
use crate::image::{Encoding, Image, Texel, linear, srgb};
use crate::import::scene::{Map, Material, Wrap};

const LARGEST_SIDE: u32 = 1024;
/// A picture is halved while it has more texels than this for each of its tile's.
const MOST_EXCESS: f32 = 1.5;

/// The stretch of a mesh's UVs that a tile covers.
#[derive(Clone, Copy)]
pub struct Window {
    low: Vec2,
    size: Vec2,
}

impl Window {
    /// The unit square if that is enough, so that models with one texture share one tile.
    pub fn over(uvs: &[Vec2]) -> Self {
        let tight = Self::around(uvs);
        let cell = (tight.low + 0.002).floor();
        let fits = (tight.low + tight.size - cell).max_element() <= 1.002;
        if fits { Self { low: cell, size: Vec2::ONE } } else { tight }
    }

    /// No more than they need.
    pub fn around(uvs: &[Vec2]) -> Self {
        let bounds = (Vec2::MAX, Vec2::MIN);
        let (low, high) = uvs.iter().fold(bounds, |(low, high), &uv| (low.min(uv), high.max(uv)));
        Self { low, size: (high - low).clamp(Vec2::splat(1e-3), Vec2::splat(1e6)) }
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
pub fn paint(material: &Material, window: Window, dye: Option<&Dye>, cut_out: bool) -> Tile {
    let alpha = cut_out.then(|| alpha_map(material)).flatten();
    let maps = material.maps().into_iter().flatten().chain(&alpha);
    let wanted = maps.map(|map| texels_across(map, window));
    let size = wanted.fold(Vec2::splat(4.0), Vec2::max).round().as_uvec2();
    let size = size.min(UVec2::splat(LARGEST_SIDE));
    let draw = |map: &Option<Map>, encoding, otherwise: Texel| match map {
        Some(map) => resample(map, window, size, encoding),
        None => Image::from_fn(size.x, size.y, |_, _| otherwise),
    };

    // Clear texels are often black, and filtering would darken what is beside them.
    let has_own_alpha = material.cutoff > 0.0 && material.opacity_map.is_none();
    let bled = material.colour_map.clone().map(|mut map| {
        if has_own_alpha && map.image.texels.iter().any(|texel| texel[3] < u8::MAX) {
            let is_shown = |texel: &Texel| decode(*texel).w * material.colour.w >= material.cutoff;
            let shown = Vec::from_iter(map.image.texels.iter().map(is_shown));
            map.image = coverage::bled(&map.image, &shown).into();
        }
        map
    });
    let mut colour = draw(&bled, Encoding::Srgb, [255; 4]);
    let alpha = alpha.map(|map| draw_alpha(&map, window, size));
    if let Some(alpha) = alpha.as_ref().filter(|_| !has_own_alpha) {
        let shown = alpha.texels.iter().map(|texel| texel[3] >= coverage::CUTOFF);
        colour = coverage::bled(&colour, &Vec::from_iter(shown));
    }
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
        let shade = scaled(255 - texel[0], material.occlusion_strength);
        *texel = [255 - shade, rough, metal, 255];
    }
    for (texel, alpha) in orm.texels.iter_mut().zip(alpha.iter().flat_map(|it| &it.texels)) {
        texel[3] = alpha[3];
    }
    let mut normal = draw(&material.normal_map, Encoding::Linear, [128, 128, 255, 255]);
    normal.texels.iter_mut().for_each(|texel| *texel = tilted(*texel, material.normal_scale));
    Tile { cut_out: alpha.is_some(), ..Tile::new(colour, normal, orm) }
}

fn tilted([red, green, blue, _]: Texel, scale: f32) -> Texel {
    if scale == 1.0 {
        return [red, green, blue, 255];
    }
    let normal = Vec3::from([red, green, blue].map(f32::from)) / 127.5 - 1.0;
    let normal = (normal * Vec3::new(scale, scale, 1.0)).normalize_or(Vec3::Z);
    let [red, green, blue] = (normal * 127.5 + 128.0).to_array().map(|channel| channel as u8);
    [red, green, blue, 255]
}

/// A material's alpha alone, moved so that its cutoff is the pack's.
fn alpha_map(material: &Material) -> Option<Map> {
    let (map, channel, factor) = match &material.opacity_map {
        Some(map) => (map, 1, 1.0),
        None => (material.colour_map.as_ref()?, 3, material.colour.w),
    };
    let cutoff = material.cutoff / factor;
    let moved: [u8; 256] = std::array::from_fn(|alpha| match alpha as f32 / 255.0 {
        under if under < cutoff => (127.0 * under / cutoff) as u8,
        over => 255 - (127.0 * (1.0 - over) / (1.0 - cutoff)) as u8,
    });
    let texels = map.image.texels.iter().map(|texel| [0, 0, 0, moved[usize::from(texel[channel])]]);
    Some(Map { image: Image { texels: texels.collect(), ..*map.image }.into(), ..map.clone() })
}

/// Like [`resample`], but thin strands are not averaged away.
fn draw_alpha(map: &Map, window: Window, size: UVec2) -> Image {
    let mut drawn = resample(map, window, size, Encoding::Linear);
    if (texels_across(map, window) / size.as_vec2()).min_element() > MOST_EXCESS {
        // Odd, so that the samples do not keep step with the strands.
        let share = coverage::share(&sample(map, &map.image, window, size | 1));
        coverage::restore(&mut drawn, share);
    }
    drawn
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
    while excess > MOST_EXCESS && image.width.min(image.height) > 1 {
        (image, excess) = (Cow::Owned(image.halved(encoding)), excess / 2.0);
    }
    sample(map, &image, window, size)
}

fn sample(map: &Map, image: &Image, window: Window, size: UVec2) -> Image {
    let step = window.size / size.as_vec2();
    Image::from_fn(size.x, size.y, |x, y| {
        nearest(map, image, window.low + (uvec2(x, y).as_vec2() + 0.5) * step)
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
