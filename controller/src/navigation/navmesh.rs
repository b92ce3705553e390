//! A navigation mesh: the convex cells of one connected floor, and the shortest paths across them.
//!
//! The mesh covers only where a walker's centre fits, so any path through it can be walked. A table
//! gives the next cell toward any other, and the funnel algorithm (Lee and Preparata, 1984) pulls
//! the path tight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::region::{Piece, Region};
use crate::venue::plan;

/// Someone this close to a corner has reached it.
const AT_CORNER: f32 = 0.03;
/// The sine of an angle that is only rounding.
const IN_LINE: f32 = 1e-4;

/// A point of the mesh, and its cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub point: Vec2,
    pub cell: usize,
}

/// Where a path bends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// In the cell that follows it.
    pub place: Place,
    /// 1 if the open floor lies to the path's `perp` side of it, and otherwise -1.
    pub side: f32,
}

#[derive(Clone, Debug)]
struct Cell {
    corners: Vec<Vec2>,
    bounds: [Vec2; 2],
    /// Each neighbour, with the edge that leads to it.
    links: Vec<(usize, [Vec2; 2])>,
}

#[derive(Clone, Debug)]
pub struct NavMesh {
    cells: Vec<Cell>,
    /// By goal and then by cell: the link to take.
    next_link: Vec<u16>,
}

impl NavMesh {
    /// One mesh for each part of a region that a path can cross.
    pub fn all(region: &Region) -> Vec<Self> {
        let mut pieces: Vec<Option<Piece>> = region.convex_pieces().into_iter().map(Some).collect();
        let mut meshes = Vec::new();
        let mut index_in_mesh = vec![0; pieces.len()];
        for first in 0..pieces.len() {
            let Some(piece) = pieces[first].take() else { continue };
            let (mut found, mut visited) = (vec![piece], 0);
            while visited < found.len() {
                for link in 0..found[visited].neighbours.len() {
                    let other = found[visited].neighbours[link].0;
                    if let Some(piece) = pieces[other].take() {
                        index_in_mesh[other] = found.len();
                        found.push(piece);
                    }
                    found[visited].neighbours[link].0 = index_in_mesh[other];
                }
                visited += 1;
            }
            meshes.push(Self::new(found));
        }
        meshes
    }

    fn new(pieces: Vec<Piece>) -> Self {
        let cell = |Piece { corners, neighbours }| Cell {
            bounds: plan::bounds(corners.iter().copied()),
            corners,
            links: neighbours,
        };
        let cells: Vec<Cell> = pieces.into_iter().map(cell).collect();
        let next_link = (0..cells.len()).flat_map(|goal| links_toward(&cells, goal)).collect();
        Self { cells, next_link }
    }

    /// Whether every path across it is straight.
    pub fn is_convex(&self) -> bool {
        self.cells.len() == 1
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.cells.iter().any(|cell| cell.contains(point))
    }

    /// The place that is nearest to a point.
    pub fn locate(&self, point: Vec2) -> Place {
        if let Some(cell) = self.cells.iter().position(|cell| cell.contains(point)) {
            return Place { point, cell };
        }
        let (mut nearest, mut least) = (Place::default(), f32::INFINITY);
        for (index, cell) in self.cells.iter().enumerate() {
            if point.clamp(cell.bounds[0], cell.bounds[1]).distance_squared(point) >= least {
                continue;
            }
            for on_edge in plan::edges(&cell.corners).map(|edge| plan::nearest_on(edge, point)) {
                if on_edge.distance_squared(point) < least {
                    least = on_edge.distance_squared(point);
                    nearest = Place { point: on_edge, cell: index };
                }
            }
        }
        nearest
    }

    /// The corners of the shortest path between two places.
    pub fn corners(&self, from: Place, to: Place) -> impl Iterator<Item = Corner> {
        let after = move |corner: &Corner| self.first_corner(corner.place, to);
        std::iter::successors(self.first_corner(from, to), after)
    }

    /// The length of that path.
    pub fn distance(&self, from: Place, to: Place) -> f32 {
        let points = self.corners(from, to).map(|corner| corner.place.point).chain([to.point]);
        points.fold((from.point, 0.0), |(at, sum), next| (next, sum + at.distance(next))).1
    }

