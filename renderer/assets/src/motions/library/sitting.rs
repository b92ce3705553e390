//! The ways of sitting. The backrest's top is 84 up and 51 back, and an armrest is 62 up and 27 out.

use stadium_controller::catalogue::Sitting;

use super::seated::CLASPED;
use crate::motions::keying::*;

const ON_ARMREST: Hand = place(25, 65, -12).palm([-1, -4, 0]).fingers([-1, -2, 4]).elbow(20);
const IN_LAP: Hand = hip(8, 8, 25).palm([-1, -2, -1]).elbow(36);
const ON_BELLY: Hand = hip(4, 11, 17).flat_on([0, -1, -4]).shape(Shape::RESTING).elbow(40);
const ALONG_BACKREST: Hand = place(72, 87, -53).palm([0, -3, 1]).fingers([4, -1, 1]).elbow(55);
const CROSSED: Foot = foot(-24, 18, 15).splay(-14).knee(0);
const TAPPING: Foot = foot(7, 0, 14).knee(15).splay(16);

#[rustfmt::skip]
const RECLINED: Underlay = Underlay {
    hips: [0, 0, -3], torso: [-17, 3, -3], head: [4, 0, 4], rests: [ON_ARMREST, IN_LAP],
    feet: [&[(0, foot(-5, 0, 15).knee(10).splay(10))], &[(0, foot(1, 0, 2).knee(12).splay(14))]],
};

#[rustfmt::skip]
const SLOUCHED: Underlay = Underlay {
    hips: [0, 0, 6], torso: [-33, -3, 4], head: [13, 0, -6], rests: [ON_BELLY.at(5, 9, 18), ON_BELLY.at(3, 15, 17)],
    feet: [
        &[(0, foot(9, 0, 14).knee(17).splay(22))],
        &[(30, TAPPING), (38, TAPPING.pitch(-14)), (46, TAPPING), (54, TAPPING.pitch(-14)), (62, TAPPING)],
    ],
};

#[rustfmt::skip]
const LEANING_IN: Underlay = Underlay {
    hips: [0, 0, -2], torso: [41, 0, 0], head: [-13, 0, 2], rests: [CLASPED.at(3, 22, 45), CLASPED.at(2, 25, 47)],
    feet: [
        &[(0, foot(7, 0, 6).knee(15).splay(14))],
        &[(0, foot(7, 0, -2).knee(15).pitch(16)), (50, foot(7, 0, -2).knee(15).pitch(7))],
    ],
};

#[rustfmt::skip]
const LEGS_CROSSED: Underlay = Underlay {
    hips: [0, 0, -3], torso: [-13, -7, -5], head: [3, 0, 7],
    rests: [ON_ARMREST.at(22, 66, -12), thigh(66).elbow(40)],
    feet: [
        &[(0, foot(-8, 0, 7).knee(-7))],
        &[(0, CROSSED.pitch(14)), (25, CROSSED.pitch(-2)), (50, CROSSED.pitch(14)), (75, CROSSED.pitch(2))],
    ],
};

#[rustfmt::skip]
const ARM_LEFT: Underlay = Underlay {
    hips: [0, 0, 0], torso: [-20, 12, -6], head: [6, -4, 4], rests: [ALONG_BACKREST, thigh(48).elbow(26)],
    feet: [&[(0, foot(8, 0, 4).knee(17).splay(18))], &[(0, foot(6, 0, 15).knee(12).splay(16))]],
};

#[rustfmt::skip]
const ARM_RIGHT: Underlay = Underlay {
    torso: [-20, -12, 6], head: [6, 4, -4], rests: [ARM_LEFT.rests[1], ALONG_BACKREST],
    feet: [ARM_LEFT.feet[1], ARM_LEFT.feet[0]], ..ARM_LEFT
};

pub fn underlay(way: Sitting) -> Option<&'static Underlay> {
    match way {
        Sitting::Reclined => Some(&RECLINED),
        Sitting::Slouched => Some(&SLOUCHED),
        Sitting::LeaningIn => Some(&LEANING_IN),
        Sitting::LegsCrossed => Some(&LEGS_CROSSED),
        Sitting::ArmLeft => Some(&ARM_LEFT),
        Sitting::ArmRight => Some(&ARM_RIGHT),
        _ => None,
    }
}
