//! A vector on the plan for each of eight walkers.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use glam::Vec2;

pub const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Vec2x8<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> Vec2x8<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec2) -> Self {
        Self { x: f32x8::splat(simd, vector.x), y: f32x8::splat(simd, vector.y) }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Self {
        Self { x: f32x8::load_array_ref(simd, x), y: f32x8::load_array_ref(simd, y) }
    }

    #[inline(always)]
    pub fn to_arrays(self) -> [[f32; LANES]; 2] {
        [self.x.to_array(), self.y.to_array()]
    }

    #[inline(always)]
    pub fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self { x: mask.select(yes.x, no.x), y: mask.select(yes.y, no.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> f32x8<S> {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// The direction and the length. Zero has the direction zero.
    #[inline(always)]
    pub fn split(self) -> (Self, f32x8<S>) {
        let length = self.dot(self).sqrt();
        (self * (1.0 / length.max(1e-9)), length)
    }
}

impl<S: Simd> Add for Vec2x8<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> Sub for Vec2x8<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vec2x8<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
