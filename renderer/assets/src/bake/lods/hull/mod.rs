//! The last LODs. Below a few hundred triangles a simplifier eats limbs, so these are lofted anew:
//! a tube for the trunk, the head and each limb, fitted to what is visible of the full mesh and
//! painted with its colours. It needs only the skin weights, so it serves any character.

mod paint;
mod part;
mod plans;

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use self::paint::{Projection, blend_in, elect};
use self::part::{Mark, Part, Ring};
use self::plans::{End, HEAD, Tube};
pub use self::plans::{PLANS, Plan};
use super::surface::{Point, Surface};
use super::survey::Sample;
use crate::bake::atlas::Tiles;
use crate::figure::Vertex;
use crate::skeleton::Skeleton;

/// A lid takes its colour from the points beyond its ring and this far short of it, in metres.
const LID_DEPTH: f32 = 0.02;

/// A cone hides less than the limb that it stands for, so its ring is this much wider.
const TAPER_ALLOWANCE: f32 = 1.2;

/// A hull has no neck, so the head reaches down this much further, in metres.
const NECK_LENGTH: f32 = 0.035;

/// By kind of part, where a face's far end starts to take its colour from, in half lengths beyond the
/// middle. A cap should colour the top of a head; a shoe should not colour a shin, nor a hem a thigh.
const FAR_END_BIAS: [f32; 4] = [0.0, 0.45, 0.0, -0.5];

pub struct Hull {
    parts: Vec<Part>,
}

/// A convex polygon of a tube, and the points that it stands for.
struct Face<'a> {
    corners: Vec<usize>,
    /// In order along the part.
    marks: Vec<&'a Mark>,
}

impl Hull {
    pub fn of_body(full: &Surface, samples: &[Sample], rest: &Skeleton, tiles: &Tiles) -> Self {
        Self { parts: Part::sort(paint::flatten(full, samples, tiles), rest, true) }
    }

    /// For something worn over the upper body.
    pub fn of_cape(full: &Surface, samples: &[Sample], rest: &Skeleton, tiles: &Tiles) -> Self {
        Self { parts: Part::sort(paint::flatten(full, samples, tiles), rest, false) }
    }

    pub fn loft(&self, plan: &Plan) -> Surface {
        let mut surface = Surface::default();
        for part in &self.parts {
            let tube = &plan[part.tube];
            let mut rings: Vec<_> =
                tube.stations.iter().map(|&station| part.ring(station)).collect();
            if let ([.., before, _], End::Point) = (&mut rings[..], tube.ends[1]) {
                before.radii *= TAPER_ALLOWANCE;
            }
            if part.tube == HEAD {
                rings[0].along -= NECK_LENGTH;
            }
            let (mut corners, grid) = corners(part, tube, &rings);
            let faces = faces(part, tube, &rings, &grid);
            smooth(&mut corners, &faces);
            Self::paint(&mut surface, part, &corners, &faces);
        }
        surface
    }

    /// Adds the faces. Each end of a face takes the colour of its own half, and the blend between
    /// them is about what filtering would make of the border. Corners of one look are shared.
    fn paint(surface: &mut Surface, part: &Part, corners: &[Vertex], faces: &[Face]) {
        let usual = elect(&part.marks.iter().collect::<Vec<_>>()).unwrap_or_default();
        let mut shared = HashMap::new();
        let mut projections = HashMap::new();
        for face in faces {
            let whole = elect(&face.marks).unwrap_or(usual);
            let along = |corner: &usize| part.along(corners[*corner].position);
            let middle = face.corners.iter().map(along).sum::<f32>() / face.corners.len() as f32;
            let half = face.corners.iter().map(along).fold(middle, f32::max) - middle;
            let up_to = |bias: f32| face.marks.partition_point(|m| m.along < middle + half * bias);
            let bias = FAR_END_BIAS[part.tube];
            let (near, far) =
                (elect(&face.marks[..up_to(bias.abs())]), elect(&face.marks[up_to(bias)..]));
            let print = paint::print(&face.marks);
            let projection = print.map(|print| {
                &*projections.entry(print).or_insert_with(|| Projection::fit(&part.marks, print))
            });
            let index_of = |&corner: &usize| {
                let half = match along(&corner) - middle {
                    ..-1e-3 => near,
                    1e-3.. => far,
                    _ => None,
                };
                let look = Point { panel: print.map(|print| print.panel), ..half.unwrap_or(whole) };
                let Vertex { position, normal, bones, weights, .. } = corners[corner];
                let pattern_uv = projection.map_or(Vec2::ZERO, |art| art.uv(position));
                let vertex = Vertex { position, normal, bones, weights, pattern_uv, ..look.vertex };
                let (index, users) = shared
                    .entry((corner, vertex.slot, print))
                    .or_insert_with(|| (surface.push(Point { vertex, ..look }), 0.0));
                *users += 1.0;
                let mean = &mut surface.points[*index as usize].vertex;
                blend_in(mean, &vertex, 1.0 / *users, 1.0 - 1.0 / *users);
                *index
            };
            let fan: Vec<u32> = face.corners.iter().map(index_of).collect();
            surface.triangles.extend(fan[1..].windows(2).map(|edge| [fan[0], edge[0], edge[1]]));
        }
    }
}

