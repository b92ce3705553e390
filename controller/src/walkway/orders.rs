//! What the host's commands mean to someone on foot.

use glam::Vec3Swizzles;

use super::{MovementModel, Walkway};
use crate::catalogue::{FaceId, Posture};
use crate::order::Order;
use crate::walking::{Role, State, WalkerActivity};
use crate::zone::{Action, Commands, Context, Message};

const FACE_FADE_SECONDS: f32 = 0.2;

impl<M: MovementModel> Walkway<M> {
    pub(super) fn obey(&mut self, commands: &Commands, context: &mut Context) {
        for slot in (0..self.walkers.len()).rev() {
            for action in commands.for_walker(self.walkers[slot].id) {
                let walker = &mut self.walkers[slot];
                match *action {
                    Action::Recall { seconds, .. } if walker.role != Role::Spectator => {
                        walker.hidden = seconds;
                        self.states[slot]
                            .edit(&context.round.environment, |body| body.leave(false));
                    }
                    Action::Recall { .. } | Action::Dismiss => {
                        if let Some(door) = walker.state.door_ahead() {
                            context
                                .send(self.walking.section_behind(door), Message::Cleared { door });
                        }
                        self.walkers.swap_remove(slot);
                        self.states.swap_remove(slot);
                        break;
                    }
                    _ => self.take_order(slot, action, context),
                }
            }
        }
        self.needs_a_step = true;
    }

    fn take_order(&mut self, slot: usize, action: &Action, context: &mut Context) {
        let (walker, at) = (&mut self.walkers[slot], context.at);
        let is_there =
            walker.state.activity() == WalkerActivity::Stationed && walker.orders.next.is_none();
        let face = match (action, action.destination(walker.orders.directed)) {
            (_, Some(destination)) => {
                let was_posing = walker.orders.pose.is_some();
                walker.orders.send_to(destination, &self.walking);
                was_posing.then_some(FaceId(0))
            }
            (&Action::Order(Order::Look(point)), _) if is_there => {
                walker.stride.facing = point.xz() - walker.point();
                None
            }
            (&Action::Order(Order::Play(id, face)), _) if is_there => {
                let motion = at.reactions.motion(id);
                let can_pose = motion.looping && motion.from == Posture::Standing;
                walker.orders.pose = can_pose.then_some(id).or(walker.orders.pose);
                can_pose.then_some(face)
            }
            _ => None,
        };
        if let Some(face) = face {
            let clock = at.face_clock(face, &mut walker.random);
            self.states[slot].edit(&context.round.environment, |body| {
                walker.catch_up(context.round.tick);
                walker.show(body, self.is_aisle);
                body.show_face(face, clock, FACE_FADE_SECONDS);
            });
        }
    }
}
