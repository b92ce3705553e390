//! What the host's commands mean to a section.

use super::{Occupancy, SectionZone};
use crate::ids::ZoneId;
use crate::order::{Destination, Order};
use crate::population::Spectator;
use crate::record::SpectatorId;
use crate::walking::Goal;
use crate::zone::{Action, Command, Commands, Context, Message};

impl SectionZone {
    pub(super) fn obey(&mut self, commands: &Commands, context: &mut Context) {
        for command in commands.for_section(self.id) {
            let slot = self.slot_of(command.person, command.slot);
            let changes_before = context.output.changes.len();
            let here = slot.filter(|&slot| self.seats[slot] == Occupancy::Here);
            match (*command.action, slot, here) {
                (Action::Order(order), _, Some(slot)) => match order {
                    Order::Play(motion, face) => {
                        self.direct(slot, context, |it| it.play(motion, face))
                    }
                    Order::Look(point) => self.direct(slot, context, |it| it.look_at(point)),
                    Order::Hold(props) => self.direct(slot, context, |it| it.hold(props)),
                    Order::Resume => self.direct(slot, context, |it| it.resume()),
                    Order::Walk(Destination::Seat) => self.minds[slot].orders.stays = false,
                    Order::Walk(_) => _ = self.send_off(slot, command, commands, context),
                },
                (Action::Order(Order::Walk(Destination::Exit)), Some(slot), None)
                    if self.seats[slot] == Occupancy::Outside =>
                {
                    if self.walks_on_for_good(slot, context) {
                        self.seats.set(slot, Occupancy::SentAway);
                    } else {
                        self.leave(slot, Occupancy::SentAway, context);
                    }
                }
                (Action::Stage(staged), _, Some(slot)) => self.direct(slot, context, |actor| {
                    actor.obey(&staged);
                    // If no frame was in flight, the next is the second to show it.
                    if staged.since >= actor.at.time {
                        actor.body.teleport();
                    }
                }),
                (Action::Recall { act: Some(act), .. }, Some(slot), None) => {
                    self.occupy(slot, context, |actor| {
                        actor.body.look_ahead();
                        actor.obey(&act);
                    });
                }
                // The host has shown them in another act, so their own must be shown again.
                (Action::Recall { act: Some(act), .. }, _, Some(slot)) => {
                    self.direct(slot, context, |it| it.obey(&act))
                }
                (Action::Dismiss, Some(slot), _) => self.leave(slot, Occupancy::Free, context),
                (Action::Admit { spectator, seed }, ..) => {
                    if let Some(slot) = self.claim(&spectator, seed, context) {
                        self.occupy(slot, context, |actor| {
                            actor.settle();
                            actor.body.teleport();
                        });
                    }
                }
                (Action::Move { spectator, seed }, ..) => {
                    if let Some(slot) = slot {
                        self.move_out(slot, &spectator, command, commands, context);
                    }
                    self.claim(&spectator, seed, context);
                }
                _ => {}
            }
            // Changes come back in the order of the zones, and a later command may be for a section
            // that has had its turn. So only the last of those that put a person somewhere is shown.
            if commands.after(command).any(Action::relocates) {
                context.withdraw_changes(command.person);
            } else if command.action.relocates() && context.output.changes.len() == changes_before {
                context.output.changes.extend(here.map(|slot| self.states[slot]));
            }
        }
    }

    /// The slot that is someone's. It is usually `likely`.
    pub(super) fn slot_of(&self, person: SpectatorId, likely: usize) -> Option<usize> {
        let is_theirs =
            |&slot: &usize| self.states[slot].id() == person && self.seats[slot] != Occupancy::Free;
        std::iter::once(likely).chain(0..self.states.len()).find(is_theirs)
    }

    /// Keeps a place for someone whose ticket is for this section: its seat or, if another has moved
    /// there, any that is free. A section never has more ticket holders than seats.
    fn claim(&mut self, spectator: &Spectator, seed: u64, context: &Context) -> Option<usize> {
        let ticketed =
            (spectator.section == self.id).then(|| spectator.seat.index() - self.first_seat)?;
        let mut slots = std::iter::once(ticketed).chain(0..self.minds.len());
        let slot = slots.find(|&slot| self.seats[slot] == Occupancy::Free)?;
        self.reserve(slot, spectator, seed, context);
        Some(slot)
    }

    /// Starts the walk that a command asks for. They reach the aisle after this round, so they take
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
            let walking = &errands.walking;
            let mut traveller = self.traveller(slot, door, Goal::Home, walking, context);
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
        if was == Occupancy::Away
            || (was == Occupancy::Here && self.send_off(slot, command, commands, context))
        {
            self.seats.set(slot, Occupancy::Free);
        } else {
            self.leave(slot, Occupancy::Free, context);
            // No walker is on the way to the new seat, so its section lets them in again.
            let gone = Message::Gone { person: ticket.id, for_good: was == Occupancy::SentAway };
            context.send(ZoneId(ticket.section.0), gone);
        }
    }
}
