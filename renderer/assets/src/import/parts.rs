//! Which of a scene's parts are the body, which are props, and which are left out.

use stadium_controller::Bounds;

use super::error::{Fault, Result, listed};
use super::manifest::CharacterEntry;
use super::rig::Rig;
use super::scene::{Part, Scene, same_name};
use crate::skeleton::{Bone, TIERS};

/// How Unreal and Godot mark the shapes that only physics sees.
const COLLISION_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
const COLLISION_SUFFIX: &str = "colonly";
/// A part on one hand is no glove if it is longer than this many forearms.
const LONGEST_GLOVE: f32 = 1.3;

/// The manifest calls a part by its own name or by its material's.
pub fn is_called(part: &Part, scene: &Scene, name: &str) -> bool {
    same_name(&part.name, name) || same_name(&scene.materials[part.material].name, name)
}

pub fn check_names(scene: &Scene, entry: &CharacterEntry) -> Result<()> {
    let props = entry.props.iter().map(|prop| &prop.part);
    let mut named = entry.leave_out.iter().chain(entry.recolour.iter().flatten()).chain(props);
    let known = |name: &str| scene.parts.iter().any(|part| is_called(part, scene, name));
    let Some(unknown) = named.find(|name| !known(name)) else { return Ok(()) };
    let names = scene.parts.iter().flat_map(|p| [&p.name, &scene.materials[p.material].name]);
    let names: std::collections::BTreeSet<_> = names.filter(|name| !name.is_empty()).collect();
    Err(Fault::Manifest(format!(
        "it has no part or material '{unknown}'; it has {}",
        listed(names)
    )))
}

/// A part's object id, or why it is left out.
pub fn object_of(
    part: &Part,
    scene: &Scene,
    rig: &Rig,
    entry: &CharacterEntry,
) -> std::result::Result<u8, &'static str> {
    let asked = |part: &Part| entry.leave_out.iter().any(|name| is_called(part, scene, name));
    if asked(part) {
        return Err("as asked");
    }
    let mut bones = part.joints.iter().filter_map(|joint| rig.owners[joint.node]);
    bones.next().ok_or("on no bone")?;
    if let Some(prop) = entry.props.iter().find(|prop| is_called(part, scene, &prop.part)) {
        return Ok(prop.id);
    }
    let finest = scene.parts.iter().filter(|part| !asked(part)).filter_map(lod_number).min();
    let name = &part.name;
    if lod_number(part) > finest {
        Err("a coarser LOD")
    } else if COLLISION_PREFIXES.iter().any(|p| name.starts_with(p))
        || name.ends_with(COLLISION_SUFFIX)
    {
        Err("a collision shape")
    } else if is_held(part, rig) {
        Err("held in a hand")
    } else {
        Ok(0)
    }
}

/// The 2 of `Body_LOD2` or of `body_lod2_mesh`.
fn lod_number(part: &Part) -> Option<u32> {
    let name = part.name.to_lowercase();
    let (before, after) = name.rsplit_once("lod")?;
    let digits = after.trim_start_matches('_').split(|c: char| !c.is_ascii_digit()).next()?;
    let apart = !before.ends_with(char::is_alphabetic) || part.name.contains("LOD");
    digits.parse().ok().filter(|_| apart)
}

/// A hand needs to be free to clap.
fn is_held(part: &Part, rig: &Rig) -> bool {
    let limb = |node: usize| rig.owners[node].map(|bone| bone.in_tier(TIERS[0]));
    let mut rows = part.corners.iter().flat_map(|corner| &corner.weights).map(|weight| weight.0);
    let Some(joint) = rows.next().filter(|&first| rows.all(|row| row == first)) else {
        return false;
    };
    let joint = part.joints[joint];
    if !matches!(limb(joint.node), Some(Bone::HAND_L | Bone::HAND_R)) {
        return false;
    }
    if !part.skinned {
        // Unless it is all the hand that there is.
        let mut fleshed = (0..rig.owners.len()).filter(|&node| rig.bind.flesh[node] > 0.0);
        return fleshed.any(|node| limb(node) == limb(joint.node));
    }
    let to_rest = rig.to_rest(joint.node) * joint.inverse_bind;
    let places = part.corners.iter().map(|corner| to_rest.transform_point3(corner.position));
    let Bounds { min, max } = Bounds::of(places);
    let [elbow, wrist] =
        [Bone::FOREARM_L, Bone::HAND_L].map(|b| rig.rest_joint(b).unwrap_or_default());
    (max - min).max_element() > LONGEST_GLOVE * elbow.distance(wrist)
}
