//! The calls that change particular people. Each adds to the commands of the next frame.

use std::sync::Arc;

use glam::Vec3;
use stadium_profiling::profile;

use super::cut::{Cut, Staging, check_ids};
use super::patching::{Patcher, decision_context};
use super::{Crowd, Selection};
use crate::catalogue::Team;
use crate::error::{Error, in_range, nearby};
use crate::ids::SeatId;
use crate::order::{Destination, Order};
use crate::random::mix;
use crate::record::SpectatorId;
use crate::time::GameTime;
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
        self.direct_at(people, order, self.pipeline.time)
    }

    /// Like [`Self::direct`], at a game time within the next step. It never takes effect before a
    /// call that was made earlier.
    pub fn direct_at(
        &mut self,
        people: Selection,
        order: Order,
        time: f64,
    ) -> Result<&[SpectatorId], Error> {
        let time = super::checked(time)?;
        match order {
            Order::Play(motion, face) => check_ids(self.catalogue(), motion, face)?,
            Order::Look(point) => drop(nearby("the point to look at", point)?),
            Order::Walk(destination) => return self.send(people, destination, time),
            Order::Hold(_) | Order::Resume => {}
        }
        let mut people = self.selector().spectators(people)?;
        if let Order::Hold(props) = order {
            let (spectators, models) = (self.spectators(), &self.catalogue().models);
            people.retain(|id| models[spectators[id.index()].model.index()].props.contains(props));
        }
        Ok(self.command(time, people.into_iter().map(|id| (id, Action::Order(order)))))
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
        let (selector, at) =
            (self.selector(), decision_context(&self.reactions, &self.pipeline.front));
        let staging = Staging::new(&cut, at.reactions)?;
        let people = selector.spectators(cut.people)?;
        let mut acts = Vec::with_capacity(people.len());
        for id in people.into_iter().filter(|&id| selector.is_seated(id)) {
            let act = staging.act(&self.spectators()[id.index()], self.seed, at);
            acts.extend(act.map(|act| (id, Action::Stage(act))));
        }
        Ok(self.command(self.pipeline.time, acts))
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
        let at = decision_context(&self.reactions, &self.pipeline.front);
        let calm =
            |id: SpectatorId| Staging::CALM.act(self.spectators().get(id.index())?, self.seed, at);
        let people = self.selector().walkers(people, self.id_count())?.into_iter();
        // The frame may still show someone who has been dismissed.
        let people = people
            .filter(|&id| id.index() >= self.spectators().len() || self.tickets.is_held_by(id));
        let recalls =
            Vec::from_iter(people.map(|id| (id, Action::Recall { seconds, act: calm(id) })));
        Ok(self.command(self.pipeline.time, recalls))
    }

    /// Takes people out of the venue in the next step, wherever they are, and frees their seats.
    /// Returns who they were. Newcomers reuse their ids.
    pub fn dismiss(&mut self, people: Selection) -> Result<&[SpectatorId], Error> {
        let people = each_once(self.selector().spectators(people)?);
        people.iter().for_each(|&id| self.tickets.revoke(id));
        Ok(self.command(self.pipeline.time, people.into_iter().map(|id| (id, Action::Dismiss))))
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
            (self.seed ^ mix(GameTime::at(self.pipeline.time).tick()), &self.reactions.catalogue);
        let newcomers = self.tickets.issue(seats, team, seed, &self.tree, catalogue)?.into_iter();
        Ok(self.command(
            self.pipeline.time,
            newcomers.map(|spectator| (spectator.id, Action::Admit { spectator, seed })),
        ))
    }

    /// Returns whom the actions are for.
    fn command(
        &mut self,
        time: f64,
        actions: impl IntoIterator<Item = (SpectatorId, Action)>,
    ) -> &[SpectatorId] {
        let mut actions = actions.into_iter().peekable();
        if actions.peek().is_none() {
            return &[];
        }
        let commands = self.inputs.commands_at(time);
        let first = commands.people().len();
        commands.reserve(actions.size_hint().0);
        actions.for_each(|(person, action)| {
            commands.push(person, action, self.tickets.place_of(person))
        });
        let mut patcher = Patcher {
            front: &mut self.pipeline.front,
            tickets: &self.tickets,
            venue: &self.venue,
            reactions: &self.reactions,
            dispatcher: self.world.dispatcher,
        };
        patcher.show(commands.iter().skip(first), false);
        &commands.people()[first..]
    }

    /// Patches a frame that has just come back with the cuts that it was computed without.
    pub(super) fn repeat_cuts(&mut self) {
        let mut patcher = Patcher {
            front: &mut self.pipeline.front,
            tickets: &self.tickets,
            venue: &self.venue,
            reactions: &self.reactions,
            dispatcher: self.world.dispatcher,
        };
        patcher.show(self.inputs.commands.iter().flat_map(|(_, commands)| commands.iter()), true);
    }

    fn send(
        &mut self,
        people: Selection,
        destination: Destination,
        time: f64,
    ) -> Result<&[SpectatorId], Error> {
        let walking = Arc::clone(self.walking.as_ref().ok_or(Error::NoWalking)?);
        let mut people = self.selector().spectators(people)?;
        people.retain(|id| {
            let who = &self.spectators()[id.index()];
            walking.can_walk(who.model, who.seat.index(), None)
        });
        let walks = match destination {
            Destination::NewSeat(seat) => return self.change_seats(people, seat, &walking, time),
            Destination::Point(point) => self.spots(each_once(people), point, &walking)?,
            _ => each_once(people).into_iter().map(|id| (id, destination)).collect(),
        };
        for &(id, to) in &walks {
            if let Destination::Point(spot) = to {
                self.inputs.spots.insert(id, spot);
            }
        }
        Ok(self
            .command(time, walks.into_iter().map(|(id, to)| (id, Action::Order(Order::Walk(to))))))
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
        time: f64,
    ) -> Result<&[SpectatorId], Error> {
        self.holder(first)?;
        self.finish()?;
        let section = self.venue.row_of(first).map(|row| row.section).unwrap_or_default();
        let seats = self.venue.sections[section.index()].seats.clone();
        // Some take a better seat with no ticket for it.
        let used = Vec::from_iter(
            self.tickets.holders(seats.clone()).map(|(_, id)| self.seat_used_by(id)),
        );
        let is_free =
            |&seat: &SeatId| self.holder(seat) == Ok(None) && !used.contains(&seat.index());
        let free = Vec::from_iter(SeatId::range(first.index()..seats.end).filter(is_free));
        if free.first() != Some(&first) {
            return Err(Error::SeatTaken(first));
        }
        let mut free = free.into_iter().peekable();
        let start = self.inputs.commands_at(time).people().len();
        for id in people {
            let who = self.spectators()[id.index()];
            let aisle = |seat: &SeatId| {
                Some(walking.network.doors[walking.door_of(seat.index())? as usize].aisle)
            };
            let reaches = |seat: &SeatId| {
                aisle(seat)
                    .is_some_and(|it| walking.can_walk(who.model, who.seat.index(), Some(it)))
            };
            let is_seated = self.selector().is_seated(id);
            let Some(seat) = free.next_if(|seat| is_seated && reaches(seat)) else { continue };
            let old = self.tickets.place_of(id).filter(|_| who.section != section);
            let spectator = self.tickets.exchange(id, section, seat);
            let sections = old.into_iter().chain(self.tickets.place_of(id));
            self.inputs.commands_at(time).push(
                id,
                Action::Move { spectator, seed: self.seed },
                sections,
            );
        }
        Ok(&self.inputs.commands_at(time).people()[start..])
    }

    /// The seat that a ticket holder is in, or is going back to.
    pub(super) fn seat_used_by(&self, id: SpectatorId) -> usize {
        let (who, state) = (&self.spectators()[id.index()], &self.frame().states()[id.index()]);
        let mut seats = std::iter::once(who.seat.index())
            .chain(self.venue.sections[who.section.index()].seats.clone());
        let is_theirs = |&seat: &usize| match state.is_on_foot() {
            true => seat == state.home_seat(),
            false => {
                state.is_present() && self.venue.seats[seat].position == state.identity.position
            }
        };
        seats.find(is_theirs).unwrap_or(who.seat.index())
    }
}

/// In order of id.
fn each_once(mut people: Vec<SpectatorId>) -> Vec<SpectatorId> {
    people.sort_unstable();
    people.dedup();
    people
}
