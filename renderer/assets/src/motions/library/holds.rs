//! Stances and holds that many motions share.

use crate::motions::curve::Track;
use crate::motions::keying::*;
use crate::skeleton::Grip;

pub const SEATED_FOOT: Foot = foot(3, 0, 10).knee(8);
pub const STANDING_FOOT: Foot = foot(3, 0, 0);

pub const SEATED: Keys = Keys::new(&[(0, 0)], &[(0, LAP)], &[(0, SEATED_FOOT)]);
pub const STANDING: Keys = Keys::new(&[(0, 100)], &[(0, HANGING)], &[(0, STANDING_FOOT)]);

pub const LAP: Hand = thigh(58);
pub const KNEE: Hand = thigh(84);
pub const HANGING: Hand = air(23, -60, 5).palm([-3, 0, -1]).elbow(15);
pub const ON_HIP: Hand =
    hip(18, 9, 3).flat_on([-5, -1, -1]).fingers([0, -2, 3]).elbow(43).shape(Shape::CUPPED);
pub const BEHIND_BACK: Hand = hip(4, 2, -16).palm(BACK).elbow(55).shape(Shape::LOOSE_FIST);
pub const FOLDED_OVER: Hand =
    chest(-13, -18, 17).palm([1, 0, -3]).fingers([-4, -1, -2]).elbow(56).shape(Shape::CUPPED);
pub const FOLDED_UNDER: Hand =
    chest(-9, -26, 16).palm([0, 1, -3]).fingers([-4, 1, -2]).elbow(56).shape(Shape::LOOSE_FIST);
pub const PRAYING: Hand =
    face(0, -16, 19).flat_on(IN).fingers([0, 4, 1]).shape(Shape::FLAT).elbow(24);
pub const ON_HEAD: Hand = face(8, 10, -1).flat_on([-3, -3, 0]).shape(Shape::RESTING).elbow(28);
pub const BESIDE_MOUTH: Hand =
    face(6, -11, 12).flat_on([-4, 0, 1]).fingers([0, 3, 1]).shape(Shape::CUPPED);

/// A fist at the shoulder, ready to punch the air.
pub const COCKED: Hand = air(21, 6, 21).palm([-2, 0, -1]).fist().elbow(12);
pub const PUNCH: Hand = air(25, 62, 16).palm([-1, 0, 1]).fist().elbow(22);
pub const RAISED: Hand = air(27, 62, 13).palm([-1, 0, 3]).open().elbow(28);
/// On the way between the lap or the side and overhead, clear of the body.
pub const PASSING: Hand = air(21, -2, 36).palm([-1, -2, 1]);

pub const CUP: Hand = air(13, -26, 30).holding(Grip::CUP, UP);
pub const BOARD_EDGE: Track<Hand> =
    &[(0, board(1, -9, -3).flat_on(IN).shape(Shape::CLAW).elbow(10))];

const PALM: Hand = air(0, 0, 0).flat_on(IN).fingers([0, 2, 3]).shape(Shape::FLAT).elbow(24);
const APART: Hand = PALM.flat_on([-6, 0, 1]).shape(Shape::RESTING);

/// The hands part slowly and meet fast.
#[rustfmt::skip]
pub const CLAP: Track<Hand> =
    &[(0, PALM.at(0, -14, 33)), (10, PALM.at(1, -14, 33)), (58, APART.at(13, -12, 31)), (84, APART.at(8, -12, 32))];
#[rustfmt::skip]
pub const CLAP_GENTLE: Track<Hand> =
    &[(0, PALM.at(0, -24, 31)), (12, PALM.at(1, -24, 31)), (58, APART.at(7, -23, 30))];
#[rustfmt::skip]
pub const CLAP_HIGH: Track<Hand> = &[
    (0, PALM.at(0, 9, 35).fingers([0, 3, 1])), (10, PALM.at(1, 9, 35).fingers([0, 3, 1])),
    (58, APART.at(16, 10, 31).fingers([1, 4, 1])), (84, APART.at(10, 11, 33).fingers([1, 5, 1])),
];
#[rustfmt::skip]
pub const CLAP_OVERHEAD: Track<Hand> = &[
    (0, PALM.at(0, 50, 24).fingers([0, 3, 1]).elbow(45)), (10, PALM.at(1, 50, 24).fingers([0, 3, 1]).elbow(45)),
    (58, APART.at(19, 47, 21).fingers([1, 5, 1]).elbow(40)), (84, APART.at(11, 50, 23).fingers([0, 5, 1]).elbow(42)),
];

const STICK: Hand = air(0, 0, 0).holding(Grip::STICKS[0], UP);

/// The sticks meet two thirds of the way up.
#[rustfmt::skip]
pub const STICKS_BEAT: Track<Hand> = &[
    (0, STICK.at(11, -12, 35).thumb([-1, 4, 1])), (56, STICK.at(18, -11, 32).thumb([1, 7, 1])),
    (82, STICK.at(15, -11, 34).thumb([0, 5, 1])),
];

const MEGAPHONE: Hand = air(0, 0, 0).holding(Grip::MEGAPHONE, UP);

/// The right hand beats the megaphone's bell into the left palm.
#[rustfmt::skip]
pub const MEGAPHONE_BEAT: Track<Hand> = &[
    (0, MEGAPHONE.at(11, -18, 31).thumb([-5, 2, 2])), (55, MEGAPHONE.at(17, -6, 31).thumb([-1, 6, 0])),
    (82, MEGAPHONE.at(15, -10, 32).thumb([-3, 5, 1])),
];
#[rustfmt::skip]
pub const MEGAPHONE_CATCH: Track<Hand> = &[
    (4, air(8, -18, 37).flat_on([-1, 2, 0]).shape(Shape::RESTING)), (60, air(11, -15, 36).flat_on([-1, 2, 0]).open()),
];

pub const TRAY_SIDE: Hand = chest(23, -37, 27).flat_on(IN).shape(Shape::CUPPED);
