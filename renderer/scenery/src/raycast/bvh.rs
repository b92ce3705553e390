//! A bounding volume hierarchy (BVH), split by the binned surface area heuristic.
//!
//! Wald, "On fast construction of SAH-based bounding volume hierarchies", IEEE Symposium on
//! Interactive Ray Tracing (2007).

use std::ops::Range;

use glam::{Vec3, Vec3A, Vec3Swizzles};
use stadium_controller::Bounds;

use super::intersect::Ray;
use super::tables::{MOST_DEPTH, NOTHING, Node, SLACK};

const BINS: usize = 16;

const UNFILLED: Node = Node { bounds: Bounds::EMPTY, first: 0, axis_count: 0 };

/// Any number of BVHs, in one table.
#[derive(Default)]
pub struct Nodes(pub Vec<Node>);

impl Nodes {
    /// Adds a BVH and returns its root. It sorts the items, and leaves count them from `first`.
    pub fn add<T>(&mut self, items: &mut [(Bounds, T)], first: usize, leaf: usize) -> u32 {
        if items.is_empty() {
            return NOTHING;
        }
        let root = self.0.len();
        self.0.push(UNFILLED);
        self.fill(root, items, first, leaf, 0);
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
        let Bounds { min, max } = all.iter().fold(Bounds::EMPTY, |sum, item| sum.union(item.0));
        let slack = SLACK * min.abs().max(max.abs()).max_element();
        let bounds = Bounds { min: min - slack, max: max + slack };
        if all.len() <= leaf {
            let axis_count = (all.len() as u32) << 2;
            self.0[node] = Node { bounds, first: first as u32, axis_count };
            return;
        }
        // Halving from here on is sure to end within the shader's stack.
        let (axis, count) = split(all, depth + all.len().ilog2() + 2 >= MOST_DEPTH);
        let children = self.0.len();
        self.0[node] = Node { bounds, first: children as u32, axis_count: axis as u32 };
        self.0.extend([UNFILLED; 2]);
        let (lower, upper) = all.split_at_mut(count);
        self.fill(children, lower, first, leaf, depth + 1);
        self.fill(children + 1, upper, first + count, leaf, depth + 1);
    }

    pub fn bounds(&self, node: u32) -> Bounds {
        self.0[node as usize].bounds
    }

    /// Visits each leaf whose boxes are all wanted, in order along `direction`.
    pub fn walk(
        &self,
        node: u32,
        direction: Vec3,
        is_wanted: &impl Fn(Bounds) -> bool,
        visit: &mut impl FnMut(Range<usize>),
    ) {
        if node == NOTHING || !is_wanted(self.bounds(node)) {
            return;
        }
        let Node { first, axis_count, .. } = self.0[node as usize];
        if axis_count >> 2 > 0 {
            return visit(first as usize..(first + (axis_count >> 2)) as usize);
        }
        let backward = u32::from(direction[axis_count as usize] < 0.0);
        self.walk(first + backward, direction, is_wanted, visit);
        self.walk(first + 1 - backward, direction, is_wanted, visit);
    }
}

impl Ray {
    /// Says whether a box is met within some share of the segment.
    pub fn box_test(&self) -> impl Fn(Bounds, f32) -> bool + use<> {
        let (start, direction, least) =
            (Vec3A::from(self.start), Vec3A::from(self.direction), 1e-20);
        let inverse = Vec3A::select(
            direction.abs().cmplt(Vec3A::splat(least)),
            Vec3A::splat(least),
            direction,
        )
        .recip();
        let slack = SLACK * (start.abs().max_element() + direction.abs().max_element());
        move |bounds, reach| {
            let low = (Vec3A::from(bounds.min) - slack - start) * inverse;
            let high = (Vec3A::from(bounds.max) + slack - start) * inverse;
            low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(reach)
        }
    }
}

/// Puts the lower items along some axis first. Returns that axis, and how many they are.
fn split<T>(items: &mut [(Bounds, T)], evenly: bool) -> (usize, usize) {
    let centres = Bounds::of(items.iter().map(|item| item.0.centre()));
    let axis = (centres.max - centres.min).max_position();
    let scale = BINS as f32 / (centres.max - centres.min)[axis];
    let bin =
        |it: Bounds| (((it.centre()[axis] - centres.min[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::EMPTY, 0); BINS];
    for &(bounds, _) in &*items {
        let (sum, count) = &mut bins[bin(bounds)];
        (*sum, *count) = (sum.union(bounds), *count + 1);
    }
    let join = |a: (Bounds, usize), b: (Bounds, usize)| (a.0.union(b.0), a.1 + b.1);
    let (mut up_to, mut onward) = (bins, bins);
    for n in 1..BINS {
        up_to[n] = join(up_to[n - 1], bins[n]);
        onward[BINS - 1 - n] = join(onward[BINS - n], bins[BINS - 1 - n]);
    }
    let cost = |(bounds, count): (Bounds, usize)| {
        let size = bounds.max - bounds.min;
        size.dot(size.yzx()) * count as f32
    };
    let borders = (1..BINS).filter(|&n| !evenly && up_to[n - 1].1 > 0 && onward[n].1 > 0);
    let Some(border) = borders.min_by_key(|&n| (cost(up_to[n - 1]) + cost(onward[n])).to_bits())
    else {
        items.sort_by(|a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
        return (axis, items.len() / 2);
    };
    let mut lower = 0;
    for index in 0..items.len() {
        if bin(items[index].0) < border {
            items.swap(index, lower);
            lower += 1;
        }
    }
    (axis, lower)
}
