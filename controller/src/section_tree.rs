//! A hierarchy of boxes over the sections, so that a search costs what it finds, not the crowd.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::venue::{SectionId, Venue};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The gap between two boxes: zero if they touch.
    pub fn distance(self, other: Self) -> f32 {
        (self.min - other.max).max(other.min - self.max).max(Vec3::ZERO).length()
    }
}

/// A complete binary tree in an array: node `n` has children `2n` and `2n + 1`. The leaves are the
/// sections in the venue's order, in which neighbours tend to be near each other.
#[derive(Debug)]
pub struct SectionTree {
    nodes: Vec<Bounds>,
}

/// The working memory of [`SectionTree::best`], kept so that a search need not allocate.
#[derive(Debug, Default)]
pub struct Search(BinaryHeap<Reverse<u64>>);

/// A key has a cost in its upper half, and below it a node or, with this bit, an item. One word
/// compares without a branch.
const ITEM: u32 = 1 << 31;

impl Search {
    /// Offers an item with its cost, which is not negative.
    pub fn offer(&mut self, cost: f32, item: u32) {
        self.push(cost, ITEM | item);
    }

    fn push(&mut self, cost: f32, found: u32) {
        // The bits of floats that are not negative sort as the floats do.
        self.0.push(Reverse(u64::from(cost.abs().to_bits()) << 32 | u64::from(found)));
    }
}

impl SectionTree {
    pub fn new(venue: &Venue) -> Self {
        let leaves = venue.sections.len().next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        for (node, section) in nodes[leaves..].iter_mut().zip(&venue.sections) {
            let seats = venue.seats[section.seats.clone()].iter();
            *node =
                seats.map(|seat| Bounds::point(seat.position)).fold(Bounds::EMPTY, Bounds::with);
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].with(nodes[2 * node + 1]);
        }
        Self { nodes }
    }

    /// The box round a section's seats.
    pub fn bounds(&self, section: SectionId) -> Bounds {
        self.nodes[self.nodes.len() / 2 + section.index()]
    }

    /// Items in order of rising cost, found as they are asked for.
    ///
    /// `least_cost` is a lower bound for the items of the sections in a box, or none if the box has
    /// no items. `open` offers a section's items to the search.
    pub fn best(
        &self,
        search: &mut Search,
        least_cost: impl Fn(Bounds) -> Option<f32>,
        mut open: impl FnMut(SectionId, &mut Search),
    ) -> impl Iterator<Item = u32> {
        let leaves = self.nodes.len() as u32 / 2;
        let visit = move |node: u32, search: &mut Search| {
            let bounds = Some(self.nodes[node as usize]).filter(|b| b.min.x <= b.max.x);
            if let Some(cost) = bounds.and_then(&least_cost) {
                search.push(cost, node);
            }
        };
        search.0.clear();
        visit(1, search);
        std::iter::from_fn(move || {
            loop {
                match search.0.pop()?.0 as u32 {
                    item @ ITEM.. => return Some(item - ITEM),
                    node if node >= leaves => open(SectionId(node - leaves), search),
                    node => (0..2).for_each(|child| visit(2 * node + child, search)),
                }
            }
        })
    }

    /// The sections within `reach` of a box, nearest first.
    pub fn near(
        &self,
        search: &mut Search,
        bounds: Bounds,
        reach: f32,
    ) -> impl Iterator<Item = SectionId> {
        let gap = move |other: Bounds| Some(other.distance(bounds)).filter(|&gap| gap <= reach);
        let open = move |section: SectionId, search: &mut Search| {
            search.offer(self.bounds(section).distance(bounds), section.0);
        };
        self.best(search, gap, open).map(SectionId)
    }
}
