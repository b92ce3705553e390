//! A file's materials as scenery's: a colour, a colour texture, and one value for each of the rest.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use rustc_hash::FxHashMap;
use stadium_scenery::{Material, MaterialId, Picture, Surface};

use super::textures::Textures;
use crate::image::srgb;
use crate::import::error::Result;
use crate::import::scene::{self, Map, Scene};

/// Fainter light than this is an artist's fill, and the surface keeps its own colour.
const LEAST_EMISSION: f32 = 0.5;
/// That of a floodlight.
const MOST_EMISSION: f32 = 30.0;
/// Scenery has no vertex colours, so each colour, in this many steps a channel, is a material.
const TINT_STEPS: f32 = 31.0;
/// The mean of a map is taken over about this many texels.
const MEAN_SAMPLES: usize = 4096;

/// One of the file's materials.
struct Base {
    row: Material,
    /// Linear.
    colour: Vec3,
    /// From a corner's UV to its texture's.
    uv: Affine2,
}

pub struct Materials {
    bases: Vec<Base>,
    textures: Textures,
    rows: Vec<Material>,
    /// By base and tint.
    ids: FxHashMap<(usize, [u8; 3]), MaterialId>,
}

impl Materials {
    pub fn new(scene: &Scene) -> Result<Self> {
        let maps = Vec::from_iter(scene.materials.iter().map(|it| look(it).0));
        let textures = Textures::new(&scene.parts, &maps)?;
        let base = |material: &scene::Material| {
            let (map, colour, emissive) = look(material);
            let roughness = material.roughness * mean(&material.roughness_map, 1);
            let mut row = Material::new([0; 3], roughness.clamp(0.0, 1.0));
            row.metallic = (material.metalness * mean(&material.metalness_map, 2)).clamp(0.0, 1.0);
            row.emissive = emissive;
            let layer = map.and_then(|map| textures.layer_of(map));
            if let Some((layer, _)) = layer {
                (row.surface, row.texture) = (Surface::Textured, layer);
            }
            Base { row, colour, uv: layer.map_or(Affine2::IDENTITY, |(_, uv)| uv) }
        };
        let bases = scene.materials.iter().map(base).collect();
        Ok(Self { bases, textures, rows: Vec::new(), ids: FxHashMap::default() })
    }

    /// For one of the file's materials under a linear vertex colour.
    pub fn id(&mut self, material: usize, tint: Vec3) -> MaterialId {
        let steps =
            tint.to_array().map(|it| (it.clamp(0.0, 1.0).sqrt() * TINT_STEPS).round() as u8);
        *self.ids.entry((material, steps)).or_insert_with(|| {
            let Base { mut row, colour, .. } = self.bases[material];
            let tint = Vec3::from(steps.map(f32::from)) / TINT_STEPS;
            row.colour = (colour * tint * tint).to_array().map(srgb);
            self.rows.push(row);
            MaterialId(self.rows.len() as u32 - 1)
        })
    }

    pub fn uv_transform(&self, material: usize) -> Affine2 {
        self.bases[material].uv
    }

    pub fn rows(&self) -> &[Material] {
        &self.rows
    }

    pub fn textures(&self) -> Vec<Picture> {
        self.textures.pictures()
    }

    /// As many as [`Self::textures`], for scenery that is only cast against.
    pub fn blank_textures(&self) -> Vec<Picture> {
        vec![Picture { size: [1, 1], rgba: vec![255; 4] }; self.textures.count()]
    }
}

/// A material's map, linear colour and emission. Scenery gives off light only in its own colour, so
/// a lamp or a screen takes the colour of its light, and lit windows in a wall's texture stay dark.
fn look(material: &scene::Material) -> (Option<&Map>, Vec3, f32) {
    let (colour, glow) = (material.colour_map.as_ref(), material.emission_map.as_ref());
    let strength = material.emission.max_element();
    let has_two_maps = colour.zip(glow).is_some_and(|(a, b)| !Arc::ptr_eq(&a.image, &b.image));
    if strength.is_finite() && strength >= LEAST_EMISSION && !has_two_maps {
        (glow.or(colour), material.emission / strength, strength.min(MOST_EMISSION))
    } else {
        (colour, material.colour.truncate(), 0.0)
    }
}

/// Of one channel, from 0 to 1. With no map it is 1.
fn mean(map: &Option<Map>, channel: usize) -> f32 {
    let Some(texels) = map.as_ref().map(|map| &map.image.texels) else { return 1.0 };
    // An odd step does not keep to one column.
    let samples = texels.iter().step_by((texels.len() / MEAN_SAMPLES) | 1);
    let count = samples.len().max(1) as f32;
    samples.map(|texel| f32::from(texel[channel])).sum::<f32>() / (255.0 * count)
}
