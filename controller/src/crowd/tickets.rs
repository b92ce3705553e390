//! Who has the ticket for each seat. Only the host's side changes that.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::bounds::Bounds;
use crate::catalogue::{Catalogue, Team};
use crate::error::{Error, in_range};
use crate::ids::{SeatId, SectionId};
use crate::population::{ModelPicker, NEAR, Population, Spectator};
use crate::random::Random;
use crate::record::SpectatorId;
use crate::section_tree::{Search, SectionTree};
use crate::venue::Venue;

#[derive(Clone)]
pub struct Tickets {
    venue: Arc<Venue>,
    population: Population,
    /// By id.
    spectators: Vec<Spectator>,
    /// By seat.
    holders: Vec<SpectatorId>,
    /// For newcomers, who take the last: the ids never used, falling, then those that were freed.
    spare_ids: Vec<SpectatorId>,
}

impl Tickets {
    /// `spectators` are by id, and `has_ticket` is false for those who have been dismissed.
    pub fn new(
        venue: Arc<Venue>,
        population: Population,
        spectators: Vec<Spectator>,
        has_ticket: impl Fn(&Spectator) -> bool,
    ) -> Self {
        let mut holders = vec![SpectatorId::NOBODY; venue.seats.len()];
        let mut spare_ids =
            Vec::from_iter((spectators.len() as u32..holders.len() as u32).rev().map(SpectatorId));
        for who in &spectators {
            match has_ticket(who) {
                true => holders[who.seat.index()] = who.id,
                false => spare_ids.push(who.id),
            }
        }
        Self { venue, population, spectators, holders, spare_ids }
    }

    pub fn spectators(&self) -> &[Spectator] {
        &self.spectators
    }

    pub fn holder(&self, seat: SeatId) -> Result<Option<SpectatorId>, Error> {
        in_range("the seat's id", seat.0, [0.0, self.holders.len() as f64 - 1.0])?;
        Ok(Some(self.holders[seat.index()]).filter(|&id| id != SpectatorId::NOBODY))
    }

    /// The seats of a run that somebody has the ticket for, each with its holder.
    pub fn holders(
        &self,
        seats: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (usize, SpectatorId)> {
        seats
            .clone()
            .zip(self.holders[seats].iter().copied())
            .filter(|&(_, id)| id != SpectatorId::NOBODY)
    }

    /// False for a spectator who has been dismissed.
    pub fn is_held_by(&self, id: SpectatorId) -> bool {
        self.holders[self.spectators[id.index()].seat.index()] == id
    }

    /// The section on someone's ticket, and the seat's slot in it. Staff have none.
    pub fn place_of(&self, id: SpectatorId) -> Option<(SectionId, u8)> {
        let who = self.spectators.get(id.index())?;
        let first = self.venue.sections[who.section.index()].seats.start;
        Some((who.section, (who.seat.index() - first) as u8))
    }

    pub fn revoke(&mut self, id: SpectatorId) {
        self.holders[self.spectators[id.index()].seat.index()] = SpectatorId::NOBODY;
        self.spare_ids.push(id);
    }

    /// Gives someone a free seat in place of their own.
    pub fn exchange(&mut self, id: SpectatorId, section: SectionId, seat: SeatId) -> Spectator {
        let who = &mut self.spectators[id.index()];
        (self.holders[who.seat.index()], self.holders[seat.index()]) = (SpectatorId::NOBODY, id);
        (who.section, who.seat) = (section, seat);
        who.traits = who.traits.standing(self.venue.sections[section.index()].stands());
        *who
    }

    /// Makes a supporter of `team` for each of these seats that is free, unlike their neighbours.
    pub fn issue(
        &mut self,
        seats: &[SeatId],
        team: Team,
        seed: u64,
        tree: &SectionTree,
        catalogue: &Catalogue,
    ) -> Result<Vec<Spectator>, Error> {
        let (venue, mut search, mut around) = (&*self.venue, Search::default(), BTreeSet::new());
        for &seat in seats {
            self.holder(seat)?;
            around.extend(tree.near(
                &mut search,
                Bounds::point(venue.seats[seat.index()].position),
                NEAR,
            ));
        }
        let mut picker = ModelPicker::new(catalogue);
        let nearby = around.into_iter().flat_map(|it| venue.sections[it.index()].seats.clone());
        for who in nearby.filter_map(|seat| self.spectators.get(self.holders[seat].index())) {
            picker.remember(venue.seats[who.seat.index()].position, who.model, who.palette);
        }

        let mut newcomers = Vec::new();
        for &seat in seats {
            let (row, seat) = (venue.row_of(seat), seat.index());
            let Some(row) = row.filter(|_| self.holders[seat] == SpectatorId::NOBODY) else {
                continue;
            };
            let Some(id) = self.spare_ids.pop() else { break };
            let mut random = Random::new(!seed, seat as u64);
            let who = self.population.newcomer(
                (row.section, seat, id),
                team,
                venue,
                &mut picker,
                &mut random,
            );
            match self.spectators.get_mut(id.index()) {
                Some(former) => *former = who,
                None => self.spectators.push(who),
            }
            self.holders[seat] = id;
            newcomers.push(who);
        }
        Ok(newcomers)
    }
}
