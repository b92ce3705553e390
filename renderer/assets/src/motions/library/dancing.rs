//! Swaying and dancing. A sway is to the left on its first beat, so a whole crowd leans together.

use super::Table;
use super::cheering::GUARD;
use super::holds::*;
use crate::motions::curve::Track;
use crate::motions::keying::*;

const APART: Foot = foot(6, 0, 0).splay(12);
const LOOSE: Hand = air(19, -27, 28).palm([-2, -1, 0]).shape(Shape::LOOSE_FIST);
const POINTING: Hand = air(21, 46, 40).palm([-1, -1, 2]).fingers([0, 3, 2]).shape(Shape::POINT);
const TORCH: Hand = air(0, 0, 0).reading([-1, 0, -6]).turned(80).elbow(22);

/// With a lag of half a loop, both arms go the same way.
const ARMS_SWAYING: Track<Hand> =
    &[(6, RAISED.at(31, 55, 16)), (56, RAISED.at(7, 60, 18).elbow(36))];
const TORCH_SWAYING: Track<Hand> = &[(6, TORCH.at(5, 57, 24)), (56, TORCH.at(30, 54, 21))];

#[rustfmt::skip]
const SWAYING: Keys = STANDING.feet(&[(0, APART)]).bounce(1.0, 4)
    .hips(&[(0, [4, -1, 0]), (50, [-4, -1, 0])])
    .torso(&[(4, [-2, 3, -4]), (54, [-2, -3, 4])]).head(&[(10, [-6, 0, -6]), (60, [-6, 0, 6])]);
#[rustfmt::skip]
const SWAYING_SEATED: Keys =
    SEATED.torso(&[(4, [2, 3, -7]), (54, [2, -3, 7])]).head(&[(10, [-4, 0, -6]), (60, [-4, 0, 6])]);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("sit_sway", SWAYING_SEATED),
    ("stand_sway", SWAYING.hands(&[(10, HANGING.at(22, -56, 12)), (60, HANGING.at(20, -54, 17))]).lag(50)),
    ("stand_sway_arms", SWAYING.hands(ARMS_SWAYING).lag(50)),
    ("sit_phone_light", SWAYING_SEATED.right(TORCH_SWAYING)),
    ("stand_phone_light", SWAYING.right(TORCH_SWAYING).left(&[(0, HANGING.at(21, -56, 12))])),

    ("sit_dance", SEATED.bounce(3.5, 2).torso(&[(0, [6, 8, -3]), (50, [6, -8, 3])]).lag(50)
        .hands(&[(0, LOOSE.at(17, -22, 31)), (50, LOOSE.at(17, -9, 30))])),
    ("dance_nod", STANDING.bounce(4.0, 2).feet(&[(0, APART)]).hips(&[(0, [2, 0, 0]), (50, [-2, 0, 0])])
        .head(&[(4, [12, 3, 0]), (30, [-7, 0, 0]), (54, [12, -3, 0]), (80, [-7, 0, 0])]).lag(50)
        .hands(&[(0, LOOSE.at(20, -44, 22)), (50, LOOSE.at(19, -36, 27))])),
    ("dance_twist", STANDING.bounce(6.0, 2).feet(&[(0, APART)]).hips(&[(0, [5, -1, 0]), (50, [-5, -1, 0])])
        .torso(&[(2, [5, 17, 3]), (52, [5, -17, -3])]).head(&[(8, [0, 0, 6]), (58, [0, 0, -6])]).lag(50)
        .hands(&[(2, LOOSE.at(19, -27, 22)), (52, LOOSE.at(12, -8, 34))])),
    ("dance_point", STANDING.bounce(5.5, 2).torso(&[(0, [3, 9, -3]), (50, [3, 6, -4])]).head(&[(0, [-7, 0, 0])]).right_foot(&[(0, foot(5, 0, 7))])
        .right(&[(0, POINTING), (26, POINTING.at(22, 32, 24)), (50, POINTING.at(18, 48, 38)), (76, POINTING.at(22, 30, 24))])
        .left(&[(0, GUARD.at(18, -24, 24)), (26, GUARD), (50, GUARD.at(18, -24, 24)), (76, GUARD)])),
    ("dance_hands_up", STANDING.bounce(6.0, 2).feet(&[(0, APART)]).hips(&[(0, [4, 0, 0]), (50, [-4, 0, 0])]).lag(50)
        .torso(&[(2, [-2, 8, 2]), (52, [-2, -8, -2])]).head(&[(0, [-9, 0, 0])])
        .hands(&[(2, RAISED.at(24, 62, 16)), (52, RAISED.at(25, 30, 24).shape(Shape::RELAXED).elbow(16))])),
    ("dance_headbang", STANDING.bounce(4.5, 2).left_foot(&[(0, foot(5, 0, 9))]).hips(&[(0, [0, -2, -3])])
        .torso(&[(0, [17, 4, 0]), (26, [3, 0, 0]), (50, [17, -4, 0]), (76, [3, 0, 0])])
        .head(&[(5, [28, 0, 0]), (31, [-12, 0, 0]), (55, [28, 0, 0]), (81, [-12, 0, 0])])
        .right(&[(0, PUNCH.at(25, 46, 32)), (26, PUNCH.at(25, 52, 18)), (50, PUNCH.at(25, 46, 32)), (76, PUNCH.at(25, 52, 18))])
        .left(&[(0, LOOSE.at(20, -36, 24))])),
];
