//! Stands a body on the floor at a human height, and finds its rest skeleton.

use std::ops::RangeInclusive;

use glam::{Vec3, vec3};

use super::body::{Body, limb_of};
use super::error::{Fault, Result};
use super::rig::Rig;
use crate::figure::Vertex;
use crate::skeleton::{BONES, Bone, Finger, Grip, Side, Skeleton};

/// A height in the file's own unit is believed if it is among these.
const BELIEVED: RangeInclusive<f32> = 1.0..=2.05;
/// The units that a file may be in without saying so. They must give an adult.
const UNITS: [(&str, f32); 5] = [
    ("metres", 1.0),
    ("centimetres", 0.01),
    ("millimetres", 0.001),
    ("inches", 0.0254),
    ("feet", 0.3048),
];
const ADULT: RangeInclusive<f32> = 1.5..=2.05;
/// The heights for a body whose own is of no use. A broad one gets less, to fit its seat.
const CHOSEN: RangeInclusive<f32> = 1.35..=1.75;
const SEAT_WIDTH: f32 = 0.58;
/// How far from the origin a vertex may be, in metres.
const REACH: f32 = 3.5;
/// In heights. A hand without fingers still needs a size to hold things by.
const SHORTEST_HAND: f32 = 0.055;

pub struct Fit {
    pub skeleton: Skeleton,
    /// In the file's metres.
    pub found_height: f32,
    /// The unit that it turned out to be in, if any.
    pub unit: Option<&'static str>,
}

/// `declared` is the file's unit, in metres.
pub fn fit(body: &mut Body, rig: &Rig, declared: f32, wanted: Option<f32>) -> Result<Fit> {
    let lacks = |what| Fault::NoPerson(format!("its mesh has no {what}"));
    let head = body.bounds(&[Bone::HEAD]).ok_or_else(|| lacks("head"))?;
    let legs = [Bone::FOOT_L, Bone::FOOT_R, Bone::SHIN_L, Bone::SHIN_R];
    let floor = body.bounds(&legs).ok_or_else(|| lacks("legs"))?.0.y;
    let found_height = head.1.y - floor;

    let (low, high) = body.bounds(&[Bone::HEAD, Bone::PELVIS]).unwrap_or(head);
    let seated =
        (SEAT_WIDTH * found_height / (high.x - low.x)).clamp(*CHOSEN.start(), *CHOSEN.end());
    let (unit, height) = if BELIEVED.contains(&found_height) {
        let name = UNITS.into_iter().find(|unit| (unit.1 / declared - 1.0).abs() < 0.01);
        (Some(name.map_or("a unit of its own", |unit| unit.0)), found_height)
    } else {
        let heights = UNITS.map(|(name, metres)| (Some(name), found_height / declared * metres));
        heights.into_iter().find(|row| ADULT.contains(&row.1)).unwrap_or((None, seated))
    };
    let height = wanted.unwrap_or(height);

    let hip = |side| rig.rest_joint(Bone::THIGH_L.on(side)).unwrap_or_default();
    let origin = hip(Side::Left).midpoint(hip(Side::Right)).with_y(floor);
    let place = |point: Vec3| (point - origin) * (height / found_height);
    body.vertices.iter_mut().for_each(|vertex| vertex.position = place(vertex.position));
    let near = |vertex: &&Vertex| vertex.position.abs().cmple(Vec3::splat(REACH)).all();
    if found_height <= 0.0 || !body.faces.iter().all(|face| body.corners(face).iter().all(near)) {
        return Err(Fault::NoPerson(format!(
            "at a human height, some of it is over {REACH} m away; leave that part out"
        )));
    }

    let found = Bone::all().map(|bone| rig.rest_joint(bone).map(place)).collect();
    Ok(Fit { skeleton: JointFitter { body, found }.skeleton(height), found_height, unit })
}

/// Makes up the joints that the file lacks, from its flesh and the built-in proportions.
struct JointFitter<'a> {
    body: &'a Body,
    found: Vec<Option<Vec3>>,
}

