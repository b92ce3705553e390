//! Motions that take another's place, for some people or in some places.

/// Says that a motion is another one, fitted to a case. Reactions never ask for it by its mood.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variant {
    /// The name of the motion whose place it takes.
    pub of: String,
    /// Where it does.
    pub fit: Fit,
}

/// What a [`Variant`] is fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Fit {
    /// Those who sit this way.
    Sitting(Sitting),
    /// Steps of about this size.
    Treads(Treads),
}

/// A way of sitting. Each person keeps to one for as long as they have their seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Sitting {
    /// As the plain motions have it.
    #[default]
    Upright,
    /// Against the backrest.
    Reclined,
    /// Low in the seat, with the knees apart.
    Slouched,
    /// With the forearms on the thighs.
    LeaningIn,
    /// With one knee over the other.
    LegsCrossed,
    /// With an arm along the back of the seat to their left.
    ArmLeft,
    /// The same to their right.
    ArmRight,
}

impl Sitting {
    /// Every way, in the order of their discriminants.
    pub const ALL: [Self; 7] = {
        use Sitting::*;
        [Upright, Reclined, Slouched, LeaningIn, LegsCrossed, ArmLeft, ArmRight]
    };

    /// Its name in lower case, such as `legs_crossed`.
    pub const fn name(self) -> &'static str {
        ["upright", "reclined", "slouched", "leaning_in", "legs_crossed", "arm_left", "arm_right"]
            [self as usize]
    }
}

/// The steps that a gait is cut for. At phase 0 the body is over the edge of a tread, and the left
/// foot lands on that tread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Treads {
    /// A tread's depth, in metres.
    pub going: f32,
    /// A step's height, in metres.
    pub rise: f32,
    /// The treads in one loop: 2, or 1 where each is deep enough for both feet.
    pub per_loop: u8,
}
