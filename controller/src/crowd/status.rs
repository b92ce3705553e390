//! Looking one person up.

use super::Crowd;
use crate::catalogue::{Catalogue, Posture};
use crate::error::Error;
use crate::order::Destination;
use crate::playbook::situation;
use crate::record::{Flags, Record, SpectatorId};

/// What a person is doing. The motion in their record says more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// On their seat.
    Seated,
    /// On their feet, on the spot.
    Standing,
    /// On the way there.
    Walking(Destination),
    /// In line at a concession.
    Queueing,
    /// Not in the venue.
    Outside,
}

impl Activity {
    /// What the person in a record is doing. The record is of a crowd with this catalogue.
    pub fn of(record: &Record, catalogue: &Catalogue) -> Self {
        let is = |flag| record.flags.contains(flag);
        let (motion, phase) = record.leading_motion();
        let posture = catalogue.motions.get(motion.index()).map(|motion| match phase {
            // The wave starts and ends on the seat, and is off it in between.
            0.2..0.8 if motion.mood == situation::WAVE => Posture::Standing,
            ..0.5 => motion.from,
            _ => motion.to,
        });
        match posture {
            _ if is(Flags::ABSENT) => Self::Outside,
            _ if is(Flags::QUEUEING) => Self::Queueing,
            _ if is(Flags::WALKING) && is(Flags::TO_EXIT) => Self::Walking(Destination::Exit),
            _ if is(Flags::WALKING) && is(Flags::TO_CONCESSION) => {
                Self::Walking(Destination::Concession)
            }
            _ if is(Flags::WALKING) => Self::Walking(Destination::Seat),
            Some(Posture::Seated) => Self::Seated,
            _ => Self::Standing,
        }
    }
}

/// One person in the frame that the host holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// What they are doing, and where they are going.
    pub activity: Activity,
    /// None if they are outside.
    pub record: Option<Record>,
}

impl Crowd {
    /// Looks a spectator up. It reads their section and, if they are away from it, the walkers.
    /// [`Self::holder`] gives the id for a seat.
    pub fn status(&self, id: SpectatorId) -> Result<Status, Error> {
        self.spectators.get(id.index()).ok_or(Error::UnknownSpectator(id))?;
        let frame = self.frame();
        let mut places = frame.zone(self.seat_of(id).0).iter().chain(frame.walkers());
        let record = places.find(|record| record.id == id && record.is_present()).copied();
        let activity =
            record.map_or(Activity::Outside, |record| Activity::of(&record, self.catalogue()));
        Ok(Status { activity, record })
    }
}
