//! Getting up, sitting down and getting about.

use super::Table;
use super::holds::*;
use crate::motions::keying::*;

/// A foot on its way between where it is when seated and where it is when standing.
const DRAWN: Foot = foot(3, 2, 5).pitch(6);

#[rustfmt::skip]
const WALK: Gait = Gait {
    heading: [0.0, 1.0], slope: 0.0, lead: 0.41, width: -1, lift: 5,
    roll: &[(0, -17), (10, 0), (30, 0), (48, 18), (58, 44), (66, 54), (86, 2)],
};
const SHUFFLE: Gait =
    Gait { width: 1, lift: 3, roll: &[(0, -9), (10, 0), (38, 0), (62, 30), (86, 2)], ..WALK };
/// Stairs are cut for the mean rake of the stands. The walker's own height follows the real one.
#[rustfmt::skip]
const CLIMB: Gait =
    Gait { slope: 0.36, lead: 0.5, width: 0, lift: 11, roll: &[(0, 2), (8, 0), (27, 0), (47, 34), (60, 46), (88, 0)], ..WALK };
#[rustfmt::skip]
const DESCEND: Gait =
    Gait { slope: -0.36, lift: 7, roll: &[(0, 20), (13, 0), (32, 0), (60, 38), (82, 14)], lead: 0.42, ..CLIMB };
#[rustfmt::skip]
const SIDLE: Gait = Gait {
    heading: [1.0, 0.0], slope: 0.0, lead: 0.5, width: 10, lift: 4,
    roll: &[(0, 8), (10, 0), (44, 0), (64, 16)],
};

const AHEAD: Hand = HANGING.at(20, -53, 24);
const BEHIND: Hand = HANGING.at(24, -58, -17);
const BY_SIDE: Hand = HANGING.at(24, -60, 3);
#[rustfmt::skip]
const WALKING: Keys = STANDING.gait(WALK).hands(&[(3, BEHIND), (28, BY_SIDE), (53, AHEAD), (78, BY_SIDE)]).lag(50).shift(1.8, 1);
const STEADYING: Hand = air(22, -45, 21).palm([-2, -1, 0]);
const SIDLING: Keys = STANDING.bounce(1.5, 2).shrug(&[(0, 4)]).lag(50).hips(&[(0, [0, -3, 0])]);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("stand_up", SEATED.rise(&[(20, 0), (88, 100)]).lag(3)
        .torso(&[(0, [0, 0, 0]), (36, [34, 0, 0]), (86, [-2, 0, 0]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (30, [-3, 0, 0]), (62, [4, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, LAP), (24, thigh(74)), (42, thigh(70)), (70, STEADYING), (96, HANGING)])
        .left_foot(&[(0, SEATED_FOOT), (10, DRAWN), (20, STANDING_FOOT)]).right_foot(&[(6, SEATED_FOOT), (16, DRAWN), (26, STANDING_FOOT)])),
    ("stand_up_slow", SEATED.rise(&[(28, 0), (58, 42), (92, 100)]).lag(3)
        .torso(&[(0, [0, 0, 0]), (10, [-3, 0, 0]), (38, [40, 0, 0]), (60, [38, 0, 2]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (42, [8, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, LAP), (24, KNEE), (60, thigh(76).elbow(30)), (80, STEADYING.at(22, -52, 14)), (96, HANGING)])
        .left_foot(&[(0, SEATED_FOOT), (8, DRAWN), (16, STANDING_FOOT)]).right_foot(&[(12, SEATED_FOOT), (20, DRAWN), (28, STANDING_FOOT)])),
    ("sit_down", SEATED.rise(&[(4, 100), (66, 0)]).lag(3)
        .torso(&[(0, [0, 0, 0]), (46, [31, 0, 0]), (86, [-4, 0, 0]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (30, [8, 0, 0]), (62, [-2, 0, 0]), (76, [5, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, HANGING), (26, STEADYING), (56, thigh(68)), (92, LAP)])
        .left_foot(&[(66, STANDING_FOOT), (78, DRAWN), (90, SEATED_FOOT)]).right_foot(&[(76, STANDING_FOOT), (88, DRAWN), (100, SEATED_FOOT)])),
    ("sit_down_slow", SEATED.rise(&[(8, 100), (46, 40), (70, 0)]).lag(3)
        .torso(&[(0, [0, 0, 0]), (40, [36, -6, 0]), (64, [36, 0, 0]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (26, [14, -24, 0]), (60, [6, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, HANGING), (20, STEADYING.at(22, -52, 14)), (42, thigh(76).elbow(30)), (70, KNEE), (96, LAP)])
        .left_foot(&[(72, STANDING_FOOT), (80, DRAWN), (88, SEATED_FOOT)]).right_foot(&[(84, STANDING_FOOT), (92, DRAWN), (100, SEATED_FOOT)])),

    ("walk", WALKING.hips(&[(0, [0, 0, 1])]).bounce(3.4, 2).swagger(5).torso(&[(0, [3, 0, 0])])),
    ("walk_child", WALKING.gait(Gait { lift: 8, ..WALK }).bounce(5.5, 2).swagger(7).torso(&[(0, [2, 0, 0])]).nod([0, 0, 3], 1)
        .hands(&[(3, BEHIND.at(27, -55, -22)), (28, BY_SIDE), (53, AHEAD.at(21, -45, 34)), (78, BY_SIDE)])),
    ("walk_older", WALKING.gait(SHUFFLE).bounce(2.0, 2).swagger(2).shift(2.6, 1).hips(&[(0, [0, -1, -2])])
        .torso(&[(0, [17, 0, 0])]).head(&[(0, [-2, 0, 0])]).hands(&[(3, HANGING.at(24, -58, -9)), (53, HANGING.at(22, -56, 9))])),
    ("walk_cup", WALKING.bounce(3.4, 2).swagger(3).torso(&[(0, [2, 0, 0])])
        .right(&[(0, CUP.at(16, -25, 31)), (25, CUP.at(16, -27, 31)), (50, CUP.at(16, -25, 31)), (75, CUP.at(16, -27, 31))])),
    ("walk_vendor", WALKING.gait(SHUFFLE).bounce(2.6, 2).swagger(2).shift(2.4, 1).torso(&[(0, [-4, 0, 0])]).hands(&[(0, TRAY_SIDE)])),
    ("stairs_up", WALKING.gait(CLIMB).bounce(3.0, 2).swagger(3).hips(&[(0, [0, 3, 2])]).torso(&[(0, [15, 0, 0])])
        .head(&[(0, [2, 0, 0])]).hands(&[(3, BEHIND.at(24, -55, -10)), (53, HANGING.at(22, -55, 9))])),
    ("stairs_down", WALKING.gait(DESCEND).bounce(3.5, 2).swagger(2).hips(&[(0, [0, -6, 0])]).torso(&[(0, [1, 0, 0])])
        .head(&[(0, [14, 0, 0])]).hands(&[(3, HANGING.at(27, -55, 0)), (53, HANGING.at(26, -50, 17))])),
    ("sidestep_left", SIDLING.gait(SIDLE).shift(1.5, 1).torso(&[(0, [6, 8, -2])]).head(&[(0, [10, 26, 0])])
        .hands(&[(0, STEADYING), (50, STEADYING.at(20, -48, 18))])),
    ("sidestep_right", SIDLING.gait(Gait { heading: [-1.0, 0.0], ..SIDLE }).shift(1.5, 1).torso(&[(0, [6, -8, 2])]).head(&[(0, [10, -26, 0])])
        .hands(&[(0, STEADYING), (50, STEADYING.at(20, -48, 18))])),
];
