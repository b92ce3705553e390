//! Looking one person up.

use glam::Vec3;

use super::Crowd;
use crate::catalogue::Posture;
use crate::error::Error;
use crate::ids::SeatId;
use crate::order::Destination;
use crate::playbook::situation;
use crate::record::{Flags, Record, SpectatorId};

/// What a person is doing. The motion in their record says more.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Who has the ticket for a seat.
    pub fn holder(&self, seat: SeatId) -> Result<Option<SpectatorId>, Error> {
        self.tickets.holder(seat)
    }

    /// Looks a spectator or a member of staff up. [`Self::holder`] gives the id for a seat.
    ///
    /// ```
    /// # use stadium_controller::{Activity, Crowd, venue::Venue};
    /// # let crowd = Crowd::builder(Venue::ballpark(500)).attendance(1.0).build()?;
    /// let id = crowd.holder(stadium_controller::venue::SeatId(42))?.unwrap();
    /// assert_eq!(crowd.status(id)?.activity, Activity::Seated);
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn status(&self, id: SpectatorId) -> Result<Status, Error> {
        let is_spectator = id.index() < self.spectators().len();
        if !is_spectator && !self.staff_ids.contains(&id.index()) {
            return Err(Error::UnknownSpectator(id));
        }
        let record = self.frame().record(id).filter(Record::is_inside);
        let activity = record.map_or(Activity::Outside, |record| self.activity(&record));
        Ok(Status { activity, record })
    }

    /// What the person in a record of the held frame is doing. It searches no other records.
    pub fn activity(&self, record: &Record) -> Activity {
        let is = |flag| record.flags.contains(flag);
        let (motion, phase) = record.leading_motion();
        let posture = self.catalogue().motions.get(motion.index()).map(|motion| match phase {
            // The wave starts and ends on the seat, and is off it in between.
            0.2..0.8 if motion.mood == situation::WAVE => Posture::Standing,
            ..0.5 => motion.from,
            _ => motion.to,
        });
        let destination = || match self.inputs.spots.get(&record.id).copied() {
            _ if is(Flags::TO_EXIT) => Destination::Exit,
            _ if is(Flags::TO_CONCESSION) => Destination::Concession,
            Some(spot) if is(Flags::TO_POINT) => Destination::Point(spot),
            _ => Destination::Seat,
        };
        match posture {
            _ if !record.is_inside() => Activity::Outside,
            _ if is(Flags::QUEUEING) => Activity::Queueing,
            _ if is(Flags::WALKING) => Activity::Walking(destination()),
            Some(Posture::Seated) => Activity::Seated,
            _ => Activity::Standing,
        }
    }

    /// The corners of a walking spectator's way to their destination, on the floor, starting where
    /// they are. It is empty for anyone else.
    ///
    /// It is the quickest way through the empty venue. Walkers choose again at every turning, so
    /// a crowd, a queue or a closed exit can send them another way.
    pub fn route(&self, id: SpectatorId) -> Result<Vec<Vec3>, Error> {
        let status = self.status(id)?;
        let (Activity::Walking(bound), Some(record), Some(spectator), Some(walking)) =
            (status.activity, status.record, self.spectators().get(id.index()), &self.walking)
        else {
            return Ok(Vec::new());
        };
        Ok(walking.itinerary(record.position, spectator.seat.index(), bound))
    }
}
