//! Saving a running crowd.

use super::Crowd;
use crate::error::Error;
use crate::population::Spectator;
use crate::record::Record;
use crate::saved::{SavedGame, Start};
use crate::section::{Occupancy, Resident};
use crate::time::WrappingMillis;

impl Crowd {
    /// Describes the crowd as it is after everything that you have posted and ordered. It waits for
    /// the frame in flight, and changes nothing that happens afterward.
    pub fn save(&mut self) -> Result<SavedGame, Error> {
        self.finish()?;
        if self.inputs.is_empty() && self.pipeline.time <= self.frame().time() {
            return Ok(self.describe());
        }
        // The live crowd must take that input at its own time, so a copy takes it now.
        let live = self.checkpoint()?;
        self.step(0.0)?;
        self.finish()?;
        let game = self.describe();
        self.restore(&live)?;
        Ok(game)
    }

    fn describe(&self) -> SavedGame {
        let (mut stimuli, now) =
            (vec![0.0; self.id_count()], WrappingMillis::at(self.frame().time()));
        self.pipeline
            .workers
            .simulation()
            .batches
            .zones()
            .for_each(|it| it.stimuli(now, &mut stimuli));
        let (frame, mut is_used) = (self.frame(), vec![false; self.venue.seats.len()]);
        let resident = |&spectator: &Spectator| {
            let (id, record) = (spectator.id, frame.record(spectator.id).filter(Record::is_inside));
            let occupancy = match record {
                _ if !self.tickets.is_held_by(id) => Occupancy::Free,
                Some(_) => Occupancy::Here,
                None if frame.states()[id.index()].is_sent_away() => Occupancy::SentAway,
                None => Occupancy::Outside,
            };
            let excitement = record.map_or(0.0, |record| f32::from(record.excitement) / 255.0);
            let arousal =
                record.map_or(0.0, |_| frame.states()[id.index()].arousal(frame.environment()));
            let rising = (arousal - excitement).max(0.0) / (1.0 - excitement).max(1e-3);
            let stimulus = rising + (1.0 - rising) * stimuli[id.index()];
            Resident { spectator, seat: self.seat_used_by(id), occupancy, excitement, stimulus }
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
        SavedGame::new(&start, &self.venue, self.catalogue())
    }
}
