//! The face motions.

use glam::{Quat, Vec3, vec3};

use stadium_controller::catalogue::Face;

use super::curve::{Moment, Track};
use super::keying::setters;
use crate::skeleton::{Bone, Clip, LID_TRAVEL, Side, Skeleton};

const FRAMES_PER_SECOND: f32 = 14.0;
/// How far the lids are shut in each frame of a blink.
const BLINK: [f32; 4] = [0.55, 1.0, 0.65, 0.2];

/// How far a lid goes with its eye, for each degree that the eye turns down: in shares of its travel.
const LID_FOLLOWS: f32 = 0.015;

/// One person's way with a face.
#[derive(Clone, Copy)]
pub struct Manner {
    /// Factors on the jaw, on the mouth's corners and on the brows.
    gains: [f32; 3],
    /// Added to the lids, in percent.
    lids: f32,
    /// How much more the left side of the face moves, and the right less.
    lopsided: f32,
}

const fn manner(gains: [f32; 3], lids: f32, lopsided: f32) -> Manner {
    Manner { gains, lids, lopsided }
}

/// By the number of a face's form. A form with keys of its own has the first.
const MANNERS: [Manner; 6] = [
    manner([1.0, 1.0, 1.0], 0.0, 0.1),
    manner([0.7, 0.8, 0.6], 6.0, -0.4),
    manner([1.15, 1.3, 1.3], 8.0, 0.15),
    manner([0.7, 0.55, 1.4], -6.0, 0.5),
    manner([0.0, 0.8, 0.3], 11.0, -0.15),
    manner([0.85, 0.85, -0.5], 2.0, -0.55),
];

/// A face motion. Lengths are millimetres on a man's head, and angles are degrees.
#[derive(Clone, Copy)]
pub struct Expression {
    jaw: Track<i16>,
    mouth: Track<[i16; 2]>,
    brows: Track<[i16; 2]>,
    lids: Track<i16>,
    eyes: Track<[i16; 2]>,
    blinks: &'static [u8],
}

const CALM: Expression = Expression {
    jaw: &[(0, 0)],
    mouth: &[(0, [0, 1])],
    brows: &[(0, [0, 0])],
    lids: &[(0, 4)],
    eyes: &[(0, [0, 0])],
    blinks: &[40],
};

#[rustfmt::skip]
const GLANCES: Track<[i16; 2]> =
    &[(0, [0, 0]), (27, [0, 0]), (30, [9, 3]), (52, [9, 3]), (55, [-6, -9]), (78, [-6, -9]), (81, [0, 0])];

