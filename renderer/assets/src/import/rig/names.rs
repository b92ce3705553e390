//! What a joint's name says, in the styles of Mixamo, Unreal, Rigify, VRM, Maya, 3ds Max, Daz,
//! Character Creator and Auto-Rig Pro.

use std::collections::BTreeMap;

use super::bind::Bind;
use super::{Joints, LIMBS};
use crate::import::scene::Node;
use crate::skeleton::{Bone, Finger, Side};

/// Words that say nothing of the body.
const NOISE: [&str; 22] = [
    "b",
    "base",
    "bind",
    "bip",
    "bn",
    "bone",
    "c",
    "cc",
    "character",
    "def",
    "j",
    "jnt",
    "joint",
    "jx",
    "m",
    "mixamorig",
    "rig",
    "adj",
    "sk",
    "bend",
    "stretch",
    "x",
];
/// Words that mark the end of a chain, or a joint that only helps or controls.
const HELPERS: [&str; 12] = [
    "control", "ctrl", "end", "ik", "leaf", "nub", "pole", "roll", "target", "tip", "twist",
    "socket",
];

/// The words for each bone, and then, in order, those that count only if no joint has one of these.
const WORDS: [(Bone, &[&str], &[&str]); 12] = [
    (Bone::HEAD, &["head"], &[]),
    (Bone::NECK, &["neck"], &[]),
    (Bone::JAW, &["jaw", "jawroot"], &[]),
    (Bone::EYE_L, &["eye", "faceeye"], &[]),
    (Bone::UPPER_ARM_L, &["upperarm", "uparm", "armupper", "arm", "shldr"], &["shoulder"]),
    (Bone::CLAVICLE_L, &["clavicle", "collar", "scapula"], &["shoulder"]),
    (Bone::FOREARM_L, &["forearm", "lowerarm", "lowarm", "loarm", "armlower"], &["elbow"]),
    (Bone::HAND_L, &["hand", "wrist"], &["palm"]),
    (Bone::THIGH_L, &["thigh", "upleg", "upperleg", "legupper"], &["leg", "hip"]),
    (Bone::SHIN_L, &["shin", "calf", "lowerleg", "lowleg", "loleg", "leglower"], &["knee", "leg"]),
    (Bone::FOOT_L, &["foot", "ankle"], &[]),
    (Bone::TOES_L, &["toe", "toes", "ball"], &["footthumb"]),
];

/// In this order, since some rigs call the little finger `RingPinky`.
const FINGERS: [(&str, Finger); 6] = [
    ("pinky", Finger::Little),
    ("little", Finger::Little),
    ("thumb", Finger::Thumb),
    ("index", Finger::Index),
    ("mid", Finger::Middle),
    ("ring", Finger::Ring),
];

#[derive(Debug, Default, PartialEq)]
pub struct Name {
    /// The words of the body, in lower case and run together.
    part: String,
    side: Option<Side>,
    pub is_helper: bool,
}

impl Name {
    /// Each node's. A word that nearly every joint has is the character's name, and says nothing.
    pub fn of_all(bind: &Bind) -> Vec<Self> {
        let nodes = &bind.tree.nodes;
        let words: Vec<_> =
            nodes.iter().map(|n| words(n.role.as_ref().unwrap_or(&n.name))).collect();
        let joints: Vec<_> = (0..nodes.len()).filter(|&node| bind.flesh[node] > 0.0).collect();
        let mut counts = BTreeMap::<&str, usize>::new();
        joints
            .iter()
            .flat_map(|&node| &words[node])
            .for_each(|w| *counts.entry(w).or_default() += 1);
        let telling =
            |word: &&String| counts.get(word.as_str()).is_none_or(|&n| 10 * n < 8 * joints.len());
        let name = |(words, node): (&Vec<String>, &Node)| {
            let name = Self::of(words.iter().filter(telling));
            // BVH cannot part a joint from its parent's end, so MakeHuman bridges the gap with these.
            Self { is_helper: name.is_helper || node.name.starts_with("__"), ..name }
        };
        words.iter().zip(nodes).map(name).collect()
    }

