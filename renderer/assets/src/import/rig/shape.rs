//! Arms and legs by the skeleton's shape alone: they are its two longest pairs of like chains.

use super::Joints;
use super::bind::Bind;
use crate::skeleton::{Bone, Side};

/// The most that the lengths of mirrored chains differ by.
const TWINS_WITHIN: f32 = 0.12;
/// A chain with more joints is a rope or a tail.
const MOST_LINKS: usize = 24;

/// What a kind of limb is usually like, in lengths from its root to its wrist or ankle.
struct Limb {
    bones: [Bone; 3],
    /// From the body's middle to its root.
    half_width: f32,
    /// From its last joint to the end of the hand or foot.
    tail: f32,
}

const ARM: Limb = Limb {
    bones: [Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L],
    half_width: 0.33,
    tail: 0.33,
};
const LEG: Limb =
    Limb { bones: [Bone::THIGH_L, Bone::SHIN_L, Bone::FOOT_L], half_width: 0.11, tail: 0.22 };

struct ChainPair {
    chains: [Vec<usize>; 2],
    length: f32,
    /// How far from the root they branch off.
    depth: usize,
}

/// Fills the gaps among the limbs of `joints`. Left and right are consistent, but may be swapped.
pub fn find_limbs(bind: &Bind, joints: &mut Joints) {
    let mut pairs = chain_pairs(bind);
    pairs.sort_by(|a, b| b.length.total_cmp(&a.length));
    let mut pairs = pairs.into_iter();
    let Some(longest) = pairs.next() else { return };
    let apart = |other: &ChainPair| {
        let ours = longest.chains.iter().map(|chain| chain[0]);
        ours.flat_map(|a| other.chains.iter().map(move |chain| (a, chain[0])))
            .all(|(a, b)| !bind.tree.is_under(a, b) && !bind.tree.is_under(b, a))
    };
    let Some(second) = pairs.find(apart) else { return };
    let (legs, arms) =
        if second.depth < longest.depth { (second, longest) } else { (longest, second) };

    let end = |chain: &[usize]| bind.at(chain[2]);
    let known = ARM
        .bones
        .into_iter()
        .chain(LEG.bones)
        .find_map(|bone| Some(bind.at(joints[bone]?) - bind.at(joints[bone.on(Side::Right)]?)));
    let across = end(&legs.chains[0]) - end(&legs.chains[1]);
    let left = known.unwrap_or(across * across.x.signum());
    for (limb, ChainPair { mut chains, .. }) in [(ARM, arms), (LEG, legs)] {
        if (end(&chains[0]) - end(&chains[1])).dot(left) < 0.0 {
            chains.reverse();
        }
        let links = limb.links(bind, &chains);
        for (side, chain) in Side::BOTH.into_iter().zip(&chains) {
            for (bone, link) in limb.bones.into_iter().zip(links) {
                joints[bone.on(side)].get_or_insert(chain[link]);
            }
        }
    }
}

impl Limb {
    /// The three links that are most like this limb's joints. The rest are clavicles, twist bones
    /// and fingers.
    fn links(&self, bind: &Bind, [chain, mirror]: &[Vec<usize>; 2]) -> [usize; 3] {
        let count = chain.len();
        let tip = bind.tip(chain[chain.len() - 1]);
        let oddness = |links: &[usize; 3]| {
            let [root, middle, end] = links.map(|link| bind.at(chain[link]));
            let (upper, lower) = (root.distance(middle), middle.distance(end));
            let length = (upper + lower).max(f32::MIN_POSITIVE);
            let half_width = root.distance(bind.at(mirror[links[0]])) / 2.0;
            (upper - 1.05 * lower).abs() / length
                + (half_width / length - self.half_width).abs()
                + (end.distance(tip) / length - self.tail).abs()
        };
        (0..count)
            .flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])))
            .min_by(|a, b| oddness(a).total_cmp(&oddness(b)))
            .unwrap_or([0, 1, 2])
    }
}

fn chain_pairs(bind: &Bind) -> Vec<ChainPair> {
    // The longest way down from each node, and the child that it goes through.
    let mut longest = vec![(0.0, None); bind.pose.len()];
    for &node in bind.tree.order.iter().rev() {
        let through =
            |child: usize| (longest[child].0 + bind.at(node).distance(bind.at(child)), Some(child));
        let way = bind.branches(node).map(through).max_by(|a, b| f32::total_cmp(&a.0, &b.0));
        longest[node] = way.unwrap_or((bind.at(node).distance(bind.tip(node)), None));
    }
    let mut pairs = Vec::new();
    for &node in &bind.tree.order {
        let chain = |first| std::iter::successors(Some(first), |&link: &usize| longest[link].1);
        let chains = bind.branches(node).map(|first| chain(first).collect::<Vec<_>>());
        let chains: Vec<_> =
            chains.filter(|chain| (3..=MOST_LINKS).contains(&chain.len())).collect();
        for (at, a) in chains.iter().enumerate() {
            let length = longest[a[0]].0;
            let unlikeness = |b: &&Vec<usize>| (longest[b[0]].0 / length - 1.0).abs();
            let like = |b: &&Vec<usize>| unlikeness(b) < TWINS_WITHIN && a.len() == b.len();
            let others = chains[at + 1..].iter().filter(like);
            if let Some(b) = others.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))) {
                let depth = bind.tree.lineage(node).count();
                pairs.push(ChainPair { chains: [a.clone(), b.clone()], length, depth });
            }
        }
    }
    pairs
}
