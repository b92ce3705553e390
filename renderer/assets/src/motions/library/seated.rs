//! Passing the time in a seat, and taking the game badly.

use super::Table;
use super::holds::*;
use crate::motions::keying::*;
use crate::skeleton::Grip;

pub const CLASPED: Hand = hip(1, 16, 27).palm([-3, 0, -1]).shape(Shape::CLAW).elbow(24);
pub const TALKING: Hand = air(17, -25, 34).palm([-2, 3, 0]).shape(Shape::RESTING);
pub const SCRATCHING: Hand =
    face(11, 6, -3).flat_on([-4, -1, 0]).shape(Shape::CLAW).shaking().elbow(22);
pub const FOOD: Hand = air(10, -22, 30).holding(Grip::FOOD, [-1, 4, 1]);
pub const BITE: Hand = face(0, -8, 10).holding(Grip::FOOD, [-2, 2, -4]).by(11);
pub const SIP: Hand = face(0, -6, 14).holding(Grip::CUP, [0, 4, -2]).by(8).elbow(24);
const PHONE: Hand = air(4, -17, 32).reading([-1, 4, -3]).turned(55);
const SWIPE: Hand = air(8, -16, 21).palm([-1, -2, 1]).shape(Shape::POINT);
pub const UNDER_CHIN: Hand = face(2, -17, 8).palm([-1, 0, -2]).shape(Shape::LOOSE_FIST).elbow(2);
const OVER_EYES: Hand =
    face(1, 0, 13).flat_on([-1, 0, -5]).fingers([-1, 2, 0]).shape(Shape::RESTING).elbow(14);
pub const SHRUGGING: Hand = air(25, -22, 31).palm([-1, 4, 0]).open().elbow(0);
pub const POINTING: Hand = air(14, 12, 63).palm([-1, -2, 0]).fingers([0, 1, 4]).shape(Shape::POINT);
pub const HUGGING: Hand = chest(-13, -13, 16)
    .palm([1, 0, -2])
    .fingers([-4, 0, -2])
    .elbow(56)
    .shape(Shape::CUPPED)
    .shaking();
