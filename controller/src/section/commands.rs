//! What the host's commands mean to a section.

use super::{Occupancy, SectionZone};
use crate::behaviour::DecisionContext;
use crate::ids::ZoneId;
use crate::order::{Destination, Order};
use crate::population::Spectator;
use crate::record::SpectatorId;
use crate::walking::Goal;
use crate::zone::{Action, Command, Commands, Context, Message};

impl SectionZone {
    pub(super) fn obey(&mut self, commands: &Commands, context: &mut Context) {
        for command in commands.for_section(self.id) {
            self.wake_for_a_while(0.0, context);
            let at = context.decision_context();
            let slot = self.slot_of(command.person, command.slot);
            let here = slot.filter(|&slot| self.seats[slot] == Occupancy::Here);
            match (*command.action, slot, here) {
                (Action::Order(order), _, Some(slot)) => match order {
                    Order::Play(motion, face) => self.direct(slot, at, |it| it.play(motion, face)),
                    Order::Look(point) => self.direct(slot, at, |it| it.look_at(point)),
                    Order::Hold(props) => self.direct(slot, at, |it| it.hold(props)),
                    Order::Resume => self.direct(slot, at, |it| it.resume()),
                    Order::Walk(Destination::Seat) => self.minds[slot].orders.stays = false,
                    Order::Walk(_) => _ = self.send_off(slot, command, commands, context),
                },
                (Action::Order(Order::Walk(Destination::Exit)), Some(slot), None)
                    if self.seats[slot] == Occupancy::Outside =>
                {
                    self.seats.set(slot, Occupancy::SentAway);
                }
                (Action::Stage(staged), ..) => {
                    // The host has written over its records.
                    self.people.mark_all_changed();
                    let Some(slot) = here else { continue };
                    self.direct(slot, at, |actor| actor.obey(&staged));
                    if staged.since >= context.tick.time {
                        self.teleport(slot);
                    }
                }
                (Action::Recall { .. }, Some(slot), None) => self.occupy(slot, at),
                (Action::Dismiss, Some(slot), _) => self.free(slot, at),
                (Action::Admit { spectator, seed }, ..) => {
                    if let Some(slot) = self.claim(&spectator, seed, at) {
                        self.teleport(slot);
                    }
                }
                (Action::Move { spectator, seed }, ..) => {
                    if let Some(slot) = slot {
                        self.move_out(slot, &spectator, command, commands, context);
                    }
                    if let Some(slot) = self.claim(&spectator, seed, at) {
                        self.seats.set(slot, Occupancy::Away);
                        self.hide(slot, at);
                    }
                }
                _ => {}
            }
        }
    }

    /// The slot that is someone's. It is usually `likely`.
    pub(super) fn slot_of(&self, person: SpectatorId, likely: usize) -> Option<usize> {
        let identities = self.people.identities();
        let is_theirs =
            |&slot: &usize| identities[slot].id == person && self.seats[slot] != Occupancy::Free;
        std::iter::once(likely).chain(0..identities.len()).find(is_theirs)
    }

    /// Seats someone whose ticket is for this section: in its seat or, if another has moved there,
    /// in any that is free. A section never has more ticket holders than seats.
    fn claim(&mut self, spectator: &Spectator, seed: u64, at: DecisionContext) -> Option<usize> {
        let ticketed =
            (spectator.section == self.id).then(|| spectator.seat.index() - self.first_seat)?;
        let is_free = |&slot: &usize| self.people.identities()[slot].id == SpectatorId::NOBODY;
        let slot = std::iter::once(ticketed).chain(0..self.minds.len()).find(is_free)?;
        self.seat(slot, spectator, seed, at);
        Some(slot)
    }

    fn free(&mut self, slot: usize, at: DecisionContext) {
        self.seats.set(slot, Occupancy::Free);
        self.hide(slot, at);
    }

    /// Starts the walk that a command asks for. They reach the aisle after this tick, so they take
    /// its later commands with them. Says whether they have gone.
    fn send_off(
        &mut self,
        slot: usize,
        command: Command,
        commands: &Commands,
        context: &mut Context,
    ) -> bool {
        let later = commands.after(command);
        let is_cut_short =
            later.clone().any(|it| matches!(it, Action::Recall { .. } | Action::Dismiss));
        let Some(mut errands) = self.errands.take() else { return false };
        let door = self.way_out(&errands, slot).filter(|_| !is_cut_short);
        if let Some(door) = door {
            let (walking, at) = (&errands.walking, context.decision_context());
            let mut traveller = self.traveller(slot, door, Goal::Home, walking, at);
            for destination in
                [command.action].into_iter().chain(later).filter_map(|it| it.destination(true))
            {
                traveller.walker.orders.send_to(destination, walking);
            }
            self.minds[slot].orders = Default::default();
            self.set_off((slot, door), traveller, &mut errands, context);
        }
        self.errands = Some(errands);
        door.is_some()
    }

    fn move_out(
        &mut self,
        slot: usize,
        ticket: &Spectator,
        command: Command,
        commands: &Commands,
        context: &mut Context,
    ) {
        let was = self.seats[slot];
        let has_just_left = self.departed.contains(&(slot as u8));
        if has_just_left
            || (was == Occupancy::Here && self.send_off(slot, command, commands, context))
        {
            return self.seats.set(slot, Occupancy::Free);
        }
        self.free(slot, context.decision_context());
        if was != Occupancy::Away {
            // No walker is on the way to the new seat, so its section lets them in again.
            let gone = Message::Gone { person: ticket.id, for_good: was == Occupancy::SentAway };
            context.send(ZoneId(ticket.section.0), gone);
        }
    }
}
