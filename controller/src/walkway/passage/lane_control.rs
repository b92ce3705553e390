//! Which way each lane of a passage runs, and how many it lets through.
//!
//! People keep right. A throng with nobody against it gets every lane, and a single lane takes
//! turns. A lane turns only once it has been closed and has emptied, so nobody meets in it.

use crate::navigation::Corridor;
use crate::prefetch::prefetch;
use crate::walking::steering::STEP;

/// So many in one direction get the other direction's lanes, and keep them until they are through.
const THRONG: u32 = 8;
const REQUEST_SECONDS: f32 = 2.5;
/// A single lane runs one way for at most this long while others wait.
const TURN_SECONDS: f32 = 15.0;
/// A walker who was let in on the last snapshot arrives within this many ticks.
const TICKS_IN_FLIGHT: u64 = 3;
/// A meter saves up this share of a headway, so that small gaps cost no capacity.
const METER_CREDIT: f32 = 0.9;

#[derive(Clone, Copy)]
struct Lane {
    toward: usize,
    /// The tick in which it was closed, to be turned.
    closed_at: Option<u64>,
    /// The seconds until the next person may pass its start, and its end.
    meters: [f32; 2],
}

#[derive(Clone)]
pub struct LaneControl {
    /// A closed exit takes nobody in.
    pub closed: bool,
    lanes: Vec<Lane>,
    /// The people at the mouths who want each direction, and how long that holds.
    requests: [(u32, f32); 2],
    /// The direction that has every lane, and for how long it has had them while others waited.
    one_way: Option<(usize, f32)>,
    /// The seconds between two people in one lane at the passage's capacity.
    headway: f32,
}

impl LaneControl {
    pub fn new(corridor: &Corridor) -> Self {
        let lane =
            |lane| Lane { toward: usual(lane, corridor.lanes), closed_at: None, meters: [0.0; 2] };
        Self {
            closed: false,
            lanes: (0..corridor.lanes).map(lane).collect(),
            requests: [(0, 0.0); 2],
            one_way: None,
            headway: corridor.lanes as f32 / corridor.capacity,
        }
    }

    pub fn prefetch(&self) {
        prefetch(&*self.lanes);
    }

    pub fn request(&mut self, toward: usize, people: u32) {
        self.requests[toward] = (people, REQUEST_SECONDS);
    }

    /// Runs on by a step. `inside` counts those who want each direction, and `occupied` has a bit
    /// for each lane with someone in it.
    pub fn turn(&mut self, inside: [u32; 2], occupied: u32, tick: u64) {
        for (people, seconds) in &mut self.requests {
            *seconds = (*seconds - STEP).max(0.0);
            *people *= u32::from(*seconds > 0.0);
        }
        let demand = [0, 1].map(|toward| inside[toward] + self.requests[toward].0);
        let (count, busier) = (self.lanes.len(), usize::from(demand[1] >= demand[0]));
        self.one_way = match self.one_way {
            _ if demand == [0; 2] => None,
            Some((toward, held)) if demand[1 - toward] == 0 => Some((toward, held)),
            Some((toward, held)) if count == 1 && demand[toward] > 0 && held < TURN_SECONDS => {
                let flowing = self.lanes[0].toward == toward;
                Some((toward, held + STEP * f32::from(flowing)))
            }
            Some((toward, _)) if count == 1 => Some((1 - toward, 0.0)),
            _ if count == 1 || (demand[1 - busier] == 0 && demand[busier] >= THRONG) => {
                Some((busier, 0.0))
            }
            _ => None,
        };
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            lane.meters = lane.meters.map(|meter| (meter - STEP).max(-METER_CREDIT * self.headway));
            let wanted = self.one_way.map_or(usual(index, count), |(toward, _)| toward);
            if lane.toward == wanted {
                lane.closed_at = None;
            } else if tick >= *lane.closed_at.get_or_insert(tick) + TICKS_IN_FLIGHT
                && occupied >> index & 1 == 0
            {
                (lane.toward, lane.closed_at) = (wanted, None);
            }
        }
    }

    /// The end that a lane leads to.
    pub fn direction(&self, lane: usize) -> usize {
        self.lanes[lane].toward
    }

    pub fn open_lanes(&self, toward: usize) -> u32 {
        let open = |lane: &Lane| !self.closed && lane.toward == toward && lane.closed_at.is_none();
        self.lanes.iter().enumerate().map(|(index, lane)| u32::from(open(lane)) << index).sum()
    }

    /// The speed at which someone this far from a meter reaches it no sooner than they may.
    /// At no distance they pass it.
    pub fn meter(&mut self, lane: usize, at_end: bool, distance: f32) -> f32 {
        let meter = &mut self.lanes[lane].meters[usize::from(at_end)];
        if distance <= 0.0 {
            *meter += self.headway;
        }
        if *meter > 0.0 && distance > 0.0 { distance / *meter } else { f32::INFINITY }
    }

    pub fn is_at_rest(&self) -> bool {
        self.one_way.is_none() && self.lanes.iter().all(|lane| lane.closed_at.is_none())
    }
}

fn usual(lane: usize, lanes: usize) -> usize {
    usize::from(lane >= lanes / 2)
}
