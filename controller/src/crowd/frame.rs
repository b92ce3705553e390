//! One frame of the crowd, as the host reads it.

use std::time::Duration;

use glam::Vec3;

use crate::ids::ZoneId;
use crate::random::mix;
use crate::record::{Record, SpectatorId};
use crate::tasks::Part;
use crate::zone::{SectionMood, WalkingCounts};

/// Which frame, and its game time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamp {
    pub number: u64,
    pub time: f64,
}

/// Everyone at one moment. It borrows the workers' own buffers: nothing is copied.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    stamp: Stamp,
    parts: &'a [Part],
    sections: u32,
}

impl<'a> Frame<'a> {
    pub(super) fn new(stamp: Stamp, parts: &'a [Part], sections: usize) -> Self {
        Self { stamp, parts, sections: sections as u32 }
    }

    /// How many frames came before it.
    pub fn number(&self) -> u64 {
        self.stamp.number
    }

    /// The sum of the steps that led to it, in seconds.
    pub fn time(&self) -> f64 {
        self.stamp.time
    }

    /// The records, in one slice for each task, ready to upload. Some are flagged absent.
    pub fn slices(&self) -> impl ExactSizeIterator<Item = &'a [Record]> + Clone + use<'a> {
        self.parts.iter().map(Part::records)
    }

    /// The record of everyone who is in the venue.
    pub fn people(&self) -> impl Iterator<Item = &'a Record> + Clone + use<'a> {
        self.slices().flatten().filter(|record| record.is_present())
    }

    /// The records of those who are not at a seat: walkers, people in line and staff. It reads
    /// no others.
    pub fn walkers(&self) -> impl Iterator<Item = &'a Record> + Clone + use<'a> {
        let sections = self.sections;
        let away = self
            .parts
            .iter()
            .flat_map(move |part| &part.records()[part.first_record_from(sections)..]);
        away.filter(|record| record.is_present())
    }

    /// How many are on the move. It reads no records.
    pub fn walking_counts(&self) -> WalkingCounts {
        let mut counts = WalkingCounts::default();
        self.parts.iter().for_each(|part| counts += part.output.walking);
        counts
    }

    /// How each section feels and sounds, in the venue's order.
    pub fn sections(&self) -> impl Iterator<Item = &'a SectionMood> + use<'a> {
        self.parts.iter().flat_map(|part| &part.output.moods)
    }

    /// How long each task took to compute it.
    pub fn task_times(&self) -> impl ExactSizeIterator<Item = Duration> + use<'a> {
        self.parts.iter().map(|part| part.work)
    }

    /// A digest of everyone's record, which threads, batching and instruction set never change.
    /// It reads the whole crowd.
    pub fn state_hash(&self) -> u64 {
        let digest = |record: &Record| {
            bytemuck::cast::<_, [u64; 6]>(*record)
                .into_iter()
                .fold(1, |hash, word| mix(hash ^ word))
        };
        self.people().map(digest).fold(0, u64::wrapping_add)
    }

    /// Where someone who was sent to a point is to stand.
    pub(super) fn spot_of(&self, person: SpectatorId) -> Option<Vec3> {
        self.parts.iter().find_map(|part| {
            let spots = &part.output.spots;
            Some(spots[spots.binary_search_by_key(&person, |it| it.0).ok()?].1)
        })
    }

    /// The records that a zone wrote.
    pub(super) fn zone(&self, zone: ZoneId) -> &'a [Record] {
        let part = &self.parts[part_of(self.parts, zone)];
        &part.records()[part.range_of(zone)]
    }
}

/// The records that a zone wrote, to be patched. The zone must be told to write them all again.
pub fn zone_mut(parts: &mut [Part], zone: ZoneId) -> &mut [Record] {
    let part = &mut parts[part_of(parts, zone)];
    let range = part.range_of(zone);
    &mut part.output.records.as_mut_slice_kept_intact()[range]
}

fn part_of(parts: &[Part], zone: ZoneId) -> usize {
    parts.partition_point(|part| part.first_zone <= zone.0) - 1
}
