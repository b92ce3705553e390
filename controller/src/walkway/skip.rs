//! What becomes of walkers when time is skipped: they are where they were going.

use super::{MovementModel, Walkway};
use crate::walking::{
    Departure, Goal, OnFloor, Role, State, Traveller, WalkerActivity, Whereabouts,
};
use crate::zone::{Context, Message};

impl<M: MovementModel> Walkway<M> {
    pub(super) fn skip(&mut self, context: &mut Context) {
        let (walking, are_leaving) = (&*self.walking, context.round.conditions.gates.are_leaving());
        for slot in (0..self.walkers.len()).rev() {
            let walker = &mut self.walkers[slot];
            (walker.moved_at, walker.hidden) = (context.round.tick as u32, 0.0);
            let has_new_orders = walker.take_up_orders(walking);
            let stays = walker.is_staff()
                || (walker.state.activity() == WalkerActivity::Stationed && !has_new_orders);
            if let Some(door) = walker.state.door_ahead() {
                context.send(walking.section_behind(door), Message::Cleared { door });
            }
            walker.halt();
            match walker.errand.goal {
                _ if stays => {}
                Goal::Spot(floor) => {
                    let (mut walker, mut body) =
                        (self.walkers.swap_remove(slot), self.states.swap_remove(slot));
                    walker.position =
                        walking.network.floor(floor).standing_place(walker.orders.spot);
                    body.edit(&context.round.environment, |body| body.teleport());
                    let walker = walker.with(Whereabouts::Floor(OnFloor::default()));
                    context
                        .send(walking.zone(floor), Message::Handover(Traveller { walker, body }));
                    continue;
                }
                Goal::Home | Goal::Concession
                    if walker.role == Role::Spectator && (!are_leaving || walker.orders.stays) =>
                {
                    walker.departure = Some(Departure::Seat);
                }
                _ => walker.departure = Some(Departure::Street),
            }
            self.states[slot]
                .edit(&context.round.environment, |body| walker.show(body, self.is_aisle));
        }
        self.needs_a_step = true;
    }
}
