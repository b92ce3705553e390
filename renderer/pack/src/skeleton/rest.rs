//! Rest skeletons.
//!
//! The rest pose is an A-pose. The legs are straight and upright, with the feet along +Z. The arms
//! are straight, 45° below the horizontal, in a plane of constant z. The palms face the thighs and
//! the thumbs are forward. The four fingers are straight and parallel, in line with the arm.
//! The eyes are open and the mouth is shut.

use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::Index;

use glam::{Vec3, vec3};
use stadium_controller::catalogue::{Age, Model, Sex};

use super::{BONES, Bone, Finger, Grip, Side};

/// How far an upper lid turns about +X, through the eyeball's centre, to shut: in radians.
pub const LID_TRAVEL: f32 = 1.0;

/// A set of proportions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Build {
    /// Wide shoulders and large hands.
    Man,
    /// Narrower shoulders and wider hips.
    Woman,
    /// A large head and short limbs.
    Child,
}

/// Lengths as shares of the height of the neck's base.
struct Proportions {
    hip_height: f32,
    hip_half_width: f32,
    shoulder_half_width: f32,
    upper_arm: f32,
    forearm: f32,
    hand: f32,
}

impl Build {
    /// The build of a model's age and sex.
    pub fn of(model: &Model) -> Self {
        match (model.age, model.sex) {
            (Age::Child, _) => Self::Child,
            (_, Sex::Male) => Self::Man,
            (_, Sex::Female) => Self::Woman,
        }
    }

    /// From chin to crown. Heads differ far less than heights do.
    fn head_height(self, height: f32) -> f32 {
        match self {
            Self::Man => 0.172 + 0.06 * height,
            Self::Woman => 0.170 + 0.06 * height,
            Self::Child => 0.174 + 0.06 * height,
        }
    }

    /// From the neck's base to the crown, in head heights.
    fn head_and_neck(self) -> f32 {
        match self {
            Self::Man => 1.11,
            Self::Woman => 1.08,
            Self::Child => 1.02,
        }
    }

    fn proportions(self) -> Proportions {
        let [hip_height, hip_half_width, shoulder_half_width, upper_arm, forearm, hand] = match self
        {
            Self::Man => [0.615, 0.060, 0.121, 0.198, 0.174, 0.136],
            Self::Woman => [0.620, 0.066, 0.110, 0.196, 0.170, 0.133],
            Self::Child => [0.600, 0.063, 0.119, 0.198, 0.172, 0.142],
        };
        Proportions { hip_height, hip_half_width, shoulder_half_width, upper_arm, forearm, hand }
    }
}

/// In head heights from the head's centre, which is level with the eyes. The skull is about 0.66
/// wide, and reaches from z = -0.42 to the brow at z = 0.39.
const HEAD_JOINTS: [(Bone, Vec3); 8] = [
    (Bone::HEAD, vec3(0.0, -0.24, -0.06)),
    (Bone::JAW, vec3(0.0, -0.17, 0.02)),
    (Bone::EYE_L, vec3(0.148, 0.0, 0.30)),
    (Bone::LID_L, vec3(0.148, 0.0, 0.30)),
    (Bone::BROW_L, vec3(0.15, 0.135, 0.385)),
    (Bone::MOUTH_L, vec3(0.12, -0.285, 0.34)),
    (Bone::HAIR_1, vec3(0.0, 0.05, -0.42)),
    (Bone::HAIR_2, vec3(0.0, -0.45, -0.46)),
];

/// Each finger's base and tip, in hand lengths from the wrist: along the hand, out of the palm, and
/// toward the thumb.
const FINGERS: [(Vec3, Vec3); 5] = [
    (vec3(0.13, 0.03, 0.11), vec3(0.56, 0.10, 0.44)),
    (vec3(0.51, 0.0, 0.156), vec3(0.96, 0.0, 0.156)),
    (vec3(0.52, 0.0, 0.052), vec3(1.0, 0.0, 0.052)),
    (vec3(0.51, 0.0, -0.052), vec3(0.96, 0.0, -0.052)),
    (vec3(0.49, 0.0, -0.152), vec3(0.86, 0.0, -0.152)),
];

