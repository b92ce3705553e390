//! A playbook as a TOML file. The manual's page on playbooks gives the format.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use serde::Deserialize;
use toml::Spanned;

use super::check::Part;
use super::{Brought, Interval, Look, Placards, Play, Playbook, Reaction, Sound, Stake, situation};
use crate::catalogue::{Age, Catalogue, Posture};
use crate::gaze::GazeTarget;

const VERSION: i64 = 1;
const MOST_MISTAKES: usize = 100;
/// Of rows times situations. A few lines could otherwise ask for billions.
const MOST_REACTIONS: usize = 10_000;

/// One thing that is wrong with a playbook's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Mistake {
    /// Counted from 1. None where the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

/// Why a playbook's file was refused. It prints a line for each mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaybookError {
    /// The file, unless only its text was given.
    pub path: Option<PathBuf>,
    /// Up to 100, in order. A file that is not of the right shape has only its first.
    pub mistakes: Vec<Mistake>,
}

impl fmt::Display for PlaybookError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let file = self.path.as_ref().map_or(String::new(), |it| format!("{}: ", it.display()));
        let lines = self.mistakes.iter().map(|Mistake { line, cause }| match line {
            Some(line) => format!("{file}line {line}: {cause}"),
            None => format!("{file}{cause}"),
        });
        out.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

impl std::error::Error for PlaybookError {}

impl From<Mistake> for PlaybookError {
    fn from(mistake: Mistake) -> Self {
        Self { path: None, mistakes: vec![mistake] }
    }
}

impl Playbook {
    /// Reads the text of a playbook's file, and checks it against the catalogue that it is to run on.
    pub fn parse(text: &str, catalogue: &Catalogue) -> Result<Self, PlaybookError> {
        let (playbook, places) = parse(text)?;
        let found = playbook.mistakes(catalogue, MOST_MISTAKES);
        let mistakes = found.iter().map(|(part, error)| Mistake {
            line: places.get(part).map(|&byte| line_at(text, byte)),
            cause: error.to_string(),
        });
        let mut mistakes = Vec::from_iter(mistakes);
        mistakes.sort();
        // A row that serves several situations has its mistake in each.
        mistakes.dedup();
        if mistakes.is_empty() { Ok(playbook) } else { Err(PlaybookError { path: None, mistakes }) }
    }

    /// Like [`Self::parse`], from a file.
    #[cfg(feature = "files")]
    pub fn read(
        path: impl AsRef<std::path::Path>,
        catalogue: &Catalogue,
    ) -> Result<Self, PlaybookError> {
        let unreadable = |it: stadium_table::Error| {
            Mistake { line: it.line, cause: it.problem.to_string() }.into()
        };
        let text = stadium_table::read_toml(path.as_ref()).map_err(unreadable);
        text.and_then(|text| Self::parse(&text, catalogue))
            .map_err(|error| PlaybookError { path: Some(path.as_ref().to_owned()), ..error })
    }
}

/// A table whose keys are names.
type Named<T> = BTreeMap<Spanned<String>, T>;

