//! Clapping, cheering and the wave, seated and standing.

use super::Table;
use super::holds::*;
use crate::motions::curve::Track;
use crate::motions::keying::*;
use crate::skeleton::Grip;

const FLAG: Hand = air(0, 0, 0).holding(Grip::FLAG, UP).turned(42).elbow(14);
const TOWEL: Hand = air(0, 0, 0).holding(Grip::TOWEL, [-3, 2, -3]).elbow(35);
const HAILING: Hand = face(0, -7, 11).holding(Grip::MEGAPHONE, [0, -1, -8]).by(8).turned(180);
const POINTING: Hand = air(22, 40, 49).palm([-1, -1, 1]).fingers([0, 2, 3]).shape(Shape::POINT);
pub const GUARD: Hand = air(17, -17, 25).fist();
const WAVING: Hand = air(23, 27, 27).palm([-1, 0, 3]).open().shaking().elbow(14);
/// With the weight on one leg, and the other foot ahead and turned out.
#[rustfmt::skip]
pub const ON_THE_LEFT: Keys = STANDING.hips(&[(0, [5, -2, 0])]).right_foot(&[(0, foot(6, 0, 9).splay(22).knee(8))]).left_foot(&[(0, foot(1, 0, -4))]);
#[rustfmt::skip]
pub const ON_THE_RIGHT: Keys = STANDING.hips(&[(0, [-5, -2, 0])]).left_foot(ON_THE_LEFT.right_foot).right_foot(ON_THE_LEFT.left_foot);
pub const TIPTOE: Foot = STANDING_FOOT.pitch(28);

#[rustfmt::skip]
const ARMS_UP: Track<Hand> =
    &[(4, PUNCH.at(24, 38, 19)), (24, PUNCH.at(31, 63, 11)), (54, PUNCH.at(24, 42, 19)), (74, PUNCH.at(29, 64, 9))];
/// The fist circles overhead, and cloth follows it round.
#[rustfmt::skip]
pub const TWIRL: Track<Hand> =
    &[(0, TOWEL.at(20, 57, 23)), (13, TOWEL.at(26, 56, 21)), (25, TOWEL.at(28, 56, 15)), (38, TOWEL.at(26, 57, 9)),
      (50, TOWEL.at(20, 58, 7)), (63, TOWEL.at(14, 58, 9)), (75, TOWEL.at(12, 58, 15)), (88, TOWEL.at(14, 58, 21))];
#[rustfmt::skip]
const PLACARD_SWAY: Track<(Triple, Triple)> =
    &[(4, ([0, 55, 26], [-4, 0, 0])), (29, ([7, 59, 23], [0, 5, -8])), (54, ([0, 55, 26], [-4, 0, 0])), (79, ([-7, 59, 23], [0, -5, 8]))];