/// How far along a finger each of its joints is.
const KNUCKLES: [f32; 3] = [0.0, 0.43, 0.73];

/// A hand's place and axes in the rest pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HandFrame {
    /// The wrist joint.
    pub wrist: Vec3,
    /// From the wrist toward the fingertips.
    pub along: Vec3,
    /// Out of the palm.
    pub palm: Vec3,
    /// Across the hand, toward the thumb.
    pub thumb: Vec3,
    /// From the wrist to the tip of the middle finger.
    pub length: f32,
}

impl HandFrame {
    /// How far the palm's skin is from the plane of the joints, in hand lengths.
    pub const HALF_THICKNESS: f32 = 0.075;

    /// The point at these hand lengths along the hand, out of the palm, and toward the thumb.
    pub fn point(&self, at: Vec3) -> Vec3 {
        self.wrist + (self.along * at.x + self.palm * at.y + self.thumb * at.z) * self.length
    }

    /// The joints of built-in fingers on it.
    pub fn finger_joints(self, side: Side) -> impl Iterator<Item = (Bone, Vec3)> {
        Finger::ALL.into_iter().zip(FINGERS).flat_map(move |(finger, (base, tip))| {
            finger.bones(side).into_iter().zip(KNUCKLES.map(|at| self.point(base.lerp(tip, at))))
        })
    }

    /// Where the axis of a handle of this radius is, in the middle of the closed hand.
    pub fn fist(&self, radius: f32) -> Vec3 {
        self.point(vec3(0.48, Self::HALF_THICKNESS, 0.0)) + self.palm * radius
    }

    /// The middle of the palm's skin.
    pub fn palm_centre(&self) -> Vec3 {
        self.point(vec3(0.36, Self::HALF_THICKNESS, 0.0))
    }
}

/// The joints of one body in the rest pose. Index it by [`Bone`] for a joint's position.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton {
    /// From the soles to the crown, without hair or hat.
    pub height: f32,
    /// Where each bone starts, in the person's space.
    pub joints: [Vec3; BONES],
}

impl Index<Bone> for Skeleton {
    type Output = Vec3;

    fn index(&self, bone: Bone) -> &Vec3 {
        &self.joints[bone.index()]
    }
}

impl Skeleton {
    /// The built-in skeleton of this height and build.
    pub fn new(height: f32, build: Build) -> Self {
        let mut skeleton = Self { height, joints: [Vec3::ZERO; BONES] };
        let head = build.head_height(height);
        let body = height - build.head_and_neck() * head;
        skeleton.place_body(body, &build.proportions());
        for (bone, at) in Self::head_joints(vec3(0.0, height - 0.5 * head, 0.01), head) {
            skeleton.joints[bone.index()] = at;
        }
        for (bone, at) in Grip::joints(&skeleton) {
            skeleton.place(bone, at);
        }
        skeleton
    }

    /// The joints of a built-in head that has this centre, and this size from chin to crown.
    pub fn head_joints(centre: Vec3, size: f32) -> impl Iterator<Item = (Bone, Vec3)> {
        HEAD_JOINTS.into_iter().flat_map(move |(bone, at)| {
            Side::BOTH.map(|side| (bone.on(side), centre + at.with_x(at.x * side.sign()) * size))
        })
    }

    /// The built-in skeleton of a model.
    pub fn of(model: &Model) -> Self {
        Self::new(model.height, Build::of(model))
    }

    /// From a bone's parent to the bone: its local translation at rest.
    pub fn offset(&self, bone: Bone) -> Vec3 {
        self[bone] - bone.parent().map_or(Vec3::ZERO, |parent| self[parent])
    }

    /// From chin to crown. The eyes are half way.
    pub fn head_height(&self) -> f32 {
        2.0 * (self.height - self[Bone::EYE_L].y)
    }

