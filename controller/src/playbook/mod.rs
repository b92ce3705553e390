//! What can happen and how people react to it: plain data, from a file or from code.

mod check;
mod file;

use std::sync::Arc;

pub use self::file::{Mistake, PlaybookError};
use crate::catalogue::{Age, Catalogue, Pattern, Posture, Team};
use crate::gaze::GazeTarget;
use crate::lock::Mutex;
use crate::sport::Sport;

/// The built-in playbooks that have been asked for, by sport.
static PARSED: Mutex<[Option<Arc<Playbook>>; Sport::ALL.len()]> =
    Mutex::new([const { None }; Sport::ALL.len()]);

/// The situations that the controller itself puts people in. Any other name in a
/// [`Reaction::situation`] is a [`Play`], or follows another reaction.
pub mod situation {
    /// Nothing to react to. Every model needs a seated reaction to this, for every side.
    pub const CALM: &str = "calm";
    /// The person's side is singing.
    pub const CHANT: &str = "chant";
    /// Rain has begun.
    pub const RAIN: &str = "rain";
    /// The wave has reached the person.
    pub const WAVE: &str = "wave";
    /// The person is part of a card stunt.
    pub const CARDS: &str = "cards";

    pub(crate) const ALL: [&str; 5] = [CALM, CHANT, RAIN, WAVE, CARDS];
}

/// What an event means to a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    /// Their side gains by it.
    Gains,
    /// The other side does.
    Loses,
    /// They have no side, or the event has none.
    Indifferent,
}

impl Stake {
    /// Every stake, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Gains, Self::Loses, Self::Indifferent];

    /// What an event that favours one team means to a supporter of `supporter`.
    pub fn of(supporter: Team, favoured: Team) -> Self {
        match (supporter, favoured) {
            (Team::Neutral, _) | (_, Team::Neutral) => Self::Indifferent,
            _ if supporter == favoured => Self::Gains,
            _ => Self::Loses,
        }
    }
}

/// Where a person looks during a reaction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// At one of the gaze targets, by their own attention.
    #[default]
    Game,
    /// At this target.
    At(GazeTarget),
    /// Anywhere but the game.
    Around,
    /// At the companion on their left. Only those who have one pick the reaction.
    Left,
    /// At the companion on their right, likewise.
    Right,
}

/// A kind of noise, for a host that mixes a crowd's sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    /// Shouts of joy.
    Cheer,
    /// Sounds of dismay.
    Groan,
    /// Boos and whistles.
    Boo,
    /// Hands, or props that are beaten.
    Clap,
    /// Singing.
    Chant,
}

impl Sound {
    /// Every kind, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Cheer, Self::Groan, Self::Boo, Self::Clap, Self::Chant];
}

/// A kind of event on the field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// The name that events and reactions use.
    pub name: String,
    /// How much it excites those who gain by it, from 0 to 1.
    /// A play interrupts the reaction to one that is no more exciting.
    pub excitement: f32,
    /// The share of people, by [`Stake`], who show a reaction at ordinary importance.
    pub share: [f32; 3],
    /// The shortest and longest delay before they do, in seconds. It is never under 0.12.
    pub delay: [f32; 2],
    /// What it adds to its side's score. The crowd itself keeps none.
    pub points: u32,
    /// The beats a minute of a chant that everyone takes up with it, or 0 if it ends one. As with
    /// `points`, this is for whoever runs the game, who posts [the chant](crate::Event::chant).
    pub tempo: Option<f32>,
}

impl Play {
    /// A play that most people react to, within about a second and a half.
    pub fn new(name: impl Into<String>, excitement: f32) -> Self {
        Self {
            name: name.into(),
            excitement,
            share: [0.9, 0.6, 0.5],
            delay: [0.15, 1.5],
            points: 0,
            tempo: None,
        }
    }
}

/// One thing that people may do in a situation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// The name of a [`Play`], of one of the [`situation`]s, or of another reaction's `then`.
    pub situation: String,
    /// Only for people with this stake in it.
    pub stake: Option<Stake>,
    /// Only for these ages. Empty means all.
    pub ages: Vec<Age>,
    /// Only for people whose excitement is in this range.
    pub excitement: [f32; 2],
    /// How likely it is beside the other reactions that are open to the person.
    pub weight: f32,
    /// With `mood`, picks the motions. A row for built-in motions that the catalogue lacks is
    /// passed over.
    /// A motion that plays once is open only to those who are in this posture already.
    pub posture: Posture,
    /// Whether it is open only to those who are in that posture already, and so starts at once.
    pub already: bool,
    /// See [`Motion::mood`](crate::catalogue::Motion::mood).
    pub mood: String,
    /// The face's name. A built-in face that the catalogue lacks is the face at rest.
    pub face: String,
    /// The kind of placard art to switch to.
    pub placard: Option<String>,
    /// Where the head turns.
    pub look: Look,
    /// The noise that it makes, from 0 to 1. Someone who is ordered to play one of its motions
    /// makes it too.
    pub loudness: f32,
    /// What that noise is. With none it is only a murmur.
    pub sounds: Vec<Sound>,
    /// The shortest and longest time that a looping motion lasts, in seconds.
    pub seconds: [f32; 2],
    /// The situation that follows, if not calm.
    pub then: Option<String>,
}

