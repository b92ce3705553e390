//! People come in parties, which sit side by side and support one side.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::{Audience, Mix};
use crate::catalogue::Age::{self, Adult, Child, Older, Teen};
use crate::catalogue::{Group, Team};
use crate::random::Random;
use crate::venue::plan;
use crate::venue::{SectionId, Venue};

struct Kind {
    /// How common it is, by [`Audience`].
    weight: [f32; 3],
    /// The ages along the row. A party is the first `fewest` or more of them.
    ages: &'static [Age],
    fewest: usize,
    /// What all but any grown-ups in charge wear, if they dress alike.
    uniform: Option<Group>,
    /// The chance that it has no side.
    neutral: f32,
}

const fn kind(
    weight: [f32; 3],
    ages: &'static [Age],
    fewest: usize,
    uniform: Option<Group>,
    neutral: f32,
) -> Kind {
    Kind { weight, ages, fewest, uniform, neutral }
}

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    kind([12.0, 6.0, 8.0],   &[Adult], 1, None, 0.2),
    kind([4.0, 5.0, 2.0],    &[Older], 1, None, 0.15),
    kind([26.0, 12.0, 18.0], &[Adult, Adult], 2, None, 0.15),
    kind([7.0, 8.0, 4.0],    &[Older, Older, Child], 2, None, 0.15),
    kind([14.0, 10.0, 9.0],  &[Adult, Child, Adult, Child, Teen], 2, None, 0.12),
    kind([20.0, 5.0, 14.0],  &[Adult; 5], 3, None, 0.08),
    kind([3.0, 6.0, 2.0],    &[Teen; 4], 2, None, 0.1),
    kind([1.2, 32.0, 0.5],   &[Teen; 8], 3, Some(Group::Student), 0.03),
    kind([0.6, 2.0, 0.4],    &[Adult, Child, Child, Child, Child, Child], 4, Some(Group::YouthTeam), 0.0),
    kind([3.0, 0.5, 36.0],   &[Adult; 4], 1, Some(Group::Visitor), 0.4),
];

/// The share of fans outside the cheering sections who follow the visitors, by [`Audience`].
const STRAY_AWAY_SHARE: [f32; 3] = [0.12, 0.45, 0.3];
/// The share in replica shirts, by [`Fervour`], then by [`Audience`].
const REPLICA_SHARE: [[f32; 3]; 3] = [[0.88, 0.5, 0.85], [0.45, 0.12, 0.35], [0.0; 3]];
const RAINCOAT_SHARE: f32 = 0.012;
/// This many metres further from the field make a seat the last to be sold.
const UNPOPULAR_DISTANCE: f32 = 220.0;

/// How much a party cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fervour {
    CheeringSection,
    Fan,
    Neutral,
}

pub struct Party {
    pub section: SectionId,
    pub seats: Range<usize>,
    pub team: Team,
    pub fervour: Fervour,
    kind: &'static Kind,
    audience: Audience,
    /// A random number that orders the parties, for one purpose after another.
    rank: f32,
}

impl Party {
    pub fn of_one(section: SectionId, seat: usize, team: Team, audience: Audience) -> Self {
        let fervour = if team == Team::Neutral { Fervour::Neutral } else { Fervour::Fan };
        Self { section, seats: seat..seat + 1, team, fervour, kind: &KINDS[0], audience, rank: 0.0 }
    }

    /// What the person in this seat wears, and their age.
    pub fn member(&self, seat: usize, random: &mut Random) -> (Group, Age) {
        let age = self.kind.ages[seat - self.seats.start];
        let in_charge = age == Adult && self.kind.ages.contains(&Child);
        let replica = random.chance(REPLICA_SHARE[self.fervour as usize][self.audience as usize]);
        let group = match self.kind.uniform {
            Some(Group::Visitor) if replica && self.fervour == Fervour::CheeringSection => {
                Group::Replica
            }
            Some(uniform) if !in_charge => uniform,
            _ if replica => Group::Replica,
            _ if age == Adult && random.chance(RAINCOAT_SHARE) => Group::Raincoat,
            _ => Group::Casual,
        };
        (group, age)
    }

