//! FBX, binary or text, by way of `ufbx`.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use glam::{Affine2, Affine3A, Vec2, Vec3, vec2, vec3};

use super::Purpose;
use super::pictures::Pictures;
use crate::image::Image;
use crate::import::error::{Fault, Result, damaged};
use crate::import::files::Folder;
use crate::import::limits::{POSES, TRIANGLES, Tally, building};
use crate::import::scene::{Corner, Joint, Map, Material, Node, Part, Scene, Take, Tree, Wrap};

/// A damaged count must not take all the memory there is.
const MEMORY_LIMIT: usize = 2 << 30;
/// Each node's ancestors are walked, and a building has too many nodes for long chains of them.
const DEEPEST_BUILDING: u32 = 256;

pub fn read(bytes: &[u8], path: &Path, folder: &Folder, purpose: Purpose) -> Result<Scene> {
    let limited = || ufbx::AllocatorOpts { memory_limit: MEMORY_LIMIT, ..Default::default() };
    let options = ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        use_blender_pbr_material: true,
        node_depth_limit: if purpose.is_building() { DEEPEST_BUILDING } else { 0 },
        temp_allocator: limited(),
        result_allocator: limited(),
        ..Default::default()
    };
    let file = ufbx::load_memory(bytes, options).map_err(|error| damaged(&error.description))?;

    let nodes = file.nodes.iter().enumerate().map(|(number, node)| Node {
        name: Node::name_or_number(Some(&node.element.name), number),
        role: None,
        parent: node.parent.as_ref().map(|parent| parent.element.typed_id as usize),
        local: affine(&node.node_to_parent),
    });
    let [most_nodes, most_parts, most_materials] = purpose.limits();
    let tree = Tree::new(nodes.collect(), most_nodes)?;
    let shown =
        copies(file.nodes.iter().map(|node| &**node).filter(|node| is_shown(node)), purpose)?;
    let [count, triangles] = [most_parts, TRIANGLES].map(Tally::of);
    for mesh in shown.iter().filter_map(|nodes| nodes[0].mesh.as_ref()) {
        count.add(mesh.materials.len().max(1))?;
        triangles.add(mesh.num_triangles)?;
    }
    most_materials.check(file.materials.len())?;
    let (mut materials, missing_textures) = Pictures::read_by(|pictures| {
        let mut textures = Textures { path, folder, purpose, pictures };
        file.materials.iter().map(|it| textures.material(it)).collect::<Result<Vec<_>>>()
    })?;
    materials.push(Material::default());
    let mut parts: Vec<Part> =
        shown.iter().flat_map(|nodes| parts(nodes, &tree, file.materials.len())).collect();
    // Beside a colour map, vertex colours are an engine's masks for wind, cloth or blending.
    for part in parts.iter_mut().filter(|part| materials[part.material].colour_map.is_some()) {
        part.corners.iter_mut().for_each(|corner| corner.colour = Vec3::ONE);
    }
    let poses = Tally::of(POSES);
    let takes = file.anim_stacks.iter().filter(|_| !purpose.is_building());
    let takes = takes.map(|stack| take(&file, stack, purpose, &poses));
    Ok(Scene {
        takes: takes.collect::<Result<_>>()?,
        unit: file.settings.unit_meters as f32,
        z_up: file.settings.axes.up == ufbx::CoordinateAxis::PositiveZ,
        states_space: true,
        missing_textures,
        tree,
        parts,
        materials,
    })
}

/// The nodes in groups that are read as one. In a building, those that show one rigid mesh in the
/// same materials are a group.
fn copies<'a>(
    nodes: impl Iterator<Item = &'a ufbx::Node>,
    purpose: Purpose,
) -> Result<Vec<Vec<&'a ufbx::Node>>> {
    let (mut groups, mut rows) = (Vec::<Vec<_>>::new(), BTreeMap::new());
    let copies = Tally::of(building::COPIES);
    for node in nodes {
        let mesh =
            node.mesh.as_ref().filter(|it| purpose.is_building() && it.skin_deformers.is_empty());
        let row = match mesh {
            Some(mesh) => {
                copies.add(mesh.materials.len().max(1))?;
                let materials = Vec::from_iter(node.materials.iter().map(|it| it.element.typed_id));
                *rows.entry((mesh.element.typed_id, materials)).or_insert(groups.len())
            }
            None => groups.len(),
        };
        groups.resize_with(groups.len().max(row + 1), Vec::new);
        groups[row].push(node);
    }
    Ok(groups)
}

/// A hidden group hides its meshes, but a hidden joint does not. An LOD group shows its first.
fn is_shown(node: &ufbx::Node) -> bool {
    let mut lineage = std::iter::successors(Some(node), |node| node.parent.as_deref());
    lineage.all(|node| {
        let group = node.parent.as_ref().filter(|p| p.attrib_type == ufbx::ElementType::LodGroup);
        let first = group.and_then(|group| group.children.first());
        (node.visible || node.bone.is_some())
            && first.is_none_or(|first| first.element.typed_id == node.element.typed_id)
    })
}

fn take(
    file: &ufbx::Scene,
    stack: &ufbx::AnimStack,
    purpose: Purpose,
    poses: &Tally,
) -> Result<Take> {
    let (name, seconds) = (stack.element.name.to_string(), stack.time_end - stack.time_begin);
    let wanted = purpose.wants_take(&name);
    Take::sample(name, seconds as f32, wanted, poses, |time| {
        let local = |node: &ufbx::Ref<ufbx::Node>| {
            let local = node.evaluate_transform(&stack.anim, stack.time_begin + f64::from(time));
            affine(&ufbx::transform_to_matrix(&local))
        };
        file.nodes.iter().map(local).collect()
    })
}

