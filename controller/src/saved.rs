//! A saved game: who is where and how they feel, and nothing of how the crowd works inside.

use glam::Vec3;

use crate::behaviour::{Chant, Conditions, Gates, Recess};
use crate::catalogue::{Catalogue, ModelId, PatternId, PropSet, Team};
use crate::error::Error;
use crate::ids::{PassageId, SeatId};
use crate::population::{Spectator, Traits};
use crate::random::mix;
use crate::record::SpectatorId;
use crate::section::{Occupancy, Resident};
use crate::time::Metronome;
use crate::venue::Venue;

/// The latest game time, in seconds: about four months.
pub const LATEST_SECONDS: f64 = 1e7;

const LANDMARKS: usize = 256;
/// In metres.
const SAME_PLACE: f32 = 0.05;

/// What a crowd is built from.
pub struct Start {
    pub time: f64,
    pub conditions: Conditions,
    pub closed_exits: Vec<PassageId>,
    /// By id. Those who have been dismissed are `Free`.
    pub residents: Vec<Resident>,
}

/// A crowd at one moment, small enough to store with a game. [`Crowd::save`](crate::Crowd::save) makes
/// one, and [`CrowdBuilder::load`](crate::CrowdBuilder::load) starts from it.
///
/// It holds who has which seat, who is inside, everyone's excitement, the whole crowd's chants, the weather, the
/// gates and the exits. People who were on foot are back in their seats, and orders are dropped.
// These types are version 1 of the file, field by field.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct SavedGame {
    made_for: MadeFor,
    time: f64,
    /// By team: the time of the first beat, the beats in a second, and when it ends, if ever.
    chants: [Option<[f64; 3]>; 3],
    rain: bool,
    /// Unless they are still shut: whether people are leaving, and since when they come or go.
    gates: Option<(bool, f64)>,
    /// When the last one began and when it ends, if ever, and its share.
    interval: Option<([f64; 2], f32)>,
    closed_exits: Vec<u32>,
    /// By id.
    people: Vec<Person>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
struct Person {
    /// An index into [`WHEREABOUTS`].
    whereabouts: u8,
    ticket: u32,
    /// From the ticket's seat to the one that they use.
    seats_on: i16,
    team: u8,
    model: u16,
    palette: u8,
    pattern: u8,
    props: u16,
    company: [bool; 2],
    temperament: f32,
    excitement: u8,
    /// The share of the rest that recent news has yet to add.
    stimulus: u8,
}

const WHEREABOUTS: [Occupancy; 4] =
    [Occupancy::Here, Occupancy::Outside, Occupancy::SentAway, Occupancy::Free];

/// The venue and the catalogue that a file's ids stand for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "files", derive(serde::Serialize, serde::Deserialize))]
pub struct MadeFor {
    seats: u32,
    /// A digest of every seat's labels, in order.
    labels: u64,
    /// Where a few seats are, for a file that holds positions.
    landmarks: Vec<[f32; 3]>,
    /// Of the models, motions, faces, props and patterns.
    names: [Vec<String>; 5],
}

impl MadeFor {
    pub fn new(venue: &Venue, catalogue: &Catalogue) -> Self {
        let labels = SeatId::range(0..venue.seats.len()).filter_map(|seat| venue.seat_labels(seat));
        let bytes = labels.flatten().flat_map(|label| label.bytes().chain([0]));
        let names = [
            catalogue.models.iter().map(|it| it.name.clone()).collect(),
            catalogue.motions.iter().map(|it| it.name.clone()).collect(),
            catalogue.faces.iter().map(|it| it.name.clone()).collect(),
            catalogue.props.iter().map(|it| it.name.clone()).collect(),
            catalogue.patterns.iter().map(|it| it.placard.clone()).collect(),
        ];
        let labels = bytes.fold(1, |hash, byte| mix(hash ^ u64::from(byte)));
        let spread = venue.seats.iter().step_by(venue.seats.len() / LANDMARKS + 1);
        let landmarks = spread.map(|seat| seat.position.into()).collect();
        Self { seats: venue.seats.len() as u32, labels, landmarks, names }
    }

    /// A catalogue may have gained rows at the ends of its tables.
    pub fn check(&self, venue: &Venue, catalogue: &Catalogue) -> Result<(), Error> {
        let here = Self::new(venue, catalogue);
        if (self.seats, self.labels) != (here.seats, here.labels) {
            let how = match self.seats == here.seats {
                true => "whose seats have other labels".to_owned(),
                false => format!("with {} seats, and this one has {}", self.seats, here.seats),
            };
            return Err(Error::MadeForAnother(format!("venue, {how}")));
        }
        let is_near =
            |(&a, &b): (&[f32; 3], &[f32; 3])| Vec3::from(a).distance(b.into()) < SAME_PLACE;
        if !self.landmarks.iter().zip(&here.landmarks).all(is_near) {
            return Err(Error::MadeForAnother("venue, whose seats are in other places".to_owned()));
        }
        for ((kind, theirs), ours) in
            ["model", "motion", "face", "prop", "pattern"].iter().zip(&self.names).zip(&here.names)
        {
            if let Some((row, name)) =
                theirs.iter().enumerate().find(|&(row, name)| ours.get(row) != Some(name))
            {
                let name = name.escape_debug();
                return Err(Error::MadeForAnother(format!(
                    "catalogue, whose {kind} {row} is `{name}`"
                )));
            }
        }
        Ok(())
    }
}

