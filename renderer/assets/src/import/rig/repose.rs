//! From the bind pose, whatever it is, to the layout's A-pose.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Quat, Vec3, vec3};

use super::Joints;
use crate::motions::aim;
use crate::skeleton::{BONES, Bone, Finger, Side, Transform};

/// An elbow or a knee that is bent by more than the sine of this shows how its limb is twisted.
const TELLING_BEND: f32 = 0.35;

/// Places in the bind pose, stood upright.
pub struct Upright<'a> {
    pub joints: &'a Joints,
    pub at: &'a dyn Fn(usize) -> Vec3,
    pub tip: &'a dyn Fn(usize) -> Vec3,
}

impl Upright<'_> {
    /// What takes each bone's flesh to the A-pose. The trunk stays as it is.
    pub fn moves(&self) -> [Transform; BONES] {
        let mut turns = [None; BONES];
        for side in Side::BOTH {
            self.arm(side, &mut turns);
            self.leg(side, &mut turns);
        }
        let mut moves = [Transform::default(); BONES];
        for bone in Bone::all().skip(1) {
            let parent = moves[bone.parent().unwrap_or_default().index()];
            moves[bone.index()] = match turns[bone.index()].zip(self.joint(bone)) {
                Some((turn, joint)) => Transform::new(turn, parent.point(joint) - turn * joint),
                None => parent,
            };
        }
        moves
    }

    fn joint(&self, bone: Bone) -> Option<Vec3> {
        self.joints[bone].map(self.at)
    }

    fn direction(&self, from: Bone, to: Bone) -> Option<Vec3> {
        (self.joint(to)? - self.joint(from)?).try_normalize()
    }

    fn toward_flesh(&self, bone: Bone) -> Option<Vec3> {
        ((self.tip)(self.joints[bone]?) - self.joint(bone)?).try_normalize()
    }

    /// The turns that lay a limb's two bones along a line, so that it would bend toward `bends`.
    fn straighten(&self, [root, middle, end]: [Bone; 3], line: Vec3, bends: Vec3) -> [Quat; 2] {
        let upper = self.direction(root, middle).unwrap_or(line);
        let lower = self.direction(middle, end).unwrap_or(upper);
        let first = if upper.cross(lower).length() > TELLING_BEND {
            aim([upper, lower], [line, bends])
        } else {
            Quat::from_rotation_arc(upper, line)
        };
        [first, Quat::from_rotation_arc(first * lower, line) * first]
    }

    fn arm(&self, side: Side, turns: &mut [Option<Quat>; BONES]) {
        let line = vec3(side.sign(), -1.0, 0.0) * FRAC_1_SQRT_2;
        let bones = [Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L].map(|bone| bone.on(side));
        let [upper, lower] = self.straighten(bones, line, Vec3::Z);

        let base = |finger: Finger| finger.bones(side)[0];
        let along = self.direction(bones[2], base(Finger::Middle));
        // Flesh tells only roughly where a hand points, so one that is nearly in line is left so.
        let in_line = lower.inverse() * line;
        let astray = |along: &Vec3| along.cross(in_line).length() > TELLING_BEND;
        let along = along.or_else(|| self.toward_flesh(bones[2]).filter(astray)).unwrap_or(in_line);
        let is_across = |thumb: &Vec3| thumb.cross(along).length() > TELLING_BEND;
        let thumb = (self.direction(base(Finger::Little), base(Finger::Index)))
            .or_else(|| self.direction(base(Finger::Middle), base(Finger::Index)))
            .or_else(|| self.direction(bones[2], Finger::Thumb.bones(side)[1]))
            .or_else(|| self.toward_flesh(base(Finger::Thumb)).filter(is_across))
            .unwrap_or(lower.inverse() * Vec3::Z);
        let hand = aim([along, thumb], [line, Vec3::Z]);
        // The forearm shares the hand's twist, so that the wrist is not wrung.
        let twist = aim([in_line, thumb], [line, Vec3::Z]);
        for (bone, turn) in bones.into_iter().zip([upper, lower.slerp(twist, 0.5), hand]) {
            turns[bone.index()] = Some(turn);
        }

        for finger in &Finger::ALL[1..] {
            let (bones, mut turn) = (finger.bones(side), hand);
            for (link, bone) in bones.into_iter().enumerate() {
                let next = bones.get(link + 1).and_then(|&next| self.direction(bone, next));
                if let Some(pointing) = next.or_else(|| self.toward_flesh(bone)) {
                    turn = Quat::from_rotation_arc(turn * pointing, line) * turn;
                }
                turns[bone.index()] = Some(turn);
            }
        }
    }

    /// The foot stays as level as it stood, and turns to point forward.
    fn leg(&self, side: Side, turns: &mut [Option<Quat>; BONES]) {
        let bones = [Bone::THIGH_L, Bone::SHIN_L, Bone::FOOT_L].map(|bone| bone.on(side));
        let [upper, lower] = self.straighten(bones, Vec3::NEG_Y, Vec3::NEG_Z);
        let toes = self.direction(bones[2], Bone::TOES_L.on(side));
        let toes = toes.or_else(|| self.toward_flesh(bones[2])).filter(|toes| toes.z > 0.3);
        let foot = Quat::from_rotation_y(toes.map_or(0.0, |toes| -toes.x.atan2(toes.z)));
        for (bone, turn) in bones.into_iter().zip([upper, lower, foot]) {
            turns[bone.index()] = Some(turn);
        }
    }
}
