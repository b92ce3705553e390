//! Polygons with holes, and Boolean operations on them. They lie on one grid of millimetres, so
//! two regions that share an edge still share it after any operation.

use glam::{I64Vec2, Vec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::shape::{IntContour, IntShapes};
use i_overlay::string::clip::{ClipRule, IntClip};
use i_triangle::int::triangulatable::IntTriangulatable;

use crate::venue::plan;

const UNITS_A_METRE: f32 = 1000.0;

/// A part of the plan. Its inside lies to the `perp` side of every edge.
#[derive(Clone, Debug, Default)]
pub struct Region(IntShapes<i32>);

/// A convex piece of a region.
pub struct Piece {
    pub corners: Vec<Vec2>,
    /// The stretches of its outline that other pieces share, each with that piece's index.
    pub neighbours: Vec<(usize, [Vec2; 2])>,
}

impl Region {
    /// All that any of the outlines encloses. Each may run either way round.
    pub fn of(outlines: impl IntoIterator<Item = impl AsRef<[Vec2]>>) -> Self {
        let contour = |outline: &[Vec2]| {
            let mut contour: IntContour<i32> = outline.iter().copied().map(snap).collect();
            if plan::signed_area(outline) < 0.0 {
                contour.reverse();
            }
            contour
        };
        Self::filling(outlines.into_iter().map(|outline| contour(outline.as_ref())).collect())
    }

    fn filling(contours: Vec<IntContour<i32>>) -> Self {
        Self(Overlay::from_subj(&contours).overlay(OverlayRule::Subject, FillRule::NonZero))
    }

    pub fn union(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Union)
    }

    pub fn difference(&self, other: &Self) -> Self {
        self.overlay(other, OverlayRule::Difference)
    }

    fn overlay(&self, other: &Self, rule: OverlayRule) -> Self {
        Self(Overlay::from_subj_and_clip(&self.0, &other.0).overlay(rule, FillRule::NonZero))
    }

    /// The parts of a segment that lie outside it.
    pub fn subtract_from(&self, segment: [Vec2; 2]) -> Vec<[Vec2; 2]> {
        let outside = ClipRule { invert: true, boundary_included: true };
        let paths = self.0.clip_line(segment.map(snap), FillRule::NonZero, outside);
        paths.iter().map(|path| [path[0], path[path.len() - 1]].map(metres)).collect()
    }

    /// Without the corners that stand less than `tolerance` out of line.
    pub fn simplified(&self, tolerance: f32) -> Self {
        let simple = |outline: Vec<Vec2>| plan::simplify(&outline, tolerance).map(snap).collect();
        Self::filling(self.outlines().map(simple).collect())
    }

    /// Its connected parts.
    pub fn islands(self) -> impl Iterator<Item = Self> {
        self.0.into_iter().map(|shape| Self(vec![shape]))
    }

    /// Its outlines, those of its holes included.
    pub fn outlines(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.0.iter().flatten().map(|contour| contour.iter().copied().map(metres).collect())
    }

    pub fn has_holes(&self) -> bool {
        self.0.iter().any(|shape| shape.len() > 1)
    }

    pub fn area(&self) -> f32 {
        self.outlines().map(|outline| plan::signed_area(&outline)).sum()
    }

    /// Splits it along the edges of its Delaunay triangulation.
    pub fn convex_pieces(&self) -> Vec<Piece> {
        let polygons = self.0.triangulate().into_delaunay().to_convex_polygons();
        let edges = |polygon: &IntContour<i32>| -> Vec<[IntPoint<i32>; 2]> {
            (0..polygon.len()).map(|i| [polygon[i], polygon[(i + 1) % polygon.len()]]).collect()
        };
        let edges: Vec<_> = polygons.iter().map(edges).collect();
        let piece = |(polygon, own): (&IntContour<i32>, &Vec<[IntPoint<i32>; 2]>)| {
            let shared = |(index, others): (usize, &Vec<[IntPoint<i32>; 2]>)| {
                let along = |&edge| others.iter().find_map(|&other| overlap(edge, other));
                Some((index, own.iter().find_map(along)?.map(metres)))
            };
            Piece {
                corners: polygon.iter().copied().map(metres).collect(),
                neighbours: edges.iter().enumerate().filter_map(shared).collect(),
            }
        };
        polygons.iter().zip(&edges).map(piece).collect()
    }
}

/// The stretch of an edge along which another runs the opposite way.
fn overlap(edge: [IntPoint<i32>; 2], other: [IntPoint<i32>; 2]) -> Option<[IntPoint<i32>; 2]> {
    let offset =
        |to: IntPoint<i32>| I64Vec2::new((to.x - edge[0].x).into(), (to.y - edge[0].y).into());
    let way = offset(edge[1]);
    let along = |point: &IntPoint<i32>| offset(*point).dot(way);
    let start = std::cmp::max_by_key(edge[0], other[1], along);
    let end = std::cmp::min_by_key(edge[1], other[0], along);
    let in_line = other.iter().all(|&point| offset(point).perp_dot(way) == 0);
    (in_line && along(&start) < along(&end)).then_some([start, end])
}

fn snap(point: Vec2) -> IntPoint<i32> {
    let point = (point * UNITS_A_METRE).round().as_ivec2();
    IntPoint::new(point.x, point.y)
}

fn metres(point: IntPoint<i32>) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32) / UNITS_A_METRE
}
