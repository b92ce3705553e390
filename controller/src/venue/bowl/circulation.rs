//! What lies behind the seats: vomitories, concourses, stairs, concessions, posts and exits.

use std::f32::consts::PI;

use super::deck::{AISLE_WIDTH, Band, Block, Deck, STAIR_RUN, VOMITORY_WIDTH};
use super::ring::Ring;
use crate::venue::{Concession, Concourse, Passage, PassageKind, Post, Venue};

/// Each deck needs an exit or a vomitory, stairs and a concession, which take a bay each.
pub const FEWEST_BAYS: usize = 3;
const EXIT_WIDTH: f32 = 6.0;
const STAIRS_WIDTH: f32 = 4.2;
const COUNTER_WIDTH: f32 = 6.0;
const RISER: f32 = 0.17;
/// A concourse is cut into pieces of at least this length.
const PIECE_LENGTH: f32 = 12.0;
/// How far a concourse runs on past its last aisle.
const OVERRUN: f32 = 1.6;

/// A band of floor, and the stretches of it that must stay in one piece.
struct Floor<'a> {
    ring: &'a Ring,
    band: Band,
    openings: Vec<[f32; 2]>,
}

/// Adds everything behind one deck. `above` is the next deck up, whose stairs land here.
/// `goes_round` makes the concourse a whole ring.
pub fn build(ring: &Ring, deck: &Deck, above: Option<&Deck>, goes_round: bool, venue: &mut Venue) {
    let (blocks, level, band) = (deck.blocks(ring), deck.level, deck.concourse);
    let mut concourse = Floor { ring, band, openings: Vec::new() };
    let mut walkway = deck.walkway().map(|band| Floor { ring, band, openings: Vec::new() });

    for block in &blocks {
        let aisles_end_on = walkway.as_mut().unwrap_or(&mut concourse);
        for around in block.aisles {
            aisles_end_on.open(around, aisles_end_on.band.inner, AISLE_WIDTH);
        }
        let around = block.middle();
        match &mut walkway {
            Some(walkway) if block.has_vomitory() => {
                let ends = [walkway.band.outer, band.inner]
                    .map(|out| ring.point(around, out, band.height));
                let (kind, width) = (PassageKind::Vomitory, VOMITORY_WIDTH);
                venue.passages.push(Passage { kind, ends, width, steps: 0, level });
                walkway.open(around, walkway.band.outer, width);
                concourse.open(around, band.inner, width);
            }
            Some(_) => concourse.open(around, band.inner, STAIRS_WIDTH),
            None if deck.is_watched && block.index % 3 == 1 => {
                let position = ring.point(around, band.inner + 0.4, band.height);
                venue.posts.push(Post { position, yaw: ring.facing(around) });
            }
            None => {}
        }
    }

    // The back wall is shared out by the blocks of the deck above, where there is one.
    for block in above.map(|above| above.blocks(ring)).unwrap_or_default() {
        concourse.furnish(&block, deck, above, venue);
    }
    let covered =
        |block: &Block| above.is_some_and(|deck| deck.bays.contains(&(block.middle() as usize)));
    for block in blocks.iter().filter(|block| !covered(block)) {
        concourse.furnish(block, deck, None, venue);
    }

    let span = [deck.bays.start as f32, deck.bays.end as f32];
    let is_closed = deck.bays.len() == ring.bays();
    for (mut floor, indoors) in [(concourse, true)].into_iter().chain(walkway.zip(Some(false))) {
        let span = match goes_round {
            true if is_closed => floor.move_seam(),
            true => [0.0, ring.bays() as f32],
            false => floor.overrun(span),
        };
        venue.concourses.extend(floor.pieces(span, level, indoors));
    }
}

