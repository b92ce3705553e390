//! A batch: a run of zones that one task ticks. It only schedules, and never changes a result.

use std::time::{Duration, Instant};

use stadium_profiling::profile;

use crate::ids::ZoneId;
use crate::people::Records;
use crate::prefetch::prefetch_bytes;
use crate::record::Record;
use crate::zone::{Context, Envelope, Output, PrefetchLead, Tick, World, Zone};

/// Zones are timed once in this many ticks. A prime, so that it meets every phase of their own cycles.
pub const TIMING_PERIOD_TICKS: u64 = 7;
/// The share of a new timing in a zone's cost.
const TIMING_WEIGHT: f32 = 0.2;
/// A first guess at costs, in nanoseconds: for any zone, and for each of its records.
const ZONE_NANOS: f32 = 100.0;
const RECORD_NANOS: f32 = 6.0;

/// The part of a zone's struct that every tick reads is within this many bytes.
const ZONE_HEAD_BYTES: usize = 384;

/// A zone and what a tick of it costs, in nanoseconds.
pub struct TimedZone {
    pub zone: Box<dyn Zone>,
    pub nanos: f32,
}

impl TimedZone {
    pub fn new(zone: Box<dyn Zone>) -> Self {
        Self { nanos: ZONE_NANOS + RECORD_NANOS * zone.records() as f32, zone }
    }

    fn learn(&mut self, spent: Duration) {
        // A timing far above the estimate is more often a thread that lost its core than a surge.
        let nanos = (spent.as_nanos() as f32).min(2.5 * self.nanos + 500.0);
        self.nanos += (nanos - self.nanos) * TIMING_WEIGHT;
    }
}

/// One batch's part of a frame.
#[derive(Debug, Default)]
pub struct Part {
    pub output: Output,
    pub first_zone: u32,
    /// Where each zone's records start.
    starts: Vec<u32>,
    pub work: Duration,
}

impl Part {
    /// Reserves room for twice an even share, so that repacking seldom has to grow a buffer.
    pub fn with_share(records: usize, zones: usize) -> Self {
        let output = Output {
            records: Records::with_capacity(2 * records),
            moods: Vec::with_capacity(zones),
            ..Output::default()
        };
        Self { output, starts: Vec::with_capacity(zones), ..Default::default() }
    }

    /// The records of one of its zones.
    pub fn range_of(&self, zone: ZoneId) -> std::ops::Range<usize> {
        let index = (zone.0 - self.first_zone) as usize;
        let end = self.starts.get(index + 1).map_or(self.records().len(), |&end| end as usize);
        self.starts[index] as usize..end
    }

    /// Where the records of the zones from this one on start.
    pub fn first_record_from(&self, zone: u32) -> usize {
        let index = zone.saturating_sub(self.first_zone) as usize;
        self.starts.get(index).map_or(self.records().len(), |&start| start as usize)
    }

    pub fn records(&self) -> &[Record] {
        self.output.records.as_slice()
    }
}

pub struct Batch {
    pub index: usize,
    pub first_zone: u32,
    pub zones: Vec<TimedZone>,
    /// The sum of its zones' costs.
    pub nanos: f32,
    /// What the next tick writes. The host swaps it with the part that it has done with.
    pub part: Part,
    pub mail: Vec<Envelope>,
}

impl Batch {
    pub fn run(&mut self, world: &World, tick: &Tick) {
        profile!("crowd task");
        let began = Instant::now();
        self.mail.extend(world.mailboxes.take(self.index, tick.number));
        self.mail.sort_unstable_by_key(|envelope| (envelope.to, envelope.from, envelope.order));
        let (to_all, mut rest) =
            self.mail.split_at(self.mail.partition_point(|mail| mail.to.is_none()));

        let Part { output, first_zone, starts, .. } = &mut self.part;
        output.restart(*first_zone == self.first_zone && starts.len() == self.zones.len());
        *first_zone = self.first_zone;
        starts.clear();
        let mut lap = tick.number.is_multiple_of(TIMING_PERIOD_TICKS).then(Instant::now);
        for (index, id) in (0..self.zones.len()).zip((self.first_zone..).map(ZoneId)) {
            prefetch_after(&self.zones[index + 1..], tick);
            let timed = &mut self.zones[index];
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|mail| mail.to == Some(id)).count());
            let mut context = Context::new(world, tick, id);
            for envelope in to_all.iter().chain(own) {
                timed.zone.receive(&envelope.message, &mut context);
            }
            starts.push(output.records.as_slice().len() as u32);
            timed.zone.tick(&mut context, output);
            if let Some(lap) = &mut lap {
                let start = std::mem::replace(lap, Instant::now());
                timed.learn(*lap - start);
            }
        }
        if lap.is_some() {
            self.nanos = self.zones.iter().map(|zone| zone.nanos).sum();
        }
        output.seal();
        self.mail.clear();
        self.part.work = began.elapsed();
    }
}

/// Has the zones that come next fetch their memory, one level of pointers at a time.
fn prefetch_after(next: &[TimedZone], tick: &Tick) {
    for (timed, lead) in next.iter().zip([PrefetchLead::OneZone, PrefetchLead::TwoZones]) {
        timed.zone.prefetch(tick, lead);
    }
    if let Some(timed) = next.get(3) {
        prefetch_bytes(&*timed.zone, ZONE_HEAD_BYTES);
    }
}
