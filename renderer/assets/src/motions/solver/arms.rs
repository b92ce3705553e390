//! Hands on their keys, the arms that reach them, and what the hands hold.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3, vec3};

use super::limb::{aim, limb_reaching};
use super::{Rig, mirror, turn, vector};
use crate::motions::curve::{Moment, ease};
use crate::motions::keying::{Anchor, Hand, Shape};
use crate::skeleton::{Bone, Grip, Limb, Side, Transform};

/// A loose hand points back toward where it was this many seconds ago.
const WRIST_DRAG_SECONDS: f32 = 0.05;
/// A flat hand touches with its heel, which stands this many hand lengths proud of the palm.
const HEEL_OF_HAND: f32 = 0.025;
/// The shares of the hand's twist that the forearm and the wrist take.
const TWIST: [f32; 2] = [0.3, 0.7];

/// A hand's key in the person's space, so that keys with different anchors can be blended.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Reach {
    point: Vec3,
    /// From the middle of the palm to the part that goes to `point`, in the rest pose.
    contact: Vec3,
    palm: Vec3,
    flat: f32,
    thumb: Vec3,
    fingers: Vec3,
    elbow: f32,
    shape: Shape,
}

impl Rig<'_> {
    pub fn pose_arm(&mut self, side: Side) {
        let (track, now) = match side {
            Side::Left => (self.keys.left, self.now),
            Side::Right => (self.keys.right, self.now.earlier(f32::from(self.keys.lag) / 100.0)),
        };
        let reach_at = |moment: Moment| moment.sample(track, |key| self.reach(key, side, moment));
        let reach = reach_at(now);
        let before = reach_at(now.earlier(WRIST_DRAG_SECONDS / self.motion.seconds));
        let drag = (before.point - reach.point) / (20.0 * self.arm_unit());

        let bones @ [upper_arm, forearm, hand] = arm_bones(side);
        let clavicle = Bone::CLAVICLE_L.on(side);
        self.hang(clavicle, Bone::CHEST, self.clavicle(side, reach.point));
        let shoulder = self.carry(clavicle, self.skeleton[upper_arm]);
        let (limb, grasp) = self.extend(side, shoulder, &reach, drag.clamp_length_max(0.5));

        let [upper, lower] = self.limb_rotations(&limb, bones, Vec3::NEG_Z);
        let rest = self.skeleton.hand(side);
        let straightened = Quat::from_rotation_arc(grasp * rest.along, limb.lower) * grasp;
        let twisted = |share: f32| lower.slerp(straightened, share);
        self.hang(upper_arm, clavicle, upper);
        self.hang(Bone::SHOULDER_L.on(side), clavicle, self.half_raised(upper));
        self.hang(forearm, upper_arm, twisted(TWIST[0]));
        self.hang(Bone::ELBOW_L.on(side), upper_arm, upper.slerp(lower, 0.5));
        self.hang(Bone::WRIST_L.on(side), forearm, twisted(TWIST[1]));
        self.hang(hand, forearm, grasp);
        self.pose_fingers(side, &reach.shape);
        if side == Side::Right {
            self.pose_prop();
        }
    }

    /// Metres for each keyed centimetre of the hands.
    fn arm_unit(&self) -> f32 {
        self.limb_lengths(arm_bones(Side::Left)).iter().sum::<f32>() / 54.6
    }

    fn reach(&self, key: &Hand, side: Side, now: Moment) -> Reach {
        let key = match (key.anchor, self.keys.underlay) {
            (Anchor::Thigh(_), Some(underlay)) => &underlay.rests[side as usize],
            _ => key,
        };
        let (anchor, unit) = self.anchor(key.anchor, side);
        let skew = Quat::from_rotation_z(f32::from(self.keys.skew).to_radians());
        let direction =
            |keyed| anchor.rotation * skew * mirror(vector(keyed), side).normalize_or_zero();
        let shake = if key.shaking { now.sine(self.keys.shake.1) } else { 0.0 };
        let at = mirror(vector(&key.at) + vector(&self.keys.shake.0) * shake, side) * unit;
        let hand = self.skeleton.hand(side);
        let heel =
            hand.palm * hand.length * HEEL_OF_HAND * f32::from(key.flat && key.handle == 0.0);
        let on_prop = hand.palm * key.handle + hand.thumb * f32::from(key.by) / 100.0;
        let to_fist =
            if key.handle > 0.0 { hand.fist(0.0) - hand.palm_centre() } else { Vec3::ZERO };
        Reach {
            point: anchor.point(at.with_x(0.0) + skew * Vec3::X * at.x),
            contact: heel + to_fist + on_prop * Grip::scale(self.skeleton),
            palm: direction(&key.palm),
            flat: f32::from(key.flat),
            thumb: direction(&key.thumb),
            fingers: direction(&key.fingers),
            elbow: f32::from(key.elbow).to_radians(),
            shape: key.shape,
        }
    }

    /// An anchor's place and axes, and its metres for each keyed centimetre.
    fn anchor(&self, anchor: Anchor, side: Side) -> (Transform, f32) {
        let skeleton = self.skeleton;
        let on = |bone, point| Transform::new(self.bone(bone).rotation, self.carry(bone, point));
        let (yoke, chest) = self.yoke();
        match anchor {
            Anchor::Air => {
                let left = (chest * Vec3::X).with_y(0.0).normalize();
                // The farther back someone lies, the farther their belly is before their shoulders.
                let reclining = self.keys.underlay.map_or(0, |it| (-it.torso[0] - 14).max(0));
                let origin =
                    yoke + Vec3::new(0.0, 0.2, 0.5) * f32::from(reclining) * self.arm_unit();
                (Transform::new(Quat::from_rotation_arc(Vec3::X, left), origin), self.arm_unit())
            }
            Anchor::Chest => (Transform::new(chest, yoke), self.arm_unit()),
            Anchor::Face => (on(Bone::HEAD, skeleton.head_centre()), skeleton.head_height() / 25.6),
            Anchor::Hip => (on(Bone::PELVIS, skeleton[Bone::THIGH_L].with_x(0.0)), self.leg_unit()),
            Anchor::Thigh(percent) => {
                let (thigh, share) = (Bone::THIGH_L.on(side), f32::from(percent) / 100.0);
                let axis = skeleton[thigh].lerp(skeleton[Bone::SHIN_L.on(side)], share);
                let top = on(thigh, axis + Vec3::Z * skeleton.seat_depth() * (1.3 - 0.42 * share));
                let level = top.rotation * Quat::from_rotation_x(PI / 2.0);
                (Transform::new(level, top.translation), self.leg_unit())
            }
            Anchor::Place => (Transform::default(), 0.01),
            Anchor::Board => {
                let (board, scale) = (self.board(), Grip::scale(skeleton));
                let edge = Vec3::X * side.sign() * Grip::CARD.max.x * scale;
                (Transform::new(board.rotation, board.point(edge)), scale / 100.0)
            }
        }
    }

    /// The centre and axes of the card or placard.
    fn board(&self) -> Transform {
        let [at, degrees] =
            self.now.sample(self.keys.board, |key| [key.0, key.1].map(|v| vector(&v)));
        let (air, unit) = self.anchor(Anchor::Air, Side::Left);
        air * Transform::new(turn(degrees), at * unit)
    }

    /// The shoulder goes up and forward with the hand.
    fn clavicle(&self, side: Side, hand: Vec3) -> Quat {
        let (yoke, chest) = self.yoke();
        let reach = chest.conjugate() * (hand - yoke) / self.arm_unit();
        let shrug = self.now.sample(self.keys.shrug, |&degrees| f32::from(degrees));
        let up = shrug + 0.8 * self.breath() + 17.0 * ease((reach.y + 5.0) / 65.0) - 1.5;
        let forward = 11.0 * ease((reach.z - 8.0) / 50.0);
        chest * turn(vec3(0.0, -forward, up) * side.sign())
    }

    /// The arm and the hand's rotation. The wrist's place depends on that rotation, which depends
    /// on the forearm's direction, so the two are refined in turn.
    fn extend(&self, side: Side, shoulder: Vec3, reach: &Reach, drag: Vec3) -> (Limb, Quat) {
        let rest = self.skeleton.hand(side);
        let contact = rest.palm_centre() + reach.contact - rest.wrist;
        let (chest, lengths) = (self.yoke().1, self.limb_lengths(arm_bones(side)));
        let arm_to = |wrist: Vec3| {
            // An elbow that hangs below an arm held forward, carried along to wherever it points.
            let line = (wrist - shoulder).normalize_or(Vec3::Z);
            let hanging = Quat::from_rotation_arc(chest * Vec3::Z, line) * chest * Vec3::NEG_Y;
            let pole = Quat::from_axis_angle(line, reach.elbow * side.sign()) * hanging;
            limb_reaching(wrist - shoulder, lengths, pole)
        };
        let (mut wrist, mut grasp) = (reach.point, Quat::IDENTITY);
        for _ in 0..12 {
            let along = arm_to(wrist).lower + 3.0 * reach.fingers + drag;
            let along = along
                - reach.thumb * along.dot(reach.thumb)
                - reach.palm * along.dot(reach.palm) * reach.flat;
            let along = along.normalize_or(Vec3::Z);
            let palm = reach.palm + along.cross(reach.thumb) * side.sign();
            grasp = aim([rest.along, rest.palm], [along, palm]);
            wrist = wrist.lerp(reach.point - grasp * contact, 0.6);
        }
        (arm_to(reach.point - grasp * contact), grasp)
    }

    /// Half way from the chest to the upper arm, by way of the front. The short way round would
    /// flip when the arm is overhead.
    fn half_raised(&self, upper_arm: Quat) -> Quat {
        let chest = self.yoke().1;
        let forward = chest * Quat::from_rotation_x(-PI / 2.0);
        (chest + upper_arm * upper_arm.dot(forward).signum()).normalize()
    }

    fn pose_prop(&mut self) {
        self.hang(Bone::PROP, Bone::HAND_R, self.bone(Bone::HAND_R).rotation);
        if !self.keys.board.is_empty() {
            let centre = Vec3::from(Grip::CARD.to_rest(self.skeleton).translation);
            let joint = Transform::new(Quat::IDENTITY, self.skeleton[Bone::PROP] - centre);
            self.bones[Bone::PROP.index()] = self.board() * joint;
        } else {
            let (axis, degrees) =
                (self.skeleton.hand(Side::Right).palm, self.keys.right[0].1.turned);
            self.bones[Bone::PROP.index()].rotation *=
                Quat::from_axis_angle(axis, f32::from(degrees).to_radians());
        }
    }
}

fn arm_bones(side: Side) -> [Bone; 3] {
    [Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L].map(|bone| bone.on(side))
}
