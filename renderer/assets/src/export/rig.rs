//! Skeletons as nodes and skins, and motions as animations.

use std::collections::HashMap;

use glam::Mat4;
use gltf::json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Animation, Index, Node, Skin};
use serde_json::json;
use stadium_controller::ModelId;

use super::document::{self, Document};
use crate::pack::{POSITION_STEPS, Pack, Track};
use crate::skeleton::{BONES, Bone, Transform};

/// One rest skeleton in the document. Models that share it in the pack share it here.
#[derive(Clone, Copy)]
pub struct Rig {
    pub skeleton: u32,
    /// The node of bone 0. The other bones follow it.
    pub root: Index<Node>,
    pub skin: Index<Skin>,
    /// Bit `n` is set if any clip shifts bone `n` from its place at rest. Most bones only turn.
    shifted: u128,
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
        let mut rig =
            Self { skeleton: pack.models[model.index()].skeleton, root, skin, shifted: 0 };
        for bone in Bone::all() {
            let at_rest = |key: Transform| {
                key.translation.abs_diff_eq(skeleton.offset(bone), 1.0 / POSITION_STEPS)
            };
            let mut tracks = (0..pack.clips_per_skeleton()).map(|it| rig.track(pack, it, bone));
            rig.shifted |= u128::from(!tracks.all(|it| keys_of(pack, it).all(at_rest))) << bone.0;
        }
        rig
    }

    fn track(&self, pack: &Pack, clip: usize, bone: Bone) -> Track {
        let clip = self.skeleton as usize * pack.clips_per_skeleton() + clip;
        pack.tracks[clip * BONES + bone.index()]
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
            for bone in Bone::all().filter(|bone| bone.is_face() == is_face) {
                let track = rig.track(pack, clip, bone);
                let input = keys.times(document, track.keys, seconds);
                let rotation = (Property::Rotation, keys.rotations(document, pack, track));
                let translation = (rig.shifted >> bone.0 & 1 == 1)
                    .then(|| (Property::Translation, keys.translations(document, pack, track)));
                for (path, output) in [rotation].into_iter().chain(translation) {
                    let (node, interpolation) =
                        (node_of(rig.root, bone), Valid(Interpolation::Linear));
                    let target = Target { node, path: Valid(path), extensions: None, extras: None };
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
    rotations: HashMap<(u32, u32), Index<Accessor>>,
    translations: HashMap<(u32, u32), Index<Accessor>>,
}

impl Keys {
    fn times(&mut self, document: &mut Document, keys: u32, seconds: f32) -> Index<Accessor> {
        *self.times.entry((keys, seconds.to_bits())).or_insert_with(|| {
            let times: Vec<_> =
                (0..keys).map(|key| [seconds * key as f32 / (keys - 1) as f32]).collect();
            document.bounded(&times, None)
        })
    }

    fn rotations(&mut self, document: &mut Document, pack: &Pack, track: Track) -> Index<Accessor> {
        *self.rotations.entry((track.first_key, track.keys)).or_insert_with(|| {
            let values = keys_of(pack, track).map(|key| key.rotation.to_array());
            document.accessor(&Vec::from_iter(values), None)
        })
    }

    fn translations(
        &mut self,
        document: &mut Document,
        pack: &Pack,
        track: Track,
    ) -> Index<Accessor> {
        *self.translations.entry((track.first_key, track.keys)).or_insert_with(|| {
            let values = keys_of(pack, track).map(|key| key.translation.to_array());
            document.accessor(&Vec::from_iter(values), None)
        })
    }
}

fn keys_of(pack: &Pack, track: Track) -> impl Iterator<Item = Transform> {
    pack.keys[track.first_key as usize..][..track.keys as usize].iter().map(|&key| key.into())
}
