//! FBX, binary or text, by way of `ufbx`.

mod materials;
mod meshes;

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3, vec3};

use super::Purpose;
use crate::import::error::{Result, damaged};
use crate::import::files::Folder;
use crate::import::limits::{POSES, TRIANGLES, Tally, building};
use crate::import::scene::{Node, Scene, Tree};
use crate::import::take::Take;

/// A damaged count must not take all the memory there is.
const MEMORY_LIMIT: usize = 2 << 30;
/// Each node's ancestors are walked, and a building has too many nodes for long chains of them.
const DEEPEST_BUILDING: u32 = 256;

/// They give a scene in metres with Y up.
pub fn options(purpose: Purpose) -> ufbx::LoadOpts<'static> {
    let limited = || ufbx::AllocatorOpts { memory_limit: MEMORY_LIMIT, ..Default::default() };
    ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        // Maya writes -1 for a face that has no UVs or colours.
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        use_blender_pbr_material: true,
        node_depth_limit: if purpose.is_building() { DEEPEST_BUILDING } else { 0 },
        temp_allocator: limited(),
        result_allocator: limited(),
        ..Default::default()
    }
}

pub fn read(bytes: &[u8], folder: &Folder, purpose: Purpose) -> Result<Scene> {
    let file =
        ufbx::load_memory(bytes, options(purpose)).map_err(|error| damaged(&error.description))?;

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
    let materials = materials::read(&file, folder, purpose)?;
    let mut parts = Vec::new();
    for nodes in &shown {
        parts.extend(meshes::parts(nodes, &tree, &materials)?);
    }
    let poses = Tally::of(POSES);
    let takes = file.anim_stacks.iter().filter(|_| !purpose.is_building());
    let takes = takes.map(|stack| take(&file, stack, purpose, &poses));
    Ok(Scene {
        takes: takes.collect::<Result<_>>()?,
        unit: file.settings.unit_meters as f32,
        z_up: file.settings.axes.up == ufbx::CoordinateAxis::PositiveZ,
        states_space: true,
        missing_textures: materials.missing,
        materials: materials.rows,
        tree,
        parts,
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

fn vector(v: ufbx::Vec3) -> Vec3 {
    vec3(v.x as f32, v.y as f32, v.z as f32)
}

fn rgb(v: ufbx::Vec4) -> Vec3 {
    vec3(v.x as f32, v.y as f32, v.z as f32)
}

pub fn affine(m: &ufbx::Matrix) -> Affine3A {
    let columns =
        [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine3A::from_cols_array(&columns.map(|value| value as f32))
}
