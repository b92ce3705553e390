//! The scenery's triangles in BVHs, and casts through them on the CPU.

use std::cell::Cell;

use glam::{Affine3A, Vec3};
use stadium_controller::Bounds;

use super::bvh::Nodes;
use super::intersect::Ray;
use super::tables::{NOTHING, Node, Part, Triangle};
use super::{Hit, Segment};
use crate::check::require;
use crate::{Mesh, Scenery, SceneryError};

const TRIANGLES_IN_A_LEAF: usize = 4;

/// A scenery's fixed mesh, and the finest LOD of each instance that never moves. Instances share
/// their shape's triangles.
pub struct CastMesh {
    nodes: Nodes,
    triangles: Vec<Triangle>,
    /// The fixed mesh, then the instances.
    parts: Vec<Part>,
    /// Of the BVH over the instances.
    root: u32,
}

impl CastMesh {
    /// Checks the scenery and builds its BVHs.
    pub fn new(scenery: &Scenery) -> Result<Self, SceneryError> {
        scenery.check()?;
        let mut mesh =
            Self { nodes: Nodes::default(), triangles: Vec::new(), parts: Vec::new(), root: 0 };
        let fixed = mesh.add(&scenery.fixed);
        let shapes: Vec<_> = scenery.shapes.iter().map(|it| mesh.add(&it.lods[0].mesh)).collect();

        let mut placed = Vec::with_capacity(scenery.instances.len());
        for (row, instance) in (0..).zip(&scenery.instances) {
            require!(
                instance.scale.min_element() > 0.0 && instance.rotation.is_normalized(),
                "instance {row} needs a positive scale and a rotation of unit length"
            );
            let part = Part {
                rotation: instance.rotation,
                position: instance.position,
                scale: instance.scale,
                instance: row,
                ..shapes[instance.shape.0 as usize]
            };
            if part.triangles > 0 {
                let (to_world, corners) = (part.to_world(), mesh.nodes.bounds(part.root).corners());
                placed.push((Bounds::of(corners.map(|it| to_world.transform_point3(it))), part));
            }
        }
        mesh.root = mesh.nodes.add(&mut placed, 1, 1);

        let mut numbers = 0_u64;
        for part in [fixed].into_iter().chain(placed.into_iter().map(|(_, part)| part)) {
            mesh.parts.push(Part { first_number: numbers as u32, ..part });
            numbers += u64::from(part.triangles);
        }
        require!(numbers < 1 << 31, "{numbers} triangles are too many to cast against");
        Ok(mesh)
    }

    /// Its nodes, triangles and parts, and the root of the BVH over the parts after the first.
    pub fn tables(&self) -> (&[Node], &[Triangle], &[Part], u32) {
        (&self.nodes.0, &self.triangles, &self.parts, self.root)
    }

    /// How many triangles there are, counting those of every instance.
    pub fn triangle_count(&self) -> u32 {
        self.parts.last().map_or(0, |part| part.first_number + part.triangles)
    }

    /// The nearest hit, found on the calling thread. A segment that is not finite hits nothing.
    pub fn cast(&self, segment: Segment) -> Option<Hit> {
        let world = Ray::new(segment.start, segment.end - segment.start)?;
        // The share, the part and the triangle, which sort as the shaders' hits do.
        let nearest = Cell::new((1.0, usize::MAX, 0));
        let search = |part: usize| {
            let Some(ray) = self.parts[part].ray_within(&world) else { return };
            let meets = ray.box_test();
            let is_wanted = |bounds| meets(bounds, nearest.get().0);
            self.nodes.walk(self.parts[part].root, ray.direction, &is_wanted, &mut |rows| {
                for row in rows {
                    let hit = ray.intersect(self.triangles[row].corners).map(|at| (at, part, row));
                    nearest.set(hit.filter(|&hit| hit < nearest.get()).unwrap_or(nearest.get()));
                }
            });
        };
        search(0);
        let meets = world.box_test();
        let is_wanted = |bounds| meets(bounds, nearest.get().0);
        self.nodes
            .walk(self.root, world.direction, &is_wanted, &mut |parts| parts.for_each(search));

        let (share, part, row) = nearest.get();
        let (part, Triangle { corners: [a, b, c], row }) =
            (self.parts.get(part)?, self.triangles[row]);
        let across = (b - a).cross(c - a) / part.scale;
        let normal = (part.rotation * across).normalize();
        Some(Hit {
            point: world.start + world.direction * share,
            normal: if normal.dot(world.direction) > 0.0 { -normal } else { normal },
            share,
            triangle: row,
            instance: Some(part.instance).filter(|&row| row != NOTHING),
        })
    }

    /// Every triangle that reaches into the box between a least and a greatest corner, and perhaps
    /// a few more, in the world. It is what a decal on the scenery is cut from.
    pub fn triangles_near(&self, corners: [Vec3; 2]) -> Vec<[Vec3; 3]> {
        let (region, mut found) = (Bounds::of(corners), Vec::new());
        let mut search = |part: usize| {
            let to_world = self.parts[part].to_world();
            let back = to_world.inverse();
            let within = Bounds::of(region.corners().map(|it| back.transform_point3(it)));
            let is_wanted = |bounds| within.overlaps(bounds);
            self.nodes.walk(self.parts[part].root, Vec3::ONE, &is_wanted, &mut |rows| {
                let place = |it: &Triangle| it.corners.map(|at| to_world.transform_point3(at));
                found.extend(self.triangles[rows].iter().map(place));
            });
        };
        search(0);
        let is_wanted = |bounds| region.overlaps(bounds);
        self.nodes.walk(self.root, Vec3::ONE, &is_wanted, &mut |parts| parts.for_each(&mut search));
        found
    }

    /// Adds a mesh's triangles, but for those with no area, and returns it as a part at the origin.
    fn add(&mut self, mesh: &Mesh) -> Part {
        let triangles = (0..).zip(mesh.indices.as_chunks::<3>().0).filter_map(|(row, corners)| {
            let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
            (b - a).cross(c - a).try_normalize()?;
            Some((Bounds::of([a, b, c]), Triangle { corners: [a, b, c], row }))
        });
        let (mut triangles, first) = (triangles.collect::<Vec<_>>(), self.triangles.len());
        let root = self.nodes.add(&mut triangles, first, TRIANGLES_IN_A_LEAF);
        self.triangles.extend(triangles.iter().map(|&(_, triangle)| triangle));
        Part {
            scale: Vec3::ONE,
            instance: NOTHING,
            root,
            first_triangle: first as u32,
            triangles: triangles.len() as u32,
            ..Part::default()
        }
    }
}

impl Part {
    fn to_world(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    fn ray_within(&self, world: &Ray) -> Option<Ray> {
        let back = self.rotation.conjugate();
        Ray::new(
            back * (world.start - self.position) / self.scale,
            back * world.direction / self.scale,
        )
    }
}
