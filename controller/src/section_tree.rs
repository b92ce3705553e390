//! A hierarchy of boxes over the sections, so that a search costs what it finds, not the crowd.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bounds::Bounds;
use crate::venue::{SectionId, Venue};

/// A complete binary tree in an array: node `n` has children `2n` and `2n + 1`. The leaves are the
/// sections in the venue's order, in which neighbours tend to be near each other.
#[derive(Debug)]
pub struct SectionTree {
    nodes: Vec<Bounds>,
}

/// The working memory of [`SectionTree::cheapest_first`], kept so that a search need not allocate.
#[derive(Debug, Default)]
pub struct Search(BinaryHeap<Reverse<Ranked>>);

/// Something and its cost, in one word that sorts by the cost and compares without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(u64);

impl Ranked {
    /// The bits of floats that are not negative sort as the floats do.
    pub fn new(cost: f32, item: u32) -> Self {
        Self(u64::from(cost.abs().to_bits()) << 32 | u64::from(item))
    }

    pub fn cost(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    pub fn item(self) -> u32 {
        self.0 as u32
    }
}

impl SectionTree {
    pub fn new(venue: &Venue) -> Self {
        let leaves = venue.sections.len().next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        for (node, section) in nodes[leaves..].iter_mut().zip(&venue.sections) {
            let seats = venue.seats[section.seats.clone()].iter();
            *node =
                seats.map(|seat| Bounds::point(seat.position)).fold(Bounds::EMPTY, Bounds::union);
        }
        for node in (1..leaves).rev() {
            nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]);
        }
        Self { nodes }
    }

    /// The box round a section's seats.
    pub fn bounds(&self, section: SectionId) -> Bounds {
        self.nodes[self.nodes.len() / 2 + section.index()]
    }

    /// Sections with their costs, in rising order, found as they are asked for. `cost` is a lower
    /// bound for the sections in a box, or none to leave them out.
    pub fn cheapest_first(
        &self,
        search: &mut Search,
        cost: impl Fn(Bounds) -> Option<f32>,
    ) -> impl Iterator<Item = (SectionId, f32)> {
        let leaves = self.nodes.len() as u32 / 2;
        let visit = move |node: u32, search: &mut Search| {
            let bounds = Some(self.nodes[node as usize]).filter(|b| b.min.x <= b.max.x);
            search.0.extend(bounds.and_then(&cost).map(|cost| Reverse(Ranked::new(cost, node))));
        };
        search.0.clear();
        visit(1, search);
        std::iter::from_fn(move || {
            loop {
                let Reverse(next) = search.0.pop()?;
                match next.item() {
                    node if node >= leaves => return Some((SectionId(node - leaves), next.cost())),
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
        self.cheapest_first(search, gap).map(|(section, _)| section)
    }
}
