//! What a zone is: a piece of the venue that alone owns the people in it.
//!
//! Zones run in rounds: one for each tick, and one for each time at which the host gives input. A
//! zone sees others only through messages, which take one round, and through their snapshots of
//! earlier rounds. So nothing that it computes depends on which batch or thread it runs in.

mod commands;
mod context;
mod mailboxes;
mod message;
mod output;
mod snapshots;

pub use commands::{Action, Command, Commands};
pub use context::{Context, Round, RoundKind, Scratch, World};
pub use mailboxes::Mailboxes;
pub use message::{Envelope, Message};
pub use output::{MoodReport, ZoneOutput};
pub use snapshots::{Snapshots, WalkwayView};

use crate::time::WrappingMillis;

/// The tick of a zone that has nothing to do until it gets a message.
pub const NEVER: u64 = u64::MAX;

/// A level of the pointers that lead from a zone to its people. Each is fetched some zones ahead of
/// the next, which reads it.
#[derive(Clone, Copy)]
pub enum Depth {
    Lists,
    People,
}

pub trait Zone: Send {
    /// Asks for the memory that it will use in this round. It changes nothing.
    fn prefetch(&self, _depth: Depth, _context: &Context) {}

    /// Takes a message. All of a round's come before [`Zone::run`]: first those to every zone,
    /// then the zone's own, by sender and in the order sent.
    fn receive(&mut self, message: &Message, context: &mut Context);

    /// Plays its part in a round for which it is due, has mail or has commands. Returns the tick at
    /// which it is next due.
    fn run(&mut self, context: &mut Context) -> u64;

    /// For a saved game: the share by which news is about to excite each of its people.
    fn stimuli(&self, _now: WrappingMillis, _by_id: &mut [f32]) {}

    /// For a checkpoint.
    fn copy(&self) -> Box<dyn Zone>;
}

impl Clone for Box<dyn Zone> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
