//! Materials and their textures.

use glam::{Affine2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{affine, rgb};
use crate::image::Image;
use crate::import::error::{Fault, Result};
use crate::import::files::Folder;
use crate::import::formats::Purpose;
use crate::import::formats::pictures::Pictures;
use crate::import::scene::{Map, Material, Wrap};

/// The file's materials, then a plain one for faces that have none.
pub struct Materials {
    pub rows: Vec<Material>,
    /// The name of the UV set that each is drawn with.
    pub uv_sets: Vec<String>,
    /// Whether each names one, found or not.
    pub has_colour_map: Vec<bool>,
    pub missing: Vec<String>,
}

pub fn read(file: &ufbx::Scene, folder: &Folder, purpose: Purpose) -> Result<Materials> {
    let mut meshes = FxHashMap::default();
    for (node, mesh) in file.nodes.iter().filter_map(|it| Some((it, it.mesh.as_deref()?))) {
        for material in &node.materials {
            meshes.entry(material.element.typed_id).or_insert(mesh);
        }
    }
    let (mut rows, missing) = Pictures::read_by(|pictures| {
        let rows = file.materials.iter().map(|material| {
            let mesh = meshes.get(&material.element.typed_id).copied();
            Textures { material, mesh, folder, purpose, pictures }.material()
        });
        rows.collect::<Result<Vec<_>>>()
    })?;
    rows.push(Material::default());
    let uv_sets = file.materials.iter().map(|it| leading_uv_set(it).to_owned());
    let has_colour_map = file.materials.iter().map(|it| picture(&it.pbr.base_color).is_some());
    Ok(Materials {
        rows,
        uv_sets: uv_sets.chain([String::new()]).collect(),
        has_colour_map: has_colour_map.chain([false]).collect(),
        missing,
    })
}

/// The number of a mesh's UV set. Any name that it lacks, such as `default`, means the first.
pub fn uv_set(mesh: &ufbx::Mesh, name: &str) -> usize {
    mesh.uv_sets.iter().position(|set| !name.is_empty() && *set.name == *name).unwrap_or(0)
}

fn picture(map: &ufbx::MaterialMap) -> Option<&ufbx::Texture> {
    map.texture.as_ref()?.file_textures.first().map(|texture| &**texture)
}

/// A vertex has one UV, so it is that of the map that matters most.
fn leading_uv_set(material: &ufbx::Material) -> &str {
    let pbr = &material.pbr;
    let maps = [&pbr.base_color, &pbr.opacity, &pbr.transmission_color, &pbr.normal_map];
    let rest = [&pbr.roughness, &pbr.metalness, &pbr.ambient_occlusion, &pbr.emission_color];
    maps.into_iter().chain(rest).find_map(picture).map_or("", |texture| &texture.uv_set)
}

struct Textures<'a> {
    material: &'a ufbx::Material,
    /// One that has the material.
    mesh: Option<&'a ufbx::Mesh>,
    folder: &'a Folder,
    purpose: Purpose<'a>,
    pictures: &'a mut Pictures,
}

