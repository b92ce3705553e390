//! Directing people.

use super::{Crowd, Selection};
use crate::catalogue::{Catalogue, FaceId, MotionId};
use crate::error::{Error, in_range, nearby};
use crate::order::Order;
use crate::record::SpectatorId;
use crate::zones::Message;

impl Crowd {
    /// Gives people an order, which they take in the next step if they are in their seats then.
    /// Returns who it was sent to.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Order, Selection, venue::{SectionId, Venue}};
    /// # let mut crowd = Crowd::builder(Venue::ballpark(500)).build()?;
    /// let clap = crowd.catalogue().motion("stand_clap").unwrap();
    /// let smile = crowd.catalogue().face("smile").unwrap();
    /// crowd.direct(Selection::Section(SectionId(0)), Order::Play(clap, smile))?;
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn direct(&mut self, people: Selection, order: Order) -> Result<&[SpectatorId], Error> {
        match order {
            Order::Play(motion, face) => check_ids(self.catalogue(), motion, face)?,
            Order::Look(point) => drop(nearby("the point to look at", point)?),
            Order::Walk(_) if self.walking.is_none() => {
                return Err(Error::Venue("walking is turned off".to_owned()));
            }
            Order::Hold(_) | Order::Walk(_) | Order::Resume => {}
        }
        self.select(people)?;
        if let Order::Hold(props) = order {
            let (spectators, models) = (&self.spectators, &self.world.repertoire.catalogue.models);
            self.chosen
                .retain(|id| models[spectators[id.index()].model.index()].props.contains(props));
        }
        for &person in &self.chosen {
            self.scheduler.post(Some(self.seat_of(person).0), Message::Order { person, order });
        }
        Ok(&self.chosen)
    }
}

pub(super) fn check_ids(
    catalogue: &Catalogue,
    motion: MotionId,
    face: FaceId,
) -> Result<(), Error> {
    in_range("the motion's id", motion.0, [0.0, catalogue.motions.len() as f64 - 1.0])?;
    in_range("the face's id", face.0, [0.0, catalogue.faces.len() as f64 - 1.0]).map(drop)
}
