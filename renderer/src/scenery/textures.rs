//! The scenery's textures: its picture, those of its materials, and the noise behind grass, dirt,
//! concrete and clouds.

use ash::vk;
use glam::{FloatExt, UVec2};
use stadium_pack::image::{self, Encoding, TextureArray};

use super::Picture;
use crate::error::{Result, require};
use crate::shaders::NOISE_SIDE;
use crate::vulkan::{Device, Image, ImageShape};

/// How many cells of noise span the texture, in each channel.
const NOISE_CELLS: [u32; 4] = [8, 22, 60, 150];

pub fn noise(device: &Device) -> Result<Image> {
    let texels =
        (0..NOISE_SIDE * NOISE_SIDE).map(|at| UVec2::new(at % NOISE_SIDE, at / NOISE_SIDE));
    let rgba = texels
        .flat_map(|texel| NOISE_CELLS.map(|cells| (value_noise(texel, cells) * 255.0) as u8))
        .collect();
    texture(device, "noise", &Picture { size: [NOISE_SIDE; 2], rgba }, Encoding::Linear)
}

pub fn picture(device: &Device, picture: &Picture) -> Result<Image> {
    let white = Picture { size: [1, 1], rgba: vec![255; 4] };
    texture(
        device,
        "scenery picture",
        if picture.rgba.is_empty() { &white } else { picture },
        Encoding::Srgb,
    )
}

/// The materials' textures, which are squares of one size.
pub fn layers(device: &Device, textures: &[Picture]) -> Result<Image> {
    let layer = |Picture { size: [width, height], rgba }: &Picture| image::Image {
        width: *width,
        height: *height,
        texels: rgba.as_chunks().0.to_vec(),
    };
    let mut layers = Vec::from_iter(textures.iter().map(layer));
    if layers.is_empty() {
        layers.push(image::Image::from_fn(1, 1, |_, _| [255; 4]));
    }
    let mips = layers[0].width.ilog2() as usize + 1;
    let array = TextureArray::from_layers(layers, mips, Encoding::Srgb);
    let mips = Vec::from_iter(array.mips.iter().map(|mip| mip.as_flattened()));
    let shape = ImageShape::Layers(array.side, array.layers);
    Image::texture(device, "scenery textures", shape, vk::Format::R8G8B8A8_SRGB, &mips)
}

pub fn replace_picture(image: &Image, picture: &Picture) -> Result<()> {
    picture.check()?;
    require!(
        picture.size == image.size(),
        "the scenery's picture is {:?}, and cannot become {:?}",
        image.size(),
        picture.size
    );
    with_mips(picture, Encoding::Srgb, |mips| image.upload(mips))
}

fn texture(
    device: &Device,
    name: &'static str,
    picture: &Picture,
    encoding: Encoding,
) -> Result<Image> {
    let format = match encoding {
        Encoding::Srgb => vk::Format::R8G8B8A8_SRGB,
        Encoding::Linear => vk::Format::R8G8B8A8_UNORM,
    };
    with_mips(picture, encoding, |mips| {
        Image::texture(device, name, ImageShape::Flat(picture.size), format, mips)
    })
}

fn with_mips<T>(picture: &Picture, encoding: Encoding, then: impl FnOnce(&[&[u8]]) -> T) -> T {
    let ([width, height], texels) = (picture.size, picture.rgba.as_chunks().0.to_vec());
    let halve = |mip: &image::Image| (mip.texels.len() > 1).then(|| mip.halved(encoding));
    let mips =
        Vec::from_iter(std::iter::successors(Some(image::Image { width, height, texels }), halve));
    then(&Vec::from_iter(mips.iter().map(|mip| mip.texels.as_flattened())))
}

/// Smooth noise from 0 to 1 that tiles with the texture.
fn value_noise(texel: UVec2, cells: u32) -> f32 {
    let at = (texel * cells).as_vec2() / NOISE_SIDE as f32;
    let (cell, within) = (at.as_uvec2(), at.fract());
    let share = within * within * (3.0 - 2.0 * within);
    let corner = |x: u32, y: u32| {
        let place = (cell + UVec2::new(x, y)) % cells;
        let mixed = (place.x + 211 * place.y + 7919 * cells).wrapping_mul(0x9e37_79b1);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65535.0
    };
    let row = |y| corner(0, y).lerp(corner(1, y), share.x);
    row(0).lerp(row(1), share.y)
}