/// A part for each material of the mesh that these nodes show.
fn parts(nodes: &[&ufbx::Node], tree: &Tree, plain_material: usize) -> Vec<Part> {
    let node = nodes[0];
    let Some(mesh) = node.mesh.as_ref().filter(|mesh| mesh.vertex_position.exists) else {
        return Vec::new();
    };
    let skin = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty());
    let places = Vec::from_iter(nodes.iter().map(|node| Joint {
        node: node.element.typed_id as usize,
        inverse_bind: affine(&node.geometry_to_node),
    }));
    let own = places[0];
    let joint = |cluster: &ufbx::Ref<ufbx::SkinCluster>| {
        cluster.bone_node.as_ref().map_or(own, |bone| Joint {
            node: bone.element.typed_id as usize,
            inverse_bind: affine(&cluster.geometry_to_bone),
        })
    };
    let joints = skin.map_or(places, |skin| skin.clusters.iter().map(joint).collect());

    let mut parts = BTreeMap::new();
    let mut indices = vec![0; 3 * mesh.max_face_triangles];
    for (number, &face) in mesh.faces.iter().enumerate().filter(|face| face.1.num_indices >= 3) {
        let slot = mesh.face_material.get(number).map_or(0, |&slot| slot as usize);
        let material = node.materials.get(slot);
        let material = material.map_or(plain_material, |found| found.element.typed_id as usize);
        let part = parts.entry(material).or_insert_with(|| Part {
            name: tree.name(own.node).to_owned(),
            material,
            corners: Vec::new(),
            triangles: Vec::new(),
            joints: joints.clone(),
            skinned: skin.is_some(),
        });
        let first = part.corners.len() as u32;
        let around = face.index_begin..face.index_begin + face.num_indices;
        part.corners.extend(around.map(|index| corner(mesh, skin.map(|s| &**s), index as usize)));
        let triangles = mesh.triangulate_face(&mut indices, face) as usize;
        let triangles = indices[..3 * triangles].as_chunks::<3>().0.iter();
        part.triangles.extend(triangles.map(|at| at.map(|at| at - face.index_begin + first)));
    }
    parts.into_values().collect()
}

fn corner(mesh: &ufbx::Mesh, skin: Option<&ufbx::SkinDeformer>, index: usize) -> Corner {
    let weights = |skin: &ufbx::SkinDeformer| {
        let vertex = skin.vertices.get(mesh.vertex_indices[index] as usize);
        let rows = vertex.map_or(0..0, |v| v.weight_begin..v.weight_begin + v.num_weights);
        let weights = rows.map(|row| &skin.weights[row as usize]);
        weights.map(|weight| (weight.cluster_index as usize, weight.weight as f32)).collect()
    };
    let uv = mesh.vertex_uv.exists.then(|| mesh.vertex_uv[index]);
    let colour = mesh.vertex_color.exists.then(|| mesh.vertex_color[index]);
    let normal = mesh.vertex_normal.exists.then(|| mesh.vertex_normal[index]);
    Corner {
        position: vector(mesh.vertex_position[index]),
        normal: normal.map_or(Vec3::ZERO, vector),
        uv: uv.map_or(Vec2::ZERO, |uv| vec2(uv.x as f32, 1.0 - uv.y as f32)),
        colour: colour.map_or(Vec3::ONE, rgb),
        weights: skin.map_or(vec![(0, 1.0)], weights),
    }
}

struct Textures<'a> {
    path: &'a Path,
    folder: &'a Folder,
    purpose: Purpose<'a>,
    pictures: &'a mut Pictures,
}

impl Textures<'_> {
    /// FBX has no rule for factors and maps together; its programs let a map replace the factor.
    fn material(&mut self, material: &ufbx::Material) -> Result<Material> {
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
        })
    }

    fn map(&mut self, map: &ufbx::MaterialMap) -> Result<Option<Map>> {
        let texture = map.texture.as_ref().and_then(|texture| texture.file_textures.first());
        let Some(texture) = texture.filter(|_| self.purpose.wants_textures()) else {
            return Ok(None);
        };
        let written = [&texture.relative_filename, &texture.filename, &texture.absolute_filename];
        let written = written.map(|name| &**name);
        let name = written.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
        let (path, folder) = (self.path, self.folder);
        let image = self.pictures.get(texture.file_index as usize, name, || {
            if texture.content.is_empty() {
                find(path, folder, name)
            } else {
                Ok(texture.content.to_vec())
            }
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

/// FBX files keep the paths of the machine that made them, so a texture is also looked for by its
/// bare name, in the places where exporters put them.
fn find(model: &Path, folder: &Folder, written: &str) -> Result<Vec<u8>> {
    let name = written.rsplit(['/', '\\']).next().unwrap_or(written);
    // Engines and artists convert textures, and leave the old names in the model.
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let names = [name.to_owned(), format!("{stem}.png"), format!("{stem}.jpg")];
    let media = format!("{}.fbm/", model.file_stem().unwrap_or_default().to_string_lossy());
    folder.read(written).or_else(|fault| {
        let places = ["", "textures/", &media];
        let mut paths = names.iter().flat_map(|name| places.map(|place| format!("{place}{name}")));
        let found = paths.find_map(|path| folder.read(&path).ok());
        found.ok_or_else(|| match fault {
            Fault::Outside(name) => {
                Fault::Needs { name, cause: io::Error::other("it is outside the model's folder") }
            }
            fault => fault,
        })
    })
}

fn vector(v: ufbx::Vec3) -> Vec3 {
    vec3(v.x as f32, v.y as f32, v.z as f32)
}

fn rgb(v: ufbx::Vec4) -> Vec3 {
    vec3(v.x as f32, v.y as f32, v.z as f32)
}

fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|value| value as f32))
}
