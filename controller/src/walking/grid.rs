//! A zone's one spatial index: a counting sort of everyone in it and at its borders.

use glam::{UVec2, Vec2};

use crate::navigation::SIGHT;
use crate::venue::plan;

/// So few are searched faster than they are sorted.
const ONE_CELL_UP_TO: usize = 12;
/// A row is searched as one run, so its cells can be narrow at little cost.
const CELL_SHAPE: Vec2 = Vec2::new(1.0 / 3.0, 1.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Walker,
    /// A walker of a neighbouring zone.
    Ghost,
    /// A spot that someone is about to step into.
    Claim,
    /// A spectator who calls a vendor from their seat.
    Customer,
}

/// What others see of a person.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agent {
    pub position: Vec2,
    pub velocity: Vec2,
    pub id: u32,
    /// Of two who are in each other's way, the one of lower rank goes first.
    pub rank: f32,
    pub kind: Kind,
}

impl Agent {
    /// Whether they have the right of way. A tie goes to the lower id.
    #[inline]
    pub fn goes_before(&self, other: &Self) -> bool {
        (self.rank < other.rank) | ((self.rank == other.rank) & (self.id < other.id))
    }
}

/// Rows run to and fro like a plough, so that movers who follow each other in it are close.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    added: Vec<Agent>,
    /// By `added`.
    cells: Vec<u32>,
    sorted: Vec<Agent>,
    /// By `sorted`.
    insertion_indices: Vec<u32>,
    /// Where each cell's part of `sorted` starts.
    starts: Vec<u32>,
    origin: Vec2,
    cells_a_metre: Vec2,
    size: UVec2,
}

impl Grid {
    pub fn with_capacity(agents: usize) -> Self {
        Self {
            added: Vec::with_capacity(agents),
            cells: Vec::with_capacity(agents),
            sorted: Vec::with_capacity(agents),
            insertion_indices: Vec::with_capacity(agents),
            starts: Vec::with_capacity(4 * agents + 64),
            ..Self::default()
        }
    }

    #[inline]
    pub fn add(&mut self, agent: Agent) {
        self.added.push(agent);
    }

    pub fn add_all(&mut self, agents: impl Iterator<Item = Agent>) {
        self.added.extend(agents);
    }

    /// Replaces the grid's content with what was added since the last call.
    pub fn build(&mut self) {
        let count = self.added.len();
        self.starts.clear();
        if count <= ONE_CELL_UP_TO {
            (self.cells_a_metre, self.size) = (Vec2::ZERO, UVec2::ONE);
            self.starts.extend([0, count as u32]);
            self.insertion_indices.clear();
            self.insertion_indices.extend(0..count as u32);
            std::mem::swap(&mut self.added, &mut self.sorted);
            self.added.clear();
            return;
        }
        // Cells grow where people are sparse, so that their number follows the people's.
        let [low, high] = plan::bounds(self.added.iter().map(|agent| agent.position));
        let extent = (high - low) / CELL_SHAPE;
        let sparse = (extent.element_product() / (2 * count) as f32).sqrt();
        let height = sparse.max(extent.max_element() / count as f32).max(SIGHT);
        (self.origin, self.cells_a_metre) = (low, (CELL_SHAPE * height).recip());
        self.size = ((high - low) * self.cells_a_metre).as_uvec2() + 1;

        let mut cells = std::mem::take(&mut self.cells);
        cells.clear();
        cells.extend(self.added.iter().map(|agent| self.index(self.cell(agent.position))));
        self.starts.resize(self.size.element_product() as usize + 2, 0);
        self.sorted.resize(count, Agent::default());
        self.insertion_indices.resize(count, 0);
        let (starts, sorted, insertion_indices) =
            (&mut *self.starts, &mut *self.sorted, &mut *self.insertion_indices);
        cells.iter().for_each(|&cell| starts[cell as usize + 2] += 1);
        let mut sum = 0;
        for start in starts.iter_mut() {
            sum += *start;
            *start = sum;
        }
        for (arrival, (agent, &cell)) in (0..).zip(self.added.iter().zip(&cells)) {
            let next = &mut starts[cell as usize + 1];
            (sorted[*next as usize], insertion_indices[*next as usize]) = (*agent, arrival);
            *next += 1;
        }
        self.cells = cells;
        self.added.clear();
    }

    /// Everyone, cell by cell.
    #[inline]
    pub fn agents(&self) -> &[Agent] {
        &self.sorted
    }