    /// The middle of the head, level with the eyes.
    pub fn head_centre(&self) -> Vec3 {
        let eye = self[Bone::EYE_L];
        vec3(0.0, eye.y, eye.z - 0.30 * self.head_height())
    }

    /// A hand's place, axes and length.
    pub fn hand(&self, side: Side) -> HandFrame {
        let wrist = self[Bone::HAND_L.on(side)];
        let along = (wrist - self[Bone::FOREARM_L.on(side)]).normalize();
        let thumb = Vec3::Z.reject_from_normalized(along).normalize();
        let length = (self[Bone::MIDDLE_1_L.on(side)] - wrist).dot(along) / FINGERS[2].0.x;
        HandFrame { wrist, along, palm: along.cross(thumb) * side.sign(), thumb, length }
    }

    /// The end of a finger.
    pub fn fingertip(&self, finger: Finger, side: Side) -> Vec3 {
        let [_, middle, last] = finger.bones(side).map(|bone| self[bone]);
        last + (last - middle) * ((1.0 - KNUCKLES[2]) / (KNUCKLES[2] - KNUCKLES[1]))
    }

    /// The back of the heel, the ball and the tip of a shoe, on the floor.
    pub fn sole(&self, side: Side) -> [Vec3; 3] {
        let [ankle, ball] = [Bone::FOOT_L, Bone::TOES_L].map(|b| self[b.on(side)].with_y(0.0));
        [ankle.lerp(ball, -0.45), ball, ankle.lerp(ball, 1.5)]
    }

    /// How far the hip joints are above a seat that is sat on: about a thigh's radius.
    pub fn seat_depth(&self) -> f32 {
        0.092 * self[Bone::THIGH_L].y
    }

    /// Sets a joint, and its mirror image's.
    fn place(&mut self, bone: Bone, at: Vec3) {
        self.joints[bone.on(Side::Right).index()] = at.with_x(-at.x);
        self.joints[bone.index()] = at;
    }

    fn place_body(&mut self, size: f32, shape: &Proportions) {
        let hip = vec3(shape.hip_half_width, shape.hip_height, 0.0);
        let ankle = hip.with_y(0.055);
        let knee = ankle.lerp(hip, 0.495);
        let along = vec3(FRAC_1_SQRT_2, -FRAC_1_SQRT_2, 0.0);
        let shoulder = vec3(shape.shoulder_half_width, 0.95, -0.008);
        let elbow = shoulder + along * shape.upper_arm;
        let wrist = elbow + along * shape.forearm;
        let back = |share: f32| vec3(0.0, hip.y + (1.0 - hip.y) * share, -0.012 * share);
        for (bone, at) in [
            (Bone::PELVIS, back(0.0)),
            (Bone::SPINE, back(0.24)),
            (Bone::CHEST, back(0.50)),
            (Bone::NECK, back(1.0)),
            (Bone::CLAVICLE_L, vec3(0.018, 0.965, 0.0)),
            (Bone::UPPER_ARM_L, shoulder),
            (Bone::SHOULDER_L, shoulder),
            (Bone::FOREARM_L, elbow),
            (Bone::ELBOW_L, elbow),
            (Bone::HAND_L, wrist),
            (Bone::WRIST_L, wrist),
            (Bone::THIGH_L, hip),
            (Bone::HIP_L, hip),
            (Bone::SHIN_L, knee),
            (Bone::KNEE_L, knee),
            (Bone::FOOT_L, ankle),
            (Bone::TOES_L, vec3(hip.x, 0.014, 0.092)),
        ] {
            self.place(bone, at * size);
        }
        let hand = HandFrame {
            wrist: wrist * size,
            along,
            palm: along.cross(Vec3::Z),
            thumb: Vec3::Z,
            length: shape.hand * size,
        };
        for (bone, at) in hand.finger_joints(Side::Left) {
            self.place(bone, at);
        }
    }
}