impl SavedGame {
    pub(crate) fn new(start: &Start, venue: &Venue, catalogue: &Catalogue) -> Self {
        let person =
            |&Resident { spectator: who, seat, occupancy, excitement, stimulus }: &Resident| {
                Person {
                    whereabouts: WHEREABOUTS.iter().position(|&it| it == occupancy).unwrap_or(0)
                        as u8,
                    ticket: who.seat.0,
                    seats_on: (seat as i64 - i64::from(who.seat.0)) as i16,
                    team: who.team as u8,
                    model: who.model.0,
                    palette: who.palette,
                    pattern: who.pattern.0,
                    props: who.props().0,
                    company: who.traits.company(),
                    temperament: who.temperament,
                    excitement: (excitement * 255.0).round() as u8,
                    stimulus: (stimulus * 255.0).round() as u8,
                }
            };
        let Conditions { chants, rain, gates, interval } = start.conditions;
        // Motions, faces and positions are not stored, so a game outlives any change to them.
        let mut made_for = MadeFor::new(venue, catalogue);
        made_for.landmarks.clear();
        made_for.names[1..3].fill(Vec::new());
        Self {
            made_for,
            time: start.time,
            chants: chants.map(|chant| {
                chant.map(|it| [it.metronome.first_beat, it.metronome.beats_a_second, it.until])
            }),
            rain,
            gates: match gates {
                Gates::Unopened => None,
                Gates::Open { since } => Some((false, since.max(-LATEST_SECONDS))),
                Gates::Leaving { since } => Some((true, since)),
            },
            interval: interval.map(|it| ([it.began, it.until], it.share)),
            closed_exits: start.closed_exits.iter().map(|exit| exit.0).collect(),
            people: start.residents.iter().map(person).collect(),
        }
    }

    /// The game time at which it was saved, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    pub(crate) fn start(&self, venue: &Venue, catalogue: &Catalogue) -> Result<Start, Error> {
        self.made_for.check(venue, catalogue)?;
        let damaged = |what: String| Error::Stored(format!("it is damaged: {what} makes no sense"));
        let chants = self.chants.iter().flatten();
        let mut times = chants
            .clone()
            .map(|it| it[0])
            .chain(self.gates.map(|it| it.1))
            .chain(self.interval.map(|it| it.0[0]));
        let is_sound = (0.0..=LATEST_SECONDS).contains(&self.time)
            && times.all(|time| time.abs() <= LATEST_SECONDS)
            && chants.clone().all(|it| (0.0..7.0).contains(&it[1]) && it[2] >= it[0])
            && self.interval.is_none_or(|([began, until], share)| {
                until >= began && (0.0..=0.5).contains(&share)
            })
            && self.people.len() <= venue.seats.len();
        if !is_sound {
            return Err(damaged("a time or a count".to_owned()));
        }
        let mut taken = vec![[false; 2]; venue.seats.len()];
        let resident = |(id, person): (u32, &Person)| {
            let resident = person.resident(SpectatorId(id), venue, catalogue).filter(|it| {
                let mut take =
                    |seat: usize, kind: usize| !std::mem::replace(&mut taken[seat][kind], true);
                it.occupancy == Occupancy::Free
                    || (take(it.spectator.seat.index(), 0) && take(it.seat, 1))
            });
            resident.ok_or_else(|| damaged(format!("spectator {id}")))
        };
        let chant = |[first_beat, beats_a_second, until]: [f64; 3]| Chant {
            metronome: Metronome { first_beat, beats_a_second },
            until,
        };
        let gates = match self.gates {
            None => Gates::Unopened,
            Some((false, since)) => Gates::Open { since },
            Some((true, since)) => Gates::Leaving { since },
        };
        Ok(Start {
            time: self.time,
            conditions: Conditions {
                chants: self.chants.map(|it| it.map(chant)),
                rain: self.rain,
                gates,
                interval: self.interval.map(|([began, until], share)| Recess {
                    began,
                    until,
                    share,
                }),
            },
            closed_exits: self.closed_exits.iter().copied().map(PassageId).collect(),
            residents: (0..).zip(&self.people).map(resident).collect::<Result<_, _>>()?,
        })
    }
}

impl Person {
    /// None if anything is out of range.
    fn resident(&self, id: SpectatorId, venue: &Venue, catalogue: &Catalogue) -> Option<Resident> {
        let (ticket, model) = (SeatId(self.ticket), catalogue.models.get(usize::from(self.model))?);
        let section = venue.row_of(ticket)?.section;
        let seat = ticket.index().checked_add_signed(self.seats_on.into())?;
        let spectator = Spectator {
            id,
            seat: ticket,
            section,
            team: *Team::ALL.get(usize::from(self.team))?,
            model: ModelId(self.model),
            palette: self.palette,
            temperament: self.temperament,
            pattern: PatternId(self.pattern),
            traits: Traits::new(model, PropSet(self.props))
                .with_company(self.company[0], self.company[1])
                .standing(venue.sections[section.index()].stands()),
        };
        let is_sound = venue.sections[section.index()].seats.contains(&seat)
            && self.palette < model.palettes
            && usize::from(self.pattern) < catalogue.patterns.len().max(1)
            && (0.0..=1.0).contains(&self.temperament);
        let (occupancy, excitement) =
            (*WHEREABOUTS.get(usize::from(self.whereabouts))?, f32::from(self.excitement) / 255.0);
        let stimulus = f32::from(self.stimulus) / 255.0;
        is_sound.then_some(Resident { spectator, seat, occupancy, excitement, stimulus })
    }
}
