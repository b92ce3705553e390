//! The ballpark's sections, and whose they are.

use super::{BAYS, is_outfield};
use crate::catalogue::Team;
use crate::venue::bowl::{Block, Deck, Ring};
use crate::venue::{Label, Seat, Venue};

pub fn capacity(deck: &Deck, ring: &Ring) -> usize {
    let treads = |block: &Block| deck.treads(ring, block);
    deck.blocks(ring).iter().flat_map(treads).map(|tread| tread.seats(Seat::PITCH)).sum()
}

/// Adds a deck's sections.
pub fn add(deck: &Deck, ring: &Ring, venue: &mut Venue) {
    let numbers: Vec<Label> = (1..=64).map(|n| venue.labels.intern(&n.to_string())).collect();
    let blocks = deck.blocks(ring);
    for block in &blocks {
        let label = deck.section_number(block.index, blocks.len()).to_string();
        let (mut next_seat, mut last_row) = (0, None);
        for tread in deck.treads(ring, block) {
            let behind_walkway = deck.balcony.is_some_and(|balcony| tread.row == balcony.rows);
            if last_row.is_none() || (behind_walkway && last_row != Some(tread.row)) {
                venue.add_section(&label, deck.level, team(deck, ring, block));
            }
            if last_row.replace(tread.row) != Some(tread.row) {
                next_seat = 0;
            }
            let yaw = ring.facing(block.middle());
            let seats: Vec<Seat> = (tread.positions(yaw, Seat::PITCH).zip(&numbers[next_seat..]))
                .map(|(position, &label)| Seat::new(position, yaw, label))
                .collect();
            next_seat += seats.len();
            venue.add_row(&(tread.row + 1).to_string(), tread.corners, &seats);
        }
    }
}

/// The home side sings from right field and the visitors from left field.
fn team(deck: &Deck, ring: &Ring, block: &Block) -> Option<Team> {
    let bay = block.middle() as usize;
    match bay {
        _ if deck.level > 0 || !is_outfield(ring, bay) => None,
        _ if bay > BAYS / 2 => Some(Team::Home),
        _ => (bay > 2).then_some(Team::Away),
    }
}
