//! The staged cut for walkers: they are back in their seats at once.

use std::sync::Arc;

use stadium_profiling::profile;

use super::frame::zone_mut;
use super::{Crowd, Selection};
use crate::error::{Error, in_range};
use crate::record::{Flags, SpectatorId};
use crate::walking::Note;
use crate::zones::Message;

impl Crowd {
    /// Clears walkers from a shot, in the frame that the host holds and for good: read it again with
    /// [`Self::frame`]. Spectators are in their seats at once. Staff, who have none, are out of
    /// sight for `seconds`. Returns who was changed, in order.
    ///
    /// Of a selection, only those who are away from their seats count. The cost follows the number
    /// of walkers, not the crowd's.
    pub fn seat_walkers(
        &mut self,
        people: Selection,
        seconds: f32,
    ) -> Result<&[SpectatorId], Error> {
        profile!("seat walkers");
        in_range("a cut's length in seconds", seconds, [0.0, 86_400.0])?;
        self.select_walkers(people)?;
        for person in &self.chosen {
            self.spots.remove(person);
        }
        let people: Arc<[SpectatorId]> = self.chosen.as_slice().into();
        self.show_seated(&people);
        if self.started != self.shown {
            self.recalled.push(Arc::clone(&people));
        }
        self.scheduler.post(None, Message::Walking(Note::Recall { people, seconds }));
        Ok(&self.chosen)
    }

    /// Patches a frame that has just come back with the recalls that it was computed without.
    pub(super) fn repeat_recalls(&mut self) {
        while let Some(people) = self.recalled.pop() {
            self.show_seated(&people);
        }
    }

    fn show_seated(&mut self, people: &[SpectatorId]) {
        let sections = self.venue.sections.len() as u32;
        for part in self.scheduler.parts_mut() {
            let first = part.first_record_from(sections);
            for record in &mut part.output.records.as_mut_slice()[first..] {
                if record.is_present() && people.binary_search(&record.id).is_ok() {
                    part.output.walking.leave_out(record.flags);
                    record.flags.set(Flags::ABSENT, true);
                }
            }
        }
        for &id in people.iter().filter(|id| id.index() < self.spectators.len()) {
            let (zone, _) = self.seat_of(id);
            let seats = zone_mut(self.scheduler.parts_mut(), zone);
            if let Some(record) = seats.iter_mut().find(|record| record.id == id) {
                record.flags = Flags::TELEPORTED;
            }
        }
    }
}
