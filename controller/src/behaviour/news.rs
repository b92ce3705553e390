//! What news means to one person.

use std::sync::Arc;

use super::cards::CardStunt;
use super::{Chant, Cue, DecisionContext, Mind, PlayFacts, Priority, SituationId};
use crate::catalogue::Team;
use crate::playbook::Stake;
use crate::record::yaw_radians;
use crate::state::{Identity, TimedState};
use crate::time::WrappingMillis;

/// Nobody reacts sooner.
pub const QUICKEST_SECONDS: f32 = 0.12;
/// Someone who feels this much shows it soon, even if they do not react.
const STIRRING: f32 = 0.12;
const CHANT_DELAY: [f32; 2] = [0.15, 2.4];
const RAIN_DELAY: [f32; 2] = [0.5, 9.0];
const CARDS_DELAY: [f32; 2] = [0.15, 1.1];

/// An event that people hear of.
#[derive(Clone, Debug)]
pub enum News {
    Play {
        play: PlayFacts,
        team: Team,
        importance: f32,
    },
    /// A chant of this side has begun, changed or ended. A local one is not in the conditions.
    Chant {
        team: Team,
        chant: Option<Chant>,
        is_local: bool,
    },
    RainBegan,
    Cards {
        stunt: Arc<CardStunt>,
        seconds: f32,
    },
}

impl News {
    /// Whether anyone on this deck could care.
    pub fn reaches(&self, level: u8) -> bool {
        !matches!(self, Self::Cards { stunt, .. } if stunt.level.is_some_and(|own| own != level))
    }

    /// How much it would be missed. A chant or rain that goes unheard is still taken up, at each
    /// person's next decision.
    pub fn weight(&self) -> f32 {
        match self {
            Self::Play { play, importance, .. } => (play.excitement * importance).abs(),
            Self::Chant { .. } | Self::RainBegan => 0.25,
            Self::Cards { .. } => f32::MAX,
        }
    }

    /// Tells a person of news from time `at`. Returns when they must next decide, if that has changed.
    /// `state` is only read or written for a card stunt.
    #[inline]
    pub fn tell(
        &self,
        mind: &mut Mind,
        state: &mut TimedState,
        at: WrappingMillis,
        context: &DecisionContext,
    ) -> Option<WrappingMillis> {
        let cue = match *self {
            Self::Play { play, team, importance } => {
                return tell_play(mind, play, team, importance, at);
            }
            Self::Chant { team, .. } => return tell_chant(mind, team, at, context),
            Self::RainBegan => Cue::new(
                SituationId::RAIN,
                Priority::RAIN,
                at.after(mind.random.around(RAIN_DELAY)),
            ),
            Self::Cards { ref stunt, seconds } => {
                let Identity { position, yaw, .. } = state.identity;
                state.identity.card = stunt.colour(position, yaw_radians(yaw))?;
                let at = at.after(mind.random.around(CARDS_DELAY));
                let tenths = (seconds * 10.0).max(1.0) as u16;
                Cue { tenths, ..Cue::new(SituationId::CARDS, Priority::CARDS, at) }
            }
        };
        mind.offer(cue).then_some(cue.at)
    }
}

#[inline]
fn tell_play(
    mind: &mut Mind,
    play: PlayFacts,
    team: Team,
    importance: f32,
    at: WrappingMillis,
) -> Option<WrappingMillis> {
    let stake = Stake::of(mind.team, team);
    let felt = mind.felt(play.excitement * importance, stake);
    mind.stimulus.add(felt, at);

    // A draw from their own stream would change what they do before they react.
    let occasion = (play.situation.index() as u64) << 32 | (team as u64) << 16;
    let mut random = mind.random.fork(occasion | u64::from(at.low_bits()));
    // Keenness scales the odds, so a share stays between 0 and 1.
    let (share, keenness) = (play.share[stake as usize], importance * mind.keenness());
    let reacts = random.unit() * (share * keenness + 1.0 - share) < share * keenness;
    // The hot-headed are quicker.
    let lateness = random.unit() * (1.0 - 0.35 * mind.temper);
    let delay = play.delay[0] + (play.delay[1] - play.delay[0]) * lateness;
    let at = at.after(delay.max(QUICKEST_SECONDS));
    let cue = Cue { stake, ..Cue::new(play.situation, play.priority, at) };
    let is_taken = (reacts || mind.is_reversed_by(cue)) && mind.offer(cue);
    (is_taken || felt >= STIRRING).then_some(at)
}

fn tell_chant(
    mind: &mut Mind,
    team: Team,
    at: WrappingMillis,
    context: &DecisionContext,
) -> Option<WrappingMillis> {
    // Starting the motion again fades its clock over to the beat.
    let keeps_a_beat =
        mind.act.as_mut().filter(|act| context.reactions.motion(act.motion).beats > 0);
    let restarts = keeps_a_beat.map(|act| act.started = false).map(|()| context.now);
    if team != Team::Neutral && team != mind.team {
        return restarts;
    }
    let chanting = mind.is_in(SituationId::CHANT);
    let situation = match context.conditions.chant(mind.team, context.time) {
        Some(_) if chanting || mind.sings() => SituationId::CHANT,
        None if chanting => SituationId::CALM,
        _ => {
            mind.cue.take_if(|cue| cue.situation == SituationId::CHANT);
            return restarts;
        }
    };
    if situation == SituationId::CHANT {
        mind.stimulus.add(0.25 * mind.temper, at);
    }
    let cue = Cue::new(situation, Priority::CHANT, at.after(mind.random.around(CHANT_DELAY)));
    restarts.or(mind.offer(cue).then_some(cue.at))
}
