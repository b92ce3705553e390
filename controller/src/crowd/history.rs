//! Going back in time: replays and checkpoints.

use std::ops::Range;
use std::sync::{Arc, Weak};

use super::events::Inputs;
use super::{Crowd, Tickets};
use crate::error::{Error, in_range};
use crate::frame::FrontFrame;
use crate::replay::Replay;
use crate::simulation::Simulation;
use crate::time::{GameTime, TICKS_A_SECOND};
use crate::zone::{Envelope, Round, Snapshots, World};

const LONGEST_REPLAY_SECONDS: f64 = 86_400.0;

/// A copy of a running crowd in memory, for rollback. It has no file format: to store a game, use
/// [`Crowd::save`].
pub struct Checkpoint {
    world: Weak<World>,
    simulation: Simulation,
    round: Round,
    snapshots: Snapshots,
    mail: Vec<Envelope>,
    front: FrontFrame,
    time: f64,
    tickets: Tickets,
    inputs: Inputs,
}

impl Checkpoint {
    /// The game time of its frame, in seconds.
    pub fn time(&self) -> f64 {
        self.front.time
    }
}

impl Crowd {
    /// From now on, keeps the last `seconds` for [`Self::replay`]. With 0, keeps nothing, as at first.
    /// It waits for the frame in flight.
    pub fn keep_replay(&mut self, seconds: f64) -> Result<(), Error> {
        in_range("a replay's length in seconds", seconds, [0.0, LONGEST_REPLAY_SECONDS])?;
        self.finish()?;
        self.keep_ticks((seconds * TICKS_A_SECOND).ceil() as u64);
        Ok(())
    }

    fn keep_ticks(&mut self, ticks: u64) {
        let mut simulation = self.pipeline.workers.simulation();
        match &mut simulation.recorder {
            _ if ticks == 0 => simulation.recorder = None,
            Some(recorder) => recorder.ticks = ticks,
            None => {
                simulation.start_recording(ticks, self.frame().states(), &self.world.round.read())
            }
        }
    }

    /// What has been kept, up to the frame that you hold. It copies one state for each person. After
    /// a step that is longer than what is kept, [`finish`](Self::finish) first.
    pub fn replay(&self) -> Option<Replay> {
        let (entries, states) = self.pipeline.workers.simulation().recorder.as_ref()?.copy();
        let (first, now) = (GameTime::of_tick(entries[0].tick).seconds(), self.frame().time());
        let (position, span) = (entries.len() - 1, [first, now.max(first)]);
        let mut replay = Replay::new(entries, position, states, span);
        replay.at(span[1]).ok()?;
        Some(replay)
    }

    /// The memory that [`Self::keep_replay`] takes at present.
    pub fn replay_bytes(&self) -> usize {
        self.pipeline.workers.simulation().recorder.as_ref().map_or(0, |recorder| recorder.bytes)
    }

    /// Waits for the frame in flight, and copies the whole crowd.
    pub fn checkpoint(&mut self) -> Result<Checkpoint, Error> {
        self.finish()?;
        let (simulation, round) =
            (self.pipeline.workers.simulation().clone(), self.world.round.read().clone());
        let mail = self.take_mail(0..simulation.batches.len(), round.number + 1);
        mail.iter()
            .for_each(|envelope| self.world.mailboxes.send(round.number + 1, envelope.clone()));
        Ok(Checkpoint {
            world: Arc::downgrade(&self.world),
            snapshots: self.world.snapshots.copy(),
            front: self.pipeline.front.copy(Default::default()),
            time: self.pipeline.time,
            tickets: self.tickets.clone(),
            inputs: self.inputs.clone(),
            simulation,
            round,
            mail,
        })
    }

    /// Puts the crowd back as it was at one of its own checkpoints. With the same input it then goes
    /// on bit for bit as it did. What is kept for a replay goes back too, but its length stays as it is.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<(), Error> {
        if !checkpoint.world.ptr_eq(&Arc::downgrade(&self.world)) {
            return Err(Error::ForeignCheckpoint);
        }
        self.finish()?;
        let (mut simulation, mailboxes) =
            (self.pipeline.workers.simulation(), &self.world.mailboxes);
        self.take_mail(0..simulation.batches.len(), self.world.round.read().number + 1);
        let kept_ticks = simulation.recorder.as_ref().map_or(0, |recorder| recorder.ticks);
        simulation.clone_from(&checkpoint.simulation);
        let next_round = checkpoint.round.number + 1;
        simulation.batches.repack(next_round, mailboxes);
        drop(simulation);
        checkpoint.mail.iter().for_each(|envelope| mailboxes.send(next_round, envelope.clone()));
        self.world.round.write().clone_from(&checkpoint.round);
        self.reactions = Arc::clone(&checkpoint.round.reactions);
        self.world.snapshots.restore(&checkpoint.snapshots);
        self.pipeline.front.restore(&checkpoint.front);
        self.pipeline.time = checkpoint.time;
        (self.tickets, self.inputs) = (checkpoint.tickets.clone(), checkpoint.inputs.clone());
        self.keep_ticks(kept_ticks);
        Ok(())
    }

    /// Between frames it is all from zones, each to one other.
    fn take_mail(&self, batches: Range<usize>, round: u64) -> Vec<Envelope> {
        batches.flat_map(|batch| self.world.mailboxes.take(batch, round)).collect()
    }
}
