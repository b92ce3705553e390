//! Geometry on the plan, where a point is (x, z).

use std::collections::HashMap;

use glam::{IVec2, Vec2};

/// The way that someone with this yaw faces.
pub(crate) fn forward(yaw: f32) -> Vec2 {
    yaw.sin_cos().into()
}

/// The way to their left.
pub(crate) fn left(yaw: f32) -> Vec2 {
    -forward(yaw).perp()
}

/// The point of the segment that is nearest to `point`.
pub(crate) fn nearest_on([start, end]: [Vec2; 2], point: Vec2) -> Vec2 {
    let along = end - start;
    let share = (point - start).dot(along) / along.length_squared().max(f32::MIN_POSITIVE);
    start + along * share.clamp(0.0, 1.0)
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

    fn cell(point: Vec2) -> IVec2 {
        (point / Self::CELL).floor().as_ivec2()
    }
}
