//! The frame that the host holds.

use std::sync::OnceLock;
use std::time::Duration;

use bytemuck::Zeroable;
use glam::Vec4;

use super::table::{Table, TableSlot};
use super::{Frame, SectionMood};
use crate::behaviour::Conditions;
use crate::bounds::Bounds;
use crate::instructions::Dispatcher;
use crate::record::{Record, SpectatorId};
use crate::state::simd::{Block, Evaluation, LANES};
use crate::state::{Body, Constants, Environment, GAZE_POINTS, TimedState};
use crate::view::View;

/// Thinning leaves this many ids behind or none of them.
pub const GROUP: usize = 64;

/// The records of a run of ids.
#[derive(Clone, Default)]
pub struct RecordPart {
    pub first: usize,
    pub len: usize,
    /// There may be spare ones at the end.
    pub records: Vec<Record>,
    /// The groups that thinning left as they were: the first slot of each, and the box round it.
    pub stale_groups: Vec<(usize, Bounds)>,
}

/// What the workers make of one frame. Its buffers are used again two frames later.
#[derive(Clone, Default)]
pub struct FrameOutput {
    pub environment: Environment,
    pub changes: Vec<TimedState>,
    /// None for a host that takes changes.
    pub records: Vec<RecordPart>,
    pub sections: Vec<SectionMood>,
    pub conditions: Conditions,
    pub squeezes: u32,
    pub task_times: Vec<Duration>,
    /// The zone after each task's last.
    pub task_ends: Vec<usize>,
}

/// The constants of a moment that is `fraction` past a tick. `points` are the gaze's at the tick
/// before and at that tick, so heads move smoothly, one tick late.
pub fn interpolated_constants(
    tick: u64,
    fraction: f32,
    previous_tick: u64,
    points: &[[[f32; 4]; GAZE_POINTS]; 2],
) -> Constants {
    let point = |index: usize| {
        let [from, to] = [0, 1].map(|side| Vec4::from(points[side][index]));
        (from + (to - from) * fraction).into()
    };
    let (tick, previous_tick) = (tick as u32, previous_tick as u32);
    Constants {
        tick,
        fraction,
        previous_tick,
        reserved: 0,
        gaze_points: std::array::from_fn(point),
    }
}

pub struct FrontFrame {
    pub number: u64,
    pub time: f64,
    pub output: Box<FrameOutput>,
    table: OnceLock<Box<Table>>,
    slot: TableSlot,
    /// Without records from the workers: everyone's and the walkers', if they have been asked for.
    evaluated: [OnceLock<[RecordPart; 1]>; 2],
}

impl FrontFrame {
    pub fn new(table: Table, slot: TableSlot) -> Self {
        let (number, time, output, evaluated) = Default::default();
        Self { number, time, output, table: Box::new(table).into(), slot, evaluated }
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame(self)
    }

    pub fn table(&self) -> &Table {
        self.table.get_or_init(|| self.slot.take())
    }

    pub fn table_mut(&mut self) -> &mut Table {
        self.evaluated = Default::default();
        self.table();
        self.table.get_mut().expect("it has just been fetched")
    }

    /// Swaps in a new frame, and leaves the old one's buffers ready for another.
    pub fn replace(&mut self, new: &mut Box<FrameOutput>) {
        let mut table = self.table.take().unwrap_or_else(|| self.slot.take());
        std::mem::swap(&mut table.pending, &mut new.changes);
        self.slot.put(table);
        std::mem::swap(&mut self.output, new);
        new.task_times.clear();
        self.evaluated = Default::default();
    }

    /// Changes one person in this frame. [`Self::evaluate_again`] must follow.
    pub fn patch(&mut self, person: SpectatorId, change: impl FnOnce(&mut Body)) {
        let mut state = self.table().states()[person.index()];
        state.edit(&self.output.environment, change);
        self.table_mut().set(person.index(), state);
    }

    /// Brings these people's records up to date with their states.
    pub fn evaluate_again(&mut self, people: &[SpectatorId], dispatcher: Dispatcher) {
        let FrameOutput { records: parts, environment, .. } = &mut *self.output;
        let Some(share) = parts.first().map(|part| part.len as u32) else { return };
        let states = self.table.get_or_init(|| self.slot.take()).states();
        let (mut blocks, mut records) = ([Block::zeroed()], [[Record::default(); LANES]]);
        for people in people.chunks(LANES) {
            let states = people.iter().map(|id| &states[id.index()]);
            states.clone().enumerate().for_each(|(lane, state)| blocks[0].set(lane, state));
            dispatcher.run(Evaluation { environment, blocks: &blocks, records: &mut records });
            for (state, record) in states.zip(&mut records[0]) {
                state.identity_after(environment, 0.0).write_to(record);
                let id = state.id().0;
                parts[(id / share) as usize].records[(id % share) as usize] = *record;
            }
        }
    }

    /// Evaluates the records that thinning left behind and that are in a view, or all of them.
    pub fn catch_up(&mut self, view: Option<View>, dispatcher: Dispatcher) {
        let is_seen = |&mut (_, bounds): &mut (usize, Bounds)| {
            view.is_none_or(|it| it.depth(bounds).is_some())
        };
        let mut people = Vec::new();
        for part in &mut self.output.records {
            for (slot, _) in part.stale_groups.extract_if(.., is_seen) {
                let ids = part.first + slot..part.first + part.len.min(slot + GROUP);
                people.extend(ids.map(|id| SpectatorId(id as u32)));
            }
        }
        if !people.is_empty() {
            self.evaluate_again(&people, dispatcher);
        }
    }

    /// The workers' records, or else everyone's, evaluated here and now.
    pub(super) fn records(&self) -> &[RecordPart] {
        if !self.output.records.is_empty() {
            return &self.output.records;
        }
        self.evaluated[0].get_or_init(|| self.evaluate(self.table().states().iter()))
    }

    pub(super) fn walkers(&self) -> &[Record] {
        &self.evaluated[1].get_or_init(|| self.evaluate(self.table().walkers()))[0].records
    }

    fn evaluate<'a>(&self, states: impl Iterator<Item = &'a TimedState>) -> [RecordPart; 1] {
        let records = Vec::from_iter(states.map(|state| state.record(&self.output.environment)));
        [RecordPart { len: records.len(), records, ..RecordPart::default() }]
    }

    pub fn restore(&mut self, other: &Self) {
        *self = other.copy(self.slot.clone());
    }

    /// A copy that waits for its changes in `slot`.
    pub fn copy(&self, slot: TableSlot) -> Self {
        let output = self.output.clone();
        Self {
            number: self.number,
            time: self.time,
            output,
            ..Self::new(self.table().clone(), slot)
        }
    }
}
