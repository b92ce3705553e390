//! Walking on an open floor.
//!
//! A collision-free speed model, after Tordeux, Chraibi and Seyfried (2016): neighbours turn a
//! walker, and the room straight ahead limits their speed. To that it adds a sidestep, a right of
//! way that breaks arches at doors, and Weidmann's speed for the density ahead.
//!
//! Eight walkers who follow each other in the grid are steered at once, one in each lane. Every
//! operation is exactly rounded, so the result is the same with any instruction set. `tests.rs` has
//! the same model for one walker, by brute force.

mod group;
mod neighbours;
#[cfg(test)]
mod tests;
mod vec2x8;
mod walls;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::grid::Grid;
use crate::instructions::{Dispatcher, Kernel};
use crate::navigation::{BODY, Barrier, SIGHT};
use group::Group;
use neighbours::{Neighbours, Room};
use vec2x8::{LANES, Vec2x8};
use walls::Walls;

/// Walkers choose a velocity this often, in seconds, and keep it in between.
pub const STEP: f32 = 0.05;
pub const STEP_TICKS: u64 = 3;
/// The time that a walker keeps to the person ahead.
pub const TIME_GAP: f32 = 0.45;
/// Anyone who would go slower stands still, and so does not creep or jitter.
pub const SLOWEST: f32 = 0.06;
/// In metres a second squared. Braking is not limited.
pub const ACCELERATION: f32 = 2.5;

/// The sidestep, beside a wish of 1: for each metre a second of closing on someone, and at most.
const SIDESTEP: f32 = 1.4;
const WIDEST_SIDESTEP: f32 = 1.2;
/// The share of a change of mind that takes effect in one step.
const AGILITY: f32 = 0.3;
/// A crowding `c` divides the free speed by 1 plus these times c, c² and c⁴. They are fitted so that
/// a stream follows Weidmann's curve, and never stop anyone, so that a crush can loosen.
const DRAG: [f32; 3] = [0.03, 0.12, 0.001];
/// Someone who is left less than this share of their speed is held up.
const HELD_UP: f32 = 0.6;

/// What a walker wants of one step, and what comes of it.
#[derive(Clone, Copy, Debug)]
pub struct SteeringRequest {
    /// Of length 1, or 0.
    pub direction: Vec2,
    pub speed: f32,
    /// From 1 in the open to 0 in a doorway, where people neither shun walls nor hang back from a
    /// crowd.
    pub caution: f32,
    /// Whether they mind other people.
    pub heeds: bool,
    /// Their smoothed intent, which they keep between steps.
    pub smoothed_direction: Vec2,
    /// The result, which is never faster than `speed`.
    pub velocity: Vec2,
}

/// Scratch space for steering a zone's walkers.
#[derive(Clone, Debug, Default)]
pub struct Steering {
    neighbours: Neighbours,
    walls: Walls,
}

impl Steering {
    pub fn with_capacity(neighbours: usize, barriers: usize) -> Self {
        Self {
            neighbours: Neighbours::with_capacity(neighbours),
            walls: Walls::with_capacity(barriers),
        }
    }

    /// Finds the velocity for each wish. They are in the order in which the grid got their owners.
    pub fn steer(
        &mut self,
        dispatcher: Dispatcher,
        grid: &Grid,
        barriers: &[Barrier],
        wishes: &mut [Option<SteeringRequest>],
    ) {
        dispatcher.run(Job { steering: self, grid, barriers, wishes });
    }

