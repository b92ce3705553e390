//! What a zone is: a piece of the venue that alone owns the people in it.
//!
//! A zone sees others only through messages, which take one tick, and through their snapshots of
//! the last tick. So nothing that it computes depends on which batch or thread it runs in.

mod commands;
mod context;
mod mailboxes;
mod message;
mod output;

pub use commands::{Action, Command, Commands};
pub use context::{Context, Tick, WalkwayView, World};
pub use message::{Envelope, Message};
pub use output::{Output, SectionMood, WalkingCounts};

use crate::people::Sweeper;
use crate::record::Record;

/// How long before its tick a zone is asked to prefetch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PrefetchLead {
    /// Its own struct has arrived.
    TwoZones,
    /// So has what it asked for then.
    OneZone,
}

pub trait Zone: Send {
    /// Asks for the memory that its tick will use. It changes nothing.
    fn prefetch(&self, _tick: &Tick, _lead: PrefetchLead) {}

    /// Takes a message. All of a tick's come before [`Zone::tick`]: first those to every zone,
    /// then the zone's own, by sender and in the order sent.
    fn receive(&mut self, message: &Message, context: &mut Context);

    /// Obeys the host's commands, advances by one tick and appends the zone's people to `output`.
    fn tick(&mut self, context: &mut Context, output: &mut Output);

    /// Brings the records of its last tick up to date, if thinning left them behind.
    fn catch_up(&mut self, _sweeper: Sweeper, _tick: &Tick, _records: &mut [Record]) {}

    /// The records that it writes at the start, by which the first batches are packed.
    fn records(&self) -> usize;
}
