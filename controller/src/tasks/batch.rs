//! A batch: a run of zones that one task runs. It only schedules, and never changes a result.

use stadium_profiling::profile;

use crate::ids::ZoneId;
use crate::prefetch::prefetch_bytes;
use crate::time::Stopwatch;
use crate::zone::{
    Context, Depth, Envelope, NEVER, Round, RoundKind, Scratch, World, Zone, ZoneOutput,
};

/// Zones are timed once in this many ticks. A prime, so that it meets every phase of their own cycles.
pub const TIMING_PERIOD_TICKS: u64 = 7;
/// The share of a new timing in a zone's cost. It is small, since most zones are idle in most ticks.
const TIMING_WEIGHT: f32 = 0.04;
/// A first guess at a zone's cost. A timing far above the estimate is more often a thread that lost
/// its core than a surge, so one counts for at most this much more.
const ZONE_NANOS: f32 = 100.0;
const SURGE_NANOS: f32 = 5000.0;
/// The part of a zone's struct that it reads first is within this many bytes.
const ZONE_HEAD_BYTES: usize = 320;
/// The zones that run while one level of a later zone's memory is on its way.
const PREFETCH_STEP: usize = 2;

const USUAL_MAIL: usize = 32;

/// A zone and what a tick of it costs on average, in nanoseconds.
#[derive(Clone)]
pub struct TimedZone {
    pub zone: Box<dyn Zone>,
    pub nanos: f32,
}

impl TimedZone {
    pub fn new(zone: Box<dyn Zone>) -> Self {
        Self { zone, nanos: ZONE_NANOS }
    }
}

#[derive(Clone)]
pub struct Batch {
    pub index: usize,
    pub(super) first_zone: u32,
    pub(super) zones: Vec<TimedZone>,
    /// By zone: the tick at which it next has something to do. No other zone is visited.
    pub(super) due: Vec<u64>,
    pub(super) output: ZoneOutput,
    mail: Vec<Envelope>,
    visits: Vec<u32>,
    scratch: Option<Box<Scratch>>,
}

impl Batch {
    /// With room for all the zones, so that repacking never grows a list, and for so many changes.
    pub(super) fn new(index: usize, zones: usize, changes: usize) -> Self {
        let (due, visits) = (Vec::with_capacity(zones), Vec::with_capacity(zones));
        let (changes, moods) = (Vec::with_capacity(changes), Vec::with_capacity(zones));
        let (output, mail) =
            (ZoneOutput { changes, moods, squeezes: 0 }, Vec::with_capacity(USUAL_MAIL));
        Self {
            index,
            first_zone: 0,
            zones: Vec::with_capacity(zones),
            due,
            output,
            mail,
            visits,
            scratch: Some(Box::default()),
        }
    }

    pub(super) fn nanos(&self) -> f32 {
        self.zones.iter().map(|zone| zone.nanos).sum()
    }

    pub fn run(&mut self, world: &World, round: &Round) {
        profile!("crowd task");
        self.mail.extend(world.mailboxes.take(self.index, round.number));
        self.mail.sort_unstable_by_key(|envelope| (envelope.to, envelope.from, envelope.order));
        self.list_visits(round);
        let (to_all, mut rest) =
            self.mail.split_at(self.mail.partition_point(|mail| mail.to.is_none()));

        let is_timed =
            matches!(round.kind, RoundKind::Tick) && round.tick.is_multiple_of(TIMING_PERIOD_TICKS);
        if is_timed {
            self.zones.iter_mut().for_each(|zone| zone.nanos += (1.0 - zone.nanos) * TIMING_WEIGHT);
        }
        let mut lap = is_timed.then(Stopwatch::start);
        let mut context = Context::new(world, round, &mut self.output);
        context.scratch = self.scratch.take();
        for (turn, &index) in self.visits.iter().enumerate() {
            // The zones that come next fetch their memory, one level of pointers at a time.
            let later =
                |turns: usize| Some(&self.zones[*self.visits.get(turn + turns)? as usize].zone);
            let ahead = |levels: usize| {
                let first = if turn == 0 { 0 } else { levels * PREFETCH_STEP };
                (first..=levels * PREFETCH_STEP).filter_map(later)
            };
            ahead(3).for_each(|zone| {
                prefetch_bytes(&**zone, size_of_val(&**zone).min(ZONE_HEAD_BYTES))
            });
            ahead(2).for_each(|zone| zone.prefetch(Depth::Lists, &context));
            ahead(1).for_each(|zone| zone.prefetch(Depth::People, &context));

            let (timed, id) = (&mut self.zones[index as usize], ZoneId(self.first_zone + index));
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|mail| mail.to == Some(id)).count());
            context.enter(id);
            for envelope in to_all.iter().chain(own) {
                timed.zone.receive(&envelope.message, &mut context);
            }
            self.due[index as usize] = timed.zone.run(&mut context);
            if let Some(lap) = &mut lap {
                timed.nanos += (lap.lap().as_nanos() as f32).min(4.0 * timed.nanos + SURGE_NANOS)
                    * TIMING_WEIGHT;
            }
        }
        self.scratch = context.scratch;
        self.mail.clear();
    }

    fn list_visits(&mut self, round: &Round) {
        let is_for_all = self.mail.first().is_some_and(|mail| mail.to.is_none());
        if let RoundKind::Commands(commands) = &round.kind {
            for (zone, due) in (self.first_zone..).map(ZoneId).zip(&mut self.due) {
                *due *= u64::from(!commands.may_concern(zone, *due != NEVER));
            }
        }
        for zone in self.mail.iter().filter_map(|mail| mail.to) {
            self.due[(zone.0 - self.first_zone) as usize] = 0;
        }
        let now =
            if is_for_all || matches!(round.kind, RoundKind::Skip(_)) { NEVER } else { round.tick };
        // Written every time and kept if it counts, which needs no branch.
        self.visits.resize(self.due.len(), 0);
        let mut count = 0;
        for (index, &due) in (0..).zip(&self.due) {
            self.visits[count] = index;
            count += usize::from(due <= now);
        }
        self.visits.truncate(count);
    }
}
