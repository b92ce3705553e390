//! The catalogue and the playbook joined into tables that a decision reads without a string.

use std::num::NonZeroU16;
use std::ops::Range;

use super::check;
use super::mind::Priority;
use super::stand_ins::StandIns;
use super::transitions::Transitions;
use super::variants::Variants;
use super::voice::{OrderedVoices, Voice};
use crate::catalogue::{Catalogue, FaceId, Motion, MotionId, PatternId, PropSet, Team};
use crate::error::{Error, in_range};
use crate::playbook::{Look, Playbook, Reaction, Stake, situation};
use crate::population::{Requirement, Traits};
use crate::random::Random;

const MOST_DRAWS: usize = 6;

/// A row of [`ReactionTable::situations`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SituationId(NonZeroU16);

impl SituationId {
    // In the order of `situation::ALL`.
    pub const CALM: Self = Self::at(0);
    pub const CHANT: Self = Self::at(1);
    pub const RAIN: Self = Self::at(2);
    pub const WAVE: Self = Self::at(3);
    pub const CARDS: Self = Self::at(4);

    /// It counts from 1, which leaves room for `None` in two bytes.
    const fn at(row: usize) -> Self {
        Self(NonZeroU16::MIN.saturating_add(row as u16))
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0.get() - 1)
    }
}

/// A reaction with one of its motions.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub motion: MotionId,
    pub face: FaceId,
    pub look: Look,
    pub voice: Voice,
    /// A row of [`ReactionTable::placards`].
    pub placard: Option<u8>,
    pub then: Option<SituationId>,
    pub seconds: [f32; 2],
}

impl Choice {
    /// A silent motion with a face, and nothing else.
    pub fn plain(motion: MotionId, face: FaceId) -> Self {
        Self {
            motion,
            face,
            look: Look::Game,
            voice: Voice::default(),
            placard: None,
            then: None,
            seconds: [0.0; 2],
        }
    }
}

/// Who a [`Choice`] is open to. Kept apart, since a decision reads all of these and one choice.
#[derive(Clone, Copy, Debug)]
struct Offer {
    requirement: Requirement,
    excitement: [f32; 2],
    weight: f32,
    choice: u32,
}

/// A [`Play`](crate::playbook::Play) without its name.
#[derive(Clone, Copy, Debug)]
pub struct PlayFacts {
    pub situation: SituationId,
    pub priority: Priority,
    pub excitement: f32,
    pub share: [f32; 3],
    pub delay: [f32; 2],
}

#[derive(Debug)]
struct Situation {
    name: String,
    /// Its part of `offers`, by stake.
    offers: [Range<usize>; 3],
}

#[derive(Debug)]
pub struct ReactionTable {
    pub catalogue: Catalogue,
    pub playbook: Playbook,
    pub rain_gear: PropSet,
    pub stand_ins: StandIns,
    pub transitions: Transitions,
    pub variants: Variants,
    situations: Vec<Situation>,
    offers: Vec<Offer>,
    /// By offer: its weight and those before it in its range.
    weight_sums: Vec<f32>,
    choices: Vec<Choice>,
    plays: Vec<PlayFacts>,
    /// For each kind of placard, its patterns by team.
    placards: Vec<[Vec<PatternId>; 3]>,
    voices: OrderedVoices,
}

impl ReactionTable {
    pub fn new(catalogue: Catalogue, playbook: &Playbook) -> Result<Self, Error> {
        Self::with_situations(catalogue, playbook, situation::ALL.into())
    }

    /// The table of another playbook, in which the situations that people are in keep their ids.
    pub fn successor(&self, playbook: &Playbook) -> Result<Self, Error> {
        let names = self.situations.iter().map(|situation| &*situation.name);
        Self::with_situations(self.catalogue.clone(), playbook, names.collect())
    }

