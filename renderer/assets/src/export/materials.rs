//! The atlas as glTF materials.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use gltf::json::material::{
    AlphaMode, NormalTexture, OcclusionTexture, PbrMetallicRoughness, StrengthFactor,
};
use gltf::json::texture::{Info, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Material, Texture};

use super::document::{Document, png_of};
use crate::pack::{Atlas, Chunk, Pack};

/// A material for each page of the atlas, at the page's index, and another for its cut-outs.
pub struct Materials {
    cut_outs: BTreeMap<u32, u32>,
}

impl Materials {
    pub fn add(document: &mut Document, pack: &Pack) -> io::Result<Self> {
        let clamp = Valid(WrappingMode::ClampToEdge);
        let sampler = Sampler { wrap_s: clamp, wrap_t: clamp, ..Sampler::default() };
        let sampler = Some(document.root.push(sampler));
        let Atlas { colour, normal, orm, .. } = &pack.atlas;
        let texture = |document: &mut Document, name: String, texels: Vec<[u8; 4]>| {
            let source = document.image(name, &png_of(colour.side, &texels)?);
            let texture = Texture { source, sampler, name: None, extensions: None, extras: None };
            io::Result::Ok(document.root.push(texture))
        };

        let mut normals = Vec::new();
        for page in 0..colour.layers as usize {
            let colour = texture(document, format!("colour_{page}"), colour.layer(0, page))?;
            let normal = texture(document, format!("normal_{page}"), normal.layer(0, page))?;
            let orm = texture(document, format!("orm_{page}"), orm.layer(0, page))?;
            document.root.push(material(format!("people_{page}"), [colour, normal, orm]));
            normals.push(normal);
        }

        let mut cut_outs = BTreeMap::new();
        for page in pages_with_cut_outs(pack) {
            // glTF takes coverage from the colour's alpha, so the two alphas change places.
            let [mut colour, mut orm] = [colour, orm].map(|maps| maps.layer(0, page as usize));
            for (colour, orm) in colour.iter_mut().zip(&mut orm) {
                std::mem::swap(&mut colour[3], &mut orm[3]);
            }
            let colour = texture(document, format!("colour_{page}_cut_out"), colour)?;
            let orm = texture(document, format!("orm_{page}_cut_out"), orm)?;
            let solid =
                material(format!("people_{page}_cut_out"), [colour, normals[page as usize], orm]);
            let index =
                document.root.push(Material { alpha_mode: Valid(AlphaMode::Mask), ..solid });
            cut_outs.insert(page, index.value() as u32);
        }
        Ok(Self { cut_outs })
    }

    /// The index of the material of a triangle in a chunk.
    pub fn of(&self, chunk: &Chunk, page: u32) -> u32 {
        if chunk.is_cut_out() { self.cut_outs[&page] } else { page }
    }
}

fn pages_with_cut_outs(pack: &Pack) -> BTreeSet<u32> {
    let vertices =
        |chunk: &Chunk| &pack.shade[chunk.first_vertex as usize..][..chunk.vertices.into()];
    let cut_outs =
        pack.lods.iter().flat_map(|lod| pack.chunks_of(lod)).filter(|it| it.is_cut_out());
    cut_outs.flat_map(vertices).map(|vertex| vertex.page()).collect()
}

fn material(name: String, [colour, normal, orm]: [Index<Texture>; 3]) -> Material {
    let info = |index| Some(Info { index, tex_coord: 0, extensions: None, extras: None });
    Material {
        name: Some(name),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_texture: info(colour),
            metallic_roughness_texture: info(orm),
            ..Default::default()
        },
        normal_texture: Some(NormalTexture {
            index: normal,
            scale: 1.0,
            tex_coord: 0,
            extensions: None,
            extras: None,
        }),
        occlusion_texture: Some(OcclusionTexture {
            index: orm,
            strength: StrengthFactor(1.0),
            tex_coord: 0,
            extensions: None,
            extras: None,
        }),
        ..Material::default()
    }
}
