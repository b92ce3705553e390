//! Finds every number in a playbook that is out of range, and every name that matches nothing.
//!
//! One playbook may serve catalogues of several sizes, so a mood, face, placard or prop of any
//! built-in catalogue is no mistake even where the crowd's own catalogue lacks it.

use std::collections::BTreeSet;

use super::{Interval, Placards, Play, Playbook, Reaction, situation};
use crate::catalogue::{Catalogue, Posture};
use crate::error::{Error, in_range};
use crate::sport::Sport;

const SHARE: [f64; 2] = [0.0, 1.0];
const MOST_ROWS: f64 = 10_000.0;
/// A pattern's id is one byte, and there are three teams.
const MOST_SLOGANS: f64 = 85.0;
const LONGEST_SLOGAN: f64 = 200.0;

/// Where a mistake is. Each index is into that list of the playbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Whole,
    Play(usize),
    /// A reaction's situation, its length, and the rest of it.
    Situation(usize),
    Length(usize),
    Reaction(usize),
    Brought(usize),
    Placards(usize),
    RainGear,
    Interval,
}

type Names<'a> = BTreeSet<&'a str>;
type Outcomes = Vec<Result<(), Error>>;

impl Playbook {
    /// The first mistake that would keep a crowd of this catalogue from running on it.
    pub(crate) fn check(&self, catalogue: &Catalogue) -> Result<(), Error> {
        self.mistakes(catalogue, 1).pop().map_or(Ok(()), |(_, error)| Err(error))
    }

    pub(super) fn mistakes(&self, catalogue: &Catalogue, most: usize) -> Vec<(Part, Error)> {
        let slogans: usize = self.placards.iter().map(|it| it.slogans.len()).sum();
        let sizes = [
            ("plays", self.plays.len(), [0.0, MOST_ROWS]),
            ("reactions", self.reactions.len(), [1.0, MOST_ROWS]),
            ("slogans", slogans, [0.0, MOST_SLOGANS]),
        ];
        for (table, rows, limits) in sizes {
            if let Err(error) = in_range(format_args!("the number of {table}"), rows as f64, limits)
            {
                return vec![(Part::Whole, error)];
            }
        }

        // The sports besides baseball all have the same motions and props.
        let [baseball, shows] = [Sport::Baseball, Sport::Football].map(Catalogue::for_sport);
        let known = Known::new(self, [catalogue, &baseball, &shows]);
        let plays =
            self.plays.iter().enumerate().map(|(at, it)| (Part::Play(at), known.play(it, self)));
        let reactions = self.reactions.iter().enumerate().flat_map(|(at, row)| {
            let length = numbers(
                format_args!("the length of a reaction to `{}`", row.situation),
                &row.seconds,
                [0.05, 3600.0],
            );
            [
                (
                    Part::Situation(at),
                    vec![find("play or situation", &row.situation, &known.reached)],
                ),
                (Part::Length(at), vec![length]),
                (Part::Reaction(at), known.reaction(row)),
            ]
        });
        let brought = self.brought.iter().enumerate().map(|(at, it)| {
            let share = numbers(format_args!("the share of prop `{}`", it.prop), &it.share, SHARE);
            (Part::Brought(at), vec![find("prop", &it.prop, &known.props), share])
        });
        let placards =
            self.placards.iter().enumerate().map(|(at, it)| (Part::Placards(at), it.outcomes()));
        let rain_gear = self.rain_gear.iter().map(|it| find("prop", it, &known.props)).collect();
        let rest = [(Part::RainGear, rain_gear), (Part::Interval, vec![self.interval.check()])];
        let all = plays.chain(reactions).chain(brought).chain(placards).chain(rest);
        all.flat_map(|(part, outcomes)| {
            outcomes.into_iter().filter_map(move |it| Some((part, it.err()?)))
        })
        .take(most)
        .collect()
    }
}

impl Interval {
    pub(crate) fn check(self) -> Result<(), Error> {
        in_range("an interval's share", self.share, [0.0, 0.5])?;
        numbers("an interval's length in seconds", self.seconds.as_slice(), [1.0, 7200.0])
    }
}

impl Play {
    /// A host may tune a play of the default playbook. Other sports' names, such as `goal`, are
    /// also what hosts call their own plays, so those count only while they are unchanged.
    fn is_built_in(&self) -> bool {
        Playbook::builtin(Sport::default()).play(&self.name).is_some()
            || Sport::ALL.into_iter().any(|sport| Playbook::builtin(sport).plays.contains(self))
    }
}

