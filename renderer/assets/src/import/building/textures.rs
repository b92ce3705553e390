//! A file's colour maps as scenery's textures, which are squares of one size that all repeat.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, Vec4, uvec2, vec2};
use rayon::prelude::*;
use stadium_scenery::Picture;

use crate::image::{Encoding, Image, Texel};
use crate::import::error::Result;
use crate::import::limits::building::TEXTURES;
use crate::import::scene::{Map, Part, Wrap};

const LARGEST_SIDE: u32 = 2048;
/// In all of them together: 128 MiB, and a third more with mips.
const MOST_TEXELS: usize = 1 << 25;
/// A picture that does not repeat is padded with its edge by up to this many times its size.
const MOST_PADDING: f32 = 4.0;

/// An image, and the stretch of its UVs that one texture covers.
struct Layer {
    image: Arc<Image>,
    wrap: [Wrap; 2],
    low: Vec2,
    high: Vec2,
}

pub struct Textures(Vec<Layer>);

impl Textures {
    /// `maps` has each material's map. Only those that a part shows get a layer.
    pub fn new(parts: &[Part], maps: &[Option<&Map>]) -> Result<Self> {
        let mut layers: Vec<Layer> = Vec::new();
        for (part, map) in parts.iter().filter_map(|part| Some((part, maps[part.material]?))) {
            let row = layers.iter().position(|layer| layer.shows(map)).unwrap_or(layers.len());
            if row == layers.len() {
                TEXTURES.check(row + 1)?;
                // A mirrored picture repeats after twice its size.
                let high =
                    Vec2::from(map.wrap.map(|it| if it == Wrap::Mirror { 2.0 } else { 1.0 }));
                layers.push(Layer {
                    image: map.image.clone(),
                    wrap: map.wrap,
                    low: Vec2::ZERO,
                    high,
                });
            }
            let Layer { low, high, .. } = &mut layers[row];
            for axis in (0..2).filter(|&axis| map.wrap[axis] == Wrap::Clamp) {
                for at in part.corners.iter().map(|it| map.transform.transform_point2(it.uv)[axis])
                {
                    low[axis] = low[axis].min(at).max(-MOST_PADDING);
                    high[axis] = high[axis].max(at).min(1.0 + MOST_PADDING);
                }
            }
        }
        Ok(Self(layers))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A map's texture, and the way from a corner's UV to that texture's.
    pub fn layer_of(&self, map: &Map) -> Option<(u8, Affine2)> {
        let row = self.0.iter().position(|layer| layer.shows(map))?;
        let Layer { low, high, .. } = self.0[row];
        let within = Affine2::from_scale((high - low).recip()) * Affine2::from_translation(-low);
        Some((row as u8, within * map.transform))
    }

    /// As large as the largest image, if there is room.
    pub fn pictures(&self) -> Vec<Picture> {
        let wanted = self.0.iter().map(|it| it.texels(&it.image).max_element() as u32).max();
        let mut side = wanted.unwrap_or(1).min(LARGEST_SIDE).next_power_of_two();
        while self.0.len() * (side * side) as usize > MOST_TEXELS {
            side /= 2;
        }
        self.0.par_iter().map(|layer| layer.picture(side)).collect()
    }
}

impl Layer {
    fn shows(&self, map: &Map) -> bool {
        Arc::ptr_eq(&self.image, &map.image) && self.wrap == map.wrap
    }

    /// How many of a mip's texels lie along each side.
    fn texels(&self, mip: &Image) -> Vec2 {
        uvec2(mip.width, mip.height).as_vec2() * (self.high - self.low)
    }

    fn picture(&self, side: u32) -> Picture {
        let mut mip = Cow::Borrowed(&*self.image);
        // Bilinear filtering skips texels when it shrinks by more than half.
        while self.texels(&mip).max_element() > 2.0 * side as f32 && mip.texels.len() > 1 {
            mip = Cow::Owned(mip.halved(Encoding::Srgb));
        }
        let step = (self.high - self.low) / side as f32;
        let texel = |x, y| self.bilinear(&mip, self.low + (uvec2(x, y).as_vec2() + 0.5) * step);
        Picture { size: [side; 2], rgba: Image::from_fn(side, side, texel).texels.into_flattened() }
    }

    fn bilinear(&self, mip: &Image, uv: Vec2) -> Texel {
        let size = UVec2::new(mip.width, mip.height).as_ivec2();
        let at = uv * size.as_vec2() - 0.5;
        let texel = |offset: Vec2| {
            let place = (at.floor() + offset).as_ivec2();
            let [x, y] = [0, 1].map(|axis| {
                let (at, side) = (place[axis], size[axis]);
                match self.wrap[axis] {
                    Wrap::Repeat => at.rem_euclid(side),
                    Wrap::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
                    Wrap::Clamp => at.clamp(0, side - 1),
                }
            });
            Vec4::from(mip.at(x as u32, y as u32).map(f32::from))
        };
        let share = at - at.floor();
        let row = |y: f32| texel(vec2(0.0, y)).lerp(texel(vec2(1.0, y)), share.x);
        (row(0.0).lerp(row(1.0), share.y) + 0.5).to_array().map(|channel| channel as u8)
    }
}
