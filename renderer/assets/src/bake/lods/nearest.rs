//! The distance from a point to a mesh.

use glam::{Vec3, Vec3A};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

struct Triangle([Vec3A; 3]);

impl RTreeObject for Triangle {
    type Envelope = AABB<[f32; 3]>;

    fn envelope(&self) -> Self::Envelope {
        let [a, b, c] = self.0;
        AABB::from_corners(a.min(b).min(c).into(), a.max(b).max(c).into())
    }
}

impl PointDistance for Triangle {
    fn distance_2(&self, &point: &[f32; 3]) -> f32 {
        distance_squared(point.into(), &self.0)
    }
}

pub struct Tree(RTree<Triangle>);

pub struct Nearest {
    pub distance: f32,
    /// Whether the point is behind the nearest triangle.
    pub behind: bool,
}

impl Tree {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        Self(RTree::bulk_load(triangles.iter().map(|it| Triangle(it.map(Vec3A::from))).collect()))
    }

    /// The nearest triangle, or the first one found within `near_enough`.
    pub fn nearest(&self, point: Vec3, near_enough: f32) -> Nearest {
        let near = self.0.locate_within_distance(point.into(), near_enough * near_enough).next();
        let nearest = near.or_else(|| self.0.nearest_neighbor(point.into()));
        let (point, corners @ [a, b, c]) =
            (Vec3A::from(point), nearest.expect("no LOD is empty").0);
        let distance = distance_squared(point, &corners).sqrt();
        Nearest { distance, behind: (b - a).cross(c - a).dot(point - a) < 0.0 }
    }
}

fn distance_squared(point: Vec3A, &[a, b, c]: &[Vec3A; 3]) -> f32 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b - a), (b, c - b), (c, a - c)];
    if edges.iter().all(|&(start, edge)| edge.cross(point - start).dot(normal) > 0.0) {
        return normal.dot(point - a).powi(2) / normal.length_squared();
    }
    let to_edge = |(start, edge): (Vec3A, Vec3A)| {
        let along = (point - start).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
        point.distance_squared(start + edge * along.clamp(0.0, 1.0))
    };
    edges.into_iter().map(to_edge).fold(f32::MAX, f32::min)
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn distances_are_to_the_face_the_edge_or_the_corner() {
        let tree = Tree::new(&[[Vec3::ZERO, Vec3::X, Vec3::Y]]);
        for (point, distance, behind) in [
            (vec3(0.2, 0.2, -3.0), 3.0, true),
            (vec3(0.5, -3.0, 4.0), 5.0, false),
            (vec3(4.0, 0.0, 4.0), 5.0, false),
        ] {
            let nearest = tree.nearest(point, 0.0);
            assert_eq!((nearest.distance, nearest.behind), (distance, behind));
        }
    }

    #[test]
    fn the_tree_agrees_with_trying_every_triangle() {
        let scatter = |n: usize| (vec3(0.8191, 0.6710, 0.5497) * n as f32).fract();
        let triangles: Vec<_> =
            (0..300).map(|n| [1, 2, 3].map(|k| scatter(n) + scatter(n * 7 + k) * 0.1)).collect();
        let tree = Tree::new(&triangles);
        for point in (500..700).map(|n| scatter(n) * 1.5) {
            let each =
                triangles.iter().map(|t| distance_squared(point.into(), &t.map(Vec3A::from)));
            assert_eq!(tree.nearest(point, 0.0).distance, each.fold(f32::MAX, f32::min).sqrt());
        }
    }
}
