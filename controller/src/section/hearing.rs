//! How a section takes in news, and the chants that are its alone.

use std::collections::VecDeque;

use glam::Vec3;
use stadium_profiling::profile;

use super::{Occupancy, SectionZone};
use crate::behaviour::{Chant, Conditions, DecisionContext, News, QUICKEST_SECONDS};
use crate::catalogue::Team;
use crate::place::Area;
use crate::playbook::Stake;
use crate::time::WrappingMillis;
use crate::venue::SectionId;
use crate::zone::Context;

/// Each section takes in news at its own time within this span, which spreads the work over ticks.
/// It ends as the first people react, so that the two costs hardly share a tick.
const HEARING_SECONDS: [f32; 2] = [0.02, QUICKEST_SECONDS];
/// In a flood of news a section keeps this much, and forgets the dullest.
const MOST_UNHEARD: usize = 8;

pub type Unheard = VecDeque<(News, WrappingMillis, Area)>;

/// Steps of the golden ratio share any run of sections out evenly, which random times do not.
pub fn hearing_seconds(section: SectionId) -> f32 {
    let [first, last] = HEARING_SECONDS;
    first + (last - first) * (section.0 as f32 * 0.618_034).fract()
}

/// By side: the last chant that was for a place, and which seats that takes in.
#[derive(Clone, Default)]
pub struct LocalChants([Option<(Chant, Area)>; 3]);

impl LocalChants {
    /// The conditions for someone at a seat.
    #[cold]
    pub fn over(&self, at: &DecisionContext, seat: &Vec3) -> Conditions {
        let mut conditions = *at.conditions;
        for (chant, own) in conditions.chants.iter_mut().zip(self.0) {
            let own = own.filter(|(own, area)| at.time < own.until && area.holds(seat));
            *chant = own.map(|own| own.0).or(*chant);
        }
        conditions
    }

    /// The one that began last.
    pub fn newest(&self) -> Option<Chant> {
        let chants = self.0.iter().flatten().map(|own| own.0);
        chants.max_by(|a, b| a.metronome.first_beat.total_cmp(&b.metronome.first_beat))
    }
}

impl SectionZone {
    pub(super) fn queue_news(&mut self, news: &News, at: WrappingMillis, area: Area) {
        if let News::Chant { team, chant, is_local } = *news {
            self.change_local_chants(team, chant.filter(|_| is_local).map(|chant| (chant, area)));
        }
        self.unheard.push_back((news.clone(), at, area));
        if self.unheard.len() > MOST_UNHEARD {
            let weight = |index: &usize| self.unheard[*index].0.weight().to_bits();
            self.unheard.remove((0..self.unheard.len()).min_by_key(weight).unwrap_or(0));
        }
    }

    /// Any chant of a side takes the place of the one that it had here.
    fn change_local_chants(&mut self, team: Team, own: Option<(Chant, Area)>) {
        if own.is_some() || self.local_chants.is_some() {
            let chants = &mut self.local_chants.get_or_insert_default().0;
            match team {
                Team::Neutral => *chants = [own; 3],
                _ => chants[team as usize] = own,
            }
            self.unreported.get_or_insert_default();
        }
    }

    /// What someone has yet to take in, and to hear.
    pub(super) fn stimulus_to_come(&self, slot: usize, now: WrappingMillis) -> f32 {
        let (mut mind, seat) = (self.minds[slot], self.states[slot].identity.position);
        for (news, at, area) in &self.unheard {
            if let (&News::Play { play, team, importance }, true) = (news, area.holds(&seat)) {
                let felt = mind.felt(play.excitement * importance, Stake::of(mind.team, team));
                mind.stimulus.add(felt, *at);
            }
        }
        mind.stimulus.share_at(now)
    }

    /// When the section takes in the oldest of the news.
    pub(super) fn next_hearing(&self) -> Option<WrappingMillis> {
        self.unheard.front().map(|(_, time, _)| time.after(self.hearing_seconds))
    }

    pub(super) fn hear_news(&mut self, context: &mut Context) {
        while self.next_hearing().is_some_and(|time| context.at.now.has_reached(time)) {
            profile!("news");
            let Some((news, time, area)) = self.unheard.pop_front() else { break };
            for (slot, (mind, state)) in self.minds.iter_mut().zip(&mut self.states).enumerate() {
                if self.seats[slot] != Occupancy::Here || !area.holds(&state.identity.position) {
                    continue;
                }
                let local = self
                    .local_chants
                    .as_ref()
                    .map(|it| it.over(&context.at, &state.identity.position));
                let at = DecisionContext {
                    conditions: local.as_ref().unwrap_or(context.at.conditions),
                    ..context.at
                };
                let card = matches!(news, News::Cards { .. }).then(|| state.identity.card);
                if let Some(wakes) = news.tell(mind, state, time, &at) {
                    self.alarms.wake_by(slot, wakes);
                }
                if card.is_some_and(|card| card != state.identity.card) {
                    context.output.changes.push(*state);
                }
            }
        }
    }
}
