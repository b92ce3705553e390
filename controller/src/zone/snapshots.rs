//! What zones show their neighbours.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};

use parking_lot::{RwLock, RwLockReadGuard};

use crate::ids::ZoneId;
use crate::navigation::Costs;
use crate::prefetch::prefetch;
use crate::random::GOLDEN_GAMMA;
use crate::walking::grid::Agent;

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub walkway: WalkwayView,
    /// The router's.
    pub costs: Option<Box<Costs>>,
}

/// What a walkway shows its neighbours and the router.
#[derive(Clone, Debug, Default)]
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
    /// Tells it from other views, if nobody is at its borders. Those who are move in every step.
    pub fn digest(&self) -> Option<u64> {
        let [back, forth] = self.open_lanes;
        let words =
            [back, forth, self.wait.to_bits(), 2 * self.backlog as u32 + u32::from(self.closed)];
        let words = words.into_iter().chain(self.delays.iter().map(|delay| delay.to_bits()));
        let fold = |digest: u64, word: u32| {
            (digest.rotate_left(29) ^ u64::from(word)).wrapping_mul(GOLDEN_GAMMA)
        };
        self.border.is_empty().then(|| words.fold(1, fold))
    }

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

/// A round writes one of the pair while others read the other, so no lock waits.
#[derive(Default)]
struct Pair {
    snapshots: [RwLock<Snapshot>; 2],
    /// Twice the round in which the newer was published, plus its index.
    newer: AtomicU64,
}

/// By zone.
pub struct Snapshots(Vec<Pair>);

impl Snapshots {
    pub fn new(zones: usize) -> Self {
        Self((0..zones).map(|_| Pair::default()).collect())
    }

    pub fn prefetch(&self, zone: ZoneId) {
        prefetch(&self.0[zone.index()]);
    }

    pub fn read(&self, zone: ZoneId, round: u64) -> RwLockReadGuard<'_, Snapshot> {
        let pair = &self.0[zone.index()];
        let newer = pair.newer.load(Acquire);
        pair.snapshots[(newer % 2) as usize ^ usize::from(newer / 2 == round)].read()
    }

    pub fn publish(&self, zone: ZoneId, round: u64, write: impl FnOnce(&mut Snapshot)) {
        let pair = &self.0[zone.index()];
        let older = !pair.newer.load(Acquire) % 2;
        write(&mut pair.snapshots[older as usize].write());
        pair.newer.store(2 * round + older, Release);
    }

    /// Makes room in both of a walkway's snapshots, so that publishing allocates nothing.
    pub fn reserve(&self, zone: ZoneId, like: &WalkwayView) {
        for snapshot in &self.0[zone.index()].snapshots {
            let view = &mut snapshot.write().walkway;
            view.border.reserve(like.border.capacity());
            view.delays.reserve(like.delays.len());
        }
    }

    pub fn copy(&self) -> Self {
        let copy = Self::new(self.0.len());
        copy.restore(self);
        copy
    }

    pub fn restore(&self, other: &Self) {
        for (pair, other) in self.0.iter().zip(&other.0) {
            pair.newer.store(other.newer.load(Acquire), Release);
            for (snapshot, other) in pair.snapshots.iter().zip(&other.snapshots) {
                snapshot.write().clone_from(&other.read());
            }
        }
    }
}
