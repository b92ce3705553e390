//! What a person remembers between decisions.

use super::orders::StandingOrders;
use super::reactions::{Choice, SituationId};
use super::stimulus::Stimulus;
use super::voice::Voice;
use crate::catalogue::{FaceId, MotionId, Team};
use crate::playbook::{Sound, Stake};
use crate::population::Spectator;
use crate::population::Traits;
use crate::random::Random;
use crate::time::WrappingMillis;

/// The widest gap between a person's claps and the beat, in milliseconds.
const BEAT_ERROR_MILLIS: f32 = 95.0;
/// How much of a play's excitement is felt, by [`Stake`].
const FELT: [f32; 3] = [1.0, 0.35, 0.45];

/// A cue interrupts an act, or replaces another cue, of no higher priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority(u8);

impl Priority {
    pub const IDLE: Self = Self(0);
    pub const CHANT: Self = Self::of_play(0.25);
    pub const RAIN: Self = Self::of_play(0.25);
    const BIG_PLAY: Self = Self::of_play(0.45);
    /// After this much, companions embrace.
    const TRIUMPH: Self = Self::of_play(0.62);
    pub const WAVE: Self = Self::of_play(0.5);
    pub const CARDS: Self = Self(254);
    pub const DIRECTED: Self = Self(255);

    pub const fn of_play(excitement: f32) -> Self {
        Self(1 + (excitement * 250.0) as u8)
    }
}

/// A reaction that a person is about to have.
#[derive(Clone, Copy, Debug)]
pub struct Cue {
    pub at: WrappingMillis,
    pub situation: SituationId,
    pub stake: Stake,
    pub priority: Priority,
    /// How long it lasts, in tenths of a second. At zero the reaction's row decides.
    pub tenths: u16,
}

impl Cue {
    /// A cue that is the same for both sides.
    pub fn new(situation: SituationId, priority: Priority, at: WrappingMillis) -> Self {
        Self { at, situation, stake: Stake::Indifferent, priority, tenths: 0 }
    }

    /// Whether it is a big play that goes the other way from the one being reacted to.
    fn reverses(self, priority: Priority, stake: Stake) -> bool {
        let opposed = matches!(
            (self.stake, stake),
            (Stake::Gains, Stake::Loses) | (Stake::Loses, Stake::Gains)
        );
        opposed && self.priority >= Priority::BIG_PLAY && priority < Priority::CARDS
    }
}

/// What is left of the outburst with which a celebration opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Opening {
    #[default]
    Over,
    /// They have yet to leap up and cheer.
    Erupting,
    /// They cheer for a moment, before they turn to a companion or pick anything up.
    Cheering,
    /// They have turned to a companion. Their section finds out whether that one is free.
    Inviting,
    /// They are in their act, and will soon change their gesture.
    Tiring,
}

/// What a person is doing, or getting up or sitting down to do.
#[derive(Clone, Copy, Debug)]
pub struct Act {
    pub until: WrappingMillis,
    pub situation: SituationId,
    pub then: Option<SituationId>,
    pub motion: MotionId,
    pub face: FaceId,
    pub stake: Stake,
    pub priority: Priority,
    pub voice: Voice,
    pub opening: Opening,
    pub started: bool,
}

impl Act {
    /// Whether it is over at its time even if it has not begun, as a chant is.
    pub fn ends_on_time(&self) -> bool {
        self.priority == Priority::CHANT && self.voice.makes(Sound::Chant)
    }

    pub fn new(choice: &Choice, cue: Cue, until: WrappingMillis) -> Self {
        Self {
            until,
            situation: cue.situation,
            then: choice.then,
            motion: choice.motion,
            face: choice.face,
            stake: cue.stake,
            priority: cue.priority,
            voice: choice.voice,
            opening: Opening::Over,
            started: false,
        }
    }

    pub fn is_a_triumph(&self) -> bool {
        self.celebrates() && self.priority >= Priority::TRIUMPH
    }

    /// Whether it is a cheer for a big play.
    pub fn celebrates(&self) -> bool {
        self.voice.makes(Sound::Cheer)
            && (Priority::BIG_PLAY..Priority::CARDS).contains(&self.priority)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Mind {
    pub random: Random,
    pub traits: Traits,
    /// From 0, placid, to 1, hot-headed.
    pub temper: f32,
    pub team: Team,
    /// How late their claps are.
    pub beat_error_millis: i8,
    pub act: Option<Act>,
    pub cue: Option<Cue>,
    pub orders: StandingOrders,
    pub stimulus: Stimulus,
}

impl Mind {
    pub fn new(spectator: &Spectator, mut random: Random) -> Self {
        Self {
            beat_error_millis: random.around([-BEAT_ERROR_MILLIS, BEAT_ERROR_MILLIS]) as i8,
            random,
            traits: spectator.traits,
            temper: spectator.temperament,
            team: spectator.team,
            ..Self::default()
        }
    }

    /// Takes the cue unless something that matters more is under way. Says whether it did.
    pub fn offer(&mut self, cue: Cue) -> bool {
        let outranks = |priority: Priority, stake: Stake| {
            priority > cue.priority && !cue.reverses(priority, stake)
        };
        let busy = |act: Act| outranks(act.priority, act.stake) && !cue.at.has_reached(act.until);
        let taken = !self.act.is_some_and(busy)
            && !self.cue.is_some_and(|waiting| outranks(waiting.priority, waiting.stake));
        if taken {
            self.cue = Some(cue);
        }
        taken
    }

    /// How much more or less than most they make of a play: about 1.
    pub fn keenness(&self) -> f32 {
        0.6 + 0.6 * self.temper
    }

    /// How much of a play's excitement they feel.
    pub fn felt(&self, excitement: f32, stake: Stake) -> f32 {
        excitement * FELT[stake as usize] * self.keenness()
    }

    /// Whether they join in their side's chant this time.
    pub fn sings(&mut self) -> bool {
        let least = if self.team == Team::Neutral { 0.45 } else { 0.65 };
        self.random.chance(least + 0.35 * self.temper)
    }

    /// Whether the cue would turn their joy to dismay, or the other way round.
    pub fn is_reversed_by(&self, cue: Cue) -> bool {
        self.act.is_some_and(|act| cue.reverses(act.priority, act.stake))
            || self.cue.is_some_and(|waiting| cue.reverses(waiting.priority, waiting.stake))
    }

    pub fn priority(&self) -> Priority {
        self.act.map_or(Priority::IDLE, |act| act.priority)
    }

    pub fn voice(&self) -> Voice {
        self.act.map(|act| act.voice).unwrap_or_default()
    }

    pub fn is_in(&self, situation: SituationId) -> bool {
        self.act.is_some_and(|act| act.situation == situation)
    }

    /// How much of the mood around them they catch. Neutrals catch a little of the home side's.
    pub fn sympathy(&self) -> f32 {
        (0.55 + 0.4 * self.temper) * if self.team == Team::Neutral { 0.6 } else { 1.0 }
    }
}
