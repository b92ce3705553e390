//! All that a zone can reach outside itself.

use std::sync::Arc;

use parking_lot::{RwLock, RwLockReadGuard};

use super::mailboxes::Mailboxes;
use super::snapshots::{Snapshot, Snapshots};
use super::{Commands, Envelope, Message, ZoneOutput};
use crate::behaviour::{Conditions, DecisionContext, ReactionTable};
use crate::ids::ZoneId;
use crate::instructions::Dispatcher;
use crate::record::SpectatorId;
use crate::state::Environment;
use crate::time::{GameTime, WrappingMillis};
use crate::walking::grid::Grid;
use crate::walking::steering::Steering;

/// What a round is for.
#[derive(Clone, Debug, Default)]
pub enum RoundKind {
    /// Time has moved on by a tick.
    Tick,
    /// The host has posted events. No time has passed.
    #[default]
    Events,
    /// The host has given commands. No time has passed.
    Commands(Commands),
    /// This many seconds have been skipped.
    Skip(f32),
}

/// What all zones are given in one round.
#[derive(Clone, Debug)]
pub struct Round {
    pub reactions: Arc<ReactionTable>,
    pub number: u64,
    /// The newest tick, at which decisions take effect.
    pub tick: u64,
    pub kind: RoundKind,
    pub conditions: Conditions,
    pub environment: Environment,
}

impl Round {
    pub fn time(&self) -> f64 {
        GameTime::of_tick(self.tick).seconds()
    }
}

/// What every task shares.
pub struct World {
    pub dispatcher: Dispatcher,
    pub mailboxes: Mailboxes,
    pub snapshots: Snapshots,
    /// Written only while no task runs.
    pub round: RwLock<Round>,
}

impl World {
    pub fn new(
        reactions: Arc<ReactionTable>,
        dispatcher: Dispatcher,
        zones: usize,
        batches: usize,
    ) -> Self {
        let (mailboxes, snapshots) = (Mailboxes::new(zones, batches), Snapshots::new(zones));
        let (number, tick, kind, conditions, environment) = Default::default();
        let round = RwLock::new(Round { reactions, number, tick, kind, conditions, environment });
        Self { dispatcher, mailboxes, snapshots, round }
    }
}

/// Memory that a walkway needs only during a step. A batch lends the same to each, so it stays in the cache.
#[derive(Clone)]
pub struct Scratch {
    pub grid: Grid,
    pub steering: Steering,
}

impl Default for Scratch {
    fn default() -> Self {
        const AGENTS: usize = 256;
        Self {
            grid: Grid::with_capacity(AGENTS),
            steering: Steering::with_capacity(AGENTS, AGENTS),
        }
    }
}

/// One zone's view of one round.
pub struct Context<'a> {
    pub world: &'a World,
    pub round: &'a Round,
    pub output: &'a mut ZoneOutput,
    zone: ZoneId,
    /// For decisions.
    pub at: DecisionContext<'a>,
    pub scratch: Option<Box<Scratch>>,
    sent: u32,
    first_change: usize,
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, round: &'a Round, output: &'a mut ZoneOutput) -> Self {
        let (reactions, conditions, time) = (&*round.reactions, &round.conditions, round.time());
        let at = DecisionContext { reactions, conditions, time, now: WrappingMillis::at(time) };
        Self {
            world,
            round,
            output,
            zone: ZoneId::HOST,
            at,
            scratch: None,
            sent: 0,
            first_change: 0,
        }
    }

    /// The first tick to come that has reached a moment.
    pub fn tick_at(&self, moment: WrappingMillis) -> u64 {
        // A tick is 50 thirds of a millisecond, and `now` is rounded down to a whole one.
        let thirds = moment.millis_since(self.at.now).max(1) as u64 * 3 - self.round.tick * 50 % 3;
        self.round.tick + thirds.div_ceil(50)
    }

    /// Makes it this zone's turn.
    pub fn enter(&mut self, zone: ZoneId) {
        (self.zone, self.first_change) = (zone, self.output.changes.len());
    }

    /// Takes back what this zone has said of someone in this round.
    pub fn withdraw_changes(&mut self, person: SpectatorId) {
        self.output
            .changes
            .extract_if(self.first_change.., |state| state.id() == person)
            .for_each(drop);
    }

    /// Sends a message, which arrives in the next round.
    pub fn send(&mut self, to: ZoneId, message: Message) {
        let envelope = Envelope { to: Some(to), from: self.zone, order: self.sent, message };
        self.world.mailboxes.send(self.round.number + 1, envelope);
        self.sent += 1;
    }

    /// The last snapshot that a zone published before this round.
    pub fn snapshot(&self, zone: ZoneId) -> RwLockReadGuard<'a, Snapshot> {
        self.world.snapshots.read(zone, self.round.number)
    }

    /// Writes the whole of this zone's snapshot, at most once in a round.
    pub fn publish(&self, write: impl FnOnce(&mut Snapshot)) {
        self.world.snapshots.publish(self.zone, self.round.number, write);
    }
}
