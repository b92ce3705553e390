//! Meshes and skins.

use std::collections::{BTreeMap, HashSet};

use glam::{Affine3A, Mat4, Quat, Vec2, Vec3};
use gltf::json::mesh::{Mode, MorphTarget, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::{Document, INSTANCING};
use crate::import::error::{Result, damaged};
use crate::import::formats::Purpose;
use crate::import::limits::{MORPHED, NODES, TRIANGLES, Tally, VERTICES, building};
use crate::import::scene::{Corner, Joint, Part, Tree};

impl Document<'_> {
    /// A part for each primitive of the file's scene. `uv_sets` has the set that each material uses.
    pub fn parts(&self, tree: &Tree, uv_sets: &[u32], purpose: Purpose) -> Result<Vec<Part>> {
        // A file need not say which scene to show, and any of them may be empty.
        let chosen: Option<&json::Scene> = self.root.scene.and_then(|scene| self.root.get(scene));
        let scene = chosen.into_iter().chain(&self.root.scenes).find(|it| !it.nodes.is_empty());
        let roots: HashSet<_> = scene.iter().flat_map(|it| &it.nodes).map(Index::value).collect();
        let mut shown = vec![scene.is_none(); tree.nodes.len()];
        for &node in &tree.order {
            shown[node] |=
                roots.contains(&node) || tree.nodes[node].parent.is_some_and(|it| shown[it]);
        }
        let meshes = self.root.nodes.iter().enumerate().filter(|(number, _)| shown[*number]);
        let mut meshes =
            Vec::from_iter(meshes.filter_map(|(number, node)| Some((number, node, node.mesh?))));
        let mut places = BTreeMap::<usize, Vec<Joint>>::new();
        if purpose.is_building() {
            let copies = Tally::of(building::COPIES);
            for &(number, node, mesh) in &meshes {
                let own = self.places(number, node)?;
                copies.add(own.len() * self.get(mesh)?.primitives.len().max(1))?;
                places.entry(mesh.value()).or_default().extend(own);
            }
            let mut seen = HashSet::new();
            meshes.retain(|(.., mesh)| seen.insert(mesh.value()));
        }
        self.check_size(meshes.iter().map(|&(.., mesh)| mesh), purpose)?;
        let (mut parts, morphed) = (Vec::new(), Tally::of(MORPHED));
        for (number, node, mesh) in meshes {
            let places = places.get(&mesh.value());
            let skin = node.skin.filter(|_| places.is_none());
            let skin = skin.map(|skin| self.joints(self.get(skin)?)).transpose()?;
            let name = tree.name(number);
            let mesh = self.get(mesh)?;
            let morph_weights = node.weights.as_ref().or(mesh.weights.as_ref());
            // A primitive may leave its positions to an extension, and is then not drawn.
            let drawn = |it: &&Primitive| it.attributes.contains_key(&Valid(Semantic::Positions));
            for primitive in mesh.primitives.iter().filter(drawn) {
                let material = match primitive.material {
                    Some(material) => self.get(material).map(|_| material.value())?,
                    None => self.root.materials.len(),
                };
                let weighted = primitive.attributes.contains_key(&Valid(Semantic::Joints(0)));
                let skin = skin.as_ref().filter(|joints| weighted && !joints.is_empty());
                let mut corners = self.corners(primitive, uv_sets[material], skin.map(Vec::len))?;
                let targets = primitive.targets.iter().flatten();
                for (target, &weight) in targets.zip(morph_weights.into_iter().flatten()) {
                    self.morph(&mut corners, target, weight, &morphed)?;
                }
                let own = Joint { node: number, inverse_bind: Affine3A::IDENTITY };
                parts.push(Part {
                    name: name.to_owned(),
                    node: number,
                    triangles: self.triangles(primitive, corners.len(), name)?,
                    joints: skin.or(places).cloned().unwrap_or_else(|| vec![own]),
                    skinned: skin.is_some(),
                    material,
                    corners,
                });
            }
        }
        parts.retain(|part| !part.triangles.is_empty());
        Ok(parts)
    }

    /// Where a node shows a building's mesh. A skinned one moves as a whole with its first joint.
    fn places(&self, number: usize, node: &json::Node) -> Result<Vec<Joint>> {
        let skin = node.skin.map(|skin| self.joints(self.get(skin)?)).transpose()?;
        if let Some(&first) = skin.iter().flatten().next() {
            return Ok(vec![first]);
        }
        let instancing = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
        let attribute = |name: &str, width| {
            let index = instancing.and_then(|it| it["attributes"][name].as_u64());
            index.map(|at| self.numbers(Index::new(at as u32), width)).transpose()
        };
        let all = [attribute("SCALE", 3)?, attribute("ROTATION", 4)?, attribute("TRANSLATION", 3)?];
        let place = |copy: usize| {
            let [scale, rotation, translation] =
                all.each_ref().map(|it| it.as_ref().map(|numbers| numbers.row(copy)));
            let inverse_bind = Affine3A::from_scale_rotation_translation(
                scale.map_or(Vec3::ONE, Vec3::from_slice),
                rotation.map_or(Quat::IDENTITY, |it| Quat::from_slice(it).normalize()),
                translation.map_or(Vec3::ZERO, Vec3::from_slice),
            );
            Joint { node: number, inverse_bind }
        };
        let copies = all.iter().flatten().map(|numbers| numbers.count()).min().unwrap_or(1);
        Ok((0..copies).map(place).collect())
    }

    /// By the counts that the file claims, and with a mesh counted as often as it is read.
    fn check_size(
        &self,
        meshes: impl Iterator<Item = Index<json::Mesh>>,
        purpose: Purpose,
    ) -> Result<()> {
        let [_, most_parts, _] = purpose.limits();
        let [parts, vertices, triangles] = [most_parts, VERTICES, TRIANGLES].map(Tally::of);
        let count = |at: Option<Index<json::Accessor>>| Some(self.root.get(at?)?.count.0);
        for mesh in meshes {
            for primitive in &self.get(mesh)?.primitives {
                let positions = primitive.attributes.get(&Valid(Semantic::Positions));
                let own = count(positions.copied()).unwrap_or(0);
                let corners = count(primitive.indices).unwrap_or(own);
                parts.add(1)?;
                vertices.add(own)?;
                triangles.add(if primitive.mode == Valid(Mode::Triangles) {
                    corners / 3
                } else {
                    corners
                })?;
            }
        }
        Ok(())
    }

    fn joints(&self, skin: &json::Skin) -> Result<Vec<Joint>> {
        NODES.check(skin.joints.len())?;
        let matrices = skin.inverse_bind_matrices.map(|at| self.numbers(at, 16)).transpose()?;
        if matrices.as_ref().is_some_and(|matrices| matrices.count() < skin.joints.len()) {
            return Err(damaged("a skin has fewer bind matrices than joints"));
        }
        let joint = |(row, &node): (usize, &Index<json::Node>)| {
            let matrix = matrices.as_ref().map(|all| Mat4::from_cols_slice(all.row(row)));
            let inverse_bind = Affine3A::from_mat4(matrix.unwrap_or_default());
            self.get(node).map(|_| Joint { node: node.value(), inverse_bind })
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }

    fn corners(&self, of: &Primitive, uv_set: u32, joints: Option<usize>) -> Result<Vec<Corner>> {
        let index = |semantic| of.attributes.get(&Valid(semantic)).copied();
        let Some(positions) = index(Semantic::Positions) else { return Ok(Vec::new()) };
        let positions = self.numbers(positions, 3)?;
        let attribute = |semantic, least| {
            let Some(index) = index(semantic) else { return Ok(None) };
            let numbers = self.numbers(index, least)?;
            if numbers.count() < positions.count() {
                return Err(damaged(format!("accessor {index} is shorter than its mesh")));
            }
            Ok(Some(numbers))
        };
        let normals = attribute(Semantic::Normals, 3)?;
        // Some tools number a material's set after its texture, and viewers then take the first.
        let uv_set = if index(Semantic::TexCoords(uv_set)).is_some() { uv_set } else { 0 };
        let uvs = attribute(Semantic::TexCoords(uv_set), 2)?;
        let colours = attribute(Semantic::Colors(0), 3)?;
        let mut influences = Vec::new();
        for set in 0.. {
            let (rows, shares) = (Semantic::Joints(set), Semantic::Weights(set));
            let Some(pair) = attribute(rows, 1)?.zip(attribute(shares, 1)?) else { break };
            influences.push(pair);
        }

        let corner = |at: usize| {
            let weights: Vec<_> = (influences.iter())
                .flat_map(|(rows, shares)| rows.row(at).iter().zip(shares.row(at)))
                .filter(|(_, share)| **share != 0.0)
                .map(|(&row, &share)| (row as usize, share))
                .collect();
            if joints.is_some_and(|joints| weights.iter().any(|weight| weight.0 >= joints)) {
                return Err(damaged(format!("vertex {at} names a joint that its skin lacks")));
            }
            Ok(Corner {
                position: Vec3::from_slice(positions.row(at)),
                normal: normals.as_ref().map_or(Vec3::ZERO, |all| Vec3::from_slice(all.row(at))),
                uv: uvs.as_ref().map_or(Vec2::ZERO, |all| Vec2::from_slice(all.row(at))),
                colour: colours.as_ref().map_or(Vec3::ONE, |all| Vec3::from_slice(all.row(at))),
                alpha: colours.as_ref().and_then(|all| all.row(at).get(3).copied()).unwrap_or(1.0),
                weights: if joints.is_some() { weights } else { vec![(0, 1.0)] },
            })
        };
        (0..positions.count()).map(corner).collect()
    }

    /// Morph targets do not play, so each is applied once, at its default weight.
    fn morph(
        &self,
        corners: &mut [Corner],
        target: &MorphTarget,
        weight: f32,
        morphed: &Tally,
    ) -> Result<()> {
        let fields: [fn(&mut Corner) -> &mut Vec3; 2] =
            [|it| &mut it.position, |it| &mut it.normal];
        for (index, field) in [target.positions, target.normals].into_iter().zip(fields) {
            let Some(index) = index.filter(|_| weight != 0.0) else { continue };
            let moves = self.numbers(index, 3)?;
            morphed.add(moves.count())?;
            if moves.count() < corners.len() {
                return Err(damaged(format!("accessor {index} is shorter than its mesh")));
            }
            for (at, corner) in corners.iter_mut().enumerate() {
                *field(corner) += Vec3::from_slice(moves.row(at)) * weight;
            }
        }
        Ok(())
    }

    /// Points and lines give none.
    fn triangles(&self, of: &Primitive, corners: usize, name: &str) -> Result<Vec<[u32; 3]>> {
        let at: Vec<u32> = match of.indices {
            Some(index) => self.numbers(index, 1)?.values.iter().map(|&at| at as u32).collect(),
            None => (0..corners as u32).collect(),
        };
        if let Some(index) = at.iter().find(|&&index| index as usize >= corners) {
            return Err(damaged(format!("'{name}' names vertex {index} of {corners}")));
        }
        let thirds = 2..at.len();
        Ok(match of.mode {
            Valid(Mode::Triangles) => at.as_chunks().0.to_vec(),
            Valid(Mode::TriangleStrip) => {
                thirds.map(|n| [at[n - 2], at[n - 1 + n % 2], at[n - n % 2]]).collect()
            }
            Valid(Mode::TriangleFan) => thirds.map(|n| [at[0], at[n - 1], at[n]]).collect(),
            _ => Vec::new(),
        })
    }
}
