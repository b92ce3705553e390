//! Lays plays out in time: the pace of a game that comes with no clock.

use stadium_controller::Team;

use super::{Game, GameEvent, Kind, Scoreboard};

const FIRST_PITCH_SECONDS: f64 = 2.0;
const BETWEEN_PITCHES_SECONDS: f64 = 11.0;
const BETWEEN_INNINGS_SECONDS: f64 = 90.0;
/// From the pitch until the crowd knows: the umpire's call, and how a ball in play will end.
const CALL_SECONDS: f64 = 0.7;
const IN_PLAY_SECONDS: f64 = 1.6;
/// From the play until a runner crosses the plate.
const RUN_SECONDS: f64 = 4.0;
/// From this inning on, a threat in a game within two runs is a pinch.
const LATE_INNING: u32 = 7;

/// How a play ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// None for a walk, a steal and the like.
    pub kind: Option<Kind>,
    pub runs: u32,
    pub outs: u32,
    pub bases: [bool; 3],
    /// Whether the batter's turn is over.
    pub batter_done: bool,
}

pub struct Script {
    events: Vec<GameEvent>,
    opening: Scoreboard,
    pub board: Scoreboard,
    /// When the next pitch is thrown.
    pub time: f64,
}

impl Script {
    pub fn new(opening: Scoreboard) -> Self {
        Self { events: Vec::new(), opening, board: opening, time: FIRST_PITCH_SECONDS }
    }

    /// Adds an event this long after [`Self::time`], which leaves the board as it is now.
    pub fn add(&mut self, delay: f64, kind: Kind, team: Team) -> &mut GameEvent {
        self.events.push_mut(GameEvent {
            after: self.board,
            ..GameEvent::new(self.time + delay, kind, team)
        })
    }

    /// A pitch and its call, after which the turn goes on.
    pub fn pitch(&mut self, call: Kind) {
        self.add(0.0, Kind::Pitch, Team::Neutral);
        let team = self.gainer(call);
        self.board = self.board.after(&GameEvent::new(0.0, call, team));
        self.add(CALL_SECONDS, call, team);
        self.time += BETWEEN_PITCHES_SECONDS;
    }

    /// A play, on a pitch of its own or between pitches.
    pub fn play(&mut self, pitched: bool, outcome: Outcome) {
        let (before, batting) = (self.board, self.board.batting);
        if pitched {
            self.add(0.0, Kind::Pitch, Team::Neutral);
        }
        self.board.bases = outcome.bases;
        self.board.outs = (before.outs + outcome.outs).min(3);
        if outcome.batter_done {
            (self.board.balls, self.board.strikes) = (0, 0);
        }
        let mut delay = if matches!(outcome.kind, Some(Kind::Strikeout) | None) {
            CALL_SECONDS
        } else {
            IN_PLAY_SECONDS
        };
        let kind = outcome.kind.or(pitched.then_some(Kind::Ball));
        if let Some(kind) = kind.filter(|&kind| kind != Kind::HomeRun) {
            self.add(delay, kind, self.gainer(kind));
            delay += RUN_SECONDS;
        }
        if outcome.runs > 0 {
            self.board.add_runs(batting, outcome.runs);
            let kind = kind.filter(|&kind| kind == Kind::HomeRun).unwrap_or(Kind::Run);
            self.add(delay, kind, batting).value = outcome.runs.into();
            delay += if kind == Kind::HomeRun { 16.0 } else { 6.0 };
        }
        if self.board.has_runner_in_scoring_position()
            && !before.has_runner_in_scoring_position()
            && self.board.outs < 3
        {
            let tight = self.board.inning >= LATE_INNING
                && self.board.runs[0].abs_diff(self.board.runs[1]) <= 2;
            self.add(delay, if tight { Kind::Pinch } else { Kind::Chance }, batting);
        }
        self.time += delay + BETWEEN_PITCHES_SECONDS * 0.7;
    }

    /// Changes sides, unless this half of this inning is the one being played.
    pub fn begin_half(&mut self, inning: u32, batting: Team) {
        if (self.board.inning, self.board.batting) != (inning, batting) {
            self.board = self.board.new_half(inning, batting);
            self.add(0.0, Kind::InningChange, Team::Neutral);
            self.time += BETWEEN_INNINGS_SECONDS;
        }
    }

    pub fn finish(mut self) -> Game {
        self.add(0.0, Kind::GameEnd, self.board.leader());
        self.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        Game::of(self.events, self.opening)
    }

    fn gainer(&self, kind: Kind) -> Team {
        match kind {
            Kind::Strike | Kind::Out | Kind::Strikeout => self.board.batting.opponent(),
            Kind::Foul => Team::Neutral,
            _ => self.board.batting,
        }
    }
}
