//! The rows of a [`CastMesh`](super::CastMesh), for a ray caster on another device.

use glam::{Quat, Vec3};
use stadium_controller::Bounds;

/// No BVH is deeper.
pub const MOST_DEPTH: u32 = 40;
/// Boxes are widened by this share of their coordinates, which covers the triangle test's rounding.
pub const SLACK: f32 = 2e-6;
/// A segment that spans less on every axis has no length.
pub const SHORTEST: f32 = 1e-12;
/// The root of an empty BVH, and the instance of the fixed mesh.
pub const NOTHING: u32 = u32::MAX;

/// A node of a BVH.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// Round all that is under it.
    pub bounds: Bounds,
    /// A leaf's first item, or else the first of two children, which is the lower along the axis.
    pub first: u32,
    /// The axis of the split in 2 bits, then a leaf's count of items.
    pub axis_count: u32,
}

/// A triangle in its mesh's own space.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise from the front.
    pub corners: [Vec3; 3],
    /// Its number in that mesh.
    pub row: u32,
}

/// The fixed mesh, or one instance of a shape.
#[derive(Clone, Copy, Debug, Default)]
pub struct Part {
    /// How it is turned.
    pub rotation: Quat,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is stretched.
    pub scale: Vec3,
    /// A row of the scenery's instances.
    pub instance: u32,
    /// The root of the BVH over its triangles.
    pub root: u32,
    /// A row of the triangles.
    pub first_triangle: u32,
    /// How many it has.
    pub triangles: u32,
    /// How many triangles the parts before it have. Of two equally near hits, the earlier wins.
    pub first_number: u32,
}
