//! A mesh that decals are cut from.

use glam::{Affine3A, Vec2, Vec3};
use stadium_controller::PropSet;

use super::simd::Patches;
use super::{DecalBox, DecalError, DecalMesh, scalar};
use crate::mesh::Mesh;
use crate::skeleton::BONES;
use crate::{Lod, Tables};

/// A skinned mesh, laid out for cutting. Making one costs more than a cut does, so keep it if it
/// is to get many decals.
pub struct Receiver {
    pub(super) vertices: Vec<Point>,
    pub(super) triangles: Vec<Face>,
    patches: Patches,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    pub normal: Vec3,
    pub skin: Skin,
}

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [u32; 3],
    /// The bit of its object id.
    pub object: u16,
}

/// Up to four bones, rising, so that every path sums them in one order.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Skin {
    pub bones: [u8; 4],
    /// They sum to 255, with any zeros last.
    pub weights: [u8; 4],
}

/// A decal has no alpha test, so on such a triangle of a cut-out it would hang in the air.
fn is_mostly_clear(pack: &Tables, rows: [usize; 3]) -> bool {
    let (orm, page) = (&pack.atlas.orm, pack.shade[rows[0]].page() as usize);
    let corners = rows.map(|row| Vec2::from(pack.shade[row].uv.map(f32::from)) / 65536.0);
    let middle = corners.iter().sum::<Vec2>() / 3.0;
    let is_clear = |uv: &Vec2| {
        let at = (uv * orm.side as f32).as_usizevec2();
        orm.texel(page, at.x, at.y)[3] < 128
    };
    corners
        .map(|corner| corner.midpoint(middle))
        .into_iter()
        .chain([middle])
        .filter(is_clear)
        .count()
        > 2
}

impl Receiver {
    /// Reads each vertex's position, normal and bones, and each triangle's object. Cuts are
    /// quickest where triangles that are near in the list are near in space.
    pub fn new(mesh: &Mesh) -> Result<Self, DecalError> {
        let refuse = |part, row, fault| Err(DecalError::Receiver { part, row, fault });
        let mut vertices = Vec::with_capacity(mesh.vertices.len());
        for (row, vertex) in mesh.vertices.iter().enumerate() {
            let (position, normal, weights) = (vertex.position, vertex.normal, vertex.weights);
            if !position.is_finite() || !normal.is_finite() {
                return refuse("vertex", row, "is not finite");
            } else if vertex.bones.iter().any(|&bone| usize::from(bone) >= BONES) {
                return refuse("vertex", row, "has a bone that the skeleton lacks");
            } else if !weights.iter().sum::<f32>().is_normal() || weights.iter().any(|&w| w < 0.0) {
                return refuse("vertex", row, "has no weight, or a negative one");
            }
            let skin = Skin::of(vertex.bones.into_iter().zip(weights));
            vertices.push(Point { position, normal: normal.normalize_or(Vec3::Y), skin });
        }
        let mut triangles = Vec::with_capacity(mesh.triangles.len());
        for (row, triangle) in mesh.triangles.iter().enumerate() {
            if triangle.corners.iter().any(|&corner| corner as usize >= vertices.len()) {
                return refuse("triangle", row, "has a corner past the last vertex");
            } else if triangle.object > 15 {
                return refuse("triangle", row, "has an object id above 15");
            }
            triangles.push(Face { corners: triangle.corners, object: 1 << triangle.object });
        }
        Ok(Self::of_parts(vertices, triangles))
    }

    /// The wanted triangles of a LOD. `is_wanted` is given rows of the pack's vertex streams, and
    /// the receiver's vertices count from the LOD's first.
    pub(super) fn of_lod(pack: &Tables, lod: &Lod, is_wanted: impl Fn([usize; 3]) -> bool) -> Self {
        let first = lod.first_vertex as usize;
        let unused = Point { position: Vec3::ZERO, normal: Vec3::ZERO, skin: Skin::default() };
        let (mut vertices, mut triangles) = (vec![unused; lod.vertices as usize], Vec::new());
        let is_there = |rows| !lod.has_cut_outs() || !is_mostly_clear(pack, rows);
        for rows in pack.corners_of(lod).filter(|&rows| is_wanted(rows) && is_there(rows)) {
            for row in rows {
                let (vertex, point) = (&pack.skin[row], &mut vertices[row - first]);
                if point.skin == unused.skin {
                    *point = Point {
                        position: vertex.rest_position(),
                        normal: pack.shade[row].normal(),
                        skin: Skin::of(vertex.bones.into_iter().zip(vertex.weights.map(f32::from))),
                    };
                }
            }
            let corners = rows.map(|row| (row - first) as u32);
            triangles.push(Face { corners, object: 1 << pack.skin[rows[0]].object });
        }
        Self::of_parts(vertices, triangles)
    }

    fn of_parts(vertices: Vec<Point>, triangles: Vec<Face>) -> Self {
        Self { patches: Patches::new(&vertices, &triangles), vertices, triangles }
    }

    /// The part of it that is in the box and faces the box's front, with only these props on show.
    /// `bones` take the rest pose to the box's world; give none for a mesh that never moves.
    ///
    /// It runs in SIMD, on the current `rayon` pool.
    pub fn cut(&self, bones: &[Affine3A], props: PropSet, at: &DecalBox) -> DecalMesh {
        self.cut_with(fearless_simd::Level::new(), bones, props, at)
    }

    /// The reference implementation of [`Self::cut`]: scalar, on one thread, with the same result.
    pub fn cut_scalar(&self, bones: &[Affine3A], props: PropSet, at: &DecalBox) -> DecalMesh {
        scalar::cut(self, &at.bones_to_cube(bones), props.0 | 1)
    }

    pub(super) fn cut_with(
        &self,
        level: fearless_simd::Level,
        bones: &[Affine3A],
        props: PropSet,
        at: &DecalBox,
    ) -> DecalMesh {
        self.patches.cut(level, self, &at.bones_to_cube(bones), props.0 | 1)
    }
}

impl Skin {
    /// The four heaviest of up to 12 bones, which may repeat. Some weight must be positive.
    pub fn of(weights: impl IntoIterator<Item = (u8, f32)>) -> Self {
        let (mut merged, mut count) = ([(0, 0.0); 12], 0);
        for (bone, weight) in weights.into_iter().filter(|&(_, weight)| weight > 0.0) {
            let row = merged[..count].iter().position(|seen| seen.0 == bone).unwrap_or(count);
            merged[row] = (bone, merged[row].1 + weight);
            count = count.max(row + 1);
        }
        if count > 4 {
            merged[..count].sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let kept = &mut merged[..count.min(4)];
        kept.sort_unstable_by_key(|&(bone, _)| bone);

        // Rounding the running sum makes the whole come to 255.
        let scale = 255.0 / kept.iter().map(|(_, weight)| weight).sum::<f32>();
        let (mut skin, mut filled, mut sum, mut given) = (Self::default(), 0, 0.0, 0);
        for &mut (bone, weight) in kept {
            sum += weight * scale;
            let due = (sum + 0.5) as u8;
            if due > given {
                (skin.bones[filled], skin.weights[filled]) = (bone, due - given);
                (filled, given) = (filled + 1, due);
            }
        }
        skin
    }

    /// Each bone that has weight, with its share from 0 to 1.
    #[inline]
    pub fn influences(self) -> impl Iterator<Item = (u8, f32)> {
        let weighted = self.bones.into_iter().zip(self.weights).take_while(|&(_, w)| w > 0);
        weighted.map(|(bone, weight)| (bone, f32::from(weight) * (1.0 / 255.0)))
    }
}