    /// Whether one of the party sits to the left of this seat, and to its right.
    pub fn company(&self, seat: usize, venue: &Venue) -> [bool; 2] {
        let own = venue.seats[seat];
        let left = plan::left(own.yaw);
        [left, -left].map(|side| {
            let is_there =
                |other: &usize| (venue.seats[*other].position - own.position).xz().dot(side) > 0.0;
            [seat.wrapping_sub(1), seat + 1]
                .iter()
                .filter(|other| self.seats.contains(other))
                .any(is_there)
        })
    }

    pub fn temperament(&self, age: Age, random: &mut Random) -> f32 {
        let range = [[0.5, 1.0], [0.05, 0.95], [0.0, 0.5]][self.fervour as usize];
        random.around(range) * if age == Older { 0.7 } else { 1.0 }
    }
}

/// The parties that come, in the order of their seats.
pub fn seat_parties(venue: &Venue, mix: Mix, random: &mut Random) -> Vec<Party> {
    let mut parties = fill_rows(venue, mix.audience, random);
    keep_first(&mut parties, mix.spectators);
    pick_sides(&mut parties, venue, mix, random);
    parties.sort_unstable_by_key(|party| party.seats.start);
    parties
}

/// A party for every seat, ranked by how soon its seats are sold.
fn fill_rows(venue: &Venue, audience: Audience, random: &mut Random) -> Vec<Party> {
    let focus = venue.focus();
    let mut parties = Vec::new();
    for row in &venue.rows {
        let cheering =
            venue.sections[row.section.index()].team.filter(|&team| team != Team::Neutral);
        let mut next = row.seats.start;
        while next < row.seats.end {
            let kind =
                random.weighted(KINDS, |kind| kind.weight[audience as usize]).unwrap_or(&KINDS[0]);
            let size = kind.fewest + random.below(kind.ages.len() - kind.fewest + 1);
            let fervour = match venue.sections[row.section.index()].team {
                _ if cheering.is_some() => Fervour::CheeringSection,
                None if !random.chance(kind.neutral) => Fervour::Fan,
                _ => Fervour::Neutral,
            };
            let distance = cheering.map_or(venue.seats[next].position.distance(focus), |_| 0.0);
            let rank = random.unit() + (distance / UNPOPULAR_DISTANCE).min(1.0) * 0.4;
            let seats = next..row.seats.end.min(next + size);
            next = seats.end;
            parties.push(Party {
                section: row.section,
                seats,
                team: Team::Neutral,
                fervour,
                kind,
                audience,
                rank,
            });
        }
    }
    parties
}

fn sort_by_rank(parties: &mut [Party]) {
    parties.sort_by(|a, b| a.rank.total_cmp(&b.rank));
}

/// Keeps the first-ranked parties, with exactly this many people.
fn keep_first(parties: &mut Vec<Party>, mut people: usize) {
    sort_by_rank(parties);
    parties.retain_mut(|party| {
        party.seats.end = party.seats.end.min(party.seats.start + people);
        people -= party.seats.len();
        !party.seats.is_empty()
    });
}

/// Gives the visitors their share of the fans: their own sections first, then mostly seats near
/// those, and the home side's sections last.
fn pick_sides(parties: &mut [Party], venue: &Venue, mix: Mix, random: &mut Random) {
    let side_of = |party: &Party| venue.sections[party.section.index()].team;
    let place_of = |party: &Party| venue.seats[party.seats.start].position;
    let away_end = parties.iter().find(|party| side_of(party) == Some(Team::Away)).map(place_of);
    let (mut fans, mut usual) = (0.0, 0.0);
    for party in parties.iter_mut().filter(|party| party.fervour != Fervour::Neutral) {
        let nearness = away_end
            .map_or(0.0, |end| (place_of(party).distance(end) / UNPOPULAR_DISTANCE).min(1.0));
        let (rank, away) = match side_of(party) {
            Some(Team::Away) => (-2.0, 1.0),
            Some(_) => (2.0, 0.0),
            None => (0.3 * nearness, STRAY_AWAY_SHARE[mix.audience as usize]),
        };
        party.rank = rank + random.unit();
        fans += party.seats.len() as f64;
        usual += party.seats.len() as f64 * f64::from(away);
    }
    sort_by_rank(parties);
    let mut away = mix.away_share.map_or(usual, |share| fans * f64::from(share));
    for party in parties.iter_mut().filter(|party| party.fervour != Fervour::Neutral) {
        let size = party.seats.len() as f64;
        party.team = if away >= size * 0.5 { Team::Away } else { Team::Home };
        away -= size;
    }
}
