//! Scheduling: batches go out as tasks, come back a frame later, and are repacked as costs drift.

mod batch;
mod packing;
mod workers;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use batch::Part;
use batch::{Batch, TIMING_PERIOD_TICKS, TimedZone};
use packing::Partitioner;
use rayon::ThreadPool;
pub use workers::Workers;

use crate::error::Error;
use crate::ids::ZoneId;
use crate::zone::{Envelope, Message, Tick, World, Zone};
use stadium_profiling::profile;

const REPACKING_PERIOD_TICKS: u64 = 3 * TIMING_PERIOD_TICKS;

pub struct Scheduler {
    world: Arc<World>,
    workers: Workers,
    /// The batches that are not out. They are boxed because they travel.
    #[expect(clippy::vec_box)]
    home: Vec<Box<Batch>>,
    /// The newest whole frame, by batch.
    parts: Vec<Part>,
    /// What the host has posted for the next tick. It is sent after any repacking.
    outbox: Vec<Envelope>,
    /// Where zones and mail wait while batches are repacked.
    loose: (Vec<TimedZone>, Vec<Envelope>),
    running: bool,
    panic: Option<String>,
    /// How long the host has been blocked, in all.
    pub waited: Duration,
}

impl Scheduler {
    pub fn new(
        world: Arc<World>,
        zones: Vec<Box<dyn Zone>>,
        batches: usize,
        pool: Option<Arc<ThreadPool>>,
    ) -> Self {
        let records = zones.iter().map(|zone| zone.records()).sum::<usize>().div_ceil(batches);
        let part = || Part::with_share(records, zones.len());
        let batch = |index| {
            let zones = Vec::with_capacity(zones.len());
            Box::new(Batch {
                index,
                first_zone: 0,
                zones,
                nanos: 0.0,
                part: part(),
                mail: Vec::new(),
            })
        };
        let mut scheduler = Self {
            workers: Workers::new(Arc::clone(&world), pool, batches),
            world,
            home: (0..batches).map(batch).collect(),
            parts: (0..batches).map(|_| part()).collect(),
            outbox: Vec::new(),
            loose: (zones.into_iter().map(TimedZone::new).collect(), Vec::new()),
            running: false,
            panic: None,
            waited: Duration::ZERO,
        };
        scheduler.repack(0);
        scheduler
    }

    pub fn threads(&self) -> usize {
        self.workers.threads()
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn parts_mut(&mut self) -> &mut [Part] {
        &mut self.parts
    }

    /// Has a zone bring its records in the newest frame up to date. No tick may be running.
    pub fn catch_up(&mut self, zone: ZoneId, last_tick: &Tick) {
        let index = self.parts.partition_point(|part| part.first_zone <= zone.0) - 1;
        let (batch, part) = (&mut self.home[index], &mut self.parts[index]);
        let range = part.range_of(zone);
        let records = &mut part.output.records.as_mut_slice()[range];
        let zone = &mut batch.zones[(zone.0 - batch.first_zone) as usize].zone;
        zone.catch_up(self.world.sweeper, last_tick, records);
    }

    /// Queues a message for the next tick: to one zone, or to all.
    pub fn post(&mut self, to: Option<ZoneId>, message: Message) {
        self.outbox.push(Envelope {
            to,
            from: ZoneId::HOST,
            order: self.outbox.len() as u32,
            message,
        });
    }

    /// Starts a tick. The last one must have been collected.
    pub fn start(&mut self, tick: &Tick) {
        profile!("start tasks");
        if tick.number.is_multiple_of(REPACKING_PERIOD_TICKS)
            && packing::is_unbalanced(self.home.iter().map(|batch| batch.nanos))
        {
            self.repack(tick.number);
        }
        for envelope in self.outbox.drain(..) {
            self.world.mailboxes.send(tick.number, envelope);
        }
        self.running = true;
        self.workers.start(self.home.drain(..), tick);
    }

    /// Takes in the batches that are back. Once all are, their frame replaces [`Self::parts`].
    /// Says whether no tick is running any more, which with `wait` is always so.
    pub fn collect(&mut self, wait: bool) -> Result<bool, Error> {
        profile!("collect tasks");
        while self.running && self.panic.is_none() {
            let returned = match self.workers.poll() {
                Some(returned) => returned,
                None if wait => {
                    profile!("wait for tasks");
                    let began = Instant::now();
                    let returned = self.workers.wait();
                    self.waited += began.elapsed();
                    returned
                }
                None => return Ok(false),
            };
            match returned {
                Ok(batch) => self.home.push(batch),
                Err(message) => self.panic = Some(message),
            }
            if self.home.len() == self.parts.len() {
                self.home.sort_unstable_by_key(|batch| batch.index);
                for (batch, part) in self.home.iter_mut().zip(&mut self.parts) {
                    std::mem::swap(&mut batch.part, part);
                }
                self.running = false;
            }
        }
        self.panic.clone().map_or(Ok(true), |message| Err(Error::TaskPanicked(message)))
    }

    fn repack(&mut self, next_tick: u64) {
        profile!("repack batches");
        let (mailboxes, (zones, mail)) = (&self.world.mailboxes, &mut self.loose);
        for batch in &mut self.home {
            zones.append(&mut batch.zones);
            mail.extend(mailboxes.take(batch.index, next_tick));
        }
        let mut partitioner =
            Partitioner::new(zones.iter().map(|zone| zone.nanos), self.home.len());
        for (id, zone) in (0..).map(ZoneId).zip(zones.drain(..)) {
            let index = partitioner.deal(zone.nanos);
            mailboxes.assign(id, index);
            self.home[index].zones.push(zone);
        }
        let mut first_zone = 0;
        for batch in &mut self.home {
            batch.nanos = batch.zones.iter().map(|zone| zone.nanos).sum();
            batch.first_zone = first_zone;
            first_zone += batch.zones.len() as u32;
        }
        mail.drain(..).for_each(|envelope| mailboxes.send(next_tick, envelope));
    }
}
