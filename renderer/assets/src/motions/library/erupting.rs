//! Leaping out of the seat, and celebrating with a neighbour, who is 55 to the side.

use super::Table;
use super::cheering::{GUARD, ON_THE_LEFT, TIPTOE};
use super::holds::*;
use crate::motions::keying::*;

const SWINGING_UP: Hand = air(18, -12, 36).palm([-2, -1, 0]).fist().elbow(4);
const IN_THE_AIR: Foot = foot(4, 11, -2).pitch(36);

#[rustfmt::skip]
const LEAP: Keys = SEATED.rise(&[(8, 0), (46, 100)]).lag(3)
    .hips(&[(40, [0, 0, 0]), (48, [0, 7, 0]), (60, [0, 16, 0]), (72, [0, 6, 0]), (84, [0, -7, -1]), (100, [0, 0, 0])])
    .feet(&[(0, SEATED_FOOT), (14, STANDING_FOOT), (36, STANDING_FOOT), (48, TIPTOE), (60, IN_THE_AIR), (72, TIPTOE), (82, STANDING_FOOT)])
    .torso(&[(0, [0, 0, 0]), (20, [24, 0, 0]), (52, [-8, 0, 0]), (84, [2, 0, 0]), (100, [-4, 0, 0])])
    .head(&[(0, [0, 0, 0]), (20, [-10, 0, 0]), (58, [-16, 0, 0]), (100, [-9, 0, 0])])
    .hands(&[(0, LAP), (13, SWINGING_UP), (28, PUNCH.at(24, 26, 32)), (46, PUNCH.at(29, 63, 12)), (72, PUNCH.at(31, 62, 10)), (100, PUNCH.at(26, 50, 16))]);

/// Hands on the back of a neighbour who has turned to face them.
const BEHIND_THEM: Hand = place(55, 132, -12).palm([-3, 0, 1]).shape(Shape::RESTING).elbow(42);
const ROUND_THEM: Hand = place(-53, 134, 8).palm([3, 0, -2]).shape(Shape::RESTING).elbow(48);
const ON_THEIR_SHOULDER: Hand = place(58, 146, -9).palm([0, -3, 1]).shape(Shape::RESTING).elbow(45);
const OPENING: Hand = air(30, 4, 30).palm([-2, 0, 1]).open().elbow(25);
const ON_THE_WAY: Hand = air(21, -30, 27).palm([-2, -1, 0]);

/// Toward a neighbour on the left.
#[rustfmt::skip]
const TURNING: Keys = STANDING
    .left_foot(&[(4, STANDING_FOOT), (11, foot(6, 3, -3)), (18, foot(9, 0, -6).splay(34)), (84, foot(9, 0, -6).splay(34)), (91, foot(6, 3, -3)), (98, STANDING_FOOT)]);

/// Chest to chest and rocking, with the head past theirs. This one is nearer the field.
#[rustfmt::skip]
const HUG: Keys = TURNING.bounce(5.0, 4)
    .hips(&[(2, [0, 0, 0]), (24, [9, -1, 3]), (78, [9, -1, 3]), (98, [0, 0, 0])])
    .torso(&[(0, [0, 0, 0]), (24, [9, 76, 7]), (40, [11, 66, -2]), (56, [8, 80, 9]), (76, [10, 68, 1]), (98, [0, 0, 0])])
    .head(&[(0, [0, 0, 0]), (14, [-4, 36, 0]), (30, [-6, 14, 12]), (74, [-10, 10, 12]), (86, [-2, 30, 0]), (100, [0, 0, 0])]);

/// Side by side, with an arm round them and the other fist up.
#[rustfmt::skip]
const ARM_ROUND: Keys = STANDING.bounce(5.0, 5)
    .hips(&[(2, [0, 0, 0]), (20, [7, 1, 0]), (80, [7, 1, 0]), (98, [0, 0, 0])])
    .torso(&[(0, [0, 0, 0]), (22, [-3, 14, -9]), (50, [4, 8, -5]), (78, [-4, 14, -10]), (98, [0, 0, 0])])
    .head(&[(0, [0, 0, 0]), (18, [-6, 30, 0]), (40, [-12, 0, -6]), (66, [-10, 0, -6]), (82, [-4, 26, 0]), (100, [0, 0, 0])])
    .right(&[(0, HANGING), (9, ON_THE_WAY), (18, COCKED), (30, PUNCH), (44, COCKED.at(22, 24, 22)), (56, PUNCH), (68, PUNCH.at(24, 50, 20)), (82, COCKED), (91, ON_THE_WAY), (100, HANGING)]);

const SLAPPING: Hand =
    place(-27, 168, 16).flat_on(IN).fingers([0, 4, 0]).shape(Shape::FLAT).elbow(20);
const WOUND_UP: Hand = air(24, 30, 14).palm([-1, 0, 3]).open().elbow(24);
const BUMPING: Hand = place(-23, 114, 17).palm([0, -1, 0]).fingers([-4, 0, 0]).fist();

