//! Segment casts against the scenery as it is drawn, with no collision shapes.
//!
//! A [`CastMesh`] is the scenery's triangles in a hierarchy of boxes. It answers single casts on
//! the CPU, with the same result on every machine. Put on a device as a [`Caster`], it answers
//! batches in a compute shader.
//!
//! ```no_run
//! # use stadium_renderer::{*, casts::*};
//! # fn aim(renderer: &mut Renderer, scenery: &Scenery, segments: &[Segment]) -> Result<(), Error> {
//! let caster = renderer.caster(&CastMesh::new(scenery)?)?;
//! let casts = renderer.cast(&caster, segments)?;
//! // In each later frame:
//! if let Some(hits) = casts.poll()? {
//!     // One for each segment.
//! }
//! # Ok(())
//! # }
//! ```

mod caster;
mod crossing;
mod hierarchy;
mod mesh;

use glam::Vec3;

pub use self::caster::{Caster, Casts, Search};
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