#[rustfmt::skip]
pub const MOTIONS: Table = &[
    ("sit_clap", SEATED.hands(CLAP).skew(-22).bounce(0.9, 1).torso(&[(0, [5, 0, 0])])),
    ("sit_clap_high", SEATED.hands(CLAP_HIGH).skew(-6).bounce(1.6, 1).head(&[(0, [-4, 0, 0])])),
    ("sit_clap_gentle", SEATED.hands(CLAP_GENTLE).skew(-40).bounce(0.5, 1).torso(&[(0, [8, 0, 0])]).head(&[(0, [-2, 0, 4])])),
    ("sit_sticks_clap", SEATED.hands(STICKS_BEAT).bounce(1.4, 1).torso(&[(0, [3, 0, 0])])),
    ("sit_megaphone_beat", SEATED.right(MEGAPHONE_BEAT).left(MEGAPHONE_CATCH).bounce(1.4, 1).torso(&[(0, [4, 0, 0])])),
    ("stand_clap", ON_THE_RIGHT.hands(CLAP).skew(-18).bounce(2.2, 1).torso(&[(0, [5, -10, -5])]).head(&[(0, [-4, 6, 6])])),
    ("stand_clap_overhead", ON_THE_LEFT.hands(CLAP_OVERHEAD).bounce(3.4, 1).torso(&[(0, [-10, 9, 4])]).head(&[(0, [-4, 0, 0])])),
    ("stand_sticks_clap", STANDING.hands(STICKS_BEAT).bounce(2.6, 1)),
    ("stand_megaphone_beat", STANDING.right(MEGAPHONE_BEAT).left(MEGAPHONE_CATCH).bounce(2.6, 1)),

    ("sit_cheer", SEATED.hands(ARMS_UP).lag(3).bounce(3.5, 2).shift(2.5, 1).torso(&[(0, [-3, 0, 0])]).head(&[(0, [-9, 0, 0])])),
    ("sit_cheer_fist", SEATED.torso(&[(0, [11, -5, 1]), (36, [-3, 7, -5]), (62, [-1, 6, -4])]).head(&[(6, [5, 0, 0]), (42, [-10, 0, 0])])
        .right(&[(0, COCKED), (32, PUNCH), (60, PUNCH.at(24, 54, 18))]).left(&[(6, GUARD.at(16, -23, 27)), (44, GUARD)])),
    ("sit_placard", SEATED.hands(BOARD_EDGE).board(PLACARD_SWAY).shift(3.0, 1).bounce(1.0, 2)),
    ("cheer_arms_up", STANDING.hips(&[(0, [0, 2, 0])]).hands(ARMS_UP).lag(3).bounce(5.0, 2).shift(2.5, 1).head(&[(0, [-10, 0, 0])])
        .torso(&[(4, [7, -12, 0]), (26, [-14, -5, 0]), (54, [6, 13, 0]), (76, [-16, 5, 0])])
        .feet(&[(6, STANDING_FOOT), (26, STANDING_FOOT.pitch(12)), (44, STANDING_FOOT), (56, STANDING_FOOT), (76, STANDING_FOOT.pitch(16)), (94, STANDING_FOOT)])),
    ("cheer_fist_pump", ON_THE_RIGHT.bounce(6.0, 2).head(&[(0, [-7, 0, 0])]).left(&[(0, GUARD), (50, GUARD.at(18, -21, 23))])
        .torso(&[(0, [-10, 18, -7]), (28, [11, 3, -5]), (50, [-6, 15, -7]), (78, [15, 2, -5])])
        .right(&[(0, PUNCH), (27, COCKED.at(18, 22, 26)), (50, PUNCH.at(22, 55, 23)), (77, COCKED.at(18, 16, 26))])),
    ("cheer_double_pump", STANDING.bounce(9.0, 2).shift(2.5, 1).lag(2).torso(&[(0, [20, 14, 0]), (27, [-10, 5, 0]), (52, [18, -14, 0]), (77, [-12, -5, 0])])
        .hands(&[(0, COCKED.at(19, -9, 25)), (26, COCKED.at(22, 27, 28)), (50, COCKED.at(19, -6, 26)), (76, COCKED.at(23, 33, 25))])
        .head(&[(0, [-5, 0, 0])]).feet(&[(0, foot(6, 0, 0).knee(10))])),
    ("cheer_shout", STANDING.hips(&[(0, [0, -1, 1]), (30, [0, -3, -3]), (72, [0, -3, -3])]).lag(2)
        .torso(&[(2, [-12, 0, 0]), (26, [22, -16, 3]), (70, [24, 17, -3])]).head(&[(4, [-8, 0, 0]), (30, [-15, -6, 0]), (74, [-16, 8, 0])])
        .shrug(&[(2, 9), (40, 2)]).hands(&[(0, BESIDE_MOUTH)]).left_foot(&[(0, foot(4, 0, 7))])),
    ("cheer_point", ON_THE_LEFT.bounce(5.0, 2).torso(&[(4, [-6, 8, 3]), (26, [14, 22, 0]), (54, [-3, 10, 3]), (76, [17, 24, -1])])
        .right(&[(2, POINTING.at(22, 28, 29)), (22, POINTING), (52, POINTING.at(21, 32, 32)), (72, POINTING.at(19, 43, 43))])
        .left(&[(0, GUARD), (50, GUARD.at(18, -12, 26))]).head(&[(0, [-9, -6, 0])])),
    ("cheer_gentle", STANDING.shift(2.0, 1).bounce(1.2, 2).torso(&[(0, [7, 0, 0])]).head(&[(0, [-7, 0, 0])]).nod([0, 0, 4], 1)
        .left(&[(0, WAVING.at(22, 17, 29)), (50, WAVING)]).right(&[(0, WAVING.at(23, 33, 25)), (50, WAVING)]).shake([4, 0, 0], 3).lag(16)),
    ("cheer_jump", STANDING.lag(3)
        .hips(&[(0, [0, -15, -4]), (20, [0, 7, 0]), (33, [0, 19, 0]), (46, [0, 23, 0]), (59, [0, 19, 0]), (72, [0, 6, 0]), (86, [0, -10, -3])])
        .feet(&[(4, STANDING_FOOT), (20, TIPTOE), (33, foot(3, 13, -1).pitch(38)), (46, foot(3, 20, -3).pitch(40)), (59, foot(3, 14, -1).pitch(34)),
            (72, TIPTOE), (84, STANDING_FOOT)])
        .torso(&[(0, [15, 0, 0]), (30, [-5, 0, 0]), (62, [-4, 0, 0])]).head(&[(6, [2, 0, 0]), (40, [-13, 0, 0])])
        .hands(&[(0, COCKED), (30, PUNCH.at(27, 60, 12)), (62, PUNCH.at(29, 57, 10))])),
    ("cheer_hop", STANDING.lag(8)
        .hips(&[(0, [0, -9, -1]), (24, [0, 7, 0]), (50, [0, 18, 0]), (76, [0, 7, 0])])
        .feet(&[(6, STANDING_FOOT), (24, TIPTOE), (50, foot(4, 15, -3).pitch(36)), (76, TIPTOE), (92, STANDING_FOOT)])
        .torso(&[(4, [6, 0, 0]), (50, [-5, 0, 0])]).head(&[(10, [0, 0, 0]), (58, [-12, 0, 0])])
        .hands(&[(6, RAISED.at(31, 40, 20)), (54, RAISED.at(34, 58, 12))])),

    ("cheer_flag", STANDING.bounce(2.2, 4).shift(3.0, 1).torso(&[(0, [-2, -2, 2]), (50, [-2, 8, -6])]).head(&[(0, [-8, 0, 0])])
        .right(&[(0, FLAG.at(29, 34, 34).thumb([3, 4, -5])), (25, FLAG.at(18, 38, 42).thumb([1, 5, -5])),
            (50, FLAG.at(0, 36, 36).thumb([-3, 3, -5])), (75, FLAG.at(16, 43, 35).thumb([-1, 4, -6]))])
        .left(&[(0, GUARD), (50, GUARD.at(19, -22, 22))])),
    ("cheer_towel", STANDING.bounce(2.6, 1).torso(&[(0, [-2, 4, -3]), (50, [-2, 6, -6])]).head(&[(0, [-7, 0, 0])])
        .right(TWIRL)
        .left(&[(0, GUARD.at(17, -20, 25)), (50, GUARD)])),
    ("cheer_megaphone", STANDING.bounce(1.6, 4).torso(&[(0, [-3, -7, 0]), (28, [8, -3, 0]), (72, [7, 9, 0])])
        .head(&[(4, [-12, -8, 0]), (32, [-8, -3, 0]), (76, [-9, 10, 0])]).right(&[(0, HAILING)])
        .left(&[(0, COCKED), (24, COCKED.at(24, 34, 25)), (50, COCKED), (74, COCKED.at(24, 38, 24))])),
    ("cheer_placard", STANDING.hands(BOARD_EDGE).board(PLACARD_SWAY).shift(2.5, 1).bounce(3.0, 2).head(&[(0, [-4, 0, 0])])),

    ("wave", SEATED.rise(&[(3, 0), (32, 100), (66, 100), (96, 0)]).lag(1)
        .feet(&[(0, SEATED_FOOT)]).hips(&[(0, [0, 0, 0]), (32, [0, 0, 7]), (66, [0, 0, 7]), (96, [0, 0, 0])])
        .torso(&[(0, [0, 0, 0]), (13, [24, 0, 0]), (36, [-4, 0, 0]), (58, [-7, 0, 0]), (82, [20, 0, 0]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (42, [-12, 0, 0]), (62, [-12, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, LAP), (13, PASSING), (27, RAISED.at(24, 54, 22)), (50, RAISED.at(27, 66, 4)), (72, RAISED.at(25, 54, 21)), (86, PASSING), (99, LAP)])),
    ("stand_wave", STANDING.lag(1).hips(&[(0, [0, 0, 0]), (12, [0, -7, -2]), (40, [0, 6, 2]), (60, [0, 6, 2]), (86, [0, -4, -1]), (100, [0, 0, 0])])
        .feet(&[(20, STANDING_FOOT), (40, STANDING_FOOT.pitch(22)), (60, STANDING_FOOT.pitch(22)), (78, STANDING_FOOT)])
        .torso(&[(0, [0, 0, 0]), (12, [11, 0, 0]), (46, [-8, 0, 0]), (86, [6, 0, 0]), (100, [0, 0, 0])])
        .head(&[(0, [0, 0, 0]), (42, [-12, 0, 0]), (62, [-12, 0, 0]), (100, [0, 0, 0])])
        .hands(&[(0, HANGING), (14, PASSING), (27, RAISED.at(24, 54, 22)), (50, RAISED.at(27, 66, 4)), (72, RAISED.at(25, 54, 21)), (85, PASSING), (99, HANGING)])),
];
