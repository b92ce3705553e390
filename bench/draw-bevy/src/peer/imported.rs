//! The exported models and motions, as Bevy's glTF loader reads them.

use std::collections::{BTreeMap, HashMap};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use bevy::animation::AnimationTargetId;
use bevy::asset::RecursiveDependencyLoadState as Loading;
use bevy::gltf::{GltfMesh, GltfNode, GltfSkin};
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use serde::Deserialize;

use super::export::name_skeletons_apart;
use crate::job::{Job, Tuning};

const FILE: &str = "models-for-bevy.glb";

#[derive(Resource, Default)]
pub struct Imported {
    pub models: HashMap<String, Model>,
    pub skeletons: Vec<Skeleton>,
    pub motions: HashMap<String, Motion>,
}

#[derive(Default)]
pub struct Model {
    pub skeleton: usize,
    /// Finest first.
    pub lods: BTreeMap<u8, Lod>,
}

#[derive(Default)]
pub struct Lod {
    /// How far it strays from the full mesh, in metres.
    pub error: f32,
    /// It needs only this many of the skeleton's first bones.
    pub bones: usize,
    pub primitives: Vec<Primitive>,
}

pub struct Primitive {
    /// The body has none.
    pub prop: Option<String>,
    pub mesh: Handle<Mesh>,
    pub material: Handle<StandardMaterial>,
    pub triangles: usize,
}

pub struct Skeleton {
    /// Parents first.
    pub bones: Vec<Bone>,
    pub inverse_bindposes: Handle<SkinnedMeshInverseBindposes>,
}

pub struct Bone {
    pub parent: Option<usize>,
    pub rest: Transform,
    pub target: AnimationTargetId,
}

/// A graph of one clip. Bevy walks the whole graph for each bone, so one of every clip is slower.
#[derive(Clone)]
pub struct Motion {
    pub graph: Handle<AnimationGraph>,
    pub node: AnimationNodeIndex,
    pub seconds: f32,
}

#[derive(Deserialize)]
struct NodeExtras {
    lod: u8,
    error: f32,
    bones: usize,
}

impl Imported {
    pub fn load(app: &mut App, job: &Job) -> Result<Self> {
        name_skeletons_apart(&job.models, &job.models.with_file_name(FILE))
            .with_context(|| format!("cannot read {}", job.models.display()))?;
        let server = app.world().resource::<AssetServer>().clone();
        let file = server.load::<Gltf>(FILE);
        loop {
            crate::headless::update(app)?;
            match server.recursive_dependency_load_state(&file) {
                Loading::Loaded => break,
                Loading::Failed(error) => bail!("cannot load {}: {error}", job.models.display()),
                _ => thread::sleep(Duration::from_millis(100)),
            }
        }

        let world = app.world_mut();
        let gltf = asset(world, &file)?;
        let mut cast = Self::default();
        for skin in &gltf.skins {
            cast.skeletons.push(skeleton(world, asset(world, skin)?)?);
        }
        for node in &gltf.nodes {
            cast.add_mesh(world, asset(world, node)?)?;
        }
        for (name, clip) in gltf.named_animations.clone() {
            let seconds = asset(world, &clip)?.duration();
            let (graph, node) = AnimationGraph::from_clip(clip);
            let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
            cast.motions.insert(name.into(), Motion { graph, node, seconds });
        }
        if job.has(Tuning::Mips) {
            let materials = world.resource::<Assets<StandardMaterial>>().iter();
            let maps = materials.flat_map(|(_, it)| {
                [&it.base_color_texture, &it.normal_map_texture, &it.occlusion_texture]
            });
            for map in Vec::from_iter(maps.flatten().cloned()) {
                let mut images = world.resource_mut::<Assets<Image>>();
                add_mips(&mut *images.get_mut(&map).context("a texture is missing")?);
            }
        }
        Ok(cast)
    }

    /// A mesh's node is named `MODEL.lodN` or `MODEL.lodN.PROP`.
    fn add_mesh(&mut self, world: &World, node: &GltfNode) -> Result<()> {
        let (Some(mesh), Some(skin), Some(extras)) = (&node.mesh, &node.skin, &node.extras) else {
            return Ok(());
        };
        let extras: NodeExtras = serde_json::from_str(&extras.value)?;
        let words: Vec<_> = node.name.split('.').collect();
        let model = self.models.entry(words[0].to_owned()).or_default();
        model.skeleton = asset(world, skin)?.index;
        let lod = model.lods.entry(extras.lod).or_default();
        (lod.error, lod.bones) = (extras.error, extras.bones);
        for primitive in &asset::<GltfMesh>(world, mesh)?.primitives {
            let material = primitive.material.as_ref().and_then(Handle::path);
            let material = material.with_context(|| format!("{} has no material", node.name))?;
            lod.primitives.push(Primitive {
                prop: words.get(2).map(|&prop| prop.to_owned()),
                mesh: primitive.mesh.clone(),
                // The loader puts a `StandardMaterial` beside each of glTF's.
                material: world.resource::<AssetServer>().load(format!("{material}/std")),
                triangles: asset(world, &primitive.mesh)?.indices().map_or(0, |it| it.len() / 3),
            });
        }
        Ok(())
    }
}

fn asset<'a, A: Asset>(world: &'a World, handle: &Handle<A>) -> Result<&'a A> {
    let found = world.resource::<Assets<A>>().get(handle);
    found.with_context(|| format!("{:?} was not loaded", handle.path()))
}

fn skeleton(world: &World, skin: &GltfSkin) -> Result<Skeleton> {
    let nodes = skin.joints.iter().map(|joint| asset(world, joint));
    let nodes = nodes.collect::<Result<Vec<_>>>()?;
    let (mut bones, mut paths) = (Vec::new(), Vec::<Vec<Name>>::new());
    for (joint, node) in skin.joints.iter().zip(&nodes) {
        let parent = nodes[..bones.len()].iter().position(|other| other.children.contains(joint));
        let mut path = parent.map_or_else(Vec::new, |parent| paths[parent].clone());
        path.push(Name::new(node.name.clone()));
        let target = AnimationTargetId::from_names(path.iter());
        bones.push(Bone { parent, rest: node.transform, target });
        paths.push(path);
    }
    Ok(Skeleton { bones, inverse_bindposes: skin.inverse_bind_matrices.clone() })
}

/// A PNG has none. The atlas is square, with four bytes a texel.
fn add_mips(image: &mut Image) {
    let (mut side, mut start) = (image.width() as usize, 0);
    let Some(bytes) = &mut image.data else { return };
    while side > 1 {
        let (half, end) = (side / 2, bytes.len());
        for byte in 0..half * half * 4 {
            let (x, y) = (byte / 4 % half, byte / 4 / half);
            let corner = start + (2 * y * side + 2 * x) * 4 + byte % 4;
            let four = [0, 1, side, side + 1].map(|texel| u32::from(bytes[corner + texel * 4]));
            bytes.push((four.iter().sum::<u32>() / 4) as u8);
        }
        (side, start) = (half, end);
        image.texture_descriptor.mip_level_count += 1;
    }
}