    fn of<'a>(words: impl IntoIterator<Item = &'a String>) -> Self {
        let mut parsed = Self::default();
        for word in words {
            let sides = [("left", ["l", "lf"], Side::Left), ("right", ["r", "rt"], Side::Right)];
            let sided = sides.into_iter().find_map(|(long, short, side)| {
                let rest =
                    if short.contains(&word.as_str()) { Some("") } else { word.strip_prefix(long) };
                rest.map(|rest| (rest, Some(side)))
            });
            let (word, side) = sided.unwrap_or((word, parsed.side));
            parsed.side = side;
            parsed.is_helper |= HELPERS.contains(&word);
            if !NOISE.contains(&word) {
                parsed.part += word;
            }
        }
        parsed
    }

    pub fn finger(&self) -> Option<Finger> {
        FINGERS.iter().find(|(word, _)| self.part.contains(word)).map(|&(_, finger)| finger)
    }

    pub fn is_head(&self) -> bool {
        self.part == "head" && !self.is_helper
    }

    /// Whether both name the same part of the body.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self == other && !self.part.is_empty()
    }

    /// Whether it is a bone within the hand, and no finger.
    pub fn is_palm(&self) -> bool {
        self.part.ends_with("hand") || self.part.contains("palm") || self.part.contains("carpal")
    }
}

/// Runs of letters after any namespace, split where a capital starts a word.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.rsplit([':', '|']).next().unwrap_or(name).chars().collect();
    let mut words = vec![String::new()];
    for (at, letter) in letters.iter().enumerate() {
        let lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        let starts = letter.is_uppercase() && (lower(at.wrapping_sub(1)) || lower(at + 1));
        if starts || !letter.is_alphabetic() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Fills the gaps in `joints` from the nodes that are `eligible`. Of several with one name, it takes
/// the first that moves flesh.
pub fn find(bind: &Bind, names: &[Name], eligible: impl Fn(usize) -> bool, joints: &mut Joints) {
    for (bone, usual, rare) in WORDS {
        // A person can do without these, so a control of that name must not be taken for one.
        let spare = bone != Bone::HEAD && !LIMBS.contains(&bone);
        for bone in Side::BOTH.map(|side| bone.on(side)) {
            let called = |words: &[&str]| {
                let fits = |&node: &usize| {
                    let Name { part, side, is_helper } = &names[node];
                    *side == bone.side()
                        && !is_helper
                        && eligible(node)
                        && words.contains(&part.as_str())
                        && (bind.bears[node] || !spare)
                };
                let free = bind.tree.order.iter().copied().filter(|&node| !joints.has(node));
                free.filter(fits).min_by_key(|&node| (bind.flesh[node] == 0.0, !bind.bears[node]))
            };
            joints[bone] =
                joints[bone].or_else(|| called(usual)).or_else(|| rare.chunks(1).find_map(called));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(name: &str) -> Name {
        Name::of(&words(name))
    }

    #[test]
    fn every_style_of_name_gives_the_same_part_and_side() {
        let left_arm = Name { part: "upperarm".into(), side: Some(Side::Left), is_helper: false };
        for name in [
            "upperarm_l",
            "DEF-upper_arm.L",
            "J_Bip_L_UpperArm",
            "leftUpperArm",
            "Bip01 L UpperArm",
            "CC_Base_L_Upperarm",
            "rig:LUpperArm_jnt",
            "lf_upperArm_bind",
            "upper_arm_stretch.l",
        ] {
            assert_eq!(parse(name), left_arm, "{name}");
        }
        assert_eq!(parse("mixamorig:RightUpLeg").part, "upleg");
        assert!(parse("lowerarm_twist_01_l").is_helper);
        assert_eq!(parse("LeftHandRingPinky1").finger(), Some(Finger::Little));
    }
}
