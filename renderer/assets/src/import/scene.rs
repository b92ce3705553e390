//! What a model file holds, whatever its format. Readers check every index in it.

use std::sync::Arc;

use glam::{Affine2, Affine3A, Vec2, Vec3, Vec4};
use unicode_normalization::UnicodeNormalization;

use super::error::{Result, damaged};
use super::limits::Limit;
use super::take::Take;
use crate::image::Image;

#[derive(Default)]
pub struct Scene {
    pub tree: Tree,
    pub parts: Vec<Part>,
    pub materials: Vec<Material>,
    pub takes: Vec<Take>,
    /// The unit that the file declares, in metres. The tree's world is in metres already.
    pub unit: f32,
    /// Whether it declares that Z is up. The tree's world has Y up already.
    pub z_up: bool,
    /// Whether the file itself says so, and not only its format.
    pub states_space: bool,
    /// Each texture that could not be read, with the cause.
    pub missing_textures: Vec<String>,
}

/// Whether two names are alike, however their accents are composed.
pub fn same_name(a: &str, b: &str) -> bool {
    a.nfc().eq(b.nfc())
}

pub struct Node {
    /// `#7` for the node of that number, if it has no name.
    pub name: String,
    /// The part of the body that the file says it is, as VRM does.
    pub role: Option<String>,
    pub parent: Option<usize>,
    pub local: Affine3A,
}

impl Node {
    pub fn name_or_number(name: Option<&str>, number: usize) -> String {
        name.filter(|name| !name.is_empty()).map_or_else(|| format!("#{number}"), str::to_owned)
    }
}

/// Nodes, with no circle among them.
#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub children: Vec<Vec<usize>>,
    /// Every node, parents first.
    pub order: Vec<usize>,
}

impl Tree {
    pub fn new(nodes: Vec<Node>, limit: Limit) -> Result<Self> {
        limit.check(nodes.len())?;
        let (mut children, mut order) = (vec![Vec::new(); nodes.len()], Vec::new());
        for (index, node) in nodes.iter().enumerate() {
            if !node.local.is_finite() {
                return Err(damaged(format!("the transform of '{}' is not a number", node.name)));
            }
            node.parent.map_or(&mut order, |parent| &mut children[parent]).push(index);
        }
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            order.extend(&children[node]);
            next += 1;
        }
        if order.len() < nodes.len() {
            return Err(damaged("a node is its own ancestor"));
        }
        Ok(Self { nodes, children, order })
    }

    pub fn name(&self, node: usize) -> &str {
        &self.nodes[node].name
    }

    /// A node, its parent, and so on to the root.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// Whether `node` is `ancestor` or hangs from it.
    pub fn is_under(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|node| node == ancestor)
    }

    /// Each node's place in the world, from each one's place in its parent.
    pub fn world(&self, local: impl Fn(usize) -> Affine3A) -> Vec<Affine3A> {
        self.world_around(|_| None, local)
    }

    /// Like [`Self::world`], but some nodes are pinned in the world.
    pub fn world_around(
        &self,
        pinned: impl Fn(usize) -> Option<Affine3A>,
        local: impl Fn(usize) -> Affine3A,
    ) -> Vec<Affine3A> {
        let mut world = vec![Affine3A::IDENTITY; self.nodes.len()];
        for &node in &self.order {
            let parent = self.nodes[node].parent.map_or(Affine3A::IDENTITY, |parent| world[parent]);
            world[node] = pinned(node).unwrap_or_else(|| parent * local(node));
        }
        world
    }
}

/// The triangles of one mesh that have one material.
pub struct Part {
    /// Its node's.
    pub name: String,
    /// The node that carries it.
    pub node: usize,
    pub material: usize,
    pub corners: Vec<Corner>,
    pub triangles: Vec<[u32; 3]>,
    /// A rigid part has one: its own node. In a building it has one for each place where it shows.
    pub joints: Vec<Joint>,
    pub skinned: bool,
}

#[derive(Clone, Copy)]
pub struct Joint {
    pub node: usize,
    /// From the mesh's space to the joint's.
    pub inverse_bind: Affine3A,
}

#[derive(Clone)]
pub struct Corner {
    pub position: Vec3,
    /// Zero if the file has none.
    pub normal: Vec3,
    /// With (0, 0) at the top left, before any map's transform.
    pub uv: Vec2,
    /// Linear.
    pub colour: Vec3,
    /// It multiplies the material's.
    pub alpha: f32,
    /// Rows of the part's joints, and their shares.
    pub weights: Vec<(usize, f32)>,
}

pub struct Material {
    pub name: String,
    /// Linear, with alpha. Each factor multiplies its map.
    pub colour: Vec4,
    pub roughness: f32,
    pub metalness: f32,
    pub colour_map: Option<Map>,
    pub normal_map: Option<Map>,
    /// It multiplies the map's tilt.
    pub normal_scale: f32,
    /// In red.
    pub occlusion_map: Option<Map>,
    /// From 0, for none of the map's occlusion, to 1.
    pub occlusion_strength: f32,
    /// In green.
    pub roughness_map: Option<Map>,
    /// In blue.
    pub metalness_map: Option<Map>,
    /// In green. Most files keep this in the colour map's alpha instead.
    pub opacity_map: Option<Map>,
    /// Linear, and read for buildings alone, as its map is.
    pub emission: Vec3,
    pub emission_map: Option<Map>,
    /// The alpha under which the surface is not there. Zero if it is opaque.
    pub cutoff: f32,
    pub two_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: Vec4::new(0.6, 0.6, 0.6, 1.0),
            roughness: 0.8,
            metalness: 0.0,
            colour_map: None,
            normal_map: None,
            normal_scale: 1.0,
            occlusion_map: None,
            occlusion_strength: 1.0,
            roughness_map: None,
            metalness_map: None,
            opacity_map: None,
            emission: Vec3::ZERO,
            emission_map: None,
            cutoff: 0.0,
            two_sided: false,
        }
    }
}

impl Material {
    /// In place of a colour map that cannot be read.
    pub const GREY: Vec3 = Vec3::splat(0.35);

    /// Colour, normal, occlusion, roughness and metalness.
    pub fn maps(&self) -> [Option<&Map>; 5] {
        let Self { colour_map, normal_map, occlusion_map, roughness_map, metalness_map, .. } = self;
        [colour_map, normal_map, occlusion_map, roughness_map, metalness_map].map(Option::as_ref)
    }
}

#[derive(Clone)]
pub struct Map {
    pub image: Arc<Image>,
    /// From a corner's UV to the image's.
    pub transform: Affine2,
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}
