//! Keys for a hand: where it is, which way it faces and what shape it has.

use super::{Shape, Triple, setters};
use crate::skeleton::{Grip, Mount};

pub const IN: Triple = [-1, 0, 0];
pub const UP: Triple = [0, 1, 0];

pub const BACK: Triple = [0, 0, -1];

/// What a hand's place and directions are measured from, and so what it moves with.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Air,
    Chest,
    Face,
    Hip,
    Thigh(u8),
    Board,
    Place,
}

/// A key for the middle of a palm. Directions have any length, and zero leaves one free.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub anchor: Anchor,
    pub at: Triple,
    pub palm: Triple,
    pub flat: bool,
    pub thumb: Triple,
    pub fingers: Triple,
    pub elbow: i16,
    pub shape: Shape,
    pub shaking: bool,
    /// The radius of the handle that is held, in metres.
    pub handle: f32,
    /// How far up the held prop the keyed point is.
    pub by: i16,
    pub turned: i16,
}

/// From between the shoulders, upright whatever the lean. A shoulder is 18 out, and reaches 61.
pub const fn air(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Air, [out, up, forward])
}

/// From between the shoulders, leaning with the chest, whose front is 14 forward.
pub const fn chest(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Chest, [out, up, forward])
}

/// From the middle of the head. The crown is 13 up, and the lips are 7 down and 10 forward.
pub const fn face(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Face, [out, up, forward])
}

/// From between the hip joints.
pub const fn hip(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Hip, [out, up, forward])
}

/// Lying on a seated thigh, this many percent of the way to the knee.
pub const fn thigh(percent: u8) -> Hand {
    Hand::new(Anchor::Thigh(percent), [0; 3]).flat_on([-1, -6, 0]).shape(Shape::RESTING).elbow(18)
}

/// From the middle of the near side edge of a card or placard.
pub const fn board(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Board, [out, up, forward])
}

/// From the person's place on the floor, in true centimetres whatever their size: for what is not
/// theirs, such as a seat or a neighbour's hand.
pub const fn place(out: i16, up: i16, forward: i16) -> Hand {
    Hand::new(Anchor::Place, [out, up, forward])
}

impl Hand {
    const fn new(anchor: Anchor, at: Triple) -> Self {
        Self {
            anchor,
            at,
            palm: IN,
            flat: false,
            thumb: [0; 3],
            fingers: [0; 3],
            elbow: 20,
            shape: Shape::RELAXED,
            shaking: false,
            handle: 0.0,
            by: 0,
            turned: 0,
        }
    }

    setters! {
        /// Turns the palm as near this way as a straight wrist allows.
        palm(direction: Triple);
        /// Bends the wrist most of the way toward this direction.
        fingers(direction: Triple);
        /// Swings the elbow out from where it would hang.
        elbow(degrees: i16);
        shape(shape: Shape);
        /// Places the point this far toward the thumb along the held prop, in place of the palm.
        by(centimetres: i16);
        /// Turns the prop in the hand, its top toward the fingers. A motion's first key decides.
        turned(degrees: i16);
    }

    /// The same key somewhere else.
    pub const fn at(self, out: i16, up: i16, forward: i16) -> Self {
        Self { at: [out, up, forward], ..self }
    }

    /// Turns the palm exactly this way, to lie on something.
    pub const fn flat_on(self, palm: Triple) -> Self {
        Self { palm, flat: true, ..self }
    }

    /// Turns the thumb's side exactly this way, and with it a held prop.
    pub const fn thumb(self, thumb: Triple) -> Self {
        Self { thumb, palm: [0; 3], ..self }
    }

    /// Closes on a prop, with the thumb's side this way. The keyed point is now on its axis.
    pub const fn holding(self, grip: Grip, thumb: Triple) -> Self {
        let Mount::Fist { radius, .. } = grip.mount else { panic!("not a prop for one hand") };
        Self { handle: radius, ..self.thumb(thumb).shape(Shape::around(radius)) }
    }

    /// Cradles a phone, with its screen this way.
    pub const fn reading(self, screen: Triple) -> Self {
        self.holding(Grip::PHONE, [0; 3]).flat_on(screen).shape(Shape::CRADLE)
    }

    /// Takes part in the motion's [`shake`](super::Keys::shake).
    pub const fn shaking(self) -> Self {
        Self { shaking: true, ..self }
    }

    /// Clenches.
    pub const fn fist(self) -> Self {
        self.shape(Shape::FIST)
    }

    /// Spreads the fingers.
    pub const fn open(self) -> Self {
        self.shape(Shape::OPEN)
    }
}
