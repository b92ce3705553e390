//! Keeps everyone's timed state on the device, and makes their records there. A frame uploads only
//! the states that have changed.

use stadium_controller::{Catalogue, ChangeCursor, Constants, Frame, TimedState};

use crate::error::{Error, Result, require};
use crate::shaders::{self, GROUP};
use crate::vulkan::{Buffer, Commands, Device, Heap, Pass, Pipeline, Resource, Stage};

/// There are two moods to a section, and no section is without a seat.
const MOODS_AN_ID: u32 = 2;

/// The buffers that a frame fills: on the device, or one frame in flight's way there.
struct Inputs {
    changes: Buffer,
    moods: Buffer,
}

impl Inputs {
    fn new(device: &Device, id_count: u32, heap: Heap) -> Result<Self> {
        Ok(Self {
            changes: Buffer::of::<TimedState>(device, "changes", id_count, heap)?,
            moods: Buffer::of::<u8>(device, "moods", MOODS_AN_ID * id_count, heap)?,
        })
    }
}

/// What has been staged, and has yet to be recorded.
#[derive(Clone, Copy, Default)]
struct Staged {
    cursor: ChangeCursor,
    changes: u32,
}

pub struct Evaluation {
    apply_changes: Pass,
    evaluate: Pass,
    /// Only the passes touch it.
    _states: Buffer,
    constants: Buffer,
    inputs: Inputs,
    staging: Vec<Inputs>,
    staged: Staged,
    /// How far the states on the device have got.
    cursor: ChangeCursor,
    id_count: u32,
}

impl Evaluation {
    pub fn new(device: &Device, id_count: u32, in_flight: usize, records: &Buffer) -> Result<Self> {
        let states = Buffer::of::<TimedState>(device, "timed states", id_count, Heap::STORAGE)?;
        let constants = Buffer::of::<Constants>(device, "time constants", 1u32, Heap::UNIFORM)?;
        let inputs = Inputs::new(device, id_count, Heap::STORAGE)?;
        let resources = [
            ("states", &states),
            ("constants", &constants),
            ("changes", &inputs.changes),
            ("moods", &inputs.moods),
            ("records", records),
        ]
        .map(|(name, buffer)| (name, Resource::Buffer(buffer)));
        let pass = |shader| Pass::new(Pipeline::compute(device, shader)?, &resources);
        let staging = (0..in_flight).map(|_| Inputs::new(device, id_count, Heap::Upload));
        Ok(Self {
            apply_changes: pass(&shaders::APPLY_CHANGES)?,
            evaluate: pass(&shaders::EVALUATE)?,
            staging: staging.collect::<Result<_>>()?,
            _states: states,
            constants,
            inputs,
            staged: Staged::default(),
            cursor: ChangeCursor::default(),
            id_count,
        })
    }

    /// Checks and stages what the device lacks of this frame. Shaders trust every index in a state.
    pub fn stage(&mut self, frame: Frame, in_flight: usize, catalogue: &Catalogue) -> Result<()> {
        let (people, moods, room) =
            (frame.states().len(), &frame.environment().moods, self.id_count);
        require!(
            people <= room as usize && moods.len() <= (MOODS_AN_ID * room) as usize,
            "the crowd has {people} ids, and the renderer was made for {room}"
        );
        let (staging, mut cursor) = (&mut self.staging[in_flight], self.cursor);
        let changes = frame.changes(&mut cursor);
        self.staged = Staged { cursor, changes: changes.len() as u32 };
        for (staged, state) in staging.changes.mapped_mut().iter_mut().zip(changes) {
            if !state.fits(catalogue, moods.len() / 2) {
                return Err(Error::BadRecord {
                    id: state.id(),
                    cause: "an id that the pack lacks",
                });
            }
            *staged = *state;
        }
        staging.moods.mapped_mut()[..moods.len()].copy_from_slice(moods);
        Ok(())
    }

    /// Records the copies of what was staged, and returns their bytes.
    pub fn upload(&mut self, commands: &Commands, frame: Frame, in_flight: usize) -> u64 {
        let (staging, environment) = (&self.staging[in_flight], frame.environment());
        let changes = u64::from(self.staged.changes) * size_of::<TimedState>() as u64;
        let moods = environment.moods.len() as u64;
        commands.copy(&staging.changes, &self.inputs.changes, changes);
        commands.copy(&staging.moods, &self.inputs.moods, moods);
        commands.write(&self.constants, 0, &[environment.constants]);
        self.cursor = self.staged.cursor;
        changes + moods + size_of::<Constants>() as u64
    }

    /// Writes the records of so many people, by id.
    pub fn evaluate(&self, commands: &Commands, people: u32) {
        for (pass, count) in [(&self.apply_changes, self.staged.changes), (&self.evaluate, people)]
        {
            pass.bind(commands);
            commands.push(&pass.pipeline, &count);
            commands.dispatch(count.div_ceil(GROUP));
            commands.barrier(&[Stage::Compute], &[Stage::Compute]);
        }
    }
}
