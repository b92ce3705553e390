//! The 78 bones: their order, parents and tiers.
//!
//! Each tier is a prefix of the table, and a whole skeleton with parents first. The spine, neck and
//! clavicles are leaves, so that the first tier needs none of them: their effect on the chest, head
//! and arms is in those bones' animated translations. A left bone is followed by its right counterpart.

/// How many bones a skeleton has.
pub const BONES: usize = 78;

/// The bone counts that an LOD may use. The last has two spare places.
pub const TIERS: [usize; 5] = [16, 32, 48, 64, 80];

/// Bit `n` is set where bone `n` is played by the face motions instead of the body motions.
pub const FACE_MASK: u128 = 1 << Bone::JAW.0 | 0xff << Bone::EYE_L.0;

/// A place in the layout, below [`BONES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bone(pub u8);

struct Row {
    name: &'static str,
    parent: Bone,
    fallback: Bone,
}

macro_rules! layout {
    ($($index:literal $name:ident, $parent:ident, $fallback:ident, $doc:literal;)*) => {
        impl Bone {
            $(#[doc = $doc] pub const $name: Self = Self($index);)*
        }

        const ROWS: [Row; BONES] =
            [$(Row { name: stringify!($name), parent: Bone::$parent, fallback: Bone::$fallback }),*];
    };
}

// Index and name, parent, and the fallback that takes the bone's weights in a tier without it.
layout! {
    // Tier 16
    0  PELVIS,      PELVIS,      PELVIS,      "The root, between the hips.";
    1  CHEST,       PELVIS,      PELVIS,      "The rib cage.";
    2  HEAD,        CHEST,       CHEST,       "The skull.";
    3  UPPER_ARM_L, CHEST,       CHEST,       "From the left shoulder.";
    4  UPPER_ARM_R, CHEST,       CHEST,       "From the right shoulder.";
    5  FOREARM_L,   UPPER_ARM_L, UPPER_ARM_L, "From the left elbow.";
    6  FOREARM_R,   UPPER_ARM_R, UPPER_ARM_R, "From the right elbow.";
    7  HAND_L,      FOREARM_L,   FOREARM_L,   "From the left wrist.";
    8  HAND_R,      FOREARM_R,   FOREARM_R,   "From the right wrist.";
    9  THIGH_L,     PELVIS,      PELVIS,      "From the left hip.";
    10 THIGH_R,     PELVIS,      PELVIS,      "From the right hip.";
    11 SHIN_L,      THIGH_L,     THIGH_L,     "From the left knee.";
    12 SHIN_R,      THIGH_R,     THIGH_R,     "From the right knee.";
    13 FOOT_L,      SHIN_L,      SHIN_L,      "From the left ankle.";
    14 FOOT_R,      SHIN_R,      SHIN_R,      "From the right ankle.";
    15 PROP,        HAND_R,      HAND_R,      "What the right hand holds.";
    // Tier 32
    16 SPINE,       PELVIS,      PELVIS,      "The waist.";
    17 NECK,        CHEST,       CHEST,       "From the base of the neck.";
    18 JAW,         HEAD,        HEAD,        "Chin and lower lip.";
    19 HAIR_1,      HEAD,        HEAD,        "Hanging hair, upper part.";
    20 FLAG_1,      PROP,        PROP,        "The third at the pole.";
    21 TOWEL_1,     PROP,        PROP,        "The half at the fist.";
    22 THUMB_1_L,   HAND_L,      HAND_L,      "Base, left.";
    23 THUMB_1_R,   HAND_R,      HAND_R,      "Base, right.";
    24 THUMB_2_L,   THUMB_1_L,   THUMB_1_L,   "Middle, left.";
    25 THUMB_2_R,   THUMB_1_R,   THUMB_1_R,   "Middle, right.";
    26 MIDDLE_1_L,  HAND_L,      HAND_L,      "Base, left.";
    27 MIDDLE_1_R,  HAND_R,      HAND_R,      "Base, right.";
    28 MIDDLE_2_L,  MIDDLE_1_L,  MIDDLE_1_L,  "Middle, left.";
    29 MIDDLE_2_R,  MIDDLE_1_R,  MIDDLE_1_R,  "Middle, right.";
    30 MIDDLE_3_L,  MIDDLE_2_L,  MIDDLE_2_L,  "Tip, left.";
    31 MIDDLE_3_R,  MIDDLE_2_R,  MIDDLE_2_R,  "Tip, right.";
    // Tier 48
    32 CLAVICLE_L,  CHEST,       CHEST,       "Shrugs the left shoulder.";
    33 CLAVICLE_R,  CHEST,       CHEST,       "Shrugs the right shoulder.";
    34 SHOULDER_L,  CHEST,       UPPER_ARM_L, "Half the turn of the arm.";
    35 SHOULDER_R,  CHEST,       UPPER_ARM_R, "Half the turn of the arm.";
    36 ELBOW_L,     UPPER_ARM_L, FOREARM_L,   "Half the bend.";
    37 ELBOW_R,     UPPER_ARM_R, FOREARM_R,   "Half the bend.";
    38 WRIST_L,     FOREARM_L,   FOREARM_L,   "Most of the hand's twist.";
    39 WRIST_R,     FOREARM_R,   FOREARM_R,   "Most of the hand's twist.";
    40 HIP_L,       PELVIS,      THIGH_L,     "Half the turn of the thigh.";
    41 HIP_R,       PELVIS,      THIGH_R,     "Half the turn of the thigh.";
    42 KNEE_L,      THIGH_L,     SHIN_L,      "Half the bend.";
    43 KNEE_R,      THIGH_R,     SHIN_R,      "Half the bend.";
    44 HAIR_2,      HAIR_1,      HAIR_1,      "Hanging hair, lower part.";
    45 FLAG_2,      FLAG_1,      FLAG_1,      "The middle third.";
    46 FLAG_3,      FLAG_2,      FLAG_2,      "The free third.";
    47 TOWEL_2,     TOWEL_1,     TOWEL_1,     "The free half.";
    // Tier 64
    48 EYE_L,       HEAD,        HEAD,        "The left eyeball.";
    49 EYE_R,       HEAD,        HEAD,        "The right eyeball.";
    50 LID_L,       HEAD,        HEAD,        "The left upper lid.";
    51 LID_R,       HEAD,        HEAD,        "The right upper lid.";
    52 BROW_L,      HEAD,        HEAD,        "The left brow.";
    53 BROW_R,      HEAD,        HEAD,        "The right brow.";
    54 MOUTH_L,     HEAD,        HEAD,        "The mouth's left corner.";
    55 MOUTH_R,     HEAD,        HEAD,        "The mouth's right corner.";
    56 TOES_L,      FOOT_L,      FOOT_L,      "From the left ball.";
    57 TOES_R,      FOOT_R,      FOOT_R,      "From the right ball.";
    58 INDEX_1_L,   HAND_L,      MIDDLE_1_L,  "Base, left.";
    59 INDEX_1_R,   HAND_R,      MIDDLE_1_R,  "Base, right.";
    60 INDEX_2_L,   INDEX_1_L,   MIDDLE_2_L,  "Middle, left.";
    61 INDEX_2_R,   INDEX_1_R,   MIDDLE_2_R,  "Middle, right.";
    62 INDEX_3_L,   INDEX_2_L,   MIDDLE_3_L,  "Tip, left.";
    63 INDEX_3_R,   INDEX_2_R,   MIDDLE_3_R,  "Tip, right.";
    // Tier 80
    64 RING_1_L,    HAND_L,      MIDDLE_1_L,  "Base, left.";
    65 RING_1_R,    HAND_R,      MIDDLE_1_R,  "Base, right.";
    66 RING_2_L,    RING_1_L,    MIDDLE_2_L,  "Middle, left.";
    67 RING_2_R,    RING_1_R,    MIDDLE_2_R,  "Middle, right.";
    68 RING_3_L,    RING_2_L,    MIDDLE_3_L,  "Tip, left.";
    69 RING_3_R,    RING_2_R,    MIDDLE_3_R,  "Tip, right.";
    70 LITTLE_1_L,  HAND_L,      MIDDLE_1_L,  "Base, left.";
    71 LITTLE_1_R,  HAND_R,      MIDDLE_1_R,  "Base, right.";
    72 LITTLE_2_L,  LITTLE_1_L,  MIDDLE_2_L,  "Middle, left.";
    73 LITTLE_2_R,  LITTLE_1_R,  MIDDLE_2_R,  "Middle, right.";
    74 LITTLE_3_L,  LITTLE_2_L,  MIDDLE_3_L,  "Tip, left.";
    75 LITTLE_3_R,  LITTLE_2_R,  MIDDLE_3_R,  "Tip, right.";
    76 THUMB_3_L,   THUMB_2_L,   THUMB_2_L,   "Tip, left.";
    77 THUMB_3_R,   THUMB_2_R,   THUMB_2_R,   "Tip, right.";
}

/// A person's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward +X.
    Left,
    /// Toward -X.
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of x on this side.
    pub const fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

/// One of a hand's five digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Finger {
    Thumb,
    Index,
    Middle,
    Ring,
    Little,
}

