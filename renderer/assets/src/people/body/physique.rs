//! The shape and the weights of trunk and limbs, as functions that clothes are fitted to.

use glam::{Affine3A, Vec3, vec3};

use crate::figure::Mesh;
use crate::people::sculpt::{Skin, bell, lerp, placed, ramp, spline};
use crate::skeleton::{Bone, Build, Skeleton};

/// How much flesh is on a skeleton.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub name: &'static str,
    /// A factor on the thickness of limbs and neck.
    pub limbs: f32,
    /// A factor on the depth of the chest.
    pub chest: f32,
    /// A factor on the girth of the waist.
    pub waist: f32,
    /// How far the belly stands out.
    pub belly: f32,
}

pub mod shapes {
    use super::Shape;

    pub const SLIM: Shape =
        Shape { name: "slim", limbs: 0.93, chest: 0.94, waist: 0.93, belly: 0.0 };
    pub const MEDIUM: Shape =
        Shape { name: "medium", limbs: 1.02, chest: 1.0, waist: 1.0, belly: 0.002 };
    pub const STRONG: Shape =
        Shape { name: "strong", limbs: 1.14, chest: 1.1, waist: 1.0, belly: 0.0 };
    pub const STOUT: Shape =
        Shape { name: "stout", limbs: 1.15, chest: 1.1, waist: 1.16, belly: 0.018 };
}

/// A man's trunk in level sections, from mid-thigh into the head: y, half width, front and back.
const TRUNK: [[f32; 4]; 15] = [
    [0.500, 0.124, 0.068, -0.080],
    [0.600, 0.119, 0.068, -0.081],
    [0.650, 0.113, 0.071, -0.075],
    [0.710, 0.103, 0.073, -0.064],
    [0.780, 0.105, 0.077, -0.069],
    [0.840, 0.112, 0.080, -0.076],
    [0.880, 0.116, 0.078, -0.079],
    [0.920, 0.121, 0.068, -0.077],
    [0.955, 0.123, 0.053, -0.069],
    [0.980, 0.108, 0.042, -0.059],
    [0.993, 0.081, 0.037, -0.053],
    [1.003, 0.058, 0.035, -0.049],
    [1.012, 0.044, 0.034, -0.046],
    [1.030, 0.039, 0.034, -0.042],
    [1.130, 0.040, 0.038, -0.040],
];
/// A leg from the ankle up: y, half width, front and back.
const LEG: [[f32; 4]; 8] = [
    [0.080, 0.022, 0.023, -0.025],
    [0.150, 0.030, 0.028, -0.033],
    [0.230, 0.039, 0.035, -0.047],
    [0.290, 0.039, 0.039, -0.043],
    [0.335, 0.041, 0.044, -0.040],
    [0.400, 0.047, 0.050, -0.047],
    [0.470, 0.053, 0.056, -0.055],
    [0.550, 0.057, 0.060, -0.062],
];
/// An arm's radius, by the share of the way from shoulder to wrist.
const ARM: [[f32; 2]; 7] = [
    [0.0, 0.0335],
    [0.14, 0.0365],
    [0.35, 0.0330],
    [0.52, 0.0290],
    [0.64, 0.0305],
    [0.82, 0.0240],
    [0.97, 0.0185],
];

/// One body. An angle runs about Y from the front toward the left side.
pub struct Physique<'a> {
    pub skeleton: &'a Skeleton,
    /// Metres to the body's unit.
    pub size: f32,
    trunk: [[f32; 4]; 15],
    bust: f32,
    /// A factor on the ease of clothes: women's are cut closer.
    pub fit: f32,
    arms: f32,
    legs: f32,
}

impl<'a> Physique<'a> {
    pub fn new(skeleton: &'a Skeleton, build: Build, shape: Shape) -> Self {
        let size = skeleton[Bone::NECK].y;
        let [hips, waist, chest, neck, bust, arms, legs] = match build {
            Build::Woman => [1.07, 0.83, 0.86, 0.9, 0.032 * shape.chest.powi(2), 0.88, 1.03],
            Build::Child => [1.06, 1.13, 1.04, 1.12, 0.0, 1.1, 1.08],
            _ => [1.0, 1.0, 1.0, 1.04, 0.0, 1.0, 1.0],
        };
        let shoulders = skeleton[Bone::UPPER_ARM_L].x / size / 0.121;
        let (hips, waist) = (hips * lerp(1.0, shape.waist, 0.5), waist * shape.waist);
        let neck = neck * lerp(1.0, shape.limbs, 0.6);
        let factors = [
            [0.60, hips, hips],
            [0.72, waist, waist],
            [0.85, chest * lerp(1.0, shape.chest, 0.6), chest * shape.chest],
            [0.97, shoulders, lerp(1.0, chest * shape.chest, 0.7)],
            [1.01, neck, neck],
        ];
        let trunk = TRUNK.map(|[y, half_width, front, back]| {
            let [_, wide, deep] = spline(&factors, y);
            [y, half_width * wide, front * deep + shape.belly * bell(y - 0.71, 0.08), back * deep]
        });
        let (arms, legs) = (arms * shape.limbs, legs * lerp(1.0, shape.limbs, 0.6));
        let fit = if build == Build::Woman { 0.6 } else { 1.0 };
        Self { skeleton, size, trunk, bust, fit, arms, legs }
    }

    /// A mesh in the body's unit, in metres.
    pub fn to_rest(&self, mesh: Mesh) -> Mesh {
        placed(mesh, Affine3A::from_scale(Vec3::splat(self.size)))
    }

    pub fn joint(&self, bone: Bone) -> Vec3 {
        self.skeleton[bone] / self.size
    }

