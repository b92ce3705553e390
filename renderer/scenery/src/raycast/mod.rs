//! Ray casts on the CPU, against the scenery as it is drawn. Every machine gives the same result.

mod bvh;
mod intersect;
mod mesh;
pub mod tables;

use glam::Vec3;

pub use self::mesh::CastMesh;

/// A straight line between two points, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The hit that is nearest to this end is the one that counts.
    pub start: Vec3,
    /// A segment that ends where it starts hits nothing.
    pub end: Vec3,
}

/// Where a segment first meets a triangle, from either side. One that runs in a triangle's plane
/// does not meet it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// In the world.
    pub point: Vec3,
    /// The triangle's, of unit length, on the side that the segment came from.
    pub normal: Vec3,
    /// How far along the segment it is, from 0 to 1.
    pub share: f32,
    /// Which triangle of the fixed mesh, or of the finest LOD of the instance's shape.
    pub triangle: u32,
    /// A row of [`Scenery::instances`](crate::Scenery::instances). None for the fixed mesh.
    pub instance: Option<u32>,
}

impl Hit {
    /// A hit on this triangle of the fixed mesh, or of an instance.
    pub fn new(
        point: Vec3,
        normal: Vec3,
        share: f32,
        triangle: u32,
        instance: Option<u32>,
    ) -> Self {
        Self { point, normal, share, triangle, instance }
    }
}
