//! Picking a prop up and putting it down. It comes or goes half way through, where little shows.

use super::Table;
use super::holds::*;
use crate::motions::keying::*;

/// What it holds lies along the row, behind the heels.
const AT_THE_FLOOR: Hand = place(25, 21, 0).thumb([-4, 0, 1]).shape(Shape::LOOSE_FIST).elbow(30);
const GOING_DOWN: Hand = air(25, -42, 20).palm([-2, -1, -1]).shape(Shape::LOOSE_FIST);
const IN_POCKET: Hand = hip(19, 3, 5).palm([-3, 0, -1]).shape(Shape::CUPPED).elbow(36);
const EDGE: Hand = BOARD_EDGE[0].1.at(1, 6, -3);

#[rustfmt::skip]
const BENDING: Keys = SEATED.head(&[(0, [0, 0, 0]), (44, [18, -10, 0]), (58, [16, -8, 0]), (100, [0, 0, 0])])
    .torso(&[(0, [0, 0, 0]), (46, [58, 10, 12]), (54, [58, 10, 12]), (100, [0, 0, 0])]);

#[rustfmt::skip]
const STOOPING: Keys = STANDING.head(BENDING.head)
    .hips(&[(0, [0, 0, 0]), (46, [0, -32, -13]), (54, [0, -32, -13]), (100, [0, 0, 0])])
    .torso(&[(0, [0, 0, 0]), (46, [54, 10, 12]), (54, [54, 10, 12]), (100, [0, 0, 0])]);

/// A board goes down before the shins, behind the next row's seats.
#[rustfmt::skip]
const SEATED_BOARD: Keys = BENDING.torso(&[(0, [0, 0, 0]), (46, [52, 0, 0]), (54, [52, 0, 0]), (100, [0, 0, 0])])
    .board(&[(0, ([0, -14, 38], [0, 0, 0])), (24, ([0, -18, 38], [0, 0, 0])), (48, ([0, -52, 20], [0, 0, 0])), (54, ([0, -52, 20], [0, 0, 0])), (78, ([0, -18, 38], [0, 0, 0]))])
    .hands(&[(0, LAP), (20, EDGE), (80, EDGE), (100, LAP)]);

#[rustfmt::skip]
const STANDING_BOARD: Keys = STOOPING.torso(SEATED_BOARD.torso)
    .board(&[(0, ([0, -22, 32], [0, 0, 0])), (24, ([0, -26, 30], [0, 0, 0])), (48, ([0, -54, 8], [0, 0, 0])), (54, ([0, -54, 8], [0, 0, 0])), (78, ([0, -26, 30], [0, 0, 0]))])
    .hands(&[(0, HANGING), (20, EDGE), (80, EDGE), (100, HANGING)]);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("sit_fetch", BENDING.left(&[(0, LAP), (40, KNEE.elbow(32)), (60, KNEE.elbow(32)), (100, LAP)])
        .right(&[(0, LAP), (24, GOING_DOWN), (47, AT_THE_FLOOR), (53, AT_THE_FLOOR), (76, GOING_DOWN), (100, LAP)])),
    ("stand_fetch", STOOPING.left(&[(0, HANGING), (42, KNEE.elbow(32)), (58, KNEE.elbow(32)), (100, HANGING)])
        .right(&[(0, HANGING), (22, GOING_DOWN.at(25, -54, 10)), (46, AT_THE_FLOOR.at(25, 30, 4)), (54, AT_THE_FLOOR.at(25, 30, 4)), (78, GOING_DOWN.at(25, -54, 10)), (100, HANGING)])),
    ("sit_fetch_placard", SEATED_BOARD),
    ("stand_fetch_placard", STANDING_BOARD),
    ("sit_fetch_card", SEATED_BOARD),
    ("stand_fetch_card", STANDING_BOARD),
    ("sit_fetch_phone", SEATED.torso(&[(0, [0, 0, 0]), (50, [-4, -10, -8]), (100, [0, 0, 0])]).head(&[(0, [0, 0, 0]), (50, [16, -16, 0]), (100, [0, 0, 0])])
        .right(&[(0, LAP), (44, IN_POCKET), (56, IN_POCKET), (100, LAP)])),
    ("stand_fetch_phone", STANDING.head(&[(0, [0, 0, 0]), (50, [16, -14, 0]), (100, [0, 0, 0])])
        .right(&[(0, HANGING), (44, IN_POCKET.at(17, -2, 6)), (56, IN_POCKET.at(17, -2, 6)), (100, HANGING)])),
];
