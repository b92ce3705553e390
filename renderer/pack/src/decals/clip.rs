//! Clips triangles to the cube from -1 to 1, and builds the decal's mesh from what is left.
//!
//! Sutherland and Hodgman, "Reentrant polygon clipping", Communications of the ACM 17 (1974).

use glam::{Mat3A, Vec3, Vec3A, vec2};

use super::projection::CubeBones;
use super::receiver::{Point, Skin};
use super::{DecalMesh, DecalVertex, Receiver};

/// Triangles share their uncut corners only within a run of this many, so that the mesh is the
/// same however the runs are shared among threads.
pub const PATCH: usize = 128;
const SHARED: usize = 128;

/// A bit for each side of the cube that a point is beyond: +X, +Y, +Z, then -X, -Y, -Z.
#[inline]
pub fn sides_beyond(place: Vec3) -> u8 {
    let place = Vec3A::from(place);
    (place.cmpgt(Vec3A::ONE).bitmask() | place.cmplt(Vec3A::NEG_ONE).bitmask() << 3) as u8
}

/// A corner of what is left of a triangle.
#[derive(Clone, Copy)]
struct Corner {
    place: Vec3A,
    shares: Vec3A,
}

pub struct Clipper<'a> {
    receiver: &'a Receiver,
    bones: &'a CubeBones,
    mesh: DecalMesh,
    patch: usize,
    /// A cache, by the receiver's vertex: that vertex, and its row in the mesh.
    shared: [[u32; 2]; SHARED],
    polygon: Vec<Corner>,
    spare: Vec<Corner>,
}

impl<'a> Clipper<'a> {
    pub fn new(receiver: &'a Receiver, bones: &'a CubeBones) -> Self {
        Self {
            receiver,
            bones,
            mesh: DecalMesh {
                vertices: Vec::with_capacity(2 * PATCH),
                triangles: Vec::with_capacity(2 * PATCH),
            },
            patch: usize::MAX,
            shared: [[0; 2]; SHARED],
            polygon: Vec::with_capacity(9),
            spare: Vec::with_capacity(9),
        }
    }

    /// Adds what the cube holds of a triangle whose corners are at these places. Rows must rise.
    pub fn add(&mut self, row: usize, places: [Vec3; 3]) {
        if self.patch != row / PATCH {
            (self.patch, self.shared) = (row / PATCH, [[u32::MAX; 2]; SHARED]);
        }
        let corners = self.receiver.triangles[row].corners;
        let crossed = places.into_iter().fold(0, |sides, place| sides | sides_beyond(place));
        if crossed == 0 {
            let whole = [0, 1, 2].map(|n| self.uncut_vertex(corners[n], places[n].into()));
            return self.mesh.triangles.push(whole);
        }

        self.polygon.clear();
        let corner = |n: usize| Corner { place: places[n].into(), shares: Vec3A::AXES[n] };
        self.polygon.extend([0, 1, 2].map(corner));
        for side in (0..6).filter(|side| crossed >> side & 1 == 1) {
            self.clip(side % 3, if side < 3 { 1.0 } else { -1.0 });
            if self.polygon.len() < 3 {
                return;
            }
        }
        let (first, mut last) = (self.vertex(corners, 0), self.vertex(corners, 1));
        for index in 2..self.polygon.len() {
            let next = self.vertex(corners, index);
            self.mesh.triangles.push([first, last, next]);
            last = next;
        }
    }

    pub fn finish(self) -> DecalMesh {
        self.mesh
    }

    /// Cuts off the part of the polygon that is beyond `side`, 1 or -1, on an axis.
    fn clip(&mut self, axis: usize, side: f32) {
        let room = |corner: &Corner| 1.0 - corner.place[axis] * side;
        // Always from the inside out, so that two triangles cut their shared edge alike.
        let crossing = |inner: &Corner, outer: &Corner| {
            let along = room(inner) / (room(inner) - room(outer));
            Corner {
                place: inner.place + (outer.place - inner.place) * along,
                shares: inner.shares + (outer.shares - inner.shares) * along,
            }
        };
        self.spare.clear();
        let mut from = &self.polygon[self.polygon.len() - 1];
        for to in &self.polygon {
            if room(from) > 0.0 && room(to) < 0.0 {
                self.spare.push(crossing(from, to));
            } else if room(from) < 0.0 && room(to) > 0.0 {
                self.spare.push(crossing(to, from));
            }
            if room(to) >= 0.0 {
                self.spare.push(*to);
            }
            from = to;
        }
        std::mem::swap(&mut self.polygon, &mut self.spare);
    }

    /// The mesh's row for a corner of the polygon.
    fn vertex(&mut self, corners: [u32; 3], index: usize) -> u32 {
        let Corner { place, shares } = self.polygon[index];
        if let Some(corner) = Vec3A::AXES.iter().position(|&axis| axis == shares) {
            return self.uncut_vertex(corners[corner], place);
        }
        let [a, b, c] = corners.map(|corner| &self.receiver.vertices[corner as usize]);
        let mix =
            |a: Vec3, b: Vec3, c: Vec3| Mat3A::from_cols(a.into(), b.into(), c.into()) * shares;
        let skin = if a.skin == b.skin && a.skin == c.skin {
            a.skin
        } else {
            let weighted = |(point, share): (&Point, f32)| {
                point.skin.influences().map(move |(bone, weight)| (bone, weight * share))
            };
            Skin::of([a, b, c].into_iter().zip(shares.to_array()).flat_map(weighted))
        };
        let point = Point {
            position: mix(a.position, b.position, c.position).into(),
            normal: mix(a.normal, b.normal, c.normal).normalize_or(a.normal.into()).into(),
            skin,
        };
        self.push(&point, place, corners, shares.into())
    }

    #[inline]
    fn uncut_vertex(&mut self, vertex: u32, place: Vec3A) -> u32 {
        let entry = vertex as usize % SHARED;
        if self.shared[entry][0] != vertex {
            let point = &self.receiver.vertices[vertex as usize];
            self.shared[entry] = [vertex, self.push(point, place, [vertex; 3], Vec3::X)];
        }
        self.shared[entry][1]
    }

    fn push(&mut self, point: &Point, place: Vec3A, corners: [u32; 3], shares: Vec3) -> u32 {
        let mut to_cube = Mat3A::ZERO;
        for (bone, weight) in point.skin.influences() {
            to_cube += self.bones[usize::from(bone)].matrix3 * weight;
        }
        // Its rows are the ways, at rest, in which each of the cube's axes grows.
        let Mat3A { x_axis: right, y_axis: up, z_axis: outward } = to_cube.transpose();
        let (normal, place) = (Vec3A::from(point.normal), place.clamp(Vec3A::NEG_ONE, Vec3A::ONE));
        let tangent = up.cross(normal).try_normalize().unwrap_or_else(|| right.normalize_or_zero());
        self.mesh.vertices.push(DecalVertex {
            position: point.position,
            normal: point.normal,
            tangent: tangent.into(),
            uv: vec2(0.5 + 0.5 * place.x, 0.5 - 0.5 * place.y),
            facing: outward.dot(normal) / outward.length().max(f32::MIN_POSITIVE),
            bones: point.skin.bones,
            weights: point.skin.weights,
            corners,
            shares,
        });
        self.mesh.vertices.len() as u32 - 1
    }
}
