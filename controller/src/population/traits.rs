//! What decides whether a reaction is open to a person, as bits that one mask can test.

use crate::catalogue::{Age, Model, Motion, Posture, PropSet, Sex, Sitting};
use crate::playbook::{Look, Reaction};

/// Bits 0 to 15 are the props at hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits(u32);

const AGES: u32 = 16;
const SEXES: u32 = 20;
const POSTURES: u32 = 22;
const COMPANION_LEFT: u32 = 1 << 25;
const COMPANION_RIGHT: u32 = 1 << 26;
const STANDS: u32 = 1 << 27;
const SITTING: u32 = 28;

impl Traits {
    /// Someone alone, with these props at hand.
    pub fn new(model: &Model, props: PropSet) -> Self {
        Self(u32::from(props.0 & model.props.0) | age_bit(model.age) | sex_bit(model.sex))
    }

    pub fn with_company(self, left: bool, right: bool) -> Self {
        Self(self.0 | (COMPANION_LEFT * u32::from(left)) | (COMPANION_RIGHT * u32::from(right)))
    }

    /// Whether a companion sits to their left, and to their right.
    pub fn company(self) -> [bool; 2] {
        [COMPANION_LEFT, COMPANION_RIGHT].map(|bit| self.0 & bit != 0)
    }

    /// For someone whose place is, or is not, in a section that stands. There the reactions of both
    /// postures are open, since a standing motion takes the place of a seated one.
    pub fn standing(self, stands: bool) -> Self {
        let bits = STANDS | posture_bit(Posture::Seated) | posture_bit(Posture::Standing);
        Self((self.0 & !bits) | (bits * u32::from(stands)))
    }

    pub fn stands(self) -> bool {
        self.0 & STANDS != 0
    }

    pub fn with_sitting(self, sitting: Sitting) -> Self {
        Self(self.0 & !(u32::MAX << SITTING) | (sitting as u32) << SITTING)
    }

    /// A [`Sitting`]'s discriminant.
    pub fn sitting(self) -> usize {
        (self.0 >> SITTING) as usize
    }

    pub fn in_posture(self, posture: Posture) -> Self {
        Self(self.0 | posture_bit(posture))
    }

    pub fn props(self) -> PropSet {
        PropSet(self.0 as u16)
    }
}

/// The traits that a motion or a reaction asks for.
#[derive(Clone, Copy, Debug)]
pub struct Requirement {
    tested: u32,
    wanted: u32,
}

impl Requirement {
    pub fn of_motion(motion: &Motion) -> Self {
        let wanted = u32::from(motion.props.0) | motion.sex.map_or(0, sex_bit);
        Self { tested: wanted | other_ages(&motion.ages), wanted }
    }

    pub fn of_reaction(reaction: &Reaction, motion: &Motion) -> Self {
        let company = match reaction.look {
            Look::Left => COMPANION_LEFT,
            Look::Right => COMPANION_RIGHT,
            _ => 0,
        };
        let is_open_to_all = motion.looping && !reaction.already;
        let more = company | if is_open_to_all { 0 } else { posture_bit(motion.from) };
        let Self { tested, wanted } = Self::of_motion(motion);
        Self { tested: tested | more | other_ages(&reaction.ages), wanted: wanted | more }
    }

    pub fn admits(self, traits: Traits) -> bool {
        traits.0 & self.tested == self.wanted
    }
}

fn age_bit(age: Age) -> u32 {
    1 << (AGES + age as u32)
}

fn sex_bit(sex: Sex) -> u32 {
    1 << (SEXES + sex as u32)
}

fn posture_bit(posture: Posture) -> u32 {
    1 << (POSTURES + posture as u32)
}

/// The bits of the ages that a list shuts out. An empty list shuts out none.
fn other_ages(ages: &[Age]) -> u32 {
    Age::ALL.into_iter().filter(|age| !ages.is_empty() && !ages.contains(age)).map(age_bit).sum()
}
