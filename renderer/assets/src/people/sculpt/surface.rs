//! Sheets of quads that become smooth-shaded triangles.

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use rustc_hash::FxHashMap;

use super::skin::{Skin, counterpart};
use crate::figure::{Mesh, Panel, Triangle, Vertex};
use crate::people::tiles::Texture;
use crate::people::wardrobe::Slot;
use crate::skeleton::Bone;

/// Points closer than one step in this many to a unit share a normal.
const WELD_STEPS: f32 = 20_000.0;
const MIRROR: Vec3 = vec3(-1.0, 1.0, 1.0);

/// A corner of a quad.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: Vec3,
    pub skin: Skin,
    pub uv: Vec2,
    /// Overrides the quad's slot, so that the colour fades toward this point.
    pub slot: Option<Slot>,
    pub tint: Vec3,
    /// Below 1 it is final, and the occlusion bake leaves the point alone.
    pub occlusion: f32,
}

impl Point {
    pub fn new(position: Vec3, skin: impl Into<Skin>) -> Self {
        let (skin, uv) = (skin.into(), Vec2::splat(0.5));
        Self { position, skin, uv, slot: None, tint: Vec3::ONE, occlusion: 1.0 }
    }

    pub fn uv(self, u: f32, v: f32) -> Self {
        Self { uv: vec2(u, v), ..self }
    }

    pub fn slot(self, slot: Slot) -> Self {
        Self { slot: Some(slot), ..self }
    }

    pub fn shade(self, factor: f32) -> Self {
        Self { tint: self.tint * factor, ..self }
    }

    pub fn occlusion(self, occlusion: f32) -> Self {
        Self { occlusion, ..self }
    }

    pub fn moved(self, by: Vec3) -> Self {
        Self { position: self.position + by, ..self }
    }

    /// The same on the other side of the body.
    pub fn mirrored(self) -> Self {
        Self { position: self.position * MIRROR, skin: self.skin.mirrored(), ..self }
    }
}

/// A panel of the team's art, projected straight onto a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Print {
    pub panel: Panel,
    pub centre: Vec3,
    /// From the art's left edge to its right.
    pub across: Vec3,
    /// From its top edge to its bottom.
    pub down: Vec3,
}

impl Print {
    /// Upright and undistorted, for a surface that faces +Z (`facing` 1) or -Z (-1).
    pub fn upright(panel: Panel, centre: Vec3, width: f32, facing: f32) -> Self {
        let down = Vec3::NEG_Y * width / panel.aspect();
        Self { panel, centre, across: Vec3::X * width * facing, down }
    }

    fn uv(&self, position: Vec3) -> Vec2 {
        let along = |axis: Vec3| (position - self.centre).dot(axis) / axis.length_squared();
        (vec2(along(self.across), along(self.down)) + 0.5).clamp_length_max(7.0)
    }
}

/// What a quad is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    pub slot: Slot,
    pub texture: Texture,
    pub print: Option<Print>,
}

impl Finish {
    pub const fn new(slot: Slot, texture: Texture) -> Self {
        Self { slot, texture, print: None }
    }

    pub fn printed(self, print: Option<Print>) -> Self {
        Self { print, ..self }
    }
}

/// Quads that are shaded as one: points in one place share a normal, whatever their finish.
#[derive(Clone, Default)]
pub struct Surface {
    points: Vec<Point>,
    quads: Vec<([usize; 4], Finish)>,
}

impl Surface {
    /// Adds a grid of points. Seen from outside, rows run down and columns to the right.
    /// `cell` gives the finish of the quad below and right of a point, or none for a hole.
    pub fn grid(
        &mut self,
        [rows, columns]: [usize; 2],
        mut point: impl FnMut(usize, usize) -> Point,
        cell: impl Fn(usize, usize) -> Option<Finish>,
    ) {
        let first = self.points.len();
        self.points.extend((0..rows * columns).map(|at| point(at / columns, at % columns)));
        for row in 0..rows - 1 {
            for column in 0..columns - 1 {
                let at = first + row * columns + column;
                let corners = [at, at + columns, at + columns + 1, at + 1];
                self.quads.extend(cell(row, column).map(|finish| (corners, finish)));
            }
        }
    }

    /// A surface of one grid, of one finish.
    pub fn sheet(
        size: [usize; 2],
        finish: Finish,
        point: impl FnMut(usize, usize) -> Point,
    ) -> Self {
        let mut surface = Self::default();
        surface.grid(size, point, |_, _| Some(finish));
        surface
    }

    /// The row and column of each point around a hole in a grid, clockwise from the middle of its
    /// lower edge and back to it, with the direction from the hole's middle (right and up).
    /// These are the columns of a grid whose rows lead into the hole.
    pub fn rim([top, bottom]: [usize; 2], [left, right]: [usize; 2]) -> Vec<([usize; 2], Vec2)> {
        let middle = (left + right) / 2;
        let places = ((left + 1..=middle).rev().map(|column| [bottom, column]))
            .chain((top + 1..=bottom).rev().map(|row| [row, left]))
            .chain((left..right).map(|column| [top, column]))
            .chain((top..bottom).map(|row| [row, right]))
            .chain((middle..=right).rev().map(|column| [bottom, column]));
        let signed = |at: usize, low, high| 2.0 * super::share(at - low, high - low) - 1.0;
        places
            .map(|[row, column]| {
                let toward = vec2(signed(column, left, right), -signed(row, top, bottom));
                ([row, column], toward.normalize())
            })
            .collect()
    }

