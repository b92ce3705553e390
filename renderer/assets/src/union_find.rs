//! Disjoint sets, for finding the pieces of a mesh that hang together.

/// The numbers below a count, each at first in a set of its own.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The member that stands for a number's set.
    pub fn root(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    /// Merges the second number's set into the first's.
    pub fn join(&mut self, kept: usize, merged: usize) {
        let (kept, merged) = (self.root(kept), self.root(merged));
        self.0[merged] = kept;
    }
}
