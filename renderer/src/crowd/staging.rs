//! Checks the records and puts them where the device can copy them from. Shaders trust every
//! index in a record, so nothing may get past here that the pack does not have.

use stadium_controller::{Catalogue, Record, TimedState};

use super::CrowdFrame;
use super::buffers::Buffers;
use crate::error::{Error, Result};
use crate::shaders::LODS;
use crate::vulkan::{Buffer, Commands, Device, Heap};
use crate::{Colouring, Detail};

/// Records are checked and copied this many at a time, while they are in the cache.
const RUN: usize = 256;

/// How many rows each table has that a record names.
#[derive(Clone, Copy)]
pub struct Ranges {
    people: u32,
    models: usize,
    motions: usize,
    faces: usize,
    patterns: usize,
}

impl Ranges {
    pub fn new(catalogue: &Catalogue, people: u32) -> Self {
        Self {
            people,
            models: catalogue.models.len(),
            motions: catalogue.motions.len(),
            faces: catalogue.faces.len(),
            patterns: catalogue.patterns.len().max(1),
        }
    }

    fn check(&self, record: &Record) -> Result<()> {
        let cause = if record.id.0 >= self.people {
            "an id beyond the number of people that the renderer was made for"
        } else if record.model.index() >= self.models {
            "a model that the pack lacks"
        } else if record.body[0].max(record.body[1]).index() >= self.motions {
            "a body motion that the pack lacks"
        } else if record.face[0].max(record.face[1]).index() >= self.faces {
            "a face motion that the pack lacks"
        } else if record.pattern.index() >= self.patterns {
            "a pattern that the pack lacks"
        } else if !record.position.is_finite() {
            "a position that is not finite"
        } else {
            return Ok(());
        };
        Err(Error::BadRecord { id: record.id, cause })
    }
}

/// One frame in flight's share.
pub struct Staging {
    records: Buffer,
    forced_lods: Buffer,
    labels: Buffer,
    /// A bit for each id in this frame. Two threads of a shader must never share one.
    seen: Vec<u64>,
    ranges: Ranges,
}

impl Staging {
    pub fn new(device: &Device, ranges: Ranges) -> Result<Self> {
        Ok(Self {
            records: Buffer::of::<Record>(device, "record staging", ranges.people, Heap::Upload)?,
            forced_lods: Buffer::of::<u32>(
                device,
                "forced LOD staging",
                ranges.people,
                Heap::Upload,
            )?,
            labels: Buffer::of::<u32>(device, "label staging", ranges.people, Heap::Upload)?,
            seen: vec![0; ranges.people.div_ceil(u64::BITS) as usize],
            ranges,
        })
    }

    /// Stages the records of those who are present, and returns how many they are.
    pub fn fill_records(&mut self, frame: &CrowdFrame) -> Result<u32> {
        let staged = self.records.mapped_mut::<Record>();
        self.seen.fill(0);
        let mut count = 0;
        let blocks = frame.people.iter().flat_map(|slice| slice.chunks(RUN));
        for run in blocks.flat_map(|block| block.split(|record| !record.is_present())) {
            for record in run {
                self.ranges.check(record)?;
                let (word, bit) = (&mut self.seen[record.id.index() / 64], 1 << (record.id.0 % 64));
                if std::mem::replace(word, *word | bit) & bit != 0 {
                    return Err(Error::BadRecord {
                        id: record.id,
                        cause: "an id that is repeated",
                    });
                }
            }
            staged[count..][..run.len()].copy_from_slice(run);
            count += run.len();
        }
        Ok(count as u32)
    }

    /// Stages what the host has chosen for each person: their LOD and their label.
    pub fn fill_choices(&mut self, frame: &CrowdFrame) {
        if let Detail::PerPerson(lods) = frame.detail {
            let lod = |id: usize| lods.get(id).map_or(0, |&lod| u32::from(lod).min(LODS - 1));
            fill_by_record(&mut self.forced_lods, frame, |_, id| lod(id));
        }
        match frame.colouring {
            Colouring::Task => fill_by_record(&mut self.labels, frame, |task, _| task),
            Colouring::Labels(labels) => {
                fill_by_record(&mut self.labels, frame, |_, id| labels.get(id).map_or(0, |&it| it))
            }
            _ => {}
        }
    }

    /// Returns the bytes copied.
    pub fn copy(&self, commands: &Commands, frame: &CrowdFrame, count: u32, to: &Buffers) -> u64 {
        let has_lods = matches!(frame.detail, Detail::PerPerson(_));
        let has_labels = matches!(frame.colouring, Colouring::Task | Colouring::Labels(_));
        let copies = [
            (frame.timed.is_none(), &self.records, &to.records, size_of::<Record>()),
            (has_lods, &self.forced_lods, &to.forced_lods, size_of::<u32>()),
            (has_labels, &self.labels, &to.labels, size_of::<u32>()),
        ];
        let mut total = 0;
        for (_, from, to, each) in copies.into_iter().filter(|copy| copy.0) {
            let bytes = u64::from(count) * each as u64;
            commands.copy(from, to, bytes);
            total += bytes;
        }
        total
    }
}

/// Writes `word(task, id)` for each record that the device will have.
fn fill_by_record(buffer: &mut Buffer, frame: &CrowdFrame, word: impl Fn(u32, usize) -> u32) {
    let words = buffer.mapped_mut().iter_mut();
    if let Some(timed) = frame.timed {
        for (to, id) in words.zip(timed.states().iter().map(TimedState::id)) {
            *to = word(timed.task_of(id).map_or(u32::MAX, |task| task as u32), id.index());
        }
        return;
    }
    let records = (0..)
        .zip(frame.people)
        .flat_map(|(slice, records)| records.iter().map(move |record| (slice, record)));
    for (to, (slice, record)) in words.zip(records.filter(|(_, record)| record.is_present())) {
        *to = word(slice, record.id.index());
    }
}