#[rustfmt::skip]
const FACES: &[(&str, Expression)] = &[
    ("neutral", CALM.eyes(GLANCES).blinks(&[26]).brows(&[(20, [0, 0]), (60, [1, 1])])),
    ("smile", CALM.eyes(GLANCES).blinks(&[51]).lids(&[(0, 5)]).brows(&[(0, [2, 2])])
        .mouth(&[(0, [5, 7]), (45, [7, 10])]).jaw(&[(0, 5), (45, 7)])),
    ("laugh", CALM.blinks(&[70]).lids(&[(0, 12), (35, 22)]).brows(&[(0, [4, 5])]).mouth(&[(0, [8, 11])])
        .jaw(&[(0, 11), (11, 17), (21, 12), (32, 17), (43, 12), (54, 16), (64, 11), (75, 14)])),
    ("shout", CALM.blinks(&[84]).lids(&[(0, 4), (30, 16), (70, 10)])
        .jaw(&[(0, 11), (14, 21), (45, 18), (70, 20), (90, 10)])
        .mouth(&[(0, [7, 8]), (20, [6, 9]), (72, [7, 10])]).brows(&[(0, [3, 2]), (20, [6, 0]), (72, [5, 0])])),
    // A roar, with the brows down.
    ("shout_2", CALM.blinks(&[88]).lids(&[(0, 8), (30, 18), (70, 14)]).jaw(&[(0, 6), (16, 19), (62, 22), (86, 5)])
        .mouth(&[(0, [5, 0]), (24, [9, -1]), (70, [8, 1])]).brows(&[(0, [-2, -8]), (24, [-5, -16]), (70, [-4, -14])])),
    // A whoop, through round lips.
    ("shout_3", CALM.blinks(&[6]).lids(&[(0, 6), (40, 0)]).jaw(&[(0, 6), (20, 16), (66, 14), (88, 5)])
        .mouth(&[(0, [2, 6]), (22, [-12, 2]), (70, [-11, 3])]).brows(&[(0, [4, 4]), (26, [9, 8])])),
    // A cheer through a broad grin.
    ("shout_4", CALM.blinks(&[40]).lids(&[(0, 10), (50, 18)]).jaw(&[(0, 13), (30, 19), (60, 15), (80, 20)])
        .mouth(&[(0, [10, 10]), (50, [11, 12])]).brows(&[(0, [5, 3]), (50, [8, 5])])),
    // A scream, with the eyes shut.
    ("shout_5", CALM.blinks(&[30]).lids(&[(0, 26), (18, 96), (62, 94), (80, 24)]).jaw(&[(0, 8), (18, 23), (62, 21), (84, 7)])
        .mouth(&[(0, [7, 9]), (22, [8, 5]), (64, [9, 6])]).brows(&[(0, [2, 6]), (22, [-2, 14]), (64, [0, 16])])),
    // Short yells.
    ("shout_6", CALM.blinks(&[58]).lids(&[(0, 12)]).jaw(&[(0, 10), (10, 20), (24, 12), (36, 21), (50, 12), (64, 22), (82, 18), (92, 9)])
        .mouth(&[(0, [8, 7]), (36, [4, 5]), (64, [9, 8])]).brows(&[(0, [0, -4]), (36, [3, -6])])),
    // Delight that can hardly believe it.
    ("shout_7", CALM.blinks(&[20]).lids(&[(0, -4), (60, 8)]).jaw(&[(0, 16), (40, 21), (76, 13)])
        .mouth(&[(0, [5, 11]), (60, [9, 13])]).brows(&[(0, [9, 12]), (60, [7, 15])])),
    // Clenched teeth, and then a yell.
    ("shout_8", CALM.blinks(&[70]).lids(&[(0, 16), (50, 24)]).jaw(&[(0, 5), (16, 6), (34, 20), (80, 19), (94, 6)])
        .mouth(&[(0, [12, 3]), (50, [13, 5])]).brows(&[(0, [-4, -12]), (50, [-5, -15])])),
    ("sing", CALM.blinks(&[62]).lids(&[(0, 2)]).brows(&[(0, [4, 4]), (50, [2, 3])])
        .jaw(&[(0, 15), (18, 6), (25, 13), (43, 5), (50, 16), (75, 13), (90, 4)])
        .mouth(&[(0, [-4, 1]), (25, [4, 4]), (50, [-5, 0]), (75, [2, 3])])),
    ("talk", CALM.eyes(GLANCES).blinks(&[28, 80]).brows(&[(0, [0, 0]), (14, [4, 2]), (30, [0, 0]), (57, [3, 3]), (70, [1, 0])])
        .jaw(&[(0, 0), (5, 7), (10, 2), (14, 9), (21, 1), (26, 6), (31, 2), (36, 7), (43, 0), (52, 0),
            (57, 9), (62, 3), (67, 6), (71, 1), (76, 7), (86, 0)])
        .mouth(&[(0, [2, 3]), (14, [-3, 1]), (26, [3, 3]), (36, [-2, 1]), (48, [3, 4]), (67, [-3, 1]), (88, [4, 5])])),
    ("chew", CALM.lids(&[(0, 6)]).jaw(&[(0, 0), (18, 4), (33, 0), (50, 4), (67, 0), (84, 3)])
        .mouth(&[(0, [2, 2]), (18, [-3, 0]), (33, [2, 2]), (50, [-3, 0]), (67, [2, 2]), (84, [-2, 0])])),
    ("tense", CALM.blinks(&[70]).lids(&[(0, 8), (50, 12)]).brows(&[(0, [-3, -4]), (50, [-4, -7])])
        .mouth(&[(0, [-2, -3]), (50, [1, -4])])),
    ("wince", CALM.blinks(&[22]).lids(&[(0, 45), (20, 85), (55, 75), (80, 40)]).jaw(&[(0, 3), (25, 5)])
        .brows(&[(0, [-3, 14]), (22, [-7, 12]), (60, [-4, 20])]).mouth(&[(0, [5, -6]), (22, [8, -8])])),
    ("sad", CALM.blinks(&[33]).lids(&[(0, 22), (50, 30)]).eyes(&[(0, [0, -7]), (50, [-3, -10])])
        .brows(&[(0, [1, 20]), (50, [2, 25])]).mouth(&[(0, [0, -9]), (50, [1, -11])])),
    ("surprise", CALM.blinks(&[78]).lids(&[(0, -8), (20, -14)]).brows(&[(0, [6, 5]), (20, [9, 6])])
        .jaw(&[(0, 9), (20, 14), (70, 12)]).mouth(&[(0, [-5, 0])])),
];