impl Placards {
    fn outcomes(&self) -> Outcomes {
        let letters = Vec::from_iter(self.slogans.iter().map(|it| it.chars().count() as f32));
        vec![
            numbers(
                format_args!("the number of slogans for `{}`", self.kind),
                &[letters.len() as f32],
                [1.0, MOST_SLOGANS],
            ),
            numbers("the number of letters in a slogan", &letters, [1.0, LONGEST_SLOGAN]),
        ]
    }
}

/// The names that a playbook may use.
struct Known<'a> {
    /// The crowd's own, and the built-in ones.
    catalogues: [&'a Catalogue; 3],
    faces: Names<'a>,
    placards: Names<'a>,
    props: Names<'a>,
    /// The situations that something leads to, and those that have rows.
    reached: Names<'a>,
    with_rows: Names<'a>,
}

impl<'a> Known<'a> {
    fn new(playbook: &'a Playbook, catalogues: [&'a Catalogue; 3]) -> Self {
        let (all, rows) = (catalogues.into_iter(), playbook.reactions.iter());
        let sequels = rows.clone().filter_map(|row| row.then.as_deref());
        let patterns = all.clone().flat_map(|it| &it.patterns).map(|art| &*art.placard);
        Self {
            catalogues,
            faces: all.clone().flat_map(|it| &it.faces).map(|face| &*face.name).collect(),
            placards: patterns.chain(playbook.placards.iter().map(|it| &*it.kind)).collect(),
            props: all.flat_map(|it| &it.props).map(|prop| &*prop.name).collect(),
            reached: playbook
                .plays
                .iter()
                .map(|play| &*play.name)
                .chain(situation::ALL)
                .chain(sequels)
                .collect(),
            with_rows: rows.map(|row| &*row.situation).collect(),
        }
    }

    fn play(&self, play: &Play, playbook: &Playbook) -> Outcomes {
        let field = |name: &str, values: &[f32], limits| {
            numbers(format_args!("the {name} of play `{}`", play.name), values, limits)
        };
        // A play of the host's own may not lose all of its rows to a small catalogue.
        let is_own = !play.is_built_in();
        let rows = playbook.reactions.iter().filter(|row| is_own && row.situation == play.name);
        let rows = rows.filter(|row| mood(row, &self.catalogues).is_ok());
        vec![
            field("excitement", &[play.excitement], SHARE),
            field("share", &play.share, SHARE),
            field("delay", &play.delay, [0.0, 600.0]),
            field("tempo", play.tempo.as_slice(), [0.0, 400.0]),
            field("number of points", &[play.points as f32], [0.0, 1000.0]),
            rows.map(|row| mood(row, &self.catalogues[..1])).reduce(Result::or).unwrap_or(Ok(())),
        ]
    }

    fn reaction(&self, row: &Reaction) -> Outcomes {
        let field = |name: &str, values: &[f32], limits| {
            numbers(format_args!("the {name} of a reaction to `{}`", row.situation), values, limits)
        };
        vec![
            field("weight", &[row.weight], [0.0, 1e6]),
            field("excitement", &row.excitement, SHARE),
            field("loudness", &[row.loudness], SHARE),
            mood(row, &self.catalogues),
            find("face", &row.face, &self.faces),
            row.placard.iter().try_for_each(|kind| find("placard", kind, &self.placards)),
            row.then.iter().try_for_each(|name| find("situation", name, &self.with_rows)),
        ]
    }
}

fn numbers(what: impl std::fmt::Display, values: &[f32], limits: [f64; 2]) -> Result<(), Error> {
    values.iter().try_for_each(|&value| in_range(&what, value, limits).map(drop))
}

fn mood(row: &Reaction, catalogues: &[&Catalogue]) -> Result<(), Error> {
    let motions = catalogues.iter().flat_map(|it| &it.motions);
    let moods = motions.filter(|motion| motion.from == row.posture).map(|motion| &*motion.mood);
    let kind = match row.posture {
        Posture::Seated => "seated mood",
        Posture::Standing => "standing mood",
        Posture::Walking => "walking mood",
    };
    match moods.clone().any(|mood| mood == row.mood) {
        true => Ok(()),
        false => Err(Error::unknown_name(kind, &row.mood, moods)),
    }
}

fn find(kind: &'static str, name: &str, known: &Names) -> Result<(), Error> {
    let unknown = || Error::unknown_name(kind, name, known.iter().copied());
    known.contains(name).then_some(()).ok_or_else(unknown)
}
