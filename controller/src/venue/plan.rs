//! Geometry on the plan, where a point is (x, z).

use std::collections::HashMap;

use glam::{IVec2, Vec2, Vec3};

/// The way that someone with this yaw faces.
pub(crate) fn forward(yaw: f32) -> Vec2 {
    libm::sincosf(yaw).into()
}

/// The yaw of someone who faces this way.
pub(crate) fn yaw_of(forward: Vec2) -> f32 {
    libm::atan2f(forward.x, forward.y)
}

/// The way to their left.
pub(crate) fn left(yaw: f32) -> Vec2 {
    -forward(yaw).perp()
}

/// A point of the plan, in space.
pub(crate) fn at_height(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// The point of the segment that is nearest to `point`.
pub(crate) fn nearest_on([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
}

/// Where two segments cross or touch, unless they are parallel.
pub(crate) fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let shares =
        Vec2::new((c - a).perp_dot(d - c), (c - a).perp_dot(b - a)) / (b - a).perp_dot(d - c);
    (shares.cmpge(Vec2::ZERO) & shares.cmple(Vec2::ONE)).all().then(|| a.lerp(b, shares.x))
}

/// The distance between two segments that do not cross.
pub(crate) fn gap_between(first: [Vec2; 2], second: [Vec2; 2]) -> f32 {
    let from_ends = |ends: [Vec2; 2], to| ends.map(|end| nearest_on(to, end).distance(end));
    [from_ends(first, second), from_ends(second, first)]
        .into_iter()
        .flatten()
        .fold(f32::MAX, f32::min)
}

/// The edges of a closed outline.
pub(crate) fn edges(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    (0..outline.len()).map(|i| [outline[i], outline[(i + 1) % outline.len()]])
}

/// The area of an outline: positive if its inside lies to the `perp` side of its edges.
pub(crate) fn signed_area(outline: &[Vec2]) -> f32 {
    edges(outline).map(|[a, b]| (a - outline[0]).perp_dot(b - outline[0])).sum::<f32>() / 2.0
}

/// Whether a point lies inside an outline.
pub(crate) fn contains(outline: &[Vec2], point: Vec2) -> bool {
    let crosses = |&[a, b]: &[Vec2; 2]| {
        (a.y > point.y) != (b.y > point.y)
            && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(outline).filter(crosses).count() % 2 == 1
}

/// The point within an outline that is nearest to `point`.
pub(crate) fn nearest_in(outline: &[Vec2], point: Vec2) -> Vec2 {
    let on_edges = edges(outline).map(|edge| nearest_on(edge, point));
    let nearest = on_edges.min_by_key(|other| other.distance_squared(point).to_bits());
    nearest.filter(|_| !contains(outline, point)).unwrap_or(point)
}

/// The corners of an outline that stand more than `tolerance` out of line (Douglas and Peucker, 1973).
pub(crate) fn simplify(outline: &[Vec2], tolerance: f32) -> impl Iterator<Item = Vec2> + use<> {
    // The corner that is farthest from any other is one that stays.
    let from_first = |index: &usize| outline[*index].distance_squared(outline[0]).to_bits();
    let start = (0..outline.len()).max_by_key(from_first).unwrap_or(0);
    let corner = |index: usize| outline[(start + index) % outline.len()];
    let (mut kept, mut spans) = (Vec::new(), vec![[0, outline.len()]]);
    while let Some([first, last]) = spans.pop() {
        let chord = [corner(first), corner(last)];
        let offset = |index: usize| nearest_on(chord, corner(index)).distance(corner(index));
        match (first + 1..last).max_by_key(|&index| offset(index).to_bits()) {
            Some(split) if offset(split) > tolerance => {
                spans.extend([[split, last], [first, split]])
            }
            _ => kept.push(chord[0]),
        }
    }
    kept.into_iter()
}

/// The part of a convex outline that lies ahead of a point.
#[cfg(feature = "files")]
pub(crate) fn clip(outline: &[Vec2], point: Vec2, forward: Vec2) -> Vec<Vec2> {
    let (ahead, mut kept) = (|corner: Vec2| (corner - point).dot(forward), Vec::new());
    for [from, to] in edges(outline) {
        if ahead(from) >= 0.0 {
            kept.push(from);
        }
        if ahead(from) * ahead(to) < 0.0 {
            kept.push(from.lerp(to, ahead(from) / (ahead(from) - ahead(to))));
        }
    }
    kept
}

/// The least and greatest corner of the box round some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    points.into_iter().fold([Vec2::MAX, Vec2::MIN], |[low, high], p| [low.min(p), high.max(p)])
}

/// Finds the things near a point, so that joining a venue up takes linear time.
#[derive(Default)]
pub(crate) struct PlanIndex(HashMap<IVec2, Vec<usize>>);

impl PlanIndex {
    const CELL: f32 = 16.0;
    /// A thing is found from at least this far outside its bounds.
    const MARGIN: f32 = 3.0;

    /// Numbers the things from 0. Each is given by its corners.
    pub fn of(things: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>) -> Self {
        let mut index = Self::default();
        for (thing, corners) in things.into_iter().enumerate() {
            index.insert(thing, corners);
        }
        index
    }

    /// Returns the most things that are now found from any point near this one.
    pub fn insert(&mut self, thing: usize, corners: impl IntoIterator<Item = Vec2>) -> usize {
        let mut most = 0;
        let [low, high] = bounds(corners);
        let (low, high) = (Self::cell(low - Self::MARGIN), Self::cell(high + Self::MARGIN));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let things = self.0.entry(IVec2::new(x, y)).or_default();
                things.push(thing);
                most = most.max(things.len());
            }
        }
        most
    }

    /// In the order of insertion.
    pub fn near(&self, point: Vec2) -> &[usize] {
        self.0.get(&Self::cell(point)).map_or(&[], Vec::as_slice)
    }

    /// The things near the box round some points, in order.
    pub fn within(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<usize> {
        let [low, high] = bounds(points).map(Self::cell);
        let cells = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y)));
        let mut things =
            Vec::from_iter(cells.filter_map(|cell| self.0.get(&cell)).flatten().copied());
        things.sort_unstable();
        things.dedup();
        things
    }

    fn cell(point: Vec2) -> IVec2 {
        (point / Self::CELL).floor().as_ivec2()
    }
}
