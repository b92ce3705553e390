//! A file's skeleton, understood: which joint is which bone, which way is up, and how to bring it
//! to the layout's rest pose. Characters and clips both go through it.

mod bind;
mod fingers;
mod guesses;
mod names;
mod node_bones;
mod repose;
mod shape;
mod trunk;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use glam::{Affine3A, Mat3, Quat, Vec3};

pub use self::bind::Bind;
pub use self::guesses::{Findings, Trial};
use self::names::Name;
use self::repose::Upright;
use self::trunk::Back;
use super::error::{Fault, Result, listed};
use crate::motions::aim;
use crate::skeleton::{BONES, Bone, Side, Transform};

/// With their right counterparts and a head, the bones that make a person.
const LIMBS: [Bone; 6] =
    [Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L, Bone::THIGH_L, Bone::SHIN_L, Bone::FOOT_L];
/// A back that leans from the legs by more than this many degrees is an animal's.
const MOST_STOOP: f32 = 55.0;
/// A body that stands within this many degrees of an axis was meant to stand along it.
const SNAP: f32 = 15.0;

/// The node of each bone that has one.
#[derive(Clone)]
pub struct Joints([Option<usize>; BONES]);

impl Index<Bone> for Joints {
    type Output = Option<usize>;

    fn index(&self, bone: Bone) -> &Option<usize> {
        &self.0[bone.index()]
    }
}

impl IndexMut<Bone> for Joints {
    fn index_mut(&mut self, bone: Bone) -> &mut Option<usize> {
        &mut self.0[bone.index()]
    }
}

impl Joints {
    pub fn has(&self, node: usize) -> bool {
        self.0.contains(&Some(node))
    }

    fn lacking(&self) -> Vec<&'static str> {
        let limbs = LIMBS.iter().flat_map(|bone| Side::BOTH.map(|side| bone.on(side)));
        limbs.filter(|&bone| self[bone].is_none()).map(Bone::name).collect()
    }

    /// Where a bone and its counterpart are. The limbs are known by the time this is called.
    fn pair(&self, bone: Bone, place: impl Fn(usize) -> Vec3) -> [Vec3; 2] {
        Side::BOTH.map(|side| self[bone.on(side)].map_or(Vec3::ZERO, &place))
    }

    pub fn between(&self, bone: Bone, place: impl Fn(usize) -> Vec3) -> Vec3 {
        self.pair(bone, place).into_iter().sum::<Vec3>() / 2.0
    }

    fn mirrored(&self) -> Self {
        let counterpart =
            |bone: Bone| if bone.side() == Some(Side::Left) { Side::Right } else { Side::Left };
        Self(std::array::from_fn(|at| self[Bone(at as u8).on(counterpart(Bone(at as u8)))]))
    }
}

pub struct Rig<'a> {
    pub bind: Bind<'a>,
    pub joints: Joints,
    /// The bone that each node moves with. `None` for those outside the skeleton.
    pub owners: Vec<Option<Bone>>,
    /// The joints of the back, from the pelvis up.
    pub spine: Vec<(usize, Bone)>,
    /// Whether the names were not enough.
    pub by_shape: bool,
    /// From the scene's world to the person's axes.
    pub upright: Quat,
    /// For each bone, from the upright bind pose to the layout's rest pose.
    pub moves: [Transform; BONES],
}

impl<'a> Rig<'a> {
    /// From a guess at the limbs. `given` has the manifest's joints, by bone.
    fn with_limbs(
        bind: Bind<'a>,
        names: &[Name],
        given: &BTreeMap<Bone, String>,
        mut joints: Joints,
        by_shape: bool,
    ) -> Result<Self> {
        let back = stance(&bind, &joints)?;
        if !given.contains_key(&Bone::HEAD) {
            joints[Bone::HEAD] = back.head(&bind, &joints);
        }
        let head = joints[Bone::HEAD].ok_or_else(|| Fault::NoPerson("it has no head".into()))?;
        if !given.contains_key(&Bone::NECK) {
            joints[Bone::NECK] = joints[Bone::NECK].filter(|&neck| bind.tree.is_under(head, neck));
        }

        let mut upright = uprighting(&bind, &joints, &back);
        if given.is_empty() && faces_backward(&bind, &joints, upright) {
            joints = joints.mirrored();
            upright = uprighting(&bind, &joints, &back);
        }
        let spine = back.spine(&bind, &joints, head);
        for &(node, bone) in &spine {
            joints[bone].get_or_insert(node);
        }
        for side in Side::BOTH {
            extremities(&bind, names, side, &mut joints);
        }
        let at = |node| upright * bind.at(node);
        let moves = Upright { joints: &joints, at: &at, tip: &|n| upright * bind.tip(n) }.moves();
        let owners = node_bones::owners(&bind, names, &back, &joints, &spine);
        Ok(Self { bind, joints, owners, spine, by_shape, upright, moves })
    }

