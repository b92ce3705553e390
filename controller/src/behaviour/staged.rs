//! A state that the host imposes on one person.

use super::reactions::{Choice, ReactionTable, SituationId};
use crate::catalogue::{PatternId, PropSet};
use crate::people::Clock;
use crate::playbook::Stake;
use crate::record::{Flags, Record};

/// The host patches it into frames that were computed without it, and the person's zone adopts it.
/// Both count from `since`, so the motion runs on without a jump.
#[derive(Clone, Copy, Debug)]
pub struct StagedAct {
    pub since: f64,
    pub seconds: f32,
    pub situation: SituationId,
    pub stake: Stake,
    pub choice: Choice,
    pub body: Clock,
    pub face: Clock,
    pub pattern: Option<PatternId>,
    pub excitement: Option<f32>,
}

impl StagedAct {
    /// The body's and the face's clocks at `time`.
    pub fn clocks(&self, time: f64) -> [Clock; 2] {
        [self.body, self.face].map(|clock| clock.later((time - self.since) as f32))
    }

    /// The props on show: those of the motion, and any rain gear that is on.
    pub fn props(&self, showing: PropSet, reactions: &ReactionTable) -> PropSet {
        reactions.motion(self.choice.motion).props.with(PropSet(showing.0 & reactions.rain_gear.0))
    }

    pub fn patch(&self, record: &mut Record, time: f64, reactions: &ReactionTable) {
        let [body, face] = self.clocks(time);
        record.body = [self.choice.motion; 2];
        record.body_phase = [(body.phase * 65535.0) as u16; 2];
        record.face = [self.choice.face; 2];
        record.face_phase = [(face.phase * 255.0) as u8; 2];
        (record.body_weight, record.face_weight) = (u8::MAX, u8::MAX);
        record.props = self.props(record.props, reactions);
        record.pattern = self.pattern.unwrap_or(record.pattern);
        record.excitement =
            self.excitement.map_or(record.excitement, |level| (level * 255.0) as u8);
        record.flags.set(Flags::TELEPORTED, true);
    }
}
