//! Materials and their textures. They are read as plain JSON, so that all maps are alike.

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::texture::WrappingMode;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use serde::Deserialize;
use serde_json::Value;

use super::{Document, WEBP, fetch, label};
use crate::import::error::{Result, damaged};
use crate::import::formats::Purpose;
use crate::import::formats::pictures::Pictures;
use crate::import::scene::{Map, Material, Wrap};

/// The file's materials, then a plain one for primitives that have none.
pub struct Materials {
    pub rows: Vec<Material>,
    pub uv_sets: Vec<u32>,
    pub missing: Vec<String>,
}

impl Document<'_> {
    pub fn materials(&self, purpose: Purpose) -> Result<Materials> {
        let [.., most_materials] = purpose.limits();
        most_materials.check(self.root.materials.len())?;
        let (rows, missing) = Pictures::read_by(|pictures| {
            let json =
                self.root.materials.iter().map(|it| serde_json::to_value(it).map_err(damaged));
            json.map(|json| self.material(&json?, purpose, pictures)).collect::<Result<Vec<_>>>()
        })?;
        let (rows, uv_sets) = rows.into_iter().chain([(Material::default(), 0)]).unzip();
        Ok(Materials { rows, uv_sets, missing })
    }

    fn material(
        &self,
        json: &Value,
        purpose: Purpose,
        pictures: &mut Pictures,
    ) -> Result<(Material, u32)> {
        let name: String = field(json, "name").unwrap_or_default();
        let metallic = &json["pbrMetallicRoughness"];
        let glossy = &json["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        let (colour, colour_map, roughness, metalness) = if glossy.is_null() {
            let [roughness, metalness] = ["roughnessFactor", "metallicFactor"]
                .map(|factor| field(metallic, factor).unwrap_or(1.0));
            let colour = field(metallic, "baseColorFactor");
            (colour, &metallic["baseColorTexture"], roughness, metalness)
        } else {
            let roughness = 1.0 - 0.5 * field(glossy, "glossinessFactor").unwrap_or(1.0f32);
            (field(glossy, "diffuseFactor"), &glossy["diffuseTexture"], roughness, 0.0)
        };
        // Scenery has no use for the first two, nor people for the last.
        let only = |wanted: bool, key: &str| if wanted { &json[key] } else { &Value::Null };
        let normal = only(!purpose.is_building(), "normalTexture");
        let occlusion = only(!purpose.is_building(), "occlusionTexture");
        let glow = only(purpose.is_building(), "emissiveTexture");
        let strength = &json["extensions"]["KHR_materials_emissive_strength"];
        let finish = &metallic["metallicRoughnessTexture"];
        let first =
            [colour_map, normal, finish, occlusion, glow].into_iter().find(|map| !map.is_null());
        let set = first.map_or(0, uv_set);

        let mut map = |info: &Value| {
            if info.is_null() || !purpose.wants_textures() {
                return Ok(None);
            }
            if uv_set(info) != set {
                pictures.missing.push(format!("a map of '{name}': it uses a second UV set"));
                return Ok(None);
            }
            self.map(info, pictures)
        };
        let (names_a_map, colour_map) = (!colour_map.is_null(), map(colour_map)?);
        let stand_in = if names_a_map && colour_map.is_none() { Material::GREY } else { Vec3::ONE };
        let colour = colour.map_or(Vec4::ONE, Vec4::from_array) * stand_in.extend(1.0);
        let normal_map = map(normal)?;
        let (occlusion_map, finish) = (map(occlusion)?, map(finish)?);
        let emission_map = map(glow)?;
        // Lenses and the wet of an eye would hide what is behind them.
        let passed = field(&json["extensions"]["KHR_materials_transmission"], "transmissionFactor");
        let glass = passed.is_some_and(|passed: f32| passed > 0.5);
        let material = Material {
            colour: if glass { Vec4::ZERO } else { colour },
            roughness,
            // Wholly metal is the format's default, which a person without a map never means.
            metalness: if finish.is_none() && metalness == 1.0 { 0.0 } else { metalness },
            roughness_map: finish.clone(),
            metalness_map: finish,
            cutoff: match json["alphaMode"].as_str() {
                _ if glass => 0.5,
                Some("MASK") => field(json, "alphaCutoff").unwrap_or(0.5),
                Some("BLEND") if purpose.is_building() => 0.5,
                Some("BLEND") => blend_cutoff(colour.w, colour_map.as_ref()),
                _ => 0.0,
            },
            two_sided: field(json, "doubleSided").unwrap_or(false),
            name,
            colour_map,
            normal_map,
            normal_scale: field(normal, "scale").unwrap_or(1.0),
            occlusion_map,
            occlusion_strength: field(occlusion, "strength").unwrap_or(1.0f32).clamp(0.0, 1.0),
            opacity_map: None,
            emission: field(json, "emissiveFactor").map_or(Vec3::ZERO, Vec3::from_array)
                * field(strength, "emissiveStrength").unwrap_or(1.0f32),
            emission_map,
        };
        Ok((material, set))
    }

    fn map(&self, info: &Value, pictures: &mut Pictures) -> Result<Option<Map>> {
        let texture: &json::Texture = self.get(Index::new(field(info, "index").unwrap_or(0)))?;
        let webp = texture.extensions.as_ref().and_then(|all| all.others.get(WEBP));
        let source = webp.and_then(|it| field(it, "source")).map(Index::<json::Image>::new);
        // Where there are both, the PNG or JPEG is what the WebP was made from.
        let found = |source| Some((source, self.root.get(source)?));
        let Some((source, image)) = found(texture.source).or_else(|| found(source?)) else {
            let texture = &info["index"];
            pictures.missing.push(format!("texture {texture}: it has no PNG, JPEG or WebP"));
            return Ok(None);
        };
        let number = source.value();
        let uri = image.uri.as_deref();
        let image =
            pictures.get(number, &label(uri, "image", number), || match image.buffer_view {
                Some(view) => self.view(view).map(<[u8]>::to_vec),
                None => fetch(uri.unwrap_or_default(), |name| self.folder.read_texture(name)),
            })?;

        let sampler = texture.sampler.map(|sampler| self.get(sampler)).transpose()?;
        let wrap = sampler.map_or([Wrap::Repeat; 2], |sampler| {
            [&sampler.wrap_s, &sampler.wrap_t].map(|mode| match mode {
                Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
                Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
                _ => Wrap::Repeat,
            })
        });
        let moved = &info["extensions"]["KHR_texture_transform"];
        let transform = Affine2::from_scale_angle_translation(
            field(moved, "scale").map_or(Vec2::ONE, Vec2::from_array),
            -field(moved, "rotation").unwrap_or(0.0f32),
            field(moved, "offset").map_or(Vec2::ZERO, Vec2::from_array),
        );
        Ok(image.map(|image| Map { image, transform, wrap }))
    }
}

/// A half, or less for strands that are faint all over, as soft brows are. A lens is faint too, but
/// has no clear ground round it.
fn blend_cutoff(factor: f32, map: Option<&Map>) -> f32 {
    let alphas = || map.iter().flat_map(|map| &map.image.texels).map(|texel| texel[3]);
    let (least, most) = (alphas().min().unwrap_or(u8::MAX), alphas().max().unwrap_or(u8::MAX));
    let peak = factor * f32::from(most) / 255.0;
    if least < most / 8 && peak > 0.1 { (0.6 * peak).min(0.5) } else { 0.5 }
}

fn uv_set(info: &Value) -> u32 {
    let overridden = field(&info["extensions"]["KHR_texture_transform"], "texCoord");
    overridden.or_else(|| field(info, "texCoord")).unwrap_or(0)
}

fn field<'a, T: Deserialize<'a>>(object: &'a Value, name: &str) -> Option<T> {
    T::deserialize(&object[name]).ok()
}
