//! Meshes, skins and blend shapes.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, vec2};

use super::materials::{Materials, uv_set};
use super::{affine, rgb, vector};
use crate::import::error::{Result, damaged};
use crate::import::scene::{Corner, Joint, Part, Tree};

/// A part for each material of the mesh that these nodes show.
pub fn parts(nodes: &[&ufbx::Node], tree: &Tree, materials: &Materials) -> Result<Vec<Part>> {
    let node = nodes[0];
    let Some(mesh) = node.mesh.as_ref().filter(|mesh| mesh.vertex_position.exists) else {
        return Ok(Vec::new());
    };
    if mesh.vertex_indices.iter().any(|&vertex| vertex as usize >= mesh.vertices.len()) {
        let name = tree.name(node.element.typed_id as usize);
        return Err(damaged(format!("'{name}' names a vertex that it lacks")));
    }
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

    // Blend shapes do not play, so each is applied once, at its default weight.
    let mut positions = mesh.vertices.to_vec();
    for shapes in &mesh.blend_deformers {
        ufbx::add_blend_vertex_offsets(shapes, &mut positions, 1.0);
    }
    let corners = Corners { mesh, skin: skin.map(|skin| &**skin), positions };
    let plain_material = materials.rows.len() - 1;
    let mut parts = BTreeMap::new();
    let mut indices = vec![0; 3 * mesh.max_face_triangles];
    for (number, &face) in mesh.faces.iter().enumerate().filter(|face| face.1.num_indices >= 3) {
        let slot = mesh.face_material.get(number).map_or(0, |&slot| slot as usize);
        let material = node.materials.get(slot);
        let material = material.map_or(plain_material, |found| found.element.typed_id as usize);
        let part = parts.entry(material).or_insert_with(|| Part {
            name: tree.name(own.node).to_owned(),
            node: own.node,
            material,
            corners: Vec::new(),
            triangles: Vec::new(),
            joints: joints.clone(),
            skinned: skin.is_some(),
        });
        let first = part.corners.len() as u32;
        let around = face.index_begin..face.index_begin + face.num_indices;
        let uvs = mesh.uv_sets.get(uv_set(mesh, &materials.uv_sets[material]));
        // Beside a colour map, vertex colours are an engine's masks for wind, cloth or blending.
        let tinted = !materials.has_colour_map[material];
        part.corners.extend(around.map(|index| corners.at(index as usize, uvs, tinted)));
        let triangles = mesh.triangulate_face(&mut indices, face) as usize;
        let triangles = indices[..3 * triangles].as_chunks::<3>().0.iter();
        part.triangles.extend(triangles.map(|at| at.map(|at| at - face.index_begin + first)));
    }
    Ok(parts.into_values().collect())
}

struct Corners<'a> {
    mesh: &'a ufbx::Mesh,
    skin: Option<&'a ufbx::SkinDeformer>,
    /// By vertex.
    positions: Vec<ufbx::Vec3>,
}

impl Corners<'_> {
    fn at(&self, index: usize, uvs: Option<&ufbx::UvSet>, tinted: bool) -> Corner {
        let Self { mesh, skin, positions } = self;
        let vertex = mesh.vertex_indices[index] as usize;
        let weights = |skin: &ufbx::SkinDeformer| {
            let vertex = skin.vertices.get(vertex);
            let rows = vertex.map_or(0..0, |v| v.weight_begin..v.weight_begin + v.num_weights);
            let weights = rows.map(|row| &skin.weights[row as usize]);
            weights.map(|weight| (weight.cluster_index as usize, weight.weight as f32)).collect()
        };
        let uv = uvs.and_then(|set| value(&set.vertex_uv.values, &set.vertex_uv.indices, index));
        let colour = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, index);
        let colour = colour.filter(|_| tinted);
        let normal = value(&mesh.vertex_normal.values, &mesh.vertex_normal.indices, index);
        Corner {
            position: vector(positions[vertex]),
            normal: normal.map_or(Vec3::ZERO, vector),
            uv: uv.map_or(Vec2::ZERO, |uv| vec2(uv.x as f32, 1.0 - uv.y as f32)),
            colour: colour.map_or(Vec3::ONE, rgb),
            alpha: colour.map_or(1.0, |colour| colour.w as f32),
            weights: skin.map_or(vec![(0, 1.0)], weights),
        }
    }
}

/// `None` if the mesh lacks the attribute, or this corner does.
fn value<T: Copy>(values: &[T], indices: &[u32], index: usize) -> Option<T> {
    values.get(*indices.get(index)? as usize).copied()
}
