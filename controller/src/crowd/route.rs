//! The way that one person is going.

use glam::Vec3;

use super::{Activity, Crowd};
use crate::error::Error;
use crate::record::SpectatorId;

impl Crowd {
    /// The corners of a walking spectator's way to their destination, on the floor, starting where
    /// they are. It is empty for anyone else.
    ///
    /// It is the quickest way through the empty venue. Walkers choose again at every turning, so
    /// a crowd, a queue or a closed exit can send them another way.
    pub fn route(&self, id: SpectatorId) -> Result<Vec<Vec3>, Error> {
        let status = self.status(id)?;
        let (Activity::Walking(bound), Some(record), Some(spectator), Some(walking)) =
            (status.activity, status.record, self.spectators.get(id.index()), &self.walking)
        else {
            return Ok(Vec::new());
        };
        Ok(walking.itinerary(record.position, spectator.seat.index(), bound))
    }
}
