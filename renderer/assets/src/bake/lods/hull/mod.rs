//! The last LODs. Below a few hundred triangles a simplifier eats limbs, so these are lofted anew:
//! a tube for the trunk, the head and each limb, fitted to what is visible of the full mesh and
//! painted with its colours. It needs only the skin weights, so it serves any character.

mod paint;
mod part;
mod plans;
mod portrait;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use self::paint::{Projection, elect};
use self::part::{Part, PartPoint, Ring};
use self::plans::{ARM, End, HAIRLINE, HEAD, MITTEN, TRUNK, Tube};
pub use self::plans::{LAST_CAPE, PLANS, Plan};
pub use self::portrait::Portrait;
use super::colour::Blend;
use super::surface::{Point, Surface};
use super::visibility::Sample;
use crate::bake::atlas::Tiles;
use crate::figure::Vertex;
use crate::skeleton::{Bone, Skeleton};

/// One in so many of a body's samples is enough to fit its rings.
const THINNING: usize = 3;
/// A lid takes its colour from the points beyond its ring and this far short of it, in metres.
const LID_DEPTH: f32 = 0.02;
/// A cone hides less than the limb that it stands for, so its ring is this much wider. A mitten's
/// is only its fingertips, and the thumb has widened that ring already.
const TAPER_ALLOWANCE: f32 = 1.2;
/// The same for a limb that is a cone at both ends.
const SPINDLE_ALLOWANCE: f32 = 1.6;
/// The trunk rises to a point this far above the head's lowest ring, which makes a neck. In metres.
const NECK_OVERLAP: f32 = 0.05;

pub struct Hull<'a> {
    parts: Vec<Part>,
    tiles: &'a Tiles,
    front: Front<'a>,
    /// Where the trunk ends if there is no head.
    head_joint: Vec3,
}

/// What the front of the head has.
#[derive(Clone, Copy)]
enum Front<'a> {
    Face(Option<&'a Portrait>),
    /// It is a hood.
    Opening,
}

/// A convex polygon of a tube, and the points that it stands for.
struct Face<'a> {
    corners: Vec<usize>,
    /// In order along the part.
    marks: Vec<&'a PartPoint>,
    /// For one on the tube's wall: the station that it ends at, and how far round it is from the
    /// front, in turns.
    place: Option<(f32, f32)>,
}

impl Face<'_> {
    fn is_in_front(&self, part: &Part, up_to: f32, within: f32) -> bool {
        part.tube == HEAD && self.place.is_some_and(|(top, turns)| top <= up_to && turns <= within)
    }
}

impl<'a> Hull<'a> {
    pub fn of_body(
        full: &Surface,
        samples: &[Sample],
        rest: &Skeleton,
        tiles: &'a Tiles,
        portrait: Option<&'a Portrait>,
    ) -> Self {
        let points = samples.iter().step_by(THINNING).map(|sample| sample.point(full));
        let parts = Part::sort(points, rest, true);
        Self { parts, tiles, front: Front::Face(portrait), head_joint: rest[Bone::HEAD] }
    }

    /// For something worn over the upper body.
    pub fn of_cape(full: &Surface, samples: &[Sample], rest: &Skeleton, tiles: &'a Tiles) -> Self {
        let parts = Part::sort(samples.iter().map(|sample| sample.point(full)), rest, false);
        Self { parts, tiles, front: Front::Opening, head_joint: rest[Bone::HEAD] }
    }

    pub fn loft(&self, plan: &Plan) -> Surface {
        Surface::joined(self.parts.iter().map(|part| self.tube(part, &plan[part.tube])))
    }

    /// The trunk, the head and the arms, apart.
    pub fn pieces(&self, plan: &Plan) -> [Surface; 3] {
        [TRUNK, HEAD, ARM].map(|tube| {
            let parts = self.parts.iter().filter(|part| part.tube == tube);
            Surface::joined(parts.map(|part| self.tube(part, &plan[part.tube])))
        })
    }

    pub fn mittens(&self) -> Surface {
        let arms = self.parts.iter().filter(|part| part.tube == ARM);
        Surface::joined(arms.map(|arm| self.tube(arm, &MITTEN)))
    }

