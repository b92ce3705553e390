//! Gathers rows into sections, front to back, and finds the deck of each.

use glam::{Vec2, Vec3Swizzles};

use super::Listed;
use super::rows::Run;
use super::seat_map::SeatMap;
use crate::decimal::rounded;
use crate::venue::Venue;
use crate::venue::treads::{self, level};

/// A block that starts no higher than this over the lowest seat is on the lowest deck.
const LOWEST_DECK: f32 = 4.0;
/// A block that starts higher than this over the seats before it is on the next deck.
const DECK_STEP: f32 = 1.8;
/// Those seats are looked for from under the block to well ahead of it, in metres.
const LOOK_AHEAD: std::ops::Range<i8> = -4..16;

/// Rows of one section that follow each other with no walkway between them.
type Block = Vec<Run>;

/// The runs are in the order of their labels.
pub fn add(venue: &mut Venue, map: &SeatMap, runs: Vec<Run>, lowest: f32) {
    let listed = |run: &Run| -> &Listed { &map.seats[run.listed[0]] };
    let mut blocks: Vec<Block> = Vec::new();
    for section in split(runs, |a, b| listed(a).labels[0] == listed(b).labels[0]) {
        let rows = front_to_back(section, |a, b| listed(a).is_in_row_of(listed(b)));
        let continues = |before: &Vec<Run>, row: &Vec<Run>| {
            row.iter().any(|run| run.is_behind_another)
                && listed(&before[0]).level == listed(&row[0]).level
        };
        blocks.extend(
            split(rows, continues).into_iter().map(|it| it.into_iter().flatten().collect()),
        );
    }

    let mut decks: Vec<_> = levels(map, &blocks, lowest).into_iter().zip(blocks).collect();
    decks.sort_by_key(|(level, _)| *level);
    for (level, mut block) in decks {
        block.sort_by_key(|run| listed(run).team.map(|team| team as u8));
        for side in block.chunk_by(|a, b| listed(a).team == listed(b).team) {
            let text = |venue: &Venue, run, part: usize| {
                venue.labels.text(listed(run).labels[part]).to_owned()
            };
            venue.add_section(&text(venue, &side[0], 0), level, listed(&side[0]).team);
            for run in side {
                venue.add_row(
                    &text(venue, run, 1),
                    treads::under(&run.seats, run.legroom),
                    &run.seats,
                );
            }
        }
    }
}

/// Cuts a list wherever an item does not go with the one before it.
fn split<T>(items: Vec<T>, together: impl Fn(&T, &T) -> bool) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.last_mut().filter(|group| together(&group[group.len() - 1], &item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

/// A section's rows from the lowest up, each as its runs from left to right.
fn front_to_back(section: Vec<Run>, same_row: impl Fn(&Run, &Run) -> bool) -> Vec<Vec<Run>> {
    let forward: Vec2 = section.iter().map(Run::forward).sum();
    let across = |run: &Run| run.middle().xz().dot(forward.perp());
    let mut rows = split(section, same_row);
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| across(a).total_cmp(&across(b))));
    // Rows on one floor differ in height by a survey's noise, and go by depth.
    let height = |row: &[Run]| (row[0].middle().y / 0.05).round() as i32;
    let depth = |row: &[Run]| -row[0].middle().xz().dot(forward);
    rows.sort_by(|a, b| height(a).cmp(&height(b)).then(depth(a).total_cmp(&depth(b))));
    rows
}

/// Each block's deck: as listed, or that of the seats before it, or the next one up.
fn levels(map: &SeatMap, blocks: &[Block], lowest: f32) -> Vec<u8> {
    let mut order: Vec<usize> = (0..blocks.len()).collect();
    order.sort_by(|&a, &b| blocks[a][0].middle().y.total_cmp(&blocks[b][0].middle().y));
    let mut of_seat = vec![None::<u8>; map.seats.len()];
    let mut levels = vec![0; blocks.len()];
    for index in order {
        let front = &blocks[index][0];
        let worked_out = || {
            if rounded(front.middle().y - lowest) <= LOWEST_DECK {
                return 0;
            }
            let ahead = |metres| front.middle() + level(front.forward()) * f32::from(metres);
            let below = (LOOK_AHEAD.step_by(2).flat_map(|metres| map.near(ahead(metres), 2.0)))
                .filter_map(|(seat, way)| Some((rounded(-way.y), of_seat[seat]?)))
                .filter(|(drop, _)| *drop > -0.1);
            let nearest = below.min_by(|a, b| a.0.total_cmp(&b.0));
            nearest.map_or(1, |(drop, level)| level.saturating_add(u8::from(drop > DECK_STEP)))
        };
        levels[index] = map.seats[front.listed[0]].level.unwrap_or_else(worked_out);
        for &seat in blocks[index].iter().flat_map(|run| &run.listed) {
            of_seat[seat] = Some(levels[index]);
        }
    }
    levels
}
