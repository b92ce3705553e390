//! The batches' mailboxes.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::Envelope;
use crate::ids::ZoneId;

/// A `flume` queue keeps its buffer, where crossbeam's unbounded one allocates as it goes.
type Mailbox = (flume::Sender<Envelope>, flume::Receiver<Envelope>);

/// Each batch has a mailbox for even rounds and one for odd rounds, so mail that is sent in a round
/// cannot be taken in it, however the tasks overlap.
pub struct Mailboxes {
    mailboxes: Vec<[Mailbox; 2]>,
    /// By zone. The host writes it only while no task runs.
    batch_of: Vec<AtomicU16>,
}

impl Mailboxes {
    pub fn new(zones: usize, batches: usize) -> Self {
        Self {
            mailboxes: (0..batches).map(|_| [flume::unbounded(), flume::unbounded()]).collect(),
            batch_of: (0..zones).map(|_| AtomicU16::new(0)).collect(),
        }
    }

    pub fn assign(&self, zone: ZoneId, batch: usize) {
        self.batch_of[zone.index()].store(batch as u16, Relaxed);
    }

    /// Posts an envelope that is to be taken in round `due`.
    pub fn send(&self, due: u64, envelope: Envelope) {
        // A send cannot fail, since the receiver lives beside the sender.
        let put = |batch: usize, envelope| drop(self.mailbox(batch, due).0.send(envelope));
        match envelope.to {
            Some(zone) => put(self.batch_of[zone.index()].load(Relaxed).into(), envelope),
            None => (0..self.mailboxes.len()).for_each(|batch| put(batch, envelope.clone())),
        }
    }

    /// A batch's mail for a round, in no particular order.
    pub fn take(&self, batch: usize, round: u64) -> impl Iterator<Item = Envelope> {
        self.mailbox(batch, round).1.try_iter()
    }

    fn mailbox(&self, batch: usize, round: u64) -> &Mailbox {
        &self.mailboxes[batch][(round % 2) as usize]
    }
}