impl Textures<'_> {
    /// FBX has no rule for factors and maps together; its programs let a map replace the factor.
    fn material(&mut self) -> Result<Material> {
        let material = self.material;
        let (pbr, plain) = (&material.pbr, Material::default());
        let physical = material.features.pbr.enabled;
        let colour_map = self.map(&pbr.base_color)?;
        let roughness_map = if physical { self.map(&pbr.roughness)? } else { None };
        let metalness_map = if physical { self.map(&pbr.metalness)? } else { None };
        let factor = |given: &ufbx::MaterialMap, map: &Option<Map>, otherwise| match map {
            Some(_) => 1.0,
            None if physical && given.has_value => given.value_vec4.x as f32,
            None => otherwise,
        };
        let colour = match colour_map {
            Some(_) => Vec3::ONE,
            // The colour that a map replaces is often black.
            None if picture(&pbr.base_color).is_some() => Material::GREY,
            None if pbr.base_color.has_value => rgb(pbr.base_color.value_vec4),
            None => plain.colour.truncate(),
        };
        let clear = [&pbr.opacity, &pbr.transmission_color, &material.fbx.transparency_factor];
        let clear = clear.into_iter().find(|map| map.texture.is_some());
        let opacity_map = clear.map(|map| self.map(map)).transpose()?.flatten();
        let opacity_map = opacity_map.map(|map| as_opacity(map, colour_map.as_ref()));
        let is_building = self.purpose.is_building();
        // The other properties of transparency mean different things to different programs.
        let opacity = material.element.props.find_prop("Opacity").map(|it| it.value_vec4.x);
        let glass = is_building && clear.is_none() && opacity.is_some_and(|it| it < 0.5);
        let mut map_if = |wanted: bool, map| if wanted { self.map(map) } else { Ok(None) };
        let emission_map = map_if(is_building, &pbr.emission_color)?;
        let emitted =
            emission_map.as_ref().map_or(rgb(pbr.emission_color.value_vec4), |_| Vec3::ONE);
        Ok(Material {
            name: material.element.name.to_string(),
            colour: colour.extend(f32::from(!glass)),
            roughness: factor(&pbr.roughness, &roughness_map, plain.roughness),
            metalness: factor(&pbr.metalness, &metalness_map, plain.metalness),
            normal_map: map_if(!is_building, &pbr.normal_map)?,
            occlusion_map: map_if(!is_building, &pbr.ambient_occlusion)?,
            emission: emitted * pbr.emission_factor.value_vec4.x as f32,
            emission_map,
            cutoff: if glass || clear.is_some() { 0.5 } else { 0.0 },
            two_sided: true,
            colour_map,
            roughness_map,
            metalness_map,
            opacity_map: opacity_map.flatten(),
            ..plain
        })
    }

    fn map(&mut self, map: &ufbx::MaterialMap) -> Result<Option<Map>> {
        let Some(texture) = picture(map).filter(|_| self.purpose.wants_textures()) else {
            return Ok(None);
        };
        let written = [&texture.relative_filename, &texture.filename, &texture.absolute_filename];
        let written = written.map(|name| &**name);
        let name = written.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let sets = [&*texture.uv_set, leading_uv_set(self.material)];
        if self.mesh.is_some_and(|mesh| uv_set(mesh, sets[0]) != uv_set(mesh, sets[1])) {
            self.pictures.missing.push(format!("{name}: it uses a second UV set"));
            return Ok(None);
        }
        // A texture that is only embedded is no file, so those are numbered from the other end.
        let unnamed = usize::MAX - texture.element.typed_id as usize;
        let number = if texture.has_file { texture.file_index as usize } else { unnamed };
        let folder = self.folder;
        let image = self.pictures.get(number, name, || {
            if !texture.content.is_empty() {
                return Ok(texture.content.to_vec());
            }
            // A path that leads outside is that of the machine that made the file.
            folder.read_texture(name).or_else(|fault| match fault {
                Fault::Outside(_) => folder.search_for_texture(name),
                fault => Err(fault),
            })
        })?;
        let m = affine(&texture.uv_to_texture);
        let [x, y, origin] = [m.x_axis, m.y_axis, m.translation].map(|axis| axis.truncate());
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        let wrap = [texture.wrap_u, texture.wrap_v].map(|mode| match mode {
            ufbx::WrapMode::Repeat => Wrap::Repeat,
            ufbx::WrapMode::Clamp => Wrap::Clamp,
        });
        let transform = flip * Affine2::from_cols(x, y, origin) * flip;
        Ok(image.map(|image| Map { image, transform, wrap }))
    }
}

/// A picture for opacity has it in its alpha, or else in its grey. `None` if it is the colour map.
fn as_opacity(map: Map, colour: Option<&Map>) -> Option<Map> {
    if colour.is_some_and(|colour| colour.image == map.image) {
        return None;
    }
    if map.image.texels.iter().all(|texel| texel[3] == u8::MAX) {
        return Some(map);
    }
    let image =
        Image::from_fn(map.image.width, map.image.height, |x, y| [map.image.at(x, y)[3]; 4]);
    Some(Map { image: image.into(), ..map })
}
