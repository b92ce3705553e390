//! The zone that owns no people, and keeps the routes to exits and concessions up to date with congestion.

use std::sync::Arc;

use stadium_profiling::profile;

use crate::navigation::RouteSearch;
use crate::walking::Walking;
use crate::zone::{Context, Message, RoundKind, Zone};

const REFRESH_TICKS: u64 = 120;
/// The share of a new reading in a delay. Smoothing keeps a crowd from swinging to and fro.
const READING_WEIGHT: f32 = 0.5;
/// A search is spread over about this many ticks, but settles at least this many portals in each.
const SEARCH_TICKS: usize = 16;
const LEAST_PORTALS: usize = 64;
/// The delay at a closed exit. It is finite, so that people wait there when no other is open.
pub const CLOSED_SECONDS: f32 = 1e4;

#[derive(Clone, Copy)]
enum Job {
    RestUntil(u64),
    Exits,
    Concessions,
}

#[derive(Clone)]
pub struct Router {
    walking: Arc<Walking>,
    search: RouteSearch,
    /// Of the search that has ended.
    to_exit: Vec<f32>,
    /// By portal.
    delays: Vec<f32>,
    /// By walkway.
    waits: Vec<f32>,
    closed: Vec<bool>,
    job: Job,
}

impl Router {
    pub fn new(walking: Arc<Walking>) -> Self {
        let network = &walking.network;
        Self {
            search: RouteSearch::new(network),
            to_exit: Vec::with_capacity(network.portals.len()),
            delays: vec![0.0; network.portals.len()],
            waits: vec![0.0; network.walkways().len()],
            closed: vec![false; network.walkways().len()],
            job: Job::RestUntil(0),
            walking,
        }
    }

    fn read_congestion(&mut self, context: &Context) {
        profile!("read congestion");
        let network = &self.walking.network;
        for walkway in network.walkways() {
            let seen = &context.snapshot(self.walking.zone(walkway)).walkway;
            self.waits[walkway.index()] = seen.wait;
            for (portal, &reading) in network.portals_of(walkway).zip(&seen.delays) {
                let delay = &mut self.delays[portal];
                *delay = match self.closed[network.portals[portal].to.index()] {
                    true => CLOSED_SECONDS,
                    false if *delay == CLOSED_SECONDS || *delay < 0.1 => reading,
                    false => *delay + (reading - *delay) * READING_WEIGHT,
                };
            }
        }
    }

    /// Says whether the search has ended.
    fn search_on(&mut self) -> bool {
        profile!("search routes");
        let portals = (self.delays.len() / SEARCH_TICKS).max(LEAST_PORTALS);
        (0..portals).any(|_| self.search.settle(&self.walking.network, &self.delays).is_none())
    }
}

impl Zone for Router {
    fn receive(&mut self, message: &Message, _: &mut Context) {
        if let Message::Gate { exit, open } = *message {
            self.closed[exit.index()] = !open;
        }
    }

    fn run(&mut self, context: &mut Context) -> u64 {
        let tick = context.round.tick;
        match self.job {
            _ if !matches!(context.round.kind, RoundKind::Tick) => {}
            Job::RestUntil(due) if tick >= due => {
                self.read_congestion(context);
                self.search.aim_at_exits(&self.walking.network, &self.delays);
                self.job = Job::Exits;
            }
            Job::RestUntil(_) => {}
            Job::Exits => {
                if self.search_on() {
                    self.to_exit.clone_from(&self.search.costs);
                    self.search
                        .aim_at_concessions(&self.walking.network, |it| self.waits[it.index()]);
                    self.job = Job::Concessions;
                }
            }
            Job::Concessions => {
                if self.search_on() {
                    context.publish(|snapshot| {
                        let costs = snapshot.costs.get_or_insert_default();
                        costs.to_exit.clone_from(&self.to_exit);
                        costs.to_concession.clone_from(&self.search.costs);
                    });
                    self.job = Job::RestUntil(tick + REFRESH_TICKS);
                }
            }
        }
        if let Job::RestUntil(due) = self.job { due.max(tick + 1) } else { tick + 1 }
    }

    fn copy(&self) -> Box<dyn Zone> {
        Box::new(self.clone())
    }
}
