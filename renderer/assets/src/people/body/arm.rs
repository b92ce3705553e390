//! The bare left arm, with its hand and fingers.

use glam::{Vec3, vec3};

use super::Physique;
use crate::figure::Mesh;
use crate::people::sculpt::{Finish, Point, Ring, Skin, Surface, joined, ramp};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::{Bone, Finger, HandFrame, Side};

/// Where the arm has rings, as shares of the way from shoulder to wrist.
const STATIONS: [f32; 9] = [0.3, 0.41, 0.475, 0.53, 0.585, 0.66, 0.8, 0.92, 0.99];
/// The palm in hand lengths: along the hand, half its width and half its thickness.
const PALM: [[f32; 3]; 6] = [
    [0.09, 0.170, 0.112],
    [0.24, 0.210, 0.102],
    [0.40, 0.224, 0.086],
    [0.51, 0.218, 0.068],
    [0.56, 0.185, 0.038],
    [0.565, 0.0, 0.0],
];
/// A finger's radius in hand lengths, by the share of the way from its base to its tip.
const FINGER: [[f32; 2]; 8] = [
    [-0.14, 0.046],
    [0.06, 0.057],
    [0.33, 0.054],
    [0.51, 0.053],
    [0.73, 0.049],
    [0.91, 0.045],
    [0.98, 0.028],
    [1.00, 0.0],
];
const THUMB: [[f32; 2]; 8] = [
    [-0.16, 0.040],
    [0.06, 0.092],
    [0.30, 0.082],
    [0.51, 0.064],
    [0.73, 0.060],
    [0.90, 0.054],
    [0.98, 0.032],
    [1.00, 0.0],
];

/// The arm from `from`, a share of the way from shoulder to wrist, to the fingertips.
pub fn bare_arm(physique: &Physique, from: f32) -> Mesh {
    let hand = physique.skeleton.hand(Side::Left);
    let hand = HandFrame {
        wrist: hand.wrist / physique.size,
        length: hand.length / physique.size,
        ..hand
    };
    let stations = std::iter::once(from).chain(STATIONS.into_iter().filter(|&at| at > from + 0.02));
    let arm = stations.map(|along| {
        let (centre, radius, skin) = physique.arm(along);
        let flat = 0.13 * ramp(0.6, 1.0, along);
        let point = Point::new(centre, skin).uv(0.5, 0.7 * along);
        Ring::new(point, radius * (1.0 + 0.5 * flat), radius * (1.0 - flat))
    });
    let palm = PALM.map(|[along, wide, thick]| {
        let skin = Skin::from(Bone::HAND_L).mix(Bone::MIDDLE_1_L, (along - 0.48) * 4.0);
        let point = Point::new(hand.point(vec3(along, 0.0, 0.0)), skin).uv(0.5, 0.7 + 0.5 * along);
        Ring::new(point, wide * hand.length, thick * hand.length)
    });
    let rings: Vec<Ring> = arm.chain(palm).collect();
    let arm = Surface::tube(&rings, (12, 1.0), |_| Vec3::Z, Finish::new(Slot::Skin, Texture::Skin));
    joined(Finger::ALL.map(|digit| finger(physique, &hand, digit)).into_iter().chain([arm.mesh()]))
}

/// A watch on the left wrist.
pub fn watch(physique: &Physique) -> Mesh {
    let band =
        [[0.895, -0.002], [0.9, 0.0025], [0.935, 0.003], [0.94, -0.002]].map(|[along, proud]| {
            let (centre, radius, skin) = physique.arm(along);
            Ring::new(Point::new(centre, skin), 1.06 * radius + proud, 0.9 * radius + proud)
        });
    let (centre, radius, skin) = physique.arm(0.917);
    let back = -physique.skeleton.hand(Side::Left).palm;
    let case = [[0.7, 0.012], [1.25, 0.012], [1.3, 0.0]]
        .map(|[out, size]| Ring::round(Point::new(centre + back * radius * out, skin), size));
    joined([
        Surface::tube(&band, (10, 0.0), |_| Vec3::Z, Finish::new(Slot::Frame, Texture::Plastic))
            .mesh(),
        Surface::tube(&case, (8, 0.0), |_| Vec3::Z, Finish::new(Slot::Metal, Texture::Gloss))
            .mesh(),
    ])
}

fn finger(physique: &Physique, hand: &HandFrame, finger: Finger) -> Mesh {
    let bones = finger.bones(Side::Left);
    let base = physique.joint(bones[0]);
    let tip = physique.skeleton.fingertip(finger, Side::Left) / physique.size;
    let chain = [
        (-0.14, Bone::HAND_L),
        (0.14, bones[0]),
        (0.29, bones[0]),
        (0.55, bones[1]),
        (0.62, bones[1]),
        (0.84, bones[2]),
    ];
    let (profile, girth) = match finger {
        Finger::Thumb => (THUMB, 1.0),
        Finger::Little => (FINGER, 0.9),
        _ => (FINGER, 1.0),
    };
    let rings = profile.map(|[along, radius]| {
        let point = Point::new(base.lerp(tip, along), Skin::along(&chain, along));
        Ring::round(point.uv(0.5, along).occlusion(0.88), radius * girth * hand.length)
    });
    Surface::tube(&rings, (6, 1.0), |_| -hand.palm, Finish::new(Slot::Skin, Texture::Finger)).mesh()
}
