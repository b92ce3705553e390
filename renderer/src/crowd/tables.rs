//! The pack and the pattern sheets on the device.

use ash::vk;
use stadium_pack::Pack;
use stadium_pack::image::{Packing, TextureArray};
use stadium_pack::teams::PatternSheets;

use crate::error::{Result, require};
use crate::shaders::CullGeometry;
use crate::vulkan::{Buffer, Device, Image, ImageShape, Resource, Sampler};

pub struct Tables {
    buffers: Vec<(&'static str, Buffer)>,
    textures: Vec<(&'static str, Image)>,
    sampler: Sampler,
    /// For the host's depth.
    pub nearest: Sampler,
    pub has_cut_outs: bool,
}

impl Tables {
    pub fn upload(device: &Device, pack: &Pack, sheets: &PatternSheets) -> Result<Self> {
        let (painted, wanted) = (sheets.rows.len(), pack.catalogue.patterns.len().max(1));
        require!(
            painted >= wanted,
            "the pattern sheets have {painted} patterns, and the pack needs {wanted}"
        );
        let geometry = CullGeometry::of(pack);
        let texture = |name, array, format| {
            upload_array(device, name, array, format).map(|image| (name, image))
        };
        let (srgb, linear) = (vk::Format::R8G8B8A8_SRGB, vk::Format::R8G8B8A8_UNORM);
        Ok(Self {
            buffers: (geometry.tables(pack).into_iter())
                .map(|(name, bytes, row)| Buffer::table_of_bytes(device, name, bytes, row))
                .chain([Buffer::table(device, "patterns", &sheets.rows)])
                .collect::<Result<_>>()?,
            textures: vec![
                texture("atlas_color", &pack.atlas.colour, srgb)?,
                texture("atlas_normal", &pack.atlas.normal, linear)?,
                texture("atlas_orm", &pack.atlas.orm, linear)?,
                texture("art", &sheets.art, srgb)?,
            ],
            has_cut_outs: pack.has_cut_outs(),
            nearest: Sampler::nearest(device)?,
            sampler: Sampler::surface(device, vk::SamplerAddressMode::CLAMP_TO_EDGE)?,
        })
    }

    pub fn resources(&self) -> impl Iterator<Item = (&'static str, Resource<'_>)> {
        let buffers = self.buffers.iter().map(|(name, buffer)| (*name, Resource::Buffer(buffer)));
        let textures = self.textures.iter().map(|(name, image)| (*name, Resource::Image(image)));
        buffers.chain(textures).chain([("clamped", Resource::Sampler(&self.sampler))])
    }
}

fn upload_array(
    device: &Device,
    name: &'static str,
    array: &TextureArray,
    format: vk::Format,
) -> Result<Image> {
    let whole = (0..)
        .zip(&array.mips)
        .all(|(level, mip)| !mip.is_empty() && mip.len() == array.mip_len(level));
    require!(
        whole && !array.mips.is_empty(),
        "the mips of the {name} texture do not match its size"
    );
    let blocks = device.shared.host.block_compression;
    let format = match array.packing {
        Packing::Plain => format,
        Packing::Bc1 if blocks => vk::Format::BC1_RGB_UNORM_BLOCK,
        Packing::Bc3 if blocks && format == vk::Format::R8G8B8A8_SRGB => vk::Format::BC3_SRGB_BLOCK,
        Packing::Bc3 if blocks => vk::Format::BC3_UNORM_BLOCK,
        Packing::Bc5 if blocks => vk::Format::BC5_UNORM_BLOCK,
        _ => return upload_array(device, name, &array.unpacked(), format),
    };
    let mips: Vec<&[u8]> = array.mips.iter().map(|mip| mip.as_flattened()).collect();
    Image::texture(device, name, ImageShape::Layers(array.side, array.layers), format, &mips)
}