impl JointFitter<'_> {
    fn skeleton(&self, height: f32) -> Skeleton {
        let joints: [Vec3; BONES] = std::array::from_fn(|at| self.found[at].unwrap_or_default());
        let mut skeleton = Skeleton { height, joints };
        self.trunk(&mut skeleton);
        self.face(&mut skeleton);
        for side in Side::BOTH {
            self.limbs(&mut skeleton, side);
            self.hand(&mut skeleton, side);
        }
        for (bone, at) in Grip::joints(&skeleton) {
            skeleton.joints[bone.index()] = at;
        }
        skeleton
    }

    fn fill(&self, skeleton: &mut Skeleton, bone: Bone, otherwise: Vec3) {
        skeleton.joints[bone.index()] = self.found[bone.index()].unwrap_or(otherwise);
    }

    fn trunk(&self, skeleton: &mut Skeleton) {
        let [hips, shoulders] = [Bone::THIGH_L, Bone::UPPER_ARM_L].map(|b| skeleton[b].with_x(0.0));
        skeleton.joints[Bone::PELVIS.index()] = hips;
        self.fill(skeleton, Bone::CHEST, hips.lerp(shoulders, 0.55));
        self.fill(skeleton, Bone::SPINE, hips.midpoint(skeleton[Bone::CHEST]));
        self.fill(skeleton, Bone::NECK, shoulders.lerp(skeleton[Bone::HEAD], 0.6));
    }

    fn face(&self, skeleton: &mut Skeleton) {
        let (low, high) = self.body.bounds(&[Bone::HEAD]).unwrap_or_default();
        // Hair may hang from the head, but a chin is under its joint, and not far.
        let joint = skeleton[Bone::HEAD].y;
        let chin = low.y.min(joint).max(high.y - 1.35 * (high.y - joint)).min(high.y - 0.1);
        let size = high.y - chin;
        let centre = vec3(0.0, chin + size / 2.0, high.z - 0.45 * size);
        for (bone, at) in Skeleton::head_joints(centre, size) {
            self.fill(skeleton, bone, at);
        }
    }

    fn limbs(&self, skeleton: &mut Skeleton, side: Side) {
        for (helper, bone) in [
            (Bone::SHOULDER_L, Bone::UPPER_ARM_L),
            (Bone::ELBOW_L, Bone::FOREARM_L),
            (Bone::WRIST_L, Bone::HAND_L),
            (Bone::HIP_L, Bone::THIGH_L),
            (Bone::KNEE_L, Bone::SHIN_L),
        ] {
            skeleton.joints[helper.on(side).index()] = skeleton[bone.on(side)];
        }
        // With no flesh on it, a clavicle must not swing the arm out of its socket.
        let shoulder = skeleton[Bone::UPPER_ARM_L.on(side)];
        self.fill(skeleton, Bone::CLAVICLE_L.on(side), shoulder.with_x(0.8 * shoulder.x));

        // The motions take the sole's length from the ball, so it goes where the flesh has it.
        let (ankle, foot) = (skeleton[Bone::FOOT_L.on(side)], Bone::FOOT_L.on(side));
        let tip = self.body.bounds(&[foot]).map_or(ankle.z, |(_, high)| high.z);
        let arch = ((tip - ankle.z) / 1.5).max(0.03 * skeleton.height);
        skeleton.joints[Bone::TOES_L.on(side).index()] = vec3(ankle.x, 0.02, ankle.z + arch);
    }

    fn hand(&self, skeleton: &mut Skeleton, side: Side) {
        let mut hand = skeleton.hand(side);
        let shortest = SHORTEST_HAND * skeleton.height;
        let knuckle = Finger::Middle.bones(side)[0];
        let jointed = self.found[knuckle.index()].is_some() && hand.length >= shortest;
        if !jointed {
            let flesh = self.body.skin().filter(|vertex| limb_of(vertex) == Bone::HAND_L.on(side));
            let reaches = flesh.map(|vertex| (vertex.position - hand.wrist).dot(hand.along));
            hand.length = reaches.fold(shortest, f32::max);
        }
        for (bone, at) in hand.finger_joints(side) {
            if bone == knuckle && !jointed {
                skeleton.joints[bone.index()] = at;
            } else {
                self.fill(skeleton, bone, at);
            }
        }
    }
}
