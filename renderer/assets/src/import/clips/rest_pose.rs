//! The pose that a clip's turns are measured from.
//!
//! A file without a mesh need not rest in a human pose. Many lay every bone along one axis, and
//! only their frames stand up. The most neutral of those then takes its place.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::import::error::Result;
use crate::import::rig::{Bind, Findings, Rig, Trial};
use crate::import::scene::Scene;
use crate::import::take::Take;
use crate::skeleton::{Bone, Side};

/// In degrees: the most that a leg of someone who stands is out of line with their back.
const MOST_ASTRIDE: f32 = 35.0;
/// How many frames are tried, evenly spread.
const CANDIDATES: usize = 32;

pub fn rig<'a>(
    scene: &'a Scene,
    take: &Take,
    given: &BTreeMap<Bone, String>,
) -> Result<Trial<'a, ()>> {
    let find = |bind: &Bind<'a>| Rig::find(bind, given, |_| Ok(((), Findings::default())));
    let bind = Bind::of(scene);
    let own = find(&bind);
    let is_sound = |trial: &Trial<()>| trial.check.corrected.is_empty() && stands(&trial.rig);
    if !bind.skinless || own.as_ref().is_ok_and(is_sound) {
        return own;
    }
    let frames = take.frames.iter().step_by(take.frames.len().div_ceil(CANDIDATES));
    let trials = frames.filter_map(|frame| find(&Bind::of_frame(scene, frame)).ok());
    // Any frame is a worse guide than a rest pose that stands and was mapped no less surely.
    let doubt = |trial: &Trial<()>| (trial.check.faults.len(), trial.check.corrected.len());
    let best = trials.min_by(|a, b| {
        doubt(a).cmp(&doubt(b)).then(from_neutral(&a.rig).total_cmp(&from_neutral(&b.rig)))
    });
    match (own, best) {
        (Ok(own), Some(best)) if stands(&own.rig) && doubt(&own) <= doubt(&best) => Ok(own),
        (_, Some(best)) => Ok(best),
        (own, None) => own,
    }
}

/// The limbs and the head are known in any rig.
fn at(rig: &Rig, bone: Bone) -> Vec3 {
    rig.joints[bone].map_or(Vec3::ZERO, |node| rig.bind.at(node))
}

/// The degrees by which the line between two joints is off the line down the back, on each side.
fn off_plumb(rig: &Rig, from: Bone, to: Bone) -> [f32; 2] {
    let middle = |bone| rig.joints.between(bone, |node| rig.bind.at(node));
    let down = middle(Bone::THIGH_L) - middle(Bone::UPPER_ARM_L);
    Side::BOTH.map(|side| {
        (at(rig, to.on(side)) - at(rig, from.on(side))).angle_between(down).to_degrees()
    })
}

fn stands(rig: &Rig) -> bool {
    off_plumb(rig, Bone::THIGH_L, Bone::FOOT_L).iter().all(|&degrees| degrees < MOST_ASTRIDE)
}

/// In degrees, summed. The trunk and the head count most, since they are not straightened later.
fn from_neutral(rig: &Rig) -> f32 {
    let across = |bone: Bone| at(rig, bone) - at(rig, bone.on(Side::Right));
    let twist = across(Bone::UPPER_ARM_L).angle_between(across(Bone::THIGH_L)).to_degrees();
    let [left, right] = off_plumb(rig, Bone::HEAD, Bone::UPPER_ARM_L);
    let links = [
        (Bone::THIGH_L, Bone::SHIN_L, 0.5),
        (Bone::SHIN_L, Bone::FOOT_L, 0.5),
        (Bone::UPPER_ARM_L, Bone::FOREARM_L, 0.2),
    ];
    let limbs =
        links.map(|(from, to, weight)| weight * off_plumb(rig, from, to).iter().sum::<f32>());
    2.0 * twist + (left - right).abs() + limbs.iter().sum::<f32>()
}
