//! Zones: the pieces of a venue, each of which alone owns the people in it.
//!
//! A zone sees others only through messages, which take one tick, and through their snapshots of
//! the last tick. So nothing that it computes depends on which batch or thread it runs in.

mod context;
mod message;
mod news;
mod section;

pub use context::{Context, Snapshot, Tick, World};
pub use message::{Envelope, Message, Move, News};
pub use section::{SectionMood, SectionZone};

use crate::people::{Records, Sweeper};
use crate::record::Record;
use crate::walking::WalkingCounts;

/// A zone's place in the fixed order of zones. Sections come first, each at its `SectionId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ZoneId(pub u32);

impl ZoneId {
    /// The sender of what the host posts.
    pub const HOST: Self = Self(u32::MAX);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How long before its tick a zone is asked to prefetch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lead {
    /// Its own struct has arrived.
    TwoZones,
    /// So has what it asked for then.
    OneZone,
}

pub trait Zone: Send {
    /// Asks for the memory that its tick will use. It changes nothing.
    fn prefetch(&self, _tick: &Tick, _lead: Lead) {}

    /// Takes a message. All of a tick's come before [`Zone::tick`]: first those to every zone,
    /// then the zone's own, by sender and in the order sent.
    fn receive(&mut self, message: &Message, context: &mut Context);

    /// Advances by one tick and appends the zone's people to `output`.
    fn tick(&mut self, context: &mut Context, output: &mut Output);

    /// Brings the records of its last tick up to date, if thinning left them behind.
    fn catch_up(&mut self, _sweeper: Sweeper, _tick: &Tick, _records: &mut [Record]) {}

    /// The records that it writes at the start, by which the first batches are packed.
    fn records(&self) -> usize;
}

/// What the zones of one batch make in one tick.
#[derive(Debug, Default)]
pub struct Output {
    pub records: Records,
    pub moods: Vec<SectionMood>,
    pub walking: WalkingCounts,
}

impl Output {
    pub fn restart(&mut self, same_zones: bool) {
        self.records.restart(same_zones);
        self.moods.clear();
        self.walking = WalkingCounts::default();
    }
}