    /// The group's new drives and velocities.
    #[inline(always)]
    fn choose<S: Simd>(
        &mut self,
        group: &Group<S>,
        grid: &Grid,
        barriers: &[Barrier],
    ) -> [Vec2x8<S>; 2] {
        let others = self.neighbours.weigh(group, grid);
        let (wall_push, wall_distance) = self.walls.sense(group, barriers);
        let sidestep = group.direction.perp()
            * (others.sidestep * SIDESTEP).max(-WIDEST_SIDESTEP).min(WIDEST_SIDESTEP);
        let intent = group.direction + others.push + sidestep + wall_push * group.caution;
        let smoothed_direction =
            group.smoothed_direction + (intent - group.smoothed_direction) * group.splat(AGILITY);

        // A wall hides part of the ground on which people are counted.
        let walled = 1.0 - wall_distance * (1.0 / SIGHT);
        let crowding = others.crowding * group.caution / (1.0 - walled * walled * 0.5);
        let squared = crowding * crowding;
        let share = 1.0 / (1.0 + squared * (squared * DRAG[2] + DRAG[1]) + crowding * DRAG[0]);
        let (heading, strength) = smoothed_direction.split();
        let speed = (group.speed * share.min(strength * 2.0)).min(group.pace + ACCELERATION * STEP);

        let (mut way, mut pace, room) = self.attempt(group, heading, speed);
        // Someone with the right of way brushes past whoever holds them up.
        let held_up = room.metres.simd_lt(speed * (HELD_UP * TIME_GAP)) & room.goes_first;
        if held_up.any_true() {
            let past = room.blocker.perp().split().0;
            let onward = past.dot(heading);
            let past = past * group.splat(1.0).copysign(onward);
            let (sliding, sliding_pace, _) = self.attempt(group, past, onward.abs() * speed);
            let gains = (sliding.dot(heading) * sliding_pace).simd_gt(way.dot(heading) * pace);
            way = Vec2x8::select(held_up & gains, sliding, way);
            pace = (held_up & gains).select(sliding_pace, pace);
        }
        [smoothed_direction, way * pace.simd_lt(SLOWEST).select(group.splat(0.0), pace)]
    }

    /// The heading and speed that walls and people leave of these.
    #[inline(always)]
    fn attempt<S: Simd>(
        &self,
        group: &Group<S>,
        heading: Vec2x8<S>,
        speed: f32x8<S>,
    ) -> (Vec2x8<S>, f32x8<S>, Room<S>) {
        let (heading, speed) = self.walls.slide(group, heading, speed);
        let room = self.neighbours.room(group, heading);
        (heading, speed.min(room.metres * (1.0 / TIME_GAP)), room)
    }
}

struct Job<'a> {
    steering: &'a mut Steering,
    grid: &'a Grid,
    barriers: &'a [Barrier],
    wishes: &'a mut [Option<SteeringRequest>],
}

impl Kernel for Job<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { steering, grid, barriers, wishes } = self;
        let mut everyone = grid.agents().iter().zip(grid.insertion_indices());
        loop {
            let mut wishful = everyone.by_ref().filter_map(|(agent, &slot)| {
                Some((agent, wishes.get(slot as usize)?.as_ref()?, slot as usize))
            });
            let Some(first) = wishful.next() else { return };
            // Lanes that are left over repeat the first.
            let (mut agents, mut wants, mut slots) =
                ([first.0; LANES], [first.1; LANES], [first.2; LANES]);
            let mut count = 1;
            for member in wishful.take(LANES - 1) {
                (agents[count], wants[count], slots[count]) = member;
                count += 1;
            }
            let group = Group::new(simd, agents, wants);
            let [smoothed_direction, velocity] = steering.choose(&group, grid, barriers);
            let (smoothed_direction, velocity) =
                (smoothed_direction.to_arrays(), velocity.to_arrays());
            for (lane, &slot) in slots[..count].iter().enumerate() {
                if let Some(wish) = &mut wishes[slot] {
                    wish.smoothed_direction =
                        Vec2::new(smoothed_direction[0][lane], smoothed_direction[1][lane]);
                    wish.velocity = Vec2::new(velocity[0][lane], velocity[1][lane]);
                }
            }
        }
    }
}

/// How far a walker can go along `heading` before touching someone at `offset`.
#[inline]
pub fn room_before(offset: Vec2, heading: Vec2) -> f32 {
    let (ahead, across) = (offset.dot(heading), offset.perp_dot(heading));
    let overlap = BODY * BODY - across * across;
    let room = (ahead - overlap.max(0.0).sqrt()).max(0.0);
    if (ahead > 0.0) & (overlap > 0.0) { room } else { SIGHT }
}
