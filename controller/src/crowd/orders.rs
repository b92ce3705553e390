//! Directing people.

use std::sync::Arc;

use glam::Vec3;

use super::{Crowd, Selection};
use crate::catalogue::{Catalogue, FaceId, MotionId};
use crate::error::{Error, in_range, nearby};
use crate::order::{Destination, Order};
use crate::record::SpectatorId;
use crate::walking::{Note, Walking};
use crate::zones::Message;

impl Crowd {
    /// Gives people an order, which they take in the next step. Returns who it was sent to, which
    /// leaves out those who lack the props or have no way to walk there. [`Order`] says what
    /// reaches someone who is away from their seat.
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
            Order::Walk(destination) => {
                let walking = Arc::clone(self.walking.as_ref().ok_or(Error::NoWalking)?);
                match destination {
                    Destination::NewSeat(seat) => self.move_people(people, seat, &walking)?,
                    Destination::Point(point) => self.gather(people, point, &walking)?,
                    _ => {
                        self.select(people)?;
                        self.keep_those_who_can_walk(&walking);
                        self.send_on_foot(|_| order);
                    }
                }
                return Ok(&self.chosen);
            }
            Order::Hold(_) | Order::Resume => {}
        }
        self.select(people)?;
        if let Order::Hold(props) = order {
            let (spectators, models) = (&self.spectators, &self.world.repertoire.catalogue.models);
            self.chosen
                .retain(|id| models[spectators[id.index()].model.index()].props.contains(props));
        }
        if order == Order::Resume || self.chosen.iter().any(|id| self.spots.contains_key(id)) {
            self.send_on_foot(|_| order);
        } else {
            for &person in &self.chosen {
                self.scheduler.post(Some(self.seat_of(person).0), Message::Order { person, order });
            }
        }
        Ok(&self.chosen)
    }

    /// Sends people to a point, each to a spot of their own.
    fn gather(&mut self, people: Selection, point: Vec3, walking: &Walking) -> Result<(), Error> {
        walking.floor_at(nearby("the point to walk to", point)?).ok_or(Error::NoFloor(point))?;
        self.select(people)?;
        self.keep_those_who_can_walk(walking);
        let (mut spots, mut given) =
            (walking.spots_round(point, self.chosen.len()).peekable(), vec![]);
        self.chosen.retain(|id| {
            let who = &self.spectators[id.index()];
            let reaches = |spot: &Vec3| {
                walking.can_walk(who.model, who.seat.index(), walking.floor_at(*spot))
            };
            spots.next_if(reaches).map(|spot| given.push(spot)).is_some()
        });
        self.send_on_foot(|index| Order::Walk(Destination::Point(given[index])));
        Ok(())
    }

    fn keep_those_who_can_walk(&mut self, walking: &Walking) {
        self.chosen.sort_unstable();
        self.chosen.dedup();
        self.chosen.retain(|id| {
            let who = &self.spectators[id.index()];
            walking.can_walk(who.model, who.seat.index(), None) && !self.old_seats.contains_key(id)
        });
    }

    /// Sends each chosen person their order, whether they are in their seat or on foot.
    fn send_on_foot(&mut self, order_of: impl Fn(usize) -> Order) {
        let mut orders: Vec<_> =
            (0..).zip(&self.chosen).map(|(i, &id)| (id, order_of(i))).collect();
        for &(person, order) in &orders {
            self.scheduler.post(Some(self.seat_of(person).0), Message::Order { person, order });
            match order {
                Order::Walk(Destination::Point(spot)) => drop(self.spots.insert(person, spot)),
                Order::Walk(_) | Order::Resume => drop(self.spots.remove(&person)),
                _ => {}
            }
        }
        orders.sort_unstable_by_key(|&(person, _)| person);
        self.scheduler.post(None, Message::Walking(Note::Orders(orders.into())));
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
