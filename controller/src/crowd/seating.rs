//! Admitting and dismissing spectators while the crowd runs.

use std::collections::BTreeSet;

use super::{Crowd, Selection};
use crate::bounds::Bounds;
use crate::casting::{NEAR, Wardrobe};
use crate::catalogue::Team;
use crate::error::{Error, in_range};
use crate::random::Random;
use crate::record::SpectatorId;
use crate::venue::SeatId;
use crate::walking::Note;
use crate::zones::Message;

impl Crowd {
    /// Takes people out of the venue in the next step, wherever they are, and frees their seats.
    /// Returns who they were. Newcomers reuse their ids.
    pub fn dismiss(&mut self, people: Selection) -> Result<&[SpectatorId], Error> {
        self.select(people)?;
        self.chosen.sort_unstable();
        self.chosen.retain(|&id| {
            let holder = &mut self.holders[self.spectators[id.index()].seat.index()];
            (*holder == id).then(|| *holder = SpectatorId::NOBODY).is_some()
        });
        let recall = Note::Recall { people: self.chosen.as_slice().into(), seconds: 0.0 };
        self.scheduler.post(None, Message::Walking(recall));
        for index in 0..self.chosen.len() {
            let person = self.chosen[index];
            self.scheduler.post(Some(self.seat_of(person).0), Message::Dismiss(person));
            self.dismiss_from_old_seat(person);
            self.spots.remove(&person);
        }
        self.spare_ids.extend(&self.chosen);
        Ok(&self.chosen)
    }

    /// Puts a new supporter of `team` in each of these seats that nobody has a ticket for, in the
    /// next step. Returns the newcomers.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Team, venue::{SeatId, Venue}};
    /// let mut crowd = Crowd::builder(Venue::ballpark(500)).spectators(0).build()?;
    /// assert_eq!(crowd.admit(&[3, 4, 5].map(SeatId), Team::Away)?.len(), 3);
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn admit(&mut self, seats: &[SeatId], team: Team) -> Result<&[SpectatorId], Error> {
        let mut around = BTreeSet::new();
        for &seat in seats {
            self.check_seat(seat)?;
            around.extend(self.tree.near(
                &mut self.search,
                Bounds::point(self.venue.seats[seat.index()].position),
                NEAR,
            ));
        }
        let mut wardrobe = Wardrobe::new(&self.world.repertoire.catalogue);
        let nearby = around
            .into_iter()
            .flat_map(|section| self.venue.sections[section.index()].seats.clone());
        for who in nearby.filter_map(|seat| self.spectators.get(self.holders[seat].index())) {
            wardrobe.remember(self.venue.seats[who.seat.index()].position, who.model, who.palette);
        }

        self.chosen.clear();
        for &seat in seats {
            let (row, seat) = (self.venue.row_of(seat), seat.index());
            let row = row.filter(|_| self.holders[seat] == SpectatorId::NOBODY);
            let Some(section) = row.map(|row| row.section) else { continue };
            let Some(id) = self.spare_ids.pop() else { break };
            let seed = self.seed ^ self.time.to_bits();
            let mut random = Random::new(!seed, seat as u64);
            let spectator = self.casting.newcomer(
                (section, seat, id),
                team,
                &self.venue,
                &mut wardrobe,
                &mut random,
            );
            match self.spectators.get_mut(id.index()) {
                Some(former) => *former = spectator,
                None => self.spectators.push(spectator),
            }
            self.holders[seat] = id;
            self.chosen.push(id);
            self.newcomers.push(id);
            let (zone, slot) = self.seat_of(id);
            self.scheduler.post(Some(zone), Message::Admit { spectator, slot, seed });
        }
        Ok(&self.chosen)
    }

    /// Who has the ticket for a seat.
    /// Someone who is sent to a new seat has their old one too, until they have stood up and left it.
    pub fn holder(&self, seat: SeatId) -> Result<Option<SpectatorId>, Error> {
        self.check_seat(seat)?;
        Ok(Some(self.holders[seat.index()]).filter(|&id| id != SpectatorId::NOBODY))
    }

    fn check_seat(&self, seat: SeatId) -> Result<u32, Error> {
        in_range("the seat's id", seat.0, [0.0, self.holders.len() as f64 - 1.0])
    }
}
