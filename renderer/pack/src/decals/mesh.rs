//! What a cut gives.

use glam::{Vec2, Vec3};

/// The part of a receiver that lies in a box. It is empty if nothing does.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DecalMesh {
    /// The corners.
    pub vertices: Vec<DecalVertex>,
    /// Rows of the vertices, wound as the receiver's are.
    pub triangles: Vec<[u32; 3]>,
}

/// A point on a triangle of the receiver.
///
/// It can be skinned as any vertex is, by its own bones and weights. Where a triangle's corners
/// have unlike weights, that strays a little from the triangle. Skinning [`Self::corners`] and
/// mixing them by [`Self::shares`] never does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DecalVertex {
    /// At rest.
    pub position: Vec3,
    /// At rest, of unit length.
    pub normal: Vec3,
    /// At rest, of unit length: the way along the surface to the picture's right.
    pub tangent: Vec3,
    /// The place in the picture, with (0, 0) at its top left.
    pub uv: Vec2,
    /// The cosine between the surface and the box's front. Toward 0 the picture is smeared.
    pub facing: f32,
    /// The receiver's bones here, rising.
    pub bones: [u8; 4],
    /// The bones' shares, summing to 255, with any zeros last.
    pub weights: [u8; 4],
    /// The receiver's vertices that it lies between.
    pub corners: [u32; 3],
    /// The share of each corner, summing to 1.
    pub shares: Vec3,
}

impl DecalMesh {
    pub(super) fn joined(parts: Vec<Self>) -> Self {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        whole.vertices.reserve(parts.as_slice().iter().map(|part| part.vertices.len()).sum());
        for part in parts {
            let first = whole.vertices.len() as u32;
            whole.triangles.extend(part.triangles.iter().map(|rows| rows.map(|row| first + row)));
            whole.vertices.extend(part.vertices);
        }
        whole
    }
}
