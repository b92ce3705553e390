//! The atlas as glTF materials.

use std::io;

use gltf::json::material::{NormalTexture, OcclusionTexture, PbrMetallicRoughness, StrengthFactor};
use gltf::json::texture::{Info, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Material, Texture};

use super::document::{Document, png_of};
use crate::pack::{Atlas, Pack};

/// Adds a material for each page of the atlas, at the page's index.
pub fn add(document: &mut Document, pack: &Pack) -> io::Result<()> {
    let clamp = Valid(WrappingMode::ClampToEdge);
    let sampler = Sampler { wrap_s: clamp, wrap_t: clamp, ..Sampler::default() };
    let sampler = Some(document.root.push(sampler));
    let Atlas { colour, normal, orm, .. } = &pack.atlas;
    for page in 0..colour.layers {
        let mut texture = |name: &str, maps| {
            let source = document.image(format!("{name}_{page}"), &png_of(maps, page)?);
            let texture = Texture { source, sampler, name: None, extensions: None, extras: None };
            io::Result::Ok(document.root.push(texture))
        };
        let (colour, normal, orm) =
            (texture("colour", colour)?, texture("normal", normal)?, texture("orm", orm)?);
        let info = |index| Some(Info { index, tex_coord: 0, extensions: None, extras: None });
        document.root.push(Material {
            name: Some(format!("people_{page}")),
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
        });
    }
    Ok(())
}
