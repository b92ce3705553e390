//! What news means to one person.

use std::sync::Arc;

use super::cards::CardStunt;
use super::{Actor, Cue, PlayFacts, Priority, SituationId};
use crate::catalogue::Team;
use crate::playbook::Stake;
use crate::record::yaw_radians;
use crate::time::WrappingMillis;

/// Nobody reacts sooner.
const QUICKEST_SECONDS: f32 = 0.12;
const CHANT_DELAY: [f32; 2] = [0.15, 2.4];
const RAIN_DELAY: [f32; 2] = [0.5, 9.0];
const CARDS_DELAY: [f32; 2] = [0.15, 1.1];

/// An event that everyone hears of.
#[derive(Clone, Debug)]
pub enum News {
    Play {
        play: PlayFacts,
        team: Team,
        importance: f32,
    },
    /// A chant of this side has begun, changed or ended.
    Chant(Team),
    RainBegan,
    Cards {
        stunt: Arc<CardStunt>,
        seconds: f32,
    },
}

impl News {
    /// Whether anyone on this deck could care.
    pub fn reaches(&self, level: u8) -> bool {
        !matches!(self, Self::Cards { stunt, .. } if stunt.level != level)
    }

    /// How much it would be missed. A chant or rain that goes unheard is still taken up, at each
    /// person's next decision.
    pub fn weight(&self) -> f32 {
        match self {
            Self::Play { play, importance, .. } => (play.excitement * importance).abs(),
            Self::Chant(_) | Self::RainBegan => 0.25,
            Self::Cards { .. } => f32::MAX,
        }
    }

    /// Tells a person of news from time `at`. Returns the reaction that they mean to have, if any.
    pub fn tell(&self, actor: &mut Actor, at: WrappingMillis) -> Option<Cue> {
        let Actor { body, mind, at: decision_context } = actor;
        if let (Self::Chant(_), Some(act)) = (self, &mut mind.act) {
            // Starting the motion again fades its clock over to the beat.
            act.started &= decision_context.reactions.motion(act.motion).beats == 0;
        }
        match *self {
            Self::Play { play, team, importance } => tell_play(actor, play, team, importance, at),
            Self::Chant(team) if team == Team::Neutral || team == mind.team => {
                let chanting = mind.is_in(SituationId::CHANT);
                let situation = match decision_context.conditions.chants[mind.team as usize] {
                    Some(_) if chanting || mind.sings() => SituationId::CHANT,
                    None if chanting => SituationId::CALM,
                    _ => {
                        mind.cue.take_if(|cue| cue.situation == SituationId::CHANT);
                        return None;
                    }
                };
                body.arouse(if situation == SituationId::CHANT { 0.25 * mind.temper } else { 0.0 });
                Some(Cue::new(
                    situation,
                    Priority::CHANT,
                    at.after(mind.random.around(CHANT_DELAY)),
                ))
            }
            Self::Chant(_) => None,
            Self::RainBegan => {
                let at = at.after(mind.random.around(RAIN_DELAY));
                Some(Cue::new(SituationId::RAIN, Priority::RAIN, at))
            }
            Self::Cards { ref stunt, seconds } => {
                let identity = &mut body.identity;
                identity.card = stunt.colour(identity.position, yaw_radians(identity.yaw))?;
                let at = at.after(mind.random.around(CARDS_DELAY));
                let tenths = (seconds * 10.0).max(1.0) as u16;
                Some(Cue { tenths, ..Cue::new(SituationId::CARDS, Priority::CARDS, at) })
            }
        }
    }
}

fn tell_play(
    actor: &mut Actor,
    play: PlayFacts,
    team: Team,
    importance: f32,
    at: WrappingMillis,
) -> Option<Cue> {
    let mind = &mut *actor.mind;
    let stake = Stake::of(mind.team, team);
    actor.body.arouse(mind.felt(play.excitement * importance, stake));

    // Keenness scales the odds, so a share stays between 0 and 1.
    let (share, keenness) = (play.share[stake as usize], importance * mind.keenness());
    let reacts = mind.random.unit() * (share * keenness + 1.0 - share) < share * keenness;
    // The hot-headed are quicker.
    let lateness = mind.random.around([0.0, 1.0]) * (1.0 - 0.35 * mind.temper);
    let delay = play.delay[0] + (play.delay[1] - play.delay[0]) * lateness;
    let at = at.after(delay.max(QUICKEST_SECONDS));
    let cue = Cue { stake, ..Cue::new(play.situation, play.priority, at) };
    (reacts || mind.is_reversed_by(cue)).then_some(cue)
}
