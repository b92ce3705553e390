//! The fewest triangles that can stand for a prop.

use std::collections::BTreeMap;

use glam::Vec3;

use super::surface::{Point, Surface};
use crate::figure::Vertex;

/// The share of a flat prop's area that faces one way or the opposite.
const FLAT_SHARE: f32 = 0.65;
/// The least area in m² of a flat prop that becomes quads, such as a card or a flag.
const BANNER_AREA: f32 = 0.05;

/// A wedge for the largest piece of a solid prop, and for a second that is nearly as large.
pub fn wedges(full: &Surface) -> Surface {
    let places = full.places();
    let labels = full.pieces(|corner| places[corner as usize]);
    let mut pieces = BTreeMap::<u32, Surface>::new();
    for &corners in &full.triangles {
        let empty = || Surface { points: full.points.clone(), triangles: Vec::new() };
        pieces.entry(labels[corners[0] as usize]).or_insert_with(empty).triangles.push(corners);
    }
    let mut pieces: Vec<_> = pieces.into_values().map(|piece| piece.compacted()).collect();
    pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let large = pieces.iter().take(2).filter(|piece| piece.area() > 0.8 * pieces[0].area());
    Surface::joined(large.filter_map(wedge))
}

/// A tetrahedron with an edge across each end of the piece. It has the same girth all along, so
/// from any side it hides about as much as a rod does.
fn wedge(piece: &Surface) -> Option<Surface> {
    let at = |point: &Point| point.vertex.position;
    let furthest = |from: Vec3| {
        piece.points.iter().max_by(|a, b| at(a).distance(from).total_cmp(&at(b).distance(from)))
    };
    let start = furthest(at(piece.points.first()?))?;
    let end = furthest(at(start))?;
    let axis = (at(end) - at(start)).try_normalize()?;
    let half_edge = piece.area() / at(start).distance(at(end)) / 4.0;
    let size = |corners: &&[u32; 3]| piece.area_of(**corners).length();
    let largest = piece.triangles.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?;
    let look = piece.points[largest[0] as usize];
    let across = axis.any_orthonormal_vector();
    let along = axis.cross(across);
    let corners = [(start, across), (start, -across), (end, along), (end, -along)];
    let points = corners.map(|(point, normal)| {
        let Vertex { position, bones, weights, .. } = point.vertex;
        let position = position + normal * half_edge;
        Point { vertex: Vertex { position, normal, bones, weights, ..look.vertex }, ..look }
    });
    let triangles = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    let mut wedge = Surface { points: points.into(), triangles };
    if wedge.area_of(wedge.triangles[0]).dot(along) < 0.0 {
        wedge.triangles.iter_mut().for_each(|corners| corners.reverse());
    }
    Some(wedge)
}

/// The front and the back of a large flat prop, each as a quad of its own corners.
pub fn quads(full: &Surface) -> Option<Surface> {
    let areas: Vec<_> = full.triangles.iter().map(|&corners| full.area_of(corners)).collect();
    let largest = *areas.iter().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let facing = areas.iter().map(|area| *area * area.dot(largest).signum()).sum::<Vec3>();
    if facing.length() < (FLAT_SHARE * full.area()).max(2.0 * BANNER_AREA) {
        return None;
    }
    let mut quads = Surface { points: full.points.clone(), triangles: Vec::new() };
    for normal in [facing.normalize(), -facing.normalize()] {
        let mut patches = BTreeMap::<u32, (f32, Vec<u32>)>::new();
        for (corners, area) in full.triangles.iter().zip(&areas) {
            if area.dot(normal) > 0.7 * area.length() {
                let patch = patches.entry(full.points[corners[0] as usize].patch).or_default();
                patch.0 += area.length();
                patch.1.extend(corners);
            }
        }
        let (_, corners) = patches.into_values().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let at = |corner: u32| full.points[corner as usize].vertex.position;
        let most = |score: &dyn Fn(Vec3) -> f32| {
            corners.iter().copied().max_by(|&a, &b| score(at(a)).total_cmp(&score(at(b))))
        };
        let start = most(&|position| position.distance(at(corners[0])))?;
        let end = most(&|position| position.distance(at(start)))?;
        let left = normal.cross(at(end) - at(start));
        quads.triangles.push([start, end, most(&|position| position.dot(left))?]);
        quads.triangles.push([end, start, most(&|position| -position.dot(left))?]);
    }
    Some(quads.compacted())
}
