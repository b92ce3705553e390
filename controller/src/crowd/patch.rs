//! Writes cuts into frames that were computed without them: the one that the host holds, and then
//! the one in flight when it comes back.

use super::frame::zone_mut;
use super::tickets::Tickets;
use crate::behaviour::ReactionTable;
use crate::ids::ZoneId;
use crate::record::{Flags, Record, SpectatorId};
use crate::tasks::Part;
use crate::zone::Action;

pub struct Patcher<'a> {
    pub parts: &'a mut [Part],
    /// The frame's time, and the number of the venue's sections.
    pub time: f64,
    pub sections: u32,
    pub tickets: &'a Tickets,
    pub reactions: &'a ReactionTable,
}

impl Patcher<'_> {
    pub fn apply<'c>(&mut self, commands: impl Iterator<Item = (SpectatorId, &'c Action)>) {
        let (mut recalled, time, reactions) = (Vec::new(), self.time, self.reactions);
        for (person, action) in commands {
            match action {
                Action::Stage(staged) => {
                    if let Some(record) = self.seat_of(person).filter(|record| record.is_present())
                    {
                        staged.patch(record, time, reactions);
                    }
                }
                Action::Recall { .. } => {
                    self.seat_of(person).into_iter().for_each(|it| it.flags = Flags::TELEPORTED);
                    recalled.push(person);
                }
                _ => {}
            }
        }
        if !recalled.is_empty() {
            recalled.sort_unstable();
            self.hide_walkers(&recalled);
        }
    }

    fn seat_of(&mut self, person: SpectatorId) -> Option<&mut Record> {
        let (section, slot) = self.tickets.place_of(person)?;
        let records = zone_mut(self.parts, ZoneId(section.0));
        // Someone who has moved to a better seat is still in their section.
        let mut slots = std::iter::once(slot.into()).chain(0..records.len());
        slots.find(|&slot| records[slot].id == person).map(|slot| &mut records[slot])
    }

    fn hide_walkers(&mut self, people: &[SpectatorId]) {
        for part in &mut *self.parts {
            let first = part.first_record_from(self.sections);
            for record in &mut part.output.records.as_mut_slice()[first..] {
                if record.is_present() && people.binary_search(&record.id).is_ok() {
                    part.output.walking.leave_out(record.flags);
                    record.flags.set(Flags::ABSENT, true);
                }
            }
        }
    }
}
