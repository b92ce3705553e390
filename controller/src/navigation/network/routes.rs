//! Shared route tables. Each gives, for a portal, the seconds from there to a goal, so a walker's
//! next hop is a choice among the few portals in sight and nobody searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::Network;
use crate::ids::WalkwayId;
use crate::navigation::USUAL_SPEED;
use crate::venue::PassageKind;

/// The entries of all [`LocalRoutes`], beyond those that each needs. Up to about 50,000 seats,
/// that is every portal for every goal.
const SPARE_ENTRIES: usize = 1 << 19;
/// A goal's local routes reach this many seconds past its nearest exit and its nearest concession.
const MARGIN_SECONDS: f32 = 90.0;
/// Each border counts for this long, or people would go to and fro where one zigzags.
const BORDER_SECONDS: f32 = 0.5;

/// Dijkstra's search from the goals backward. It can be run a few steps at a time.
#[derive(Clone, Debug)]
pub struct RouteSearch {
    pub costs: Vec<f32>,
    /// The bits of a positive float sort as it does.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

impl RouteSearch {
    pub fn new(network: &Network) -> Self {
        let portals = network.portals.len();
        Self {
            costs: vec![f32::INFINITY; portals],
            frontier: BinaryHeap::with_capacity(4 * portals),
        }
    }

    /// Starts a search for the street. `delays` are the seconds lost at each portal.
    pub fn aim_at_exits(&mut self, network: &Network, delays: &[f32]) {
        self.costs.fill(f32::INFINITY);
        for exit in network.exits() {
            let seconds = network.corridors[exit.index()].seconds();
            for portal in network.portals_into(exit) {
                self.offer(portal, seconds + delays[portal]);
            }
        }
    }

    /// Starts a search for a till. `wait` gives the seconds in line at a walkway's counters.
    pub fn aim_at_concessions(&mut self, network: &Network, wait: impl Fn(WalkwayId) -> f32) {
        self.costs.fill(f32::INFINITY);
        for walkway in network.walkways() {
            let Some(area) = network.area(walkway) else { continue };
            for counter in &area.counters {
                for out in &network.portals[network.portals_of(walkway)] {
                    let walk = out.metres_from(counter.place, area) / USUAL_SPEED;
                    self.offer(out.reverse, walk + wait(walkway));
                }
            }
        }
    }

    /// Settles the nearest portal that is left, if any is.
    pub fn settle(&mut self, network: &Network, delays: &[f32]) -> Option<usize> {
        let (cost, portal) = loop {
            let Reverse((bits, portal)) = self.frontier.pop()?;
            if bits == self.costs[portal as usize].to_bits() {
                break (f32::from_bits(bits), portal as usize);
            }
        };
        let walkway = network.portals[portal].from;
        for other in network.portals_of(walkway).filter(|&other| other != portal) {
            let crossing = match network.corridor(walkway) {
                Some(corridor) => corridor.seconds(),
                None => network.metres_between(other, portal) / USUAL_SPEED,
            };
            let entry = network.portals[other].reverse;
            let toll = if network.portals[other].mouth.is_none() { BORDER_SECONDS } else { 0.0 };
            self.offer(entry, cost + crossing + toll + delays[entry]);
        }
        Some(portal)
    }

    fn offer(&mut self, portal: usize, cost: f32) {
        if cost < self.costs[portal] {
            self.costs[portal] = cost;
            self.frontier.push(Reverse((cost.to_bits(), portal as u32)));
        }
    }
}

impl Network {
    /// For every portal, the seconds to a walkway when the venue is empty.
    pub fn seconds_to(&self, goal: WalkwayId) -> Vec<f32> {
        let (mut search, delays) = (RouteSearch::new(self), vec![0.0; self.portals.len()]);
        self.portals_into(goal).for_each(|portal| search.offer(portal, 0.0));
        while search.settle(self, &delays).is_some() {}
        search.costs
    }

    fn portals_into(&self, walkway: WalkwayId) -> impl Iterator<Item = usize> {
        self.portals_of(walkway).map(|portal| self.portals[portal].reverse)
    }
}

/// For every portal, the seconds to the best exit and to the best till.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub to_exit: Vec<f32>,
    pub to_concession: Vec<f32>,
}

impl Costs {
    pub fn when_empty(network: &Network) -> Self {
        let (mut search, delays) = (RouteSearch::new(network), vec![0.0; network.portals.len()]);
        let finish = |search: &mut RouteSearch| {
            while search.settle(network, &delays).is_some() {}
            search.costs.clone()
        };
        search.aim_at_exits(network, &delays);
        let to_exit = finish(&mut search);
        search.aim_at_concessions(network, |_| 0.0);
        Self { to_exit, to_concession: finish(&mut search) }
    }
}

/// The routes to one aisle or exit from the portals round it. Their reach is bounded, so all of them
/// together grow with the venue and not with its square.
#[derive(Debug, Default)]
pub struct LocalRoutes {
    /// Each run of consecutive portals: its first, and where it starts and ends in `costs`.
    runs: Box<[(u32, Range<u32>)]>,
    costs: Box<[f32]>,
    /// The nearest exit, by which people who sit here come in.
    pub gate: Option<WalkwayId>,
}

impl LocalRoutes {
    /// By passage.
    pub fn all(network: &Network, costs: &Costs) -> Vec<Self> {
        let (mut search, delays) = (RouteSearch::new(network), vec![0.0; network.portals.len()]);
        let is_exit =
            |walkway| network.corridor(walkway).is_some_and(|c| c.kind == PassageKind::Exit);
        let least_entries = SPARE_ENTRIES / network.corridors.len().max(1);
        let local_routes = |goal: WalkwayId| {
            let (mut local_routes, mut entries) = (Self::default(), Vec::new());
            if network.corridors[goal.index()].doors.is_empty() && !is_exit(goal) {
                return local_routes;
            }
            let needed =
                network.portals_of(goal).flat_map(|p| [costs.to_exit[p], costs.to_concession[p]]);
            let reach = needed.filter(|cost| cost.is_finite()).fold(0.0, f32::max) + MARGIN_SECONDS;
            network.portals_into(goal).for_each(|portal| search.offer(portal, 0.0));
            while let Some(portal) = search.settle(network, &delays) {
                let (cost, from) = (search.costs[portal], network.portals[portal].from);
                entries.push((portal as u32, cost));
                local_routes.gate = local_routes.gate.or(is_exit(from).then_some(from));
                if cost > reach && entries.len() >= least_entries {
                    break;
                }
            }
            let unsettled = search.frontier.drain().map(|Reverse((_, portal))| portal);
            for portal in unsettled.chain(entries.iter().map(|entry| entry.0)) {
                search.costs[portal as usize] = f32::INFINITY;
            }
            entries.sort_unstable_by_key(|entry| entry.0);
            let runs = entries.chunk_by(|a, b| a.0 + 1 == b.0).scan(0, |end, run| {
                let start = std::mem::replace(end, *end + run.len() as u32);
                Some((run[0].0, start..*end))
            });
            local_routes.runs = runs.collect();
            local_routes.costs = entries.iter().map(|entry| entry.1).collect();
            local_routes
        };
        network.walkways().take(network.corridors.len()).map(local_routes).collect()
    }

    pub fn cost(&self, portal: usize) -> Option<f32> {
        let (first, run) =
            self.runs[..self.runs.partition_point(|run| run.0 as usize <= portal)].last()?;
        self.costs[run.start as usize..run.end as usize].get(portal - *first as usize).copied()
    }
}
