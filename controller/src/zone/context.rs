//! All that a zone can reach outside itself.

use std::sync::Arc;

use crossbeam::utils::CachePadded;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::mailboxes::Mailboxes;
use super::{Commands, Envelope, Message};
use crate::behaviour::{Conditions, DecisionContext, ReactionTable};
use crate::ids::ZoneId;
use crate::navigation::Costs;
use crate::people::{Step, Sweeper};
use crate::time::Moment;
use crate::view::View;
use crate::walking::grid::Agent;

/// One frame's inputs.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    pub number: u64,
    /// The time at its start, when decisions take effect. The sweep then advances to its end.
    pub time: f64,
    pub step: Step,
    pub conditions: Conditions,
    /// Sections outside it may be thinned.
    pub view: Option<View>,
    pub commands: Option<Arc<Commands>>,
}

/// What a zone shows its neighbours.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// The mean excitement of home fans and of away fans.
    pub mood: [f32; 2],
    pub walkway: WalkwayView,
    /// The router's.
    pub costs: Costs,
}

/// What a walkway shows its neighbours and the router.
#[derive(Debug, Default)]
pub struct WalkwayView {
    /// When `border` was true.
    pub time: f64,
    /// The walkers near its portals.
    pub border: Vec<Agent>,
    /// The lanes that take people toward each end, as bits.
    pub open_lanes: [u32; 2],
    /// The seconds lost to crowding at each of its portals.
    pub delays: Vec<f32>,
    /// The seconds in the shortest line at its concessions.
    pub wait: f32,
    /// The people outside an exit who wait to come in.
    pub backlog: usize,
    /// Whether it is an exit that has been closed.
    pub closed: bool,
}

impl WalkwayView {
    /// Reuses its own buffers, and makes them as big as the other's.
    pub fn copy_from(&mut self, other: &Self) {
        self.border.clear();
        self.border.reserve(other.border.capacity());
        self.border.extend_from_slice(&other.border);
        self.delays.clone_from(&other.delays);
        (self.time, self.open_lanes) = (other.time, other.open_lanes);
        (self.wait, self.backlog, self.closed) = (other.wait, other.backlog, other.closed);
    }
}

/// What every task shares.
pub struct World {
    pub reactions: ReactionTable,
    pub sweeper: Sweeper,
    pub mailboxes: Mailboxes,
    /// By zone, then by the tick's parity. A tick writes one and reads the other, so no lock waits.
    snapshots: Vec<CachePadded<[RwLock<Snapshot>; 2]>>,
}

impl World {
    pub fn new(reactions: ReactionTable, sweeper: Sweeper, zones: usize, batches: usize) -> Self {
        let snapshots = (0..zones).map(|_| CachePadded::default()).collect();
        Self { reactions, sweeper, mailboxes: Mailboxes::new(zones, batches), snapshots }
    }
}

/// One zone's view of one tick.
pub struct Context<'a> {
    pub world: &'a World,
    pub tick: &'a Tick,
    pub zone: ZoneId,
    sent: u32,
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, tick: &'a Tick, zone: ZoneId) -> Self {
        Self { world, tick, zone, sent: 0 }
    }

    pub fn now(&self) -> Moment {
        Moment::at(self.tick.time)
    }

    pub fn decision_context(&self) -> DecisionContext<'a> {
        let Tick { conditions, time, .. } = self.tick;
        DecisionContext {
            reactions: &self.world.reactions,
            conditions,
            time: *time,
            now: self.now(),
        }
    }

    /// Whether this is the zone's turn for a job that runs once in `period` ticks.
    pub fn every(&self, period: u64) -> bool {
        (self.tick.number + u64::from(self.zone.0)).is_multiple_of(period)
    }

    /// Sends a message, which arrives in the next tick.
    pub fn send(&mut self, to: ZoneId, message: Message) {
        let envelope = Envelope { to: Some(to), from: self.zone, order: self.sent, message };
        self.world.mailboxes.send(self.tick.number + 1, envelope);
        self.sent += 1;
    }

    /// A zone's snapshot of the last tick.
    pub fn snapshot(&self, zone: ZoneId) -> RwLockReadGuard<'a, Snapshot> {
        self.world.snapshots[zone.index()][((self.tick.number + 1) % 2) as usize].read()
    }

    /// This zone's snapshot for the next tick. It holds what was written two ticks ago.
    pub fn publish(&self) -> RwLockWriteGuard<'a, Snapshot> {
        self.world.snapshots[self.zone.index()][(self.tick.number % 2) as usize].write()
    }
}
