//! The pack and the teams' art on the device.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, default};
use bevy::render::render_resource::{
    Extent3d, FilterMode, MipmapFilterMode, Origin3d, SamplerDescriptor, TexelCopyBufferLayout,
    TexelCopyTextureInfo, Texture, TextureDescriptor, TextureDimension, TextureFormat,
    TextureUsages, TextureViewDescriptor, TextureViewDimension, WgpuFeatures,
};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use stadium_pack::image::{Packing, TextureArray};
use stadium_pack::teams::{PatternRow, PatternSheets};
use wgpu_types::DeviceType;

use super::bindings::{Bindings, Bound};
use super::wgsl::TABLE_SHIFT;
use crate::CrowdPack;

const ANISOTROPY: u16 = 8;

#[derive(SystemParam)]
pub struct Uploader<'w> {
    pub device: Res<'w, RenderDevice>,
    pub queue: Res<'w, RenderQueue>,
    adapter: Res<'w, RenderAdapterInfo>,
}

impl Uploader<'_> {
    pub fn pack(&self, bindings: &mut Bindings, CrowdPack(derived): &CrowdPack) {
        for (name, bytes, row_bytes) in derived.geometry.tables(&derived.pack) {
            self.table(bindings, name, bytes, row_bytes);
        }
        let atlas = &derived.pack.atlas;
        self.layers(bindings, "atlas_color", &atlas.colour, TextureFormat::Rgba8UnormSrgb);
        self.layers(bindings, "atlas_normal", &atlas.normal, TextureFormat::Rgba8Unorm);
        self.layers(bindings, "atlas_orm", &atlas.orm, TextureFormat::Rgba8Unorm);
        let clamped = SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            // In software, anisotropic filtering costs many times the rest of the frame.
            anisotropy_clamp: if self.adapter.device_type == DeviceType::Cpu {
                1
            } else {
                ANISOTROPY
            },
            ..default()
        };
        for (name, descriptor) in [("clamped", clamped), ("nearest", default())] {
            bindings.insert(name, Bound::Sampler(self.device.create_sampler(&descriptor)));
        }
        // Bevy's own depth test hides people, so the shaders are given no depth.
        self.texture(
            bindings,
            "host_depth",
            TextureFormat::Depth16Unorm,
            [1; 3],
            1,
            TextureViewDimension::D2,
        );
    }

    pub fn art(&self, bindings: &mut Bindings, sheets: &PatternSheets) {
        self.table(
            bindings,
            "patterns",
            bytemuck::cast_slice(&sheets.rows),
            size_of::<PatternRow>(),
        );
        self.layers(bindings, "art", &sheets.art, TextureFormat::Rgba8UnormSrgb);
    }

    /// A texel is a row of one or two words, or else four words of a row.
    fn table(&self, bindings: &mut Bindings, name: &'static str, bytes: &[u8], row_bytes: usize) {
        let (format, texel) = match row_bytes {
            4 => (TextureFormat::R32Uint, 4),
            8 => (TextureFormat::Rg32Uint, 8),
            _ => (TextureFormat::Rgba32Uint, 16),
        };
        let (width, pitch) = (1 << TABLE_SHIFT, texel << TABLE_SHIFT);
        let (lines, rest) = (bytes.len() / pitch, bytes.len() % pitch);
        let size = [width, bytes.len().div_ceil(pitch).max(1) as u32, 1];
        let texture = self.texture(bindings, name, format, size, 1, TextureViewDimension::D2);
        let (whole, last) = bytes.split_at(lines * pitch);
        self.write(&texture, [0, 0], [width, lines as u32, 1], whole);
        self.write(&texture, [0, lines as u32], [(rest / texel) as u32, 1, 1], last);
    }

    fn layers(
        &self,
        bindings: &mut Bindings,
        name: &'static str,
        array: &TextureArray,
        plain: TextureFormat,
    ) {
        let has_blocks = self.device.features().contains(WgpuFeatures::TEXTURE_COMPRESSION_BC);
        let format = match array.packing {
            Packing::Plain => plain,
            Packing::Bc1 if has_blocks => TextureFormat::Bc1RgbaUnorm,
            Packing::Bc3 if has_blocks && plain.is_srgb() => TextureFormat::Bc3RgbaUnormSrgb,
            Packing::Bc3 if has_blocks => TextureFormat::Bc3RgbaUnorm,
            Packing::Bc5 if has_blocks => TextureFormat::Bc5RgUnorm,
            _ => return self.layers(bindings, name, &array.unpacked(), plain),
        };
        let size = |mip: u32| [array.side >> mip, array.side >> mip, array.layers];
        let mips = array.mips.len() as u32;
        let texture =
            self.texture(bindings, name, format, size(0), mips, TextureViewDimension::D2Array);
        for (mip, texels) in (0..).zip(&array.mips) {
            self.write(&texture, [mip, 0], size(mip), texels.as_flattened());
        }
    }

    fn texture(
        &self,
        bindings: &mut Bindings,
        name: &'static str,
        format: TextureFormat,
        size: [u32; 3],
        mip_level_count: u32,
        dimension: TextureViewDimension,
    ) -> Texture {
        let texture = self.device.create_texture(&TextureDescriptor {
            label: Some(name),
            size: extent(size),
            mip_level_count,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view =
            texture.create_view(&TextureViewDescriptor { dimension: Some(dimension), ..default() });
        bindings.insert(name, Bound::Texture(view));
        texture
    }

    fn write(&self, texture: &Texture, [mip_level, y]: [u32; 2], size: [u32; 3], bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        let size = extent(size).physical_size(texture.format());
        let rows = size.height / texture.format().block_dimensions().1;
        let layout = TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / size.depth_or_array_layers / rows),
            rows_per_image: Some(rows),
        };
        let origin = Origin3d { x: 0, y, z: 0 };
        let to = TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() };
        self.queue.write_texture(to, bytes, layout, size);
    }
}

fn extent([width, height, depth_or_array_layers]: [u32; 3]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers }
}
