//! Tubes and solids of revolution.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::{Finish, Point, Skin, Surface, share};

/// A cross-section of a tube. Its points take all but their place and `u` from the centre.
#[derive(Clone, Copy)]
pub struct Ring {
    pub centre: Point,
    /// The ellipse's radii: toward the tube's `out`, and across it.
    pub radii: Vec2,
}

impl Ring {
    pub fn new(centre: Point, out: f32, across: f32) -> Self {
        Self { centre, radii: Vec2::new(out, across) }
    }

    pub fn round(centre: Point, radius: f32) -> Self {
        Self::new(centre, radius, radius)
    }
}

impl Surface {
    /// A tube through these rings, with its seam on the side away from `out`, which is given the
    /// ring's centre. `u` spans `girth` of the tile around it.
    pub fn tube(
        rings: &[Ring],
        (sides, girth): (usize, f32),
        out: impl Fn(Vec3) -> Vec3,
        finish: Finish,
    ) -> Self {
        Self::sheet([rings.len(), sides + 1], finish, |row, column| {
            let Ring { centre, radii } = rings[row];
            let [before, after] = [row.saturating_sub(1), (row + 1).min(rings.len() - 1)];
            let heading = |from: usize, to: usize| {
                (rings[to].centre.position - rings[from].centre.position).normalize_or_zero()
            };
            let along = (heading(before, row) + heading(row, after)).normalize_or(Vec3::NEG_Y);
            let across = out(centre.position).cross(along).normalize_or(Vec3::X);
            let turn = share(column, sides);
            let (sin, cos) = (turn * TAU - PI).sin_cos();
            let point = centre.moved(along.cross(across) * cos * radii.x + across * sin * radii.y);
            point.uv(centre.uv.x + (turn - 0.5) * girth, centre.uv.y)
        })
    }

    /// A thin round tube along a path.
    pub fn cord(path: &[Point], radius: f32, out: Vec3, finish: Finish) -> Self {
        let rings: Vec<Ring> = path.iter().map(|&centre| Ring::round(centre, radius)).collect();
        Self::tube(&rings, (4, 0.1), |_| out, finish)
    }

    /// A solid of revolution about Y. Its profile gives height and radius from the top down, and
    /// `band` the finish below each row.
    pub fn lathe(
        profile: &[[f32; 2]],
        sides: usize,
        skin: Skin,
        band: impl Fn(usize) -> Finish,
    ) -> Self {
        let mut surface = Self::default();
        let point = |row: usize, column| {
            let ([y, radius], turn) = (profile[row], share(column, sides));
            let (sin, cos) = (turn * TAU - PI).sin_cos();
            Point::new(Vec3::new(radius * sin, y, radius * cos), skin)
                .uv(turn, share(row, profile.len() - 1))
        };
        surface.grid([profile.len(), sides + 1], point, |row, _| Some(band(row)));
        surface
    }

    /// An ellipsoid with its poles on Y.
    pub fn ball(centre: Point, radii: Vec3, [bands, sides]: [usize; 2], finish: Finish) -> Self {
        Self::sheet([bands + 1, sides + 1], finish, |row, column| {
            let (u, v) = (share(column, sides), share(row, bands));
            let ((sin, cos), (wide, high)) = ((u * TAU - PI).sin_cos(), (v * PI).sin_cos());
            centre.moved(Vec3::new(wide * sin, high, wide * cos) * radii).uv(u, v)
        })
    }
}