    /// The half width, front and back of cloth that stands `ease` off the trunk. Loose cloth
    /// hangs past the waist.
    pub fn section(&self, y: f32, ease: f32) -> [f32; 3] {
        let [_, half_width, front, back] = spline(&self.trunk, y);
        let ease = ease * self.fit;
        let [hips, chest] = [self.trunk[1], self.trunk[5]];
        let hang = (ease / 0.016).clamp(0.0, 0.85) * ramp(0.58, 0.62, y) * ramp(0.86, 0.82, y);
        let straight = |at: usize, extra| lerp(hips[at], chest[at] + extra, (y - 0.6) / 0.24);
        let ease = ease * lerp(1.0, 0.5, ramp(0.84, 0.98, y));
        [
            lerp(half_width, half_width.max(straight(1, 0.0)), hang) + ease,
            lerp(front, front.max(straight(2, 0.4 * self.bust)), hang) + ease,
            lerp(back, back.min(straight(3, 0.0)), hang) - ease,
        ]
    }

    /// The point `ease` off the trunk.
    pub fn trunk(&self, angle: f32, y: f32, ease: f32) -> Vec3 {
        let [half_width, front, back] = self.section(y, ease);
        let (sin, cos) = angle.sin_cos();
        let square = lerp(2.35, 2.0, ramp(0.95, 1.0, y));
        let depth = (1.0 - sin.abs().powf(square)).max(0.0).powf(square.recip()).copysign(cos);
        let x = half_width * sin;
        let apart = bell((x.abs() - 0.046).max(-0.016), 0.042);
        let bust = self.bust * apart * bell(y - 0.848, if y > 0.848 { 0.052 } else { 0.04 });
        let z = lerp(back, front, 0.5 + 0.5 * depth) + bust * ramp(0.0, 0.5, cos);
        vec3(x, y + 0.5 * self.fit * ease * ramp(0.92, 0.99, y), z)
    }

    /// The weights of a point on the trunk or the neck, or of a hem that hangs over both legs.
    pub fn trunk_skin(&self, point: Vec3) -> Skin {
        let (x, y) = (point.x.abs(), point.y);
        let spine = [
            (0.645, Bone::PELVIS),
            (0.72, Bone::SPINE),
            (0.82, Bone::CHEST),
            (1.0, Bone::CHEST),
            (1.04, Bone::NECK),
            (1.09, Bone::HEAD),
        ];
        let left = if y < 0.645 {
            let leg = self.leg_skin(point);
            leg.mix(leg.mirrored(), 0.5 * ramp(0.045, 0.0, x))
        } else {
            Skin::along(&spine, y)
                .mix(Bone::CLAVICLE_L, 0.8 * ramp(0.04, 0.11, x) * ramp(0.85, 0.95, y))
                .mix(Bone::SHOULDER_L, 0.3 * ramp(0.075, 0.125, x) * ramp(0.80, 0.92, y))
        };
        if point.x < 0.0 { left.mirrored() } else { left }
    }

    /// The left leg's point `ease` off the skin and at least `least` from the bone. Here the angle
    /// runs about the leg.
    pub fn leg(&self, angle: f32, y: f32, ease: f32, least: f32) -> Vec3 {
        let [_, half_width, front, back] = spline(&LEG, y);
        let (sin, cos) = angle.sin_cos();
        let radius = |bare: f32| (bare * self.legs + ease).max(least);
        let x = self.joint(Bone::THIGH_L).x + radius(half_width) * sin;
        vec3(x.max(0.001), y, lerp(-radius(-back), radius(front), 0.5 + 0.5 * cos))
    }

    /// The weights of a point of the left leg. The seat does without the hip's helper, so that it
    /// flattens when sat on.
    pub fn leg_skin(&self, point: Vec3) -> Skin {
        let [hip, knee] = [Bone::THIGH_L, Bone::SHIN_L].map(|bone| self.joint(bone).y);
        let chain = [
            (0.045, Bone::FOOT_L),
            (0.085, Bone::SHIN_L),
            (knee - 0.042, Bone::SHIN_L),
            (knee, Bone::KNEE_L),
            (knee + 0.042, Bone::THIGH_L),
            (hip - 0.075, Bone::THIGH_L),
            (hip - 0.025, Bone::HIP_L),
            (hip + 0.025, Bone::PELVIS),
        ];
        let front = Skin::along(&chain, point.y);
        if point.y < hip - 0.12 {
            return front;
        }
        let seat =
            Skin::from(Bone::PELVIS).mix(Bone::THIGH_L, ramp(hip + 0.02, hip - 0.12, point.y));
        front.mix(seat, ramp(0.02, -0.04, point.z))
    }

    /// The left arm's middle, radius and weights, a share of the way from shoulder to wrist.
    pub fn arm(&self, along: f32) -> (Vec3, f32, Skin) {
        let [shoulder, elbow, wrist] =
            [Bone::UPPER_ARM_L, Bone::FOREARM_L, Bone::HAND_L].map(|bone| self.joint(bone));
        let bend = shoulder.distance(elbow) / shoulder.distance(wrist);
        let chain = [
            (bend - 0.12, Bone::UPPER_ARM_L),
            (bend, Bone::ELBOW_L),
            (bend + 0.12, Bone::FOREARM_L),
            (0.94, Bone::WRIST_L),
            (1.04, Bone::HAND_L),
        ];
        let girth = lerp(self.arms, 1.0, 0.7 * ramp(0.6, 1.0, along));
        (shoulder.lerp(wrist, along), spline(&ARM, along)[1] * girth, Skin::along(&chain, along))
    }
}
