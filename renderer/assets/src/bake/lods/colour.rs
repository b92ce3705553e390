//! Colours that depend on the palette. An LOD must look right in all of a model's palettes, so a
//! colour is kept as it comes out in four of them.

use std::ops::{Add, AddAssign, Mul};

use glam::{Vec3, Vec4};

use super::surface::Point;
use crate::bake::atlas::Tiles;
use crate::figure::{PALETTE_SLOTS, Paint, Palette, Vertex};
use crate::image::linear;

/// Stand-ins for the colours that are only known when drawing: teams are mostly dark on light.
const PRIMARY: [u8; 3] = [170, 30, 40];
const SECONDARY: [u8; 3] = [240, 220, 150];

/// Linear red, green and blue, each with a lane for each palette.
#[derive(Clone, Copy, Default)]
pub struct Colour([Vec4; 3]);

impl Colour {
    /// On a scale on which equal steps look about equal.
    pub fn perceived(self) -> Self {
        Self(self.0.map(Vec4::sqrt))
    }

    /// The mean square of the differences: 1 from black to white.
    pub fn contrast_squared(self, other: Self) -> f32 {
        (0..3).map(|n| self.0[n].distance_squared(other.0[n])).sum::<f32>() / 12.0
    }

    /// The mean over the palettes.
    pub fn mean(self) -> Vec3 {
        Vec3::from(self.0.map(Vec4::element_sum)) / 4.0
    }
}

impl Add for Colour {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let ([a, b, c], [x, y, z]) = (self.0, other.0);
        Self([a + x, b + y, c + z])
    }
}

impl AddAssign for Colour {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Colour {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        let [red, green, blue] = self.0;
        Self([red * factor, green * factor, blue * factor])
    }
}

/// How a point looks, with its tile's colour moved into its tint.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub slot: u8,
    pub tint: Vec3,
    /// How much the palette applies.
    pub painted: f32,
    pub occlusion: f32,
}

impl Look {
    pub const KINDS: usize = 2 * PALETTE_SLOTS;

    pub fn is_painted(&self) -> bool {
        self.painted > 0.5
    }

    /// Only looks of one kind can be averaged. A tint that is a shade of the paint and one that is
    /// the whole colour would come out lighter than either.
    pub fn kind(&self) -> usize {
        2 * usize::from(self.slot) + usize::from(self.is_painted())
    }

    pub fn of(Point { vertex, tile, .. }: &Point, tiles: &Tiles) -> Self {
        let (colour, occlusion, painted) = tiles.look(*tile, vertex.uv);
        let (tint, occlusion) = (vertex.tint * colour, vertex.occlusion * occlusion);
        Self { slot: vertex.slot, tint, painted, occlusion }
    }

    /// A point with this look, which it gets from the ramp.
    pub fn on(self, point: Point, tiles: &Tiles) -> Point {
        let Self { slot, tint, painted, occlusion } = self;
        let vertex = Vertex { slot, tint, occlusion, uv: [painted, 0.5].into(), ..point.vertex };
        Point { vertex, tile: tiles.ramp(), ..point }
    }
}

/// A weighted mean of looks of one kind.
#[derive(Clone, Copy, Default)]
pub struct Blend {
    sum: Look,
    pub weight: f32,
}

impl Blend {
    pub fn add(&mut self, look: &Look, weight: f32) {
        self.sum.slot = look.slot;
        self.sum.tint += look.tint * weight;
        self.sum.painted += look.painted * weight;
        self.sum.occlusion += look.occlusion * weight;
        self.weight += weight;
    }

    pub fn mean(&self) -> Look {
        let (Look { slot, tint, painted, occlusion }, by) = (self.sum, self.weight);
        Look { slot, tint: tint / by, painted: painted / by, occlusion: occlusion / by }
    }
}

/// The colour of each slot.
pub struct Paints([Colour; PALETTE_SLOTS]);

impl Paints {
    pub fn new(palettes: &[Palette]) -> Self {
        let srgb = |lane: usize, slot: usize| match palettes[lane % palettes.len()][slot] {
            Paint::Fixed(colour) | Paint::Skin(colour) | Paint::Hair(colour) => colour,
            Paint::Primary => PRIMARY,
            _ => SECONDARY,
        };
        let channel = |slot, n: usize| [0, 1, 2, 3].map(|lane| linear(srgb(lane, slot)[n])).into();
        Self(std::array::from_fn(|slot| Colour([0, 1, 2].map(|n| channel(slot, n)))))
    }

    pub fn albedo(&self, look: &Look) -> Colour {
        let paint = self.0[usize::from(look.slot)].0;
        let channel = |n: usize| Vec4::ONE.lerp(paint[n], look.painted) * look.tint[n];
        Colour([channel(0), channel(1), channel(2)])
    }
}