impl Floor<'_> {
    fn open(&mut self, around: f32, out: f32, width: f32) {
        let reach = |side: f32| {
            side * (width / 2.0 + 0.2) / self.ring.bay_length(around + side * 1e-3, out)
        };
        self.openings.push([around + reach(-1.0), around + reach(1.0)]);
    }

    /// Puts an exit, stairs or a concession in the back wall, in turn.
    fn furnish(&mut self, block: &Block, deck: &Deck, above: Option<&Deck>, venue: &mut Venue) {
        let level = deck.level;
        let (ring, around, Band { outer, height, .. }) = (self.ring, block.middle(), self.band);
        let position = ring.point(around, outer, height);
        let flight = |kind, width, out, to: f32| Passage {
            kind,
            ends: [position, ring.point(around, out, to)],
            width,
            steps: ((to - height).abs() / RISER).round() as u32,
            level,
        };
        match (block.index % 3, above) {
            // The first upper deck leaves by its stairs and the main gates.
            (0, _) if level != 1 => {
                let street = (outer + (height * STAIR_RUN).max(4.0)).max(deck.gates_at);
                venue.passages.push(flight(PassageKind::Exit, EXIT_WIDTH, street, 0.0));
                self.open(around, outer, EXIT_WIDTH);
                let beside = around + (EXIT_WIDTH / 2.0 + 0.9) / ring.bay_length(around, outer);
                let position = ring.point(beside, outer - 0.4, height);
                venue.posts.push(Post { position, yaw: ring.facing(around) - PI / 6.0 });
            }
            (1, Some(above)) => {
                let Band { inner, height, .. } = above.concourse;
                venue.passages.push(flight(PassageKind::Stairs, STAIRS_WIDTH, inner, height));
                self.open(around, outer, STAIRS_WIDTH);
            }
            (2, _) => {
                let yaw = ring.facing(around);
                venue.concessions.push(Concession { position, yaw, width: COUNTER_WIDTH });
                self.open(around, outer, COUNTER_WIDTH);
            }
            _ => {}
        }
    }

    /// Returns a whole turn that starts between two openings, and counts them all from there.
    fn move_seam(&mut self) -> [f32; 2] {
        let bays = self.ring.bays() as f32;
        let is_free = |at: &f32| self.openings.iter().all(|it| !(it[0]..it[1]).contains(at));
        let past_each = self.openings.iter().map(|opening| opening[1] + 0.01);
        let seam = past_each.filter(is_free).reduce(f32::min).unwrap_or(0.0);
        for opening in self.openings.iter_mut().filter(|opening| opening[1] < seam) {
            *opening = opening.map(|around| around + bays);
        }
        [seam, seam + bays]
    }

    fn overrun(&self, [start, end]: [f32; 2]) -> [f32; 2] {
        let bays = |around: f32| OVERRUN / self.ring.bay_length(around, self.band.inner);
        [start - bays(start - 0.5), end + bays(end + 0.5)]
    }

    fn pieces(&self, [start, end]: [f32; 2], level: u8, indoors: bool) -> Vec<Concourse> {
        let Band { inner, outer, height } = self.band;
        let middle = |around: f32| self.ring.point(around, inner.midpoint(outer), height);
        let mut openings = self.openings.clone();
        openings.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut cuts = vec![start];
        let mut free_from = openings.first().map_or(end, |opening| opening[1]);
        for [from, to] in openings {
            let cut = free_from.midpoint(from);
            let far_from = |other: f32| middle(cut).distance(middle(other)) > PIECE_LENGTH;
            if from > free_from && far_from(cuts[cuts.len() - 1]) && far_from(end) {
                cuts.push(cut);
            }
            free_from = free_from.max(to);
        }
        cuts.push(end);

        let piece = |cut: &[f32]| {
            let bends = (cut[0].floor() as i32 + 1..cut[1].ceil() as i32).map(|bend| bend as f32);
            let edge: Vec<f32> = [cut[0]].into_iter().chain(bends).chain([cut[1]]).collect();
            let front = edge.iter().map(|&around| self.ring.point(around, inner, height));
            let back = edge.iter().rev().map(|&around| self.ring.point(around, outer, height));
            Concourse { outline: front.chain(back).collect(), level, indoors }
        };
        cuts.windows(2).map(piece).collect()
    }
}
