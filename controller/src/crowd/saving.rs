//! Saving a running crowd.

use super::Crowd;
use crate::error::Error;
use crate::population::Spectator;
use crate::saved::{SavedGame, Start};
use crate::section::{Occupancy, Resident};

impl Crowd {
    /// Describes the crowd as it is after everything that you have posted and ordered. It waits for
    /// the frame in flight.
    pub fn save(&mut self) -> Result<SavedGame, Error> {
        self.flush()?;
        let (frame, mut is_used) = (self.frame(), vec![false; self.venue.seats.len()]);
        let resident = |&spectator: &Spectator| {
            let (id, record) = (spectator.id, frame.record(spectator.id));
            let occupancy = match record {
                _ if !self.tickets.is_held_by(id) => Occupancy::Free,
                Some(_) => Occupancy::Here,
                None if frame.states()[id.index()].is_sent_away() => Occupancy::SentAway,
                None => Occupancy::Outside,
            };
            let excitement = record.map_or(0.0, |record| f32::from(record.excitement) / 255.0);
            Resident { spectator, seat: self.seat_used_by(id), occupancy, excitement }
        };
        let mut residents = Vec::from_iter(self.spectators().iter().map(resident));
        // Those who are outside take whatever those inside have left of their section.
        for wanted in [[Occupancy::Here; 2], [Occupancy::Outside, Occupancy::SentAway]] {
            for resident in residents.iter_mut().filter(|it| wanted.contains(&it.occupancy)) {
                let others = self.venue.sections[resident.spectator.section.index()].seats.clone();
                let mut seats = std::iter::once(resident.seat).chain(others);
                resident.seat = seats.find(|&seat| !is_used[seat]).unwrap_or(resident.seat);
                is_used[resident.seat] = true;
            }
        }
        let (conditions, closed_exits) =
            (self.pipeline.front.output.conditions, self.inputs.closed_exits.clone());
        let start = Start { time: frame.time(), conditions, closed_exits, residents };
        Ok(SavedGame::new(&start, &self.venue, self.catalogue()))
    }
}