    fn tube(&self, part: &Part, tube: &Tube) -> Surface {
        let ring = |&station: &f32| match self.front {
            Front::Face(Some(face)) if part.tube == HEAD && station == HAIRLINE => {
                part.ring(face.hairline())
            }
            _ => part.ring(station),
        };
        let mut rings: Vec<_> = tube.stations.iter().map(ring).collect();
        match (&mut rings[..], tube.ends[1]) {
            ([.., before, last], End::Point) if part.tube == TRUNK => {
                let neck = self.neck();
                *last = part.point_ring(neck.with_y(neck.y.max(before.along + 0.01)), Bone::HEAD);
            }
            ([.., before, _], End::Point) if tube.stations != MITTEN.stations => {
                let is_spindle = tube.ends[0] == End::Point;
                before.radii *= if is_spindle { SPINDLE_ALLOWANCE } else { TAPER_ALLOWANCE }
            }
            _ => {}
        }
        let (mut corners, grid) = corners(part, tube, &rings);
        let mut faces = faces(part, tube, &rings, &grid);
        smooth(&mut corners, &faces);
        if matches!(self.front, Front::Opening) {
            faces.retain(|face| !face.is_in_front(part, f32::MAX, 0.0) || is_over_face(face, tube));
        }
        self.paint(part, &corners, &faces)
    }

    /// A point just inside the head, however long the neck is.
    fn neck(&self) -> Vec3 {
        self.parts.iter().find(|part| part.tube == HEAD).map_or(self.head_joint, |head| {
            let lowest = head.ring(PLANS[0][HEAD].stations[0]);
            head.position(lowest.centre, lowest.along + NECK_OVERLAP)
        })
    }

    /// Gives each face its commonest colour and its art. Corners of one look are shared.
    fn paint(&self, part: &Part, corners: &[Vertex], faces: &[Face]) -> Surface {
        let usual = elect(&part.marks.iter().collect::<Vec<_>>(), self.tiles).unwrap_or_default();
        let mut surface = Surface::default();
        let (mut shared, mut projections) = (FxHashMap::default(), FxHashMap::default());
        for face in faces {
            let look = elect(&face.marks, self.tiles).unwrap_or(usual);
            let portrait = match self.front {
                Front::Face(Some(portrait)) => {
                    let within = if look.kind() == portrait.look.kind() { 0.2 } else { 0.0 };
                    face.is_in_front(part, HAIRLINE, within).then_some(portrait)
                }
                _ => None,
            };
            let look = portrait.map_or(look, |portrait| portrait.look);
            let print = paint::print(&face.marks).filter(|_| portrait.is_none());
            let projection = print.map(|print| {
                &*projections.entry(print).or_insert_with(|| Projection::fit(&part.marks, print))
            });
            let index_of = |&corner: &usize| {
                let key = (corner, look.kind(), print, portrait.is_some());
                let (index, blend) = shared
                    .entry(key)
                    .or_insert_with(|| (surface.push(Point::default()), Blend::default()));
                blend.add(&look, 1.0);
                let position = corners[corner].position;
                let pattern_uv = projection.map_or(Vec2::ZERO, |art| art.uv(position));
                let vertex = Vertex { pattern_uv, ..corners[corner] };
                let bare =
                    Point { vertex, panel: print.map(|print| print.panel), ..Point::default() };
                let mut point = blend.mean().on(bare, self.tiles);
                if let Some(portrait) = portrait {
                    (point.tile, point.vertex.uv) = (self.tiles.portraits(), portrait.uv(position));
                }
                surface.points[*index as usize] = point;
                *index
            };
            let fan: Vec<u32> = face.corners.iter().map(index_of).collect();
            surface.triangles.extend(fan[1..].windows(2).map(|edge| [fan[0], edge[0], edge[1]]));
        }
        surface
    }
}

/// Whether a face of the head lies wholly above the eyes.
fn is_over_face(face: &Face, tube: &Tube) -> bool {
    let top = face.place.map(|(top, _)| top);
    tube.stations.windows(2).any(|ends| ends[0] > 2.0 && Some(ends[1]) == top)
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
    for ((rings, rows), &top) in rings.windows(2).zip(grid.windows(2)).zip(&tube.stations[1..]) {
        let first = faces.len();
        for (side, next) in (0..tube.sides).map(|side| (side, (side + 1) % tube.sides)) {
            let mut corners = vec![rows[0][side], rows[0][next], rows[1][next], rows[1][side]];
            corners.dedup();
            let turns = side.min(tube.sides - side) as f32 / tube.sides as f32;
            faces.push(Face { corners, marks: Vec::new(), place: Some((top, turns)) });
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
        faces.push(Face { corners, marks: part.marks[marks].iter().collect(), place: None });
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