    /// For each of [`Self::movers`], how many were added before them.
    #[inline]
    pub fn insertion_indices(&self) -> &[u32] {
        &self.insertion_indices
    }

    /// Runs of movers that hold everyone in a box, and some who are not.
    #[inline]
    pub fn runs(&self, [low, high]: [Vec2; 2]) -> impl Iterator<Item = &[Agent]> {
        let (low, high) = (self.cell(low), self.cell(high));
        (low.y..high.y + 1).map(move |y| {
            let [a, b] = [low.x, high.x].map(|x| self.index(UVec2::new(x, y)) as usize);
            &self.sorted[self.starts[a.min(b)] as usize..self.starts[a.max(b) + 1] as usize]
        })
    }

    /// Everyone within `reach` of a point.
    #[inline]
    pub fn within(&self, point: Vec2, reach: f32) -> impl Iterator<Item = &Agent> {
        let near = move |agent: &&Agent| agent.position.distance_squared(point) < reach * reach;
        self.runs([point - reach, point + reach]).flatten().filter(near)
    }

    /// The nearest of a kind within `reach`. A tie goes to the lower id.
    pub fn nearest(&self, point: Vec2, reach: f32, kind: Kind) -> Option<&Agent> {
        let key = |agent: &&Agent| (agent.position.distance_squared(point).to_bits(), agent.id);
        self.within(point, reach).filter(|agent| agent.kind == kind).min_by_key(key)
    }

    #[inline]
    fn cell(&self, point: Vec2) -> UVec2 {
        // Adding 2^23 leaves the nearest whole number in the low bits, at less cost than a cast.
        let whole = |at: f32| (at + 8_388_608.0).to_bits() & 0x7f_ffff;
        let last = (self.size - 1).as_vec2();
        let place = ((point - self.origin) * self.cells_a_metre - 0.5).max(Vec2::ZERO).min(last);
        UVec2::new(whole(place.x), whole(place.y))
    }

    #[inline]
    fn index(&self, UVec2 { x, y }: UVec2) -> u32 {
        y * self.size.x + if y % 2 == 0 { x } else { self.size.x - 1 - x }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// Crowds of many sizes and shapes, on a lattice so that ties and shared spots are common.
    fn crowds() -> impl Iterator<Item = (Grid, Vec<Agent>)> {
        let shapes =
            [(0, 5, 5), (7, 9, 9), (40, 1, 1), (60, 400, 1), (300, 40, 40), (50, 900, 900)];
        shapes.into_iter().map(|(count, width, depth)| {
            let mut random = Random::new(3, count.into());
            let agent = |id| Agent {
                position: Vec2::new(random.below(width) as f32, random.below(depth) as f32) / 4.0,
                kind: if random.chance(0.3) { Kind::Customer } else { Kind::Walker },
                id,
                ..Agent::default()
            };
            let agents: Vec<Agent> = (0..count).rev().map(agent).collect();
            let mut grid = Grid::default();
            agents.iter().for_each(|&agent| grid.add(agent));
            grid.build();
            (grid, agents)
        })
    }

    fn probes(agents: &[Agent]) -> impl Iterator<Item = (Vec2, f32)> {
        let points =
            agents.iter().map(|agent| agent.position).chain([Vec2::splat(-1.0), Vec2::MAX]);
        points.flat_map(|point| [0.3, SIGHT, 7.0].map(|reach| (point, reach)))
    }

    #[test]
    fn neighbours_are_those_that_brute_force_finds() {
        for (grid, agents) in crowds() {
            for (point, reach) in probes(&agents) {
                let mut found: Vec<u32> = grid.within(point, reach).map(|m| m.id).collect();
                found.sort_unstable_by(|a, b| b.cmp(a));
                let near = agents.iter().filter(|m| m.position.distance(point) < reach);
                assert_eq!(found, near.map(|m| m.id).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn the_nearest_customer_is_the_one_that_brute_force_finds_and_ties_go_to_the_lower_id() {
        for (grid, agents) in crowds() {
            for (point, reach) in probes(&agents) {
                let mut customers: Vec<(f32, u32)> = (agents.iter())
                    .filter(|m| m.kind == Kind::Customer && m.position.distance(point) < reach)
                    .map(|m| (m.position.distance_squared(point), m.id))
                    .collect();
                customers.sort_by(|a, b| a.partial_cmp(b).unwrap());
                let found = grid.nearest(point, reach, Kind::Customer).map(|m| m.id);
                assert_eq!(found, customers.first().map(|&(_, id)| id));
            }
        }
    }
}
