//! The staged cut: the one way round the frame of delay.
//!
//! The host picks each person's new state itself and writes it into the frame that it holds. The
//! frame in flight was computed without it, so it gets the same patch when it comes back. The zones
//! adopt the state in the frame after that, with its clocks run on to match.

use super::Selection;
use crate::behaviour::{
    Choice, DecisionContext, Mind, Priority, ReactionTable, SituationId, StagedAct,
};
use crate::catalogue::{Catalogue, FaceId, MotionId, Posture, Team};
use crate::error::{Error, in_range};
use crate::playbook::Stake;
use crate::population::Spectator;
use crate::random::Random;

#[derive(Clone, Copy, Debug)]
enum State<'a> {
    Reacting { situation: &'a str, team: Team },
    Playing { motion: MotionId, face: FaceId },
}

/// A state to put a few people in at once. See [`Crowd::cut`](super::Crowd::cut).
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cut<'a> {
    pub(super) people: Selection<'a>,
    state: State<'a>,
    seconds: Option<f32>,
}

impl<'a> Cut<'a> {
    /// Each person is in the middle of a reaction of their own to a play or another situation,
    /// which favours `team`.
    pub fn reacting(people: Selection<'a>, situation: &'a str, team: Team) -> Self {
        Self { people, state: State::Reacting { situation, team }, seconds: None }
    }

    /// Each person plays this motion and face, at a phase of their own.
    pub fn playing(people: Selection<'a>, motion: MotionId, face: FaceId) -> Self {
        Self { people, state: State::Playing { motion, face }, seconds: None }
    }

    /// Holds the state this long, whatever happens meanwhile. By default a reaction lasts as its
    /// row says, and a motion 5 s.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

/// A [`State`] that has been checked.
#[derive(Clone, Copy)]
pub struct Staging {
    situation: SituationId,
    team: Team,
    excitement: Option<f32>,
    fixed: Option<Choice>,
    seconds: Option<f32>,
    priority: Priority,
}

impl Staging {
    /// For a walker who is put back in their seat.
    pub const CALM: Self = Self {
        situation: SituationId::CALM,
        team: Team::Neutral,
        excitement: Some(0.0),
        fixed: None,
        seconds: None,
        priority: Priority::IDLE,
    };

    pub fn new(cut: &Cut, reactions: &ReactionTable) -> Result<Self, Error> {
        let seconds = cut
            .seconds
            .map(|seconds| in_range("a cut's length in seconds", seconds, [0.0, 86_400.0]));
        let (seconds, priority) = (seconds.transpose()?, Priority::DIRECTED);
        match cut.state {
            State::Reacting { situation: name, team } => {
                let situation = reactions.situation(name)?;
                let excitement = reactions.play_of(situation).map(|play| play.excitement);
                Ok(Self { situation, team, excitement, fixed: None, seconds, priority })
            }
            State::Playing { motion, face } => {
                check_ids(&reactions.catalogue, motion, face)?;
                let fixed = Some(Choice { seconds: [5.0; 2], ..reactions.ordered(motion, face) });
                Ok(Self {
                    situation: SituationId::CALM,
                    team: Team::Neutral,
                    excitement: None,
                    fixed,
                    seconds,
                    priority,
                })
            }
        }
    }

    /// One person's new state, if the table has one for them.
    pub fn act(&self, spectator: &Spectator, seed: u64, at: DecisionContext) -> Option<StagedAct> {
        let DecisionContext { reactions, time, .. } = at;
        let mut mind =
            Mind::new(spectator, Random::new(seed ^ time.to_bits(), !u64::from(spectator.id.0)));
        let stake = Stake::of(spectator.team, self.team);
        let excitement = self.excitement.map(|excitement| mind.felt(excitement, stake).min(1.0));
        let (traits, level) = (mind.traits.in_posture(Posture::Seated), excitement.unwrap_or(0.05));
        let fixed = self.fixed.map(|choice| Choice {
            motion: reactions.stand_ins.any(choice.motion, traits, &mut mind.random),
            ..choice
        });
        let choice = fixed.or_else(|| {
            let choice =
                reactions.choose((self.situation, stake), traits, level, &mut mind.random)?;
            Some(Choice { face: reactions.variants.face(choice.face, spectator.id), ..choice })
        })?;

        let motion = reactions.motion(choice.motion);
        let mut body = at.clock(motion, &mut mind);
        let mut seconds = mind.random.between(choice.seconds);
        if !motion.looping {
            body.phase = mind.random.between([0.2, 0.6]);
            seconds = body.seconds_left();
        }
        Some(StagedAct {
            since: time,
            seconds: self.seconds.unwrap_or(seconds),
            situation: self.situation,
            stake,
            priority: self.priority,
            choice,
            body,
            face: at.face_clock(choice.face, &mut mind.random),
            pattern: reactions.placard(&choice, spectator.team, &mut mind.random),
            excitement,
        })
    }
}

pub fn check_ids(catalogue: &Catalogue, motion: MotionId, face: FaceId) -> Result<(), Error> {
    in_range("the motion's id", motion.0, [0.0, catalogue.motions.len() as f64 - 1.0])?;
    in_range("the face's id", face.0, [0.0, catalogue.faces.len() as f64 - 1.0]).map(drop)
}
