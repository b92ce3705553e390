//! Skeletons as nodes and skins, and motions as animations.

use std::collections::HashMap;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};
use stadium_controller::ModelId;

use super::document::Document;
use crate::pack::{Pack, Track};
use crate::skeleton::{BONES, Bone, Transform};

/// One rest skeleton in the document. Models that share it in the pack share it here.
#[derive(Clone, Copy)]
pub struct Rig {
    pub skeleton: u32,
    /// The node of bone 0. The other bones follow it.
    pub root: usize,
    pub skin: usize,
}

impl Rig {
    pub fn add(document: &mut Document, pack: &Pack, model: ModelId) -> Self {
        let (joints, root) = (pack.skeleton_of(model).joints, document.len("nodes"));
        for bone in Bone::all() {
            let offset = joints[bone.index()]
                - bone.parent().map_or(Vec3::ZERO, |parent| joints[parent.index()]);
            let mut node = json!({ "name": bone.name(), "translation": offset.to_array() });
            let children: Vec<_> = Bone::all()
                .filter(|child| child.parent() == Some(bone))
                .map(|child| root + child.index())
                .collect();
            if !children.is_empty() {
                node["children"] = children.into();
            }
            document.push("nodes", node);
        }
        let inverse = document
            .accessor(&joints.map(|joint| Mat4::from_translation(-joint).to_cols_array()), None);
        let bones: Vec<_> = (root..root + BONES).collect();
        let skin = document.push(
            "skins",
            json!({ "joints": bones, "skeleton": root, "inverseBindMatrices": inverse }),
        );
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
        let (mut samplers, mut channels) = (Vec::<Value>::new(), Vec::new());
        for rig in rigs {
            let tracks =
                &pack.tracks[(rig.skeleton as usize * pack.clips_per_skeleton() + clip) * BONES..];
            for bone in Bone::all().filter(|bone| bone.is_face() == is_face) {
                let input = keys.times(document, tracks[bone.index()].keys, seconds);
                let outputs = keys.values(document, pack, tracks[bone.index()]);
                for (path, output) in ["rotation", "translation"].into_iter().zip(outputs) {
                    let target = json!({ "node": rig.root + bone.index(), "path": path });
                    channels.push(json!({ "sampler": samplers.len(), "target": target }));
                    samplers.push(json!({ "input": input, "output": output }));
                }
            }
        }
        document.push(
            "animations",
            json!({ "name": name, "samplers": samplers, "channels": channels, "extras": extras }),
        );
    }
}

/// The accessors that exist already. Tracks that the pack shares stay shared.
#[derive(Default)]
struct Keys {
    times: HashMap<(u32, u32), usize>,
    values: HashMap<(u32, u32), [usize; 2]>,
}

impl Keys {
    fn times(&mut self, document: &mut Document, keys: u32, seconds: f32) -> usize {
        *self.times.entry((keys, seconds.to_bits())).or_insert_with(|| {
            let times: Vec<_> =
                (0..keys).map(|key| [seconds * key as f32 / (keys - 1) as f32]).collect();
            document.accessor(&times, None)
        })
    }

    fn values(&mut self, document: &mut Document, pack: &Pack, track: Track) -> [usize; 2] {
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
