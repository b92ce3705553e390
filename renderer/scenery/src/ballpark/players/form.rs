//! A rounded form, lofted along +Y through a table of ellipses.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::ballpark::builder::Builder;
use crate::ballpark::materials::Finish;

/// A place on a form is its turn from the front toward +X, in radians, and its place in the table:
/// 1.5 is halfway from the second ring to the third.
#[derive(Clone, Copy)]
pub struct Form {
    /// Bottom first: the height, half the width, half the depth, and how far forward the middle is.
    pub rings: &'static [[f32; 4]],
    /// How deep the cloth's folds are, as a share of the girth.
    pub folds: f32,
}

/// A part of a form's surface, or something that is worn on it.
#[derive(Clone, Copy)]
pub struct Patch {
    pub turns: [f32; 2],
    pub rings: [f32; 2],
    /// How far it stands out.
    pub lift: f32,
}

impl Patch {
    /// Reaches `turn` to either side of the front.
    pub const fn front(turn: f32, rings: [f32; 2], lift: f32) -> Self {
        Self { turns: [-turn, turn], rings, lift }
    }

    /// Reaches `turn` to either side of the back.
    pub const fn back(turn: f32, rings: [f32; 2], lift: f32) -> Self {
        Self { turns: [PI - turn, PI + turn], rings, lift }
    }
}

impl Form {
    pub const fn smooth(rings: &'static [[f32; 4]]) -> Self {
        Self { rings, folds: 0.0 }
    }

    /// All of it, with so many sides to a ring.
    pub fn whole(&self, part: &mut Builder, finish: Finish, sides: u32) {
        self.cover(
            part,
            finish,
            Patch::front(PI, [0.0, self.rings.len() as f32 - 1.0], 0.0),
            sides,
        );
    }

    pub fn cover(&self, part: &mut Builder, finish: Finish, patch: Patch, sides: u32) {
        self.print(part, finish, patch, sides, [Vec2::ZERO; 2]);
    }

    /// A patch that shows the picture between a top left and a bottom right `uv`.
    pub fn print(
        &self,
        part: &mut Builder,
        finish: Finish,
        patch: Patch,
        sides: u32,
        [from, to]: [Vec2; 2],
    ) {
        let [start, end] = [0, 1].map(|end| vec2(patch.turns[end], patch.rings[end]));
        // The finest level has two rows of cells from each ring to the next.
        let cells = (end - start) * sides as f32 / vec2(2.0 * PI, 10.0);
        let cells = (cells - 0.01).ceil().max(Vec2::ONE).as_uvec2();
        part.grid(finish, cells.into(), |share| {
            let place = start + (end - start) * share;
            let normal = self.normal(place);
            let uv = from + (to - from) * vec2(share.x, 1.0 - share.y);
            (self.point(place) + normal * patch.lift, normal, uv)
        });
    }

    fn point(&self, Vec2 { x: turn, y: along }: Vec2) -> Vec3 {
        let [height, width, depth, forward] = self.ring(along).to_array();
        // Two slanting ripples, one of which fades the other in and out.
        let ripple = (4.0 * turn + 31.0 * height + 2.0 * (turn + 9.0 * height).sin()).sin();
        let girth = 1.0 + self.folds * ripple * (2.0 * turn - 17.0 * height).sin();
        vec3(turn.sin() * width * girth, height, turn.cos() * depth * girth + forward)
    }

    fn normal(&self, place: Vec2) -> Vec3 {
        const STEP: f32 = 0.05;
        // A closed end has no way round, so its normal is that of the ring next to it.
        let place = place.with_y(place.y.clamp(STEP, self.rings.len() as f32 - 1.0 - STEP));
        let slope = |way: Vec2| self.point(place + way * STEP) - self.point(place - way * STEP);
        slope(Vec2::X).cross(slope(Vec2::Y)).normalize_or(Vec3::Y)
    }

    /// A Catmull-Rom spline through the table.
    fn ring(&self, along: f32) -> Vec4 {
        let last = self.rings.len() - 1;
        let below = (along as usize).min(last - 1);
        let [a, b, c, d] = [below.saturating_sub(1), below, below + 1, (below + 2).min(last)]
            .map(|ring| Vec4::from(self.rings[ring]));
        let t = along - below as f32;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}
