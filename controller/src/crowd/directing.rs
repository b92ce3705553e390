//! The calls that change particular people. Each adds to the commands of the next frame.

use std::sync::Arc;

use glam::Vec3;
use stadium_profiling::profile;

use super::cut::{Cut, Staging, check_ids};
use super::{Crowd, Selection};
use crate::behaviour::DecisionContext;
use crate::catalogue::Team;
use crate::error::{Error, in_range, nearby};
use crate::ids::{SeatId, ZoneId};
use crate::order::{Destination, Order};
use crate::record::SpectatorId;
use crate::time::Moment;
use crate::walking::Walking;
use crate::zone::Action;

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
            Order::Walk(destination) => return self.send(people, destination),
            Order::Hold(_) | Order::Resume => {}
        }
        let mut people = self.selector().spectators(people)?;
        if let Order::Hold(props) = order {
            let (spectators, models) = (self.spectators(), &self.catalogue().models);
            people.retain(|id| models[spectators[id.index()].model.index()].props.contains(props));
        }
        Ok(self.command(people.into_iter().map(|id| (id, Action::Order(order)))))
    }

    /// Changes a few people in the frame that the host holds, and for good: read it again with
    /// [`Self::frame`]. Returns who was changed. Those away from their seats are passed over.
    ///
    /// ```
    /// # use stadium_controller::{Crowd, Cut, Selection, SpectatorId, Team, venue::Venue};
    /// # let mut crowd = Crowd::builder(Venue::ballpark(500)).build()?;
    /// crowd.step(1.0 / 60.0)?;
    /// let fans = [SpectatorId(7), SpectatorId(8)];
    /// let changed = crowd.cut(Cut::reacting(Selection::People(&fans), "home_run", Team::Home))?;
    /// assert_eq!(changed, fans);
    /// let frame = crowd.frame(); // They are in mid-reaction already.
    /// # Ok::<(), stadium_controller::Error>(())
    /// ```
    pub fn cut(&mut self, cut: Cut) -> Result<&[SpectatorId], Error> {
        profile!("crowd cut");
        let (reactions, selector, time) =
            (&self.world.reactions, self.selector(), self.frame().time());
        let staging = Staging::new(&cut, reactions)?;
        let at = DecisionContext {
            reactions,
            conditions: &self.events.conditions,
            time,
            now: Moment::at(time),
        };
        let people = selector.spectators(cut.people)?;
        let mut acts = Vec::with_capacity(people.len());
        for id in people.into_iter().filter(|&id| selector.is_in_their_section(id)) {
            let act = staging.act(&self.spectators()[id.index()], self.seed, at);
            acts.extend(act.map(|act| (id, Action::Stage(act))));
        }
        Ok(self.command(acts))
    }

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
        let people = self.selector().walkers(people, self.id_count())?;
        Ok(self.command(people.into_iter().map(|id| (id, Action::Recall { seconds }))))
    }

    /// Takes people out of the venue in the next step, wherever they are, and frees their seats.
    /// Returns who they were. Newcomers reuse their ids.
    pub fn dismiss(&mut self, people: Selection) -> Result<&[SpectatorId], Error> {
        let people = each_once(self.selector().spectators(people)?);
        people.iter().for_each(|&id| self.tickets.revoke(id));
        Ok(self.command(people.into_iter().map(|id| (id, Action::Dismiss))))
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
        let (seed, catalogue) =
            (self.seed ^ self.pipeline.time.to_bits(), &self.world.reactions.catalogue);
        let newcomers = self.tickets.issue(seats, team, seed, &self.tree, catalogue)?.into_iter();
        Ok(self
            .command(newcomers.map(|spectator| (spectator.id, Action::Admit { spectator, seed }))))
    }

    /// Returns whom the actions are for.
    fn command(
        &mut self,
        actions: impl IntoIterator<Item = (SpectatorId, Action)>,
    ) -> &[SpectatorId] {
        let first = self.commands.people().len();
        for (person, action) in actions {
            self.commands.push(person, action, self.tickets.place_of(person));
        }
        self.patch_frame(first);
        &self.commands.people()[first..]
    }

    fn send(
        &mut self,
        people: Selection,
        destination: Destination,
    ) -> Result<&[SpectatorId], Error> {
        let walking = Arc::clone(self.walking.as_ref().ok_or(Error::NoWalking)?);
        let mut people = self.selector().spectators(people)?;
        people.retain(|id| {
            let who = &self.spectators()[id.index()];
            walking.can_walk(who.model, who.seat.index(), None)
        });
        let walks = match destination {
            Destination::NewSeat(seat) => return self.change_seats(people, seat, &walking),
            Destination::Point(point) => self.spots(each_once(people), point, &walking)?,
            _ => each_once(people).into_iter().map(|id| (id, destination)).collect(),
        };
        Ok(self.command(walks.into_iter().map(|(id, to)| (id, Action::Order(Order::Walk(to))))))
    }

    /// A spot of their own near a point, for each who can get there.
    fn spots(
        &self,
        people: Vec<SpectatorId>,
        point: Vec3,
        walking: &Walking,
    ) -> Result<Vec<(SpectatorId, Destination)>, Error> {
        walking.floor_at(nearby("the point to walk to", point)?).ok_or(Error::NoFloor(point))?;
        let mut spots = walking.spots_round(point, people.len()).peekable();
        let spot_for = |id: SpectatorId| {
            let who = &self.spectators()[id.index()];
            let reaches = |spot: &Vec3| {
                walking.can_walk(who.model, who.seat.index(), walking.floor_at(*spot))
            };
            Some((id, Destination::Point(spots.next_if(reaches)?)))
        };
        Ok(people.into_iter().filter_map(spot_for).collect())
    }

    /// Gives `first` and the free seats after it in its section to these people, in their order.
    fn change_seats(
        &mut self,
        people: Vec<SpectatorId>,
        first: SeatId,
        walking: &Walking,
    ) -> Result<&[SpectatorId], Error> {
        self.holder(first)?;
        let section = self.venue.row_of(first).map(|row| row.section).unwrap_or_default();
        let sitters = self.venue.sections[section.index()]
            .seats
            .clone()
            .zip(self.frame().zone(ZoneId(section.0)));
        // Some take a better seat with no ticket for it.
        let empty = sitters
            .filter(|(_, record)| record.id == SpectatorId::NOBODY)
            .map(|it| SeatId::at(it.0));
        let free =
            Vec::from_iter(empty.filter(|&seat| seat >= first && self.holder(seat) == Ok(None)));
        if free.first() != Some(&first) {
            return Err(Error::SeatTaken(first));
        }
        let (mut free, start) = (free.into_iter().peekable(), self.commands.people().len());
        for id in people {
            let who = self.spectators()[id.index()];
            let aisle = |seat: &SeatId| {
                Some(walking.network.doors[walking.door_of(seat.index())? as usize].aisle)
            };
            let reaches = |seat: &SeatId| {
                aisle(seat)
                    .is_some_and(|it| walking.can_walk(who.model, who.seat.index(), Some(it)))
            };
            let is_settled = self.selector().is_in_their_section(id)
                && self.tickets.sections_of(id).count() == 1;
            let Some(seat) = free.next_if(|seat| is_settled && reaches(seat)) else { continue };
            let old = self.tickets.place_of(id).filter(|_| who.section != section);
            let spectator = self.tickets.exchange(id, (section, seat), self.pipeline.next().number);
            let sections = old.into_iter().chain(self.tickets.place_of(id));
            self.commands.push(id, Action::Move { spectator, seed: self.seed }, sections);
        }
        Ok(&self.commands.people()[start..])
    }
}

/// In order of id.
fn each_once(mut people: Vec<SpectatorId>) -> Vec<SpectatorId> {
    people.sort_unstable();
    people.dedup();
    people
}
