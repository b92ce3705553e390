//! The solids that the ballpark is put together from.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::materials::Finish;
use super::signs::Sign;
use crate::{Line, Mesh, Surface, Vertex};

/// The width in metres of a pad, a sheet or a mown stripe: one unit of `uv`.
fn pattern_size(finish: Finish) -> f32 {
    match finish {
        Finish::Grass => 4.57,
        _ => 2.0,
    }
}

/// A space with its origin at `position` and its +Z along the level direction `facing`.
pub fn facing(position: Vec3, facing: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(facing.x.atan2(facing.z)), position)
}

pub fn up(metres: f32) -> Vec3 {
    Vec3::Y * metres
}

/// The level direction out of a floor across one of its edges, which run anticlockwise.
pub fn outward([a, b]: [Vec3; 2]) -> Vec3 {
    (b - a).cross(Vec3::Y).normalize_or_zero()
}

/// Adds faces to a mesh, in a space that [`within`](Self::within) moves about.
#[derive(Default)]
pub struct Builder {
    pub mesh: Mesh,
    pub lines: Vec<Line>,
    space: Affine3A,
}

impl Builder {
    /// The mesh that `build` makes.
    pub fn mesh(build: impl FnOnce(&mut Self)) -> Mesh {
        let mut builder = Self::default();
        build(&mut builder);
        builder.mesh
    }

    /// Builds in a space that is turned and moved, but not stretched.
    pub fn within(&mut self, space: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.space;
        self.space = outer * space;
        build(self);
        self.space = outer;
    }

    /// A flat convex face, anticlockwise from its front. One with no area is left out.
    pub fn face(&mut self, finish: Finish, corners: &[Vec3]) {
        let Some(normal) = normal_of(corners) else { return };
        let level = normal.y.abs() > 0.7;
        let along = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let uv = |corner: Vec3| match level {
            _ if finish.material().surface == Surface::Dirt => Vec2::ZERO,
            // The mower follows the foul lines.
            true => Vec2::from_angle(PI / 4.0).rotate(corner.xz()),
            false => vec2((corner - corners[0]).dot(along), corner.y),
        };
        self.fan(finish, normal, corners.iter().map(|&at| (at, uv(at) / pattern_size(finish))));
    }

    /// A face that looks toward `front`, whichever way round its corners go.
    pub fn face_toward(&mut self, finish: Finish, front: Vec3, corners: &[Vec3]) {
        if normal_of(corners).is_some_and(|normal| normal.dot(front) < 0.0) {
            self.face(finish, &corners.iter().rev().copied().collect::<Vec<_>>());
        } else {
            self.face(finish, corners);
        }
    }

    /// A face that is seen from both sides.
    pub fn sheet(&mut self, finish: Finish, corners: &[Vec3]) {
        self.face(finish, corners);
        self.face(finish, &corners.iter().rev().copied().collect::<Vec<_>>());
    }