impl Reaction {
    /// A silent reaction of a few seconds, open to everyone.
    pub fn new(situation: &str, weight: f32, posture: Posture, mood: &str, face: &str) -> Self {
        Self {
            situation: situation.to_owned(),
            stake: None,
            ages: Vec::new(),
            excitement: [0.0, 1.0],
            weight,
            posture,
            already: false,
            mood: mood.to_owned(),
            face: face.to_owned(),
            placard: None,
            look: Look::Game,
            loudness: 0.0,
            sounds: Vec::new(),
            seconds: [2.0, 4.0],
            then: None,
        }
    }
}

/// A prop that only some people bring. A prop that is not listed is always at hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brought {
    /// The prop's name in the catalogue.
    pub prop: String,
    /// The share who bring it, of those whose model has it: in cheering sections, among other
    /// fans, and among neutrals.
    pub share: [f32; 3],
}

impl Brought {
    /// A prop that these shares of people bring.
    pub fn new(prop: impl Into<String>, share: [f32; 3]) -> Self {
        Self { prop: prop.into(), share }
    }
}

/// A kind of placard, and what it says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placards {
    /// What [`Reaction::placard`] and [`Pattern::placard`] call it.
    pub kind: String,
    /// A `*` stands for the team's short name.
    pub slogans: Vec<String>,
}

/// A break in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The share of the crowd that leaves its seats, up to a half.
    pub share: f32,
    /// How long it lasts, up to two hours. People are back by then. With none, they take their time.
    pub seconds: Option<f32>,
}

impl Interval {
    /// One of this share and length.
    pub fn new(share: f32, seconds: Option<f32>) -> Self {
        Self { share, seconds }
    }
}

impl Default for Interval {
    fn default() -> Self {
        Self::new(0.034, None)
    }
}

/// The events of a sport or a show, and the table of reactions to them.
///
/// Every mood, face, placard and prop that it names must be in the crowd's catalogue or in
/// [`Catalogue::builtin`](crate::Catalogue::builtin), and something must lead to every situation.
/// If not, building the crowd fails with [`Error::UnknownName`](crate::Error::UnknownName).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Playbook {
    /// What can happen on the field.
    pub plays: Vec<Play>,
    /// What people do about it.
    pub reactions: Vec<Reaction>,
    /// Who has which props with them.
    pub brought: Vec<Brought>,
    /// The prop that people put on in the rain.
    pub rain_gear: Option<String>,
    /// What people hold up. [`Self::patterns`] makes a catalogue's rows of them.
    pub placards: Vec<Placards>,
    /// What [`Event::Interval`](crate::Event::Interval) stands for.
    pub interval: Interval,
}

impl Playbook {
    /// The file of [`Self::baseball`].
    pub const BASEBALL: &str = include_str!("../../playbooks/baseball.toml");

    /// Baseball, for the moods of the built-in motions.
    pub fn baseball() -> Self {
        Self::for_sport(Sport::Baseball)
    }

    /// The built-in playbook of a sport, for the moods of that sport's catalogue.
    pub fn for_sport(sport: Sport) -> Self {
        Arc::unwrap_or_clone(Self::builtin(sport))
    }

    /// The file of [`Self::for_sport`].
    pub const fn file_for(sport: Sport) -> &'static str {
        match sport {
            Sport::Baseball => Self::BASEBALL,
            Sport::Football => include_str!("../../playbooks/football.toml"),
            Sport::Basketball => include_str!("../../playbooks/basketball.toml"),
            Sport::Concert => include_str!("../../playbooks/concert.toml"),
        }
    }

    fn builtin(sport: Sport) -> Arc<Self> {
        let parse = || Arc::new(file::parse(Self::file_for(sport)).expect("a test reads it").0);
        Arc::clone(PARSED.lock()[sport as usize].get_or_insert_with(parse))
    }

    /// Frees the parsed copies of the built-in playbooks, which a library that is unloaded would
    /// leak. They are parsed again when they are next needed.
    pub fn clear_cache() {
        *PARSED.lock() = Default::default();
    }

    /// The play of this name.
    pub fn play(&self, name: &str) -> Option<&Play> {
        self.plays.iter().find(|play| play.name == name)
    }

    /// A pattern for each team and slogan, to be a catalogue's.
    pub fn patterns(&self) -> Vec<Pattern> {
        let kinds = self.placards.iter().flat_map(|it| it.slogans.iter().map(|_| &it.kind));
        let of_team = |team| kinds.clone().map(move |kind| Pattern::new(team, kind));
        Team::ALL.into_iter().flat_map(of_team).collect()
    }

    /// Puts its placards in place of a catalogue's, unless it has none.
    pub fn replace_placards(&self, catalogue: &mut Catalogue) {
        if !self.placards.is_empty() {
            catalogue.patterns = self.patterns();
        }
    }
}
