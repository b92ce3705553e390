//! Which portal or counter a walker makes for.

use super::{ENTRY_TOLERANCE, Floor, StepContext, directed_walks};
use crate::navigation::{SIGHT, USUAL_SPEED};
use crate::walking::{FloorStage, Goal, OnFloor, Role, Target, Walker};

/// People think again about their way this often, and change it only to gain this much time.
const RETHINK_SECONDS: [f32; 2] = [3.0, 6.0];
const WORTH_A_CHANGE_SECONDS: f32 = 4.0;
/// Someone who has been stalled this long at a mouth takes it, if it leads anywhere that they want.
const PINNED_SECONDS: f32 = 3.0;

/// The time that people allow for getting back to their seat: this, and this for each metre as the crow flies.
const RETURN_SECONDS: [f32; 2] = [60.0, 2.0];

impl Floor {
    pub(super) fn choose_target(&mut self, walker: &mut Walker<OnFloor>, step: &StepContext) {
        if walker.orders.directed {
            directed_walks::heed_orders(walker, step);
        }
        let (walking, network) = (step.walking, &step.walking.network);
        let leaving = step.context.round.conditions.gates.are_leaving();
        if leaving
            && matches!(walker.errand.goal, Goal::Concession | Goal::Home)
            && walker.role != Role::Guard
        {
            (walker.errand.goal, walker.state.target, walker.state.stage) =
                (Goal::Street, Target::Undecided, FloorStage::Free);
            walker.errand.is_handing = false;
        }
        if walker.errand.goal == Goal::Concession
            && !walker.orders.directed
            && must_hurry_back(walker, step)
        {
            (walker.errand.goal, walker.state.target, walker.state.came_by) =
                (Goal::Home, Target::Undecided, None);
            walker.enter(FloorStage::Free);
        }
        if walker.state.stage != FloorStage::Free
            || (walker.state.target != Target::Undecided && walker.state.rethink > 0.0)
        {
            return;
        }
        walker.state.rethink = walker.random.between(RETHINK_SECONDS);
        let snapshot = step.context.snapshot(walking.router());
        let costs = walking.costs(&snapshot.costs);
        let area = network.floor(self.walkway);
        let here = area.mesh.locate(walker.point());

        let portals = self.portals.clone().map(|portal| {
            let seconds = network.portals[portal].metres_from(here, area) / USUAL_SPEED;
            let back = if walker.state.came_by == Some(portal as u32) {
                WORTH_A_CHANGE_SECONDS
            } else {
                0.0
            };
            (
                Target::Portal(portal as u32),
                seconds,
                walker.errand.cost(portal, walking, costs) + back,
            )
        });
        let counters = area.counters.iter().enumerate();
        let counters =
            counters.filter(|_| walker.errand.goal == Goal::Concession).map(|(index, counter)| {
                let seconds = area.mesh.distance(here, counter.place) / USUAL_SPEED;
                (Target::Counter(index as u8), seconds, self.queues.wait(index, counter))
            });
        // Someone at the front of a crowd does not count the delay of those behind them.
        let total = |(target, seconds, cost): (Target, f32, f32)| {
            let at_mouth = |reach| match target {
                Target::Portal(index) => {
                    let portal = &network.portals[index as usize];
                    portal.mouth.is_some() && portal.is_within(reach, walker.point())
                }
                _ => false,
            };
            let loyalty = match target == walker.state.target {
                true if seconds < 2.0 || at_mouth(SIGHT) => 60.0,
                true => WORTH_A_CHANGE_SECONDS,
                false
                    if walker.patience.stalled > PINNED_SECONDS && at_mouth(ENTRY_TOLERANCE[0]) =>
                {
                    120.0
                }
                false => 0.0,
            };
            (target, seconds + cost - loyalty)
        };
        let options = portals.chain(counters).map(total).filter(|option| option.1.is_finite());
        walker.state.target =
            options.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Target::Undecided, |o| o.0);
        walker.state.beyond = match walker.state.target {
            Target::Portal(p) => {
                USUAL_SPEED * walker.errand.cost(p as usize, walking, &walking.costs_when_empty)
            }
            _ => 0.0,
        };
        match (walker.state.target, walker.errand.goal) {
            (Target::Undecided, Goal::Concession) => walker.errand.goal = Goal::Home,
            (Target::Undecided, _) => walker.errand.far_afield = true,
            _ => {}
        }
    }
}

/// Whether they would miss the end of an interval if they went on to be served.
fn must_hurry_back(walker: &Walker<OnFloor>, step: &StepContext) -> bool {
    let interval = step.context.round.conditions.interval;
    interval.filter(|it| it.until.is_finite() && step.time < it.until).is_some_and(|interval| {
        let metres = step.walking.venue.seats[walker.errand.seat as usize]
            .position
            .distance(walker.position);
        interval.ends_within(RETURN_SECONDS[0] + RETURN_SECONDS[1] * metres, step.time)
    })
}
