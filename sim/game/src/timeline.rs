//! What happens on the field, and when.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use fastrand::Rng;
use glam::Vec3;
use stadium_controller::venue::{SectionId, Venue};
use stadium_controller::{CardPicture, Playbook, Sport, Team};
use stadium_table::read_text;

use crate::ball_path::BallPath;
use crate::choreography::Choreography;
use crate::{GameEvent, Kind, Scoreboard, builtin, events_file, retrosheet};

/// Sums of steps miss a round time by far less than this.
pub const ROUNDING_SECONDS: f64 = 1e-6;

/// Basketball's plays that are never for everyone.
const LOCAL_PLAYS: [&str; 2] = ["free_throw", "t_shirt"];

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
    ball_path: BallPath,
    pub(crate) sport: Sport,
    pub(crate) choreography: Option<Choreography>,
    /// Where one of [`LOCAL_PLAYS`] goes if it has no sections: a basketball arena's lowest deck.
    nearest_sections: Vec<SectionId>,
}

impl Game {
    pub(crate) fn of(events: Vec<GameEvent>, opening: Scoreboard) -> Self {
        let (ball_path, sport) = (BallPath::of(&events), Sport::Baseball);
        Self {
            events,
            played: 0,
            opening,
            ball_path,
            sport,
            choreography: None,
            nearest_sections: Vec::new(),
        }
    }

    /// Puts events in order, and keeps the score through them.
    pub(crate) fn scored(mut events: Vec<GameEvent>) -> Self {
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut board = Scoreboard::default();
        for event in &mut events {
            if (event.kind, event.team) == (Kind::GameEnd, Team::Neutral) {
                event.team = board.leader();
            }
            board = board.after(event);
            event.after = board;
        }
        Self::of(events, Scoreboard::default())
    }

    /// The same events as a game of this sport, whose players act them out if the venue has
    /// [its surface](crate::lay_surface). A game that is read is baseball until then.
    pub fn for_sport(self, sport: Sport, venue: &Venue) -> Self {
        let lowest = (0..).map(SectionId).zip(&venue.sections).filter(|(_, it)| it.level == 0);
        let nearest_sections = lowest.map(|(id, _)| id).filter(|_| sport == Sport::Basketball);
        let mut game = Self {
            sport,
            choreography: Choreography::new(sport, venue),
            nearest_sections: nearest_sections.collect(),
            ..self
        };
        game.choreograph();
        game
    }

    fn choreograph(&mut self) {
        if let Some(choreography) = &mut self.choreography {
            choreography.follow(&mut self.events);
        }
        let is_lost =
            |it: &&mut GameEvent| it.sections.is_empty() && LOCAL_PLAYS.contains(&&*it.name);
        for event in self.events.iter_mut().filter(is_lost) {
            let section = Rng::with_seed(event.time.to_bits()).choice(&self.nearest_sections);
            event.sections.extend(section);
        }
    }

    /// Who plays it.
    pub fn sport(&self) -> Sport {
        self.sport
    }

    /// Gives a picture to each card stunt that has none.
    pub fn set_cards(&mut self, picture: &CardPicture) {
        for event in self.events.iter_mut().filter(|event| event.kind == Kind::Cards) {
            event.picture.get_or_insert_with(|| picture.clone());
        }
    }

    /// Nine seeded innings.
    pub fn builtin(seed: u64) -> Self {
        builtin::nine_innings(seed)
    }

    /// Reads an events CSV or a Retrosheet event file, of which `game` picks one game. Returns
    /// it with every file that was opened. Its plays must be the playbook's, and its sections and
    /// exits the venue's.
    pub fn read(
        path: &Path,
        game: Option<&str>,
        playbook: &Playbook,
        venue: &Venue,
    ) -> Result<(Self, Vec<PathBuf>), ReadError> {
        let text = read_text(path)?;
        let read = || {
            if retrosheet::is_event_file(&text) {
                let game = retrosheet::read(&text, game)?;
                if let Some(play) = game.play_missing_from(playbook) {
                    bail!("the game has the play `{play}`, which the playbook lacks");
                }
                return Ok((game, Vec::new()));
            }
            ensure!(game.is_none(), "--game picks from a Retrosheet file, and this is not one");
            events_file::read(&text, path, (playbook, venue))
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
    pub fn interject(&mut self, mut event: GameEvent) {
        let GameEvent { time, team, .. } = event;
        event.after = self.scoreboard().after(&event);
        for later in &mut self.events[self.played..] {
            later.after.add_runs(team, event.runs());
        }
        let place = self.events.partition_point(|other| other.time <= time).max(self.played);
        self.events.insert(place, event);
        self.choreograph();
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

    /// How often each of a playbook's events has happened so far.
    pub fn counts(&self, playbook: &Playbook) -> BTreeMap<String, usize> {
        let mut counts =
            BTreeMap::from_iter(GameEvent::names(playbook).map(|name| (name.to_owned(), 0)));
        for event in &self.events[..self.played] {
            counts.get_mut(&*event.name).into_iter().for_each(|count| *count += 1);
        }
        counts
    }

    /// The first of its plays that a crowd with this playbook would know nothing of.
    pub fn play_missing_from(&self, playbook: &Playbook) -> Option<&str> {
        let plays = self.events.iter().filter(|event| event.kind.needs_a_play());
        plays.map(|event| &*event.name).find(|name| playbook.play(name).is_none())
    }

    /// Where its `ball_to` events have the ball. None before the first.
    pub fn ball_at(&self, time: f64) -> Option<Vec3> {
        self.ball_path.at(time)
    }

    /// None on another sport's surface, and where the game's own events move the ball, since nobody
    /// could be seen to play it.
    pub(crate) fn players(&self) -> Option<&Choreography> {
        self.choreography.as_ref().filter(|it| it.has_surface && self.ball_at(f64::MAX).is_none())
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
