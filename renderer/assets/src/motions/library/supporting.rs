//! Booing, scarves, bouncing to a song, and putting off a free throw.

use super::Table;
use super::cheering::{GUARD, TIPTOE, TWIRL};
use super::holds::*;
use crate::motions::curve::Track;
use crate::motions::keying::*;
use crate::skeleton::Grip;

const SCARF_END: Hand = air(31, 53, 17).palm([-1, 0, 4]).fist().elbow(30);
const APPEALING: Hand = air(20, 8, 48).palm([-2, 3, 0]).open().elbow(12);
const STICK: Hand = air(0, 0, 0).holding(Grip::STICKS[0], UP).elbow(14);

/// With a lag of half a loop, both arms go the same way.
const FLAILING: Track<Hand> = &[(0, RAISED.at(34, 50, 18)), (50, RAISED.at(3, 57, 24).elbow(40))];
#[rustfmt::skip]
const STICKS_FLAILING: Track<Hand> =
    &[(0, STICK.at(28, 22, 42).thumb([3, 5, -2])), (50, STICK.at(4, 26, 44).thumb([-3, 5, -2]))];

/// A hop that lands on the beat.
#[rustfmt::skip]
const HOPPING: Keys = STANDING
    .hips(&[(0, [0, -8, -1]), (25, [0, 6, 0]), (50, [0, 14, 0]), (75, [0, 6, 0])])
    .feet(&[(6, STANDING_FOOT), (25, TIPTOE), (50, foot(3, 9, -1).pitch(34)), (75, TIPTOE), (92, STANDING_FOOT)])
    .torso(&[(4, [6, 0, 0]), (52, [-2, 0, 0])]).head(&[(12, [3, 0, 0]), (60, [-8, 0, 0])]);

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("sit_boo", SEATED.torso(&[(0, [12, -6, 0]), (50, [19, 6, 0])]).head(&[(4, [-12, -6, 0]), (54, [-16, 7, 0])]).shrug(&[(0, 5)])
        .hands(&[(0, BESIDE_MOUTH)])),
    ("stand_boo", STANDING.hips(&[(0, [0, -1, -2])]).torso(&[(0, [10, -7, 0]), (50, [16, 7, 0])]).shrug(&[(0, 5)])
        .head(&[(4, [-12, -6, 0]), (54, [-15, 7, 0])]).hands(&[(0, BESIDE_MOUTH)]).left_foot(&[(0, foot(4, 0, 7))])),
    ("stand_protest", STANDING.torso(&[(0, [0, 2, 0]), (26, [13, 12, -2]), (62, [10, 10, -2])]).head(&[(6, [-4, 0, 0]), (32, [-12, -6, 0])])
        .right(&[(0, APPEALING.at(21, 4, 27)), (24, APPEALING.at(19, 22, 54)), (44, APPEALING), (62, APPEALING.at(20, 18, 53))])
        .left(&[(6, APPEALING.at(22, -30, 26)), (40, APPEALING.at(25, -24, 30))]).right_foot(&[(0, foot(4, 0, 8))])),

    ("sit_scarf", SEATED.scarf(Scarf::Taut).hands(&[(0, SCARF_END)]).shift(3.5, 1).bounce(0.8, 4).torso(&[(0, [-2, 0, 0])]).head(&[(0, [-6, 0, 0])])),
    ("cheer_scarf", STANDING.scarf(Scarf::Taut).hands(&[(0, SCARF_END.at(32, 52, 17)), (50, SCARF_END.at(31, 56, 15))]).lag(50).shift(3.5, 1).bounce(1.6, 4)
        .torso(&[(25, [-4, 0, -6]), (75, [-4, 0, 6])]).head(&[(0, [-8, 0, 0])]).feet(&[(0, foot(5, 0, 0))])),
    ("cheer_scarf_twirl", STANDING.scarf(Scarf::Twirled).bounce(3.2, 1).torso(&[(0, [-2, 4, -3]), (50, [-2, 6, -6])]).head(&[(0, [-9, 0, 0])])
        .right(TWIRL).left(&[(0, COCKED), (50, COCKED.at(22, 16, 23))])),

    ("cheer_bounce", HOPPING.hands(&[(8, GUARD.at(18, -20, 25)), (58, GUARD.at(18, -6, 27))]).lag(3)),
    ("cheer_bounce_fist", HOPPING.right(&[(4, PUNCH.at(23, 38, 22)), (54, PUNCH)]).left(&[(8, GUARD.at(18, -22, 23)), (58, GUARD)])),
    ("cheer_bounce_gentle", STANDING.bounce(4.5, 1).torso(&[(0, [5, 0, 0])]).head(&[(0, [-6, 0, 0])]).lag(4)
        .hands(&[(6, GUARD), (56, GUARD.at(18, -6, 28))])),

    ("sit_distract", SEATED.hands(FLAILING).lag(50).torso(&[(4, [2, 0, -3]), (54, [2, 0, 3])]).head(&[(0, [-6, 0, 0])]).bounce(1.5, 2)),
    ("stand_distract", STANDING.hands(FLAILING).lag(50).bounce(4.0, 2).torso(&[(4, [0, 0, -4]), (54, [0, 0, 4])]).head(&[(0, [-6, 0, 0])])
        .feet(&[(0, foot(5, 0, 0))])),
    ("stand_distract_sticks", STANDING.hands(STICKS_FLAILING).lag(50).bounce(3.0, 2).torso(&[(4, [-2, 0, -4]), (54, [-2, 0, 4])])
        .feet(&[(0, foot(5, 0, 0))])),
];
