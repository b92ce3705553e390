//! Keeps a character's hands, and the boards that it holds, out of its own trunk and head.
//!
//! Motions know only joints, and assume a body no wider than its shoulders and a head that arms can
//! reach over. For a broader body, each arm swings out sideways just far enough. For a larger head,
//! a board comes down in front of it.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use stadium_controller::catalogue::{Catalogue, Motion, PropSet};

use super::body::Body;
use crate::skeleton::{BONES, Bone, Clip, Grip, Pose, Side, Skeleton, Transform};

/// How much wider than the shoulders the hips or the head must be for the arms to swing out.
const BROAD: f32 = 1.15;
/// Half a hand's thickness, in its lengths.
const HAND_ROOM: f32 = 0.3;
/// In how many steps an arm may swing to straight out, or from overhead to hanging.
const STEPS: u8 = 24;
const BOARDS: [(&str, Grip); 2] = [("placard", Grip::PLACARD), ("card", Grip::CARD)];

pub struct Colliders {
    trunk: RoundedBox,
    head: RoundedBox,
    broad: bool,
    boards: [(PropSet, Grip); 2],
}

/// A rounded box.
struct RoundedBox {
    bone: Bone,
    /// From the bone's joint, at rest.
    centre: Vec3,
    radii: Vec3,
}

impl RoundedBox {
    fn keeps_off(&self, point: Vec3, pose: &Pose, margin: f32) -> bool {
        let point = pose[self.bone].inverse().point(point) - self.centre;
        (point / (self.radii + margin)).abs().powf(3.0).element_sum() >= 1.0
    }
}

impl Colliders {
    pub fn of(body: &Body, skeleton: &Skeleton) -> Self {
        let broad = |bone| {
            let bounds = body.bounds(&[bone]);
            bounds.is_some_and(|(_, high)| high.x > BROAD * skeleton[Bone::UPPER_ARM_L].x)
        };
        let collider = |bone, flesh: &[Bone]| {
            let (low, high) = body.bounds(flesh).unwrap_or((skeleton[bone], skeleton[bone]));
            RoundedBox {
                bone,
                centre: low.midpoint(high) - skeleton[bone],
                radii: (high - low) / 2.0,
            }
        };
        let catalogue = Catalogue::builtin();
        Self {
            trunk: collider(Bone::SPINE, &[Bone::PELVIS, Bone::CHEST]),
            head: collider(Bone::HEAD, &[Bone::HEAD]),
            broad: broad(Bone::PELVIS) || broad(Bone::HEAD),
            boards: BOARDS.map(|(name, grip)| (catalogue.prop(name).unwrap_or_default(), grip)),
        }
    }

    /// Hands that clap or hold anything but a board are left where the motion needs them.
    pub fn clear(&self, clip: &mut Clip, motion: &Motion, skeleton: &Skeleton) {
        if let Some((_, grip)) = self.boards.iter().find(|board| board.0 == motion.props) {
            self.lower_board(clip, grip, skeleton);
        } else if self.broad && motion.mood != "clap" && motion.props == PropSet::NONE {
            self.swing_arms(clip, skeleton);
        }
    }

    /// By the least angle that clears the head in every frame.
    fn lower_board(&self, clip: &mut Clip, grip: &Grip, skeleton: &Skeleton) {
        let to_rest = grip.to_rest(skeleton);
        let points = (0..25).map(|n| {
            let across = vec3((n % 5) as f32, (n / 5) as f32, 2.0) / 4.0;
            to_rest.transform_point3(grip.min + (grip.max - grip.min) * across)
        });
        let lowered = |frame, step: u8| {
            lowered(
                frame,
                PI * f32::from(step) / f32::from(STEPS),
                to_rest.translation.into(),
                skeleton,
            )
        };
        let clears = |&step: &u8| {
            clip.frames.iter().all(|&frame| {
                let pose = pose_of(&lowered(frame, step));
                let mut points = points.clone().map(|at| pose.carry(skeleton, Bone::PROP, at));
                points.all(|point| self.head.keeps_off(point, &pose, 0.01))
            })
        };
        if let Some(step @ 1..) = (0..STEPS).find(clears) {
            clip.frames.iter_mut().for_each(|frame| *frame = lowered(*frame, step));
        }
    }

    fn swing_arms(&self, clip: &mut Clip, skeleton: &Skeleton) {
        for side in Side::BOTH {
            let poses = clip.frames.iter().map(pose_of);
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
            let palm = shoulder + chest * *swing * reach;
            let room = HAND_ROOM * skeleton.hand(side).length;
            [&self.trunk, &self.head].iter().all(|collider| collider.keeps_off(palm, pose, room))
        };
        let share = |step| f32::from(step) / f32::from(STEPS);
        let mut swings = (0..STEPS).map(|step| Quat::IDENTITY.slerp(whole, share(step)));
        swings.find(is_clear).unwrap_or(whole)
    }
}

type Frame = [Transform; BONES];

fn pose_of(frame: &Frame) -> Pose {
    Pose::from_local(BONES, |bone| frame[bone.index()])
}

/// A frame with both arms turned forward and down. The board, whose centre at rest is given, goes
/// with them and keeps its tilt.
fn lowered(mut frame: Frame, angle: f32, centre: Vec3, skeleton: &Skeleton) -> Frame {
    let tilt = pose_of(&frame)[Bone::PROP].rotation;
    for side in Side::BOTH {
        for (bone, share) in [(Bone::UPPER_ARM_L, 1.0), (Bone::SHOULDER_L, 0.5)] {
            let rotation = &mut frame[bone.on(side).index()].rotation;
            *rotation = Quat::from_rotation_x(angle * share) * *rotation;
        }
    }
    let pose = pose_of(&frame);
    let joint = pose.carry(skeleton, Bone::PROP, centre) + tilt * (skeleton[Bone::PROP] - centre);
    frame[Bone::PROP.index()] = pose[Bone::HAND_R].inverse() * Transform::new(tilt, joint);
    frame
}
