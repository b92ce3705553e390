//! A hierarchy of boxes, split by the binned surface area heuristic.
//!
//! Wald, "On fast construction of SAH-based bounding volume hierarchies", IEEE Symposium on
//! Interactive Ray Tracing (2007).

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{Vec3, Vec3A, Vec3Swizzles};

use super::crossing::Ray;
use crate::shaders::{CAST_DEPTH, CAST_NOTHING, CAST_SLACK, CastNode};

const BINS: usize = 16;

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec3A,
    pub high: Vec3A,
}

impl Bounds {
    const EMPTY: Self = Self { low: Vec3A::MAX, high: Vec3A::MIN };

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let point = |point: Vec3| Self { low: point.into(), high: point.into() };
        points.into_iter().map(point).fold(Self::EMPTY, Self::with)
    }

    pub fn corners(self) -> [Vec3; 8] {
        let pick = |bit: usize, axis: usize| [self.low, self.high][bit >> axis & 1][axis];
        std::array::from_fn(|corner| Vec3::new(pick(corner, 0), pick(corner, 1), pick(corner, 2)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn centre(self) -> Vec3A {
        (self.low + self.high) * 0.5
    }

    fn half_area(self) -> f32 {
        let size = self.high - self.low;
        size.dot(size.yzx())
    }
}

/// Any number of hierarchies, in one table.
#[derive(Default)]
pub struct Nodes(pub Vec<CastNode>);

impl Nodes {
    /// Adds a hierarchy and returns its root. It sorts the things, and leaves count them from `first`.
    pub fn add<T>(&mut self, things: &mut [(Bounds, T)], first: usize, leaf: usize) -> u32 {
        if things.is_empty() {
            return CAST_NOTHING;
        }
        let root = self.0.len();
        self.0.push(CastNode::zeroed());
        self.fill(root, things, first, leaf, 0);
        root as u32
    }

    fn fill<T>(
        &mut self,
        node: usize,
        all: &mut [(Bounds, T)],
        first: usize,
        leaf: usize,
        depth: u32,
    ) {
        let Bounds { low, high } = all.iter().fold(Bounds::EMPTY, |sum, thing| sum.with(thing.0));
        let slack = CAST_SLACK * low.abs().max(high.abs()).max_element();
        let (low, high) = ((low - slack).into(), (high + slack).into());
        if all.len() <= leaf {
            let axis_count = (all.len() as u32) << 2;
            self.0[node] = CastNode { low, high, first: first as u32, axis_count };
            return;
        }
        // Halving from here on is sure to end within the shader's stack.
        let (axis, count) = split(all, depth + all.len().ilog2() + 2 >= CAST_DEPTH);
        let children = self.0.len();
        self.0[node] = CastNode { low, high, first: children as u32, axis_count: axis as u32 };
        self.0.extend([CastNode::zeroed(); 2]);
        let (lower, upper) = all.split_at_mut(count);
        self.fill(children, lower, first, leaf, depth + 1);
        self.fill(children + 1, upper, first + count, leaf, depth + 1);
    }

    pub fn bounds(&self, node: u32) -> Bounds {
        let node = &self.0[node as usize];
        Bounds { low: node.low.into(), high: node.high.into() }
    }

    /// Visits each leaf whose boxes are all wanted, in order along `way`.
    pub fn walk(
        &self,
        node: u32,
        way: Vec3,
        is_wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(Range<usize>),
    ) {
        if node == CAST_NOTHING || !is_wanted(self.bounds(node)) {
            return;
        }
        let CastNode { first, axis_count, .. } = self.0[node as usize];
        if axis_count >> 2 > 0 {
            return visit(first as usize..(first + (axis_count >> 2)) as usize);
        }
        let backward = u32::from(way[axis_count as usize] < 0.0);
        self.walk(first + backward, way, is_wanted, visit);
        self.walk(first + 1 - backward, way, is_wanted, visit);
    }
}

impl Ray {
    /// Says whether a box is met within some share of the segment.
    pub fn box_test(&self) -> impl Fn(Bounds, f32) -> bool + use<> {
        let (start, way, least) = (Vec3A::from(self.start), Vec3A::from(self.way), 1e-20);
        let inverse =
            Vec3A::select(way.abs().cmplt(Vec3A::splat(least)), Vec3A::splat(least), way).recip();
        let slack = CAST_SLACK * (start.abs().max_element() + way.abs().max_element());
        move |bounds, reach| {
            let low = (bounds.low - slack - start) * inverse;
            let high = (bounds.high + slack - start) * inverse;
            low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(reach)
        }
    }
}

/// Puts the lower things along some axis first. Returns that axis, and how many they are.
fn split<T>(things: &mut [(Bounds, T)], evenly: bool) -> (usize, usize) {
    let centres = Bounds::of(things.iter().map(|thing| thing.0.centre().into()));
    let axis = (centres.high - centres.low).max_position();
    let scale = BINS as f32 / (centres.high - centres.low)[axis];
    let bin =
        |it: Bounds| (((it.centre()[axis] - centres.low[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::EMPTY, 0); BINS];
    for &(bounds, _) in &*things {
        let (sum, count) = &mut bins[bin(bounds)];
        (*sum, *count) = (sum.with(bounds), *count + 1);
    }
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.with(b.0), a.1 + b.1);
    let (mut up_to, mut onward) = (bins, bins);
    for n in 1..BINS {
        up_to[n] = join(up_to[n - 1], bins[n]);
        onward[BINS - 1 - n] = join(onward[BINS - n], bins[BINS - 1 - n]);
    }
    let cost = |(bounds, count): (Bounds, usize)| bounds.half_area() * count as f32;
    let borders = (1..BINS).filter(|&n| !evenly && up_to[n - 1].1 > 0 && onward[n].1 > 0);
    let Some(border) = borders.min_by_key(|&n| (cost(up_to[n - 1]) + cost(onward[n])).to_bits())
    else {
        things.sort_by(|a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
        return (axis, things.len() / 2);
    };
    let mut lower = 0;
    for index in 0..things.len() {
        if bin(things[index].0) < border {
            things.swap(index, lower);
            lower += 1;
        }
    }
    (axis, lower)
}
