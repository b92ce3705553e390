//! A state that the host imposes on one person.

use super::reactions::{Choice, SituationId};
use super::{DecisionContext, Priority};
use crate::catalogue::{PatternId, PropSet};
use crate::playbook::Stake;
use crate::state::{Body, Clock};

/// The host patches it into frames that were computed without it, and the person's zone adopts it.
/// Both count from `since`, so the motion runs on without a jump.
#[derive(Clone, Copy, Debug)]
pub struct StagedAct {
    pub since: f64,
    pub seconds: f32,
    pub situation: SituationId,
    pub stake: Stake,
    pub priority: Priority,
    pub choice: Choice,
    pub body: Clock,
    pub face: Clock,
    pub pattern: Option<PatternId>,
    pub excitement: Option<f32>,
}

impl StagedAct {
    /// Puts a body in it at once. Any rain gear stays on.
    pub fn show(&self, body: &mut Body, at: DecisionContext) {
        let [clock, face] =
            [self.body, self.face].map(|it| it.later((at.time - self.since) as f32));
        let motion = at.reactions.motion(self.choice.motion);
        body.play(self.choice.motion, clock, 0.0);
        body.show_face(self.choice.face, face, 0.0);
        body.set_eye_height(at.eye_height(body.identity.model, motion.to));
        let identity = &mut body.identity;
        identity.props = motion.props.with(PropSet(identity.props.0 & at.reactions.rain_gear.0));
        identity.pattern = self.pattern.unwrap_or(identity.pattern);
        self.excitement.into_iter().for_each(|level| body.set_excitement(level));
    }
}