/// A form of a face is named for it, with a number from 2.
pub fn find(face: &Face) -> Option<(&'static Expression, Manner)> {
    let named = |name: &str| FACES.iter().find(|row| row.0 == name).map(|row| &row.1);
    named(&face.name).map(|keys| (keys, MANNERS[0])).or_else(|| {
        let number: usize = face.name.rsplit_once('_')?.1.parse().ok()?;
        let (plain, mut manner) =
            (face.variant_of.as_ref()?, MANNERS[(number + MANNERS.len() - 1) % MANNERS.len()]);
        // Nobody makes a noise with their mouth shut.
        if ["shout", "laugh", "sing"].contains(&plain.as_str()) {
            manner.gains[0] = 0.85 + 0.35 * manner.gains[0];
        }
        Some((named(plain)?, manner))
    })
}

impl Expression {
    setters! {
        /// Drops the jaw.
        jaw(track: Track<i16>);
        /// Draws the mouth's corners out and up.
        mouth(track: Track<[i16; 2]>);
        /// Raises the brows, and tips their inner ends up.
        brows(track: Track<[i16; 2]>);
        /// Lowers the lids, in percent of the way to shut.
        lids(track: Track<i16>);
        /// Turns the eyes left and up.
        eyes(track: Track<[i16; 2]>);
        /// The percentages at which a blink starts.
        blinks(starts: &'static [u8]);
    }

    pub fn solve(&self, manner: Manner, seconds: f32, skeleton: &Skeleton) -> Clip {
        let spans = ((seconds * FRAMES_PER_SECOND) as usize).max(2 * BLINK.len());
        let millimetre = skeleton.head_height() / 256.0;
        let rest = Clip::rest(skeleton).frames[0];
        let frame = |frame: usize| {
            let now = Moment { phase: frame as f32 / spans as f32, looping: true };
            let single = |track| now.sample(track, |&value: &i16| f32::from(value));
            let pair = |track| now.sample(track, |values: &[i16; 2]| values.map(f32::from));
            let ([wide, smile], [raise, worry]) = (pair(self.mouth), pair(self.brows));
            let (jaw, [left, up]) = (
                manner.gains[0] * single(self.jaw).to_radians(),
                pair(self.eyes).map(f32::to_radians),
            );
            let lids = (single(self.lids) + manner.lids) / 100.0 - LID_FOLLOWS * up.to_degrees();
            let lids = lids.min(1.0);
            let lids = lids + (1.0 - lids) * self.blink(frame, spans);

            let mut bones = rest;
            let jaw = Quat::from_rotation_x(jaw);
            bones[Bone::JAW.index()].rotation = jaw;
            for side in Side::BOTH {
                let mut set = |bone: Bone, rotation: Quat, moved: Vec3| {
                    let local = &mut bones[bone.on(side).index()];
                    local.rotation = rotation;
                    local.translation += moved.with_x(moved.x * side.sign());
                };
                // The corners go half way with the jaw, and back round the teeth as they widen.
                let corner = skeleton[Bone::MOUTH_L] - skeleton[Bone::JAW];
                let [_, mouth, brow] =
                    manner.gains.map(|it| it * (1.0 + manner.lopsided * side.sign()));
                let drawn = vec3(wide, smile, -0.6 * wide) * mouth * millimetre;
                let tip = Quat::from_rotation_z(-worry.to_radians() * brow * side.sign());
                set(Bone::MOUTH_L, Quat::IDENTITY, drawn + 0.5 * (jaw * corner - corner));
                set(Bone::BROW_L, tip, Vec3::Y * raise * brow * millimetre);
                set(Bone::LID_L, Quat::from_rotation_x(lids * LID_TRAVEL), Vec3::ZERO);
                set(
                    Bone::EYE_L,
                    Quat::from_rotation_y(left) * Quat::from_rotation_x(-up),
                    Vec3::ZERO,
                );
            }
            bones
        };
        Clip { frames: (0..spans).chain([0]).map(frame).collect() }
    }

    /// Blinks are laid on whole frames, so that the lids really shut.
    fn blink(&self, frame: usize, spans: usize) -> f32 {
        let since = |&start: &u8| (frame + spans - usize::from(start) * spans / 100) % spans;
        self.blinks.iter().find_map(|start| BLINK.get(since(start))).copied().unwrap_or(0.0)
    }
}