#[rustfmt::skip]
const FACING: Keys = TURNING
    .hips(&[(0, [0, 0, 0]), (26, [1, -6, 0]), (46, [6, 3, 0]), (70, [3, -3, 0]), (100, [0, 0, 0])])
    .torso(&[(0, [0, 0, 0]), (26, [-2, 30, 3]), (46, [3, 54, -3]), (70, [0, 38, 0]), (100, [0, 0, 0])])
    .head(&[(0, [0, 0, 0]), (20, [-4, 46, 0]), (46, [-8, 48, 0]), (78, [-4, 40, 0]), (100, [0, 0, 0])])
    .left(&[(0, HANGING), (20, GUARD.at(18, -24, 20)), (76, GUARD.at(18, -18, 20)), (100, HANGING)]);

#[rustfmt::skip]
const HIGH_FIVE: Keys = FACING.right(&[(0, HANGING), (15, PASSING), (31, WOUND_UP), (47, SLAPPING), (52, SLAPPING), (69, WOUND_UP.at(20, 18, 28)),
    (86, ON_THE_WAY), (100, HANGING)]);

#[rustfmt::skip]
const FIST_BUMP: Keys = FACING.right(&[(0, HANGING), (26, GUARD.at(21, -16, 20)), (45, BUMPING), (54, BUMPING), (72, COCKED.at(21, -4, 24).open()), (100, HANGING)]);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("cheer_leap", LEAP),
    ("cheer_leap_fist", LEAP.torso(&[(0, [0, 0, 0]), (20, [26, -3, 0]), (52, [-6, 12, -2]), (84, [3, 4, -1]), (100, [-2, 7, -2])])
        .left(&[(0, LAP), (16, SWINGING_UP), (46, COCKED.at(19, 8, 28)), (100, GUARD)])),
    ("cheer_leap_wide", LEAP.lag(5)
        .hands(&[(0, LAP), (13, SWINGING_UP.open()), (28, RAISED.at(22, 24, 34).elbow(4)), (46, RAISED.at(35, 58, 12)), (72, RAISED.at(37, 57, 6)), (100, RAISED.at(32, 50, 14))])),
    ("cheer_leap_slow", LEAP.rise(&[(12, 0), (72, 100)]).hips(&[(0, [0, 0, 0])]).feet(&[(0, SEATED_FOOT), (14, STANDING_FOOT)])
        .torso(&[(0, [0, 0, 0]), (30, [32, 0, 0]), (78, [2, 0, 0])])
        .left(&[(0, LAP), (18, KNEE.elbow(12)), (38, thigh(72).elbow(12)), (56, SWINGING_UP), (84, RAISED.at(25, 36, 24))])
        .right(&[(0, LAP), (16, SWINGING_UP), (50, PUNCH.at(24, 44, 26)), (84, PUNCH.at(25, 52, 20))])),

    ("cheer_exult", ON_THE_LEFT.bounce(6.0, 2).lag(7).torso(&[(0, [-12, 11, 3]), (50, [-8, -8, 4])]).head(&[(0, [-12, 0, 0])])
        .hands(&[(0, PUNCH.at(28, 60, 14)), (25, PUNCH.at(26, 53, 18)), (50, PUNCH.at(30, 59, 15)), (75, PUNCH.at(26, 54, 16))])),
    ("cheer_exult_hop", STANDING.lag(5).hips(&[(0, [0, -9, -1]), (24, [0, 6, 0]), (50, [0, 15, 0]), (76, [0, 6, 0])])
        .feet(&[(6, STANDING_FOOT), (24, TIPTOE), (50, IN_THE_AIR), (76, TIPTOE), (92, STANDING_FOOT)])
        .torso(&[(4, [3, 0, 0]), (50, [-6, 0, 0])]).head(&[(10, [-5, 0, 0]), (58, [-13, 0, 0])])
        .hands(&[(6, PUNCH.at(25, 50, 18)), (54, PUNCH.at(28, 63, 10))])),
    ("cheer_exult_punch", STANDING.bounce(8.0, 2).torso(&[(0, [16, -8, 0]), (24, [-14, 14, -6]), (50, [10, -5, 0]), (76, [-16, 14, -6])])
        .head(&[(4, [2, 0, 0]), (28, [-18, 0, 0]), (54, [-2, 0, 0]), (80, [-20, 0, 0])]).left(&[(0, GUARD), (26, GUARD.at(15, -22, 22).elbow(4)), (52, GUARD), (78, GUARD.at(15, -24, 22).elbow(4))])
        .right(&[(0, COCKED), (22, PUNCH.at(24, 64, 14)), (50, COCKED.at(19, 20, 27)), (74, PUNCH.at(24, 64, 10))]).feet(&[(0, foot(6, 0, 0).knee(10))])),
    ("cheer_exult_jump", STANDING.lag(4)
        .hips(&[(0, [0, -16, -4]), (20, [0, 8, 0]), (34, [0, 23, 0]), (47, [0, 28, 0]), (60, [0, 23, 0]), (73, [0, 6, 0]), (87, [0, -10, -3])])
        .feet(&[(4, STANDING_FOOT), (20, TIPTOE), (34, foot(4, 24, -7).pitch(40)), (47, foot(4, 42, -7).pitch(40)), (60, foot(4, 26, -7).pitch(40)), (73, TIPTOE), (85, STANDING_FOOT)])
        .torso(&[(0, [22, 0, 0]), (34, [-12, 10, -5]), (62, [-8, 6, -3])]).head(&[(6, [0, 0, 0]), (42, [-18, 0, 0])])
        .left(&[(0, GUARD), (40, COCKED.at(25, 22, 20))]).right(&[(0, COCKED), (32, PUNCH.at(26, 64, 10)), (64, PUNCH.at(28, 58, 12))])),
    ("cheer_exult_roar", STANDING.bounce(3.0, 3).hips(&[(0, [0, -6, 3]), (50, [0, -9, -2])]).lag(2).feet(&[(0, foot(7, 0, 0).knee(12))])
        .torso(&[(6, [-20, 0, 0]), (30, [-22, 5, 0]), (62, [16, -5, 0]), (80, [12, 0, 0])]).head(&[(10, [-24, 0, 0]), (34, [-26, 0, 0]), (66, [-12, 0, 0])])
        .hands(&[(6, COCKED.at(27, 34, 10)), (32, COCKED.at(28, 38, 8)), (60, COCKED.at(22, -10, 27)), (80, COCKED.at(22, -2, 28))])),
    ("cheer_exult_wide", STANDING.bounce(3.0, 2).shift(2.0, 1).lag(6).torso(&[(0, [-11, -8, 0]), (50, [-8, 8, 0])]).head(&[(0, [-22, -8, 0]), (50, [-16, 10, 0])])
        .hands(&[(0, RAISED.at(36, 58, 7)), (50, RAISED.at(34, 59, 13))])),

    // One has their arms over, and the other under.
    ("cheer_hug_left", HUG
        .left(&[(0, HANGING), (7, ON_THE_WAY), (15, OPENING.at(36, 10, 22)), (28, BEHIND_THEM), (74, BEHIND_THEM), (85, OPENING.at(36, 6, 22)), (93, ON_THE_WAY), (100, HANGING)])
        .right(&[(0, HANGING), (7, ON_THE_WAY), (16, OPENING), (30, ROUND_THEM), (42, ROUND_THEM.at(-56, 137, 13)), (50, ROUND_THEM), (60, ROUND_THEM.at(-56, 137, 13)),
            (72, ROUND_THEM), (84, OPENING), (93, ON_THE_WAY), (100, HANGING)])),
    ("cheer_hug_right", HUG
        .hips(&[(2, [0, 0, 0]), (24, [9, -1, -3]), (78, [9, -1, -3]), (98, [0, 0, 0])])
        .torso(&[(0, [0, 0, 0]), (24, [8, 62, -7]), (40, [10, 70, -12]), (56, [7, 58, -4]), (76, [9, 68, -10]), (98, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (14, [-4, 36, 0]), (30, [-10, 52, -8]), (74, [-12, 50, -8]), (86, [-2, 36, 0]), (100, [0, 0, 0])])
        .left(&[(0, HANGING), (14, OPENING.at(36, -26, 18)), (28, BEHIND_THEM.at(52, 112, -8)), (74, BEHIND_THEM.at(52, 114, -8)), (88, OPENING.at(34, -30, 18)), (100, HANGING)])
        .right(&[(0, HANGING), (14, OPENING.at(28, -18, 32)), (30, ROUND_THEM.at(-48, 116, 17)), (72, ROUND_THEM.at(-48, 118, 17)), (86, OPENING.at(26, -22, 30)), (100, HANGING)])
        .mirrored()),
    ("cheer_arm_round_left", ARM_ROUND
        .left(&[(0, HANGING), (12, OPENING.at(42, -14, 4)), (24, ON_THEIR_SHOULDER), (78, ON_THEIR_SHOULDER), (89, OPENING.at(42, -16, 4)), (100, HANGING)])),
    ("cheer_arm_round_right", ARM_ROUND
        .left(&[(0, HANGING), (24, BEHIND_THEM.at(50, 112, -15).palm([0, 0, 1])), (78, BEHIND_THEM.at(50, 112, -15).palm([0, 0, 1])), (100, HANGING)]).mirrored()),
    ("cheer_high_five_left", HIGH_FIVE),
    ("cheer_high_five_right", HIGH_FIVE.mirrored()),
    ("cheer_fist_bump_left", FIST_BUMP),
    ("cheer_fist_bump_right", FIST_BUMP.mirrored()),
];