impl Finger {
    /// From the thumb to the little finger.
    pub const ALL: [Self; 5] = [Self::Thumb, Self::Index, Self::Middle, Self::Ring, Self::Little];

    /// Its three bones, from the base to the tip.
    pub fn bones(self, side: Side) -> [Bone; 3] {
        let left = match self {
            Self::Thumb => [Bone::THUMB_1_L, Bone::THUMB_2_L, Bone::THUMB_3_L],
            Self::Index => [Bone::INDEX_1_L, Bone::INDEX_2_L, Bone::INDEX_3_L],
            Self::Middle => [Bone::MIDDLE_1_L, Bone::MIDDLE_2_L, Bone::MIDDLE_3_L],
            Self::Ring => [Bone::RING_1_L, Bone::RING_2_L, Bone::RING_3_L],
            Self::Little => [Bone::LITTLE_1_L, Bone::LITTLE_2_L, Bone::LITTLE_3_L],
        };
        left.map(|bone| bone.on(side))
    }
}

impl Bone {
    /// Every bone, parents first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..BONES as u8).map(Self)
    }

    /// The place in the layout.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The name of its constant, such as `FOREARM_L`.
    pub const fn name(self) -> &'static str {
        ROWS[self.index()].name
    }

    /// The bone that carries it. The pelvis has none.
    pub const fn parent(self) -> Option<Self> {
        if self.0 == 0 { None } else { Some(ROWS[self.index()].parent) }
    }

    /// The side that it is on, if it is one of a pair.
    pub const fn side(self) -> Option<Side> {
        match self.name().as_bytes() {
            [.., b'_', b'L'] => Some(Side::Left),
            [.., b'_', b'R'] => Some(Side::Right),
            _ => None,
        }
    }

    /// The same bone on `side`. A bone with no counterpart is itself.
    pub const fn on(self, side: Side) -> Self {
        match (self.side(), side) {
            (Some(Side::Left), Side::Right) => Self(self.0 + 1),
            (Some(Side::Right), Side::Left) => Self(self.0 - 1),
            _ => self,
        }
    }

    /// The bone that carries this one's weights in a skeleton of the first `tier` bones.
    pub const fn in_tier(self, tier: usize) -> Self {
        let mut bone = self;
        while bone.index() >= tier && bone.0 != 0 {
            bone = ROWS[bone.index()].fallback;
        }
        bone
    }

    /// Whether the face motions play it.
    pub const fn is_face(self) -> bool {
        FACE_MASK >> self.0 & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tier_is_a_whole_skeleton_with_parents_first() {
        for bone in Bone::all().skip(1) {
            assert!(bone.parent().is_some_and(|parent| parent < bone), "{}", bone.name());
            for tier in TIERS {
                assert!(bone.in_tier(tier).index() < tier);
                assert_eq!(bone.in_tier(tier) == bone, bone.index() < tier);
            }
        }
    }

    #[test]
    fn a_left_bone_is_followed_by_its_twin() {
        for bone in Bone::all().filter(|bone| bone.side() == Some(Side::Left)) {
            let counterpart = bone.on(Side::Right);
            assert_eq!(counterpart.name().strip_suffix('R'), bone.name().strip_suffix('L'));
        }
    }

    #[test]
    fn the_face_is_nine_children_of_the_head() {
        let parents: Vec<_> = Bone::all().filter(|bone| bone.is_face()).map(Bone::parent).collect();
        assert_eq!(parents, [Some(Bone::HEAD); 9]);
    }
}
