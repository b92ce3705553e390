//! All that a zone can reach outside itself.

use crossbeam::utils::CachePadded;
use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{Envelope, Message, ZoneId};
use crate::behaviour::{Conditions, Repertoire, Situated};
use crate::people::{Step, Sweeper};
use crate::tasks::Post;
use crate::time::Moment;
use crate::view::View;
use crate::walking::{Costs, WayView};

/// One frame's inputs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub number: u64,
    /// The time at its start, when decisions take effect. The sweep then advances to its end.
    pub time: f64,
    pub step: Step,
    pub conditions: Conditions,
    /// Sections outside it may be thinned.
    pub view: Option<View>,
}

/// What a zone shows its neighbours.
#[derive(Debug, Default)]
pub struct Snapshot {
    /// The mean excitement of home fans and of away fans.
    pub mood: [f32; 2],
    pub way: WayView,
    /// The router's.
    pub costs: Costs,
}

/// What every task shares.
pub struct World {
    pub repertoire: Repertoire,
    pub sweeper: Sweeper,
    pub post: Post,
    /// By zone, then by the tick's parity. A tick writes one and reads the other, so no lock waits.
    snapshots: Vec<CachePadded<[RwLock<Snapshot>; 2]>>,
}

impl World {
    pub fn new(repertoire: Repertoire, sweeper: Sweeper, zones: usize, batches: usize) -> Self {
        let snapshots = (0..zones).map(|_| CachePadded::default()).collect();
        Self { repertoire, sweeper, post: Post::new(zones, batches), snapshots }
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

    pub fn situated(&self) -> Situated<'a> {
        let Tick { conditions, time, .. } = self.tick;
        Situated { repertoire: &self.world.repertoire, conditions, time: *time, now: self.now() }
    }

    /// Whether this is the zone's turn for a job that runs once in `period` ticks.
    pub fn every(&self, period: u64) -> bool {
        (self.tick.number + u64::from(self.zone.0)).is_multiple_of(period)
    }

    /// Sends a message, which arrives in the next tick.
    pub fn send(&mut self, to: ZoneId, message: Message) {
        let envelope = Envelope { to: Some(to), from: self.zone, order: self.sent, message };
        self.world.post.send(self.tick.number + 1, envelope);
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
