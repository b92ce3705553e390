//! Keeps the hands of a broad character out of its own trunk and head.
//!
//! Motions know only joints, and assume a body no wider than its shoulders. For one that is, each
//! arm swings out sideways just far enough.

use glam::{Quat, Vec3};
use stadium_controller::catalogue::{Motion, PropSet};

use super::body::Body;
use crate::skeleton::{BONES, Bone, Clip, Pose, Side, Skeleton};

/// How much wider than the shoulders the hips or the head must be for any of this to apply.
const BROAD: f32 = 1.15;
/// Half a hand's thickness, in its lengths.
const HAND_ROOM: f32 = 0.3;
/// In how many steps an arm may swing to straight out.
const STEPS: u8 = 24;

/// Rounded boxes about the trunk and the head.
pub struct Bulk([Lump; 2]);

struct Lump {
    bone: Bone,
    /// From the bone's joint, at rest.
    centre: Vec3,
    radii: Vec3,
}

impl Bulk {
    /// `None` for a body of ordinary breadth.
    pub fn of(body: &Body, skeleton: &Skeleton) -> Option<Self> {
        let broad = |bone| {
            let bounds = body.bounds(&[bone]);
            bounds.is_some_and(|(_, high)| high.x > BROAD * skeleton[Bone::UPPER_ARM_L].x)
        };
        let lump = |bone, flesh: &[Bone]| {
            let (low, high) = body.bounds(flesh)?;
            let radii = (high - low) / 2.0 + HAND_ROOM * skeleton.hand(Side::Left).length;
            Some(Lump { bone, centre: low.midpoint(high) - skeleton[bone], radii })
        };
        let trunk = lump(Bone::SPINE, &[Bone::PELVIS, Bone::CHEST])?;
        let head = lump(Bone::HEAD, &[Bone::HEAD])?;
        (broad(Bone::PELVIS) || broad(Bone::HEAD)).then_some(Self([trunk, head]))
    }

    /// Hands that clap or hold something are left where the motion needs them.
    pub fn clear(&self, clip: &mut Clip, motion: &Motion, skeleton: &Skeleton) {
        if motion.mood == "clap" || motion.props != PropSet::NONE {
            return;
        }
        for side in Side::BOTH {
            let poses = clip.frames.iter().map(|f| Pose::from_local(BONES, |bone| f[bone.index()]));
            let swings: Vec<Quat> = poses.map(|pose| self.swing(&pose, skeleton, side)).collect();
            for (at, frame) in clip.frames.iter_mut().enumerate() {
                // Smoothed, but not at the ends, which must still meet.
                let swing = match swings.get(at.wrapping_sub(1)).zip(swings.get(at + 1)) {
                    Some((before, after)) => before.lerp(*after, 0.5).lerp(swings[at], 0.4),
                    None => swings[at],
                };
                for (bone, share) in [(Bone::UPPER_ARM_L, 1.0), (Bone::SHOULDER_L, 0.5)] {
                    let rotation = &mut frame[bone.on(side).index()].rotation;
                    *rotation = Quat::IDENTITY.slerp(swing, share) * *rotation;
                }
            }
        }
    }

    /// The least turn of an arm, in the chest's axes, that brings its palm into the open.
    fn swing(&self, pose: &Pose, skeleton: &Skeleton, side: Side) -> Quat {
        let shoulder = pose[Bone::UPPER_ARM_L.on(side)].translation;
        let palm = pose.carry(skeleton, Bone::HAND_L.on(side), skeleton.hand(side).palm_centre());
        let chest = pose[Bone::CHEST].rotation;
        let reach = chest.inverse() * (palm - shoulder);
        let outward = Vec3::X * side.sign();
        let whole = Quat::from_rotation_arc(reach.normalize_or(outward), outward);
        let is_clear = |swing: &Quat| {
            self.0.iter().all(|lump| {
                let palm = pose[lump.bone].inverse().point(shoulder + chest * *swing * reach);
                ((palm - lump.centre) / lump.radii).abs().powf(3.0).element_sum() >= 1.0
            })
        };
        let share = |step| f32::from(step) / f32::from(STEPS);
        let mut swings = (0..STEPS).map(|step| Quat::IDENTITY.slerp(whole, share(step)));
        swings.find(is_clear).unwrap_or(whole)
    }
}
