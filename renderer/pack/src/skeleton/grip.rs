//! Where each prop sits in the rest pose. Meshes are built from this table and motions hold by it.

use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

use super::{Bone, Side, Skeleton};

/// How a prop is carried, which sets the axes of its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mount {
    /// In a closed hand. The origin is on the handle's axis, in the middle of the fist. +Y leaves
    /// the fist on the thumb's side, +Z is along the hand, and +X is out of the right palm.
    Fist {
        /// Which hand.
        side: Side,
        /// The handle's radius at the origin.
        radius: f32,
    },
    /// By both side edges. The origin is its centre, +Y is up, and its front faces +Z.
    Board,
    /// Before the belly. The origin is the middle of its near top edge, +Y is up and +Z forward.
    Strap,
}

/// One rigid piece of a prop. Lengths are in its own space: metres, for an adult.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grip {
    /// The bone that it is skinned to.
    pub bone: Bone,
    /// How it is carried.
    pub mount: Mount,
    /// The low corner of its bounds.
    pub min: Vec3,
    /// The high corner of its bounds.
    pub max: Vec3,
}

impl Grip {
    /// A cone along Y: the mouthpiece (radius 0.022) is at the bottom and the bell at the top.
    pub const MEGAPHONE: Self = Self::fist(0.024, [-0.06, -0.08, -0.06], [0.06, 0.24, 0.06]);
    /// The left and the right thunder stick: tubes along Y that narrow to the handle.
    pub const STICKS: [Self; 2] = [Self::stick(Side::Left), Self::stick(Side::Right)];
    /// A pole along Y. The cloth lies in x = 0, from [`Self::FLAG_HEM`] up and toward +Z, on
    /// `FLAG_1` to `FLAG_3`, which start at each third of its length.
    pub const FLAG: Self = Self::fist(0.008, [-0.008, -0.08, -0.008], [0.008, 0.62, 0.42]);
    /// The y of the lower edge of the flag's cloth.
    pub const FLAG_HEM: f32 = 0.33;
    /// Bunched in the fist, then flat in x = 0, on `TOWEL_1` from y = 0.05 and `TOWEL_2` from 0.27.
    pub const TOWEL: Self = Self::fist(0.014, [-0.015, -0.06, -0.10], [0.015, 0.50, 0.10]);
    /// Flat in x = 0, on the towel's bones. A motion may also stretch it between both fists.
    pub const SCARF: Self = Self::fist(0.014, [-0.008, -0.08, -0.085], [0.008, 0.77, 0.085]);
    /// Upright along Y, open at the top.
    pub const CUP: Self = Self::fist(0.036, [-0.044, -0.06, -0.044], [0.044, 0.085, 0.044]);
    /// A hot dog along Y, bitten at the top.
    pub const FOOD: Self = Self::fist(0.024, [-0.028, -0.06, -0.028], [0.028, 0.12, 0.028]);
    /// A slab whose screen faces +X, with its top toward +Y.
    pub const PHONE: Self = Self::fist(0.016, [-0.005, -0.06, -0.036], [0.005, 0.09, 0.036]);
    /// A phone that is held by its lower end, so that the torch on its back clears the fingers.
    pub const PHONE_LIGHT: Self = Self::fist(0.016, [-0.005, -0.02, -0.036], [0.005, 0.13, 0.036]);
    /// A board with a slogan on its front.
    pub const PLACARD: Self = Self::board(0.50, 0.34);
    /// A sheet of one colour: one cell of a picture across the stand.
    pub const CARD: Self = Self::board(0.50, 0.42);
    /// A vendor's tray, with what is in it. Its strap is skinned like the shirt.
    pub const TRAY: Self = Self {
        bone: Bone::CHEST,
        mount: Mount::Strap,
        min: vec3(-0.22, -0.11, 0.0),
        max: vec3(0.22, 0.08, 0.28),
    };

    const fn fist(radius: f32, min: [f32; 3], max: [f32; 3]) -> Self {
        let mount = Mount::Fist { side: Side::Right, radius };
        Self { bone: Bone::PROP, mount, min: Vec3::from_array(min), max: Vec3::from_array(max) }
    }

    const fn stick(side: Side) -> Self {
        let (min, max) = (vec3(-0.036, -0.07, -0.036), vec3(0.036, 0.46, 0.036));
        Self { bone: Bone::HAND_L.on(side), mount: Mount::Fist { side, radius: 0.022 }, min, max }
    }

    const fn board(width: f32, height: f32) -> Self {
        let (x, y) = (width / 2.0, height / 2.0);
        let (min, max) = (vec3(-x, -y, -0.003), vec3(x, y, 0.003));
        Self { bone: Bone::PROP, mount: Mount::Board, min, max }
    }

    /// The size of this person's props: children's are smaller.
    pub fn scale(skeleton: &Skeleton) -> f32 {
        (skeleton.height / 1.6).min(1.0)
    }

    /// From the prop's own space to the rest pose, [`Self::scale`] included.
    pub fn to_rest(&self, skeleton: &Skeleton) -> Affine3A {
        let scale = Self::scale(skeleton);
        let (rotation, origin) = match self.mount {
            Mount::Fist { side, radius } => {
                let hand = skeleton.hand(side);
                let axes = Mat3::from_cols(hand.thumb.cross(hand.along), hand.thumb, hand.along);
                (Quat::from_mat3(&axes), hand.fist(radius * scale))
            }
            Mount::Board => {
                let edge = skeleton.hand(Side::Right).fist(0.0);
                (Quat::IDENTITY, edge + Vec3::X * self.max.x * scale)
            }
            Mount::Strap => {
                (Quat::IDENTITY, skeleton[Bone::SPINE] + vec3(0.0, 0.02, 0.085) * skeleton.height)
            }
        };
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, origin)
    }

    /// The joints of the props' bones, given the hands'.
    pub fn joints(skeleton: &Skeleton) -> [(Bone, Vec3); 6] {
        let (flag, towel) = (Self::FLAG.to_rest(skeleton), Self::TOWEL.to_rest(skeleton));
        let middle = (Self::FLAG_HEM + Self::FLAG.max.y) / 2.0;
        let cloth = |share: f32| flag.transform_point3(vec3(0.0, middle, Self::FLAG.max.z * share));
        [
            (Bone::PROP, skeleton.hand(Side::Right).fist(0.0)),
            (Bone::FLAG_1, cloth(0.0)),
            (Bone::FLAG_2, cloth(1.0 / 3.0)),
            (Bone::FLAG_3, cloth(2.0 / 3.0)),
            (Bone::TOWEL_1, towel.transform_point3(Vec3::Y * 0.05)),
            (Bone::TOWEL_2, towel.transform_point3(Vec3::Y * 0.27)),
        ]
    }
}
