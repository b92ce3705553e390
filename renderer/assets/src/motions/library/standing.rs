//! Standing about.

use super::Table;
use super::holds::*;
use crate::motions::keying::*;

const FILMING: Hand = air(8, 16, 36).reading([-1, 0, -5]).turned(70);
const IN_FRONT: Hand = hip(2, 2, 17).palm([-1, 0, -2]).shape(Shape::CUPPED).elbow(35);
const CATCHING: Hand = RAISED.palm([-1, 1, 3]).shape(Shape::CLAW);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("stand_idle", STANDING.shift(2.4, 1).torso(&[(0, [0, -2, 0]), (50, [2, 3, 0])])
        .hands(&[(0, HANGING), (50, HANGING.at(23, -58, 9))]).lag(35).right_foot(&[(0, foot(4, 0, 5).splay(14))])),
    ("stand_arms_crossed", STANDING.shift(1.6, 1).hips(&[(0, [-2, 0, 1])]).torso(&[(0, [-4, 0, -2])])
        .head(&[(0, [3, 0, 3])]).left(&[(0, FOLDED_OVER)]).right(&[(0, FOLDED_UNDER)])
        .left_foot(&[(0, foot(6, 0, 7).splay(18))])),
    ("stand_hands_on_hips", STANDING.shift(2.0, 1).hips(&[(0, [0, 0, 2])]).torso(&[(0, [-3, 3, 0]), (50, [-2, -3, 0])])
        .hands(&[(0, ON_HIP)]).feet(&[(0, foot(6, 0, 0).splay(13))])),
    ("stand_pray", STANDING.bounce(1.2, 3).torso(&[(0, [4, 0, 0]), (50, [8, 0, 0])]).shrug(&[(0, 6)])
        .head(&[(0, [-2, 0, 0]), (55, [10, 0, 0])]).hands(&[(0, PRAYING)]).feet(&[(0, foot(0, 0, 0))])),
    ("stand_film", STANDING.shift(1.0, 1).torso(&[(0, [-3, -6, 0]), (50, [-3, 7, 0])]).head(&[(0, [2, -5, 0]), (50, [2, 4, 0])])
        .right(&[(0, FILMING)]).left(&[(0, FOLDED_UNDER.at(-4, -22, 19))])),
    ("stand_despair", STANDING.hips(&[(0, [0, 0, 3]), (30, [0, -1, 4]), (66, [0, -6, -3])])
        .torso(&[(2, [-9, 0, 0]), (32, [-12, 5, 0]), (68, [15, -4, 0])]).nod([0, 7, 0], 2)
        .head(&[(6, [-16, 0, 0]), (36, [-22, 0, 0]), (72, [22, 0, 0])]).hands(&[(20, ON_HEAD), (70, ON_HEAD.elbow(14))])),
    ("stand_reach", STANDING.hips(&[(0, [0, -5, 0]), (35, [2, 7, 3]), (65, [-2, 7, 3])]).head(&[(0, [-18, 0, 0])])
        .torso(&[(0, [4, 0, 0]), (38, [3, 6, -5]), (68, [4, 8, 2])])
        .feet(&[(0, STANDING_FOOT), (35, STANDING_FOOT.pitch(26)), (65, STANDING_FOOT.pitch(26))])
        .right(&[(2, CATCHING.at(17, 42, 28)), (36, CATCHING.at(10, 60, 24).open()), (68, CATCHING.at(18, 60, 24).open())])
        .left(&[(6, CATCHING.at(17, 28, 30)), (42, CATCHING.at(15, 50, 28)), (72, CATCHING.at(11, 46, 30))])),
    ("queue_idle", STANDING.shift(3.0, 1).torso(&[(0, [1, 0, 0]), (40, [1, 0, 0]), (58, [4, 5, -6]), (76, [3, 4, -5])])
        .head(&[(10, [6, 0, 0]), (38, [4, 0, 0]), (56, [-6, 0, 0]), (78, [-5, 0, 0])])
        .left(&[(0, IN_FRONT)]).right(&[(0, IN_FRONT.at(1, 3, 20))]).left_foot(&[(0, foot(3, 0, 6).splay(14))])),
    ("guard_watch", STANDING.shift(0.8, 1).torso(&[(5, [-3, -7, 0]), (30, [-3, -7, 0]), (55, [-3, 7, 0]), (80, [-3, 7, 0])])
        .head(&[(2, [-5, -20, 0]), (26, [-6, -24, 0]), (50, [-5, 20, 0]), (76, [-7, 24, 0])])
        .left(&[(0, BEHIND_BACK)]).right(&[(0, BEHIND_BACK.at(2, 1, -19))]).feet(&[(0, foot(8, 0, 0).splay(13))])),
    ("vendor_call", STANDING.shift(1.6, 1).torso(&[(0, [-5, -9, 0]), (50, [-6, 9, 0])])
        .head(&[(0, [-8, -18, 0]), (22, [-12, -14, 0]), (50, [-8, 18, 0]), (72, [-12, 14, 0])])
        .left(&[(0, TRAY_SIDE)]).right(&[(0, RAISED.at(25, 48, 20).shaking())]).shake([4, 0, 0], 4)),
];
