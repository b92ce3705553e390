//! Where each rigid part of a player goes, by two-bone IK from a stance.

use glam::{Mat3, Quat, Vec3, vec3};
use stadium_pack::skeleton::Limb;

use super::body::{ANKLE_HEIGHT, FOREARM, HIP, NECK, SHIN, SHOULDER, THIGH, UPPER_ARM};
use super::stance::Stance;
use crate::ballpark::builder::up;

/// A part's origin and its turn, in the player's own space.
pub type Joint = (Vec3, Quat);

pub struct Joints {
    pub hips: Joint,
    pub trunk: Joint,
    pub head: Joint,
    /// Left, then right.
    pub sides: [Side; 2],
}

#[derive(Clone, Copy)]
pub struct Side {
    pub thigh: Joint,
    pub shin: Joint,
    pub foot: Joint,
    pub arm: Joint,
    pub forearm: Joint,
}

impl Side {
    /// The middle of the hand.
    pub fn grip(&self) -> Vec3 {
        self.forearm.0 + self.forearm.1 * up(FOREARM)
    }
}

impl Joints {
    pub fn of(stance: &Stance) -> Self {
        let hips = Quat::from_rotation_y(stance.twist * 0.7);
        let trunk = Quat::from_rotation_x(stance.lean) * Quat::from_rotation_y(stance.twist);
        let nod = Quat::from_rotation_x(0.2 * stance.lean + stance.nod);
        let sides = [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
            let mirror = vec3(sign, 1.0, 1.0);
            let (hip, ankle) = (stance.hips + hips * (HIP * mirror), stance.feet[side]);
            let kneecap = hips * (vec3(stance.splay, 0.1, 1.0) * mirror);
            let [thigh, shin] = reach(hip, ankle + up(ANKLE_HEIGHT), [THIGH, SHIN], kneecap);
            let foot = (shin.0 + shin.1 * up(SHIN), hips * Quat::from_rotation_y(0.25 * sign));
            let shoulder = stance.hips + trunk * (SHOULDER * mirror);
            let elbow = trunk * (stance.elbows[side] * mirror);
            let [arm, forearm] = reach(shoulder, stance.hands[side], [UPPER_ARM, FOREARM], elbow);
            Side { thigh, shin, foot, arm, forearm }
        });
        Self {
            hips: (stance.hips, hips.slerp(trunk, 0.8)),
            trunk: (stance.hips, trunk),
            head: (stance.hips + trunk * NECK, nod * Quat::from_rotation_y(stance.look)),
            sides,
        }
    }
}

/// The joint and the turn of both bones of a limb from `root` toward `end`, bent toward `bend`.
fn reach(root: Vec3, end: Vec3, lengths: [f32; 2], bend: Vec3) -> [Joint; 2] {
    let span = root.distance(end).clamp(0.05, lengths[0] + lengths[1] - 1e-3);
    let Limb { upper, lower, hinge, .. } = Limb::solve(end - root, span, lengths, bend);
    let turn = |bone| Quat::from_mat3(&Mat3::from_cols(hinge, bone, hinge.cross(bone)));
    [(root, turn(upper)), (root + upper * lengths[0], turn(lower))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_reaches_its_target_and_bends_the_way_that_it_is_told() {
        let (hip, ankle) = (vec3(0.1, 0.8, 0.0), vec3(0.3, 0.1, 0.1));
        let [thigh, (knee, shin)] = reach(hip, ankle, [THIGH, SHIN], Vec3::Z);
        assert!((thigh.0 + thigh.1 * up(THIGH)).abs_diff_eq(knee, 1e-4));
        assert!((knee + shin * up(SHIN)).abs_diff_eq(ankle, 1e-4));
        assert!(knee.z > 0.2);
    }
}
