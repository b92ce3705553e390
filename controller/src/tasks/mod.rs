//! Zones in batches of equal cost, which are repacked as costs drift.

mod batch;
mod packing;

use stadium_profiling::profile;

pub use self::batch::Batch;
use self::batch::{TIMING_PERIOD_TICKS, TimedZone};
use self::packing::Partitioner;
use crate::ids::ZoneId;
use crate::zone::{Envelope, Mailboxes, Round, Zone, ZoneOutput};

const REPACKING_PERIOD_TICKS: u64 = 9 * TIMING_PERIOD_TICKS;

#[derive(Clone)]
pub struct Batches {
    /// None while it is out as a task. They are boxed because they travel.
    batches: Vec<Option<Box<Batch>>>,
    /// Where zones and mail wait while batches are repacked.
    loose: (Vec<(TimedZone, u64)>, Vec<Envelope>),
}

impl Batches {
    /// Every zone is due at once.
    pub fn new(
        zones: Vec<Box<dyn Zone>>,
        count: usize,
        people: usize,
        mailboxes: &Mailboxes,
    ) -> Self {
        let batches = (0..count)
            .map(|index| Some(Box::new(Batch::new(index, zones.len(), people / count / 2))))
            .collect();
        let zones = zones.into_iter().map(|zone| (TimedZone::new(zone), 0)).collect();
        let mut batches = Self { batches, loose: (zones, Vec::new()) };
        batches.repack(0, mailboxes);
        batches
    }

    pub fn len(&self) -> usize {
        self.batches.len()
    }

    pub fn hand_out(&mut self) -> impl Iterator<Item = Box<Batch>> {
        self.batches.iter_mut().filter_map(Option::take)
    }

    /// Returns its index.
    pub fn put_back(&mut self, batch: Box<Batch>) -> usize {
        let index = batch.index;
        self.batches[index] = Some(batch);
        index
    }

    pub fn output(&mut self, index: usize) -> &mut ZoneOutput {
        &mut self.batches[index].as_mut().expect("every batch is back").output
    }

    pub fn zones(&self) -> impl Iterator<Item = &dyn Zone> {
        self.batches.iter().flatten().flat_map(|batch| &batch.zones).map(|timed| &*timed.zone)
    }

    /// The zone after each batch's last.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        self.batches.iter().flatten().map(|batch| batch.first_zone as usize + batch.zones.len())
    }

    /// After a tick, repacks them if it is time to look and they are uneven.
    pub fn balance(&mut self, round: &Round, mailboxes: &Mailboxes) {
        let costs = self.batches.iter().map(|batch| batch.as_ref().map_or(0.0, |it| it.nanos()));
        if round.tick.is_multiple_of(REPACKING_PERIOD_TICKS) && packing::is_unbalanced(costs) {
            self.repack(round.number + 1, mailboxes);
        }
    }

    /// Also routes the mail of `next_round` to the zones' new batches.
    pub fn repack(&mut self, next_round: u64, mailboxes: &Mailboxes) {
        profile!("repack batches");
        let (zones, mail) = &mut self.loose;
        for batch in self.batches.iter_mut().flatten() {
            zones.extend(batch.zones.drain(..).zip(batch.due.drain(..)));
            batch.first_zone = 0;
            mail.extend(mailboxes.take(batch.index, next_round));
        }
        let mut partitioner =
            Partitioner::new(zones.iter().map(|zone| zone.0.nanos), self.batches.len());
        for (id, (zone, due)) in (0..).map(ZoneId).zip(zones.drain(..)) {
            let index = partitioner.deal(zone.nanos);
            mailboxes.assign(id, index);
            let batch = self.batches[index].as_mut().expect("every batch is back");
            batch.first_zone = id.0 - batch.zones.len() as u32;
            batch.zones.push(zone);
            batch.due.push(due);
        }
        mail.drain(..).for_each(|envelope| mailboxes.send(next_round, envelope));
    }
}