    /// Adds another surface, to be shaded as one with this.
    pub fn add(&mut self, other: &Self) {
        let first = self.points.len();
        self.points.extend_from_slice(&other.points);
        self.quads.extend(other.quads.iter().map(|&(quad, of)| (quad.map(|at| first + at), of)));
    }

    /// This surface and its mirror image across x = 0.
    pub fn with_mirror(mut self) -> Self {
        let points = self.points.iter().map(|point| point.mirrored()).collect();
        let quads = self.quads.iter().map(|&([a, b, c, d], of)| ([a, d, c, b], of)).collect();
        self.add(&Self { points, quads });
        self
    }

    /// The triangles of the body, with their normals.
    pub fn mesh(&self) -> Mesh {
        let mut places = FxHashMap::default();
        let place_of: Vec<usize> = (self.points.iter().enumerate())
            .map(|(row, point)| {
                *places.entry((point.position * WELD_STEPS).round().as_ivec3()).or_insert(row)
            })
            .collect();
        let position = |point: usize| self.points[place_of[point]].position;
        let mut normals = vec![Vec3::ZERO; self.points.len()];
        let mut triangles = Vec::new();
        for &([a, b, c, d], finish) in &self.quads {
            let falling = position(a).distance(position(c)) <= position(b).distance(position(d));
            for corners in if falling { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] } {
                let at = corners.map(position);
                let Some(normal) = (at[1] - at[0]).cross(at[2] - at[0]).try_normalize() else {
                    continue;
                };
                for (turn, corner) in corners.into_iter().enumerate() {
                    let [next, last] = [1, 2].map(|step| at[(turn + step) % 3] - at[turn]);
                    normals[place_of[corner]] += normal * next.angle_between(last);
                }
                triangles.push((corners, finish));
            }
        }

        let mut mesh = Mesh::default();
        let mut made: Vec<Vec<(Finish, u32)>> = vec![Vec::new(); self.points.len()];
        for (corners, finish) in triangles {
            let corners = corners.map(|point| {
                if let Some(&(_, row)) = made[point].iter().find(|made| made.0 == finish) {
                    return row;
                }
                let (row, normal) = (mesh.vertices.len() as u32, normals[place_of[point]]);
                mesh.vertices.push(vertex(&self.points[point], position(point), normal, &finish));
                made[point].push((finish, row));
                row
            });
            let (tile, panel) = (finish.texture.tile(), finish.print.map(|print| print.panel));
            mesh.triangles.push(Triangle { corners, object: 0, tile, panel });
        }
        mesh
    }
}

fn vertex(point: &Point, position: Vec3, normal: Vec3, finish: &Finish) -> Vertex {
    Vertex {
        position,
        normal: normal.normalize_or(Vec3::Y),
        uv: point.uv.clamp(Vec2::ZERO, Vec2::ONE),
        slot: point.slot.unwrap_or(finish.slot) as u8,
        pattern_uv: finish.print.map_or(Vec2::ZERO, |print| print.uv(position)),
        tint: point.tint.min(Vec3::ONE),
        occlusion: point.occlusion,
        bones: point.skin.0.map(|(bone, _)| bone.0),
        weights: point.skin.0.map(|(_, weight)| weight),
    }
}

/// One mesh of several.
pub fn joined(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    parts.into_iter().fold(Mesh::default(), |mut whole, part| {
        whole.append(&part);
        whole
    })
}

/// A mesh moved, turned and evenly scaled.
pub fn placed(mut mesh: Mesh, placement: Affine3A) -> Mesh {
    for vertex in &mut mesh.vertices {
        vertex.position = placement.transform_point3(vertex.position);
        vertex.normal = placement.transform_vector3(vertex.normal).normalize();
    }
    mesh
}

/// A left part and its right counterpart.
pub fn both_sides(left: Mesh) -> Mesh {
    with_turned_copy(left, |vertex| {
        vertex.position *= MIRROR;
        vertex.normal *= MIRROR;
        vertex.bones = vertex.bones.map(|bone| counterpart(Bone(bone)).0);
    })
}

/// A sheet and its back, whose art reads the right way round too.
pub fn two_sided(front: Mesh) -> Mesh {
    with_turned_copy(front, |vertex| {
        vertex.normal = -vertex.normal;
        vertex.pattern_uv.x = 1.0 - vertex.pattern_uv.x;
    })
}

fn with_turned_copy(mesh: Mesh, change: impl FnMut(&mut Vertex)) -> Mesh {
    let mut copy = mesh.clone();
    copy.vertices.iter_mut().for_each(change);
    copy.triangles.iter_mut().for_each(|triangle| triangle.corners.swap(1, 2));
    joined([mesh, copy])
}
