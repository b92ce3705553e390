//! What happens on the field, and when.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use stadium_controller::Team;
use stadium_table::read_text;

use crate::{GameEvent, Kind, Scoreboard, builtin, events_file, retrosheet};

/// Sums of steps miss a round time by far less than this.
pub const ROUNDING_SECONDS: f64 = 1e-6;

/// Why a game could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read as text.
    #[error(transparent)]
    Text(#[from] stadium_table::Error),
    /// Its contents are wrong.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong, after the line if the fault has one.
        cause: String,
    },
}

/// A list of events in order of time, and how far it has been played.
#[derive(Debug)]
pub struct Game {
    pub(crate) events: Vec<GameEvent>,
    pub(crate) played: usize,
    /// The scoreboard before the first event.
    pub(crate) opening: Scoreboard,
}

impl Game {
    /// Nine seeded innings.
    pub fn builtin(seed: u64) -> Self {
        builtin::nine_innings(seed)
    }

    /// Reads an events CSV or a Retrosheet event file, of which `game` picks one game. Returns
    /// it with every file that was opened.
    pub fn read(path: &Path, game: Option<&str>) -> Result<(Self, Vec<PathBuf>), ReadError> {
        let text = read_text(path)?;
        let read = || {
            if retrosheet::is_event_file(&text) {
                return Ok((retrosheet::read(&text, game)?, Vec::new()));
            }
            ensure!(game.is_none(), "--game picks from a Retrosheet file, and this is not one");
            events_file::read(&text, path)
        };
        let (game, mut files) = read().map_err(|cause| ReadError::Malformed {
            path: path.to_owned(),
            cause: format!("{cause:#}"),
        })?;
        files.push(path.to_owned());
        Ok((game, files))
    }

    /// The next event that is due by `time`, with the scoreboard just before it.
    pub fn next_due(&mut self, time: f64) -> Option<(&GameEvent, Scoreboard)> {
        let before = self.scoreboard();
        let event = self.events.get(self.played).filter(|event| event.time <= time)?;
        self.played += 1;
        Some((event, before))
    }

    /// Makes something happen next, outside the script. Its runs stay on the board.
    pub fn interject(&mut self, time: f64, kind: Kind, team: Team) {
        let mut event = GameEvent::new(time, kind, team);
        event.after = self.scoreboard().after(&event);
        for later in &mut self.events[self.played..] {
            later.after.add_runs(team, event.runs());
        }
        let place = self.events.partition_point(|other| other.time <= time).max(self.played);
        self.events.insert(place, event);
    }

    /// The state after the events that have been played.
    pub fn scoreboard(&self) -> Scoreboard {
        self.before(self.played)
    }

    /// The state at a time, whether or not the game has been played that far.
    pub fn scoreboard_at(&self, time: f64) -> Scoreboard {
        self.before(self.events.partition_point(|event| event.time <= time + ROUNDING_SECONDS))
    }

    /// Every event, in order of time.
    pub fn events(&self) -> &[GameEvent] {
        &self.events
    }

    /// How often each kind of event has happened so far.
    pub fn counts(&self) -> BTreeMap<&'static str, usize> {
        let count =
            |kind| self.events[..self.played].iter().filter(|event| event.kind == kind).count();
        Kind::ALL.into_iter().map(|kind| (kind.name(), count(kind))).collect()
    }

    /// Whether the script has this kind of event at any time.
    pub fn has(&self, kind: Kind) -> bool {
        self.events.iter().any(|event| event.kind == kind)
    }

    /// The scoreboard before the event at this index.
    pub(crate) fn before(&self, index: usize) -> Scoreboard {
        index.checked_sub(1).map_or(self.opening, |last| self.events[last].after)
    }
}
