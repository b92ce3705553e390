//! Shared route tables. Each gives, for a portal, the seconds from there to a goal, so a walker's
//! next hop is a choice among the few portals in sight and nobody searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Network, USUAL_SPEED, WayId};
use crate::venue::PassageKind;

/// The entries of all [`Signposts`], beyond those that each needs. Up to about 50,000 seats,
/// that is every portal for every goal.
const SPARE_ENTRIES: usize = 1 << 19;
/// A goal's signposts reach this many seconds past its nearest exit and its nearest stand.
const MARGIN_SECONDS: f32 = 90.0;

/// Dijkstra's search from the goals backward. It can be run a few steps at a time.
#[derive(Debug)]
pub struct Search {
    pub costs: Vec<f32>,
    /// The bits of a positive float sort as it does.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Search {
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
            let seconds = network.courses[exit.index()].seconds();
            for portal in network.portals_into(exit) {
                self.offer(portal, seconds + delays[portal]);
            }
        }
    }

    /// Starts a search for a till. `wait` gives the seconds in line at a way's stands.
    pub fn aim_at_stands(&mut self, network: &Network, wait: impl Fn(WayId) -> f32) {
        self.costs.fill(f32::INFINITY);
        for way in network.ways() {
            let Some(area) = network.area(way) else { continue };
            for stand in &area.stands {
                for out in &network.portals[network.portals_of(way)] {
                    let walk = out.metres_from(stand.place, area) / USUAL_SPEED;
                    self.offer(out.reverse, walk + wait(way));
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
        let way = network.portals[portal].from;
        for other in network.portals_of(way).filter(|&other| other != portal) {
            let crossing = match network.course(way) {
                Some(course) => course.seconds(),
                None => network.metres_between(other, portal) / USUAL_SPEED,
            };
            let entry = network.portals[other].reverse;
            self.offer(entry, cost + crossing + delays[entry]);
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
    /// For every portal, the seconds to a way when the venue is empty.
    pub fn seconds_to(&self, goal: WayId) -> Vec<f32> {
        let (mut search, delays) = (Search::new(self), vec![0.0; self.portals.len()]);
        self.portals_into(goal).for_each(|portal| search.offer(portal, 0.0));
        while search.settle(self, &delays).is_some() {}
        search.costs
    }

    fn portals_into(&self, way: WayId) -> impl Iterator<Item = usize> {
        self.portals_of(way).map(|portal| self.portals[portal].reverse)
    }
}

/// For every portal, the seconds to the best exit and to the best till.
#[derive(Debug, Default)]
pub struct Costs {
    pub to_exit: Vec<f32>,
    pub to_stand: Vec<f32>,
}

impl Costs {
    pub fn when_empty(network: &Network) -> Self {
        let (mut search, delays) = (Search::new(network), vec![0.0; network.portals.len()]);
        let finish = |search: &mut Search| {
            while search.settle(network, &delays).is_some() {}
            search.costs.clone()
        };
        search.aim_at_exits(network, &delays);
        let to_exit = finish(&mut search);
        search.aim_at_stands(network, |_| 0.0);
        Self { to_exit, to_stand: finish(&mut search) }
    }
}

/// The ways to one aisle or exit from the portals round it. Their reach is bounded, so all of them
/// together grow with the venue and not with its square.
#[derive(Debug, Default)]
pub struct Signposts {
    /// Portals in order, each with its cost.
    entries: Vec<(u32, f32)>,
    /// The nearest exit, by which people who sit here come in.
    pub gate: Option<WayId>,
}

impl Signposts {
    /// By passage.
    pub fn all(network: &Network, costs: &Costs) -> Vec<Self> {
        let (mut search, delays) = (Search::new(network), vec![0.0; network.portals.len()]);
        let is_exit = |way| network.course(way).is_some_and(|c| c.kind == PassageKind::Exit);
        let least_entries = SPARE_ENTRIES / network.courses.len().max(1);
        let signposts = |goal: WayId| {
            let mut signposts = Self::default();
            if network.courses[goal.index()].doors.is_empty() && !is_exit(goal) {
                return signposts;
            }
            let needed =
                network.portals_of(goal).flat_map(|p| [costs.to_exit[p], costs.to_stand[p]]);
            let reach = needed.filter(|cost| cost.is_finite()).fold(0.0, f32::max) + MARGIN_SECONDS;
            network.portals_into(goal).for_each(|portal| search.offer(portal, 0.0));
            while let Some(portal) = search.settle(network, &delays) {
                let (cost, from) = (search.costs[portal], network.portals[portal].from);
                signposts.entries.push((portal as u32, cost));
                signposts.gate = signposts.gate.or(is_exit(from).then_some(from));
                if cost > reach && signposts.entries.len() >= least_entries {
                    break;
                }
            }
            let unsettled = search.frontier.drain().map(|Reverse((_, portal))| portal);
            for portal in unsettled.chain(signposts.entries.iter().map(|entry| entry.0)) {
                search.costs[portal as usize] = f32::INFINITY;
            }
            signposts.entries.sort_unstable_by_key(|entry| entry.0);
            signposts.entries.shrink_to_fit();
            signposts
        };
        network.ways().take(network.courses.len()).map(signposts).collect()
    }

    pub fn cost(&self, portal: usize) -> Option<f32> {
        let entry = self.entries.binary_search_by_key(&(portal as u32), |entry| entry.0);
        entry.ok().map(|entry| self.entries[entry].1)
    }
}
