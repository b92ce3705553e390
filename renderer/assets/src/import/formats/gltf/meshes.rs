//! Meshes and skins.

use std::collections::HashSet;

use glam::{Affine3A, Mat4, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::Document;
use crate::import::error::{Result, damaged};
use crate::import::limits::{NODES, PARTS, TRIANGLES, Tally, VERTICES};
use crate::import::scene::{Corner, Joint, Part, Tree};

impl Document<'_> {
    /// A part for each primitive of the file's scene. `uv_sets` has the set that each material uses.
    pub fn parts(&self, tree: &Tree, uv_sets: &[u32]) -> Result<Vec<Part>> {
        let scene = self.root.get(self.root.scene.unwrap_or(Index::<json::Scene>::new(0)));
        let roots: HashSet<_> = scene.iter().flat_map(|it| &it.nodes).map(Index::value).collect();
        let shown = |node| scene.is_none() || tree.lineage(node).any(|node| roots.contains(&node));
        let meshes = self.root.nodes.iter().enumerate().filter(|(number, _)| shown(*number));
        let meshes = meshes.filter_map(|(number, node)| Some((number, node, node.mesh?)));
        self.check_size(meshes.clone().map(|(.., mesh)| mesh))?;
        let mut parts = Vec::new();
        for (number, node, mesh) in meshes {
            let skin = node.skin.map(|skin| self.joints(self.get(skin)?)).transpose()?;
            let name = tree.name(number);
            for primitive in &self.get(mesh)?.primitives {
                let material = match primitive.material {
                    Some(material) => self.get(material).map(|_| material.value())?,
                    None => self.root.materials.len(),
                };
                let weighted = primitive.attributes.contains_key(&Valid(Semantic::Joints(0)));
                let skin = skin.as_ref().filter(|joints| weighted && !joints.is_empty());
                let corners = self.corners(primitive, uv_sets[material], skin.map(Vec::len))?;
                let own = Joint { node: number, inverse_bind: Affine3A::IDENTITY };
                parts.push(Part {
                    name: name.to_owned(),
                    triangles: self.triangles(primitive, corners.len(), name)?,
                    joints: skin.cloned().unwrap_or_else(|| vec![own]),
                    skinned: skin.is_some(),
                    material,
                    corners,
                });
            }
        }
        parts.retain(|part| !part.triangles.is_empty());
        Ok(parts)
    }

    /// By the counts that the file claims, and with a mesh counted as often as it is shown.
    fn check_size(&self, meshes: impl Iterator<Item = Index<json::Mesh>>) -> Result<()> {
        let [parts, vertices, triangles] = [PARTS, VERTICES, TRIANGLES].map(Tally::of);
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
                weights: if joints.is_some() { weights } else { vec![(0, 1.0)] },
            })
        };
        (0..positions.count()).map(corner).collect()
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