    /// An upright rectangle that faces +Z and shows the part of the picture between two `uv`s.
    pub fn picture(&mut self, finish: Finish, middle: Vec3, size: Vec2, [from, to]: [Vec2; 2]) {
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)].map(|at| {
            let uv = from + (to - from) * vec2(at.x, 1.0 - at.y);
            (middle + ((at - 0.5) * size).extend(0.0), uv)
        });
        self.fan(finish, Vec3::Z, corners.into_iter());
    }

    /// A sign that faces +Z, with its middle at `middle`.
    pub fn sign(&mut self, finish: Finish, sign: Sign, middle: Vec3, height: f32) {
        self.picture(finish, middle, vec2(Sign::ASPECT, 1.0) * height, sign.uv());
    }

    /// Builds about the middle of a level edge, with +Z out across it. `build` is given half the
    /// edge's length.
    pub fn along(&mut self, [a, b]: [Vec3; 2], build: impl FnOnce(&mut Self, f32)) {
        self.within(facing(a.midpoint(b), outward([a, b])), |edge| {
            build(edge, a.distance(b) / 2.0)
        });
    }

    /// A box between two opposite corners.
    pub fn block(&mut self, finish: Finish, a: Vec3, b: Vec3) {
        let (low, high) = (a.min(b), a.max(b));
        let top = [(low.x, low.z), (low.x, high.z), (high.x, high.z), (high.x, low.z)];
        self.prism(finish, &top.map(|(x, z)| vec3(x, high.y, z)), up(low.y - high.y));
    }

    /// The solid that a convex face sweeps out along `sweep`.
    pub fn prism(&mut self, finish: Finish, cap: &[Vec3], sweep: Vec3) {
        let middle = cap.iter().sum::<Vec3>() / cap.len() as f32;
        self.face_toward(finish, -sweep, cap);
        self.face_toward(finish, sweep, &cap.iter().map(|at| *at + sweep).collect::<Vec<_>>());
        for (&a, &b) in cap.iter().zip(cap.iter().cycle().skip(1)) {
            let outward = (a - middle).reject_from(sweep) + (b - middle).reject_from(sweep);
            self.face_toward(finish, outward, &[a, b, b + sweep, a + sweep]);
        }
    }

    /// An upright wall whose top edge runs from `a` to `b`, and which hangs `height` below it.
    pub fn wall(&mut self, finish: Finish, [a, b]: [Vec3; 2], thickness: f32, height: f32) {
        let side = outward([a, b]) * thickness / 2.0;
        self.prism(finish, &[a - side, a + side, b + side, b - side], up(-height));
    }

    /// A smooth, open-ended tube.
    pub fn tube(&mut self, finish: Finish, [a, b]: [Vec3; 2], radius: f32, sides: u32) {
        let Some(axis) = (b - a).try_normalize() else { return };
        let space = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, axis), a);
        let profile = [(0.0, radius), (a.distance(b), radius)];
        self.within(space, |tube| tube.lathe(finish, &profile, Vec2::ONE, sides));
    }

    /// A cord of a net. Only the fixed mesh can have one, or a marking.
    pub fn cord(&mut self, finish: Finish, ends: [Vec3; 2], radius: f32) {
        self.tube(finish, ends, radius, 3);
        let ends = ends.map(|end| self.space.transform_point3(end));
        self.lines.push(Line::cord(ends, 2.0 * radius, finish.material().colour));
    }

    /// A white line on level ground.
    pub fn marking(&mut self, [a, b]: [Vec3; 2], width: f32) {
        let (finish, side) = (Finish::WhiteLine, outward([a, b]) * width / 2.0);
        self.face_toward(finish, Vec3::Y, &[a - side, a + side, b + side, b - side]);
        let ends = [a, b].map(|end| self.space.transform_point3(end));
        self.lines.push(Line::marking(ends, width, finish.material().colour));
    }

    /// Raises all that has been built.
    pub fn lift(&mut self, metres: f32) {
        let corners = self.mesh.vertices.iter_mut().map(|vertex| &mut vertex.position);
        let ends = self.lines.iter_mut().flat_map(|line| &mut line.ends);
        corners.chain(ends).for_each(|point| point.y += metres);
    }

    /// A smooth ellipsoid.
    pub fn ball(&mut self, finish: Finish, middle: Vec3, radii: Vec3, sides: u32) {
        let rings = sides.div_ceil(2).max(2);
        let ring = |ring| (ring as f32 / rings as f32 * PI).sin_cos();
        let profile: Vec<_> =
            (0..=rings).map(ring).map(|(sin, cos)| (-cos * radii.y, sin)).collect();
        let space = Affine3A::from_translation(middle);
        self.within(space, |ball| ball.lathe(finish, &profile, radii.xz(), sides));
    }

    /// Turns a profile of (height, radius), bottom first, about Y. `girth` scales x and z.
    pub fn lathe(&mut self, finish: Finish, profile: &[(f32, f32)], girth: Vec2, sides: u32) {
        let first = self.mesh.vertices.len() as u32;
        for (ring, &(height, radius)) in profile.iter().enumerate() {
            let below = profile[ring.saturating_sub(1)];
            let above = profile[(ring + 1).min(profile.len() - 1)];
            let (rise, flare) = (above.0 - below.0, above.1 - below.1);
            for side in 0..sides {
                let around = Vec2::from_angle(side as f32 / sides as f32 * TAU);
                let (at, normal) = (around * girth * radius, around / girth * rise);
                let normal = vec3(normal.x, -flare, normal.y).normalize_or(Vec3::Y);
                self.vertex(finish, vec3(at.x, height, at.y), normal, Vec2::ZERO);
            }
        }
        for ring in 1..profile.len() as u32 {
            for side in 0..sides {
                let [a, b] = [side, (side + 1) % sides].map(|side| first + ring * sides + side);
                self.mesh.indices.extend([a, b, b - sides, a, b - sides, a - sides]);
            }
        }
    }

    /// A sheet of so many cells across and up, seen from its front. `point` is given the shares of
    /// the way across and up, and gives a position, a normal and a `uv`.
    pub fn grid(
        &mut self,
        finish: Finish,
        [columns, rows]: [u32; 2],
        point: impl Fn(Vec2) -> (Vec3, Vec3, Vec2),
    ) {
        let (first, stride) = (self.mesh.vertices.len() as u32, columns + 1);
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            let (position, normal, uv) =
                point(vec2(column as f32 / columns as f32, row as f32 / rows as f32));
            self.vertex(finish, position, normal, uv);
            if row > 0 && column > 0 {
                let last = first + row * stride + column;
                let below = last - stride;
                self.mesh.indices.extend([below - 1, below, last, below - 1, last, last - 1]);
            }
        }
    }

    fn fan(&mut self, finish: Finish, normal: Vec3, corners: impl Iterator<Item = (Vec3, Vec2)>) {
        let first = self.mesh.vertices.len() as u32;
        corners.for_each(|(position, uv)| self.vertex(finish, position, normal, uv));
        let rest = first + 2..self.mesh.vertices.len() as u32;
        self.mesh.indices.extend(rest.flat_map(|corner| [first, corner - 1, corner]));
    }

    fn vertex(&mut self, finish: Finish, position: Vec3, normal: Vec3, uv: Vec2) {
        let position = self.space.transform_point3(position);
        let normal = self.space.transform_vector3(normal);
        self.mesh.vertices.push(Vertex { position, normal, uv, material: finish.into() });
    }
}

fn normal_of(corners: &[Vec3]) -> Option<Vec3> {
    let (&first, rest) = corners.split_first()?;
    let area: Vec3 = rest.windows(2).map(|pair| (pair[0] - first).cross(pair[1] - first)).sum();
    (area.length() > 1e-7).then(|| area.normalize())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Positive only if the triangles face outward.
    fn volume(mesh: &Mesh) -> f32 {
        let at = |index: u32| mesh.vertices[index as usize].position;
        mesh.indices.chunks(3).map(|t| at(t[0]).dot(at(t[1]).cross(at(t[2]))) / 6.0).sum()
    }

    #[test]
    fn solids_are_closed_and_face_outward() {
        let block = Builder::mesh(|b| b.block(Finish::Brick, vec3(3.0, 0.0, 5.0), Vec3::ONE));
        assert!((volume(&block) - 8.0).abs() < 1e-4);

        let ball = Builder::mesh(|b| b.ball(Finish::Brick, Vec3::ZERO, Vec3::ONE, 48));
        assert!((volume(&ball) - 4.0 / 3.0 * PI).abs() < 0.05);
        assert!(ball.vertices.iter().all(|vertex| vertex.normal.dot(vertex.position) > 0.99));
    }
}
