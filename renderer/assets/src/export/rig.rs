//! Skeletons as nodes and skins, and motions as animations.

use std::collections::HashMap;

use glam::Mat4;
use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Animation, Index, Node, Skin};
use serde_json::json;
use stadium_controller::ModelId;

use super::document::{self, Document};
use crate::pack::{Pack, Track};
use crate::skeleton::{BONES, Bone, Transform};

/// One rest skeleton in the document. Models that share it in the pack share it here.
#[derive(Clone, Copy)]
pub struct Rig {
    pub skeleton: u32,
    /// The node of bone 0. The other bones follow it.
    pub root: Index<Node>,
    pub skin: Index<Skin>,
}

impl Rig {
    pub fn add(document: &mut Document, pack: &Pack, model: ModelId) -> Self {
        let (skeleton, root) =
            (pack.skeleton_of(model), Index::new(document.root.nodes.len() as u32));
        for bone in Bone::all() {
            let children = Bone::all().filter(|child| child.parent() == Some(bone));
            let children: Vec<_> = children.map(|child| node_of(root, child)).collect();
            document.root.push(Node {
                name: Some(bone.name().to_owned()),
                translation: Some(skeleton.offset(bone).into()),
                children: Some(children).filter(|children| !children.is_empty()),
                ..Node::default()
            });
        }
        let inverse = skeleton.joints.map(|joint| Mat4::from_translation(-joint).to_cols_array());
        let inverse_bind_matrices = Some(document.accessor(&inverse, None));
        let skin = document.root.push(Skin {
            joints: Bone::all().map(|bone| node_of(root, bone)).collect(),
            skeleton: Some(root),
            inverse_bind_matrices,
            name: None,
            extensions: None,
            extras: None,
        });
        Self { skeleton: pack.models[model.index()].skeleton, root, skin }
    }
}

/// Adds one animation for each body motion, then for each face. Each plays on every rig.
pub fn add_animations(document: &mut Document, pack: &Pack, rigs: &[Rig]) {
    let motions = pack.catalogue.motions.iter().enumerate().map(|(id, motion)| {
        (&motion.name, motion.seconds, false, json!({ "motion": id, "looping": motion.looping }))
    });
    let faces = pack.catalogue.faces.iter().enumerate();
    let faces = faces
        .map(|(id, face)| (&face.name, face.seconds, true, json!({ "face": id, "looping": true })));
    let mut keys = Keys::default();
    for (clip, (name, seconds, is_face, extras)) in motions.chain(faces).enumerate() {
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for rig in rigs {
            let tracks =
                &pack.tracks[(rig.skeleton as usize * pack.clips_per_skeleton() + clip) * BONES..];
            for bone in Bone::all().filter(|bone| bone.is_face() == is_face) {
                let input = keys.times(document, tracks[bone.index()].keys, seconds);
                let outputs = keys.values(document, pack, tracks[bone.index()]);
                let paths = [Property::Rotation, Property::Translation].map(Valid);
                for (path, output) in paths.into_iter().zip(outputs) {
                    let (node, interpolation) =
                        (node_of(rig.root, bone), Valid(Interpolation::Linear));
                    let target = Target { node, path, extensions: None, extras: None };
                    let sampler =
                        Sampler { input, output, interpolation, extensions: None, extras: None };
                    let sampler = Index::push(&mut samplers, sampler);
                    channels.push(Channel { sampler, target, extensions: None, extras: None });
                }
            }
        }
        let (name, extras) = (Some(name.clone()), document::extras(extras));
        document.root.push(Animation { name, samplers, channels, extensions: None, extras });
    }
}

fn node_of(root: Index<Node>, bone: Bone) -> Index<Node> {
    Index::new((root.value() + bone.index()) as u32)
}

/// The accessors that exist already. Tracks that the pack shares stay shared.
#[derive(Default)]
struct Keys {
    times: HashMap<(u32, u32), Index<Accessor>>,
    values: HashMap<(u32, u32), [Index<Accessor>; 2]>,
}

impl Keys {
    fn times(&mut self, document: &mut Document, keys: u32, seconds: f32) -> Index<Accessor> {
        *self.times.entry((keys, seconds.to_bits())).or_insert_with(|| {
            let times: Vec<_> =
                (0..keys).map(|key| [seconds * key as f32 / (keys - 1) as f32]).collect();
            document.accessor(&times, None)
        })
    }

    fn values(
        &mut self,
        document: &mut Document,
        pack: &Pack,
        track: Track,
    ) -> [Index<Accessor>; 2] {
        *self.values.entry((track.first_key, track.keys)).or_insert_with(|| {
            let keys = pack.keys[track.first_key as usize..][..track.keys as usize]
                .iter()
                .map(|&key| Transform::from(key));
            let (rotations, translations): (Vec<_>, Vec<_>) =
                keys.map(|key| (key.rotation.to_array(), key.translation.to_array())).unzip();
            [document.accessor(&rotations, None), document.accessor(&translations, None)]
        })
    }
}
