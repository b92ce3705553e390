//! Standing about.

use super::Table;
use super::holds::*;
use super::seated::UNDER_CHIN;
use crate::motions::keying::*;
use crate::skeleton::Grip;

const FILMING: Hand = air(8, 16, 36).reading([-1, 0, -5]).turned(70);
const IN_FRONT: Hand = hip(2, 2, 17).palm([-1, 0, -2]).shape(Shape::CUPPED).elbow(35);
const AT_POCKET: Hand = hip(13, -2, 13).palm([-1, 0, -3]).shape(Shape::LOOSE_FIST).elbow(32);
const ON_NECK: Hand = face(10, -11, -5).palm([-3, 0, 1]).shape(Shape::CUPPED).shaking().elbow(16);
const WATCH: Hand = air(2, -20, 33).palm([0, -3, 1]).shape(Shape::LOOSE_FIST).elbow(44);
/// Half way between a server and their customer.
const OVER_COUNTER: Hand = place(0, 119, 66).holding(Grip::CUP, UP);
const ON_COUNTER: Hand = place(21, 108, 32).flat_on([0, -1, 0]).shape(Shape::RESTING).elbow(24);
/// The weight goes from one leg to the other, and stays a while.
const SHIFTING: Keys = STANDING
    .hips(&[(4, [5, -1, 0]), (38, [5, -1, 0]), (56, [-5, -1, 0]), (88, [-5, -1, 0])])
    .torso(&[(6, [0, 4, 5]), (40, [1, 6, 5]), (58, [0, -4, -5]), (90, [-1, -6, -5])])
    .head(&[(8, [0, 0, -5]), (42, [2, 0, -4]), (60, [0, 0, 5]), (92, [-2, 0, 4])])
    .feet(&[(0, foot(5, 0, 0).splay(14))]);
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
    ("stand_thumbs_in_pockets", SHIFTING.hands(&[(0, AT_POCKET)]).shrug(&[(0, 4)])),
    ("stand_hand_on_hip", STANDING.shift(1.4, 1).hips(&[(0, [4, -1, 0])]).torso(&[(0, [-2, 6, 7]), (50, [0, 2, 5])]).head(&[(0, [1, 0, -7])])
        .left(&[(0, ON_HIP)]).right(&[(0, AT_POCKET)]).right_foot(&[(0, foot(5, 0, 10).splay(22))])),
    ("stand_holding_elbow", SHIFTING.left(&[(0, FOLDED_UNDER.at(-6, -27, 23))]).right(&[(0, UNDER_CHIN.at(3, -18, 13).elbow(14))])),
    ("stand_hands_behind", SHIFTING.left(&[(0, BEHIND_BACK)]).right(&[(0, BEHIND_BACK.at(2, 1, -19))])),
    ("queue_peer", STANDING.hips(&[(4, [0, 0, 0]), (24, [4, 5, 1]), (44, [4, 5, 1]), (62, [-4, 1, 0]), (82, [-4, 1, 0])])
        .torso(&[(4, [2, 0, 0]), (26, [6, 6, -11]), (46, [6, 4, -10]), (64, [5, -6, 9]), (84, [4, -4, 8])]).head(&[(6, [0, 0, 0]), (28, [-11, 0, 3]), (66, [-8, 0, -3])])
        .feet(&[(6, STANDING_FOOT), (24, STANDING_FOOT.pitch(20)), (44, STANDING_FOOT.pitch(20)), (58, STANDING_FOOT)])
        .left(&[(0, ON_HIP)]).right(&[(0, IN_FRONT.at(3, 16, 21))])),
    ("queue_check_watch", SHIFTING.head(&[(6, [0, 0, 0]), (24, [27, 6, 0]), (52, [28, 6, 2]), (68, [-6, -14, 0]), (88, [-4, -10, 0])])
        .left(&[(2, AT_POCKET), (12, air(17, -34, 29)), (24, WATCH), (54, WATCH), (68, air(17, -34, 29)), (80, AT_POCKET)]).right(&[(0, ON_HIP)])),
    ("queue_rub_neck", SHIFTING.head(&[(0, [10, 8, -9]), (50, [-8, 2, -6])]).shake([0, 1, 1], 5).left(&[(0, ON_HIP)]).right(&[(0, ON_NECK)])),
    ("stand_cup", SHIFTING.left(&[(0, AT_POCKET)]).right(&[(0, CUP.at(14, -24, 29))])),
    ("stand_take", STANDING.torso(&[(0, [15, 10, 0])]).head(&[(0, [2, 0, 0])]).hips(&[(0, [0, 0, 3])]).right(&[(0, OVER_COUNTER)]).right_foot(&[(0, foot(3, 0, 12))])),
    ("server_wait", SHIFTING.torso(&[(6, [9, 4, 2]), (58, [10, -4, -2])]).left(&[(0, ON_COUNTER)]).right(&[(0, place(20, 88, 20).palm([-1, -1, 0]))])),
    ("server_hand_over", STANDING.torso(&[(0, [17, 10, 0])]).hips(&[(0, [0, 0, 3])]).left(&[(0, ON_COUNTER)]).right(&[(0, OVER_COUNTER)])),
    ("guard_watch", STANDING.shift(0.8, 1).torso(&[(5, [-3, -7, 0]), (30, [-3, -7, 0]), (55, [-3, 7, 0]), (80, [-3, 7, 0])])
        .head(&[(2, [-5, -20, 0]), (26, [-6, -24, 0]), (50, [-5, 20, 0]), (76, [-7, 24, 0])])
        .left(&[(0, BEHIND_BACK)]).right(&[(0, BEHIND_BACK.at(2, 1, -19))]).feet(&[(0, foot(8, 0, 0).splay(13))])),
    ("vendor_call", STANDING.shift(1.6, 1).torso(&[(0, [-5, -9, 0]), (50, [-6, 9, 0])])
        .head(&[(0, [-8, -18, 0]), (22, [-12, -14, 0]), (50, [-8, 18, 0]), (72, [-12, 14, 0])])
        .left(&[(0, TRAY_SIDE)]).right(&[(0, RAISED.at(25, 48, 20).shaking())]).shake([4, 0, 0], 4)),
];