    /// From a node's own space to the rest pose, before any scaling.
    pub fn to_rest(&self, node: usize) -> Affine3A {
        let Transform { rotation, translation } =
            self.moves[self.owners[node].unwrap_or_default().index()];
        Affine3A::from_rotation_translation(rotation * self.upright, translation)
            * self.bind.pose[node]
    }

    /// Where a bone's joint is in the rest pose, before any scaling.
    pub fn rest_joint(&self, bone: Bone) -> Option<Vec3> {
        self.joints[bone].map(|node| self.to_rest(node).translation.into())
    }
}

/// The back of something that stands on two legs.
fn stance(bind: &Bind, joints: &Joints) -> Result<Back> {
    let refuse = |reason: String| Err(Fault::NoPerson(reason));
    let lacking = joints.lacking();
    if !lacking.is_empty() {
        return refuse(match bind.flesh.iter().filter(|&&flesh| flesh > 0.0).count() {
            1 => "its skin has only one joint".to_owned(),
            count @ ..10 => format!("its skin has only {count} joints, too few for arms and legs"),
            _ => format!(
                "neither its joints' names nor their shape give {}; name them in the manifest",
                listed(lacking)
            ),
        });
    }
    let between = |bone| joints.between(bone, |node| bind.at(node));
    let back = Back { hips: between(Bone::THIGH_L), shoulders: between(Bone::UPPER_ARM_L) };
    let (trunk, legs) = (back.shoulders - back.hips, back.hips - between(Bone::FOOT_L));
    let stubby = LIMBS.chunks(3).flat_map(|limb| limb.windows(2)).any(|link| {
        let [from, to] = [link[0], link[1]].map(|bone| joints.pair(bone, |node| bind.at(node)));
        (0..2).any(|side| from[side].distance(to[side]) <= 0.02 * trunk.length())
    });
    match trunk.angle_between(legs).to_degrees() {
        stoop if stubby || !stoop.is_finite() => refuse("one of its limbs has no length".into()),
        stoop if stoop > MOST_STOOP && !bind.is_frame => refuse(format!(
            "its back leans {stoop:.0}° from its legs, as on an animal that stands on all fours"
        )),
        _ => Ok(back),
    }
}

fn uprighting(bind: &Bind, joints: &Joints, back: &Back) -> Quat {
    let across = |bone| {
        let [left, right] = joints.pair(bone, |node| bind.at(node));
        left - right
    };
    let up = back.shoulders - joints.between(Bone::FOOT_L, |node| bind.at(node));
    let left = across(Bone::THIGH_L) + across(Bone::UPPER_ARM_L);
    if bind.is_frame {
        return aim([(back.shoulders - back.hips).normalize(), left], [Vec3::Y, Vec3::X]);
    }
    let snapped = [up, left].map(|measured| {
        let axis = nearest_axis(bind.mesh_axes, measured);
        if axis.angle_between(measured).to_degrees() < SNAP { axis } else { measured.normalize() }
    });
    aim(snapped, [Vec3::Y, Vec3::X])
}

/// Of three axes and their opposites, the one nearest to a direction.
pub fn nearest_axis(axes: Mat3, direction: Vec3) -> Vec3 {
    let axes = [axes.x_axis, axes.y_axis, axes.z_axis].map(Vec3::normalize_or_zero);
    let along = Vec3::from(axes.map(|axis| axis.dot(direction)));
    let nearest = along.abs().max_position();
    axes[nearest] * along[nearest].signum()
}

/// Whether the toes point behind, so that left and right were taken the wrong way round.
fn faces_backward(bind: &Bind, joints: &Joints, upright: Quat) -> bool {
    let end = |foot: usize| bind.tip(bind.branches(foot).next().unwrap_or(foot));
    let ankles = joints.between(Bone::FOOT_L, |node| bind.at(node));
    let leg = joints.between(Bone::THIGH_L, |node| bind.at(node)).distance(ankles);
    (upright * (joints.between(Bone::FOOT_L, end) - ankles)).z < -0.03 * leg
}

/// The clavicle, toes and fingers of one side.
fn extremities(bind: &Bind, names: &[Name], side: Side, joints: &mut Joints) {
    let [clavicle, arm, hand, foot, toes] =
        [Bone::CLAVICLE_L, Bone::UPPER_ARM_L, Bone::HAND_L, Bone::FOOT_L, Bone::TOES_L]
            .map(|bone| bone.on(side));
    let free =
        |&node: &usize| bind.flesh[node] > 0.0 && !joints.has(node) && !names[node].is_helper;
    let off_spine =
        |&node: &usize| !joints[Bone::HEAD].is_some_and(|h| bind.tree.is_under(h, node));
    let collar =
        joints[arm].and_then(|arm| bind.tree.nodes[arm].parent).filter(off_spine).filter(free);
    let ball = joints[foot].and_then(|foot| bind.branches(foot).find(free));
    (joints[clavicle], joints[toes]) = (joints[clavicle].or(collar), joints[toes].or(ball));
    if let Some(hand) = joints[hand] {
        fingers::find(bind, names, hand, side, joints);
    }
}
