//! The standing forms of seated motions, for people who have no seat.

use super::Table;
use super::cheering::GUARD;
use super::holds::*;
use super::seated::{
    BITE, FOOD, HUGGING, POINTING, SCRATCHING, SHRUGGING, SIP, TALKING, UNDER_CHIN,
};
use crate::motions::keying::*;

/// On the way up from the side, clear of the hip.
const LIFTING: Hand = air(21, -36, 27).palm([-2, -1, 0]);
const AT_EASE: Foot = foot(4, 0, 5).splay(14);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("stand_scratch_head", STANDING.shift(1.6, 1).torso(&[(5, [0, 0, 0]), (35, [3, 4, -3]), (70, [3, 4, -3])])
        .head(&[(8, [0, 0, 0]), (36, [10, 8, 8]), (68, [12, 6, 9]), (92, [0, 0, 0])]).shake([0, 1, 1], 9).left(&[(0, ON_HIP)])
        .right(&[(2, HANGING), (11, LIFTING), (21, air(19, -2, 27)), (33, SCRATCHING), (64, SCRATCHING), (76, air(19, -4, 28)), (86, LIFTING), (96, HANGING)])),
    ("stand_chat_left", STANDING.shift(1.6, 1).torso(&[(0, [1, 17, -1]), (30, [4, 21, -2]), (70, [-3, 16, 0])]).left_foot(&[(0, AT_EASE)])
        .head(&[(0, [2, 42, -4]), (50, [-2, 50, 2]), (78, [0, 30, 0])]).nod([3, 0, 0], 5).shake([0, 2, 1], 5)
        .right(&[(0, LIFTING), (16, TALKING.shaking()), (42, TALKING.at(8, -19, 36).open().shaking()), (66, TALKING.shaking()), (86, LIFTING)])),
    ("stand_chat_right", STANDING.shift(1.6, 1).torso(&[(0, [0, -16, 1]), (45, [4, -21, 2]), (75, [-5, -15, 0])]).right_foot(&[(0, AT_EASE)])
        .head(&[(0, [0, -44, 4]), (45, [4, -50, 0]), (75, [-7, -36, 3])]).nod([3, 0, 0], 4).shake([1, 2, 0], 6)
        .left(&[(8, LIFTING), (26, TALKING.at(10, -20, 35).shaking()), (56, TALKING.open().shaking()), (78, LIFTING)])),
    ("stand_eat", STANDING.shift(1.2, 1).torso(&[(8, [2, 0, 0]), (34, [9, 0, 0]), (46, [8, 0, 0]), (70, [1, 0, 0])])
        .head(&[(6, [10, 0, 0]), (32, [2, -4, 0]), (42, [5, -4, 0]), (52, [-3, 3, 0]), (78, [1, 0, 0])])
        .right(&[(8, FOOD), (30, BITE), (44, BITE), (66, FOOD.at(11, -19, 31))])),
    ("stand_drink", STANDING.shift(1.6, 1).torso(&[(10, [0, 0, 0]), (28, [2, 0, 0]), (52, [-6, 0, 0]), (78, [0, 0, 0])]).left_foot(&[(0, AT_EASE)])
        .head(&[(8, [2, 0, 0]), (27, [5, 0, 0]), (44, [-13, 0, 0]), (56, [-16, 0, 0]), (70, [2, 0, 0])])
        .right(&[(8, CUP), (29, SIP), (44, SIP.at(0, -5, 13).thumb([0, 2, -3])), (56, SIP.at(0, -5, 13).thumb([0, 2, -3])), (66, SIP), (88, CUP)])),
    ("stand_crane", STANDING.shift(1.6, 1).hips(&[(0, [0, 0, 0]), (35, [0, 4, 1]), (70, [0, 4, 1])]).shrug(&[(0, 5), (50, 9)])
        .torso(&[(0, [10, 0, 0]), (50, [16, 0, 0])]).head(&[(0, [-6, 0, 0]), (50, [-10, 0, 0])]).lag(10)
        .feet(&[(0, STANDING_FOOT), (35, STANDING_FOOT.pitch(16)), (70, STANDING_FOOT.pitch(16))])
        .hands(&[(0, GUARD.at(15, -17, 26)), (50, GUARD.at(13, -7, 27))])),
    ("stand_bite_nails", STANDING.bounce(0.8, 5).torso(&[(0, [6, 3, 1]), (50, [10, 4, 2])]).head(&[(0, [-2, 0, 3])]).shrug(&[(0, 6)])
        .right(&[(0, UNDER_CHIN.at(2, -13, 14))]).left(&[(0, FOLDED_UNDER.at(-6, -25, 18))]).feet(&[(0, foot(1, 0, 0))])),
    ("stand_head_shake", STANDING.shift(1.0, 1).torso(&[(0, [-3, 0, 0]), (50, [7, 0, 0])]).head(&[(0, [7, 0, 0]), (55, [17, 0, 0])])
        .nod([0, 16, 2], 3).hands(&[(0, ON_HIP)]).feet(&[(0, foot(5, 0, 0).splay(13))])),
    ("stand_shrug", STANDING.lag(3).torso(&[(0, [2, 0, 0]), (32, [-7, 0, 2]), (66, [-6, 0, 2])]).shrug(&[(4, 0), (30, 15), (60, 13), (82, -2)])
        .head(&[(6, [2, 0, 0]), (36, [-6, 0, 11]), (66, [-4, 0, 9])])
        .hands(&[(0, HANGING), (15, LIFTING), (30, SHRUGGING), (60, SHRUGGING.at(26, -24, 30)), (78, LIFTING), (94, HANGING)])),
    ("stand_point", STANDING.torso(&[(0, [4, 9, 0]), (22, [8, 12, 0]), (44, [4, 9, 0]), (64, [8, 12, 0])]).head(&[(0, [-4, 0, 0])])
        .right(&[(4, POINTING.at(15, 14, 44)), (22, POINTING.at(14, 22, 58)), (44, POINTING.at(15, 16, 46)), (62, POINTING.at(13, 24, 58)), (82, POINTING.at(14, 22, 58))])
        .right_foot(&[(0, AT_EASE)])),
    ("stand_duck", STANDING.hips(&[(0, [0, -14, -8]), (30, [0, -17, -9]), (70, [0, -10, -6])]).shrug(&[(0, 12)])
        .torso(&[(0, [28, 6, 3]), (30, [32, 8, 4]), (70, [22, 2, 2])]).head(&[(0, [24, 8, 0]), (35, [28, 10, 0]), (72, [8, -8, 0])])
        .left(&[(0, ON_HEAD.elbow(10))]).right(&[(0, ON_HEAD.at(5, 13, 4).flat_on([-1, -3, -1]).elbow(14))])),
    ("stand_huddle", STANDING.bounce(1.4, 6).torso(&[(0, [6, 0, 0]), (50, [9, 0, 0])]).head(&[(0, [5, 0, 0])]).shrug(&[(0, 11), (50, 14)])
        .shake([0, 2, 0], 5).left(&[(0, HUGGING.at(-10, -22, 17))]).right(&[(0, HUGGING)]).feet(&[(0, foot(0, 0, 0).splay(3))])),
    ("stand_card", STANDING.torso(&[(0, [-2, 0, 0])]).hands(BOARD_EDGE)
        .board(&[(0, ([0, 35, 31], [-12, 0, 1])), (50, ([0, 36, 31], [-14, 0, -1]))])),
    ("stand_call", STANDING.torso(&[(0, [0, 4, -3]), (50, [2, 4, -5])]).head(&[(0, [-6, 0, 0])])
        .right(&[(0, RAISED.at(23, 54, 18).shaking())]).shake([6, 0, 0], 2)),
];
