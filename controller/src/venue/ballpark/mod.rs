//! The built-in ballpark: a lower bowl right round the field, and a horseshoe deck over it.

mod seats;

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::bowl::circulation::{self, FEWEST_BAYS};
use super::bowl::{Block, Deck, Outline, Ring, Tier};
use super::{PointOfInterest, Row, Venue, treads};

/// The corners of the third-base half of the field's edge: x, z and the radius that rounds each.
const CORNERS: [(f32, f32, f32); 4] =
    [(0.0, 121.0, 70.0), (42.0, 107.0, 70.0), (75.0, 70.0, 10.0), (0.0, -25.0, 17.0)];
/// Counted from centre field by way of third base. Odd, so that seats and not an aisle lie behind
/// home plate.
const BAYS: usize = 45;
/// Bays are equally long this far out, which is half way up the lower bowl.
const EVEN_AT: f32 = 17.0;
/// The lower bowl starts this many rows higher in the outfield, behind the fence.
const FENCE_ROWS: usize = 4;
/// From the front of an upper deck to its concourse.
const CONCOURSE_SETBACK: f32 = 24.2;
/// The lower bowl leaves two bays in centre field empty, for the batter's eye.
const LOWER_BAYS: Range<usize> = 1..BAYS - 1;
const UPPER_BAYS: Range<usize> = 7..BAYS - 7;
/// A smaller park has no upper deck.
const TWO_DECKS_FROM: usize = 2000;
const FEWEST_UPPER_ROWS: usize = 11;
/// With more rows an aisle would not clear in time, so a bigger park gets more decks.
const MOST_ROWS: usize = 34;
const MOST_SEATS: usize = 1_000_000;

const DIAMOND: [(&str, Vec3); 8] = [
    ("home_plate", Vec3::ZERO),
    ("mound", Vec3::new(0.0, 0.25, 18.44)),
    ("first_base", Vec3::new(-19.4, 0.0, 19.4)),
    ("second_base", Vec3::new(0.0, 0.0, 38.8)),
    ("third_base", Vec3::new(19.4, 0.0, 19.4)),
    ("left_field", Vec3::new(38.0, 0.0, 78.0)),
    ("centre_field", Vec3::new(0.0, 0.0, 95.0)),
    ("right_field", Vec3::new(-38.0, 0.0, 78.0)),
];

impl Venue {
    /// A ballpark that seats this many people, with a few seats to spare.
    ///
    /// Home plate is the origin and centre field lies toward +Z. The field is always the same
    /// size: a small park has stands behind home plate only, and one of over 45,000 or so has
    /// more than two decks. The largest is for 1,000,000.
    pub fn ballpark(seats: usize) -> Self {
        let (ring, seats) = (ring(), seats.min(MOST_SEATS));
        let decks = decks_for(&ring, seats + seats / 100 + 2);
        let mut venue = Self { name: "Lantern Park".to_owned(), ..Self::default() };
        for (i, deck) in decks.iter().enumerate() {
            seats::add(deck, &ring, &mut venue);
            venue.passages.extend(deck.aisles(&ring));
            let goes_round = deck.bays.len() >= LOWER_BAYS.len();
            circulation::build(&ring, deck, decks.get(i + 1), goes_round, &mut venue);
        }
        // As a reader of its export lays them, so that balls land alike and both have one crowd.
        treads::lay_usual(&mut venue);
        venue.field = field_edge(&ring, &decks[0]);

        let pole = foul_pole(&venue.field);
        let scoreboard = ring.point(0.0, decks[0].concourse.outer, decks[0].top() + 12.0);
        let beyond =
            [("left_pole", pole), ("right_pole", pole.with_x(-pole.x)), ("scoreboard", scoreboard)];
        let point =
            |(name, position): (&str, Vec3)| PointOfInterest { name: name.into(), position };
        venue.points = DIAMOND.into_iter().chain(beyond).map(point).collect();
        venue
    }
}

