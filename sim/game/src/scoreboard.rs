//! The state of the game, and how much an event matters in it.

use std::cmp::Ordering;

use stadium_controller::Team;
use stadium_scenery::ballpark::{Progress, Score};

use super::{GameEvent, Kind};

/// The state of a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scoreboard {
    /// Home, then away.
    pub runs: [u32; 2],
    /// From 1.
    pub inning: u32,
    /// Who is at bat.
    pub batting: Team,
    /// Who bats in the top half of each inning.
    pub bats_first: Team,
    /// Of this turn at bat.
    pub balls: u32,
    /// Of this turn at bat.
    pub strikes: u32,
    /// Of this half inning.
    pub outs: u32,
    /// Whether first, second and third are taken.
    pub bases: [bool; 3],
}

impl Default for Scoreboard {
    fn default() -> Self {
        Self::opening(Team::Away)
    }
}

impl Scoreboard {
    /// Before the first pitch.
    pub fn opening(bats_first: Team) -> Self {
        Self {
            runs: [0; 2],
            inning: 1,
            batting: bats_first,
            bats_first,
            balls: 0,
            strikes: 0,
            outs: 0,
            bases: [false; 3],
        }
    }

    /// The same game at the start of another half inning.
    pub(crate) fn new_half(self, inning: u32, batting: Team) -> Self {
        Self { runs: self.runs, inning, batting, ..Self::opening(self.bats_first) }
    }

    /// Whether this is the second half of the inning.
    pub fn is_bottom(&self) -> bool {
        self.batting != self.bats_first
    }

    /// What a ballpark's scoreboard shows of it.
    pub fn score(&self) -> Score {
        let Self { runs, bats_first, inning, balls, strikes, outs, .. } = *self;
        let (is_bottom, count) = (self.is_bottom(), [balls, strikes, outs]);
        Score { points: runs, progress: Progress::Inning { bats_first, inning, is_bottom, count } }
    }

    /// As much of the state after an event as the event alone tells.
    pub(crate) fn after(mut self, event: &GameEvent) -> Self {
        self.add_runs(event.team, event.runs());
        match event.kind {
            Kind::Ball => self.balls = (self.balls + 1).min(3),
            Kind::Strike | Kind::Foul => self.strikes = (self.strikes + 1).min(2),
            Kind::Hit => self.bases = [true, self.bases[0], self.bases[1]],
            Kind::HomeRun => self.bases = [false; 3],
            Kind::Out | Kind::Strikeout => self.outs = (self.outs + 1).min(3),
            Kind::InningChange => {
                let inning = self.inning + u32::from(self.is_bottom());
                self = self.new_half(inning, self.batting.opponent());
            }
            _ => {}
        }
        if matches!(event.kind, Kind::Hit | Kind::HomeRun | Kind::Out | Kind::Strikeout) {
            (self.balls, self.strikes) = (0, 0);
        }
        if matches!(event.kind, Kind::Hit | Kind::HomeRun | Kind::Run)
            && event.team != Team::Neutral
        {
            self.batting = event.team;
        }
        self
    }

    pub(crate) fn add_runs(&mut self, team: Team, runs: u32) {
        if let Some(total) = self.runs.get_mut(team as usize) {
            *total = total.saturating_add(runs);
        }
    }

    pub(crate) fn leader(&self) -> Team {
        match self.runs[0].cmp(&self.runs[1]) {
            Ordering::Greater => Team::Home,
            Ordering::Less => Team::Away,
            Ordering::Equal => Team::Neutral,
        }
    }

    pub(crate) fn has_runner_in_scoring_position(&self) -> bool {
        self.bases[1] || self.bases[2]
    }

    /// How much an event matters now: 1 at the start of a game, more when it is close and late,
    /// with runners on or with several runs, and less in a rout.
    pub fn importance(&self, event: &GameEvent) -> f32 {
        let closeness = 1.0 / (1.0 + self.runs[0].abs_diff(self.runs[1]) as f32 / 3.0);
        let lateness = (self.inning.clamp(1, 9) - 1) as f32 / 8.0;
        let runners = self.bases.iter().filter(|&&taken| taken).count() as f32;
        let runs = if event.kind == Kind::Play { 1 } else { event.runs() };
        let further_runs = runs.clamp(1, 4) as f32 - 1.0;
        0.65 + closeness * (0.35 + 0.5 * lateness + 0.08 * runners) + 0.1 * further_runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hit_matters_most_when_the_game_is_close_and_late_with_runners_on() {
        let hit = GameEvent::new(0.0, Kind::Hit, Team::Home);
        let early = Scoreboard::default();
        let late = Scoreboard { inning: 9, ..early };
        let loaded = Scoreboard { bases: [true; 3], ..late };
        let rout = Scoreboard { runs: [12, 0], ..late };
        assert!(
            [rout, early, late, loaded]
                .map(|board| board.importance(&hit))
                .is_sorted_by(|a, b| a < b)
        );
    }
}
