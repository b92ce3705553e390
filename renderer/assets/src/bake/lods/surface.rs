//! One object of a figure, welded, with everything about a corner held by its point.

use std::hash::Hash;

use glam::{Vec2, Vec3};
use rustc_hash::{FxBuildHasher, FxHashMap};
use stadium_controller::Bounds;

use crate::figure::{Mesh, Panel, Vertex};
use crate::pack::POSITION_STEPS;
use crate::union_find::UnionFind;

/// A vertex, with what its triangles have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub vertex: Vertex,
    pub tile: u16,
    pub panel: Option<Panel>,
    /// Which part of the full mesh it belongs to. Every seam parts two patches or cuts into one.
    pub patch: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub points: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// The triangles of one object. Positions snap to the pack's grid, which closes hairline gaps.
    pub fn weld(mesh: &Mesh, object: u8) -> Self {
        let mut surface = Self::default();
        let mut welded = FxHashMap::default();
        let mut last_use = vec![None; mesh.vertices.len()];
        for triangle in mesh.triangles.iter().filter(|triangle| triangle.object == object) {
            let (tile, panel) = (triangle.tile, triangle.panel);
            let corners = triangle.corners.map(|corner| match last_use[corner as usize] {
                Some((material, index)) if material == (tile, panel) => index,
                _ => {
                    let vertex = tidy(mesh.vertices[corner as usize], panel);
                    let key = (fingerprint(&vertex), vertex.slot, vertex.bones, tile, panel);
                    let index = *welded
                        .entry(key)
                        .or_insert_with(|| surface.push(Point { vertex, tile, panel, patch: 0 }));
                    last_use[corner as usize] = Some(((tile, panel), index));
                    index
                }
            });
            // Two corners in one place still part if their bones differ, as a mouth's do.
            let [a, b, c] = corners.map(|corner| {
                let Vertex { position, bones, weights, .. } =
                    surface.points[corner as usize].vertex;
                (position, bones, weights)
            });
            if a != b && b != c && c != a {
                surface.triangles.push(corners);
            }
        }
        let patches = surface.pieces(|corner| corner);
        surface.points.iter_mut().zip(patches).for_each(|(point, patch)| point.patch = patch);
        surface.compacted()
    }

    pub fn joined(surfaces: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Self::default();
        for Self { points, triangles } in surfaces {
            let first = all.points.len() as u32;
            all.triangles.extend(triangles.iter().map(|corners| corners.map(|c| first + c)));
            all.points.extend(points);
        }
        all
    }

    pub fn push(&mut self, point: Point) -> u32 {
        self.points.push(point);
        self.points.len() as u32 - 1
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.points.iter().map(|point| point.vertex.position).collect()
    }

    pub fn positions_of(&self, corners: [u32; 3]) -> [Vec3; 3] {
        corners.map(|corner| self.points[corner as usize].vertex.position)
    }

    /// A triangle's corners all have one.
    pub fn tile_of(&self, corners: [u32; 3]) -> u16 {
        self.points[corners[0] as usize].tile
    }

    pub fn uv_at(&self, corners: [u32; 3], shares: Vec3) -> Vec2 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize].vertex.uv);
        a * shares.x + b * shares.y + c * shares.z
    }

    /// A triangle's normal, as long as its area.
    pub fn area_of(&self, corners: [u32; 3]) -> Vec3 {
        let [a, b, c] = self.positions_of(corners);
        (b - a).cross(c - a) / 2.0
    }

    pub fn area(&self) -> f32 {
        self.triangles.iter().map(|&corners| self.area_of(corners).length()).sum()
    }

    /// The low and the high corner of its bounds.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let bounds = Bounds::of(self.points.iter().map(|point| point.vertex.position));
        (bounds.min, bounds.max)
    }

    /// The same triangles, without the points that none of them uses.
    pub fn compacted(&self) -> Self {
        let mut compact = Self::default();
        let mut moved = vec![None; self.points.len()];
        for corners in &self.triangles {
            let corners = corners.map(|corner| {
                *moved[corner as usize]
                    .get_or_insert_with(|| compact.push(self.points[corner as usize]))
            });
            compact.triangles.push(corners);
        }
        compact
    }

    /// For each point, the first point in the same place.
    pub fn places(&self) -> Vec<u32> {
        places(self.points.iter().map(|point| grid(point.vertex.position)))
    }

    /// For each point, a label that all points joined to it by triangles share. A corner stands for
    /// the point that `same` gives.
    pub fn pieces(&self, same: impl Fn(u32) -> u32) -> Vec<u32> {
        let mut sets = UnionFind::new(self.points.len());
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| same(corner) as usize);
            sets.join(a, b);
            sets.join(a, c);
        }
        (0..self.points.len() as u32).map(|point| sets.root(same(point) as usize) as u32).collect()
    }

    /// A copy with each point moved outward by its own distance. Points in one place move alike.
    pub fn swollen(&self, by: impl Fn(&Point) -> f32) -> Self {
        let places = self.places();
        let mut moves = vec![(Vec3::ZERO, 0.0f32); places.len()];
        for (point, &place) in self.points.iter().zip(&places) {
            let (direction, distance) = &mut moves[place as usize];
            (*direction, *distance) = (*direction + point.vertex.normal, distance.max(by(point)));
        }
        let mut swollen = self.clone();
        for (point, &place) in swollen.points.iter_mut().zip(&places) {
            let (direction, distance) = moves[place as usize];
            point.vertex.position += direction.normalize_or_zero() * distance;
        }
        swollen
    }
}

/// For each position, the row of the first that equals it.
pub fn places<T: Eq + Hash>(positions: impl ExactSizeIterator<Item = T>) -> Vec<u32> {
    let mut first = FxHashMap::with_capacity_and_hasher(positions.len(), FxBuildHasher);
    (0..).zip(positions).map(|(index, position)| *first.entry(position).or_insert(index)).collect()
}

/// A position in the pack's steps.
pub fn grid(position: Vec3) -> [i16; 3] {
    (position * POSITION_STEPS).round().to_array().map(|steps| steps as i16)
}

fn tidy(vertex: Vertex, panel: Option<Panel>) -> Vertex {
    let total: f32 = vertex.weights.iter().sum();
    Vertex {
        position: Vec3::from(grid(vertex.position).map(f32::from)) / POSITION_STEPS,
        normal: vertex.normal.normalize_or(Vec3::Y),
        pattern_uv: panel.map_or_else(Default::default, |_| vertex.pattern_uv),
        weights: vertex.weights.map(|weight| weight / total),
        ..vertex
    }
}

/// Equal for vertices that differ by less than the pack can hold.
fn fingerprint(vertex: &Vertex) -> [i16; 18] {
    let Vertex { position: p, normal: n, uv, pattern_uv: art, tint, occlusion, .. } = *vertex;
    let [p, n, tint] = [p * POSITION_STEPS, n * 256.0, tint * 255.0];
    let [uv, art] = [uv * 4096.0, art * 1024.0];
    let [o, w0, w1, w2, w3] = {
        let [w0, w1, w2, w3] = vertex.weights;
        [occlusion, w0, w1, w2, w3].map(|share| share * 255.0)
    };
    [
        p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y, art.x, art.y, tint.x, tint.y, tint.z, o, w0, w1,
        w2, w3,
    ]
    .map(|value| (value + 0.5f32.copysign(value)) as i16)
}
