//! Those who have left by a gate, and walk on until they are far away. They are outside already,
//! and meet nobody, so each needs only a new state where their way bends.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Occupancy, SectionZone};
use crate::random::Random;
use crate::state::{Clock, TimedState};
use crate::time::{TICK_SECONDS, WrappingMillis};
use crate::venue::plan;
use crate::walking::{Traveller, Walking};
use crate::zone::Context;

/// How far they go, in metres.
const DISTANCE: [f32; 2] = [55.0, 85.0];
/// The lengths of the legs of their way, in seconds. The last is repeated.
const LEGS: [f32; 4] = [0.5, 1.0, 1.5, 25.0];
/// They fan out this far to either side of the way out, in radians.
const FAN: f32 = 0.75;
/// An exit that ends this far above the lowest row leads to no street that we know of, in metres.
const HIGHEST_STREET: f32 = 0.5;
const STREET_SEED: u64 = 4;

#[derive(Clone)]
pub struct Leaver {
    slot: usize,
    body: TimedState,
    /// The tick at which the present leg began, and when it ends.
    since: u64,
    until: WrappingMillis,
    legs: usize,
    velocity: Vec2,
    /// The turn to the left that they have yet to make, in radians.
    turn: f32,
    speed: f32,
    metres_left: f32,
}

impl SectionZone {
    /// Takes over someone whose slot is marked as outside.
    pub(super) fn see_off(
        &mut self,
        slot: usize,
        Traveller { walker, body }: &Traveller,
        walking: &Walking,
        context: &mut Context,
    ) {
        if walker.position.y > walking.lowest_floor + HIGHEST_STREET {
            return self.lose_sight_of(slot, *body, context);
        }
        // Companions take one way, and the lanes of the exit fan out without crossing.
        let group = walker.company.party.unwrap_or(walker.id.0);
        let mut random = Random::new(STREET_SEED, group.into());
        let way_out = walker.stride.facing.normalize_or(Vec2::Y);
        let outward = (walker.position - self.venue.focus()).xz().normalize_or(way_out);
        let turn = FAN * (0.75 * random.signed() - 0.25 * way_out.perp_dot(outward));
        let mut leaver = Leaver {
            slot,
            body: *body,
            since: context.round.tick
                - u64::from((context.round.tick as u32).wrapping_sub(walker.moved_at)),
            until: context.at.now,
            legs: 0,
            velocity: walker.velocity.xz(),
            turn,
            speed: walker.free_speed,
            metres_left: random.between(DISTANCE),
        };
        leaver.body.identity.position = walker.position;
        self.next_leg(&mut leaver, way_out, walking, context);
        self.leavers.push(leaver);
    }

    pub(super) fn follow_leavers(&mut self, walking: &Walking, context: &mut Context) {
        let mut leavers = std::mem::take(&mut self.leavers);
        leavers.retain_mut(|leaver| {
            // Whoever has taken them back shows them.
            if !matches!(self.seats[leaver.slot], Occupancy::Outside | Occupancy::SentAway) {
                return false;
            }
            let is_due = context.at.now.has_reached(leaver.until);
            let is_far = is_due && leaver.metres_left <= 0.0;
            if is_far {
                self.lose_sight_of(leaver.slot, leaver.body, context);
            } else if is_due {
                self.next_leg(leaver, leaver.velocity.normalize_or(Vec2::Y), walking, context);
            }
            !is_far
        });
        self.leavers = leavers;
    }

    /// After time has been skipped.
    pub(super) fn empty_the_street(&mut self, context: &mut Context) {
        for Leaver { slot, body, .. } in std::mem::take(&mut self.leavers) {
            if matches!(self.seats[slot], Occupancy::Outside | Occupancy::SentAway) {
                self.lose_sight_of(slot, body, context);
            }
        }
    }

    /// Whether they are in the street. If so, their next state comes soon, to say that they stay away.
    pub(super) fn walks_on_for_good(&mut self, slot: usize, context: &Context) -> bool {
        let leaver = self.leavers.iter_mut().find(|leaver| leaver.slot == slot);
        leaver.map(|leaver| leaver.until = context.at.now).is_some()
    }

    /// For someone who is shown in some other way from now on.
    pub(super) fn forget_leaver(&mut self, slot: usize) {
        self.leavers.retain(|leaver| leaver.slot != slot);
    }

    fn lose_sight_of(&self, slot: usize, mut body: TimedState, context: &mut Context) {
        let for_good = self.seats[slot] == Occupancy::SentAway;
        body.edit(&context.round.environment, |body| body.leave(for_good));
        context.output.changes.push(body);
    }

    fn next_leg(
        &self,
        leaver: &mut Leaver,
        heading: Vec2,
        walking: &Walking,
        context: &mut Context,
    ) {
        let (tick, leg) = (context.round.tick, leaver.legs.min(LEGS.len() - 1));
        let walked = leaver.velocity * ((tick - leaver.since) as f32 * TICK_SECONDS);
        let position = leaver.body.identity.position + Vec3::new(walked.x, 0.0, walked.y);
        let turn = if leaver.legs > 0 { leaver.turn / (LEGS.len() - leg) as f32 } else { 0.0 };
        let yaw = plan::yaw_of(heading) + turn;
        let seconds = LEGS[leg].min(leaver.metres_left / leaver.speed);
        leaver.velocity = plan::forward(yaw) * leaver.speed;
        leaver.metres_left -= LEGS[leg] * leaver.speed;
        (leaver.turn, leaver.legs) = (leaver.turn - turn, leaver.legs + 1);
        (leaver.since, leaver.until) = (tick, context.at.now.after(seconds));

        let (velocity, catalogue) = (leaver.velocity, &context.at.reactions.catalogue);
        let gait = walking.gaits[leaver.body.identity.model.index()].as_ref();
        let for_good = self.seats[leaver.slot] == Occupancy::SentAway;
        let speed = leaver.speed;
        leaver.body.edit(&context.round.environment, |body| {
            body.walk_in_the_street(
                [position, Vec3::new(velocity.x, 0.0, velocity.y)],
                yaw,
                for_good,
            );
            let Some((gait, stride)) = gait.map(|it| it.on_the_level(catalogue)) else { return };
            let clock = Clock::looping(body.clock().phase, speed / stride);
            match body.motion() == gait {
                true => body.set_clock(clock),
                false => body.play(gait, clock, LEGS[0]),
            }
            body.set_weight(body.weight(), LEGS[0].recip());
        });
        context.output.changes.push(leaver.body);
    }
}