/// A tube's corners, and for each ring the rows that hold its own. A point fills a whole ring.
fn corners(part: &Part, tube: &Tube, rings: &[Ring]) -> (Vec<Vertex>, Vec<Vec<usize>>) {
    let mut corners = Vec::new();
    let mut grid = Vec::new();
    for (row, ring) in rings.iter().enumerate() {
        let mut add = |across| {
            let position = part.position(across, ring.along);
            let Ring { bones, weights, .. } = *ring;
            corners.push(Vertex {
                position,
                normal: Vec3::ZERO,
                bones,
                weights,
                ..Vertex::default()
            });
            corners.len() - 1
        };
        let mut ends = [0, rings.len() - 1].into_iter().zip(tube.ends);
        grid.push(if ends.any(|end| end == (row, End::Point)) {
            vec![add(ring.centre); tube.sides]
        } else {
            (0..tube.sides).map(|corner| add(ring.corner(corner, tube.sides))).collect()
        });
    }
    (corners, grid)
}

fn faces<'a>(part: &'a Part, tube: &Tube, rings: &[Ring], grid: &[Vec<usize>]) -> Vec<Face<'a>> {
    let marks_before = |along: f32| part.marks.partition_point(|mark| mark.along < along);
    let mut faces = Vec::new();
    for (rings, rows) in rings.windows(2).zip(grid.windows(2)) {
        let first = faces.len();
        for (side, next) in (0..tube.sides).map(|side| (side, (side + 1) % tube.sides)) {
            let mut corners = vec![rows[0][side], rows[0][next], rows[1][next], rows[1][side]];
            corners.dedup();
            faces.push(Face { corners, marks: Vec::new() });
        }
        let middle = Ring {
            centre: rings[0].centre.midpoint(rings[1].centre),
            radii: rings[0].radii.midpoint(rings[1].radii),
            ..rings[0]
        };
        let marks = part.marks.get(marks_before(rings[0].along)..marks_before(rings[1].along));
        for mark in marks.unwrap_or_default() {
            faces[first + middle.side(mark.across, tube.sides)].marks.push(mark);
        }
    }
    let last = rings.len() - 1;
    let lids = [
        (grid[0].iter().rev().copied().collect(), 0..marks_before(rings[0].along + LID_DEPTH)),
        (grid[last].clone(), marks_before(rings[last].along - LID_DEPTH)..part.marks.len()),
    ];
    for ((corners, marks), _) in lids.into_iter().zip(tube.ends).filter(|lid| lid.1 == End::Flat) {
        faces.push(Face { corners, marks: part.marks[marks].iter().collect() });
    }
    faces
}

fn smooth(corners: &mut [Vertex], faces: &[Face]) {
    for face in faces {
        let at = |n: usize| corners[face.corners[n % face.corners.len()]].position;
        let area: Vec3 = (0..face.corners.len()).map(|n| at(n).cross(at(n + 1))).sum();
        face.corners.iter().for_each(|&corner| corners[corner].normal += area);
    }
    corners.iter_mut().for_each(|corner| corner.normal = corner.normal.normalize_or(Vec3::Y));
}
