//! The seeded shows of the sports besides baseball. Each always opens alike, so that there is
//! something to see at once.

mod basketball;
mod concert;
mod football;
#[cfg(test)]
mod tests;

use fastrand::Rng;
use stadium_controller::venue::{Section, SectionId, Venue};
use stadium_controller::{Playbook, Sport, Team};

use crate::{Game, GameEvent, builtin};

impl Game {
    /// A sport's built-in show, laid out for a venue. The playbook gives its plays their points and
    /// tempos, and its intervals their length. See [`Self::play_missing_from`] for one that lacks any.
    pub fn programme(sport: Sport, seed: u64, venue: &Venue, playbook: &Playbook) -> Self {
        let write = match sport {
            Sport::Football => football::write,
            Sport::Basketball => basketball::write,
            Sport::Concert => concert::write,
            _ => return builtin::nine_innings(seed),
        };
        let mut programme = Programme {
            events: Vec::new(),
            playbooks: [playbook, &Playbook::for_sport(sport)],
            venue,
            random: Rng::with_seed(seed),
            time: 0.0,
        };
        write(&mut programme);
        Self::scored(programme.events).for_sport(sport, venue)
    }
}

/// A running order that is being written.
struct Programme<'a> {
    events: Vec<GameEvent>,
    /// The one that was given, and the sport's own.
    playbooks: [&'a Playbook; 2],
    venue: &'a Venue,
    random: Rng,
    /// How far it has got.
    time: f64,
}

impl Programme<'_> {
    /// Moves on by so many seconds, and adds an event there.
    fn then(&mut self, seconds: f64, name: &str, team: Team) -> &mut GameEvent {
        self.time += seconds;
        self.aside(0.0, name, team)
    }

    /// Adds an event so many seconds on, and stays where it is.
    fn aside(&mut self, seconds: f64, name: &str, team: Team) -> &mut GameEvent {
        let named = |playbook| GameEvent::named(self.time + seconds, name, team, playbook);
        let event = self.playbooks.into_iter().find_map(named);
        self.events.push_mut(event.expect("a test plays every programme"))
    }

    fn chant(&mut self, delay: f64, team: Team, tempo: f64, seconds: f32) -> &mut GameEvent {
        let chant = self.aside(delay, "chant", team);
        (chant.value, chant.seconds) = (tempo, Some(seconds));
        chant
    }

    /// A break of the playbook's share and length.
    fn interval(&mut self) {
        let seconds = self.then(0.0, "interval", Team::Neutral).seconds;
        self.time += f64::from(seconds.unwrap_or_default());
    }

    fn between(&mut self, [least, most]: [f64; 2]) -> f64 {
        least + (most - least) * self.random.f64()
    }

    fn chance(&mut self, share: f64) -> bool {
        self.random.f64() < share
    }

    fn sections(&self, is_wanted: impl Fn(&Section) -> bool) -> Vec<SectionId> {
        let all = (0..).map(SectionId).zip(&self.venue.sections);
        all.filter(|(_, section)| is_wanted(section)).map(|(id, _)| id).collect()
    }
}