    fn with_situations<'a>(
        catalogue: Catalogue,
        playbook: &'a Playbook,
        mut names: Vec<&'a str>,
    ) -> Result<Self, Error> {
        check::tables(&catalogue)?;
        playbook.check(&catalogue)?;
        let plays = playbook.plays.iter().map(|play| PlayFacts {
            situation: SituationId::at(intern(&mut names, &play.name)),
            priority: Priority::of_play(play.excitement),
            excitement: play.excitement,
            share: play.share,
            delay: play.delay,
        });
        let plays = plays.collect();
        for reaction in &playbook.reactions {
            intern(&mut names, &reaction.situation);
        }
        in_range("the number of situations", names.len() as f64, [0.0, u16::MAX.into()])?;
        let mut kinds = Vec::new();
        let mut placards: Vec<[Vec<PatternId>; 3]> = Vec::new();
        for (id, pattern) in catalogue.patterns.iter().enumerate() {
            let kind = intern(&mut kinds, &pattern.placard);
            placards.resize_with(kinds.len(), Default::default);
            placards[kind][pattern.team as usize].push(PatternId(id as u8));
        }

        let (mut situations, mut offers, mut choices) = (Vec::new(), Vec::new(), Vec::new());
        for &name in &names {
            let ranges = Stake::ALL.map(|stake| {
                let first = offers.len();
                let rows = playbook.reactions.iter().filter(|row| {
                    row.situation == name && row.stake.is_none_or(|only| only == stake)
                });
                for row in rows {
                    let count = motions_of(row, &catalogue).count();
                    for (id, motion) in motions_of(row, &catalogue) {
                        offers.push(Offer {
                            requirement: Requirement::of_reaction(row, motion),
                            excitement: row.excitement,
                            weight: row.weight / count as f32,
                            choice: choices.len() as u32,
                        });
                        choices.push(choice(row, id, &catalogue, &names, &kinds));
                    }
                }
                first..offers.len()
            });
            situations.push(Situation { name: name.to_owned(), offers: ranges });
        }

        let ranges = situations.iter().flat_map(|situation| situation.offers.clone());
        let running_sums = |range: Range<usize>| {
            offers[range].iter().scan(0.0, |sum, offer| {
                *sum += offer.weight;
                Some(*sum)
            })
        };
        let weight_sums = ranges.flat_map(running_sums).collect();

        let rain_gear = playbook.rain_gear.as_ref().and_then(|name| catalogue.prop(name));
        let rain_gear = rain_gear.unwrap_or_default();
        let reactions = Self {
            voices: OrderedVoices::new(&catalogue, playbook),
            stand_ins: StandIns::new(&catalogue),
            transitions: Transitions::new(&catalogue),
            variants: Variants::new(&catalogue),
            playbook: playbook.clone(),
            catalogue,
            rain_gear,
            situations,
            offers,
            weight_sums,
            choices,
            plays,
            placards,
        };
        check::everyone_can_act(&reactions)?;
        Ok(reactions)
    }

    pub fn situation(&self, name: &str) -> Result<SituationId, Error> {
        let names = || self.situations.iter().map(|situation| &*situation.name);
        let row = names().position(|known| known == name).map(SituationId::at);
        row.ok_or_else(|| Error::unknown_name("situation", name, names()))
    }

    pub fn play(&self, name: &str) -> Result<PlayFacts, Error> {
        let name_of = |play: &PlayFacts| &*self.situations[play.situation.index()].name;
        let play = self.plays.iter().find(|play| name_of(play) == name).copied();
        play.ok_or_else(|| Error::unknown_name("play", name, self.plays.iter().map(name_of)))
    }

    /// The play that a situation is, if it is one.
    pub fn play_of(&self, situation: SituationId) -> Option<&PlayFacts> {
        self.plays.iter().find(|play| play.situation == situation)
    }

    /// A motion and a face that the host has asked for, as loud as they are in a reaction.
    pub fn ordered(&self, motion: MotionId, face: FaceId) -> Choice {
        Choice { voice: self.voices.of(motion, face), ..Choice::plain(motion, face) }
    }

    pub fn motion(&self, id: MotionId) -> &Motion {
        &self.catalogue.motions[id.index()]
    }

    /// One of the reactions that are open to a person, by weight.
    pub fn choose(
        &self,
        (situation, stake): (SituationId, Stake),
        traits: Traits,
        excitement: f32,
        random: &mut Random,
    ) -> Option<Choice> {
        let range = self.situations[situation.index()].offers[stake as usize].clone();
        let (offers, sums) = (&self.offers[range.clone()], &self.weight_sums[range]);
        let is_open = |offer: &Offer| {
            let [low, high] = offer.excitement;
            offer.requirement.admits(traits) & (low <= excitement) & (excitement <= high)
        };
        // Drawing from all until one is open gives the same odds as weighing those that are, and is
        // quicker while many are.
        let total = *sums.last()?;
        let drawn = (0..MOST_DRAWS).find_map(|_| {
            let roll = random.unit() * total;
            // Among some tens of offers, a count in SIMD is quicker than a binary search.
            let passed: u32 = sums.iter().map(|&sum| u32::from(sum <= roll)).sum();
            offers.get(passed as usize).filter(|offer| is_open(offer))
        });
        let offer =
            drawn.or_else(|| random.weighted(offers, |it| it.weight * f32::from(is_open(it))))?;
        let choice = self.choices[offer.choice as usize];
        let motion = self.stand_ins.any(choice.motion, traits, random);
        Some(Choice { motion: self.variants.motion(motion, traits), ..choice })
    }

    /// The pattern that a choice switches to, if it has a placard and the team has art for it.
    pub fn placard(&self, choice: &Choice, team: Team, random: &mut Random) -> Option<PatternId> {
        let patterns = &self.placards[usize::from(choice.placard?)][team as usize];
        patterns.get(random.below(patterns.len())).copied()
    }
}

fn intern<'a>(names: &mut Vec<&'a str>, name: &'a str) -> usize {
    position(names, name).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

fn position(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|&known| known == name)
}

fn numbered(catalogue: &Catalogue) -> impl Iterator<Item = (MotionId, &Motion)> {
    catalogue.motions.iter().enumerate().map(|(id, motion)| (MotionId(id as u16), motion))
}

fn motions_of<'a>(
    row: &'a Reaction,
    catalogue: &'a Catalogue,
) -> impl Iterator<Item = (MotionId, &'a Motion)> {
    numbered(catalogue).filter(|(_, motion)| {
        motion.mood == row.mood && motion.from == row.posture && motion.variant.is_none()
    })
}

fn choice(
    row: &Reaction,
    motion: MotionId,
    catalogue: &Catalogue,
    situations: &[&str],
    placards: &[&str],
) -> Choice {
    let then = row.then.as_ref().and_then(|name| position(situations, name));
    Choice {
        motion,
        face: catalogue.face(&row.face).unwrap_or_default(),
        look: row.look,
        voice: Voice::of(row),
        placard: row.placard.as_ref().and_then(|kind| position(placards, kind)).map(|k| k as u8),
        then: then.map(SituationId::at),
        seconds: row.seconds,
    }
}