#[derive(Deserialize)]
struct Versioned {
    version: Spanned<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: i64,
    rain_gear: Option<Spanned<String>>,
    interval: Option<Spanned<IntervalEntry>>,
    #[serde(default)]
    props: Named<[f32; 3]>,
    #[serde(default)]
    placards: Named<Vec<String>>,
    #[serde(default)]
    plays: Named<PlayEntry>,
    reactions: Vec<Reactions>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct IntervalEntry {
    share: f32,
    seconds: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlayEntry {
    excitement: f32,
    share: Option<[f32; 3]>,
    delay: Option<[f32; 2]>,
    #[serde(default)]
    points: u32,
    tempo: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reactions {
    to: Spanned<Vec<String>>,
    stake: Option<Stake>,
    seconds: Option<Spanned<[f32; 2]>>,
    rows: Vec<Spanned<Row>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    weight: Option<f32>,
    sit: Option<String>,
    stand: Option<String>,
    #[serde(default)]
    already: bool,
    face: Option<String>,
    #[serde(default)]
    ages: Vec<AgeName>,
    excitement: Option<[f32; 2]>,
    placard: Option<String>,
    look: Option<LookName>,
    #[serde(default)]
    loudness: f32,
    #[serde(default)]
    sounds: Vec<Sound>,
    then: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum AgeName {
    Child,
    Teen,
    Adult,
    Older,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LookName {
    Game,
    Ball,
    Player,
    Stage,
    Aside,
    Around,
    Left,
    Right,
}

/// Returns the playbook unchecked, and the byte at which each of its parts starts.
pub fn parse(text: &str) -> Result<(Playbook, BTreeMap<Part, usize>), Mistake> {
    let mistake = |span: Range<usize>, cause: &str| Mistake {
        line: Some(line_at(text, span.start)),
        cause: cause.trim_end().to_owned(),
    };
    let malformed =
        |error: toml::de::Error| mistake(error.span().unwrap_or_default(), error.message());
    let Versioned { version } = toml::from_str(text).map_err(malformed)?;
    if *version.get_ref() != VERSION {
        let cause = format!(
            "this is version {} of the format, and only version {VERSION} can be read",
            version.get_ref()
        );
        return Err(mistake(version.span(), &cause));
    }
    let file: File = toml::from_str(text).map_err(malformed)?;
    let (mut playbook, mut places) = (Playbook::default(), BTreeMap::new());

    for (at, name, entry) in in_order(file.plays) {
        let is_plain = |it: char| it.is_lowercase() || it.is_numeric() || it == '_';
        if name.is_empty() || !name.chars().all(is_plain) || situation::ALL.contains(&&*name) {
            let taken = situation::ALL.join(", ");
            let cause = format!(
                "`{name}` cannot name a play: use lower case, digits and _, and none of {taken}"
            );
            return Err(mistake(at..at, &cause));
        }
        places.insert(Part::Play(playbook.plays.len()), at);
        let usual = Play::new(name, entry.excitement);
        let (share, delay) =
            (entry.share.unwrap_or(usual.share), entry.delay.unwrap_or(usual.delay));
        let PlayEntry { points, tempo, .. } = entry;
        playbook.plays.push(Play { share, delay, points, tempo, ..usual });
    }
    for (at, prop, share) in in_order(file.props) {
        places.insert(Part::Brought(playbook.brought.len()), at);
        playbook.brought.push(Brought { prop, share });
    }
    for (at, kind, slogans) in in_order(file.placards) {
        places.insert(Part::Placards(playbook.placards.len()), at);
        playbook.placards.push(Placards { kind, slogans });
    }
    if let Some(prop) = file.rain_gear {
        places.insert(Part::RainGear, prop.span().start);
        playbook.rain_gear = Some(prop.into_inner());
    }
    if let Some(entry) = file.interval {
        places.insert(Part::Interval, entry.span().start);
        playbook.interval = Interval::new(entry.get_ref().share, entry.get_ref().seconds);
    }
    for group in &file.reactions {
        if group.to.get_ref().is_empty() {
            return Err(mistake(group.to.span(), "`to` must name a play or a situation"));
        }
        for (situation, row) in
            group.to.get_ref().iter().flat_map(|it| group.rows.iter().map(move |row| (it, row)))
        {
            let index = playbook.reactions.len();
            if index == MOST_REACTIONS {
                return Err(mistake(
                    row.span(),
                    &format!(
                        "the limit is {MOST_REACTIONS} rows, counted once for each name in `to`"
                    ),
                ));
            }
            let reaction = row.get_ref().reaction(situation, group);
            playbook.reactions.push(reaction.map_err(|cause| mistake(row.span(), cause))?);
            places.insert(Part::Situation(index), group.to.span().start);
            places.insert(Part::Reaction(index), row.span().start);
            places.extend(group.seconds.iter().map(|it| (Part::Length(index), it.span().start)));
        }
    }
    Ok((playbook, places))
}

impl Row {
    fn reaction(&self, situation: &str, group: &Reactions) -> Result<Reaction, &'static str> {
        let (posture, mood) = match (&self.sit, &self.stand) {
            (Some(mood), None) => (Posture::Seated, mood),
            (None, Some(mood)) => (Posture::Standing, mood),
            _ => return Err("a row needs either `sit` or `stand`, with the mood of its motion"),
        };
        if self.excitement.is_some_and(|[least, most]| least > most) {
            return Err("`excitement` needs its lower end first");
        }
        let face = self.face.as_deref().unwrap_or("neutral");
        let usual = Reaction::new(situation, self.weight.unwrap_or(1.0), posture, mood, face);
        let look = match self.look.unwrap_or(LookName::Game) {
            LookName::Game => Look::Game,
            LookName::Ball => Look::At(GazeTarget::Ball),
            LookName::Player => Look::At(GazeTarget::Player),
            LookName::Stage => Look::At(GazeTarget::Stage),
            LookName::Aside => Look::At(GazeTarget::Aside),
            LookName::Around => Look::Around,
            LookName::Left => Look::Left,
            LookName::Right => Look::Right,
        };
        Ok(Reaction {
            stake: group.stake,
            already: self.already,
            ages: self.ages.iter().map(|&age| Age::ALL[age as usize]).collect(),
            excitement: self.excitement.unwrap_or(usual.excitement),
            placard: self.placard.clone(),
            look,
            loudness: self.loudness,
            sounds: self.sounds.clone(),
            seconds: group.seconds.as_ref().map_or(usual.seconds, |it| *it.get_ref()),
            then: self.then.clone(),
            ..usual
        })
    }
}

/// The entries as the file has them, each with the byte at which it starts.
fn in_order<T>(table: Named<T>) -> Vec<(usize, String, T)> {
    let mut entries = Vec::from_iter(
        table.into_iter().map(|(name, it)| (name.span().start, name.into_inner(), it)),
    );
    entries.sort_by_key(|entry| entry.0);
    entries
}

fn line_at(text: &str, byte: usize) -> usize {
    1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count()
}
