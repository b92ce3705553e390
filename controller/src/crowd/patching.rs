//! Writes cuts into the frame that the host holds.

use super::Tickets;
use crate::behaviour::{DecisionContext, ReactionTable};
use crate::frame::FrontFrame;
use crate::instructions::Dispatcher;
use crate::record::SpectatorId;
use crate::section::mood_index;
use crate::time::{GameTime, WrappingMillis};
use crate::venue::Venue;
use crate::zone::Action;

/// A cut counts from the tick of the frame that the host holds.
pub fn decision_context<'a>(
    reactions: &'a ReactionTable,
    front: &'a FrontFrame,
) -> DecisionContext<'a> {
    let time = GameTime::of_tick(GameTime::at(front.time).tick()).seconds();
    let conditions = &front.output.conditions;
    DecisionContext { reactions, conditions, time, now: WrappingMillis::at(time) }
}

pub struct Patcher<'a> {
    pub front: &'a mut FrontFrame,
    pub tickets: &'a Tickets,
    pub venue: &'a Venue,
    pub reactions: &'a ReactionTable,
    pub dispatcher: Dispatcher,
}

impl Patcher<'_> {
    /// Shows the commands that are cuts. If it `is_repeat`, an earlier frame has shown them already.
    pub fn show<'c>(
        &mut self,
        commands: impl Iterator<Item = (SpectatorId, &'c Action)>,
        is_repeat: bool,
    ) {
        let DecisionContext { time, now, conditions: &conditions, .. } =
            decision_context(self.reactions, self.front);
        let at = DecisionContext { reactions: self.reactions, conditions: &conditions, time, now };
        let (mut people, mut shown_at) = (Vec::new(), (f64::NAN, 0));
        for (person, action) in commands {
            if !matches!(action, Action::Stage(_) | Action::Recall { .. }) {
                continue;
            }
            let state = &self.front.table().states()[person.index()];
            match action {
                Action::Stage(act) if state.is_seated() => {
                    if shown_at.0 != act.since {
                        shown_at = (act.since, GameTime::at(act.since).tick());
                    }
                    // The patch has run on by itself, unless their zone has changed them since.
                    let holds = state.has_just_jumped(shown_at.1)
                        && state.identity.body[1] == act.choice.motion;
                    if !(is_repeat && holds) {
                        self.front.patch(person, |body| {
                            act.show(body, at);
                            body.teleport();
                        });
                    }
                }
                Action::Recall { act: Some(act), .. } => {
                    let who = &self.tickets.spectators()[person.index()];
                    let seat =
                        if state.is_on_foot() { state.home_seat() } else { who.seat.index() };
                    let seat = self.venue.seats[seat];
                    self.front.patch(person, |body| {
                        body.sit(seat.position, seat.yaw, mood_index(who.section, who.team));
                        body.look_ahead();
                        act.show(body, at);
                        body.teleport();
                    });
                }
                Action::Recall { act: None, .. } => {
                    self.front.patch(person, |body| body.leave(false))
                }
                _ => continue,
            }
            people.push(person);
        }
        if !people.is_empty() {
            self.front.evaluate_again(&people, self.dispatcher);
        }
    }
}
