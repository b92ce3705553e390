//! Eight walkers who are close together, laid out lane by lane.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use glam::Vec2;

use super::SteeringRequest;
use super::vec2x8::{LANES, Vec2x8};
use crate::walking::grid::Agent;

/// Whoever heeds nobody looks on from here.
const OUT_OF_SIGHT: f32 = 1e9;

pub struct Group<S: Simd> {
    pub simd: S,
    pub position: Vec2x8<S>,
    /// Where they see the others from.
    pub eyes: Vec2x8<S>,
    /// Their speed in the last step.
    pub pace: f32x8<S>,
    pub rank: f32x8<S>,
    pub id: u32x8<S>,
    pub direction: Vec2x8<S>,
    pub speed: f32x8<S>,
    pub caution: f32x8<S>,
    pub smoothed_direction: Vec2x8<S>,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    pub fn new(simd: S, agents: [&Agent; LANES], wishes: [&SteeringRequest; LANES]) -> Self {
        macro_rules! lanes {
            ($all:ident $(.$field:ident)+) => {
                f32x8::load_array(simd, std::array::from_fn(|lane| $all[lane]$(.$field)+))
            };
        }
        let position = Vec2x8 { x: lanes!(agents.position.x), y: lanes!(agents.position.y) };
        let velocity = Vec2x8 { x: lanes!(agents.velocity.x), y: lanes!(agents.velocity.y) };
        let heeds = u32x8::load_array(simd, std::array::from_fn(|i| wishes[i].heeds.into()));
        Self {
            simd,
            position,
            eyes: Vec2x8 {
                x: heeds.simd_eq(0).select(f32x8::splat(simd, OUT_OF_SIGHT), position.x),
                ..position
            },
            pace: velocity.dot(velocity).sqrt(),
            rank: lanes!(agents.rank),
            id: u32x8::load_array(simd, std::array::from_fn(|lane| agents[lane].id)),
            direction: Vec2x8 { x: lanes!(wishes.direction.x), y: lanes!(wishes.direction.y) },
            speed: lanes!(wishes.speed),
            caution: lanes!(wishes.caution),
            smoothed_direction: Vec2x8 {
                x: lanes!(wishes.smoothed_direction.x),
                y: lanes!(wishes.smoothed_direction.y),
            },
        }
    }

    #[inline(always)]
    pub fn splat(&self, value: f32) -> f32x8<S> {
        f32x8::splat(self.simd, value)
    }

    /// The corners of the box round them, widened by `margin`.
    #[inline(always)]
    pub fn bounds(&self, margin: f32) -> [Vec2; 2] {
        let Vec2x8 { x, y } = self.position;
        [
            Vec2::new(x.reduce_min(), y.reduce_min()) - margin,
            Vec2::new(x.reduce_max(), y.reduce_max()) + margin,
        ]
    }
}