fn ring() -> Ring {
    let mirrored = CORNERS[1..3].iter().rev().map(|&(x, z, radius)| (-x, z, radius));
    let corners =
        CORNERS.into_iter().chain(mirrored).map(|(x, z, radius)| (Vec2::new(x, z), radius));
    let mut ring =
        Ring::new(Outline::new(&Vec::from_iter(corners), EVEN_AT).divide(BAYS, 0.0), 0.0);
    ring.missing_rows =
        (0..BAYS).map(|bay| FENCE_ROWS * usize::from(is_outfield(&ring, bay))).collect();
    ring
}

/// Whether a bay lies beyond the fence, between the foul poles.
fn is_outfield(ring: &Ring, bay: usize) -> bool {
    let middle = ring.point(bay as f32 + 0.5, 0.0, 0.0);
    middle.z > middle.x.abs() - 2.0
}

fn lower_bowl(rows: usize) -> Deck {
    let tier = Tier { rows, rise: 0.32, concourse: 10.0 };
    Deck { is_watched: true, ..Deck::lowest(tier, 1.0, LOWER_BAYS) }
}

fn upper_deck(below: &Deck, rows: usize) -> Deck {
    below.next(Tier { rows, rise: 0.52, concourse: 9.0 }, Some(CONCOURSE_SETBACK), UPPER_BAYS)
}

/// The fewest decks and rows that hold `seats`, less the bays that are not needed.
fn decks_for(ring: &Ring, seats: usize) -> Vec<Deck> {
    let capacity =
        |decks: &[Deck]| decks.iter().map(|deck| seats::capacity(deck, ring)).sum::<usize>();
    let two_decks = |rows: usize| {
        let lower = lower_bowl(rows);
        let upper = upper_deck(&lower, rows);
        vec![lower, upper]
    };
    let mut decks = if seats < TWO_DECKS_FROM {
        vec![lower_bowl(seats.isqrt().div_ceil(4))]
    } else {
        let mut sizes = (FEWEST_UPPER_ROWS..MOST_ROWS).map(two_decks);
        sizes.find(|decks| capacity(decks) >= seats).unwrap_or_else(|| two_decks(MOST_ROWS))
    };
    let mut total = capacity(&decks);
    while total < seats {
        let next = upper_deck(&decks[decks.len() - 1], MOST_ROWS);
        total += seats::capacity(&next, ring);
        decks.push(next);
    }

    // A small park gives up the far bays of both decks, and a big one those of its top deck.
    let shrinking =
        if decks[0].back() <= FEWEST_UPPER_ROWS as f32 * Row::DEPTH { 0 } else { decks.len() - 1 };
    let decks_left = &mut decks[shrinking..];
    let mut spare = total - seats;
    while let Some(deck) = decks_left.iter_mut().max_by_key(|deck| deck.bays.len()) {
        let (before, bays) = (seats::capacity(deck, ring), deck.bays.clone());
        let from_start = usize::from(bays.start + bays.end <= BAYS);
        deck.bays = bays.start + from_start..bays.end + from_start - 1;
        let lost = before - seats::capacity(deck, ring);
        if lost > spare || deck.bays.len() < FEWEST_BAYS {
            deck.bays = bays;
            break;
        }
        spare -= lost;
    }
    decks
}

fn field_edge(ring: &Ring, lower: &Deck) -> Vec<Vec3> {
    let blocks = Deck { bays: 0..BAYS, ..*lower }.blocks(ring);
    let corners = |block: &Block| {
        block.aisles.map(|around| ring.point(around, lower.main.out(block.first_row), 0.0))
    };
    let mut edge: Vec<Vec3> = blocks.iter().flat_map(corners).collect();
    edge.dedup();
    edge.pop();
    edge
}

/// Where the third-base line meets the edge of the field.
fn foul_pole(edge: &[Vec3]) -> Vec3 {
    let fair = |point: Vec3| point.z - point.x;
    let crossing = edge.windows(2).find(|pair| fair(pair[0]) >= 0.0 && fair(pair[1]) < 0.0);
    crossing.map_or(Vec3::ZERO, |pair| {
        pair[0].lerp(pair[1], fair(pair[0]) / (fair(pair[0]) - fair(pair[1])))
    })
}
