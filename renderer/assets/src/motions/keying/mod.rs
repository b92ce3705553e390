//! The vocabulary that motions are written in.
//!
//! Times are percentages of the motion, angles are degrees, and lengths are centimetres on a man of
//! 1.76 m, which the solver scales to each body. Hands and feet are keyed as (out, up, forward),
//! so that one key serves either side. The trunk is keyed as (left, up, forward).

mod hand;
mod shape;

pub use hand::{Anchor, BACK, Hand, IN, UP, air, board, chest, face, hip, place, thigh};
pub use shape::Shape;

use super::curve::Track;

/// Three whole centimetres or degrees.
pub type Triple = [i16; 3];

const STILL: Track<Triple> = &[(0, [0; 3])];

/// Where a foot is, from its place under the hip.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub at: Triple,
    /// Positive lifts the heel about the ball, and negative lifts the toes about the heel.
    pub pitch: i16,
    /// How far the toes turn out.
    pub splay: i16,
    /// How far the knee turns out.
    pub knee: i16,
}

/// A flat foot this far out, up and forward.
pub const fn foot(out: i16, up: i16, forward: i16) -> Foot {
    Foot { at: [out, up, forward], pitch: 0, splay: 8, knee: 5 }
}

/// A way of stepping. The stride is the catalogue's.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// The way the body travels, as (left, forward).
    pub heading: [f32; 2],
    /// The ground's rise over its run.
    pub slope: f32,
    /// The share of its time on the ground that a foot spends ahead of the hips.
    pub lead: f32,
    /// How far out from under the hips the feet fall.
    pub width: i16,
    /// How high a swinging foot is lifted.
    pub lift: i16,
    /// A foot's pitch, from its landing at 0. It leaves the ground at [`Self::STANCE`].
    pub roll: Track<i16>,
}

impl Gait {
    /// The share of a loop that each foot is planted for.
    pub const STANCE: f32 = 0.58;
}

/// How a scarf is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scarf {
    /// Stretched between the fists.
    Taut,
    /// By one end, to follow the right fist round.
    Twirled,
}

/// A way of sitting, which a seated motion is played on top of.
#[derive(Clone, Copy, Debug)]
pub struct Underlay {
    /// Each is added to the motion's own.
    pub hips: Triple,
    pub torso: Triple,
    pub head: Triple,
    /// Left, then right: where a hand is when the motion would have it on the thigh.
    pub rests: [Hand; 2],
    /// In place of the motion's own. A quick motion holds the first key.
    pub feet: [Track<Foot>; 2],
}

/// A body motion: a track for each part, and rhythms laid over them.
#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub rise: Track<i16>,
    pub hips: Track<Triple>,
    pub torso: Track<Triple>,
    pub head: Track<Triple>,
    pub shrug: Track<i16>,
    pub left: Track<Hand>,
    pub right: Track<Hand>,
    pub left_foot: Track<Foot>,
    pub right_foot: Track<Foot>,
    pub board: Track<(Triple, Triple)>,
    pub gait: Option<Gait>,
    pub scarf: Option<Scarf>,
    pub underlay: Option<&'static Underlay>,
    /// 1, or -1 where the trunk's left and right are swapped.
    pub side: f32,
    pub lag: u8,
    pub skew: i16,
    pub swagger: i16,
    pub bounce: (f32, u8),
    pub shift: (f32, u8),
    pub nod: (Triple, u8),
    pub shake: (Triple, u8),
}

/// Defines `const` methods that each return a copy with one field set.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident($($argument:ident: $type:ty),+);)*) => {$(
        $(#[$doc])*
        #[allow(unused_parens)]
        pub const fn $field(self, $($argument: $type),+) -> Self {
            Self { $field: ($($argument),+), ..self }
        }
    )*};
}
pub(super) use setters;

impl Foot {
    setters! {
        pitch(degrees: i16);
        splay(degrees: i16);
        knee(degrees: i16);
    }
}

impl Keys {
    /// Upright and still, with both hands and both feet on these tracks.
    pub const fn new(rise: Track<i16>, hands: Track<Hand>, feet: Track<Foot>) -> Self {
        Self {
            rise,
            hips: STILL,
            torso: STILL,
            head: STILL,
            shrug: &[(0, 0)],
            left: hands,
            right: hands,
            left_foot: feet,
            right_foot: feet,
            board: &[],
            gait: None,
            scarf: None,
            underlay: None,
            side: 1.0,
            lag: 0,
            skew: 0,
            swagger: 0,
            bounce: (0.0, 0),
            shift: (0.0, 0),
            nod: ([0; 3], 0),
            shake: ([0; 3], 0),
        }
    }

    setters! {
        /// From 0, on the seat, to 100, standing.
        rise(track: Track<i16>);
        /// Moves the pelvis. It sinks further by itself where a foot is out of reach.
        hips(track: Track<Triple>);
        /// Leans the chest forward, turns it left and tips it right.
        torso(track: Track<Triple>);
        /// Bows the head, turns it left and tips it right. It takes little of the chest's turn.
        head(track: Track<Triple>);
        /// Lifts the shoulders, in degrees at the collarbones.
        shrug(track: Track<i16>);
        left(track: Track<Hand>);
        right(track: Track<Hand>);
        left_foot(track: Track<Foot>);
        right_foot(track: Track<Foot>);
        /// Places a card or placard from between the shoulders, and turns it like the chest.
        board(track: Track<(Triple, Triple)>);
        /// Makes the right hand late, so that the two don't move as twins.
        lag(percent: u8);
        /// Rolls the pair of hands about the forward axis, as people do when they clap.
        skew(degrees: i16);
        /// Turns the hips with each step and the shoulders against them.
        swagger(degrees: i16);
        /// Dips at the knees on each beat. The chest and then the head follow.
        bounce(centimetres: f32, times: u8);
        /// Moves the weight to the left foot and then the right.
        shift(centimetres: f32, times: u8);
        /// Swings the head to and fro.
        nod(degrees: Triple, times: u8);
        /// Swings the hands whose keys are [`Hand::shaking`] to and fro.
        shake(centimetres: Triple, times: u8);
    }

    /// Keys both hands alike.
    pub const fn hands(self, track: Track<Hand>) -> Self {
        self.left(track).right(track)
    }

    /// Keys both feet alike.
    pub const fn feet(self, track: Track<Foot>) -> Self {
        self.left_foot(track).right_foot(track)
    }

    /// The same to the other side. It is not for a motion with a prop.
    pub const fn mirrored(self) -> Self {
        let Self { left, right, left_foot, right_foot, side, .. } = self;
        Self {
            left: right,
            right: left,
            left_foot: right_foot,
            right_foot: left_foot,
            side: -side,
            ..self
        }
    }

    /// Says how a scarf is held.
    pub const fn scarf(self, hold: Scarf) -> Self {
        Self { scarf: Some(hold), ..self }
    }

    /// Steps in place of the feet's tracks. The left foot lands at phase 0.
    pub const fn gait(self, gait: Gait) -> Self {
        Self { gait: Some(gait), ..self }
    }
}
