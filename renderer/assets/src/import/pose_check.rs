//! Tries a guess at the joints by posing the flesh in built-in motions.
//!
//! Motions are solved for the joints, so those always end up where they should. Only the flesh shows
//! whether they were the right ones.

use glam::Vec3;
use stadium_controller::catalogue::Catalogue;

use super::body::{Body, limb_of};
use super::rig::Findings;
use crate::figure::Vertex;
use crate::motions;
use crate::skeleton::{Bone, Pose, Side, Skeleton};

/// Each motion, and a moment of it. The hands are together in the first.
const POSES: [(&str, f32); 3] = [("sit_clap", 0.0), ("cheer_arms_up", 0.5), ("walk", 0.0)];
/// Each bone of a limb, its name, and the joint at which it ends.
const SEGMENTS: [(Bone, &str, Bone); 6] = [
    (Bone::UPPER_ARM_L, "upper arm", Bone::FOREARM_L),
    (Bone::FOREARM_L, "forearm", Bone::HAND_L),
    (Bone::HAND_L, "hand", Bone::MIDDLE_1_L),
    (Bone::THIGH_L, "thigh", Bone::SHIN_L),
    (Bone::SHIN_L, "shin", Bone::FOOT_L),
    (Bone::FOOT_L, "foot", Bone::TOES_L),
];
/// In heights: how far the middle of a bone's flesh may be from the bone.
const FLESH_WITHIN: f32 = 0.09;
/// In heights: the gap between clapping palms, and what the hands' thickness may add to that.
const PALMS_WITHIN: f32 = 0.03;
const HANDS_WITHIN: f32 = 0.1;
/// An edge is torn if it grows to twice its length and this many heights more.
const TEAR: f32 = 0.06;
/// A skirt between the knees tears a little on any rig.
const MOST_TORN: f32 = 0.05;
/// About so many faces stand for a denser mesh.
const FACES: usize = 20_000;

pub fn check(body: &Body, skeleton: &Skeleton) -> Findings {
    let faces = body.faces.iter().filter(|face| face.object == 0);
    let faces = faces.step_by(body.faces.len().div_ceil(FACES).max(1));
    let faces = faces.map(|face| (body.corners(face), body.area(face).length()));
    let flesh = Flesh { faces: faces.collect(), skeleton };
    let mut findings = Findings { doubts: flesh.misplaced(), remarks: Vec::new() };

    let catalogue = Catalogue::builtin();
    for (row, (name, phase)) in POSES.into_iter().enumerate() {
        let motion = catalogue.motion(name).map(|id| &catalogue.motions[id.index()]);
        let Some(clip) = motion.and_then(|it| motions::body_clip(it, skeleton)) else { continue };
        let pose = Pose::of_clip(&clip, phase);
        let torn = flesh.torn_share(&pose);
        if torn > MOST_TORN {
            findings.doubts.push(format!("{:.0}% of the mesh is torn in {name}", 100.0 * torn));
        }
        if row == 0 {
            flesh.check_clap(&pose, &mut findings);
        }
    }
    findings
}

struct Flesh<'a> {
    /// Each with its area.
    faces: Vec<([&'a Vertex; 3], f32)>,
    skeleton: &'a Skeleton,
}

impl Flesh<'_> {
    fn posed(&self, vertex: &Vertex, pose: &Pose) -> Vec3 {
        let weights = [0, 1, 2, 3].map(|at| (Bone(vertex.bones[at]), vertex.weights[at]));
        pose.skin(self.skeleton, vertex.position, &weights)
    }

    /// The middle of a bone's flesh, if it has any.
    fn centre(&self, bone: Bone, place: impl Fn(&Vertex) -> Vec3) -> Option<Vec3> {
        let corners = self.faces.iter().flat_map(|(corners, area)| corners.map(|it| (it, *area)));
        let (moment, area) = corners
            .filter(|(vertex, _)| limb_of(vertex) == bone)
            .fold((Vec3::ZERO, 0.0), |sum, (it, area)| (sum.0 + place(it) * area, sum.1 + area));
        (area > 0.0).then(|| moment / area)
    }

    /// The limbs whose flesh is missing, on the other side, or away from their bones.
    fn misplaced(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        for (side, word) in Side::BOTH.into_iter().zip(["left", "right"]) {
            for (bone, name, end) in SEGMENTS {
                let [from, to] = [bone, end].map(|bone| self.skeleton[bone.on(side)]);
                let Some(centre) = self.centre(bone.on(side), |it| it.position) else {
                    doubts.push(format!("the {word} {name} moves no part of the mesh"));
                    continue;
                };
                let along = (centre - from).dot(to - from) / from.distance_squared(to);
                let away = centre.distance(from.lerp(to, along.clamp(0.0, 1.0)));
                if centre.x * side.sign() < 0.0 {
                    doubts.push(format!("the {word} {name} is on the other side"));
                } else if away > FLESH_WITHIN * self.skeleton.height {
                    let away = 100.0 * away;
                    doubts.push(format!("the {word} {name} is {away:.0} cm from its bone"));
                }
            }
        }
        doubts
    }

    fn torn_share(&self, pose: &Pose) -> f32 {
        let is_torn = |(corners, _): &&([&Vertex; 3], f32)| {
            let posed = corners.map(|vertex| self.posed(vertex, pose));
            [(0, 1), (1, 2), (2, 0)].into_iter().any(|(a, b)| {
                let at_rest = corners[a].position.distance(corners[b].position);
                posed[a].distance(posed[b]) > 2.0 * at_rest + TEAR * self.skeleton.height
            })
        };
        let torn: f32 = self.faces.iter().filter(is_torn).map(|face| face.1).sum();
        torn / self.faces.iter().map(|face| face.1).sum::<f32>()
    }

    fn check_clap(&self, pose: &Pose, findings: &mut Findings) {
        let (skeleton, height) = (self.skeleton, self.skeleton.height);
        let [left, right] = Side::BOTH.map(|side| {
            let hand = Bone::HAND_L.on(side);
            let palm = pose.carry(skeleton, hand, skeleton.hand(side).palm_centre());
            (palm, self.centre(hand, |vertex| self.posed(vertex, pose)).unwrap_or(palm))
        });
        let (palms, hands) = (left.0.distance(right.0), left.1.distance(right.1));
        if hands > palms + HANDS_WITHIN * height {
            findings.doubts.push(format!("the hands are {:.0} cm apart in a clap", 100.0 * hands));
        } else if palms > PALMS_WITHIN * height {
            let gap = 100.0 * palms;
            findings.remarks.push(format!("the arms are too short to clap, by {gap:.0} cm"));
        }
    }
}
