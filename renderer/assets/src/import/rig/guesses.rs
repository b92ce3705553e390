//! The ways to find the limbs, each tried in turn until one passes its checks.

use std::collections::BTreeMap;

use super::bind::Bind;
use super::names::{self, Name};
use super::{Joints, LIMBS, Rig, node_bones, shape};
use crate::import::error::{Fault, Result, listed};
use crate::import::report::PoseCheck;
use crate::import::scene::same_name;
use crate::skeleton::{BONES, Bone, Side};

/// The most that one bone of a limb may be times the other, and one side's times the other side's.
const MOST_UNEVEN: f32 = 3.0;
const MOST_LOPSIDED: f32 = 1.4;

#[derive(Clone, Copy, PartialEq)]
enum Guess {
    Names,
    /// Without controls that move no flesh, and with each joint on the side where it lies.
    FleshedNames,
    /// For a figure whose rigid hands or feet have no joints but their own nodes.
    MeshNames,
    Shape,
}

/// What is wrong with a rig, in words.
#[derive(Default)]
pub struct Findings {
    /// What other joints might put right.
    pub doubts: Vec<String>,
    /// What comes of the body's own proportions.
    pub remarks: Vec<String>,
}

/// A rig, what was made with it, and how it fared.
pub struct Trial<'a, T> {
    pub rig: Rig<'a>,
    pub made: T,
    pub check: PoseCheck,
}

impl<'a> Rig<'a> {
    /// The first guess about which `try_out` and the limbs' lengths leave no doubt, or failing that
    /// the first of all. `given` has the manifest's joints, by bone.
    pub fn find<T>(
        bind: &Bind<'a>,
        given: &BTreeMap<Bone, String>,
        try_out: impl Fn(&Self) -> Result<(T, Findings)>,
    ) -> Result<Trial<'a, T>> {
        let names = Name::of_all(bind);
        if node_bones::has_two_heads(bind, &names) {
            return Err(Fault::Several);
        }
        let fixed = overrides(bind, given)?;
        let (mut first, mut tried) = (None::<Result<Trial<T>>>, Vec::new());
        for guess in [Guess::Names, Guess::FleshedNames, Guess::MeshNames, Guess::Shape] {
            let (joints, by_shape) = (guess.joints(bind, &names, &fixed), guess == Guess::Shape);
            // Names that fit only in part may mean something else: a chain of `leg 1` to `leg 4`.
            if !(by_shape || joints.lacking().is_empty()) || tried.contains(&joints.0) {
                continue;
            }
            tried.push(joints.0);
            let trial = Self::with_limbs(bind.clone(), &names, given, joints, by_shape);
            let trial = trial.and_then(|rig| {
                let (made, Findings { doubts, remarks }) = try_out(&rig)?;
                let doubts = [rig.odd_limbs(), doubts].concat();
                let is_sound = doubts.is_empty();
                let check = PoseCheck { faults: [doubts, remarks].concat(), corrected: Vec::new() };
                Ok((is_sound, Trial { rig, made, check }))
            });
            match trial {
                Ok((true, mut trial)) => {
                    trial.check.corrected = match first {
                        Some(Ok(first)) => first.check.faults,
                        Some(Err(fault)) => vec![fault.to_string()],
                        None => Vec::new(),
                    };
                    return Ok(trial);
                }
                trial => _ = first.get_or_insert(trial.map(|(_, trial)| trial)),
            }
        }
        first.unwrap_or_else(|| Err(Fault::NoPerson("it has no limbs".into())))
    }

    fn odd_limbs(&self) -> Vec<String> {
        let pair = |bone| self.joints.pair(bone, |node| self.bind.at(node));
        let across = |bone| pair(bone)[0] - pair(bone)[1];
        let ratio = |a: f32, b: f32| a.max(b) / a.min(b);
        let mut doubts = Vec::new();
        if across(Bone::THIGH_L).dot(across(Bone::UPPER_ARM_L)) <= 0.0 {
            doubts.push("the left leg is on the side of the right arm".to_owned());
        }
        for (limb, bones) in ["arm", "leg"].into_iter().zip(LIMBS.chunks(3)) {
            let [upper, lower] = [0, 1].map(|link| {
                [0, 1].map(|side| pair(bones[link])[side].distance(pair(bones[link + 1])[side]))
            });
            let uneven = ratio(upper[0], lower[0]).max(ratio(upper[1], lower[1]));
            if uneven > MOST_UNEVEN {
                doubts.push(format!("the {limb}s have one bone {uneven:.1} times the other"));
            }
            if ratio(upper[0], upper[1]).max(ratio(lower[0], lower[1])) > MOST_LOPSIDED {
                doubts.push(format!("the left and right {limb}s differ in length"));
            }
        }
        doubts
    }
}

impl Guess {
    fn joints(self, bind: &Bind, names: &[Name], fixed: &Joints) -> Joints {
        let mut joints = fixed.clone();
        if self == Self::Shape {
            shape::find_limbs(bind, &mut joints);
        }
        let eligible = |node: usize| match self {
            Self::MeshNames => true,
            Self::FleshedNames => bind.bears[node] && !bind.only_carries[node],
            Self::Names | Self::Shape => !bind.only_carries[node],
        };
        names::find(bind, names, eligible, &mut joints);
        if matches!(self, Self::FleshedNames | Self::Shape) && !bind.is_frame {
            uncross(bind, fixed, &mut joints);
        }
        joints
    }
}

/// Swaps each left joint with its right one if it lies on the side of the right arm.
fn uncross(bind: &Bind, fixed: &Joints, joints: &mut Joints) {
    let across = |joints: &Joints, left: Bone| {
        Some(bind.at(joints[left]?) - bind.at(joints[left.on(Side::Right)]?))
    };
    let Some(arms) = across(joints, Bone::UPPER_ARM_L) else { return };
    for left in Bone::all().filter(|bone| bone.side() == Some(Side::Left)) {
        let right = left.on(Side::Right);
        let is_free = fixed[left].is_none() && fixed[right].is_none();
        if is_free && across(joints, left).is_some_and(|across| across.dot(arms) < 0.0) {
            joints.0.swap(left.index(), right.index());
        }
    }
}

fn overrides(bind: &Bind, given: &BTreeMap<Bone, String>) -> Result<Joints> {
    let mut joints = Joints([None; BONES]);
    let names = || bind.tree.nodes.iter().map(|node| node.name.as_str());
    for (&bone, name) in given {
        // A mesh often has the name of the joint that it is bound to.
        let called = names().enumerate().filter(|(_, node)| same_name(node, name));
        let node = called.map(|(node, _)| node).min_by_key(|&node| bind.only_carries[node]);
        joints[bone] = Some(node.ok_or_else(|| {
            Fault::Manifest(format!("it has no joint '{name}'; it has {}", listed(names())))
        })?);
    }
    Ok(joints)
}