const CROSSED: Foot = foot(-24, 18, 19).splay(-14).knee(0);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("sit_idle", SEATED.shift(1.2, 1).torso(&[(0, [0, 0, 0]), (55, [3, 2, 0])])
        .left(&[(0, thigh(52))]).right(&[(0, thigh(62)), (40, thigh(62)), (58, thigh(70)), (80, thigh(70))])
        .right_foot(&[(0, foot(5, 0, 14).knee(11))])),
    ("sit_hands_clasped", SEATED.shift(1.4, 1).torso(&[(0, [9, -2, 2]), (45, [12, 1, 3])]).head(&[(0, [-3, 0, -4])])
        .left(&[(0, CLASPED.at(2, 15, 28))]).right(&[(0, CLASPED.at(2, 16, 30)), (50, CLASPED.at(2, 17, 30))])
        .left_foot(&[(0, foot(1, 0, -4).knee(14).pitch(20))])),
    ("sit_lopsided", SEATED.torso(&[(0, [3, -7, -7]), (55, [6, -5, -9])]).head(&[(0, [0, 0, 7]), (60, [2, 0, 9])])
        .left(&[(0, thigh(76))]).shake([0, 1, 0], 7).right_foot(&[(0, foot(4, 0, 15).knee(9).splay(18))])
        .right(&[(0, thigh(44)), (30, thigh(44)), (40, thigh(48).at(0, 1, 0).shaking()), (72, thigh(48).at(0, 1, 0).shaking()), (82, thigh(44))])),
    ("sit_arms_crossed", SEATED.shift(1.0, 1).torso(&[(0, [-7, 0, 0]), (50, [-5, -2, 0])])
        .head(&[(0, [3, 0, 3]), (50, [1, 0, -1])]).left(&[(0, FOLDED_UNDER)]).right(&[(0, FOLDED_OVER)])
        .left_foot(&[(0, foot(5, 0, 14).knee(12))])),
    ("sit_slouch", SEATED.hips(&[(0, [0, 0, 4])]).torso(&[(0, [-13, 0, 3]), (50, [-12, 3, 4])])
        .head(&[(0, [5, 0, -5])]).left(&[(0, thigh(36))]).right(&[(0, thigh(46))])
        .left_foot(&[(0, foot(6, 0, 15).knee(14).splay(16))])
        .right_foot(&[(0, foot(5, 0, 13).knee(12)), (30, foot(5, 0, 13).knee(12)), (38, foot(5, 0, 13).knee(12).pitch(-14)),
            (46, foot(5, 0, 13).knee(12)), (54, foot(5, 0, 13).knee(12).pitch(-14)), (62, foot(5, 0, 13).knee(12))])),
    ("sit_legs_crossed", SEATED.shift(1.0, 1).torso(&[(0, [2, -4, -2])]).head(&[(0, [0, 0, 4])])
        .left(&[(0, hip(-1, 14, 27).flat_on([0, -5, 1]).shape(Shape::RESTING))]).right(&[(0, thigh(72))])
        .left_foot(&[(0, foot(-8, 0, 7).knee(-7))])
        .right_foot(&[(0, CROSSED.pitch(14)), (25, CROSSED.pitch(-2)), (50, CROSSED.pitch(14)), (75, CROSSED.pitch(2))])),
    ("sit_hands_on_knees", SEATED.torso(&[(0, [12, 0, 0]), (50, [15, 0, 1])]).head(&[(0, [-3, 0, 0])]).shrug(&[(0, 3)])
        .hands(&[(0, KNEE), (50, thigh(88))]).lag(12).feet(&[(0, foot(6, 0, 8).knee(12).splay(14))])),
    ("sit_swing_legs", SEATED.shift(2.5, 1).torso(&[(0, [7, 0, 0])]).shrug(&[(0, 6)]).nod([0, 0, 4], 1)
        .left_foot(&[(0, foot(1, 0, 34).pitch(-45)), (25, foot(1, 0, 3)), (50, foot(1, 0, 30).pitch(-40)), (75, foot(1, 0, 3))])
        .right_foot(&[(0, foot(1, 0, 3)), (25, foot(1, 0, 32).pitch(-42)), (50, foot(1, 0, 3)), (75, foot(1, 0, 34).pitch(-45))])),
    ("sit_scratch_head", SEATED.torso(&[(5, [2, 0, 0]), (35, [5, 4, -3]), (70, [5, 4, -3])])
        .head(&[(8, [0, 0, 0]), (36, [10, 8, 8]), (68, [12, 6, 9]), (92, [0, 0, 0])]).shake([0, 1, 1], 9)
        .right(&[(4, LAP), (18, air(19, -2, 27)), (32, SCRATCHING), (66, SCRATCHING), (80, air(19, -4, 28)), (95, LAP)])),
    ("sit_stretch", SEATED.lag(2).torso(&[(0, [2, 0, 0]), (14, [7, 0, 0]), (42, [-11, 0, 4]), (62, [-12, 0, -5]), (86, [6, 0, 0])])
        .head(&[(14, [6, 0, 0]), (45, [-16, 0, 5]), (64, [-14, 0, -6]), (88, [4, 0, 0])])
        .hands(&[(4, LAP), (20, COCKED.shape(Shape::LOOSE_FIST)), (40, PUNCH.at(16, 63, 3)), (62, RAISED.at(23, 63, 0)),
            (78, air(22, 2, 25).palm([-1, -1, 1])), (94, LAP)])),
    ("sit_chat_left", SEATED.torso(&[(0, [4, 16, -2]), (30, [8, 19, -3]), (70, [0, 15, -1])])
        .head(&[(0, [2, 44, -4]), (50, [-2, 52, 2]), (78, [0, 30, 0])]).nod([3, 0, 0], 5).shake([0, 2, 1], 5)
        .right(&[(0, LAP), (16, TALKING.shaking()), (42, TALKING.at(8, -19, 36).open().shaking()), (66, TALKING.shaking()), (86, LAP)])),
    ("sit_chat_right", SEATED.torso(&[(0, [2, -15, 2]), (45, [7, -19, 3]), (75, [-3, -14, 1])])
        .head(&[(0, [0, -46, 4]), (45, [4, -52, 0]), (75, [-7, -36, 3])]).nod([3, 0, 0], 4).shake([1, 2, 0], 6)
        .left(&[(8, LAP), (26, TALKING.at(10, -20, 35).shaking()), (56, TALKING.open().shaking()), (78, LAP)])),
    ("sit_eat", SEATED.torso(&[(8, [5, 0, 0]), (34, [13, 0, 0]), (46, [12, 0, 0]), (70, [4, 0, 0])])
        .head(&[(6, [10, 0, 0]), (32, [2, -4, 0]), (42, [5, -4, 0]), (52, [-3, 3, 0]), (78, [1, 0, 0])])
        .right(&[(8, FOOD), (30, BITE), (44, BITE), (66, FOOD.at(11, -19, 31))])
        .left(&[(2, LAP), (16, air(13, -29, 28)), (32, air(6, -17, 26).palm(UP).shape(Shape::CUPPED)), (50, air(6, -18, 27).palm(UP).shape(Shape::CUPPED)), (66, air(13, -29, 28)), (82, LAP)])),
    ("sit_drink", SEATED.torso(&[(10, [3, 0, 0]), (28, [4, 0, 0]), (52, [-6, 0, 0]), (78, [2, 0, 0])])
        .head(&[(8, [2, 0, 0]), (27, [5, 0, 0]), (44, [-13, 0, 0]), (56, [-16, 0, 0]), (70, [2, 0, 0])])
        .right(&[(8, CUP), (29, SIP), (44, SIP.at(0, -5, 13).thumb([0, 2, -3])), (56, SIP.at(0, -5, 13).thumb([0, 2, -3])), (66, SIP), (88, CUP)])),
    ("sit_phone", SEATED.torso(&[(0, [9, 0, 0]), (50, [11, 0, 1])]).head(&[(0, [27, -3, 0]), (50, [29, -2, 3])])
        .right(&[(0, PHONE), (50, PHONE.at(5, -16, 31))])
        .left(&[(0, SWIPE), (14, SWIPE.at(7, -19, 24)), (22, SWIPE.at(6, -15, 26)), (32, SWIPE), (58, SWIPE), (66, SWIPE.at(7, -19, 24)),
            (74, SWIPE.at(6, -15, 26)), (84, SWIPE)])),
    ("sit_lean_in", SEATED.torso(&[(0, [42, 0, 0]), (50, [45, 0, 1])]).head(&[(0, [-14, 0, 0])]).shrug(&[(0, 5)])
        .hands(&[(0, CLASPED.at(2, 23, 46)), (50, CLASPED.at(2, 27, 45))]).feet(&[(0, foot(6, 0, 4).knee(13))])
        .right_foot(&[(0, foot(6, 0, 0).knee(13).pitch(14)), (50, foot(6, 0, 0).knee(13).pitch(6))])),
    ("sit_chin_on_hand", SEATED.torso(&[(0, [46, 4, 3]), (50, [48, 5, 4])]).head(&[(0, [-16, 0, 5])])
        .right(&[(0, UNDER_CHIN)]).left(&[(0, KNEE.elbow(25))]).feet(&[(0, foot(3, 0, 4).knee(8))])),
    ("sit_pray", SEATED.torso(&[(0, [14, 0, 0]), (50, [19, 0, 0])]).head(&[(0, [3, 0, 0]), (55, [12, 0, 0])]).shrug(&[(0, 5)])
        .hands(&[(0, PRAYING.shaking())]).shake([0, 0, 1], 5).feet(&[(0, foot(0, 0, 4).knee(0))])),
    ("sit_despair", SEATED.torso(&[(0, [-8, 0, 0]), (28, [-10, 0, 2]), (62, [22, 0, 0]), (80, [20, 0, -2])])
        .head(&[(4, [-16, 0, 0]), (32, [-20, 0, 0]), (66, [22, 0, 0]), (84, [20, 0, 0])]).nod([0, 7, 0], 3)
        .hands(&[(0, ON_HEAD), (64, ON_HEAD.elbow(14))])),
    ("sit_facepalm", SEATED.torso(&[(0, [17, 3, 0]), (50, [22, 3, 2])]).head(&[(0, [18, 0, 3]), (55, [24, 0, 4])])
        .nod([0, 7, 0], 2).right(&[(0, OVER_EYES)]).left(&[(0, thigh(72))])),
    ("sit_head_shake", SEATED.torso(&[(0, [-3, 0, 0]), (50, [6, 0, 0])]).head(&[(0, [7, 0, 0]), (55, [15, 0, 0])])
        .nod([0, 16, 2], 3).shrug(&[(10, 4), (55, -3)])
        .right(&[(0, LAP), (24, air(18, -30, 34).palm([-1, -1, 0]).open()), (44, LAP)])),
    ("sit_shrug", SEATED.lag(3).torso(&[(0, [2, 0, 0]), (32, [-6, 0, 2]), (66, [-5, 0, 2])]).shrug(&[(4, 0), (30, 15), (60, 13), (82, -2)])
        .head(&[(6, [2, 0, 0]), (36, [-4, 0, 11]), (66, [-2, 0, 9])])
        .hands(&[(2, LAP), (15, air(18, -29, 33)), (30, SHRUGGING), (60, SHRUGGING.at(26, -24, 30)), (76, air(18, -30, 32)), (90, LAP)])),
    ("sit_point", SEATED.torso(&[(0, [10, 9, 0]), (22, [14, 12, 0]), (44, [10, 9, 0]), (64, [14, 12, 0])])
        .head(&[(0, [-6, 0, 0])]).left(&[(0, thigh(70))])
        .right(&[(4, POINTING.at(15, 10, 47)), (22, POINTING), (44, POINTING.at(15, 12, 50)), (62, POINTING.at(13, 15, 63)), (82, POINTING)])),
    ("sit_duck", SEATED.torso(&[(0, [38, 6, 3]), (30, [42, 8, 4]), (70, [32, 2, 2])]).shrug(&[(0, 12)])
        .head(&[(0, [24, 8, 0]), (35, [28, 10, 0]), (72, [8, -8, 0])]).feet(&[(0, foot(0, 0, 2).knee(0).pitch(12))])
        .left(&[(0, ON_HEAD.elbow(10))]).right(&[(0, ON_HEAD.at(5, 13, 4).flat_on([-1, -3, -1]).elbow(14))])),
    ("sit_huddle", SEATED.torso(&[(0, [13, 0, 0]), (50, [16, 0, 0])]).head(&[(0, [5, 0, 0])]).shrug(&[(0, 11), (50, 14)])
        .shift(0.6, 9).shake([0, 2, 0], 5).left(&[(0, HUGGING.at(-10, -22, 17))]).right(&[(0, HUGGING)])
        .feet(&[(0, foot(-2, 0, 3).knee(-2).splay(0))])),
    ("sit_card", SEATED.torso(&[(0, [-2, 0, 0])]).hands(BOARD_EDGE)
        .board(&[(0, ([0, 35, 31], [-12, 0, 1])), (50, ([0, 36, 31], [-14, 0, -1]))])),
    ("sit_tuck", SEATED.hips(&[(0, [0, 0, -3])]).torso(&[(0, [-6, 8, 0]), (50, [-7, 10, 0])]).shrug(&[(0, 5)])
        .hands(&[(0, thigh(56).elbow(38))]).left_foot(&[(0, foot(7, 0, -8).knee(22).splay(24).pitch(16))])
        .right_foot(&[(0, foot(-13, 0, -7).knee(-18).splay(-22).pitch(16))])),
    ("sit_call", SEATED.torso(&[(0, [3, 4, -4]), (50, [5, 4, -6])]).head(&[(0, [-6, 0, 0])])
        .right(&[(0, RAISED.at(23, 54, 18).shaking())]).shake([6, 0, 0], 2)),
];
