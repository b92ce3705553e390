//! The head, and the joints of the back: however many there are, they share four bones by height.

use glam::Vec3;

use super::bind::Bind;
use super::{Joints, LIMBS};
use crate::skeleton::{Bone, Side};

/// The shares of the way from hips to shoulders at which the waist and the chest start.
const WAIST_FROM: f32 = 0.25;
const CHEST_FROM: f32 = 0.55;

/// The line from between the hips to between the shoulders.
pub struct Back {
    pub hips: Vec3,
    pub shoulders: Vec3,
}

impl Back {
    pub fn length(&self) -> f32 {
        self.hips.distance(self.shoulders)
    }

    fn share(&self, point: Vec3) -> f32 {
        let line = self.shoulders - self.hips;
        (point - self.hips).dot(line) / line.length_squared()
    }

    /// The joint of that name, unless it carries an arm, or is only a control and the flesh is on
    /// another chain.
    pub fn head(&self, bind: &Bind, joints: &Joints) -> Option<usize> {
        let (named, fleshy) = (joints[Bone::HEAD], self.head_by_flesh(bind, joints));
        let is_false = named.zip(fleshy).is_some_and(|(named, fleshy)| {
            let related = bind.tree.is_under(named, fleshy) || bind.tree.is_under(fleshy, named);
            let carries = |bone| joints[bone].is_some_and(|arm| bind.tree.is_under(arm, named));
            (bind.flesh[named] == 0.0 && !related) || carries(Bone::UPPER_ARM_L)
        });
        named.filter(|_| !is_false).or(fleshy)
    }

    /// The joint with the most flesh above the shoulders that is in no limb.
    fn head_by_flesh(&self, bind: &Bind, joints: &Joints) -> Option<usize> {
        let limbs = || LIMBS.iter().flat_map(|bone| Side::BOTH.map(|side| joints[bone.on(side)]));
        let free = |node| {
            let tree = bind.tree;
            !limbs().flatten().any(|limb| tree.is_under(node, limb) || tree.is_under(limb, node))
        };
        (0..bind.pose.len())
            .filter(|&node| bind.flesh[node] > 0.0 && self.share(bind.centres[node]) > 1.0)
            .filter(|&node| free(node))
            .max_by(|&a, &b| bind.flesh[a].total_cmp(&bind.flesh[b]))
    }

    /// The bone of each joint between the root and the head, from the pelvis up.
    pub fn spine(&self, bind: &Bind, joints: &Joints, head: usize) -> Vec<(usize, Bone)> {
        let tree = bind.tree;
        let mut chain: Vec<usize> = tree.lineage(head).collect();
        chain.reverse();
        let carries = |node, bone| joints[bone].is_some_and(|joint| tree.is_under(joint, node));
        let named = |node| {
            [Bone::PELVIS, Bone::SPINE, Bone::CHEST, Bone::NECK]
                .into_iter()
                .find(|&bone| joints[bone] == Some(node))
        };

        let mut spine: Vec<(usize, Bone)> = Vec::new();
        for pair in chain.windows(2) {
            let (node, [start, end]) = (pair[0], [0, 1].map(|n| self.share(bind.at(pair[n]))));
            // Roots stand on the floor, or anywhere else outside the trunk.
            if spine.is_empty() && named(node).is_none() && !(-0.5..0.5).contains(&start) {
                continue;
            }
            let below = spine.last().map(|&(_, bone)| bone);
            let bone = named(node).unwrap_or(match (start + end) / 2.0 {
                _ if below.is_none() => Bone::PELVIS,
                _ if below == Some(Bone::NECK) => Bone::NECK,
                _ if start > 0.95 && !carries(node, Bone::UPPER_ARM_L) => Bone::NECK,
                middle if middle >= CHEST_FROM || below == Some(Bone::CHEST) => Bone::CHEST,
                middle if middle >= WAIST_FROM => Bone::SPINE,
                _ => Bone::PELVIS,
            });
            spine.push((node, bone));
        }
        spine
    }
}
