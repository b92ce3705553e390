//! The distance from a point to a mesh, through a tree of bounding boxes.

use glam::{Vec3, Vec3A};

const LEAF_TRIANGLES: usize = 4;

struct Node {
    low: Vec3A,
    high: Vec3A,
    /// A leaf's first triangle, or else the second child. The first child is the next node.
    link: u32,
    /// Zero unless it is a leaf.
    triangles: u32,
}

impl Node {
    fn distance_squared(&self, point: Vec3A) -> f32 {
        (self.low - point).max(point - self.high).max(Vec3A::ZERO).length_squared()
    }
}

pub struct Tree {
    nodes: Vec<Node>,
    triangles: Vec<[Vec3A; 3]>,
}

pub struct Nearest {
    pub distance: f32,
    /// Whether the point is behind the nearest triangle.
    pub behind: bool,
}

impl Tree {
    /// A tree over at least one triangle.
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let mut triangles: Vec<_> = triangles.iter().map(|t| t.map(Vec3A::from)).collect();
        let mut nodes = Vec::new();
        split(&mut nodes, &mut triangles, 0);
        Self { nodes, triangles }
    }

    /// The nearest triangle, or the first one found within `near_enough`.
    pub fn nearest(&self, point: Vec3, near_enough: f32) -> Nearest {
        let point = Vec3A::from(point);
        let (mut least, mut best) = (f32::MAX, &self.triangles[0]);
        // Splits are at the median, so the depth is the logarithm of the count.
        let mut stack = [(0, 0.0); 40];
        let mut depth = 1;
        while depth > 0 && least > near_enough * near_enough {
            depth -= 1;
            let (index, bound): (usize, f32) = stack[depth];
            let node = &self.nodes[index];
            if bound >= least {
                continue;
            }
            if node.triangles == 0 {
                let [a, b] = [index + 1, node.link as usize]
                    .map(|child| (child, self.nodes[child].distance_squared(point)));
                [stack[depth], stack[depth + 1]] = if a.1 < b.1 { [b, a] } else { [a, b] };
                depth += 2;
                continue;
            }
            for triangle in &self.triangles[node.link as usize..][..node.triangles as usize] {
                let distance = distance_squared(point, triangle);
                if distance < least {
                    (least, best) = (distance, triangle);
                }
            }
        }
        let [a, b, c] = *best;
        Nearest { distance: least.sqrt(), behind: (b - a).cross(c - a).dot(point - a) < 0.0 }
    }
}

fn split(nodes: &mut Vec<Node>, triangles: &mut [[Vec3A; 3]], first: usize) {
    let corners = triangles.as_flattened().iter();
    let (low, high) = corners
        .fold((Vec3A::MAX, Vec3A::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)));
    let index = nodes.len();
    nodes.push(Node { low, high, link: first as u32, triangles: triangles.len() as u32 });
    if triangles.len() > LEAF_TRIANGLES {
        let axis = (high - low).max_position();
        let along = |[a, b, c]: &[Vec3A; 3]| a[axis] + b[axis] + c[axis];
        let half = triangles.len() / 2;
        triangles.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
        split(nodes, &mut triangles[..half], first);
        (nodes[index].link, nodes[index].triangles) = (nodes.len() as u32, 0);
        split(nodes, &mut triangles[half..], first + half);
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
