//! Everyone's timed state, by id, and a journal of who has changed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::WalkingCounts;
use crate::lock::Mutex;
use crate::prefetch::{PREFETCHED_CHANGES, prefetch};
use crate::record::{Flags, SpectatorId};
use crate::state::TimedState;

/// How far a reader has got through a crowd's changes. A new one has seen nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChangeCursor {
    /// Which table, from 1, and how many changes it had had.
    table: u64,
    changes: u64,
}

pub struct Table {
    states: Vec<TimedState>,
    /// A bit for each person.
    on_foot: Vec<u64>,
    /// Walking, queueing, among the seats and staff.
    counts: [u32; 4],
    /// The newest ids to change. It is never so long that reading everyone would be quicker.
    journal: VecDeque<u32>,
    newest: ChangeCursor,
    /// Changes that have yet to be applied, in order.
    pub pending: Vec<TimedState>,
}

impl Table {
    pub fn new(states: Vec<TimedState>) -> Self {
        static TABLES: AtomicU64 = AtomicU64::new(1);
        let mut table = Self {
            on_foot: vec![0; states.len().div_ceil(64)],
            counts: [0; 4],
            journal: VecDeque::with_capacity(states.len() / 2 + 1),
            newest: ChangeCursor { table: TABLES.fetch_add(1, Ordering::Relaxed), changes: 0 },
            pending: Vec::new(),
            states,
        };
        (0..table.states.len()).for_each(|id| table.count(id, table.states[id], 1));
        table
    }

    pub fn nobody(people: usize) -> Self {
        Self::new((0..people as u32).map(|id| TimedState::absent(SpectatorId(id))).collect())
    }

    pub fn states(&self) -> &[TimedState] {
        &self.states
    }

    #[inline]
    pub fn set(&mut self, id: usize, state: TimedState) {
        let is_counted = self.on_foot[id / 64] >> (id % 64) & 1 == 1;
        // Most steps leave a walker in the counts that they were in.
        let kind = |it: &TimedState| (it.identity.flags, it.is_on_foot(), it.is_among_seats());
        if !is_counted {
            self.count(id, state, 1);
        } else if kind(&self.states[id]) != kind(&state) {
            self.count(id, self.states[id], -1);
            self.count(id, state, 1);
        }
        self.states[id] = state;
        if self.journal.len() > self.states.len() / 2 {
            self.journal.pop_front();
        }
        self.journal.push_back(id as u32);
        self.newest.changes += 1;
    }

    /// Adds someone to the walkers or takes them away, if they are one.
    #[inline]
    fn count(&mut self, id: usize, state: TimedState, sign: i32) {
        if state.is_on_foot() && !state.is_in_the_street() {
            let is = |flag| state.identity.flags.contains(flag);
            let walking = (is(Flags::WALKING) || is(Flags::QUEUEING)) && !is(Flags::STAFF);
            let kinds = [walking, is(Flags::QUEUEING), state.is_among_seats(), is(Flags::STAFF)];
            for (count, is_one) in self.counts.iter_mut().zip(kinds) {
                *count = count.wrapping_add_signed(sign * i32::from(is_one));
            }
            self.on_foot[id / 64] ^= 1 << (id % 64);
        }
    }

    pub fn catch_up(&mut self) {
        let mut pending = std::mem::take(&mut self.pending);
        for (index, state) in pending.iter().enumerate() {
            let later = pending.get(index + PREFETCHED_CHANGES);
            later.into_iter().for_each(|it| prefetch(&self.states[it.id().index()]));
            self.set(state.id().index(), *state);
        }
        pending.clear();
        self.pending = pending;
    }

    /// In order of id.
    pub fn walkers(&self) -> impl Iterator<Item = &TimedState> + Clone {
        let words = self.on_foot.iter().enumerate().filter(|(_, word)| **word != 0);
        words.flat_map(move |(index, &word)| {
            let bits =
                std::iter::successors(Some(word), |&it| Some(it & (it - 1)).filter(|&it| it != 0));
            bits.map(move |bits| &self.states[64 * index + bits.trailing_zeros() as usize])
        })
    }

    pub fn counts(&self, squeezes: u32) -> WalkingCounts {
        let [walking, queueing, among_seats, staff] = self.counts;
        WalkingCounts { walking, queueing, among_seats, staff, squeezes }
    }

    pub fn changes<'a>(
        &'a self,
        cursor: &mut ChangeCursor,
    ) -> impl ExactSizeIterator<Item = &'a TimedState> + Clone + use<'a> {
        let seen = std::mem::replace(cursor, self.newest);
        let missed = self.newest.changes.wrapping_sub(seen.changes) as usize;
        let start =
            self.journal.len().checked_sub(missed).filter(|_| seen.table == self.newest.table);
        let count = if start.is_some() { missed } else { self.states.len() };
        (0..count).map(move |it| {
            &self.states[start.map_or(it, |start| self.journal[start + it] as usize)]
        })
    }
}

/// A copy is another table to a [`ChangeCursor`], since the two may go different ways.
impl Clone for Table {
    fn clone(&self) -> Self {
        Self { pending: self.pending.clone(), ..Self::new(self.states.clone()) }
    }
}

/// Where the table waits from the end of a frame until the host first reads it. A worker applies the
/// frame's changes meanwhile, so a host that reads only records never pays for them.
#[derive(Clone, Default)]
pub struct TableSlot(Arc<Mutex<Option<Box<Table>>>>);

impl TableSlot {
    pub fn put(&self, table: Box<Table>) {
        *self.0.lock() = Some(table);
    }

    pub fn catch_up(&self) {
        self.0.lock().iter_mut().for_each(|table| table.catch_up());
    }

    pub fn take(&self) -> Box<Table> {
        let mut table = self.0.lock().take().expect("the host has put the table here");
        table.catch_up();
        table
    }
}