    /// None if the path is straight.
    pub fn first_corner(&self, from: Place, to: Place) -> Option<Corner> {
        let mut funnel: [Option<Corner>; 2] = [None; 2];
        let mut cell = from.cell;
        loop {
            let arrived = cell == to.cell;
            let (next, ends) =
                if arrived { (cell, [to.point; 2]) } else { self.link(cell, to.cell) };
            for (side, inward) in [(0, 1.0), (1, -1.0)] {
                let way = ends[side] - from.point;
                // How far the new end lies toward the middle of the funnel from one of its sides.
                let turn = |edge: Corner| {
                    let edge = edge.place.point - from.point;
                    inward * edge.perp_dot(way) / (edge.length() * way.length())
                };
                if way.length() < AT_CORNER || funnel[side].is_some_and(|edge| turn(edge) < 0.0) {
                    continue;
                }
                if let Some(corner) = funnel[1 - side].filter(|&other| turn(other) > IN_LINE) {
                    return Some(corner);
                }
                let place = Place { point: ends[side], cell: next };
                funnel[side] = Some(Corner { place, side: inward });
            }
            if arrived {
                return None;
            }
            cell = next;
        }
    }

    fn link(&self, from: usize, goal: usize) -> (usize, [Vec2; 2]) {
        self.cells[from].links[usize::from(self.next_link[goal * self.cells.len() + from])]
    }
}

impl Cell {
    fn contains(&self, point: Vec2) -> bool {
        (point.cmpge(self.bounds[0]) & point.cmple(self.bounds[1])).all()
            && plan::edges(&self.corners).all(|[a, b]| (b - a).perp_dot(point - a) >= 0.0)
    }
}

/// For each cell, its link on the way to `goal`: Dijkstra's search from edge to edge.
fn links_toward(cells: &[Cell], goal: usize) -> Vec<u16> {
    let mut taken: Vec<Option<u16>> = vec![None; cells.len()];
    let corners = &cells[goal].corners;
    let centre = corners.iter().sum::<Vec2>() / corners.len() as f32;
    // The bits of a positive float sort as it does.
    let mut frontier =
        BinaryHeap::from([Reverse((0, goal, 0, centre.to_array().map(f32::to_bits)))]);
    while let Some(Reverse((metres, cell, link, exit))) = frontier.pop() {
        if taken[cell].is_some() {
            continue;
        }
        taken[cell] = Some(link);
        let exit = Vec2::from(exit.map(f32::from_bits));
        for &(other, edge) in &cells[cell].links {
            let Some(back) = cells[other].links.iter().position(|link| link.0 == cell) else {
                continue;
            };
            let entry = plan::nearest_on(edge, exit);
            let metres = (f32::from_bits(metres) + entry.distance(exit)).to_bits();
            frontier.push(Reverse((
                metres,
                other,
                back as u16,
                entry.to_array().map(f32::to_bits),
            )));
        }
    }
    taken.into_iter().map(Option::unwrap_or_default).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn rectangle([x, y]: [f32; 2], [width, depth]: [f32; 2]) -> [Vec2; 4] {
        [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]].map(Vec2::from)
    }

    #[test]
    fn the_path_round_a_u_is_the_taut_one() {
        let u = Region::of([rectangle([0.0; 2], [10.0; 2])])
            .difference(&Region::of([rectangle([3.0, 2.0], [4.0, 9.0])]));
        let mesh = &NavMesh::all(&u)[0];
        let [from, to] = [[0.0, 6.0], [10.0, 6.0]].map(|point| mesh.locate(point.into()));
        let corners: Vec<_> = mesh.corners(from, to).map(|corner| corner.place.point).collect();
        assert_eq!(corners, [Vec2::new(3.0, 2.0), Vec2::new(7.0, 2.0)]);
        assert_eq!(mesh.distance(from, to), 14.0);
    }

    #[test]
    fn no_path_among_random_holes_leaves_the_mesh() {
        let mut bends = 0;
        for seed in 0..40 {
            let mut random = Random::new(seed, 0);
            // Whole metres put many corners in line, which is the hard case.
            let mut pair = |most| [(); 2].map(|()| random.below(most) as f32 + 1.0);
            let holes = Region::of((0..12).map(|_| rectangle(pair(20), pair(6))));
            for mesh in
                NavMesh::all(&Region::of([rectangle([0.0; 2], [22.0; 2])]).difference(&holes))
            {
                for _ in 0..20 {
                    let [from, to] = [(); 2].map(|()| mesh.locate(pair(21).into()));
                    let corners = mesh.corners(from, to).map(|corner| corner.place.point);
                    let path =
                        Vec::from_iter([from.point].into_iter().chain(corners).chain([to.point]));
                    bends += path.len() - 2;
                    for leg in path.windows(2) {
                        for point in (0..50).map(|step| leg[0].lerp(leg[1], step as f32 / 50.0)) {
                            assert!(
                                mesh.locate(point).point.distance(point) < 0.01,
                                "{seed}: {path:?}"
                            );
                        }
                    }
                }
            }
        }
        assert!(bends > 1000, "{bends}");
    }
}
