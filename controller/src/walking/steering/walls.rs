//! What walls and the mouths of passages do to a group of walkers.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::group::Group;
use super::vec2x8::{LANES, Vec2x8};
use crate::navigation::{Barrier, SIGHT};

/// A walker closes the gap to a barrier no faster than in this time.
pub const CLOSING_SECONDS: f32 = 0.25;
/// How near a walker's middle may come to a wall, and to a mouth.
pub const CLEARANCE: [f32; 2] = [0.22, 0.12];
/// Walkers edge away from a barrier within this distance, by this much for each metre nearer.
pub const SHYNESS: f32 = 0.68;
pub const WALL_PUSH: f32 = 1.0;
/// Nobody is jostled farther into a mouth than this. Past a short passage there may be floor again.
pub const IN_MOUTH: f32 = 0.5;
/// No barrier farther off than this can slow anyone.
const FELT: f32 = 0.8;

/// A barrier that one of the group could reach: the way off it, and the fastest that they may close.
#[repr(align(32))]
#[derive(Clone, Copy, Debug)]
struct Limit {
    away: [[f32; LANES]; 2],
    speed: [f32; LANES],
}

/// Scratch space for one group after another.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    limits: Vec<Limit>,
}

impl Walls {
    pub fn with_capacity(barriers: usize) -> Self {
        Self { limits: Vec::with_capacity(barriers) }
    }

    /// Finds the group's barriers. Returns their push, and the distance to the nearest wall.
    #[inline(always)]
    pub fn sense<S: Simd>(
        &mut self,
        group: &Group<S>,
        barriers: &[Barrier],
    ) -> (Vec2x8<S>, f32x8<S>) {
        let (mut push, mut nearest) = (Vec2x8::splat(group.simd, Vec2::ZERO), group.splat(SIGHT));
        self.limits.clear();
        for &Barrier { ends: [start, end], inward, solid } in barriers {
            let line = Vec2x8::splat(group.simd, end - start);
            let from_start = group.position - Vec2x8::splat(group.simd, start);
            let along = from_start.dot(line) / start.distance_squared(end).max(1e-12);
            let offset = from_start - line * along.max(0.0).min(1.0);
            if !offset.dot(offset).simd_lt(SIGHT * SIGHT).any_true() {
                continue;
            }
            let (mut away, mut distance) = offset.split();
            let gap = if solid {
                nearest = nearest.min(distance);
                // Someone who is too close moves off, or they could creep through a sharp corner.
                (distance - CLEARANCE[0]).max(-0.05)
            } else {
                // Someone who has just come out of a mouth, or was jostled into it, is behind its
                // line. They are eased out, clear of its edges.
                let inward = Vec2x8::splat(group.simd, inward);
                let depth = -offset.dot(inward);
                let square_on = distance.simd_lt(0.1) | depth.simd_gt(distance * 0.99);
                let behind = depth.simd_ge(0.0) & square_on & distance.simd_lt(IN_MOUTH);
                away = Vec2x8::select(behind, inward, away);
                distance = behind.select(-depth, distance);
                (distance - CLEARANCE[1]).max(-0.05)
            };
            push = push + away * ((SHYNESS - distance).max(0.0) * WALL_PUSH);
            if distance.simd_lt(FELT).any_true() {
                let speed = (gap * (1.0 / CLOSING_SECONDS)).to_array();
                self.limits.push(Limit { away: away.to_arrays(), speed });
            }
        }
        (push, nearest)
    }

    /// Turns each heading to slide along the barriers, and gives the speed that is left.
    #[inline(always)]
    pub fn slide<S: Simd>(
        &self,
        group: &Group<S>,
        heading: Vec2x8<S>,
        speed: f32x8<S>,
    ) -> (Vec2x8<S>, f32x8<S>) {
        if self.limits.is_empty() {
            return (heading, speed);
        }
        let mut velocity = heading * speed;
        for limit in &self.limits {
            let away = Vec2x8::load(group.simd, &limit.away);
            velocity = velocity + away * limit.excess(velocity).max(0.0);
        }
        let (heading, mut speed) = velocity.split();
        // In a sharp corner, sliding along one wall leads into the other.
        for limit in &self.limits {
            speed = limit.excess(velocity).simd_gt(0.1).select(group.splat(0.0), speed);
        }
        (heading, speed)
    }
}

impl Limit {
    /// How much too fast each velocity closes on it.
    #[inline(always)]
    fn excess<S: Simd>(&self, velocity: Vec2x8<S>) -> f32x8<S> {
        let simd = velocity.x.simd;
        -velocity.dot(Vec2x8::load(simd, &self.away)) - f32x8::load_array_ref(simd, &self.speed)
    }
}
